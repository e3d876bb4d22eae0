"""A maze for Theseus and the Minotaur."""

from dataclasses import dataclass

from kkgames.boards import fast_graphs
from kkgames.boards.board import Board
from kkgames.boards.cells import (
    SIDE_STEPS,
    Boundary,
    Cell,
    Direction,
    all_cells,
    centre_of,
    is_inside,
)
from kkgames.boards.formats.document import Document
from kkgames.boards.formats.lattice import Lattice, spot_of
from kkgames.boards.formats.maze_text import BOUNDARIES, marked_text, read_maze
from kkgames.boards.graphs import Graph
from kkgames.words import say

_KINDS = {kind.cost: kind.value for kind in (Boundary.FREE, Boundary.LOW_WALL, Boundary.HOLE)}


@dataclass(frozen=True, kw_only=True, repr=False)
class Maze(Board):
    """Cells with boundaries between them, and one way out: the `gap` side of the `exit`.

    The Minotaur begins at `start`, and Theseus at `theseus_start`.

    >>> maze = Maze.parse('''
    ...     +---+---+---+---+
    ...         ~   ~   o   |
    ...     +~~~+---+---+-o-+
    ...     |   |           |
    ...     +   +   +   +---+
    ...     |   ~   |       |
    ...     +---+---+---+---+
    ... ''')
    >>> maze
    <Maze: 3×4, exit at (0, 0)>
    >>> maze.distance(), maze.graph.edges[(0, 2), (0, 3)]
    (7, {'weight': 3, 'kind': 'hole'})
    """

    start: Cell
    theseus_start: Cell
    exit: Cell
    gap: Direction
    _lattice: Lattice

    @staticmethod
    def parse(text: str) -> "Maze":
        """The maze that `text` draws. A fault in it raises a `BoardError`."""
        return maze_from(Document.given(text, "maze"))

    @property
    def centre(self) -> Cell:
        return centre_of(self.shape)

    def boundary(self, cell: Cell, direction: Direction | str) -> Boundary:
        """What lies on one side of `cell`: "free", "low_wall", "hole", "wall" or "gap"."""
        self._require(cell)
        if direction == self.gap and tuple(cell) == self.exit:
            return Boundary.GAP
        y, x = spot_of(cell, Direction(direction))
        return BOUNDARIES[self._lattice[y][x]]

    def cells(self) -> list[Cell]:
        return all_cells(self.shape)

    def moves(self, cell: Cell) -> dict[Cell, float]:
        """A step across any boundary but a wall. The step out through the gap leads to no cell."""
        self._require(cell)
        moves: dict[Cell, float] = {}
        y, x = spot_of(cell)
        for down, right in SIDE_STEPS:
            there = cell[0] + down, cell[1] + right
            cost = BOUNDARIES[self._lattice[y + down][x + right]].cost
            if cost is not None and is_inside(there, self.shape):
                moves[there] = cost
        return moves

    def _require(self, cell: Cell) -> None:
        if not is_inside(cell, self.shape):
            rows, cols = self.shape
            raise ValueError(
                say("{cell} is no cell of this {rows}×{cols} maze", cell=cell, rows=rows, cols=cols)
            )

    def _plain_graph(self) -> Graph:
        graph = super()._plain_graph()
        for *_, edge in graph.edges(data=True):
            edge["kind"] = _KINDS[edge["weight"]]
        return graph

    def _fast_graph(self) -> Graph:
        crossings: dict[str, fast_graphs.Attributes] = {
            sign: {"weight": boundary.cost, "kind": boundary.value}
            for sign, boundary in BOUNDARIES.items()
            if boundary.cost
        }
        return fast_graphs.lattice_graph(self._lattice, crossings)

    def _summary(self) -> str:
        return f"exit at {self.exit}"

    def __str__(self) -> str:
        return marked_text(
            [list(signs) for signs in self._lattice],
            None if self.theseus_start == self.exit else self.theseus_start,
            None if self.start == self.centre else self.start,
        )


def maze_from(document: Document, name: str = "") -> Maze:
    parsed = read_maze(document)
    return Maze(
        shape=(len(parsed.lattice) // 2, len(parsed.lattice[0]) // 2),
        start=parsed.minotaur,
        goals=frozenset([parsed.exit]),
        theseus_start=parsed.theseus,
        exit=parsed.exit,
        gap=parsed.gap,
        title=parsed.notes.title,
        _notes=parsed.notes,
        name=name,
        _lattice=parsed.lattice,
    )
