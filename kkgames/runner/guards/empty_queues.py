"""`get()` on an empty queue of the `queue` module waits for ever, and runs no line meanwhile."""

from queue import SimpleQueue
from types import FrameType
from typing import Any


def waits_on_a_queue(frame: FrameType) -> bool:
    """Whether this call of `Condition.wait` comes from a `Queue.get` with no timeout."""
    caller = frame.f_back
    if caller is None or caller.f_code.co_qualname != "Queue.get":
        return False
    return frame.f_locals["timeout"] is None


def names_simple_queue(frame: FrameType) -> bool:
    names = frame.f_code.co_names
    named = map(frame.f_globals.get, names)
    return "SimpleQueue" in names or any(x is SimpleQueue or type(x) is SimpleQueue for x in named)


def waits_on_a_simple_queue(frame: FrameType, builtin: Any) -> bool:
    owner = getattr(builtin, "__self__", None)
    if not isinstance(owner, SimpleQueue) or builtin.__name__ != "get":
        return False
    arguments = frame.f_code.co_code[frame.f_lasti + 1]  # any would be `block` or `timeout`
    return arguments == 0 and owner.empty()
