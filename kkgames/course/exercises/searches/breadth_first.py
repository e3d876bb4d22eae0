"""Breadth-first search: a route from its parents, distances by layers, and the search itself."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby, pairwise
from random import Random

import networkx as nx

from kkgames.boards.maze import Maze
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import Trip, across, level, rough_maze
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, explained_by, shown
from kkgames.checker.networks import network
from kkgames.checker.showing.report_pictures import RIGHT, YOURS, route_on, side_by_side
from kkgames.checker.watching.searches import NewParent
from kkgames.course.exercises.searches.distances import OVERWRITTEN, test_distances
from kkgames.course.exercises.searches.following import follow
from kkgames.course.exercises.searches.large_graphs import has_no_limit
from kkgames.course.exercises.searches.probes import (
    Search,
    is_right_on,
    looks_of,
    with_unit_weights,
)
from kkgames.course.exercises.searches.route_test import (
    first_trips,
    judge,
    level_trips,
    network_trips,
    remark_on_waste,
)
from kkgames.course.exercises.searches.search_rules import keep_rule, meets_in_the_middle, ruled

# Weights come a lesson later, but only an answer that reads them goes wrong in this maze.
_WEIGHTED = "+-+-+-+\n|Mo o\n+ +-+ +\n|     |\n+-+-+-+"
_TOO_FAR = "It goes one step too far: `None` only marks the start."


def _trips(rng: Random) -> Iterator[Trip]:
    yield from first_trips()
    # Every start and exit on the smallest board that has cycles for a knight.
    for door in range(1, 12):
        signs = "".join("k" if n == 0 else "E" if n == door else "#" for n in range(12))
        yield across(level(f"{signs[:4]}/{signs[4:8]}/{signs[8:]}"))
    yield from (across(rough_maze(rng, 3, 4, obstacles=0)) for _ in range(15))
    yield from level_trips(rng, 25)
    yield from (across(rough_maze(rng, 6, 6, walls=0.25, obstacles=0)) for _ in range(5))
    # Levels and mazes have no odd cycles, and without one an overwritten parent does no harm.
    yield from network_trips(Random("triangles"), 45)
    yield from network_trips(rng, 15)


def _distance_trips(rng: Random) -> Iterator[Trip]:
    yield from _trips(rng)
    yield across(Maze.parse(_WEIGHTED))


def _search_trips(rng: Random) -> Iterator[Trip]:
    yield from _trips(rng)
    yield ruled(next(first_trips()), partial(has_no_limit, weight=1, dear_moves=False))


def _two_way_trips(rng: Random) -> Iterator[Trip]:
    yield from _search_trips(rng)
    field = rough_maze(rng, 8, 9, walls=0, obstacles=0)
    yield ruled(Trip(field, (0, 0), (0, 8)), meets_in_the_middle)


def _test_route_from_parents(attempt: Attempt, trip: Trip) -> None:
    board, goal = trip.board, trip.goal
    parents = {trip.start: None, **dict(nx.bfs_predecessors(board.graph, trip.start))}
    right = nx.single_source_shortest_path(board.graph, trip.start).get(goal)
    nowhere = "The goal is not among the parents, so it was never reached: the answer is `None`."

    def explain_crash(failure: Failure) -> Explanation:
        error = failure.outcome.error if failure.outcome else None
        if isinstance(error, KeyError) and error.args == (None,):
            return Explanation(_TOO_FAR)
        return Explanation(nowhere if right is None and isinstance(error, KeyError) else "")

    with explained_by(explain_crash):
        answer = attempt(dict(parents), goal, budget=20_000)
    route = list(answer) if isinstance(answer, tuple) else answer
    if route == right:
        return
    cause = nowhere
    if right is not None:
        causes = [
            (right[::-1], "Parents lead from the goal to the start, so reverse the result."),
            (right[1:], "It stops one step too soon, and so leaves out the start."),
            (right[:-1], "It never adds the goal itself."),
            ([None, *right], _TOO_FAR),
        ]
        cause = next((words for wrong, words in causes if route == wrong), "")
    marks = route_on(board, answer, YOURS), route_on(board, right, RIGHT)
    exhibits = side_by_side(board, *marks, start=trip.start, goal=goal)
    with explained_by(lambda failure: Explanation(exhibits=exhibits)):
        raise Failure(f"It returned {shown(answer)}, but it should be {right}.", cause)


def _why_too_long(search: Search) -> str:
    """On a tree with the goal out of reach, the order of its looks shows its kind of frontier."""
    tree = nx.relabel_nodes(nx.balanced_tree(2, 3), lambda n: ((n + 1).bit_length() - 1, n))
    tree.add_node((9, 9))
    looks = looks_of(search, with_unit_weights(tree), (0, 0), (9, 9))
    order = [node for node in looks if node != (9, 9)]
    if len(order) < len(tree) - 1:
        return ""
    if all(a[0] <= b[0] for a, b in pairwise(order)) and _overwrites_a_parent(search):
        return f"It does expand the nodes layer by layer, so a node's parent {OVERWRITTEN}"
    if all(a[0] == 3 or (b[0] == a[0] + 1 and tree.has_edge(a, b)) for a, b in pairwise(order)):
        return (
            "It searches depth first: the newest nodes leave the frontier before the oldest, as "
            "from a stack. Breadth-first search takes the oldest first."
        )
    return ""


def _overwrites_a_parent(search: Search) -> bool:
    """In a triangle, the start's two neighbours are each other's as well."""
    edges = [((0, 0), (0, 1), 1), ((0, 0), (1, 0), 1), ((0, 1), (1, 0), 1), ((1, 0), (2, 0), 1)]
    run = follow(search, across(network(edges, (0, 0), (2, 0))))
    written = [event.node for event in run.events if isinstance(event, NewParent)]
    return len(written) > len(set(written))


def _test_bfs(attempt: Attempt, trip: Trip) -> None:
    judge(attempt, trip, _why_too_long, weight=None, best_first=True)
    keep_rule(attempt, trip)


def _remark_on_bfs(attempt: Attempt) -> str:
    """Dijkstra's algorithm is a right answer on the lesson's graphs, where every weight is 1."""
    maze, search = Maze.parse(_WEIGHTED), Search(attempt.function, informed=False)
    if not is_right_on(search, maze.graph, maze.start, maze.goal, None):
        return "It goes by the weights, so it finds the fewest moves only where they are all equal."
    return remark_on_waste(attempt)


def _why_too_long_both_ways(search: Search) -> str:
    """On a tree, does it change sides in the middle of a layer?"""
    tree = nx.relabel_nodes(nx.balanced_tree(2, 4), lambda n: ((n + 1).bit_length() - 1, n))
    twin = nx.relabel_nodes(tree, lambda node: (node[0], -1 - node[1]))
    graph = with_unit_weights(nx.union(tree, twin))
    graph.add_edge((4, 30), (4, -31), weight=1)
    turns = [(layer, n < 0) for layer, n in looks_of(search, graph, (0, 0), (0, -1))]
    changes = [turn for turn, _ in groupby(turns)]
    in_order = all(a[0] <= b[0] for a, b in pairwise(t for t in changes if t[1]))
    if in_order and (0, True) in changes[:2] and len(changes) > len(set(changes)):
        return (
            "It changes sides in the middle of a layer, and takes the first meeting. A shorter "
            "one may lie in the rest of that layer: let each turn expand a whole layer."
        )
    return _why_too_long(search)


def _test_both_ways(attempt: Attempt, trip: Trip) -> None:
    judge(attempt, trip, _why_too_long_both_ways, weight=None)
    keep_rule(attempt, trip)


EXERCISES = [
    Exercise("route_from_parents", _trips, _test_route_from_parents),
    Exercise("distances", _distance_trips, test_distances),
    Exercise("bfs", _search_trips, _test_bfs, remark=_remark_on_bfs),
    Exercise("bfs_both_ways", _two_way_trips, _test_both_ways),
]
