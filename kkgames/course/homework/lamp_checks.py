"""The three exercises on the lamp."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from kkgames.boards.maze import Maze
from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.course.exercises.states.judging_a_space import judge_space
from kkgames.course.exercises.states.judging_a_state import judge_state
from kkgames.course.exercises.states.puzzle import Puzzle
from kkgames.course.homework.lamp import Cave
from kkgames.course.homework.lamp_puzzle import LampPuzzle, Situation
from kkgames.course.homework.stored import SOLVERS, has_solvers, remark_on_seeds, stored_cases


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
        forbid=(f"{LampPuzzle.__module__}.", f"{SOLVERS}."),
        remark=lambda attempt: remark_on_seeds(),
    )


sound_state = _exercise("a sound state", judge_state)
lean_state = _exercise("a lean state", partial(judge_state, most_waste=1.25))
sound_space = _exercise("the space", judge_space)
