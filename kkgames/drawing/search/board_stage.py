"""A board, as the ground for a search, a route or numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kkgames.boards.board import Board
from kkgames.boards.cells import Direction, step
from kkgames.boards.maze import Maze
from kkgames.drawing import legends, palette
from kkgames.drawing.boards import any_board
from kkgames.drawing.marks import Box, Discs, Labels, Layer, Mark, Picture, Point, Rects
from kkgames.drawing.shapes import cell_at, centre, frame, margin, outline, runs
from kkgames.search.problem import Graph
from kkgames.search.steps import Node

LABELS_FROM = 16  # pixels to a cell; below this a picture drops its numbers


@dataclass(frozen=True, eq=False)
class BoardStage:
    graph: Graph
    board: Board
    large: bool = False

    @cached_property
    def box(self) -> Box:
        return frame(self.board.shape)

    def size(self, width: float, height: float, per_cell: float = 72) -> tuple[int, int]:
        """The pixels that the stage takes within a frame of this size."""
        scale = min(width / self.box[2], height / self.box[3], per_cell)
        return max(round(self.box[2] * scale), 1), max(round(self.box[3] * scale), 1)

    def prices(self) -> list[legends.Entry]:
        """A legend of what moves cost, where the picture shows that by signs and not by numbers."""
        return legends.obstacles() if isinstance(self.board, Maze) else []

    def place(self, node: Any) -> Point:
        return centre(node)

    def places(self, nodes: Sequence[Any]) -> NDArray[Any]:
        return np.array(np.reshape(nodes, (-1, 2))[:, ::-1] + 0.5)

    def spot_at(self, x: float, y: float) -> Node | None:
        """The cell under a point, which may be no node."""
        (row, col), (rows, cols) = cell_at(x, y), self.board.shape
        return (row, col) if 0 <= row < rows and 0 <= col < cols else None

    def beside(self, spot: Any, direction: Direction) -> Node:
        """Where an arrow key leads."""
        return self.spot_at(*centre(step(spot, direction))) or spot

    def fill(self, points: NDArray[Any], colour: str) -> Mark:
        """The nodes at these points, coloured in."""
        if max(self.board.shape) <= 32:
            return Rects(np.column_stack([points - 0.47, np.full_like(points, 0.94)]), colour)
        mask = np.zeros(self.board.shape, dtype=bool)
        mask[points[:, 1].astype(int), points[:, 0].astype(int)] = True
        return Rects(runs(mask), colour)

    def ring(self, spot: Any, colour: str) -> list[Mark]:
        """A frame round one node, large enough to find on any board."""
        radius, at = self.box[2] / 60, [self.place(spot)]
        if radius < 0.55:
            return outline(spot, colour)
        return [
            Discs(at, radius, None, palette.WHITE, radius * 0.28),
            Discs(at, radius, None, colour, radius * 0.17),
        ]

    @cached_property
    def _ground(self) -> Layer:
        rulers, *rest = any_board.ground(self.board, quiet=True)
        if self.large and isinstance(rulers, Labels):
            share = 0.9 if max(self.board.shape) <= 10 else 0.7
            rulers = replace(rulers, size=share * margin(self.board.shape))
        return [rulers, *rest]

    @cached_property
    def _walls(self) -> Layer:
        return any_board.walls(self.board)

    def picture(self, under: Layer, over: Layer, scale: float) -> Picture:
        """Walls go between `under` and `over`."""
        background = any_board.background(self.board, quiet=True)
        return Picture(
            self.box, [self._ground, under, self._walls, over], background, scenery=(0, 2)
        )
