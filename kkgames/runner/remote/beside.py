"""Running one of kkgames' own functions in the process in which a student's function lives."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from kkgames.runner.borrowing import full_name
from kkgames.runner.budget import Remote
from kkgames.runner.remote.handles import link_of
from kkgames.runner.stops import WorkerGone

Others = ParamSpec("Others")
Result = TypeVar("Result")


def beside(
    helper: Callable[Concatenate[Any, Others], Result],
) -> Callable[Concatenate[Any, Others], Result]:
    """If the first argument is a handle, `helper` runs in the worker, on the real object.

    Its module has to be one that a worker holds. The student's code could forge what it returns,
    so it may observe, but must not decide whether an answer is right.
    """

    @wraps(helper)
    def run_there(target: Any, /, *args: Others.args, **options: Others.kwargs) -> Result:
        link = link_of(target) if isinstance(target, Remote) else None
        if link is None or not link.is_judge:
            return helper(target, *args, **options)
        result: Result = link.ask("beside", full_name(helper), (target, *args), options)
        return result

    return run_there


@contextmanager
def in_one_worker(function: object) -> Iterator[None]:
    """If its worker is stopped meanwhile, later calls fail at once, and need not hang again."""
    link = link_of(function)
    if link is None or not link.may_restart:
        yield
        return
    link.may_restart = False
    try:
        yield
    finally:
        link.may_restart = True


def why_gone(function: object) -> WorkerGone | None:
    """Why the worker that holds the function was stopped, if it was."""
    link = link_of(function)
    return link.stop if link else None
