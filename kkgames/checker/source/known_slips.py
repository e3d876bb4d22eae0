"""Naming a well-known mistake in the text, but only once its repair has mended the function."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from typing import Any

from kkgames.checker.exercise import Exercise
from kkgames.checker.source import loop_slips, value_slips
from kkgames.checker.source.own_code import OwnCode
from kkgames.checker.source.python_slips import Slip
from kkgames.checker.source.repairs import Repair, every
from kkgames.checker.source.trials import (
    Function,
    OutOfEffort,
    Place,
    Trials,
    may_be_changed,
    rebuilt,
)
from kkgames.checker.trying import Found
from kkgames.checker.watching.reach import forgetting
from kkgames.runner.stops import WorkerGone

Finder = Callable[[ast.AST], Iterator[Repair]]

_MOST_EFFORT = 300_000
# These say more than the exercise's own causes, which may only describe what comes of them.
_PLAIN: list[Finder] = [
    value_slips.one_list_many_times,
    value_slips.result_thrown_away,
    value_slips.identity_for_equality,
    value_slips.or_of_a_constant,
    value_slips.heap_used_as_a_list,
    value_slips.edges_one_way,
    value_slips.method_as_a_condition,
    value_slips.one_object_two_names,
    loop_slips.one_round_only,
    loop_slips.best_never_updated,
    loop_slips.removes_while_looping,
]
# These are tried only where the exercise knows of no cause.
_POSSIBLE: list[Finder] = [
    value_slips.least_without_a_key,
    value_slips.iterator_used_up,
    value_slips.node_taken_apart,
    value_slips.second_name_for_a_copy,
    value_slips.zero_taken_for_nothing,
    value_slips.weights_not_named,
    value_slips.pairs_by_their_first,
    value_slips.missing_cost_is_zero,
    loop_slips.ties_replace_the_best,
    loop_slips.range_off_by_one,
    loop_slips.wrong_starting_best,
    loop_slips.loses_earlier_rounds,
    loop_slips.never_emptied,
    loop_slips.never_moves_on,
    loop_slips.leaves_too_much,
    loop_slips.wrong_indent,
]
_LASTING_DEFAULT = (
    "It remembers something from one call to the next. Python makes a default such as `route=[]` "
    "just once, and every call then shares it."
)
_LASTING_STORE = (
    "It remembers something from one call to the next, in a variable that outlives the call. What "
    "it stored then does not hold now."
)


def known_slip(
    exercise: Exercise, code: OwnCode, found: Found, cases: Iterable[Any], has_cause: bool
) -> Slip | None:
    with suppress(OutOfEffort, WorkerGone):
        if not may_be_changed(code, found) or (unchanged := rebuilt(code)) is None:
            return None
        trials = Trials(exercise, found, cases, _MOST_EFFORT)
        if slip := _lasting_store(code, trials):
            return slip
        if (ran := trials.lines_run(unchanged)) is None:  # So no repair could prove anything.
            return _lasting_default(code, trials, unchanged)
        return _first_proven(code, trials, _PLAIN if has_cause else [*_PLAIN, *_POSSIBLE], ran)
    return None


def _first_proven(
    code: OwnCode, trials: Trials, finders: Sequence[Finder], ran: set[Place]
) -> Slip | None:
    for finder in finders:
        for definition in code.written:
            for repair in list(finder(definition.node)):
                function = None
                with suppress(SyntaxError), repair.made(definition.node):
                    function = rebuilt(code, definition)
                others = (ran & definition.statements()) - {(definition.filename, repair.at.lineno)}
                if function and _is_mended(function, trials, others):
                    return Slip(repair.cause, definition.line(repair.at.lineno))
    return None


def _is_mended(function: Function, trials: Trials, other_lines: Set[Place] = frozenset()) -> bool:
    if not trials.mends_the_failing_case(function):
        return False
    if other_lines and not trials.still_runs(function, other_lines):
        return False
    try:
        return trials.passes_the_rest(function)
    except OutOfEffort:
        return True  # It has failed none of the cases that there was time for.


def _lasting_default(code: OwnCode, trials: Trials, fresh: Function) -> Slip | None:
    """A fresh copy has been right. Does it go wrong once it has been used?"""
    for definition in code.written:
        for parameters in every(ast.arguments, definition.node):
            for default in parameters.defaults:
                is_container = ast.unparse(default) in ("[]", "{}", "set()", "deque()")
                if is_container and not _is_mended(fresh, trials):
                    return Slip(_LASTING_DEFAULT, definition.line(default.lineno))
    return None


def _lasting_store(code: OwnCode, trials: Trials) -> Slip | None:
    """Is it right if a collection outside it is emptied before every call?"""
    for name in code.filled_stores():
        function = rebuilt(code)
        if function and (afresh := forgetting(function, name)) and _is_mended(afresh, trials):
            return Slip(_LASTING_STORE, None)
    return None
