"""Try a function on an exercise's cases, and shrink the first one that fails."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Failure, shown
from kkgames.checker.how_to_stop import how_to_stop
from kkgames.checker.report import Report, failed, passed
from kkgames.checker.source.known_slips import known_slip
from kkgames.checker.source.own_code import OwnCode
from kkgames.checker.source.suspect import find_suspect
from kkgames.checker.trying import shrunk, try_case
from kkgames.runner.budget import Remote
from kkgames.runner.remote.beside import in_one_worker
from kkgames.runner.stops import WorkerGone


def check_exercise(exercise: Exercise, function: Callable[..., Any], seed: int | str) -> Report:
    if not callable(function):
        raise TypeError(
            f"check needs the function itself, without brackets after its name, "
            f"but was given {shown(function)}"
        )
    attempt, code = Attempt(function, exercise.budget, exercise.forbid), OwnCode(function)
    count = 0
    # nbgrader gives no marks for a cell that writes to stderr, as a warning does.
    with warnings.catch_warnings(action="ignore"), how_to_stop(code), in_one_worker(function):
        for case in _cases(exercise, seed):
            if first := try_case(exercise, attempt, case):
                found = shrunk(exercise, attempt, first)
                slip = partial(known_slip, exercise, code, found, _cases(exercise, seed))
                search = partial(find_suspect, exercise, code, found, _cases(exercise, seed))
                # That search takes seconds in a worker, and the student has seen its result.
                is_remote = isinstance(function, Remote)
                return failed(exercise.name, found, code, slip, None if is_remote else search)
            count += 1
        if count == 0:
            raise ValueError(f"the exercise {exercise.name!r} has no cases, so nothing can fail it")
        return passed(exercise.name, count, _remark(exercise, attempt))


def _cases(exercise: Exercise, seed: int | str) -> Iterator[Any]:
    cases = exercise.cases
    yield from cases(Random(f"{exercise.name} {seed}")) if callable(cases) else cases


def _remark(exercise: Exercise, attempt: Attempt) -> str:
    try:
        return exercise.remark(attempt) if exercise.remark else ""
    except (Failure, WorkerGone):
        return ""  # A remark never changes the verdict.
