"""Graphs too large or too dear to draw, for a search that has a limit built in."""

from itertools import pairwise
from typing import Any

import networkx as nx

from kkgames.checker.cases import Trip, across
from kkgames.checker.failure import FailureElsewhere, shown
from kkgames.checker.networks import network
from kkgames.course.exercises.searches.probes import Search
from kkgames.search.problem import Graph

_LONG = 335  # moves, so that at 3 each they cost more than 1,000
_WIDE = 120
_DEAR = 6_000  # so that two such moves cost more than 10,000
_MOST_LINES = 300_000
_TWO_MOVES = [(0, 0), (0, 1), (0, 2)]

_SMALL_INFINITY = (
    "Some number stands for infinity, or for the most that a route can cost, and a real route "
    "costs more. `math.inf` is more than any cost."
)
_BUILT_IN_LIMIT = (
    "It is right on smaller graphs, so some fixed number limits its rounds, its route or its "
    "notes. A search ends when it has the goal, or when nothing is left waiting."
)
_BY_COORDINATES = (
    "It is right in a straight corridor, so rows and columns matter to it: a table is too small, "
    "or two squares share a key. A node can be a key just as it is."
)


def has_no_limit(search: Search, trip: Trip, weight: int = 3, dear_moves: bool = True) -> None:
    """Each graph has just one route. Without `dear_moves`, no edge costs more than `weight`."""
    corridor = [(0, col) for col in range(_LONG + 1)]
    graph = _weighted(nx.Graph(pairwise(corridor)), weight)
    costing = f" that cost {weight} each" if weight > 1 else ""
    if fault := _fault(search, graph, corridor):
        cause = _SMALL_INFINITY if _fails_by_cost(search) else _BUILT_IN_LIMIT
        raise FailureElsewhere(f"In a plain corridor of {_LONG} moves{costing}, {fault}.", cause)
    winding = [(row, 17 - col if row % 2 else col) for row in range(13) for col in range(18)]
    if fault := _fault(search, _weighted(nx.Graph(pairwise(winding)), 1), winding):
        raise FailureElsewhere(f"In a corridor that winds over 13 rows, {fault}.", _BY_COORDINATES)
    star = _weighted(nx.Graph(((0, 0), (1, col)) for col in range(_WIDE)), 1)
    for col in (0, _WIDE - 1):
        star.add_edge((1, col), (2, col), weight=1)
        if fault := _fault(search, star, [(0, 0), (1, col), (2, col)]):
            raise FailureElsewhere(
                f"From a start with {_WIDE} neighbours, {fault}.", _BUILT_IN_LIMIT
            )
    if dear_moves and (fault := _fault(search, _two_moves(_DEAR).board.graph, _TWO_MOVES)):
        raise FailureElsewhere(f"On two moves that cost {_DEAR:,} each, {fault}.", _SMALL_INFINITY)


def _two_moves(weight: int) -> Trip:
    edges = [(a, b, weight) for a, b in pairwise(_TWO_MOVES)]
    return across(network(edges, _TWO_MOVES[0], _TWO_MOVES[-1]))


def _weighted(graph: Graph, weight: int) -> Graph:
    nx.set_edge_attributes(graph, weight, "weight")
    return graph


def _fault(search: Search, graph: Graph, route: list[Any]) -> str:
    outcome = search.on(graph.copy(), route[0], route[-1], budget=_MOST_LINES)
    if outcome.endless:
        return ""  # It may be right, and only slow.
    if outcome.error:
        return f"it gives no route ({outcome.why})"
    if isinstance(outcome.value, list | tuple) and list(outcome.value) == route:
        return ""
    return f"it returns {shown(outcome.value)}, and not the route"


def _fails_by_cost(search: Search) -> bool:
    """Whether two moves are enough to make it fail, if they are dear."""
    return bool(_fault(search, _two_moves(2 * _LONG).board.graph, _TWO_MOVES))
