"""What the generators share: chance that is the same everywhere, and checks of a request."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import TypeVar

from kkgames.boards.limits import too_many_cells
from kkgames.words import say

Item = TypeVar("Item")
Seed = int | str | None


class SeededRandom:
    """Seeded chance. The seeds 7 and "7" are one seed, as a student's id may be typed either way.

    Of the `random` module, Python promises only that `random()` keeps its sequence from one
    version to the next. So everything here is made from that.
    """

    def __init__(self, seed: Seed) -> None:
        if seed is None:
            number = None
        elif isinstance(seed, str | Integral):
            digest = hashlib.sha256(str(seed).encode("utf-8", "surrogatepass")).digest()
            number = int.from_bytes(digest, "big")
        else:
            raise TypeError(f"a seed is an int or a str, not {type(seed).__name__}")
        self._random = random.Random(number).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[int(self._random() * len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())


def whole_number(name: str, value: object, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(
            say(
                "{name} must be a whole number, {least} or more, not {given}",
                name=name,
                least=least,
                given=repr(value),
            )
        )
    return int(value)


def share(name: str, value: object) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise ValueError(
            say(
                "{name} is a share from 0 to 1, such as 0.2, not {given}",
                name=name,
                given=repr(value),
            )
        )
    return float(value)


def board_shape(rows: object, cols: object) -> tuple[int, int]:
    shape = whole_number("rows", rows, 1), whole_number("cols", cols, 1)
    if reason := too_many_cells(shape):
        raise ValueError(reason)
    return shape
