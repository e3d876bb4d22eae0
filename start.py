"""Set kkgames up in .venv and start it. Needs nothing but Python.

python start.py [DIR] [OPTIONS]     open the lessons; see `python start.py --help`
python start.py --site [OPTIONS]    build the course as a website, and show it on this machine
python start.py test [OPTIONS]      run every test; the options go to pytest
python start.py test --quick        run those that take about two minutes together
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "kkgames-installed"  # what is installed; empty while an install is under way
SHIPPED = ("kkgames", "levels", "mazes", "notebooks")
TESTING = "[test,lint]"
ON_EVERY_CORE = ("--numprocesses=logical", "--maxprocesses=4", "--durations=20")


def install(extra: str) -> None:
    """Bring .venv up to date, unless the stamp says that it is.

    A student gets a copy of the package. An editable install hangs on a .pth file, which Windows
    misreads where the path has an accent, and which Python skips once iCloud has hidden it.
    """
    editable = extra == TESTING
    # The scripts in .venv name this folder, so a folder that has moved needs a new one.
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()
    project = digest([ROOT / "pyproject.toml"])
    source = "editable" if editable else digest(shipped_files())
    stamp = STAMP.read_text() if STAMP.exists() else None
    if PYTHON.exists() and stamp and stamp.startswith(f"{place} {project} {source} {extra}"):
        return

    print("Installing kkgames in .venv. The first time takes a minute or two.", flush=True)
    spoilt = stamp is not None and not stamp.startswith(place)
    if spoilt or not PYTHON.exists() or run([PYTHON, "-m", "pip", "--version"]):
        base = getattr(sys, "_base_executable", sys.executable)  # .venv's own is about to go
        if run([base, "-m", "venv", "--clear", VENV]):
            sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    STAMP.write_text("")
    pip = ["-m", "pip", "install", "--disable-pip-version-check"]
    if editable:
        pip.append("--editable")
    if run([PYTHON, *pip, f".{extra}"], ROOT):
        if stamp and not spoilt:  # Most likely there is no network, and nothing was touched.
            STAMP.write_text(f"{place} outdated")
        sys.exit("The install failed, for the reason above. Run this again to try afresh.")
    STAMP.write_text(f"{place} {project} {source} {extra}")


def shipped_files() -> "list[Path]":
    """What the install copies, less what running Python or Jupyter leaves beside it."""
    files = (file for folder in SHIPPED for file in (ROOT / folder).rglob("*") if file.is_file())
    return [
        file
        for file in sorted(files)
        if not any(part.startswith((".", "__pycache__")) for part in file.relative_to(ROOT).parts)
    ]


def digest(files: "list[Path]") -> str:
    total = hashlib.sha256()
    for file in files:
        total.update(os.fsencode(file) + file.read_bytes())
    return total.hexdigest()


def run(command: "list[str | Path]", folder: "Path | None" = None) -> int:
    return subprocess.call([str(word) for word in command], cwd=folder)


def hand_over(arguments: "list[str]") -> int:
    """Run .venv's Python in our place, so that Ctrl+C is its to answer."""
    command = [str(PYTHON), *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    process = subprocess.Popen(command)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue


def main(arguments: "list[str]") -> int:
    if sys.version_info[:2] < OLDEST:
        needed, found = (".".join(map(str, v)) for v in (OLDEST, sys.version_info[:2]))
        sys.exit(f"kkgames needs Python {needed} or later, and this is {found}. See python.org.")
    testing = arguments[:1] == ["test"]
    site = "--site" in arguments and not testing
    try:
        install(TESTING if testing else "[site]" if site else "")
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run this again to start it afresh.")
    except OSError as error:
        sys.exit(f"Could not install in {VENV}: {error}")
    if testing:
        os.chdir(ROOT)
        # So that the tests' kernels do not depend on the .pth file either.
        paths = [str(ROOT), os.environ.get("PYTHONPATH", "")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        return hand_over(["-m", "pytest", *ON_EVERY_CORE, *arguments[1:]])
    if site:
        options = [word for word in arguments if word != "--site"]
        return hand_over(["-m", "kkgames", "site", "--serve", *options])
    return hand_over(["-m", "kkgames", "lab", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
