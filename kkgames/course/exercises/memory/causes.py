"""Why a search in rounds went wrong. Each cause rests on an experiment with a tiny graph."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import networkx as nx

from kkgames.checker.cases import Trip
from kkgames.course.exercises.memory.watching import is_depth_first, rounds_of, watch
from kkgames.course.exercises.searches.probes import Search, is_right_on
from kkgames.search.problem import Graph

_START, _NOWHERE = (0, 0), (9, 9)

ONE_VISITED_SET = (
    "It keeps one visited set for a whole round. A node that is first reached the long way round "
    "is then closed to a shorter way, which had more room to go on. Avoid only the nodes of the "
    "path that you are on, and free each one when you step back from it."
)
WALKS_BACK = (
    "It steps back onto its own path, so there is always a longer way to try. Skip a neighbour "
    "that is anywhere on the path already."
)
_NO_END = (
    "Where there is no route, it begins one round after another for ever. If a round cut nothing "
    "off, a higher bound would see no more: the answer is then `None`."
)
_STUCK = (
    "Its rounds get no further. The bound has to rise from one round to the next, and a node "
    "that is exactly at the bound has to be let in."
)
_GIVES_UP = (
    "It gives up while there is more to see. Go on to another round whenever the bound has cut "
    "something off, however many rounds that takes."
)
_NO_ROUNDS = (
    "It makes one depth-first search, and takes the first route that it finds. Search in rounds, "
    "with a bound that begins low."
)
_LIMIT_LEAPS = (
    "Its limit rises by more than one move, or does not begin at 0. A round then has room for "
    "routes of different lengths, and may come to a longer one first."
)
_BOUND_LEAPS = (
    "Its next bound is too high, so a round has room for routes of different costs, and may come "
    "to a dearer one first. The next bound is the lowest f that was cut off."
)
_FIRST_IS_TAKEN = (
    "A high bound lets in routes of different costs, and it does not end with the cheapest of "
    "them. Finish the round, and let each route that you find lower the bound."
)
_NEVER_CUT_OFF = (
    "Its first bound does not stop it, however long a path grows. Begin with a low bound, and "
    "compare it with g + h, where g adds up the weights of the whole path."
)
_COUNTS_MOVES = (
    'It counts moves and not their cost. Add `graph[node][near]["weight"]` to g at each move.'
)
_GOAL_TOO_SOON = (
    "It accepts the goal even when that lies beyond the bound. Compare f with the bound first, "
    "and only then ask whether the node is the goal."
)
_GUESS_IN_COST = (
    "It gets this board right when every guess is 0, so it makes too much of the guess. Keep the "
    "cost so far by itself, and add the guess only to compare with the bound."
)


def why_endless(search: Search, trip: Trip) -> str:
    if walks_back(search):
        return WALKS_BACK
    if not _gets_through_a_corridor(search):
        return _STUCK
    if not nx.has_path(trip.board.graph, trip.start, trip.goal):
        return _NO_END
    return ""


def why_missing(search: Search, trip: Trip) -> str:
    """It returned None, though there is a route."""
    if has_one_visited_set(search):
        return ONE_VISITED_SET
    moves = len(nx.shortest_path(trip.board.graph, trip.start, trip.goal)) - 1
    watched = watch(search, _spokes([1] * moves), _START, (1, moves))
    if moves > 1 and watched.answer is None and (1, moves - 1) not in watched.expanded:
        return _GIVES_UP
    return ""


def why_too_long(search: Search, trip: Trip) -> str:
    """For iterative deepening."""
    if has_one_visited_set(search):
        return ONE_VISITED_SET
    depths = [max(depth for _, depth in one) for one in rounds_of(_expanded(search, _corridor()))]
    if len(depths) == 1:
        return _NO_ROUNDS if _goes_depth_first(search) else ""
    if any(after - before > 1 for before, after in pairwise([-1, *depths])):
        return _LIMIT_LEAPS
    return ""


def why_too_dear(search: Search, trip: Trip) -> str:
    """For IDA*."""
    if cause := _why_any_bound_fails(search):
        return cause
    # No two nodes are equally far, so each round should let in just one more.
    fan = _spokes([1, 1 / 8, 1 / 8], [1.5, 4], [2.5], [3])
    sizes = [len(set(one)) for one in rounds_of(_expanded(search, fan))]
    if any(after - before > 1 for before, after in pairwise([1, *sizes])):
        return _BOUND_LEAPS
    if _takes_a_dear_last_move(search, direct=100):
        return _GOAL_TOO_SOON
    return _why_the_guess_misleads(search, trip)


def why_not_the_cheapest(search: Search, trip: Trip) -> str:
    """For a search whose bound is meant to leap."""
    if cause := _why_any_bound_fails(search):
        return cause
    if _takes_a_dear_last_move(search, direct=100):
        return _GOAL_TOO_SOON
    if _takes_a_dear_last_move(search, direct=2.35):
        return _FIRST_IS_TAKEN
    return _why_the_guess_misleads(search, trip)


def has_one_visited_set(search: Search) -> bool:
    """Two equal ways lead to one node. Does any round go on from there by both?"""
    diamond = _spokes([1, 1, 1, 1], [1])
    diamond.add_edge((2, 1), (1, 2), weight=1)
    rounds = rounds_of(_expanded(search, diamond))
    times = [one.count((1, 3)) for one in rounds if (1, 1) in one and (2, 1) in one]
    return max(times, default=0) == 1 and _goes_depth_first(search)


def walks_back(search: Search) -> bool:
    """Does it turn round in a corridor, or go right round a loop?"""
    if isinstance(search.on(_corridor(), _START, _NOWHERE).error, RecursionError):
        return True
    if ((1, 2), (1, 1)) in pairwise(_expanded(search, _corridor())):
        return True
    lasso = _spokes([1, 1, 1])
    lasso.add_edge((1, 3), (1, 1), weight=1)
    return any(one.count((1, 1)) > 1 for one in rounds_of(_expanded(search, lasso)))


def _why_any_bound_fails(search: Search) -> str:
    if has_one_visited_set(search):
        return ONE_VISITED_SET
    plain, weighted = _spokes([1, 1, 1], [1, 1, 1]), _spokes([1, 1, 1], [9, 9, 9])
    expanded = _expanded(search, plain)
    if expanded.count(_START) > 1 and expanded == _expanded(search, weighted):
        return _COUNTS_MOVES
    if (1, 8) in next(rounds_of(_expanded(search, _corridor())), []):
        return _NEVER_CUT_OFF if _goes_depth_first(search) else ""
    return ""


def _why_the_guess_misleads(search: Search, trip: Trip) -> str:
    right_without_it = is_right_on(search, trip.board.graph, trip.start, trip.goal, "weight")
    return _GUESS_IN_COST if right_without_it else ""


def _takes_a_dear_last_move(search: Search, direct: float) -> bool:
    """The goal is one dear move away, or two that cost 2.3 together. Both orders are tried."""
    goal = (1, 2)
    edges = [(_START, goal, direct), (_START, (1, 1), 2.1), ((1, 1), goal, 0.2)]
    for order in edges, edges[::-1]:
        triangle: Graph = nx.Graph()
        triangle.add_weighted_edges_from(order)
        if search.on(triangle, _START, goal).value in ([_START, goal], (_START, goal)):
            return True
    return False


def _gets_through_a_corridor(search: Search) -> bool:
    return search.on(_corridor(), _START, (1, 8)).error is None


def _goes_depth_first(search: Search) -> bool:
    tree = _spokes([1, 1, 1], [1, 1, 1])
    return is_depth_first(tree, _START, _expanded(search, tree))


def _expanded(search: Search, graph: Graph) -> list[Any]:
    """With the goal out of reach, so that every round is whole."""
    return [node for node in watch(search, graph, _START, _NOWHERE).expanded if node != _NOWHERE]


def _corridor() -> Graph:
    return _spokes([1] * 8)


def _spokes(*spokes: Sequence[float]) -> Graph:
    """Corridors from the start, with these weights. A node is (its corridor, its depth)."""
    graph: Graph = nx.Graph()
    graph.add_nodes_from([_START, _NOWHERE])
    for number, weights in enumerate(spokes, start=1):
        nodes = [_START, *((number, depth + 1) for depth in range(len(weights)))]
        for (node, near), weight in zip(pairwise(nodes), weights, strict=True):
            graph.add_edge(node, near, weight=weight)
    return graph
