"""The homework on designing a state. Released notebooks use `Cave` and the three exercises."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from kkgames.boards.cells import Cell
from kkgames.boards.graphs import Graph
from kkgames.boards.maze import Maze
from kkgames.checker import chance
from kkgames.checker.cases import rough_maze
from kkgames.checker.exercise import Exercise
from kkgames.course.exercises.states.judging_a_space import judge_space
from kkgames.course.exercises.states.judging_a_state import judge_state
from kkgames.course.exercises.states.puzzle import Puzzle
from kkgames.drawing import palette, stills
from kkgames.drawing.boards import pieces
from kkgames.drawing.boards.any_board import natural_width, picture_of
from kkgames.drawing.games.quest import emptied
from kkgames.drawing.marks import Figures, Labels, Mark
from kkgames.drawing.shapes import centre, centres, pill
from kkgames.words.english import counted

__all__ = ["Cave", "lean_state", "sound_space", "sound_state"]

_JAR = "M 36 10 L 64 10 L 60 26 C 92 36 86 76 64 92 L 36 92 C 14 76 8 36 40 26 Z"
_CLAY = "#b5532a"
_HALL = """
    +---+---+---+---+   +
    |     M             |
    +---+---+---+---+---+
"""
_ROOM = """
    +---+---+   +
    |           |
    +   +   +   +
    |           |
    +   +   +   +
    | M         |
    +---+---+---+
"""


@dataclass(frozen=True, repr=False)
class Cave:
    """A dark maze. The lamp holds `capacity` drops of oil, and each jar `refill` drops."""

    maze: Maze
    jars: frozenset[Cell]
    capacity: int
    refill: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "jars", frozenset(self.jars))
        for jar in self.jars:
            if jar not in self.graph or jar == self.start:
                raise ValueError(f"a jar needs a cell of the maze other than the start, not {jar}")

    @property
    def graph(self) -> Graph:
        return self.maze.graph

    @property
    def start(self) -> Cell:
        return self.maze.start

    @property
    def goal(self) -> Cell:
        return self.maze.exit

    def __repr__(self) -> str:
        jars = counted(len(self.jars), "jar")
        return f"<Cave: a lamp of {self.capacity}, {jars} of {self.refill}>"

    def _repr_mimebundle_(self, **_: object) -> object:
        picture = picture_of(self.maze, over=_Lamp(self).marks([self.start]), figures=False)
        return stills.bundle(picture, repr(self), natural_width(self.maze.shape, per_cell=60))


class _Situation(NamedTuple):
    cell: Cell
    oil: int
    jars: frozenset[Cell]


class _Lamp(Puzzle):
    def __init__(self, cave: Cave) -> None:
        super().__init__(cave, cave.maze, _Situation(cave.start, cave.capacity, cave.jars))
        self.cave = cave

    def moves(self, situation: _Situation) -> Mapping[_Situation, float]:
        cave, moves = self.cave, {}
        for near, edge in cave.graph[situation.cell].items():
            oil = situation.oil - edge["weight"]
            if oil >= 0:
                if near in situation.jars:
                    oil = min(oil + cave.refill, cave.capacity)
                moves[_Situation(near, oil, situation.jars - {near})] = edge["weight"]
        return moves

    def is_won(self, situation: _Situation) -> bool:
        return situation.cell == self.goal

    def describe(self, situation: _Situation) -> str:
        oil, jars = counted(situation.oil, "drop"), counted(len(situation.jars), "full jar")
        return f"on {situation.cell}, with {oil} in the lamp and {jars} left"

    def forgotten(self, one: _Situation, other: _Situation) -> str:
        if one.oil != other.oil:
            return "The state does not keep track of the oil as the rules have it."
        return "The state does not say which jars are still full."

    def why_barred(self) -> str:
        return "The lamp has too little oil for that move. Follow the rules on oil step by step."

    def marks(self, route: Sequence[Cell]) -> list[Mark]:
        visit = self.first_visit
        for cell in route[1:]:
            visit = self.onward(visit)[cell]
        now, (x, y) = visit.situation, centre(route[-1])
        labels = [(*at, f"+{self.cave.refill}") for at in centres(now.jars)]
        return [
            *emptied(sorted(self.cave.jars - now.jars)),
            Figures(_JAR, centres(now.jars), 0.75, _CLAY, palette.INK, 3),
            Labels([(x, y + 0.06, text) for x, y, text in labels], 0.26, palette.WHITE, bold=True),
            *pieces.minotaur((x, y)),
            *pill((x + 0.28, y + 0.28), str(now.oil), 0.24, palette.GOLD, palette.INK),
        ]


def _caves(rng: Random) -> Iterator[Puzzle]:
    hall = Maze.parse(_HALL)
    # Just enough oil, without a jar and with one; and jars that would overfill the lamp.
    for jars, capacity, refill in ([], 3, 2), ([(0, 0)], 4, 4), ([(0, 2)], 2, 1), ([(0, 2)], 3, 4):
        yield _Lamp(Cave(hall, frozenset(jars), capacity, refill))
    # Oil enough to wander, so that there are far more routes than situations.
    yield _Lamp(Cave(Maze.parse(_ROOM), frozenset([(0, 0), (2, 2)]), 9, 3))
    for rows, cols, count in [(2, 3, 2)] * 3 + [(3, 3, 2)] * 3 + [(3, 4, 3)] * 4:
        yield _tight_cave(rng, rows, cols, count)


def _tight_cave(rng: Random, rows: int, cols: int, count: int) -> Puzzle:
    """A cave that can be left, but not without a jar."""
    while True:
        maze = rough_maze(rng, rows, cols, obstacles=0.35)
        jars = chance.sample(rng, sorted(set(maze.graph) - {maze.start, maze.exit}), count)
        capacity, refill = chance.between(rng, 4, 7), chance.between(rng, 2, 4)
        puzzle = _Lamp(Cave(maze, frozenset(jars), capacity, refill))
        if capacity < (maze.distance() or 0) and puzzle.best:
            return puzzle


_THE_RULES = (f"{__name__}._",)

sound_state = Exercise("a sound state", _caves, judge_state, forbid=_THE_RULES)
lean_state = Exercise(
    "a lean state", _caves, partial(judge_state, most_waste=1.25), forbid=_THE_RULES
)
sound_space = Exercise("the space", _caves, judge_space, forbid=_THE_RULES)
