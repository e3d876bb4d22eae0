"""The words for places on a board: cells, directions and what lies between two cells."""

from itertools import product

from kkgames.support.string_enum import StringEnum

Cell = tuple[int, int]
Shape = tuple[int, int]

KNIGHT_JUMPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
SIDE_STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))  # north, west, east and south


class Direction(StringEnum):
    """A point of the compass. North is up."""

    N = "N"
    E = "E"
    S = "S"
    W = "W"

    @property
    def step(self) -> tuple[int, int]:
        """What one move this way adds to the row and to the column."""
        return _STEPS[self]

    @property
    def opposite(self) -> "Direction":
        return _OPPOSITES[self]

    @property
    def word(self) -> str:
        return _WORDS[self]


_STEPS = dict(zip(Direction, [(-1, 0), (0, 1), (1, 0), (0, -1)], strict=True))
_OPPOSITES = dict(zip(Direction, map(Direction, "SWNE"), strict=True))
_WORDS = dict(zip(Direction, ["north", "east", "south", "west"], strict=True))


class Boundary(StringEnum):
    """What lies on one side of a maze's cell."""

    FREE = "free"
    LOW_WALL = "low_wall"
    HOLE = "hole"
    WALL = "wall"
    GAP = "gap"

    @property
    def cost(self) -> int | None:
        """The moves that it takes to cross, or `None` for a wall."""
        return _COSTS[self]


_COSTS = dict(zip(Boundary, [1, 2, 3, None, 1], strict=True))


def all_cells(shape: Shape) -> list[Cell]:
    """
    >>> all_cells((2, 2))
    [(0, 0), (0, 1), (1, 0), (1, 1)]
    """
    return list(product(range(shape[0]), range(shape[1])))


def is_inside(cell: Cell, shape: Shape) -> bool:
    return 0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]


def step(cell: Cell, direction: Direction) -> Cell:
    """The cell next to `cell`, which may be off the board.

    >>> step((2, 3), Direction.N)
    (1, 3)
    """
    down, right = _STEPS[direction]
    return cell[0] + down, cell[1] + right


def knight_moves(cell: Cell) -> list[Cell]:
    """The eight cells a knight's move away on an endless board, in (row, col) order."""
    row, col = cell
    return [(row + down, col + right) for down, right in KNIGHT_JUMPS]


def guarded_by(king: Cell) -> list[Cell]:
    """The king's own cell and the eight around it, on an endless board."""
    row, col = king
    return [(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]


def centre_of(shape: Shape) -> Cell:
    """The middle cell: the one below and to the right, where a side is even."""
    return shape[0] // 2, shape[1] // 2
