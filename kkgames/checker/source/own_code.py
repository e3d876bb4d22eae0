"""A student's function and its helpers: their text, and copies of them that can be changed."""

import ast
import linecache
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from types import CodeType
from typing import Any

from kkgames.checker.source.given_helpers import is_given
from kkgames.checker.watching.reach import CHECKED, Start, Survey, compiled, reach_of
from kkgames.runner.budget import Remote, SourceLine
from kkgames.runner.remote.outcomes import workers_name
from kkgames.runner.stops import WorkerGone

_NAMED = (ast.FunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Definition:
    """A `def`, a `class` or a `lambda`, and the names by which the other code knows it."""

    node: ast.FunctionDef | ast.ClassDef | ast.Lambda
    filename: str
    names: tuple[str, ...]

    def line(self, number: int) -> SourceLine:
        round_it = [
            node
            for node in ast.walk(self.node)
            if isinstance(node, _NAMED) and node.lineno <= number <= (node.end_lineno or 0)
        ]
        text = linecache.getline(self.filename, number).strip()
        return SourceLine(self.filename, number, text, round_it[-1].name if round_it else "")

    def statements(self) -> set[tuple[str, int]]:
        """The file and the line on which each begins."""
        statements = [node for node in ast.walk(self.node) if isinstance(node, ast.stmt)]
        return {(self.filename, statement.lineno) for statement in statements}


class OwnCode:
    """What a function can reach by name, as it is at the time of the check.

    Its text is read and changed here. It is compiled and run only where the function lives.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.name: str = getattr(function, "__name__", "")
        try:
            self._reach, self._survey = reach_of(function)
        except WorkerGone:  # The first case will report that.
            self._survey = Survey(set(), set(), [])
        self.names, self.numbers = self._survey.names, self._survey.numbers

    @cached_property
    def definitions(self) -> list[Definition]:
        """Those whose text Python has kept, the checked function's first."""
        return [
            Definition(node, start.line.filename, start.names)
            for start in self._survey.starts
            if (node := _node_of(start))
        ]

    @cached_property
    def written(self) -> list[Definition]:
        """The definitions without the helpers that a lesson gave."""
        return [one for one in self.definitions if CHECKED in one.names or not is_given(one.node)]

    def is_given(self, line: SourceLine) -> bool:
        return any(
            one.filename == line.filename
            and one.node.lineno <= line.number <= (one.node.end_lineno or 0)
            for one in self.definitions
            if one not in self.written
        )

    @cached_property
    def _unchanged(self) -> list[tuple[Definition, CodeType]]:
        return [(one, self._compiled(one)) for one in reversed(self.written)]

    def _compiled(self, one: Definition) -> CodeType:
        node = one.node
        tree = ast.Expression(node) if isinstance(node, ast.Lambda) else ast.Module([node], [])
        if isinstance(self._reach, Remote):
            text = ast.dump(tree, include_attributes=True)
            return compiled(self._reach, text, workers_name(one.filename))
        return compiled(self._reach, tree, one.filename)

    def rebuilt(self, changed: Definition | None = None) -> Callable[..., Any]:
        """The function, defined afresh with its helpers, away from the student's own variables.

        `changed` is compiled as it stands now, and the others as they stood at the first call.
        """
        definitions = [
            (
                self._compiled(one) if one is changed else code,
                getattr(one.node, "name", ""),
                one.names,
            )
            for one, code in self._unchanged
        ]
        return self._reach.rebuilt(definitions)

    def filled_stores(self) -> list[str]:
        """The names of the collections outside it that it uses, and that hold something."""
        return [name for name, size in self._reach.stores().items() if size]

    def can_be_rebuilt(self) -> bool:
        """Whether there is text for all of it, and little enough data to copy for every try."""
        has_text = len(self.definitions) == len(self._survey.starts)
        is_own = any(CHECKED in one.names for one in self.definitions)
        return has_text and is_own and sum(self._reach.stores().values()) <= 1000


def _node_of(start: Start) -> ast.FunctionDef | ast.ClassDef | ast.Lambda | None:
    try:
        tree = ast.parse("".join(linecache.getlines(start.line.filename)))
    except (SyntaxError, ValueError):
        return None
    first, of_class = start.line.number, start.is_class
    found: list[ast.FunctionDef | ast.ClassDef | ast.Lambda] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and of_class:
            if node.lineno <= first <= (node.end_lineno or 0):
                found.append(node)
        elif isinstance(node, ast.FunctionDef) and node.name == start.code_name and not of_class:
            if min([node.lineno, *(part.lineno for part in node.decorator_list)]) == first:
                found.append(node)
        elif (
            isinstance(node, ast.Lambda) and start.code_name == "<lambda>" and node.lineno == first
        ):
            found.append(node)
    return found[0] if len(found) == 1 else None
