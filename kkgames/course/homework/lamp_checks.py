"""The exercises on the lamp, and its pictures. The moves come from a solver or a stored table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from kkgames.boards.cells import Cell
from kkgames.boards.maze import Maze
from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.course.exercises.states.judging_a_space import judge_space
from kkgames.course.exercises.states.judging_a_state import judge_state
from kkgames.course.exercises.states.puzzle import Puzzle
from kkgames.course.homework.lamp import Cave
from kkgames.course.homework.stored import SOLVERS, has_solvers, remark_on_seeds, stored_cases
from kkgames.drawing import palette, stills
from kkgames.drawing.boards import pieces
from kkgames.drawing.boards.any_board import natural_width, picture_of
from kkgames.drawing.games.quest import emptied
from kkgames.drawing.marks import Figures, Labels, Mark
from kkgames.drawing.shapes import centre, centres, pill
from kkgames.words import say, say_count

_JAR = "M 36 10 L 64 10 L 60 26 C 92 36 86 76 64 92 L 36 92 C 14 76 8 36 40 26 Z"
_CLAY = "#b5532a"


class Situation(NamedTuple):
    cell: Cell
    oil: int
    jars: frozenset[Cell]


Moves = Callable[[Situation], Mapping[Situation, float]]


class LampPuzzle(Puzzle):
    def __init__(self, cave: Cave, moves: Moves) -> None:
        super().__init__(cave, cave.maze, _first_situation(cave))
        self.cave, self._moves = cave, moves

    def moves(self, situation: Situation) -> Mapping[Situation, float]:
        return self._moves(situation)

    def is_won(self, situation: Situation) -> bool:
        return situation.cell == self.goal

    def describe(self, situation: Situation) -> str:
        return say_count(
            "on {cell}, with {count} drop in the lamp (full jars: {jars})",
            "on {cell}, with {count} drops in the lamp (full jars: {jars})",
            situation.oil,
            cell=situation.cell,
            jars=len(situation.jars),
        )

    def forgotten(self, one: Situation, other: Situation) -> str:
        if one.oil != other.oil:
            return say("The state does not keep track of the oil as the rules have it.")
        return say("The state does not say which jars are still full.")

    def why_barred(self) -> str:
        return say(
            "The lamp has too little oil for that move. Follow the rules on oil step by step."
        )

    def marks(self, route: Sequence[Cell]) -> list[Mark]:
        visit = self.first_visit
        for cell in route[1:]:
            visit = self.onward(visit)[cell]
        return _marks(self.cave, visit.situation)


def _first_situation(cave: Cave) -> Situation:
    return Situation(cave.start, cave.capacity, cave.jars)


def _marks(cave: Cave, now: Situation) -> list[Mark]:
    x, y = centre(now.cell)
    labels = [(*at, f"+{cave.refill}") for at in centres(now.jars)]
    return [
        *emptied(sorted(cave.jars - now.jars)),
        Figures(_JAR, centres(now.jars), 0.75, _CLAY, palette.INK, 3),
        Labels([(x, y + 0.06, text) for x, y, text in labels], 0.26, palette.WHITE, bold=True),
        *pieces.minotaur((x, y)),
        *pill((x + 0.28, y + 0.28), str(now.oil), 0.24, palette.GOLD, palette.INK),
    ]


def still_of(cave: Cave) -> dict[str, str]:
    picture = picture_of(cave.maze, over=_marks(cave, _first_situation(cave)), figures=False)
    return stills.bundle(picture, repr(cave), natural_width(cave.maze.shape, per_cell=60))


def _puzzles(exercise: str, rng: Random) -> Iterator[LampPuzzle]:
    if not has_solvers():
        return map(_stored_puzzle, stored_cases(exercise))
    from kkgames.course.homework.solvers.caves import puzzles

    return puzzles(rng)


def _stored_puzzle(stored: dict[str, Any]) -> LampPuzzle:
    """Each row of its table is a situation, and the numbers of the rows that one move leads to."""
    jars = [(row, col) for row, col in stored["jars"]]
    cave = Cave(Maze.parse(stored["maze"]), frozenset(jars), stored["capacity"], stored["refill"])
    situations = [
        Situation((row, col), oil, frozenset(jars[number] for number in full))
        for row, col, oil, full, _ in stored["table"]
    ]
    table = {}
    for here, (*_, onward) in zip(situations, stored["table"], strict=True):
        nears = [situations[number] for number in onward]
        table[here] = {near: cave.graph[here.cell][near.cell]["weight"] for near in nears}
    return LampPuzzle(cave, table.__getitem__)


def _exercise(name: str, test: Callable[[Attempt, Puzzle], None]) -> Exercise:
    return Exercise(
        name,
        partial(_puzzles, name),
        test,
        forbid=(f"{__name__}.", f"{SOLVERS}."),
        remark=lambda attempt: remark_on_seeds(),
    )


sound_state = _exercise("a sound state", judge_state)
lean_state = _exercise("a lean state", partial(judge_state, most_waste=1.25))
sound_space = _exercise("the space", judge_space)
