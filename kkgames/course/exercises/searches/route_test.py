"""The test that all search exercises share: is the answer a route, and a best one?"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import networkx as nx

from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import Trip, across, level, rough_level
from kkgames.checker.failure import (
    Action,
    Exhibit,
    Explanation,
    Failure,
    Reason,
    explained_by,
    shown,
)
from kkgames.checker.networks import Network, rough_network
from kkgames.checker.showing.report_pictures import (
    RIGHT,
    YOURS,
    numbers_on,
    on_board,
    route_on,
    side_by_side,
)
from kkgames.course.exercises.searches.common_causes import common_cause, why_after_searching
from kkgames.course.exercises.searches.following import Followed, can_be_followed, follow
from kkgames.course.exercises.searches.probes import Search, budget_for, fault_in, work_of
from kkgames.course.exercises.searches.wrong_steps import WrongStep, first_wrong_step
from kkgames.drawing import palette
from kkgames.search.costs import format_cost
from kkgames.search.problem import make_problem
from kkgames.search.routes import RouteFault, route_cost
from kkgames.search.student.recorder import record_function
from kkgames.words.english import counted

CauseOfDetour = Callable[[Search], str]


def first_trips() -> Iterator[Trip]:
    """Plain trips come before the edge cases, so that failing an edge case means something."""
    plain = across(level("k..../..#../....E"))
    yield plain
    yield across(level("k.../..#./.#.E"))
    yield across(level("k###/####/#E##"))
    yield plain  # again, for a function that remembers
    yield replace(plain, goal=plain.start)
    yield across(level("k../.../..E"))
    yield across(level("k.E/..#/..."))
    yield across(level("k##/#E#/###"))


def level_trips(rng: Random, count: int) -> Iterator[Trip]:
    for n in range(count):
        side = 4 + 5 * n // count
        yield across(rough_level(rng, side - 1, side, gaps=0.25, kings=int(side > 6)))


def network_trips(rng: Random, count: int, heaviest: int = 1) -> Iterator[Trip]:
    for n in range(count):
        yield across(rough_network(rng, 3, 3 + 3 * n // count, heaviest))


def judge(
    attempt: Attempt,
    trip: Trip,
    cause_of_detour: CauseOfDetour,
    weight: str | None,
    best_first: bool = False,
) -> int:
    """Fail unless the function finds a best route. Returns how often it asked the heuristic.

    A search that is meant to be `best_first` is followed, to find its first wrong step.
    """
    graph, asked = trip.board.graph, 0
    guess = trip.guess(trip.board) if trip.guess else None

    def heuristic(node: Any, goal: Any) -> float:
        nonlocal asked
        asked += 1
        assert guess
        return guess(node, goal)

    with explained_by(
        partial(_explain, attempt.function, trip, cause_of_detour, weight, best_first)
    ):
        extra = [heuristic] if guess else []
        try:
            answer = attempt(graph, trip.start, trip.goal, *extra, budget=budget_for(graph))
            if fault := fault_in(graph, trip.start, trip.goal, answer, weight):
                raise Failure(fault.message, kind=fault.kind)
        except Failure as failure:
            # Shrinking must not cut the route, or the failure would seem to be about that.
            failure.kind += "" if nx.has_path(graph, trip.start, trip.goal) else " with no route"
            raise
    return asked


def _explain(
    function: Callable[..., Any],
    trip: Trip,
    cause_of_detour: CauseOfDetour,
    weight: str | None,
    best_first: bool,
    failure: Failure,
) -> Explanation:
    board, search = trip.board, Search(function, informed=trip.guess is not None)
    heuristic = trip.guess(board) if trip.guess else None
    guesses = {cell: format_cost(heuristic(cell, trip.goal)) for cell in board.graph if heuristic}
    labels = numbers_on(board, guesses, palette.MUTED, 0.26)
    fault = None
    if failure.outcome and failure.reason is Reason.WRONG and not failure.cause:
        fault = fault_in(board.graph, trip.start, trip.goal, failure.outcome.value, weight)
    if failure.outcome and fault:
        answer, best = failure.outcome.value, _best_route(trip, weight)
        valid = fault.kind == "costly"
        right_note = _measure(trip, best, weight)
        if guesses:
            right_note += ". Small numbers are guesses."
        exhibits = side_by_side(
            board,
            [*route_on(board, answer, YOURS, fault.index), labels],
            [*route_on(board, best, RIGHT), labels],
            (
                _measure(trip, answer, weight) if valid or answer is None else "not a route",
                right_note,
            ),
            start=trip.start,
            goal=trip.goal,
        )
    else:
        note = "" if _best_route(trip, weight) else "No route leads from S to G."
        exhibits = [Exhibit("The board", on_board(board, start=trip.start, goal=trip.goal), note)]
    if failure.outcome and isinstance(failure.outcome.error, MemoryError):
        return Explanation("", exhibits)  # Each further run would fill the memory again.
    run = follow(search, trip)
    cause = common_cause(search, trip, failure, fault, weight, run)
    if not cause and fault and fault.kind == "costly":
        cause = cause_of_detour(search)
    step = None
    if best_first and _repeats_itself(run, failure) and _is_about_searching(failure, fault, cause):
        step = first_wrong_step(run, trip, weight) if can_be_followed(search) else None
    if not cause and not step and fault:
        cause = why_after_searching(search, trip, run, weight)
    button = step_through(function, trip, step)
    return Explanation(cause, exhibits, button, step.words if step else "")


def _repeats_itself(run: Followed, failure: Failure) -> bool:
    """A function that remembers, or uses chance, may have gone another way this time."""
    first, second = failure.outcome, run.outcome
    if first is None or type(first.error) is not type(second.error):
        return False
    return first.error is not None or shown(first.value) == shown(second.value)


def _is_about_searching(failure: Failure, fault: RouteFault | None, cause: str) -> bool:
    """A route that is merely backwards, say, may come from another algorithm that is sound."""
    if failure.reason is Reason.ENDLESS or (fault and fault.kind == "costly"):
        return True
    return not cause and not failure.cause


def step_through(
    function: Callable[..., Any], trip: Trip, wrong: WrongStep | None = None
) -> Action:
    """The button that opens the student's search in the explorer, on this trip."""

    def open_explorer() -> object:
        from kkgames.widgets.search.explorer import explore  # ipywidgets is slow to import

        board = trip.board
        return explore(
            board.graph.copy() if isinstance(board, Network) else board,
            function,
            start=trip.start,
            goal=trip.goal,
            heuristic=trip.guess(board) if trip.guess else None,
            step=_explorers_step(function, trip, wrong) if wrong else 0,
        )

    if wrong:
        return Action("Show the first wrong step", open_explorer)
    return Action("Step through your code on this board", open_explorer)


def _explorers_step(function: Callable[..., Any], trip: Trip, wrong: WrongStep) -> int:
    heuristic = trip.guess(trip.board) if trip.guess else None
    problem = make_problem(trip.board.graph, trip.start, trip.goal, "weight", heuristic)
    recording = record_function(function, problem)
    for step, ask in recording.notes.asks.items():
        if wrong.point and ask.expansions == wrong.point.expansions:
            return min(step + wrong.point.lines, recording.length - 1)
    return -1


def _best_route(trip: Trip, weight: str | None) -> list[Any] | None:
    routes = nx.single_source_dijkstra_path(trip.board.graph, trip.start, weight=weight)
    return routes.get(trip.goal)


def _measure(trip: Trip, route: list[Any] | None, weight: str | None) -> str:
    if route is None:
        return "`None`: no route"
    moves = counted(len(route) - 1, "move")
    return f"{moves}, cost {route_cost(trip.board.graph, route)}" if weight else moves


def remark_on_waste(attempt: Attempt, informed: bool = False) -> str:
    """Waste is no failure, but it is worth knowing about. The margins are wide on purpose."""
    search, field = Search(attempt.function, informed), nx.grid_2d_graph(7, 7)
    near, far = work_of(search, field, (0, 0), (0, 2)), work_of(search, field, (0, 0), (6, 6))
    if far > 200 * len(field):
        return (
            "It does far more work than it needs to on an open board. Does it look at the "
            "same node's neighbours many times?"
        )
    if near > 0.8 * far:
        return (
            "It works as hard for a goal two moves away as for one across the board. It could "
            "stop as soon as the goal's route is certain."
        )
    return ""
