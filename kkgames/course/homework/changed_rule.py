"""A search under a rule of the lecturer's, by which a move's cost depends on the move before."""

import heapq
import itertools
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from random import Random
from typing import Any

import networkx as nx

from kkgames.boards.maze import Maze
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import Trip, across, level, rough_maze
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, explained_by
from kkgames.checker.report_pictures import RIGHT, YOURS, route_on, side_by_side
from kkgames.course.exercises.searches.probes import fault_in
from kkgames.course.exercises.searches.route_test import step_through
from kkgames.search.costs import format_cost, is_cheaper
from kkgames.search.problem import Graph

Rule = Callable[[Graph, list[Any]], float]

_BUDGET = 1_000_000
# In most random mazes a cheapest route also has the fewest moves. Here it has not.
_DETOUR = """
    +   +---+
    |       |
    +-o-+   +
    |   |   |
    +-o-+   +
    | M     |
    +---+---+"""


def any_route(rule: Rule) -> Exercise:
    """`f(graph, start, goal)` has to return a route that `rule` allows, or else None."""
    return Exercise("a route", _trips, partial(_test, rule, False), budget=_BUDGET)


def cheapest_route(rule: Rule) -> Exercise:
    """`f(graph, start, goal)` has to return a route for which `rule(graph, route)` is least.

    What a move adds to the cost may depend on that move and the one before. It must not be
    negative, and is `math.inf` for a move that is not allowed.
    """
    return Exercise("the cheapest route", _trips, partial(_test, rule, True), budget=_BUDGET)


def _trips(rng: Random) -> Iterator[Trip]:
    first = across(rough_maze(rng, 2, 3))
    yield first
    yield Trip(first.board, first.start, first.start)
    yield across(level("k./.E"))  # No maze is without a route, so a level stands in.
    for rows, cols, count in (3, 3, 20), (3, 4, 20), (5, 5, 20), (7, 7, 5):
        yield from (across(rough_maze(rng, rows, cols)) for _ in range(count))


def _best_route(rule: Rule, graph: Graph, start: Any, goal: Any) -> list[Any] | None:
    heap: list[tuple[float, list[Any]]] = [(0, [start])]
    done = set()
    while heap and heap[0][0] < inf:
        _, route = heapq.heappop(heap)
        if route[-1] == goal:
            return route
        if (last_move := tuple(route[-2:])) not in done:
            done.add(last_move)
            for near in graph[route[-1]]:
                heapq.heappush(heap, (rule(graph, [*route, near]), [*route, near]))
    return None


def _why_costly(rule: Rule, attempt: Attempt, trip: Trip) -> str:
    """The mistake, if any, that explains its route on this board and on two dozen others."""
    rng = Random("why costly")
    trips = [trip, across(Maze.parse(_DETOUR)), *(across(rough_maze(rng, 5, 5)) for _ in range(24))]
    try:
        routes = [
            (one.board.graph, list(attempt(one.board.graph, one.start, one.goal))) for one in trips
        ]
        if not all(nx.is_path(graph, route) and route for graph, route in routes):
            return ""
    except (Failure, TypeError):
        return ""
    if all(len(r) == len(nx.shortest_path(graph, r[0], r[-1])) for graph, r in routes):
        return "It finds the fewest moves, whatever they cost."
    if all(
        nx.path_weight(graph, r, "weight") == nx.dijkstra_path_length(graph, r[0], r[-1])
        for graph, r in routes
    ):
        return "It finds the cheapest route by the boundaries alone, and leaves the rule out."
    if all(_is_best_by_cell(rule, graph, route) for graph, route in routes):
        return (
            "It keeps only the cheapest way into each cell. What the next move costs depends on "
            "the last one, so a dearer way in can be the better one to go on with."
        )
    return ""


def _is_best_by_cell(rule: Rule, graph: Graph, route: list[Any]) -> bool:
    """Whether a search that expands each cell once finds this cost, with ties going either way."""
    for sign in 1, -1:
        order = itertools.count(step=sign)
        heap: list[tuple[float, int, list[Any]]] = [(0, 0, route[:1])]
        done = set()
        while heap and route[-1] not in done:
            cost, _, way = heapq.heappop(heap)
            if way[-1] not in done:
                done.add(way[-1])
                for near in graph[way[-1]]:
                    heapq.heappush(heap, (rule(graph, [*way, near]), next(order), [*way, near]))
        if cost == rule(graph, route):
            return True
    return False


def _test(rule: Rule, cheapest: bool, attempt: Attempt, trip: Trip) -> None:
    board, graph, ends = trip.board, trip.board.graph, (trip.start, trip.goal)
    best = _best_route(rule, graph, *ends)
    least = inf if best is None else rule(graph, best)
    answer, cost = None, None

    def explain(failure: Failure) -> Explanation:
        marks = route_on(board, answer, YOURS), route_on(board, best, RIGHT)
        notes = "" if cost is None else f"cost {format_cost(cost)}", f"cost {format_cost(least)}"
        exhibits = side_by_side(board, *marks, notes, start=trip.start, goal=trip.goal)
        # The explorer knows only weights, and would misjudge a route that is sound.
        action = step_through(attempt.function, trip) if cost is None else None
        cause = _why_costly(rule, attempt, trip) if failure.kind == "costly" else ""
        return Explanation(cause, exhibits, action)

    with explained_by(explain):
        answer = attempt(graph, *ends)
        if answer is None and best is None:
            return
        fault = fault_in(graph, *ends, answer, "weight")
        if fault and fault.kind != "costly":
            raise Failure(fault.message, kind=fault.kind)
        cost = rule(graph, list(answer))
        if cost == inf:
            raise Failure("The route makes a move that the rule does not allow.", kind="rule")
        if cheapest and is_cheaper(least, float(cost)):
            observed = (
                f"The route costs {format_cost(cost)}, but the cheapest costs {format_cost(least)}."
            )
            raise Failure(observed, kind="costly")
