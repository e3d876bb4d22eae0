"""How far a search may go: so many expansions, or as far as its record fits in memory."""

import gc
import sys
from enum import Enum, auto
from numbers import Integral
from types import FunctionType, ModuleType

from kkgames.search.steps import Step
from kkgames.words import say

MOST_BYTES = 500_000_000
_BYTES_PER_STEP = 400  # the step, and its share of the search's dictionaries and of the timeline
_SAMPLE = 3
_MOST_PARTS = 5_000
_SHARED = (type, ModuleType, FunctionType, bool, type(None))


class Limit(Enum):
    """What stopped a search before its end."""

    EXPANSIONS = auto()  # as many as `limit=` allows
    MEMORY = auto()


def check_limit(limit: object) -> None:
    if limit is not None and (not isinstance(limit, Integral) or int(limit) < 0):
        raise ValueError(
            say("limit is a number of expansions, such as 10_000, not {limit}", limit=repr(limit))
        )


def bytes_of(steps: list[Step], start: object) -> int:
    """About how much memory these steps keep, judged by the nodes of the last few.

    It is reckoned and not measured, so that a search stops at the same step on a busy machine.
    """
    shared = set(_parts(start))  # such as a board that every state points to
    sample = [_parts(step[1]) for step in steps[-_SAMPLE:]]
    own = sum(size for parts in sample for part, size in parts.items() if part not in shared)
    return len(steps) * (_BYTES_PER_STEP + own // len(sample))


def _parts(node: object) -> dict[int, int]:
    """The size of each object that a node is made of, by its id."""
    sizes: dict[int, int] = {}
    todo = [node]
    while todo and len(sizes) < _MOST_PARTS:
        part = todo.pop()
        is_small_integer = type(part) is int and 0 <= part <= 256
        if id(part) not in sizes and not isinstance(part, _SHARED) and not is_small_integer:
            sizes[id(part)] = sys.getsizeof(part)
            todo += gc.get_referents(part)
    return sizes
