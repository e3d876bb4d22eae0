"""Windows' own build of Python, under Wine: the `windows` check of `scripts.check_versions`."""

import os
import subprocess
import sys
import tomllib
from io import BufferedReader
from pathlib import Path
from threading import Thread

from scripts.environments import ROOT, run

PYTHON = "3.11"  # Later ones make a call that Wine 8 lacks.
# pip here judges a requirement's markers by Linux, so it would not fetch these.
WINDOWS_ONLY = ("colorama", "pywin32", "tzdata")
# Later builds of these two need bcryptprimitives.dll, which Wine 8 lacks.
OLD_ENOUGH = ("rpds-py==0.18.0", "pywinpty==2.0.13")
# Every build of python-calamine needs that file.
CANNOT_RUN = (
    "--deselect=tests/classroom/marking/test_rosters.py::test_a_roster_saved_as_a_workbook",
)
TO_BUILD = ("hatchling", "editables")
FIRST_STEPS = """
import kkgames as kk, networkx as nx
assert "site-packages" in kk.__file__, kk.__file__
assert kk.analyse(kk.load_maze("gournia")) and kk.play(kk.load_levels())
assert kk.check("dijkstra", lambda g, s, t: nx.dijkstra_path(g, s, t)).reason == "borrowed"
"""


def windows(scratch: Path, options: list[str]) -> None:
    """Tests the last commit, from a folder whose name has a space and an accent."""
    platform = ["--platform", "win-64", "-c", "conda-forge"]
    run(
        "micromamba",
        "create",
        "-qy",
        "-p",
        scratch / "python",
        *platform,
        f"python={PYTHON}",
        "pip",
    )
    download_wheels(scratch / "wheels")
    clone, lessons = scratch / "kk é", scratch / "my lessons"
    run("git", "clone", "-q", ROOT, clone)

    environment = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    environment |= {
        "WINEPREFIX": str(scratch / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=",  # numpy needs Microsoft's ucrtbase.
        "WINEPATH": f"{in_wine(scratch / 'python')};{in_wine(scratch / 'python/Library/bin')}",
        "LC_ALL": "C.UTF-8",
        "MPLBACKEND": "agg",  # Tk cannot open a window without a display.
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": in_wine(scratch / "wheels"),
    }

    def wine(*command: str | Path, cwd: Path = clone) -> None:
        print("$ wine", *command, flush=True)
        # Windows' Python cannot start on a stream that Wine has no handle for, such as a file.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = subprocess.Popen(["wine", *command], cwd=cwd, env=environment, **pipes)
        process.stdin.close()
        # A child that was left behind can hold the pipe open, so its end is not waited for.
        showing = Thread(target=show, args=[process.stdout], daemon=True)
        showing.start()
        process.wait()
        showing.join(timeout=5)
        if process.returncode:
            sys.exit(f"windows: that ended with status {process.returncode}")

    try:
        wine("winecfg", "-v", "win10")
        wine(scratch / "python/python.exe", "start.py", in_wine(lessons), "--copy-only")
        wine(clone / ".venv/Scripts/python.exe", "-c", FIRST_STEPS, cwd=lessons)
        without = ["--ignore=tests/browser", "--ignore=tests/classroom/site/browser", *CANNOT_RUN]
        wine(scratch / "python/python.exe", "start.py", "test", "-q", *without, *options)
    finally:
        subprocess.run(["wineserver", "--kill"], env=environment)  # that of our own prefix


def show(pipe: BufferedReader) -> None:
    while output := pipe.read1():
        print(output.decode("cp1252", "replace"), end="", flush=True)


def download_wheels(folder: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    wanted = [line for group in groups for line in group if not line.startswith("kkgames")]
    pip = [sys.executable, "-m", "pip", "download", "-q", "--disable-pip-version-check"]
    target = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    run(*pip, *target, "--dest", folder, *wanted, *WINDOWS_ONLY, *OLD_ENOUGH, *TO_BUILD)


def in_wine(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")
