"""What a quest looks like: coins, a key, a door, and a route that may double back on itself."""

import math
from collections.abc import Sequence
from itertools import pairwise

from kkgames.boards.cells import Cell
from kkgames.boards.level import Level
from kkgames.boards.maze import Maze
from kkgames.boards.quest import Quest
from kkgames.drawing import palette
from kkgames.drawing.boards import any_board, pieces
from kkgames.drawing.marks import Discs, Figures, Labels, Lines, Mark, Picture, Point, Polygons
from kkgames.drawing.shapes import arrowhead, centre, centres, towards
from kkgames.games.quest import situation_after

_STAR = "M 50 24 L 57 41 L 75 42 L 61 54 L 66 72 L 50 62 L 34 72 L 39 54 L 25 42 L 43 41 Z"
_KEY = (
    "M 46 44 L 92 44 L 92 70 L 83 70 L 83 56 L 77 56 L 77 66 L 68 66 L 68 56 L 46 56 "
    "C 40 77 8 74 8 50 C 8 26 40 23 46 44 Z"
)
_KEY_EYE = "M 19 50 C 19 40 33 40 33 50 C 33 60 19 60 19 50 Z"
_FRAME = "M 14 92 L 14 42 C 14 -2 86 -2 86 42 L 86 92 Z"
_LEAF = "M 22 92 L 22 43 C 22 9 78 9 78 43 L 78 92 Z"
_PLANKS = "M 36 22 L 36 91 M 50 18 L 50 91 M 64 22 L 64 91"
_OPEN_LEAF = "M 22 92 L 22 43 Q 23 28 38 22 L 38 84 Z"
_SHACKLE = "M 41 56 L 41 48 C 41 35 59 35 59 48 L 59 56"
_PADLOCK = "M 35 54 L 65 54 L 65 78 L 35 78 Z"
_KEYHOLE = "M 50 62 L 50 70"
_STONE, _WOOD = "#8d939c", "#a9662b"
_LANE = 0.11  # how far to its own right a move is drawn, so that the way back does not hide it


def coins(at: Sequence[Point], size: float = 0.62) -> list[Mark]:
    return [
        Discs(at, size * 0.56, palette.WHITE),
        Discs(at, size * 0.48, palette.GOLD, palette.BROWN, size * 0.07),
        Figures(_STAR, at, size * 1.05, "#fff3c4", palette.BROWN, 4),
    ]


def key(at: Point, size: float = 0.8) -> list[Mark]:
    return [
        Figures(_KEY, [at], size, None, palette.WHITE, 12),
        Figures(_KEY, [at], size, palette.GOLD, palette.INK, 4),
        Figures(_KEY_EYE, [at], size, palette.WHITE, palette.INK, 4),
    ]


def door(at: Point, locked: bool, size: float = 0.92) -> list[Mark]:
    frame = Figures(_FRAME, [at], size, _STONE, palette.INK, 3)
    if not locked:
        return [
            frame,
            Figures(_LEAF, [at], size, palette.WHITE, palette.INK, 2),
            Figures(_OPEN_LEAF, [at], size, _WOOD, palette.INK, 2),
        ]
    return [
        frame,
        Figures(_LEAF, [at], size, _WOOD, palette.INK, 2),
        Figures(_PLANKS, [at], size, None, palette.BROWN, 2),
        Figures(_SHACKLE, [at], size, None, palette.INK, 6),
        Figures(_PADLOCK, [at], size, palette.GOLD, palette.INK, 3),
        Figures(_KEYHOLE, [at], size, None, palette.INK, 5),
    ]


def emptied(cells: Sequence[Cell]) -> list[Mark]:
    """A ring where something has been picked up."""
    return [Discs(centres(cells), 0.27, palette.faded(palette.GOLD, 0.2), palette.ORANGE, 0.035)]


def things(quest: Quest, route: Sequence[Cell]) -> list[Mark]:
    """The coins, the key and the door, as `route` leaves them."""
    now = situation_after(quest, route)
    marks = emptied([cell for cell in {*quest.coins, quest.key} if cell and cell in route])
    if quest.key is not None and quest.door is not None:
        marks += door(centre(quest.door), locked=not now.has_key)
        if not now.has_key:
            marks += key(centre(quest.key))
    return marks + coins(centres(now.coins))


def small_things(quest: Quest, route: Sequence[Cell]) -> list[Mark]:
    """The same in the cells' corners, clear of a search's numbers. A held key goes along."""

    def corner(cell: Cell) -> Point:
        return cell[1] + 0.76, cell[0] + 0.76

    now = situation_after(quest, route)
    marks = coins([corner(cell) for cell in sorted(now.coins)], 0.4)
    if quest.key is not None and quest.door is not None:
        marks += door(corner(quest.door), not now.has_key, 0.5)
        marks += key(corner(now.cell if now.has_key else quest.key), 0.55)
    return marks


def walker(board: Level | Maze, cell: Cell) -> list[Mark]:
    """The knight on a level, and the Minotaur in a maze."""
    if isinstance(board, Level):
        return pieces.knight(centre(cell))
    return pieces.minotaur(centre(cell))


def walker_after(quest: Quest, route: Sequence[Cell]) -> list[Mark]:
    """The walker at the end of `route`, with the key if he has it."""
    marks, (x, y) = walker(quest.board, route[-1]), centre(route[-1])
    if quest.key in route:
        marks += key((x + 0.24, y + 0.3), 0.48)
    return marks


def lanes(route: Sequence[Cell], colour: str, width: float = 0.06) -> list[Mark]:
    """A route with an arrowhead on each move. A move that is also made backward keeps right."""
    moves = list(pairwise(route))
    made, points, heads = set(moves), [], []
    for here, there in moves:
        (x, y), (to_x, to_y) = centre(here), centre(there)
        length = math.dist(here, there)
        aside = _LANE / length if (there, here) in made else 0
        dx, dy = (y - to_y) * aside, (to_x - x) * aside
        tail, tip = (x + dx, y + dy), (to_x + dx, to_y + dy)
        points += [towards(tail, tip, aside * length), towards(tip, tail, aside * length)]
        heads.append(arrowhead(tail, towards(tail, tip, length / 2 + 1.5 * width), 3 * width))
    paths = [points] if points else []
    return [
        Lines(paths, palette.faded(palette.WHITE, 0.85), width * 1.8),
        Lines(paths, colour, width),
        Polygons(heads, colour),
    ]


def _order_taken(quest: Quest, route: Sequence[Cell]) -> list[Mark]:
    """A number on each coin, in the order in which `route` takes them."""
    taken = [centre(cell) for cell in dict.fromkeys(route) if cell in quest.coins]
    numbers = [(x, y, str(number)) for number, (x, y) in enumerate(taken, 1)]
    return [Discs(taken, 0.25, palette.GOLD), Labels(numbers, 0.38, palette.INK, bold=True)]


def picture_of_quest(quest: Quest, route: Sequence[Cell] = ()) -> Picture:
    """A quest as it begins, with a route if one is given."""
    start = [quest.start]
    over = [*lanes(route, palette.ROUTE), *things(quest, start), *walker_after(quest, start)]
    over += _order_taken(quest, route)
    return any_board.picture_of(quest.board, over=over, figures=False, quiet=bool(route))
