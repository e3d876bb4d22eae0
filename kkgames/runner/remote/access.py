"""What a student may do with an object that the judge has lent.

A function can be called, and a collection or an iterator gone through. Beyond that there are only
the public names that the lecturer has written. A library's are left out, since they lead to frames,
modules and files.
"""

import sys
from inspect import getattr_static
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import Any

from kkgames.runner.library_code import is_library
from kkgames.runner.remote.handles import CONTAINER_METHODS, SPECIAL_METHODS

_NEVER = (ModuleType, FrameType, CodeType, TracebackType)


class Refused(AttributeError):
    """`is_doubtful` if honest code might have asked for it, and in one process would get it."""

    def __init__(self, target: object, name: str) -> None:
        super().__init__(f"{type(target).__name__!r} object has no attribute {name!r} here")
        is_there = getattr_static(target, name, _NEVER) is not _NEVER
        self.is_doubtful = is_there and not name.startswith("__")


def may_lend(value: object) -> bool:
    kind = type(value)
    if issubclass(kind, _NEVER):
        return False
    is_usable = callable(value) or hasattr(kind, "__iter__") or isinstance(value, BaseException)
    return is_usable or kind is object or _is_lecturers(kind)


def perform(operation: str, target: Any, *args: Any) -> Any:
    match operation, args:
        case "call", (tuple(values), *options):
            return target(*values, **dict(options))
        case "getattr", (str(name),):
            if name != "__name__":
                _require_public(target, name)
            return getattr(target, name)
        case "setattr", (str(name), value):
            _require_public(target, name)
            if isinstance(target, type) or callable(getattr(type(target), name, None)):
                raise Refused(target, name)
            return setattr(target, name, value)
        case "copy" | "deepcopy", () if callable(target):
            return target
        case "members", () if isinstance(target, type):
            return list(target)  # type: ignore[call-overload]
        case "__repr__" | "__str__" | "__format__", _ if not _defines(type(target), operation):
            return str(target) if isinstance(target, BaseException) else _plain_name(target)
    is_harmless = operation in CONTAINER_METHODS | {"__hash__", "__eq__", "__ne__"}
    if is_harmless or (operation in SPECIAL_METHODS and _defines(type(target), operation)):
        return getattr(type(target), operation)(target, *args)
    raise Refused(target, operation)


def _plain_name(target: object) -> str:
    """The usual repr of a `partial` or a method would show what it holds."""
    return f"<{type(target).__name__} {getattr(target, '__name__', 'object')}>"


def _require_public(target: object, name: str) -> None:
    kind = target if isinstance(target, type) else type(target)
    is_inherited = any(name in vars(base) for base in (*kind.__mro__, type(target)))
    is_own = _defines(kind, name) or (_is_lecturers(kind) and not is_inherited)
    if name.startswith("_") or not is_own:
        raise Refused(target, name)


def _defines(kind: type, name: str) -> bool:
    """Whether the class has this name from the lecturer's own code."""
    owner = next((base for base in kind.__mro__ if name in vars(base)), None)
    return owner is not None and _is_lecturers(owner)


def _is_lecturers(kind: type) -> bool:
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return kind.__module__ == "__main__" or (file is not None and not is_library(file))
