"""`kkgames mark` on a class of 200, against `nbgrader autograde` on a sample of it."""

import copy
import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import nbformat

from benchmarks.figure import Figure
from kkgames.course.homework import own_maze
from kkgames.course.homework.folder import CONFIG_FILE, set_up
from kkgames.course.homework.solvers.traces import model_trace
from kkgames.runner.worker import choose_python

CLASS = int(os.environ.get("KKGAMES_CLASS_SIZE", 200))
SAMPLE = min(CLASS, 20)
# A course's own settings switch nbgrader's autograder off.
PEERS_SETTINGS = 'c.CourseDirectory.course_id = "kkgames"\nc.Execute.timeout = 120\n'
# Of every ten students, six are right, three make one of these slips, and one writes no search.
SLIPS = [
    ("if state in done", "if here in [s[-1] for s in done]"),
    (" + price[turn]", ""),
    ("return route", "return route[::-1]"),
]


def _seconds(course: Path, *words: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", *words], cwd=course, check=True, capture_output=True)
    return time.perf_counter() - began


def _submissions(course: Path) -> Iterator[tuple[str, str]]:
    released = nbformat.read(course / "release/homework/homework.ipynb", as_version=4)
    source = nbformat.read(course / "source/homework/homework.ipynb", as_version=4)
    model = {cell.id: cell.source for cell in source.cells}
    term = re.findall('TERM = "(.*)"', model["rule"])[0]
    right = model["cheapest_route"]
    searches = [*(right.replace(*slip) for slip in SLIPS), None, *[right] * 6]
    for number in range(CLASS):
        student, notebook = f"s{number}", copy.deepcopy(released)
        trace = model_trace(own_maze(student, term))[: None if number % 4 else 6]
        answers = {
            "cheapest_route": searches[number % 10],
            "my_trace": f"def my_trace():\n    return {trace}",
        }
        for cell in notebook.cells:
            cell.source = answers.get(cell.id) or cell.source.replace("type your id here", student)
        yield student, nbformat.writes(notebook)


def _marks(path: Path, student: str, total: str) -> dict[str, float]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[student]: round(float(row[total]), 2) for row in csv.DictReader(file)}


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        ours, peer = Path(scratch, "ours"), Path(scratch, "peer")
        set_up(ours)
        _seconds(ours, "nbgrader", "generate_assignment", "homework")
        shutil.copytree(ours, peer)
        (peer / CONFIG_FILE).write_text(PEERS_SETTINGS, encoding="utf-8")
        choose_python()  # The confined Python is set up once on a machine, and not for each class.
        with zipfile.ZipFile(ours / "all.zip", "w") as archive:
            for number, (student, text) in enumerate(_submissions(ours)):
                archive.writestr(f"A Student_{number}_assignsubmission_file/homework.ipynb", text)
                if number < SAMPLE:
                    folder = peer / "submitted" / student / "homework"
                    folder.mkdir(parents=True)
                    (folder / "homework.ipynb").write_text(text, encoding="utf-8")
        sample = _seconds(peer, "nbgrader", "autograde", "homework")
        start_up = _seconds(peer, "nbgrader", "autograde", "homework")  # with nothing left to do
        theirs = start_up + (sample - start_up) * CLASS / SAMPLE
        first = _seconds(ours, "kkgames", "mark", ".", "all.zip", "--jobs", "2")
        again = _seconds(ours, "kkgames", "mark", ".", "all.zip", "--jobs", "2")
        _seconds(peer, "nbgrader", "export")
        marks = _marks(ours / "marks/homework/marks.csv", "student", "total")
        assert len(marks) == CLASS
        assert _marks(peer / "grades.csv", "student_id", "score").items() <= marks.items()
    yield Figure(
        f"marking {CLASS} confined submissions on two cores, times as fast as nbgrader",
        theirs / first,
        at_least=1,
        detail=f"{first:.0f} s, feedback and report included, against {theirs:.0f} s, scaled from "
        f"the first {SAMPLE}",
    )
    yield Figure("the same command again, with nothing to grade", again, "s")
