"""The test of `f(puzzle, route)`, which returns all that a search has to remember of a route."""

from collections import deque
from random import Random
from typing import Any

from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.failure import Failure, shown
from kkgames.course.exercises.states.ledger import (
    MOST_WASTE,
    Ledger,
    exhibit,
    remark_on_waste,
    with_exhibits,
)
from kkgames.course.exercises.states.puzzle import Puzzle, Visit
from kkgames.course.exercises.states.slips import cause_of_crash

_STROLLS, _STROLL_LENGTH = 3, 30


def judge_state(attempt: Attempt, puzzle: Puzzle, most_waste: float = MOST_WASTE) -> None:
    _ledger_of(attempt, puzzle, most_waste)


def remark_on_state(puzzle: Puzzle, attempt: Attempt) -> str:
    return remark_on_waste(puzzle, len(_ledger_of(attempt, puzzle, MOST_WASTE)))


def _ledger_of(attempt: Attempt, puzzle: Puzzle, most_waste: float) -> Ledger:
    ledger = Ledger(puzzle, most_waste)

    def enter(visit: Visit) -> bool:
        is_new = ledger.enter(_state_after(attempt, puzzle, visit), visit)
        if failure := ledger.confusion or ledger.excess:
            _require_steadiness(attempt, puzzle, first_state)
            attempt.call = ""  # It takes two calls to show either, and the pictures show both.
            raise failure
        return is_new

    first_state = _state_after(attempt, puzzle, puzzle.first_visit)
    ledger.enter(first_state, puzzle.first_visit)
    queue = deque(puzzle.onward(puzzle.first_visit).values())
    while queue:
        visit = queue.popleft()
        if enter(visit):
            queue.extend(puzzle.onward(visit).values())
    # Those were the shortest routes. A state may also go wrong on one that wanders.
    rng = Random(len(puzzle.visits))
    for _ in range(_STROLLS):
        visit = puzzle.first_visit
        while len(visit.route) < _STROLL_LENGTH and (onward := puzzle.onward(visit)):
            visit = onward[chance.choice(rng, sorted(onward))]
            enter(visit)
    return ledger


def _state_after(attempt: Attempt, puzzle: Puzzle, visit: Visit) -> Any:
    try:
        return attempt(puzzle.given, list(visit.route))
    except Failure as failure:
        failure.cause = failure.cause or cause_of_crash(failure)
        raise with_exhibits(failure, [exhibit("The route", puzzle, visit)]) from None


def _require_steadiness(attempt: Attempt, puzzle: Puzzle, first_state: Any) -> None:
    """A function that keeps notes between calls would be blamed for the wrong thing."""
    again = _state_after(attempt, puzzle, puzzle.first_visit)
    if again != first_state:
        failure = Failure(
            f"For one and the same route it returned `{shown(first_state)}` at first, and "
            f"`{shown(again)}` later.",
            "It changes something that outlives the call. Work the state out from `route` alone.",
        )
        raise with_exhibits(failure, [exhibit("The route", puzzle, puzzle.first_visit)])
