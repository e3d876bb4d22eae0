"""The exact values of a maze game, drawn on its board."""

from collections.abc import Mapping

from kkgames.boards.cells import Cell, Direction
from kkgames.drawing import palette
from kkgames.drawing.legends import Entry
from kkgames.drawing.marks import Labels, Mark
from kkgames.drawing.shapes import arrow, centre, frame, pill, pill_width, tiles
from kkgames.games.maze import MazeGame
from kkgames.games.rules import Side, Value

# Each result's letter, its floor and its label.
_LOOKS = {
    "win": ("W", "#b5dcf6", palette.BLUE),
    "draw": ("D", "#ecebe6", palette.MUTED),
    "loss": ("L", "#fbd195", "#a84a00"),
}


def result_for(side: Side, value: Value) -> str:
    return "draw" if value.winner is None else "win" if value.winner is side else "loss"


def verdict(side: Side, value: Value) -> str:
    """
    >>> verdict(Side.THESEUS, Value(Side.MINOTAUR, 4))
    'loses in 4'
    """
    if value.winner is None:
        return "draws"
    return f"{'wins' if value.winner is side else 'loses'} in {value.moves}"


def outcome_marks(values: Mapping[Cell, Value], side: Side, lettered: bool = True) -> list[Mark]:
    """Each cell in the colour of the result that `side` would get from it."""
    marks: list[Mark] = []
    for result, (letter, floor, ink) in _LOOKS.items():
        cells = sorted(cell for cell, value in values.items() if result_for(side, value) == result)
        letters = [(*centre(cell), letter) for cell in cells] if lettered else []
        marks += [tiles(cells, floor, 0.02), Labels(letters, 0.36, ink, bold=True)]
    return marks


MAP_LEGEND: list[Entry] = [
    (result, [tiles([(0, 0)], floor), Labels([(0.5, 0.5, letter)], 0.75, ink, bold=True)])
    for result, (letter, floor, ink) in _LOOKS.items()
]


def move_labels(game: MazeGame, values: Mapping[Direction, Value]) -> list[Mark]:
    """What each move leads to, on that side of the character who is to move."""
    left, top, width, height = frame(game.maze.shape)
    size = max(width, height) / 38
    x, y = centre(game.character(game.turn).cell)
    marks: list[Mark] = []
    for direction, value in values.items():
        text, (down, right) = verdict(game.turn, value), direction.step
        half = pill_width(text, size) / 2
        spot = [x + right * (0.55 + half), y + down * max(0.6 + size, 2 * size)]
        inside = min(max(spot[0], left + half), left + width - half)
        if right and abs(inside - spot[0]) > 0.2:  # Pushed in from the edge, it would hide him.
            spot[1] += (0.45 + size) * (1 if y < top + height / 2 else -1)
        at = inside, min(max(spot[1], top + size), top + height - size)
        marks += pill(at, text, size, _LOOKS[result_for(game.turn, value)][2])
    return marks


def move_arrow(game: MazeGame, direction: Direction, colour: str) -> list[Mark]:
    (x, y), (down, right) = centre(game.character(game.turn).cell), direction.step
    width = max(0.13, max(game.maze.shape) / 90)
    reach = max(1.05, 0.45 + 5 * width)
    return arrow(
        (x + 0.45 * right, y + 0.45 * down), (x + reach * right, y + reach * down), colour, width
    )
