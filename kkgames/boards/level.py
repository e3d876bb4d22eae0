"""A level of Knight's Odyssey."""

from dataclasses import dataclass
from functools import cached_property

from kkgames.boards import fast_graphs
from kkgames.boards.board import Board
from kkgames.boards.cells import Cell, guarded_by, knight_moves
from kkgames.boards.formats.document import Document
from kkgames.boards.formats.level_text import cells_marked, read_level
from kkgames.boards.graphs import Graph
from kkgames.words.english import counted


@dataclass(frozen=True, kw_only=True, repr=False)
class Level(Board):
    """A chessboard with squares missing, a knight at `start`, `kings` and `exits`.

    The graph's nodes are the safe squares, and `goals` are the exits among them.

    >>> level = Level.parse('''
    ...     k####.#
    ...     #######
    ...     ###K###
    ...     #######
    ...     ..####E
    ... ''')
    >>> level
    <Level: 5×7, 1 king, 1 exit>
    >>> level.distance(), list(level.graph[level.start])
    (10, [(2, 1)])
    """

    start: Cell
    kings: frozenset[Cell]
    zone: frozenset[Cell]
    exits: frozenset[Cell]
    _rows: tuple[str, ...]

    @staticmethod
    def parse(text: str) -> "Level":
        """The level that `text` draws. A fault in it raises a `BoardError`."""
        return level_from(Document.given(text, "level"))

    @cached_property
    def squares(self) -> frozenset[Cell]:
        """Every square of the board, safe or not."""
        return frozenset(cell for sign in "#kKE" for cell in cells_marked(self._rows, sign))

    def cells(self) -> list[Cell]:
        """The safe squares."""
        return sorted(self.squares - self.zone)

    def moves(self, cell: Cell) -> dict[Cell, float]:
        """A knight's move to a square that no king guards. Each costs 1."""
        return {to: 1 for to in knight_moves(cell) if to in self.squares and to not in self.zone}

    def _summary(self) -> str:
        return f"{counted(len(self.kings), 'king')}, {counted(len(self.exits), 'exit')}"

    def __str__(self) -> str:
        return "\n".join(self._rows)

    def _fast_graph(self) -> Graph:
        """The very graph that `cells` and `moves` give, for a large level. You may skip it."""
        return fast_graphs.knight_graph(self._rows, ".", self.zone)


def level_from(document: Document, name: str = "") -> Level:
    notes, rows = read_level(document)
    height, width = len(rows), len(rows[0])
    kings = frozenset(cells_marked(rows, "K"))
    exits = frozenset(cells_marked(rows, "E"))
    zone = frozenset(
        (row, col)
        for king in kings
        for row, col in guarded_by(king)
        if 0 <= row < height and 0 <= col < width and rows[row][col] != "."
    )
    return Level(
        shape=(height, width),
        start=next(cells_marked(rows, "k")),
        goals=exits - zone,
        kings=kings,
        zone=zone,
        exits=exits,
        title=notes.title,
        _notes=notes,
        name=name,
        _rows=rows,
    )
