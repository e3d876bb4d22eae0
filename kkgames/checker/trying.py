"""Trying a function on one case, and shrinking a case on which it fails."""

from typing import Any, NamedTuple

from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import (
    Failure,
    FailureElsewhere,
    Reason,
    shown,
    without_addresses,
)
from kkgames.runner.budget import CallResult
from kkgames.runner.remote.beside import why_gone
from kkgames.runner.remote.forms import CannotCross
from kkgames.runner.stops import StopKind, WorkerGone

# Shrinking ends after so many cases or so many lines and calls, whichever comes first.
_SHRINK_TRIES = 300
_SHRINK_WORK = 500_000


class Found(NamedTuple):
    case: Any
    failure: Failure
    call: str


def try_case(exercise: Exercise, attempt: Attempt, case: object) -> Found | None:
    attempt.failure, attempt.call = None, ""
    failure: Failure | None = None
    try:
        verdict = exercise.test(attempt, case)
        if verdict is not None and not verdict:
            raise AssertionError
    except Failure as raised:
        failure = raised
    except WorkerGone as gone:
        failure = _stopped(gone)
    except CannotCross:
        raise  # No verdict can be given.
    except AssertionError as error:
        failure = Failure(str(error) or f"It returned {shown(attempt.outcome.value)}: not right.")
    except Exception as error:
        if not attempt.call:
            raise  # The student's function has not run, so the fault is the exercise's.
        failure = Failure(
            f"It returned {shown(attempt.outcome.value)}, which the test could not use "
            f"({type(error).__name__}: {without_addresses(str(error))}).",
            kind="unusable",
        )
    failure = failure or attempt.failure
    if stop := why_gone(attempt.function):  # Whatever the test has made of that.
        failure = _stopped(stop)
    if failure is None:
        return None
    failure.outcome = failure.outcome or attempt.outcome
    return Found(case, failure, attempt.call)


def _stopped(gone: WorkerGone) -> Failure:
    outcome = CallResult(error=gone, stop=gone.as_stop())
    return Failure(f"It was stopped because {gone}.", reason=Reason.ENDLESS, outcome=outcome)


def _is_alike(one: Failure, other: Failure) -> bool:
    return (one.reason, one.kind, one.cause) == (other.reason, other.kind, other.cause)


def shrunk(exercise: Exercise, attempt: Attempt, found: Found) -> Found:
    """Take any simpler case that fails in the same way, until there is none."""
    first = found.failure
    if first.reason in (Reason.NOT_WRITTEN, Reason.BORROWED) or isinstance(first, FailureElsewhere):
        return found
    if first.outcome and isinstance(first.outcome.error, MemoryError):
        return found  # Each try would fill the memory again.
    if first.outcome and first.outcome.stopped_by(StopKind.WORKER_STOPPED):
        return found
    limit = attempt.effort + _SHRINK_WORK
    candidates = iter(exercise.shrink(found.case))
    for _ in range(_SHRINK_TRIES):
        candidate = next(candidates, None)
        if candidate is None or attempt.effort > limit:
            break
        try:
            again = try_case(exercise, attempt, candidate)
        except Exception:
            continue  # The test was not written for such a case, say a level with no route.
        if why_gone(attempt.function):
            break
        if again and _is_alike(again.failure, first):
            found, candidates = again, iter(exercise.shrink(candidate))
    return found
