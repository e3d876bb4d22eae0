"""The answers that the checks use where `solvers` is left out: on the site, and on Binder.

They are those for the boards of the default seed, so that its verdict is the same everywhere.
`python -m scripts.store_homework_answers` writes them.
"""

import json
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from typing import Any

from kkgames.words import say

SOLVERS = "kkgames.course.homework.solvers"
FILE = "stored_answers.json"


def has_solvers() -> bool:
    return find_spec(SOLVERS) is not None


@cache
def stored_cases(exercise: str) -> list[dict[str, Any]]:
    cases: list[dict[str, Any]] = json.loads((files(__package__) / FILE).read_bytes())[exercise]
    return cases


def remark_on_seeds() -> str:
    if has_solvers():
        return ""
    return say("Here every seed gives the same boards. Marking uses others.")
