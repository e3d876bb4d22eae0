"""A maze's text: reading it as people draw it, and writing its clean form."""

from collections.abc import Mapping
from typing import NamedTuple

from kkgames.boards.cells import Boundary, Cell, Direction, Shape, centre_of
from kkgames.boards.formats.document import Document, Notes
from kkgames.boards.formats.lattice import (
    BEGINS_WITH_BORDER,
    AllowedSigns,
    Lattice,
    ParsedLattice,
    read_drawing,
    spot_of,
    starts_drawing,
    widened,
)
from kkgames.words import Message, say

BOUNDARIES = {
    " ": Boundary.FREE,
    "~": Boundary.LOW_WALL,
    "o": Boundary.HOLE,
    "-": Boundary.WALL,
    "|": Boundary.WALL,
}
_SIGNS = {Boundary.FREE: " ", Boundary.GAP: " ", Boundary.LOW_WALL: "~", Boundary.HOLE: "o"}
_ALLOWED = AllowedSigns(
    obstacles="~oO",
    marks="TM",
    advice=Message(
        "a maze is made of + (a post), --- and | (walls), ~ (a low wall), o (a hole), "
        "spaces, T and M"
    ),
)
_THESEUS_TWICE = Message("a second T at {cell}: Theseus starts on one cell, so remove one")
_MINOTAUR_TWICE = Message("a second M at {cell}: the Minotaur starts on one cell, so remove one")
_IN_THE_BORDER = {
    Boundary.LOW_WALL: Message("there is a low wall in the border: make it a wall"),
    Boundary.HOLE: Message("there is a hole in the border: make it a wall"),
}


class ParsedMaze(NamedTuple):
    """What a valid maze's text says."""

    notes: Notes
    lattice: Lattice
    exit: Cell
    gap: Direction
    theseus: Cell
    minotaur: Cell


def maze_text(
    shape: Shape,
    boundaries: Mapping[tuple[Cell, Direction], Boundary],
    theseus: Cell | None = None,
    minotaur: Cell | None = None,
) -> str:
    """The text of a drawing, which need not be a valid maze.

    A boundary may be given from either side. One that is left out is free, or wall on the border.

    >>> print(maze_text((1, 2), {((0, 0), Direction.W): Boundary.GAP,
    ...                          ((0, 0), Direction.E): Boundary.HOLE}))
    +---+---+
        o   |
    +---+---+
    """
    rows, cols = shape
    border, posts, cells = "+-" * cols + "+", "+ " * cols + "+", "|" + " " * (2 * cols - 1) + "|"
    lattice = [list(line) for line in [border, *[cells, posts] * (rows - 1), cells, border]]
    for (cell, direction), boundary in boundaries.items():
        y, x = spot_of(cell, direction)
        lattice[y][x] = _SIGNS.get(boundary, "|" if y % 2 else "-")
    return marked_text(lattice, theseus, minotaur)


def marked_text(lattice: list[list[str]], theseus: Cell | None, minotaur: Cell | None) -> str:
    """Write the starts that are given into `lattice`, and return its text."""
    for cell, mark in (theseus, "T"), (minotaur, "M"):
        if cell is not None:
            y, x = spot_of(cell)
            lattice[y][x] = lattice[y][x].strip() + mark
    # Both on one cell is a fault for the reader to report, so the text has to show it.
    return widened(lattice).replace(" T  M ", "T M")


def read_maze(document: Document) -> ParsedMaze:
    title, board = document.split(starts_drawing, BEGINS_WITH_BORDER)
    drawing = read_drawing(board, _ALLOWED)
    exit, gap = _find_gap(drawing)
    theseus = drawing.only("T", _THESEUS_TWICE) or exit
    minotaur = drawing.only("M", _MINOTAUR_TWICE) or centre_of(drawing.shape)
    if theseus == minotaur:
        reason = say(
            "Theseus and the Minotaur both start on one cell, {cell}: "
            "Theseus starts on the exit and the Minotaur at the centre, unless a T or an M in a "
            "cell says otherwise",
            cell=theseus,
        )
        raise drawing.error(reason, spot_of(theseus))
    if sealed := _first_sealed_cell(drawing.lattice, exit):
        reason = say(
            "cell {cell} cannot reach the exit: open one of the walls that shut it in", cell=sealed
        )
        raise drawing.error(reason, spot_of(sealed))
    lattice = tuple(signs.replace("T", " ").replace("M", " ") for signs in drawing.lattice)
    return ParsedMaze(document.notes(title, board), lattice, exit, gap, theseus, minotaur)


def _find_gap(drawing: ParsedLattice) -> tuple[Cell, Direction]:
    gap = None
    for cell, direction, sign in drawing.border():
        if sign != " ":
            raise drawing.border_error(_IN_THE_BORDER[BOUNDARIES[sign]].say(), cell, direction)
        if gap:
            reason = say(
                "the border has a second gap, after the one at {first}: close all but one",
                first=gap[0],
            )
            raise drawing.border_error(reason, cell, direction)
        gap = cell, direction
    if gap is None:
        reason = say("the border has no gap: put spaces in place of one outer wall, as the way out")
        raise drawing.board.error(reason, drawing.lines[0])
    return gap


def _first_sealed_cell(lattice: Lattice, exit: Cell) -> Cell | None:
    """Flood the lattice from the exit, and see what stays dry. This spares building the graph."""
    width = len(lattice[0])
    signs = "".join(lattice)
    dry = bytearray(len(signs))
    for y in range(1, len(lattice), 2):
        dry[y * width + 1 : (y + 1) * width : 2] = b"\1" * (width // 2)
    dry += bytes(width)  # where the flood lands beyond a gap in the north or the south
    y, x = spot_of(exit)
    wet = [y * width + x]
    dry[wet[0]] = False
    for here in wet:
        for offset in -width, -1, 1, width:
            if dry[there := here + 2 * offset] and signs[here + offset] not in "-|":
                dry[there] = False
                wet.append(there)
    first = dry.find(True)
    return None if first < 0 else (first // width // 2, first % width // 2)
