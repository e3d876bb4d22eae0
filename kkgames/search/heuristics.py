"""Guesses at the cost from a `(row, col)` cell to a goal, each called as `h(node, goal)`.

A heuristic is admissible on a board if it never guesses more than the true cost. Then A* finds a
cheapest route.
"""

import math as _math

from kkgames.words import say

__all__ = ["chebyshev", "euclidean", "knight", "manhattan", "octile", "zero"]


def zero(node: object, goal: object) -> int:
    """No guess at all. It is admissible on every graph, and turns A* into Dijkstra's algorithm."""
    return 0


def manhattan(node: tuple[int, int], goal: tuple[int, int]) -> int:
    """Rows apart plus columns apart: admissible in a maze, but not for a knight.

    >>> manhattan((0, 0), (1, 2))
    3
    """
    return sum(_apart(node, goal))


def chebyshev(node: tuple[int, int], goal: tuple[int, int]) -> int:
    """The moves of a king on an open board.

    >>> chebyshev((0, 0), (1, 2))
    2
    """
    return max(_apart(node, goal))


def octile(node: tuple[int, int], goal: tuple[int, int]) -> float:
    """The cost on an open board where a diagonal step costs √2.

    >>> round(octile((0, 0), (1, 2)), 3)
    2.414
    """
    short, long = sorted(_apart(node, goal))
    return long - short + short * _math.sqrt(2)


def euclidean(node: tuple[float, float], goal: tuple[float, float]) -> float:
    """The distance as the crow flies.

    >>> euclidean((0, 0), (3, 4))
    5.0
    """
    try:
        return _math.dist(node, goal)
    except (TypeError, ValueError):
        raise _not_cells(node, goal) from None


def knight(node: tuple[int, int], goal: tuple[int, int]) -> int:
    """The exact number of knight's moves on an endless board.

    >>> knight((0, 0), (1, 2)), knight((0, 0), (0, 1)), knight((0, 0), (2, 2))
    (1, 3, 4)
    """
    short, long = sorted(_apart(node, goal))
    if (short, long) == (0, 1):
        return 3
    if (short, long) == (2, 2):
        return 4
    # A move gains at most 2 along one axis, and at most 3 along both together.
    moves = max((long + 1) // 2, (long + short + 2) // 3)
    # Each move changes the colour of the square, which fixes whether their number is odd.
    return moves + (moves + long + short) % 2


def _apart(node: tuple[int, int], goal: tuple[int, int]) -> tuple[int, int]:
    try:
        (row, col), (goal_row, goal_col) = node, goal
        return abs(row - goal_row), abs(col - goal_col)
    except (TypeError, ValueError):
        raise _not_cells(node, goal) from None


def _not_cells(node: object, goal: object) -> ValueError:
    return ValueError(
        say(
            "this heuristic measures between (row, col) cells, and {node} and {goal} are "
            "not cells; use heuristics.zero, or a function h(node, goal) of your own",
            node=repr(node),
            goal=repr(goal),
        )
    )
