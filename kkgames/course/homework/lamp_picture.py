"""The picture of a cave, with its jars and the oil in the lamp."""

from typing import TYPE_CHECKING

from kkgames.boards.cells import Cell
from kkgames.drawing import palette, stills
from kkgames.drawing.boards import pieces
from kkgames.drawing.boards.any_board import natural_width, picture_of
from kkgames.drawing.games.quest import emptied
from kkgames.drawing.marks import Figures, Labels, Mark
from kkgames.drawing.shapes import centre, centres, pill

if TYPE_CHECKING:
    from kkgames.course.homework.lamp import Cave

_JAR = "M 36 10 L 64 10 L 60 26 C 92 36 86 76 64 92 L 36 92 C 14 76 8 36 40 26 Z"
_CLAY = "#b5532a"


def marks_of(cave: "Cave", cell: Cell, oil: int, jars: frozenset[Cell]) -> list[Mark]:
    x, y = centre(cell)
    labels = [(*at, f"+{cave.refill}") for at in centres(jars)]
    return [
        *emptied(sorted(cave.jars - jars)),
        Figures(_JAR, centres(jars), 0.75, _CLAY, palette.INK, 3),
        Labels([(x, y + 0.06, text) for x, y, text in labels], 0.26, palette.WHITE, bold=True),
        *pieces.minotaur((x, y)),
        *pill((x + 0.28, y + 0.28), str(oil), 0.24, palette.GOLD, palette.INK),
    ]


def still_of(cave: "Cave") -> dict[str, str]:
    picture = picture_of(
        cave.maze, over=marks_of(cave, cave.start, cave.capacity, cave.jars), figures=False
    )
    return stills.bundle(picture, repr(cave), natural_width(cave.maze.shape, per_cell=60))
