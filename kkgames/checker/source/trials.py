"""Trying changed copies of a student's function on an exercise's cases.

The work is counted, not timed, so every machine comes to the same result.
"""

from collections.abc import Callable, Iterable, Iterator, Set
from itertools import chain
from typing import Any

from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.source.own_code import Definition, OwnCode
from kkgames.checker.trying import Found, try_case
from kkgames.checker.watching import calls
from kkgames.runner.budget import Remote
from kkgames.runner.remote.outcomes import local_name
from kkgames.runner.stops import StopKind

Function = Callable[..., Any]
Place = tuple[str, int]  # a file's name and a line's number

# Effort is counted in lines. A million take about a second.
_EFFORT_OF_A_CASE = 450
_EFFORT_OF_COMPILING = 250
_EFFORT_OF_A_COSTLY_ERROR = 125_000
_FEWEST_LINES = 600
_COSTLY = (StopKind.MEMORY, StopKind.VAST_NUMBER)  # far more so than their few lines suggest
# Changed code must not touch the student's files, or wait.
_TOO_RISKY = {"open", "os", "shutil", "subprocess", "Path", "pathlib", "save", "savefig", "sleep"}
_TOO_RISKY |= {"write", "write_text", "unlink", "system", "cycle", "repeat"}


class OutOfEffort(Exception):
    pass


class _ShortAttempt(Attempt):
    """Many changes make an endless loop, and each of those must not take a whole budget."""

    most_lines: int | None = None

    def _allowed(self, budget: int | None) -> int:
        allowed = super()._allowed(budget)
        return min(allowed, self.most_lines or allowed)


def may_be_changed(code: OwnCode, found: Found) -> bool:
    outcome = found.failure.outcome
    if outcome and outcome.stopped_by(*_COSTLY):
        return False
    return _TOO_RISKY.isdisjoint(code.names) and code.can_be_rebuilt()


def rebuilt(code: OwnCode, changed: Definition | None = None) -> Function | None:
    try:
        return code.rebuilt(changed)
    except Exception:  # such as a `break` outside a loop, or a default that makes no sense
        return None


def _places(attempt: Attempt) -> set[Place]:
    if isinstance(attempt.function, Remote):
        return {(local_name(filename), number) for filename, number in attempt.seen}
    return attempt.seen


class Trials:
    """Raises `OutOfEffort` when asked for more after `most_effort` has been spent."""

    def __init__(
        self, exercise: Exercise, found: Found, cases: Iterable[Any], most_effort: int
    ) -> None:
        self._exercise, self._failing = exercise, found.case
        self._unseen = iter(cases)
        self._seen: list[Any] = []
        self._telling: list[Any] = []  # cases that a change failed after it had passed the first
        self._effort, self._most_effort = 0, most_effort
        outcome = found.failure.outcome
        lines = 0 if outcome is None or outcome.endless else outcome.work
        self._most_lines = max(_FEWEST_LINES, exercise.budget // 100, 4 * lines)

    def lines_run(self, function: Function) -> set[Place] | None:
        """The lines that run on the failing case, or None if that case passes this time."""
        attempt = self._noting(function)
        return _places(attempt) if try_case(self._exercise, attempt, self._failing) else None

    def still_runs(self, function: Function, wanted: Set[Place]) -> bool:
        """Whether each of these lines is seen to run. If not, a change only goes round the slip."""
        attempt = self._noting(function)
        for case in chain([self._failing], self._cases()):
            if not self._passes_case(attempt, case) or wanted <= _places(attempt):
                break
            if self._effort > 1.5 * self._most_effort:
                break
        return wanted <= _places(attempt)

    def mends_the_failing_case(self, function: Function) -> bool:
        self._effort += _EFFORT_OF_COMPILING
        if self._effort > self._most_effort:
            raise OutOfEffort
        attempt = _ShortAttempt(function, self._exercise.budget, self._exercise.forbid)
        attempt.most_lines = self._most_lines
        return self._passes_case(attempt, self._failing)

    def passes_the_rest(self, function: Function) -> bool:
        attempt = Attempt(function, self._exercise.budget, self._exercise.forbid)
        for case in chain(self._telling, self._cases()):
            if self._effort > 1.5 * self._most_effort:  # A change that has come so far may finish.
                raise OutOfEffort
            if not self._passes_case(attempt, case):
                self._telling = [case, *(other for other in self._telling if other is not case)]
                return False
        return True

    def _noting(self, function: Function) -> Attempt:
        return Attempt(function, self._exercise.budget, self._exercise.forbid, look=calls.lines)

    def _passes_case(self, attempt: Attempt, case: object) -> bool:
        before = attempt.effort
        try:
            return try_case(self._exercise, attempt, case) is None
        finally:
            self._effort += _EFFORT_OF_A_CASE + attempt.effort - before
            if attempt.outcome.stopped_by(*_COSTLY):
                self._effort += _EFFORT_OF_A_COSTLY_ERROR

    def _cases(self) -> Iterator[Any]:
        yield from self._seen
        for case in self._unseen:
            self._seen.append(case)
            yield case
