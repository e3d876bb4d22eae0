"""A student's function and its helpers: their text, and copies of them that can be changed."""

import ast
import copy
import inspect
import linecache
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

from kkgames.checker.source.given_helpers import is_given
from kkgames.runner.budget import SourceLine
from kkgames.runner.library_code import is_library

_CHECKED = "<checked>"
_CONTAINERS = (dict, list, set, deque)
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

    def compiled(self) -> CodeType:
        if isinstance(self.node, ast.Lambda):
            return compile(ast.Expression(self.node), self.filename, "eval")
        return compile(ast.Module([self.node], []), self.filename, "exec")

    def define(self, code: CodeType, namespace: dict[str, Any]) -> None:
        made = eval(code, namespace)
        if not isinstance(self.node, ast.Lambda):
            made = namespace[self.node.name]
        namespace.update(dict.fromkeys(self.names, made))


class OwnCode:
    """What a function can reach by name, as it is at the time of the check."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.name: str = getattr(function, "__name__", "")
        self.names: set[str] = set()  # of every global and attribute that the code mentions
        self.constants: list[object] = []
        self._values: dict[str, Any] = {_CHECKED: function}
        self._own: dict[str, FunctionType] = {}  # for a class, one of its methods
        functions = _own_functions(function)
        self._globals = functions[0].__globals__ if functions else {}
        self._at_check = dict(self._globals)
        todo = [_CHECKED]
        for name in todo:  # which grows meanwhile
            for own in _own_functions(self._values[name]):
                reached = self._reached_by(own)
                if own.__globals__ is self._globals:  # Another module's is used as it is.
                    self._own[name] = own
                    todo += [name for name in reached if name not in self._values]
                    self._values = reached | self._values

    def _reached_by(self, function: FunctionType) -> dict[str, Any]:
        codes = list(_codes_in(function.__code__))
        names = [name for code in codes for name in code.co_names]
        self.names.update(names)
        self.constants += [value for code in codes for value in code.co_consts]
        reached = {name: self._globals[name] for name in names if name in self._globals}
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with suppress(ValueError):  # It has no value yet.
                reached[name] = cell.cell_contents
        return reached

    @cached_property
    def definitions(self) -> list[Definition]:
        """Those whose text Python has kept, the checked function's first."""
        definitions = []
        for name, function in self._own.items():
            value = self._values[name]
            names = tuple(other for other in self._own if self._values[other] is value)
            if name == names[0] and (node := _node_of(function.__code__, inspect.isclass(value))):
                definitions.append(Definition(node, function.__code__.co_filename, names))
        return definitions

    @cached_property
    def written(self) -> list[Definition]:
        """The definitions without the helpers that a lesson gave."""
        return [one for one in self.definitions if _CHECKED in one.names or not is_given(one.node)]

    def is_given(self, line: SourceLine) -> bool:
        return any(
            one.filename == line.filename
            and one.node.lineno <= line.number <= (one.node.end_lineno or 0)
            for one in self.definitions
            if one not in self.written
        )

    @cached_property
    def _compiled(self) -> list[tuple[Definition, CodeType]]:
        return [(one, one.compiled()) for one in reversed(self.written)]

    def rebuilt(self, changed: Definition | None = None) -> Callable[..., Any]:
        """The function, defined afresh with its helpers, away from the student's own variables.

        `changed` is compiled as it stands now, and the others as they stood at the first call.
        """
        namespace = self._at_check | self._values
        for name, value in self._values.items():
            if isinstance(value, _CONTAINERS):
                namespace[name] = copy.deepcopy(value)
        for one, code in self._compiled:
            one.define(one.compiled() if one is changed else code, namespace)
        function: Callable[..., Any] = namespace[_CHECKED]
        return function

    def filled_stores(self) -> list[str]:
        """The names of the collections outside it that it uses, and that hold something."""
        return [name for name, v in self._values.items() if isinstance(v, _CONTAINERS) and v]

    def can_be_rebuilt(self) -> bool:
        """Whether there is text for all of it, and little enough data to copy for every try."""
        known = {name for one in self.definitions for name in one.names}
        sizes = [len(value) for value in self._values.values() if isinstance(value, _CONTAINERS)]
        return _CHECKED in known and known == set(self._own) and sum(sizes) <= 1000


def _own_functions(value: object) -> list[FunctionType]:
    """The student's function behind a name, under any decorator, or the methods of their class."""
    functions = []
    for part in vars(value).values() if inspect.isclass(value) else [value]:
        function = inspect.getattr_static(part, "__wrapped__", part) if callable(part) else None
        if isinstance(function, FunctionType) and not is_library(function.__code__.co_filename):
            functions.append(function)
    # The methods that `dataclass` writes have no text.
    return sorted(functions, key=lambda function: function.__code__.co_filename != "<string>")


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes_in(constant)


def _node_of(code: CodeType, of_class: bool) -> ast.FunctionDef | ast.ClassDef | ast.Lambda | None:
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError):
        return None
    first = code.co_firstlineno
    found: list[ast.FunctionDef | ast.ClassDef | ast.Lambda] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and of_class:
            if node.lineno <= first <= (node.end_lineno or 0):
                found.append(node)
        elif isinstance(node, ast.FunctionDef) and node.name == code.co_name and not of_class:
            if min([node.lineno, *(part.lineno for part in node.decorator_list)]) == first:
                found.append(node)
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>" and node.lineno == first:
            found.append(node)
    return found[0] if len(found) == 1 else None
