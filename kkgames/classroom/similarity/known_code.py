"""The code that comes with the package: the lessons', and the homework's answers and solvers."""

import json
from collections.abc import Iterator, Set
from functools import cache
from importlib.resources import files
from pathlib import Path

from kkgames.classroom.similarity.matching import KnownAnswer
from kkgames.classroom.similarity.tokens import Code, Run
from kkgames.course.homework.stored import SOLVERS
from kkgames.support.data import data_folder


@cache
def runs_of_the_lessons() -> frozenset[Run]:
    paths = (data_folder("notebooks") / "solutions").glob("*.ipynb")
    return frozenset(run for path in paths for run in Code(_code_cells(path)).runs)


def public_answers(given: Set[Run]) -> Iterator[KnownAnswer]:
    for path in sorted((data_folder("notebooks") / "homework").glob("*.ipynb")):
        answers = [cell for cell in _code_cells(path) if "### BEGIN SOLUTION" in cell]
        yield KnownAnswer(f"the shipped answer to {path.stem}", Code(answers, given), True)
    for file in sorted(files(SOLVERS).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".py"):
            code = Code([file.read_text("utf-8")], given)
            yield KnownAnswer(f"the package's solver {file.name}", code, True)


def _code_cells(path: Path) -> list[str]:
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
