"""Noticing that a student's function has left its work to a library."""

from collections.abc import Callable, Iterable, Sequence
from types import ModuleType


def full_name(thing: ModuleType | Callable[..., object]) -> str:
    """What to forbid for a module or a function. Unlike a typed name, it follows a moved file.

    >>> import json
    >>> full_name(json.decoder), full_name(json.JSONDecoder.decode)
    ('json.decoder.', 'json.decoder.JSONDecoder.decode')
    """
    if isinstance(thing, ModuleType):
        return f"{thing.__name__}."
    return f"{thing.__module__}.{thing.__qualname__}"


def borrowed(called: Iterable[str], forbid: Sequence[str]) -> list[str]:
    """Those of the full names in `called` that begin with one of `forbid`."""
    beginnings = tuple(forbid)
    return [name for name in called if name.startswith(beginnings)]
