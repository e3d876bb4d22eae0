"""Simpler versions of a board, boldest first, for finding the smallest one that shows a mistake."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kkgames.boards.board import Board
from kkgames.boards.errors import BoardError
from kkgames.boards.formats.lattice import spot_of, widened
from kkgames.boards.formats.level_text import level_text
from kkgames.boards.level import Level
from kkgames.boards.maze import Maze
from kkgames.checker.cases import Trip
from kkgames.checker.networks import Network, smaller_networks

Signs = list[list[str]]

_SIMPLER_BOUNDARIES = {"o": " ~", "~": " "}


def smaller(case: Any) -> Iterator[Any]:
    """Simpler cases than a level, a maze or a trip across one. Other cases have none."""
    if isinstance(case, Level):
        yield from _valid(Level.parse, _smaller_levels(case))
    elif isinstance(case, Maze):
        yield from _valid(Maze.parse, map(widened, _smaller_mazes(case)))
    elif isinstance(case, Network):
        yield from smaller_networks(case)
    elif isinstance(case, Trip) and case.start == case.board.start:
        stays = case.goal == case.start
        for board in smaller(case.board) if stays or case.goal == case.board.goal else ():
            if board.goal is not None:
                goal = board.start if stays else board.goal
                yield replace(case, board=board, start=board.start, goal=goal)


def _valid(parse: Callable[[str], Board], texts: Iterable[str]) -> Iterator[Board]:
    for text in texts:
        with suppress(BoardError):
            yield parse(text)


def _smaller_levels(level: Level) -> Iterator[str]:
    signs = [list(row) for row in str(level).split("\n")]
    for cut in _cuts(signs, lambda size: [(n, n + 1) for n in (0, size - 1) if size > 1]):
        yield "\n".join(map("".join, cut))
    spare = sorted(level.squares - level.kings - level.exits - {level.start})
    pieces = level.start, level.kings, level.exits
    if level.kings:  # The same graph, with gaps where the zones were.
        yield level_text(level.shape, set(spare) - level.zone, level.start, (), level.goals)
    size = len(spare)
    while size:
        for first in range(0, len(spare), size):
            yield level_text(level.shape, spare[:first] + spare[first + size :], *pieces)
        size //= 2
    for cell in sorted(level.kings | level.exits):
        yield level_text(
            level.shape, spare, level.start, level.kings - {cell}, level.exits - {cell}
        )


def _smaller_mazes(maze: Maze) -> Iterator[Signs]:
    width = 4 * maze.shape[1] + 1
    signs = [list(line.ljust(width)[::2]) for line in str(maze).split("\n")]
    y, x = spot_of(maze.start)
    signs[y][x] = "M"  # Left unmarked, the start would follow the centre as the maze shrinks.
    # A line of cells goes together with the inner boundary on one side of it.
    yield from _cuts(signs, lambda size: [(n, n + 2) for n in range(1, size - 2)])
    for y, line in enumerate(signs):
        for x, sign in enumerate(line):
            for simpler in _SIMPLER_BOUNDARIES.get(sign, ""):
                yield [*signs[:y], [*line[:x], simpler, *line[x + 1 :]], *signs[y + 1 :]]


def _cuts(signs: Signs, spans: Callable[[int], list[tuple[int, int]]]) -> Iterator[Signs]:
    """`signs` without each span of rows, and then without each span of columns."""
    for first, end in spans(len(signs)):
        yield signs[:first] + signs[end:]
    for first, end in spans(len(signs[0])):
        yield [line[:first] + line[end:] for line in signs]
