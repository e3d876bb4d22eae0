"""`kk.check`: the checker, given the course's exercises by name."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from kkgames.checker.check import check_exercise
from kkgames.checker.exercise import Exercise
from kkgames.checker.listening import announce
from kkgames.checker.report import Report
from kkgames.course.exercises import EXERCISES
from kkgames.words import say


def check(exercise: str | Exercise, function: Callable[..., Any], *, seed: int | str = 0) -> Report:
    """Is `function` a right answer to the exercise? If not, the report shows where it fails.

    `seed` chooses the random cases. The verdict is the same on every machine.

    >>> check("route_cost", lambda graph, route: len(route) - 1).reason == "wrong"
    True
    """
    report = check_exercise(_find(exercise), function, seed)
    announce(report)
    return report


def _find(exercise: object) -> Exercise:
    if isinstance(exercise, Exercise):
        return exercise
    if not isinstance(exercise, str):
        raise TypeError("the exercise comes first, by name or as an Exercise: check('bfs', bfs)")
    if exercise not in EXERCISES:
        close = get_close_matches(exercise, EXERCISES, 1)
        told = [
            say("there is no exercise {name}.", name=repr(exercise)),
            *(say("Did you mean {name}?", name=repr(name)) for name in close),
            say("There are: {names}", names=", ".join(EXERCISES)),
        ]
        raise ValueError(" ".join(told))
    return EXERCISES[exercise]
