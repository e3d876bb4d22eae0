"""The suspect line: one where a small change makes the function pass the whole check."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from kkgames.checker.exercise import Exercise
from kkgames.checker.source.own_code import Definition, OwnCode
from kkgames.checker.source.small_changes import Change, ChangeKind, small_changes
from kkgames.checker.source.trials import (
    Function,
    OutOfEffort,
    Place,
    Trials,
    may_be_changed,
    rebuilt,
)
from kkgames.checker.trying import Found
from kkgames.runner.budget import CallResult, SourceLine

_MOST_EFFORT = 1_000_000
_MOST_EFFORT_BESIDE_A_CAUSE = 350_000


def find_suspect(
    exercise: Exercise, code: OwnCode, found: Found, cases: Iterable[Any], has_cause: bool
) -> SourceLine | None:
    if not may_be_changed(code, found):
        return None
    effort = _MOST_EFFORT_BESIDE_A_CAUSE if has_cause else _MOST_EFFORT
    trials = Trials(exercise, found, cases, effort)
    with warnings.catch_warnings(action="ignore"):
        unchanged = rebuilt(code)
        if unchanged is None or not (ran := trials.lines_run(unchanged)):
            return None
        candidates = _candidates(code, ran, found.failure.outcome or CallResult())
        if has_cause:  # Taking something out most often just goes round a misunderstanding.
            candidates = [one for one in candidates if one[1].kind < ChangeKind.REMOVAL]
        lines = list(islice(_mending_lines(code, candidates, trials, ran), 2))
    # Where a change to either of two lines would do, nothing says which has the slip.
    return lines[0] if len(lines) == 1 else None


def _mending_lines(
    code: OwnCode, candidates: Iterable[tuple[Definition, Change]], trials: Trials, ran: set[Place]
) -> Iterator[SourceLine]:
    """The lines that the most modest of the successful changes are on."""
    mended: set[tuple[Definition, int]] = set()
    last_kind = max(ChangeKind)
    with suppress(OutOfEffort):
        for definition, change in candidates:
            if change.kind > last_kind:
                return
            if (definition, change.line) not in mended:
                with change.made():
                    function = rebuilt(code, definition)
                others = {one for one in ran if one != (definition.filename, change.line)}
                if function and _is_mended(function, trials, others & definition.statements()):
                    mended.add((definition, change.line))
                    last_kind = change.kind
                    yield definition.line(change.line)


def _is_mended(function: Function, trials: Trials, other_lines: set[Place]) -> bool:
    if not trials.mends_the_failing_case(function):
        return False
    return trials.still_runs(function, other_lines) and trials.passes_the_rest(function)


def _candidates(
    code: OwnCode, ran: set[Place], outcome: CallResult
) -> list[tuple[Definition, Change]]:
    """The changes that could matter to the failing case, the likeliest first."""
    candidates, stopped_at = [], outcome.line
    unset = outcome.error.name if isinstance(outcome.error, NameError) else None
    for definition in code.written:
        lines = {number for filename, number in ran if filename == definition.filename}
        for node in ast.walk(definition.node):
            if isinstance(node, ast.FunctionDef):
                lines.add(node.lineno)  # for its defaults
        for change in small_changes(definition.node, unset):
            moves = change.field in ("body", "orelse") and change.kind is ChangeKind.PLACE
            if change.line in lines or moves:
                candidates.append((definition, change))

    def order(candidate: tuple[Definition, Change]) -> tuple[int, bool]:
        definition, change = candidate
        here = stopped_at is not None and stopped_at[:2] == (definition.filename, change.line)
        return change.kind, not here

    return sorted(candidates, key=order)
