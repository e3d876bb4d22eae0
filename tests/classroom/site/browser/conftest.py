import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import sync_playwright

from tests.browser.server import NO_CHROMIUM, find_chromium
from tests.classroom.site.pyodide_for_tests import distribution
from tests.classroom.site.visitor import Visitor
from tests.classroom.site.web_space import web_space

ROOT = Path(__file__).parents[4]


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
        yield playwright


@pytest.fixture(scope="package")
def build(tmp_path_factory):
    """Runs `kkgames site`, as installed from the wheel."""
    installed = tmp_path_factory.mktemp("from-the-wheel")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*pip, "--no-deps", "--target", installed, ROOT], check=True)

    def run(folder, *options):
        command = [sys.executable, "-m", "kkgames", "site", folder, "--pyodide", distribution()]
        subprocess.run([*command, *options], cwd=installed, check=True)

    return run


@pytest.fixture(scope="package")
def own(tmp_path_factory):
    """A lecturer's folder."""
    folder = tmp_path_factory.mktemp("own")
    cells = [
        nbformat.v4.new_markdown_cell("# <b>Week 1</b> & more\n\n*Is `1 < 2`?* Find out."),
        *map(nbformat.v4.new_code_cell, ["import kkgames as kk", "pass", "pass", "pass"]),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "week 1 é.ipynb")
    (folder / "boards").mkdir()
    (folder / "boards/pond.txt").write_text("k###\n##E#\n####\n")
    (folder / "outlines.py").write_text("import contourpy\n")
    shutil.copy(ROOT / "tests/course/wrong.py", folder)
    return folder


@pytest.fixture(scope="package")
def space(playwright, build, own, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder, "--solutions", "--add", own)
    with web_space(folder) as space:
        yield space


@pytest.fixture
def visit(playwright, space, tmp_path):
    """Opens a browser, as in `with visit("laptop") as student`. It must ask for nothing outside."""
    visitors = []

    def open_browser(profile="laptop", **options):
        visitors.append(Visitor(playwright, tmp_path / profile, space.url, **options))
        return visitors[-1]

    yield open_browser
    assert [address for visitor in visitors for address in visitor.outside] == []
