"""Random choices for an exercise's cases that come out the same in every Python.

Of the `random` module, Python promises only that `random()` keeps its sequence from one version
to the next. So the course's cases call these, and never `rng.choice`, `rng.sample` and the like.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


def below(rng: Random, limit: int) -> int:
    return int(rng.random() * limit)


def between(rng: Random, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included."""
    return low + below(rng, high - low + 1)


def choice(rng: Random, items: Sequence[Item]) -> Item:
    return items[below(rng, len(items))]


def weighted_choice(rng: Random, shares: Mapping[Item, float]) -> Item:
    left = rng.random() * sum(shares.values())
    for item, share in shares.items():
        left -= share
        if left < 0:
            return item
    return item


def shuffled(rng: Random, items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda _: rng.random())


def sample(rng: Random, items: Iterable[Item], count: int) -> list[Item]:
    return shuffled(rng, items)[:count]
