"""Legends, whose swatches are made of the very marks that they explain."""

from typing import TypeAlias

from kkgames.boards.cells import Boundary
from kkgames.drawing import palette
from kkgames.drawing.boards import levels, mazes
from kkgames.drawing.marks import Layer, Picture, Rects
from kkgames.drawing.painters.svg import to_svg
from kkgames.drawing.shapes import tiles
from kkgames.words import say, say_in

Entry: TypeAlias = tuple[str, Layer]  # a name, and marks that fill the cell (0, 0)


def swatch(marks: Layer, size: int = 18, background: str | None = palette.WHITE) -> str:
    return to_svg(Picture((0, 0, 1, 1), [marks], background), width=size)


def _boundary(kind: Boundary) -> Layer:
    return mazes.boundary_marks({kind: [(0, 0.5, 1, 0)]}, 0.2)


def obstacles() -> list[Entry]:
    return [
        (say("low wall: 2 moves"), _boundary(Boundary.LOW_WALL)),
        (say("hole: 3 moves"), _boundary(Boundary.HOLE)),
    ]


def maze() -> list[Entry]:
    return [
        (say("wall"), _boundary(Boundary.WALL)),
        *obstacles(),
        (say("exit"), [tiles([(0, 0)], palette.EXIT_FLOOR)]),
    ]


def level() -> list[Entry]:
    return [
        (say("exit"), levels.exit_marks([(0, 0)])),
        (say("king's zone"), levels.zone_marks([(0, 0)])),
        (
            say_in("a missing square", "gap"),
            [Rects([(0, 0, 1, 1)], palette.SEA), levels.waves([(0, 0)])],
        ),
    ]
