"""Searches in rounds: iterative deepening, IDA*, and IDA* with a bound that doubles."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

import networkx as nx

from kkgames.boards.board import Board
from kkgames.boards.level import Level
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import Heuristic, Trip, across
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, Reason
from kkgames.checker.shrinking import smaller
from kkgames.checker.watching.searches import works_on_a_space
from kkgames.course.exercises.memory import causes, rules, trips
from kkgames.course.exercises.searches.probes import Search, work_of
from kkgames.course.exercises.searches.route_test import judge
from kkgames.search import heuristics

Cause = Callable[[Search, Trip], str]
Rule = Callable[[Search, Trip], None]


@dataclass(frozen=True)
class _RuledTrip(Trip):
    """A trip on a board that was made to test one more rule, and so is never shrunk."""

    rule: Rule | None = None


def _ruled(board: Board, rule: Rule, informed: bool) -> _RuledTrip:
    trip = across(board)
    return _RuledTrip(board, trip.start, trip.goal, _no_guess if informed else None, rule)


def _smaller(trip: Trip) -> Iterator[Trip]:
    if not isinstance(trip, _RuledTrip):
        yield from smaller(trip)


def _usual_guess(board: Board) -> Heuristic:
    return heuristics.knight if isinstance(board, Level) else heuristics.manhattan


def _no_guess(board: Board) -> Heuristic:
    return heuristics.zero


def _exact_guess(board: Board) -> Heuristic:
    """As high as a guess may be, so that a search which makes any more of it goes wrong."""
    costs = dict(nx.all_pairs_dijkstra_path_length(board.graph))

    def exact(node: Any, goal: Any) -> float:
        return costs[node].get(goal, 0)

    return exact


def _deepening_trips(rng: Random) -> Iterator[Trip]:
    yield from trips.unweighted_trips(rng)
    yield from trips.diagonal_trips()
    yield _ruled(trips.comb(), rules.holds_little, informed=False)
    yield from (_ruled(fork, rules.stays_shallow, informed=False) for fork in trips.forks())
    yield across(trips.snake())


def _informed_trips(rng: Random) -> Iterator[Trip]:
    for trip in trips.weighted_trips(rng):
        yield from (replace(trip, guess=guess) for guess in (_usual_guess, _no_guess, _exact_guess))
    yield from (replace(trip, guess=_no_guess) for trip in trips.diagonal_trips())
    yield _ruled(trips.comb(), rules.holds_little, informed=True)
    yield from (_ruled(fork, rules.stays_shallow, informed=True) for fork in trips.forks())
    yield _ruled(trips.forks()[0], rules.asks_for_guesses, informed=True)


def _ida_star_trips(rng: Random) -> Iterator[Trip]:
    yield from _informed_trips(rng)
    yield across(trips.snake(), _no_guess)


def _doubling_trips(rng: Random) -> Iterator[Trip]:
    yield from _informed_trips(rng)
    yield _ruled(trips.snake(), rules.takes_few_rounds, informed=True)


def _test(attempt: Attempt, trip: Trip, cause_of_detour: Cause) -> None:
    informed = trip.guess is not None
    search = Search(attempt.function, informed)
    try:
        weight = "weight" if informed else None
        judge(attempt, trip, lambda _: cause_of_detour(search, trip), weight)
    except Failure as failure:
        failure.explain = partial(_explain, failure.explain, search, trip)
        raise
    if isinstance(trip, _RuledTrip) and trip.rule:
        trip.rule(search, trip)


def _explain(
    as_for_any_search: Callable[[Failure], Explanation],
    search: Search,
    trip: Trip,
    failure: Failure,
) -> Explanation:
    """Some advice for other searches, such as to remember every node, would be wrong here."""
    explanation = as_for_any_search(failure)
    if failure.cause or failure.outcome is None:
        return explanation
    answer = failure.outcome.value
    if failure.reason is Reason.ENDLESS and not isinstance(failure.outcome.error, MemoryError):
        return replace(explanation, cause=causes.why_endless(search, trip))
    if isinstance(answer, str) and answer == "cutoff":
        cause = '`"cutoff"` is no answer to pass on: it calls for another round.'
        return replace(explanation, cause=cause)
    if failure.kind == "missing" and not explanation.cause:
        return replace(explanation, cause=causes.why_missing(search, trip))
    return explanation


def _remark(attempt: Attempt, informed: bool) -> str:
    if not works_on_a_space(attempt.function):
        return (
            "It does not work on a space, such as the 8-puzzle. Does it ask how large the graph "
            "is? A space can say only which moves lead from a node: `graph[node]`."
        )
    if informed:
        search, trip = Search(attempt.function, informed), across(trips.comb())
        ends = trip.board.graph, trip.start, trip.goal
        if work_of(search, *ends, heuristics.manhattan) > 0.8 * work_of(search, *ends):
            return "A good heuristic saves it no work. Is it g + h that it compares with the bound?"
    return ""


def _exercise(
    name: str, cases: Callable[[Random], Iterator[Any]], cause_of_detour: Cause, informed: bool
) -> Exercise:
    test = partial(_test, cause_of_detour=cause_of_detour)
    return Exercise(name, cases, test, shrink=_smaller, remark=partial(_remark, informed=informed))


EXERCISES = [
    _exercise("deepening", _deepening_trips, causes.why_too_long, informed=False),
    _exercise("ida_star", _ida_star_trips, causes.why_too_dear, informed=True),
    _exercise("ida_star_doubling", _doubling_trips, causes.why_not_the_cheapest, informed=True),
]
