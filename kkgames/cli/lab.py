"""`kkgames lab`: copy the lessons to a folder of the student's own, and open JupyterLab there."""

import argparse
import os
import re
import subprocess
import sys
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

_OUR_FLAGS = ("-h", "--help", "--solutions", "--fresh", "--copy-only")
# JupyterLab's options that are commonly given with their value as the next word.
_WITH_VALUE = ("--port", "--ip", "--browser", "--config", "--log-level", "--port-retries")
_LESSONS = re.compile(r"[0-9]{1,2}(,[0-9]{1,2})*,?|[0-9]{2}-[\w-]+\.ipynb")


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "lab",
        help="copy the lessons to your own folder and open them",
        description="Copy the lessons to DIR, never over your work, and open JupyterLab there.",
        epilog="Any other option goes to JupyterLab, as in --port=8899 or --no-browser.",
    )
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        default="~/kkgames-lessons",
        help="your folder (default: %(default)s)",
    )
    parser.add_argument(
        "--solutions", action="store_true", help="copy the solutions too, into DIR/solutions"
    )
    parser.add_argument(
        "--fresh",
        metavar="NN",
        action="append",
        default=[],
        help="restore lesson NN, or several as in --fresh 03 04, keeping your copy as a backup",
    )
    parser.add_argument(
        "--copy-only", action="store_true", help="start no JupyterLab, as on a JupyterHub"
    )
    parser.set_defaults(run=run)


def split_options(words: list[str]) -> tuple[list[str], list[str]]:
    """Our words and JupyterLab's. Argparse alone would take the 8899 of `--port 8899` for DIR.

    >>> split_options(["lab", "--port", "8899", "--no-browser", "here", "--fresh", "03"])
    (['lab', 'here', '--fresh', '03'], ['--port', '8899', '--no-browser'])
    """
    ours: list[str] = []
    theirs: list[str] = []
    value_follows = False
    for word in words:
        is_option = word.startswith("-")
        foreign = word.partition("=")[0] not in _OUR_FLAGS if is_option else value_follows
        (theirs if foreign else ours).append(word)
        value_follows = is_option and "=" not in word and ("." in word or word in _WITH_VALUE)
    return _with_a_flag_for_each_lesson(ours), theirs


def _with_a_flag_for_each_lesson(words: list[str]) -> list[str]:
    """
    >>> _with_a_flag_for_each_lesson(["--fresh", "03", "04", "here"])
    ['--fresh', '03', '--fresh', '04', 'here']
    """
    spelt: list[str] = []
    in_list = False
    for word in words:
        if in_list and spelt[-1] != "--fresh":
            in_list = bool(_LESSONS.fullmatch(word))
            if in_list:
                spelt.append("--fresh")
        spelt.append(word)
        in_list = in_list or word.partition("=")[0] == "--fresh"
    return spelt


def _refuse_misspelt(words: list[str]) -> None:
    """JupyterLab would only warn of `-fresh`, and the 03 after it would have become a folder."""
    for word in words:
        name = word.partition("=")[0]
        bare = name.lstrip("-–—").lower()
        meant = get_close_matches(bare, ["fresh", "solutions", "copy-only"], cutoff=0.75)
        if meant and name.startswith(("-", "–", "—")):
            raise ValueError(f"there is no option {name}: did you mean --{meant[0]}?")


def run(args: argparse.Namespace) -> int:
    from kkgames.course.lessons import hand_out

    _refuse_misspelt([*args.jupyter_options, args.folder])
    folder = Path(args.folder).expanduser().resolve()
    fresh = [number for word in args.fresh for number in word.rstrip(",").split(",")]
    first, notes = hand_out(folder, solutions=args.solutions, fresh=fresh)
    print(f"Your lessons are in {folder}", *notes, sep="\n", flush=True)
    if args.copy_only:
        return 0
    return _run_until_it_ends(jupyter_command(folder, first, args.jupyter_options))


def jupyter_command(folder: Path, first: Path, options: list[str]) -> list[str]:
    """The token and the loopback address are JupyterLab's defaults, and are left alone."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    ours = {
        "--ServerApp.root_dir": str(folder),
        "--LabApp.default_url": f"/lab/tree/{first.name}",
    }
    given = {option.partition("=")[0] for option in options}
    return [
        *(sys.executable, "-m", "jupyterlab"),
        *(f"{name}={value}" for name, value in ours.items() if name not in given),
        *(["--allow-root"] if is_root and "--allow-root" not in given else []),
        *options,
    ]


def _run_until_it_ends(command: list[str]) -> int:
    # An environment that was never activated is not on PATH, yet `!kkgames` in a cell should work.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = {**os.environ, "PATH": path}
    if os.name == "posix":  # Become JupyterLab, so that every signal reaches it.
        os.execve(command[0], command, environment)
    with subprocess.Popen(command, env=environment) as server:
        while server.returncode is None:
            with suppress(KeyboardInterrupt):  # Ctrl+C reaches JupyterLab too, which decides.
                server.wait()
    return server.returncode
