"""What every way of showing a search has to offer the explorer, the race, the quiz and a still."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kkgames.boards.cells import Direction
from kkgames.drawing import palette
from kkgames.drawing.legends import Entry
from kkgames.drawing.marks import Discs, Labels, Layer, Lines, Mark, Picture, Point, Rects
from kkgames.drawing.search.number_meanings import NumberMeaning
from kkgames.drawing.search.numbers_and_routes import BLUES, TOKEN
from kkgames.search.record import Record
from kkgames.search.steps import Node
from kkgames.search.storage.timeline import Snapshot
from kkgames.words import say, say_in

FRONTIER = "#ffd969"
CURRENT = "#f08a3c"
FINISHED = BLUES[2]
TREE = "#2d4f6b"
TILE = [(0, 0, 1, 1)]  # a legend's swatch


class SearchPictures(ABC):
    """Pictures of one record, with as much detail as `scale` pixels to a unit can hold.

    A *spot* is what can be pointed at: a node, or a cell of a board that is no node.
    """

    def __init__(self, record: Record, scale: float) -> None:
        self.record, self.scale = record, scale

    @abstractmethod
    def at(self, snapshot: Snapshot, extra: Layer = (), *, action: bool = True) -> Picture:
        """A snapshot, plus `extra` marks. `action` adds what that very step does."""

    @abstractmethod
    def spot_at(self, point: Point, snapshot: Snapshot) -> Node | None: ...

    @abstractmethod
    def beside(self, spot: Node, direction: Direction, snapshot: Snapshot) -> Node:
        """Where an arrow key leads."""

    @abstractmethod
    def ring(self, spot: Node, colour: str, snapshot: Snapshot) -> list[Mark]: ...

    @abstractmethod
    def cross_out(self, spot: Node, snapshot: Snapshot) -> list[Mark]: ...

    def still(self, snapshot: Snapshot) -> Picture:
        """The picture of a snapshot that stands alone."""
        return self.at(snapshot)

    def numbers_mean(self) -> NumberMeaning | None:
        """What the number on a node is, if there is one."""
        return None

    def legend(self) -> list[Entry]:
        return self.short_legend()

    def short_legend(self) -> list[Entry]:
        """The colours alone."""
        waiting, done = self.state_names()
        middle, none = np.array([(0.5, 0.5)]), np.empty((0, 2))
        return [
            (say_in("a node", "unseen"), [Rects(TILE, palette.WHITE)]),
            (waiting, [Rects(TILE, FRONTIER), *rings(middle, none, TOKEN)]),
            (say_in("a node", "current"), [Rects(TILE, CURRENT), *rings(none, middle, TOKEN)]),
            (done, [Rects(TILE, FINISHED)]),
            (say("route"), [Lines([[(0, 0.5), (1, 0.5)]], palette.ROUTE, 0.25)]),
        ]

    def state_names(self) -> tuple[str, str]:
        """What to call the nodes that wait, and those that have been expanded."""
        algorithm = self.record.algorithm
        if algorithm is None:
            return say_in("a node", "seen"), say_in("a node", "asked about")
        if algorithm.forgets:
            return say("frontier"), say("on the path")
        if algorithm.negative_weights:
            return say("frontier"), say_in("a node", "expanded")
        return say("frontier"), say_in("a node", "finished")

    def legend_of_numbers(self) -> list[Entry]:
        meaning = self.numbers_mean()
        sample = Labels([(0.5, 0.5, "4")], 0.8, palette.INK, bold=True)
        return [(meaning.label, [sample])] if meaning else []


def rings(frontier: NDArray[Any], current: NDArray[Any], radius: float) -> Sequence[Mark]:
    """A thin ring round the frontier and a thick one round the current node: not colour alone."""
    return [
        Discs(frontier, radius, "#ffecab", palette.INK, 0.04),
        Discs(current, radius + 0.02, "#ffc99e", palette.INK, 0.11),
    ]
