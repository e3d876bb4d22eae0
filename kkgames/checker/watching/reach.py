"""What a student's function can reach by name, and fresh copies of it made from changed text."""

import ast
import copy
import inspect
import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from kkgames.runner.budget import SourceLine, source_line
from kkgames.runner.library_code import is_library
from kkgames.runner.remote.beside import beside

Function = Callable[..., Any]

CHECKED = "<checked>"
_CONTAINERS = (dict, list, set, deque)


class Start(NamedTuple):
    """Where a function begins; for a class, one of its methods. `names` all stand for it."""

    line: SourceLine
    code_name: str
    is_class: bool
    names: tuple[str, ...]


class Survey(NamedTuple):
    names: set[str]  # of every global and attribute that the code mentions
    numbers: set[int]  # the whole numbers that are written in it
    starts: list[Start]  # the checked function's first


class Reach:
    """As it is at the time of the check."""

    def __init__(self, function: Function) -> None:
        self._names: set[str] = set()
        self._numbers: set[int] = set()
        self._values: dict[str, Any] = {CHECKED: function}
        self._own: dict[str, FunctionType] = {}  # for a class, one of its methods
        functions = _own_functions(function)
        self._globals = functions[0].__globals__ if functions else {}
        self._at_check = dict(self._globals)
        todo = [CHECKED]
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
        self._names.update(names)
        self._numbers.update(n for code in codes for n in code.co_consts if type(n) is int)
        reached = {name: self._globals[name] for name in names if name in self._globals}
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with suppress(ValueError):  # It has no value yet.
                reached[name] = cell.cell_contents
        return reached

    def survey(self) -> Survey:
        starts = []
        for name, function in self._own.items():
            value, code = self._values[name], function.__code__
            names = tuple(other for other in self._own if self._values[other] is value)
            if name == names[0]:
                line = source_line(code, code.co_firstlineno)
                starts.append(Start(line, code.co_name, inspect.isclass(value), names))
        return Survey(self._names, self._numbers, starts)

    def stores(self) -> dict[str, int]:
        """The present size of each collection outside it that it uses."""
        return {name: len(v) for name, v in self._values.items() if isinstance(v, _CONTAINERS)}

    def rebuilt(self, definitions: Sequence[tuple[CodeType, str, Sequence[str]]]) -> Function:
        """The function, defined afresh with its helpers, away from the student's own variables.

        Each definition is its code, the name that this defines (none for a lambda), and the names
        by which the other code knows it.
        """
        namespace = self._at_check | self._values
        for name, value in self._values.items():
            if isinstance(value, _CONTAINERS):
                namespace[name] = copy.deepcopy(value)
        for code, defined, names in definitions:
            made = eval(code, namespace)
            namespace.update(dict.fromkeys(names, namespace[defined] if defined else made))
        function: Function = namespace[CHECKED]
        return function


@beside
def reach_of(function: Function) -> tuple[Reach, Survey]:
    reach = Reach(function)
    return reach, reach.survey()


@beside
def compiled(reach: Reach, tree: ast.Module | ast.Expression | str, filename: str) -> CodeType:
    """A tree goes to the worker as the text that `ast.dump` makes of it."""
    if isinstance(tree, str):
        tree = eval(tree, vars(ast) | {"inf": math.inf})
    code: CodeType = compile(tree, filename, "exec" if isinstance(tree, ast.Module) else "eval")
    return code


@beside
def forgetting(function: Function, name: str) -> Function | None:
    """The function, with the global collection of this name emptied before every call."""
    store: Any = getattr(function, "__globals__", {}).get(name)

    def afresh(*arguments: Any) -> Any:
        store.clear()
        return function(*arguments)

    return None if store is None else afresh


@beside
def has_store(function: Function) -> bool:
    """Whether it can reach a container that outlives the call."""
    if not inspect.isfunction(function):
        return False
    outer = inspect.getclosurevars(function)
    held = [*(function.__defaults__ or ()), *outer.globals.values(), *outer.nonlocals.values()]
    return any(isinstance(value, _CONTAINERS) and value for value in held)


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
