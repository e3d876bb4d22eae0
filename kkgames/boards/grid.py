"""A board from another tool, which can be drawn and searched but not played."""

import math
from dataclasses import dataclass, field

from kkgames.boards import fast_graphs
from kkgames.boards.board import Board
from kkgames.boards.cells import SIDE_STEPS, Cell, all_cells, is_inside
from kkgames.boards.formats.grid_text import BLOCK, ParsedGrid
from kkgames.boards.formats.lattice import spot_of
from kkgames.boards.graphs import Graph
from kkgames.words.english import counted


@dataclass(frozen=True, kw_only=True, repr=False)
class Grid(Board):
    """A Pac-Man layout, a CS50 maze, a Moving AI map or a micromouse maze, from `kk.load`.

    With `thin_walls`, every cell is a node and walls lie between cells; without, a cell that is no
    node is a block. With `diagonal`, a cell has up to eight neighbours.
    """

    thin_walls: bool = False
    diagonal: bool = False
    _terrain: tuple[str, ...]  # a lattice for thin walls, and else rows of FLOOR and BLOCK
    _text: str = field(compare=False)

    def cells(self) -> list[Cell]:
        return [cell for cell in all_cells(self.shape) if self._is_open(cell)]

    def moves(self, cell: Cell) -> dict[Cell, float]:
        """A step to an open cell costs 1. A diagonal one costs √2, and cuts no corner."""
        moves: dict[Cell, float] = {}
        (row, col), (y, x) = cell, spot_of(cell)
        for down, right in SIDE_STEPS:
            there = row + down, col + right
            is_walled_off = self.thin_walls and self._terrain[y + down][x + right] != " "
            if self._is_open(there) and not is_walled_off:
                moves[there] = 1
        if self.diagonal:
            for r in row - 1, row + 1:
                for c in col - 1, col + 1:
                    if (r, col) in moves and (row, c) in moves and self._is_open((r, c)):
                        moves[r, c] = math.sqrt(2)
        return dict(sorted(moves.items()))

    def _is_open(self, cell: Cell) -> bool:
        if not is_inside(cell, self.shape):
            return False
        return self.thin_walls or self._terrain[cell[0]][cell[1]] != BLOCK

    def _fast_graph(self) -> Graph:
        if self.thin_walls:
            return fast_graphs.lattice_graph(self._terrain, {" ": {"weight": 1}})
        return fast_graphs.block_graph(self._terrain, BLOCK, diagonal=self.diagonal)

    def _summary(self) -> str:
        return f"{8 if self.diagonal else 4} neighbours, {counted(len(self.goals), 'goal')}"

    def __str__(self) -> str:
        return self._text


def grid_from(parsed: ParsedGrid, name: str = "") -> Grid:
    return Grid(
        shape=parsed.shape,
        start=parsed.start,
        goals=parsed.goals,
        thin_walls=parsed.thin_walls,
        diagonal=parsed.diagonal,
        title=parsed.title,
        name=name,
        _terrain=parsed.terrain,
        _text=parsed.text,
    )
