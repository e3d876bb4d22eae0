"""The hashes and reprs of handles, kept for as long as they cannot have changed.

A test that keeps a student's states in dictionaries hashes each many times, and every question to
the worker takes about a millisecond.
"""

from collections.abc import Callable
from typing import Any

from kkgames.runner.remote.handles import is_frozen

KEPT = ("__hash__", "__repr__")
CHANGE_NOTHING = (*KEPT, "__eq__")


class Remembered:
    """Handles are known by their ids, which the link keeps from being reused."""

    def __init__(self) -> None:
        self._for_good: dict[tuple[str, int], Any] = {}
        self._for_now: dict[tuple[str, int], Any] = {}

    def answer(self, operation: str, handle: object, ask: Callable[[], Any]) -> Any:
        key = operation, id(handle)
        for known in (self._for_good, self._for_now):
            if key in known:
                return known[key]
        value = ask()
        # A frozen dataclass may hold a list, but then it has no hash.
        has_a_hash = operation == "__hash__" or ("__hash__", id(handle)) in self._for_good
        (self._for_good if has_a_hash and is_frozen(handle) else self._for_now)[key] = value
        return value

    def code_has_run(self) -> None:
        self._for_now.clear()
