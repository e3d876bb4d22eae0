"""The site's first load from an empty cache, and a click on it, against a bare ipywidgets button.

Both notebooks are on one site, on loopback and uncompressed. Each load has a new browser profile,
runs the first cell as soon as the notebook is open, and ends when the widget is on show.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Playwright, sync_playwright

from benchmarks.figure import Figure
from benchmarks.latency import FLOOR, RUN, ratio, there_and_back
from kkgames.boards.generators.random_levels import generate_level
from kkgames.drawing.shapes import frame
from tests.classroom.site.pyodide_for_tests import distribution
from tests.classroom.site.visitor import Visitor
from tests.classroom.site.web_space import WebSpace, web_space

ROUNDS = 3
CLICKS = 10 * RUN
BOARD, BUTTON = ("00-play.ipynb", ".kk[role=group] canvas"), ("button.ipynb", ".floor button")


def first_load(playwright: Playwright, space: WebSpace, name: str, shown: str) -> tuple[float, int]:
    """The seconds, and the bytes sent."""
    with (
        tempfile.TemporaryDirectory() as profile,
        Visitor(playwright, profile, space.url) as student,
    ):
        space.sent.clear()
        began = time.perf_counter()
        student.open(name, wait=False)
        student.wait_for_notebook()
        student.run_cell(student.cell_with("import"), wait=False)
        student.page.locator(shown).first.wait_for()
        return time.perf_counter() - began, sum(size for _, size in space.sent)


def clicks(playwright: Playwright, space: WebSpace) -> Figure:
    level = generate_level(30, 30, seed=1)
    game = "import kkgames as kk; kk.play(kk.generate_level(30, 30, seed=1), time_limit=600)"
    with (
        tempfile.TemporaryDirectory() as profile,
        Visitor(playwright, profile, space.url, height=940) as student,
    ):
        student.open(BUTTON[0])
        student.run_cell(0)
        student.run_cell(1, game)
        widget = student.widget()
        places = [
            widget.position(p, frame(level.shape)) for p in there_and_back(level, level.start)
        ]
        acts = [{"act": "click", **places[n % 2]} for n in range(CLICKS)]
        return ratio(student, "a click in Knight's Odyssey, 30×30", widget.root, acts, 1.25)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        site, button = Path(name, "site"), Path(name, BUTTON[0])
        cells = [nbformat.v4.new_code_cell(FLOOR), nbformat.v4.new_code_cell("")]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), button)
        build = [sys.executable, "-m", "kkgames", "site", site, "--pyodide", distribution()]
        subprocess.run([*build, "--add", button], check=True, stdout=subprocess.DEVNULL)
        with sync_playwright() as playwright, web_space(site) as space:
            loads = [first_load(playwright, space, *kind) for kind in (BOARD, BUTTON) * ROUNDS]
            board, bare = (median(seconds for seconds, _ in loads[n::2]) for n in (0, 1))
            detail = f"{board:.1f} s against {bare:.1f} s"
            yield Figure("the first board", board / bare, at_most=1.25, detail=detail)
            detail = f"the button: {loads[1][1] / 1e6:.1f} MB"
            yield Figure("sent by then", loads[0][1] / 1e6, "MB", at_most=38, detail=detail)
            yield clicks(playwright, space)
