"""The line to show for a run that crashed or was stopped."""

import ast
import linecache

from kkgames.checker.source.own_code import OwnCode
from kkgames.checker.source.repairs import Loop
from kkgames.runner.budget import CallResult, SourceLine


def place_to_look(outcome: CallResult, code: OwnCode) -> SourceLine | None:
    """The innermost line that was running, unless it is in a helper that a lesson gave."""
    running = [*outcome.callers, outcome.line]
    lines = [line for line in running if line and not code.is_given(line)]
    if not lines:
        return None
    if outcome.endless and not isinstance(outcome.error, RecursionError):
        return _endless_loop(lines, outcome) or lines[-1]
    return lines[-1]


def _endless_loop(lines: list[SourceLine], outcome: CallResult) -> SourceLine | None:
    """The outermost loop that was still going round. Just where the budget ran out is chance."""
    loops_of_calls = [loops for line in lines if (loops := _loops_round(line))]
    for loops in loops_of_calls:
        for loop in loops:
            if (loop.filename, loop.number) in outcome.late_lines:
                return loop
    # Memory or an empty queue can stop it early in its budget.
    return loops_of_calls[-1][0] if loops_of_calls else None


def _loops_round(line: SourceLine) -> list[SourceLine]:
    """The first lines of the loops that hold this one, outermost first."""
    source = linecache.getlines(line.filename)
    try:
        tree = ast.parse("".join(source))
    except SyntaxError:
        return []
    numbers = sorted(
        loop.lineno
        for loop in ast.walk(tree)
        if isinstance(loop, Loop) and loop.lineno <= line.number <= (loop.end_lineno or 0)
    )
    return [line._replace(number=n, text=source[n - 1].strip()) for n in numbers]
