"""Boards that are still being drawn, and so need not be valid.

A draft never changes: each stroke gives a new one, which is all that undo needs. The readers of
board files decide whether a draft is valid, so the rules for that are written once.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Self, TypeAlias

from kkgames.boards.cells import (
    Boundary,
    Cell,
    Direction,
    Shape,
    all_cells,
    centre_of,
    guarded_by,
    is_inside,
    step,
)
from kkgames.boards.formats.level_text import level_text
from kkgames.boards.formats.maze_text import maze_text
from kkgames.boards.level import Level
from kkgames.boards.maze import Maze

Edge: TypeAlias = tuple[Cell, Direction]


def _cells(shape: Shape) -> frozenset[Cell]:
    return frozenset(all_cells(shape))


@dataclass(frozen=True)
class LevelDraft:
    shape: Shape
    gaps: frozenset[Cell]
    knight: Cell | None
    kings: frozenset[Cell]
    exits: frozenset[Cell]

    @classmethod
    def of(cls, level: Level) -> Self:
        gaps = _cells(level.shape) - level.squares
        return cls(level.shape, gaps, level.start, level.kings, level.exits)

    @property
    def squares(self) -> frozenset[Cell]:
        return _cells(self.shape) - self.gaps

    @property
    def zone(self) -> set[Cell]:
        near = {cell for king in self.kings for cell in guarded_by(king)}
        return {cell for cell in near if is_inside(cell, self.shape)} - self.gaps

    def at(self, cell: Cell) -> str:
        """What is on a cell: "square", "gap", "king", "exit" or "knight"."""
        things = {"gap": self.gaps, "king": self.kings, "exit": self.exits, "knight": [self.knight]}
        return next((name for name, cells in things.items() if cell in cells), "square")

    def painted(self, cell: Cell, thing: str) -> Self:
        def having(cells: frozenset[Cell], name: str) -> frozenset[Cell]:
            if (thing == name) == (cell in cells):
                return cells
            return cells ^ {cell}

        return replace(
            self,
            gaps=having(self.gaps, "gap"),
            kings=having(self.kings, "king"),
            exits=having(self.exits, "exit"),
            knight=cell if thing == "knight" else None if cell == self.knight else self.knight,
        )

    def resized(self, shape: Shape) -> "LevelDraft":
        kept = _cells(shape)
        knight = self.knight if self.knight in kept else None
        return LevelDraft(shape, self.gaps & kept, knight, self.kings & kept, self.exits & kept)

    def text(self) -> str:
        return level_text(self.shape, self.squares, self.knight, self.kings, self.exits)

    def board(self, title: str = "") -> Level:
        return Level.parse(f"{title}\n{self.text()}")


@dataclass(frozen=True)
class MazeDraft:
    """`inner` has the boundaries that are not free, each as the east or south side of a cell.

    A start that is None follows the exit or the centre as they move.
    """

    shape: Shape
    inner: Mapping[Edge, Boundary]
    gap: Edge
    theseus: Cell | None = None
    minotaur: Cell | None = None

    @classmethod
    def of(cls, maze: Maze) -> Self:
        edges = product(maze.cells(), (Direction.E, Direction.S))
        inner = {edge: maze.boundary(*edge) for edge in edges if is_inside(step(*edge), maze.shape)}
        return cls(
            maze.shape,
            {edge: kind for edge, kind in inner.items() if kind is not Boundary.FREE},
            (maze.exit, maze.gap),
            None if maze.theseus_start == maze.exit else maze.theseus_start,
            None if maze.start == maze.centre else maze.start,
        )

    @property
    def starts(self) -> tuple[Cell, Cell]:
        """Where Theseus and the Minotaur begin."""
        return self.theseus or self.gap[0], self.minotaur or centre_of(self.shape)

    def is_border(self, edge: Edge) -> bool:
        return not is_inside(step(*edge), self.shape)

    def at(self, edge: Edge) -> Boundary:
        if self.is_border(edge):
            return Boundary.GAP if edge == self.gap else Boundary.WALL
        return self.inner.get(_east_or_south(edge), Boundary.FREE)

    def painted(self, edge: Edge, kind: Boundary) -> Self:
        """With an inner boundary changed, or with the gap moved to a place in the border."""
        if self.is_border(edge):
            return replace(self, gap=edge)
        if self.at(edge) is kind:
            return self
        inner = {**self.inner, _east_or_south(edge): kind}
        if kind is Boundary.FREE:
            del inner[_east_or_south(edge)]
        return replace(self, inner=inner)

    def with_start(self, side: str, cell: Cell) -> Self:
        if side == "theseus":
            return replace(self, theseus=None if cell == self.gap[0] else cell)
        return replace(self, minotaur=None if cell == centre_of(self.shape) else cell)

    def resized(self, shape: Shape) -> "MazeDraft":
        """The gap stays in its side of the border, as near to its old place as there is."""
        (row, col), way = self.gap
        row = shape[0] - 1 if way is Direction.S else min(row, shape[0] - 1)
        col = shape[1] - 1 if way is Direction.E else min(col, shape[1] - 1)
        inner = {edge: kind for edge, kind in self.inner.items() if is_inside(step(*edge), shape)}
        theseus, minotaur = (
            cell if cell and is_inside(cell, shape) else None
            for cell in (self.theseus, self.minotaur)
        )
        return MazeDraft(shape, inner, ((row, col), way), theseus, minotaur)

    def text(self) -> str:
        boundaries = {**self.inner, self.gap: Boundary.GAP}
        return maze_text(self.shape, boundaries, self.theseus, self.minotaur)

    def board(self, title: str = "") -> Maze:
        return Maze.parse(f"{title}\n{self.text()}")


Draft: TypeAlias = LevelDraft | MazeDraft


def draft_of(board: Level | Maze) -> Draft:
    return LevelDraft.of(board) if isinstance(board, Level) else MazeDraft.of(board)


def _east_or_south(edge: Edge) -> Edge:
    cell, way = edge
    return edge if way in (Direction.E, Direction.S) else (step(cell, way), way.opposite)
