"""Mistakes in Python itself, which can spoil the answer to any exercise."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from kkgames.checker.failure import Failure, Reason
from kkgames.checker.source.own_code import OwnCode
from kkgames.games.rules import Side
from kkgames.runner.budget import CallResult, SourceLine

_RETURN_NONE = {"reverse", "sort", "append", "insert", "extend", "shuffle"}
_RETURN_NONE |= {"remove_nodes_from", "add_edges_from", "add_nodes_from"}
_NEED_IMPORTING = {"nx", "kk", "np", "math", "inf", "ceil", "median", "statistics", "random"}
_NEED_IMPORTING |= {"collections", "deque", "heapq", "heappush", "heappop", "PriorityQueue"}
_SIDES = {side.value for side in Side}


class Slip(NamedTuple):
    cause: str
    line: SourceLine | None


def python_slip(code: OwnCode, failure: Failure) -> Slip | None:
    """A slip that can be seen in the text, and that fits what happened."""
    outcome = failure.outcome or CallResult()
    if type(outcome.error) is NameError:
        if outcome.error.name in ("none", "null", "true", "false"):
            return Slip("Python spells `None`, `True` and `False` with a capital.", outcome.line)
        if outcome.error.name in _NEED_IMPORTING:
            cause = "It uses something that is not imported, or the cell that does so has not run."
            return Slip(cause, None)
    for definition in code.written:
        for node in ast.walk(definition.node):
            if isinstance(node, ast.Compare) and _misspells_a_side(node):
                cause = 'The sides are `"theseus"` and `"minotaur"`, in small letters.'
                return Slip(cause, definition.line(node.lineno))
            for call in _lost_results(node) if _has_met_none(failure, outcome) else ():
                cause = (
                    "A method such as `reverse()`, `sort()` or `append()` changes its object and "
                    "returns `None`. Call it on a line of its own, and then use the object."
                )
                return Slip(cause, definition.line(call.lineno))
    return None


def _misspells_a_side(comparison: ast.Compare) -> bool:
    parts = [comparison.left, *comparison.comparators]
    texts = [part.value for part in parts if isinstance(part, ast.Constant)]
    names = [part.attr for part in parts if isinstance(part, ast.Attribute)]
    if not texts or "label" in names or any(isinstance(part, ast.Call) for part in parts):
        return False
    return any(isinstance(t, str) and t.lower() in _SIDES and t not in _SIDES for t in texts)


def _has_met_none(failure: Failure, outcome: CallResult) -> bool:
    if outcome.error is None:
        return failure.reason is Reason.WRONG and outcome.value is None
    return (
        isinstance(outcome.error, TypeError | AttributeError) and "NoneType" in outcome.error_text
    )


def _lost_results(node: ast.AST) -> Iterator[ast.Call]:
    """The calls whose `None` this node returns, stores or passes on."""
    used: list[ast.expr | None] = []
    if isinstance(node, ast.Return | ast.Assign):
        used = [node.value]
    elif isinstance(node, ast.Call):
        used = [*node.args]
    elif isinstance(node, ast.Tuple):
        used = [*node.elts]
    for value in used:
        match value:
            case ast.Call(func=ast.Attribute(attr="reverse", value=ast.Name(id="graph"))):
                pass  # networkx's returns a graph
            case ast.Call(func=ast.Attribute(attr=method)) if method in _RETURN_NONE:
                yield value
