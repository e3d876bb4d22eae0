"""`python -m scripts.check_installs`: kkgames works from a wheel and from a git URL.

Each goes into a fresh environment outside the checkout, where `kkgames lab` has to serve a lesson
that runs in a browser, and the shipped boards have to load. The git URL gives the last commit.
With only the `site` extra added, the wheel then has to build the site.
"""

import sys
import tempfile
from pathlib import Path

import kkgames as kk
from scripts.environments import ROOT, install, new_venv, run
from tests.browser.page import lab_page
from tests.classroom.site.pyodide_for_tests import distribution


def check(python: Path) -> None:
    with lab_page([str(python.with_name("kkgames")), "lab"]) as lab:
        lessons = [path.name for path in sorted(lab.server.folder.glob("*.ipynb"))]
        assert lessons == [path.name for path in sorted(ROOT.glob("notebooks/*.ipynb"))], lessons
        lab.open(lessons[0])
        lab.run_all()
        level = kk.load_level(1)
        game = lab.widget()
        for cell in level.route()[1:]:
            game.click(cell, level.shape)
        game.shows("Level 2 of")
        home = lab.evaluate("kk.__file__")
        assert python.parents[1].name in home, f"the kernel imported {home}"
        shipped = lab.evaluate("len(kk.load_levels()), len(kk.load_mazes())")
        assert shipped == str((len(kk.load_levels()), len(kk.load_mazes()))), shipped


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", scratch, ROOT)
        wheel = next(scratch.glob("kkgames-*.whl"))
        sources = {"git": f"git+{ROOT.as_uri()}", "wheel": wheel.as_uri()}
        for kind, source in sources.items():
            python = new_venv(scratch / f"from-{kind}", source)
            check(python)
            print(f"Installed from {kind}: a lesson runs, and the boards load.")
        install(python, f"kkgames[site] @ {wheel.as_uri()}")
        kkgames = python.with_name("kkgames")
        run(kkgames, "site", scratch / "site", "--pyodide", distribution(), cwd=scratch)
        print("With the site extra, the site builds.")


if __name__ == "__main__":
    main()
