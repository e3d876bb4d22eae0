"""`python -m scripts.check_versions [CHECK...] [-- PYTEST OPTIONS]`

The slow checks that CI leaves out, each in a fresh environment:

- lowest: every test, on the lowest version of each dependency that pyproject.toml allows;
- newest: every test, on the newest Python that conda-forge has;
- binder: repo2docker accepts binder/, and in an environment built from its files, on Binder's
  JupyterLab and ipykernel, the page opens on the first lesson and the browser tests pass;
- windows: start.py, and the tests that need no browser, on Windows' Python under Wine;
- browsers: the games, the explorer and the editor in Firefox and in WebKitGTK.

All but the first need `micromamba` on PATH. The last two need these packages of Debian's:
wine wine64 firefox-esr webkit2gtk-driver xvfb xauth
"""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from scripts.environments import ROOT, install, new_venv, run
from scripts.under_wine import windows
from tests.browser.page import lab_page

BINDER_STACK = ("jupyterlab==4.4.9", "ipykernel==7.0.1")
WITH_TESTS = ("--editable", f"{ROOT}[test]")


def conda_python(folder: Path, wanted: str) -> Path:
    run("micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", wanted, "pip")
    run(folder / "bin/python", "--version")
    return folder / "bin/python"


def pytest(python: Path, *options: str) -> None:
    run(python, "-m", "pytest", "-q", "-n", "auto", "-p", "no:cacheprovider", *options, cwd=ROOT)


def lowest(scratch: Path, options: list[str]) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = [*project["dependencies"], *extras["marking"], *extras["site"], *extras["test"]]
    pins = [re.sub(r">=([^,]+).*", r"==\1", line) for line in wanted if ">=" in line]
    pytest(new_venv(scratch / "env", *pins, *WITH_TESTS), *options)


def newest(scratch: Path, options: list[str]) -> None:
    python = conda_python(scratch / "env", "python")
    install(python, *WITH_TESTS)
    pytest(python, *options)


def binder(scratch: Path, options: list[str]) -> None:
    clone = scratch / "clone"
    run("git", "clone", "-q", ROOT, clone)
    builder = new_venv(scratch / "repo2docker", "jupyter-repo2docker")
    as_user = ["--user-id=1000", "--user-name=jovyan"]
    command = [str(builder), "-m", "repo2docker", "--no-build", *as_user, str(clone)]
    recipe = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert "binder/requirements.txt" in recipe, recipe
    assert "binder/postBuild" in recipe, recipe

    runtime = (clone / "binder/runtime.txt").read_text().strip().replace("-", "=")
    python = conda_python(scratch / "env", runtime)
    install(python, *BINDER_STACK)
    install(python, "-r", "binder/requirements.txt", cwd=clone)
    # As on Binder: postBuild, then a plain JupyterLab in the repository. The folder that the
    # test server passes first is dropped.
    start = f'cd "{clone}" && binder/postBuild && exec jupyter lab --allow-root "${{@:2}}"'
    path = f"PATH={python.parent}{os.pathsep}{os.environ['PATH']}"
    with lab_page(["env", path, f"REPO_DIR={clone}", "bash", "-c", start, "binder"]) as lab:
        lab.page.goto(f"{lab.server.url}lab?token={lab.server.token}")
        lab.name = "notebooks/00-play.ipynb"
        lab.wait_for_kernel()
        lab.run_all()
        lab.widget().shows("Level 1 of")
    install(python, *BINDER_STACK, *WITH_TESTS)
    pytest(python, *(options or ["tests/browser"]))


def browsers(scratch: Path, options: list[str]) -> None:
    run("micromamba", "create", "-qy", "-p", scratch / "tools", "-c", "conda-forge", "geckodriver")
    python = new_venv(scratch / "env", "selenium", *WITH_TESTS)
    path = f"PATH={scratch / 'tools/bin'}{os.pathsep}{os.environ['PATH']}"
    run("env", path, "xvfb-run", "-a", python, "-m", "scripts.other_browsers", cwd=ROOT)


def main(words: list[str]) -> None:
    checks = {check.__name__: check for check in (lowest, newest, binder, windows, browsers)}
    cut = words.index("--") if "--" in words else len(words)
    if not set(words[:cut]) <= set(checks):
        sys.exit(__doc__)
    os.environ["CI"] = "true"  # so that a missing Chromium fails, and is not skipped
    for name in words[:cut] or checks:
        with tempfile.TemporaryDirectory() as scratch:
            checks[name](Path(scratch), words[cut + 1 :])
        print(f"{name}: passed")


if __name__ == "__main__":
    main(sys.argv[1:])
