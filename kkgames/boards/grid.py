"""A board from another tool, which can be drawn and searched but not played."""

from dataclasses import dataclass, field

from kkgames.boards.board import Board
from kkgames.boards.graphs import Graph, block_graph, lattice_graph
from kkgames.words.english import counted

FLOOR, BLOCK = ".", "@"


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

    def _build_graph(self) -> Graph:
        if self.thin_walls:
            return lattice_graph(self._terrain, {" ": {"weight": 1}})
        return block_graph(self._terrain, BLOCK, diagonal=self.diagonal)

    def _summary(self) -> str:
        return f"{8 if self.diagonal else 4} neighbours, {counted(len(self.goals), 'goal')}"

    def __str__(self) -> str:
        return self._text
