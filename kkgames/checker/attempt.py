"""The student's function as an exercise's test sees it: safe to call, whatever it does."""

import copy
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from types import FrameType
from typing import Any

import networkx as nx

from kkgames.checker.failure import Failure, Reason, shown, without_addresses
from kkgames.checker.odd_answers import unusable
from kkgames.runner.borrowing import borrowed
from kkgames.runner.budget import CallResult, run

_EFFORT_OF_A_CALL = 100  # lines that take as long as setting one up
_CHANGED = "It tries to change the graph that it was given."
_LEAVE_IT = (
    "The graph belongs to the caller, who will want it again. Keep your own notes in a set or a "
    "dictionary, or work on `graph.copy()`."
)


class Attempt:
    """Calls `function` on a budget and returns its answer, or raises a `Failure`.

    Each graph among the arguments is handed over as a frozen copy, and compared afterwards.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        budget: int,
        forbid: Sequence[str],
        on_line: Callable[[FrameType], object] | None = None,
    ) -> None:
        self.function = function
        self.name: str = getattr(function, "__name__", "function")
        self.outcome = CallResult()  # of the latest call
        self.call = ""  # the latest call, as one would type it
        self.handed: Sequence[Any] = ()  # the latest call's arguments, as it got them
        self.work = 0  # of all calls
        self.effort = 0  # their work and their setting up, with a call of a library as two lines
        self.failure: Failure | None = None  # kept, in case the test swallows it
        self._budget = budget
        self._forbid = tuple(forbid)
        self._on_line = on_line

    def __call__(self, *args: Any, budget: int | None = None) -> Any:
        handed = [_frozen_copy(arg) if isinstance(arg, nx.Graph) else arg for arg in args]
        self.call = f"{self.name}({', '.join(map(_as_typed, args))})"
        self.handed = handed
        outcome = _run_to_the_end(self.function, handed, self._allowed(budget), self._on_line)
        self.outcome = outcome
        self.count(outcome)
        changed = "networkx.classes.function.frozen" in outcome.called or any(
            isinstance(arg, nx.Graph) and not _same_graph(arg, twin)
            for arg, twin in zip(args, handed, strict=True)
        )
        if failure := self._failure_of(outcome, changed):
            failure.outcome = failure.outcome or outcome
            self.failure = failure
            raise failure
        return outcome.value

    def count(self, outcome: CallResult) -> None:
        """Add the work of a call, which a test may also have made by other means."""
        self.work += outcome.work
        self.effort += _EFFORT_OF_A_CALL + outcome.work + 2 * outcome.library_calls

    def __repr__(self) -> str:
        return f"<Attempt of {self.name}>"

    def _allowed(self, budget: int | None) -> int:
        return budget or self._budget

    def _failure_of(self, outcome: CallResult, changed: bool) -> Failure | None:
        error = outcome.error
        if isinstance(error, NotImplementedError):
            name = traceback.extract_tb(error.__traceback__)[-1].name
            return Failure(
                f"Put your code in place of `raise NotImplementedError` in `{name}`, run that "
                "cell, and then run this one again.",
                reason=Reason.NOT_WRITTEN,
            )
        # `called` has no order, but the shortest name is nearly always the one that was typed.
        if names := borrowed(outcome.called, self._forbid):
            library = min(names, key=len).partition(".")[0]
            return Failure(
                f"It calls on {library} to do the work. That is the right thing to do anywhere "
                "else, but here the point is to write it yourself.",
                reason=Reason.BORROWED,
            )
        if changed:
            return Failure(_CHANGED, _LEAVE_IT, kind="changed")
        if outcome.endless:
            return Failure(f"It was stopped because {outcome.why}.", reason=Reason.ENDLESS)
        if error is None:
            return unusable(outcome.value)
        # Python calls a function that the test handed in `judge.<locals>.heuristic`.
        why = re.sub(r"[\w.]+\.<locals>\.", "", without_addresses(outcome.why)).rstrip(".")
        if isinstance(error, SystemExit):
            observed = f"It stopped because {why}."
        else:
            observed = f"It raised {why}."
        cause = ""
        if isinstance(error, TypeError) and outcome.line is None:
            observed += f" Here it is called as `{self.call}`."
            cause = "Its parameters are not the ones that the exercise asks for."
        kind = f"{type(error).__name__} {outcome.line}"
        return Failure(observed, cause, kind=kind, reason=Reason.CRASHED)


def _run_to_the_end(
    function: Callable[..., Any],
    args: Sequence[Any],
    budget: int,
    on_line: Callable[[FrameType], object] | None,
) -> CallResult:
    """A generator does its work after it has returned, so it is emptied on the budget too."""
    outcome = run(function, *args, budget=budget, on_line=on_line)
    if not isinstance(outcome.value, Iterator):
        return outcome
    rest = run(list, outcome.value, budget=budget, on_line=on_line)
    return replace(
        rest,
        value=iter(rest.value or ()),
        work=outcome.work + rest.work,
        printed=outcome.printed + rest.printed,
        called=outcome.called | rest.called,
        library_calls=outcome.library_calls + rest.library_calls,
    )


def _frozen_copy(graph: "nx.Graph[Any]") -> "nx.Graph[Any]":
    twin = graph.copy()
    twin.graph.update(copy.deepcopy(graph.graph))
    nx.freeze(twin)
    # A deep copy would be frozen too, though it is the student's own to change.
    vars(twin)["__deepcopy__"] = lambda memo: copy.deepcopy(graph.copy(), memo)
    return twin


def _same_graph(one: "nx.Graph[Any]", other: "nx.Graph[Any]") -> bool:
    try:
        return bool(nx.utils.graphs_equal(one, other))
    except ValueError:  # an array was written where a number stood
        return False


def _as_typed(argument: object) -> str:
    if isinstance(argument, nx.Graph):
        return "graph"
    if callable(argument):
        return str(getattr(argument, "__name__", "function"))
    return shown(argument)
