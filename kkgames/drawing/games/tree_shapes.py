"""The shapes of a game tree's nodes, which are the textbook's."""

import math
from typing import Any

from kkgames.drawing.marks import Point
from kkgames.games.minimax_tree import Kind, TreeNode

_CORNERS_OF_A_CIRCLE = 32


def outline(
    node: TreeNode[Any], at: Point, half_width: float, half_height: float
) -> tuple[list[Point], Point]:
    """A node's corners, and the place for its value."""
    return shape(node.kind if node.children else None, at, half_width, half_height)


def shape(
    kind: Kind | None, at: Point, half_width: float, half_height: float
) -> tuple[list[Point], Point]:
    """A triangle that points up for max and down for min, an oval for chance, or a leaf's box."""
    x, y = at
    left, right, top, bottom = x - half_width, x + half_width, y - half_height, y + half_height
    if kind == "max":
        return [(x, top), (right, bottom), (left, bottom)], (x, y + half_height * 0.45)
    if kind == "min":
        return [(x, bottom), (left, top), (right, top)], (x, y - half_height * 0.45)
    if kind == "chance":
        turns = [math.tau * n / _CORNERS_OF_A_CIRCLE for n in range(_CORNERS_OF_A_CIRCLE)]
        return [(x + half_width * math.cos(t), y + half_height * math.sin(t)) for t in turns], at
    return [(left, top), (right, top), (right, bottom), (left, bottom)], at
