"""Small lettered graphs, for working a search by hand. All arithmetic is in whole numbers."""

from itertools import combinations
from math import isqrt

import networkx as nx
from networkx.utils import UnionFind

from kkgames.boards.generators.seeded_random import Seed, SeededRandom, whole_number
from kkgames.words import say, say_count

Place = tuple[int, int]
Road = tuple[Place, Place]

_LETTERS = "ABCDEFHIJKLMNOPQRTUVWXYZ"  # S is the start, and G the goal
_STEP = 20  # between columns, and between rows
_LONGEST = 40  # of an edge
_UNIT = 6  # the distance that costs 1
_CLEARANCE = 8  # between an edge and the nodes that it passes
_DETOURS = (0, 0, 1, 2, 3, 5, 8, 11)  # what an edge may cost beyond its length


def generate_graph(nodes: int, *, seed: Seed = None, edges: int | None = None) -> "nx.Graph[str]":
    """A connected graph of 2 to 26 nodes, from "S" to "G", in which no edges cross.

    Edges have a whole `weight`. Nodes have a `pos`, and a consistent guess `h` at the cost to "G".
    Neighbours come in alphabetical order. By default there are about 1.6 edges to a node.

    >>> graph = generate_graph(6, seed=1)
    >>> list(graph), graph.nodes["G"]["h"]
    (['S', 'A', 'B', 'C', 'D', 'G'], 0)
    """
    count = whole_number("nodes", nodes, 2)
    if count > len(_LETTERS) + 2:
        raise ValueError(
            say("nodes must be 26 or fewer, one for each letter, not {given}", given=count)
        )
    most = max(2 * count - 3, 1)
    wanted = min(count * 8 // 5, most) if edges is None else whole_number("edges", edges, count - 1)
    if wanted > most:
        raise ValueError(
            say_count(
                "with nodes={nodes} there is room for {count} edge that does not cross, not "
                "{wanted}",
                "with nodes={nodes} there is room for {count} edges that do not cross, not "
                "{wanted}",
                most,
                nodes=count,
                wanted=wanted,
            )
        )
    chance = SeededRandom(seed)
    roads: list[Road] = []
    while len(roads) < wanted:
        places = _places(count, chance)
        roads = _roads(places, wanted, chance)
    names = dict(zip(places, ["S", *_LETTERS[: count - 2], "G"], strict=True))
    graph: nx.Graph[str] = nx.Graph(start="S", goal="G", heuristic="h")
    graph.add_nodes_from((name, {"pos": place}) for place, name in names.items())
    lengths: nx.Graph[str] = nx.Graph()
    for one, other in sorted(roads, key=lambda road: sorted(names[end] for end in road)):
        length = isqrt(_squared(one, other)) // _UNIT
        lengths.add_edge(names[one], names[other], weight=length)
        graph.add_edge(names[one], names[other], weight=length + chance.choice(_DETOURS))
    # The true cost in an easier problem, here one with no detours, is a consistent guess.
    nx.set_node_attributes(graph, nx.single_source_dijkstra_path_length(lengths, "G"), "h")
    return graph


def _places(count: int, chance: SeededRandom) -> list[Place]:
    """In rough columns, each from the top, with the start and the goal alone at either end."""
    inner = count - 2
    columns = isqrt(inner * 3 // 2)
    heights = chance.shuffled((inner + column) // columns for column in range(columns))
    places = []
    for column, height in enumerate([1, *heights, 1]):
        for row in range(height):
            y = (height - 1 - 2 * row) * _STEP // 2
            places.append((column * _STEP + chance.below(9) - 4, y + chance.below(9) - 4))
    return places


def _roads(places: list[Place], wanted: int, chance: SeededRandom) -> list[Road]:
    """Enough to join all the places, and then others. None at all if they cannot be joined."""
    free: list[Road] = []
    pairs = [road for road in combinations(places, 2) if _squared(*road) <= _LONGEST**2]
    for road in sorted(pairs, key=lambda road: _squared(*road) * (10 + chance.below(8))):
        if any(_cross(road, other) for other in free):
            continue
        if not any(_passes(road, place) for place in places if place not in road):
            free.append(road)
    parts, tree, others = UnionFind(places), [], []
    for one, other in chance.shuffled(free):
        if parts[one] == parts[other]:
            others.append((one, other))
        else:
            parts.union(one, other)
            tree.append((one, other))
    # The start and the goal get their other roads first, so that there is a choice at either end.
    others.sort(key=lambda road: places[0] not in road and places[-1] not in road)
    return (tree + others)[:wanted] if len(tree) == len(places) - 1 else []


def _squared(one: Place, other: Place) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _side(road: Road, place: Place) -> int:
    """The distance from the road's line, times the road's length: negative on its right."""
    (x, y), (to_x, to_y) = road
    return (to_x - x) * (place[1] - y) - (to_y - y) * (place[0] - x)


def _cross(one: Road, other: Road) -> bool:
    return (
        _side(one, other[0]) * _side(one, other[1]) < 0
        and _side(other, one[0]) * _side(other, one[1]) < 0
    )


def _passes(road: Road, place: Place) -> bool:
    length = _squared(*road)
    is_near = _side(road, place) ** 2 < _CLEARANCE**2 * length
    return is_near and all(_squared(end, place) < length for end in road)
