"""Keeping a student's `print` and `input` away from the notebook while their function is tried."""

import builtins
import io
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

MOST_PRINTED = 10_000

# The streams belong to the whole process, so two threads must not swap them at once.
_TURN = threading.RLock()


class _Printed(io.StringIO):
    """Keeps the start of what is written to it."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)

    def close(self) -> None:
        """Stay open, to be read afterwards."""


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() has nobody to answer it here; use the function's arguments")


def _no_breakpoint(*args: object, **options: object) -> None:
    """A debugger would wait for an answer, and take the place of the budget's trace function."""


@contextmanager
def capture_io() -> Iterator[io.StringIO]:
    """Capture both output streams, and refuse to wait for the keyboard."""
    printed = _Printed()
    replacements = [
        (sys, "stdout", printed),
        (sys, "stderr", printed),
        (sys, "stdin", io.StringIO()),
        (sys, "breakpointhook", _no_breakpoint),
        (builtins, "input", _no_input),
    ]
    with _TURN:
        originals = [(module, name, getattr(module, name)) for module, name, _ in replacements]
        try:
            for swap in replacements:
                setattr(*swap)
            yield printed
        finally:
            for swap in originals:
                setattr(*swap)
