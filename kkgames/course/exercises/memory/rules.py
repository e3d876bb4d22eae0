"""What a search has to do beyond finding its route: hold little, and not dive or dawdle."""

from typing import Any

import networkx as nx

from kkgames.checker.cases import Trip
from kkgames.checker.failure import Exhibit, Explanation, Failure
from kkgames.checker.showing.report_pictures import RIGHT, YOURS, cells_on, on_board, route_on
from kkgames.course.exercises.memory.watching import is_depth_first, rounds_of, watch
from kkgames.course.exercises.searches.probes import Search
from kkgames.search.problem import Graph

_TIMES_THE_ROUTE = 4  # how much deeper than the goal a search may look
_TIMES_EACH_NODE = 15  # how often, on average, a search in few rounds may expand a node


def holds_little(search: Search, trip: Trip) -> None:
    """On a board without loops. There is room for two paths, and for all that lies beside them."""
    graph = trip.board.graph
    watched = watch(search, graph, trip.start, trip.goal)
    needed = _path_and_neighbours(graph, nx.shortest_path(graph, trip.start, trip.goal))
    if len(watched.held) <= 2 * len(needed):
        return
    cause = (
        "It keeps a whole frontier, as breadth-first search and A* do. The rule here is little "
        "memory: go depth first, and remember only the path that you are on."
    )
    if is_depth_first(graph, trip.start, watched.expanded):
        cause = (
            "It goes depth first, but keeps a note of every node that it has been to. When it "
            "steps back from a node, it has to forget that node."
        )
    failure = Failure(
        f"Its route is right, but it held {len(watched.held)} of this maze's {len(graph)} cells "
        f"in memory at once. A path and the cells beside it come to {len(needed)}.",
        cause,
        kind="memory",
    )
    exhibits = [
        _framed("What yours held", trip, watched.held, YOURS),
        _framed("All that it needs", trip, needed, RIGHT),
    ]
    failure.explain = lambda failure: Explanation(exhibits=exhibits)
    raise failure


def stays_shallow(search: Search, trip: Trip) -> None:
    graph = trip.board.graph
    paths = nx.single_source_shortest_path(graph, trip.start)
    expanded = watch(search, graph, trip.start, trip.goal).expanded
    deepest = max((paths[node] for node in expanded), key=len, default=[trip.start])
    depth, moves = len(deepest) - 1, len(paths[trip.goal]) - 1
    if depth <= _TIMES_THE_ROUTE * moves:
        return
    failure = Failure(
        f"Its route is right, but it went {depth} moves the other way, when the goal is {moves} "
        "moves from the start. If that corridor had no end, it would never come back.",
        "It searches with no bound, or with one that is high from the first. Begin with a low "
        "bound, and raise it round by round.",
        kind="deep",
    )
    marks = route_on(trip.board, deepest, YOURS)
    picture = on_board(trip.board, *marks, start=trip.start, goal=trip.goal)
    failure.explain = lambda failure: Explanation(exhibits=[Exhibit("Its longest path", picture)])
    raise failure


def asks_for_guesses(search: Search, trip: Trip) -> None:
    guessed = set()

    def heuristic(node: Any, goal: Any) -> float:
        guessed.add(node)
        return 0

    search.on(trip.board.graph.copy(), trip.start, trip.goal, heuristic)
    if guessed <= {trip.start, trip.goal}:
        raise Failure(
            "Its route is right, but it never called `heuristic` for a node on the way.",
            "The bound is on f, which is the cost so far plus `heuristic(node, goal)`.",
            kind="unasked",
        )


def takes_few_rounds(search: Search, trip: Trip) -> None:
    graph = trip.board.graph
    expanded = watch(search, graph, trip.start, trip.goal).expanded
    if len(expanded) > _TIMES_EACH_NODE * len(graph):
        raise Failure(
            f"Its route is right, but in a corridor of {len(graph)} cells it expanded "
            f"{len(expanded):,} nodes, in {len(list(rounds_of(expanded)))} rounds.",
            "Its bound creeps up, so that each round gets only a little further than the last. "
            "Make the next bound at least twice as high.",
            kind="rounds",
        )


def _path_and_neighbours(graph: Graph, path: list[Any]) -> set[Any]:
    return {*path, *(near for node in path for near in graph[node])}


def _framed(heading: str, trip: Trip, cells: set[Any], colour: str) -> Exhibit:
    marks = cells_on(trip.board, cells, colour, wrong=())
    picture = on_board(trip.board, *marks, start=trip.start, goal=trip.goal)
    return Exhibit(heading, picture, f"{len(cells)} cells")
