"""`kkgames validate`: check board files, and say what is wrong with each."""

import argparse
import glob
import os
import warnings
from typing import TYPE_CHECKING

from kkgames.boards.errors import BoardError, BoardWarning

if TYPE_CHECKING:
    from kkgames.boards.board import Board
    from kkgames.boards.formats.reading_files import File


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "validate",
        help="check board files",
        description="Check boards. A fault is one line, FILE:LINE:COL: what is wrong. "
        "The status is 1 if there is a fault; a warning leaves it 0.",
    )
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a board, or a folder or zip of boards"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    results = [_check_path(path) for given in args.files for path in _expanded(given)]
    return 0 if all(results) else 1


def _expanded(given: str) -> list[str]:
    """Windows' shells leave a pattern such as *.txt to the program."""
    if "*" not in given or os.path.exists(given):
        return [given]
    return sorted(glob.glob(given)) or [given]


def _check_path(given: str) -> bool:
    from kkgames.boards import loading
    from kkgames.boards.formats import reading_files

    try:
        path = loading.as_path(given)
        if not reading_files.is_collection(path):
            return _check_file(reading_files.read_file(path))
        files = loading.board_files(path)
        results = [_check_file(file) for file in files]
        for warning in filter(None, map(loading.misnamed, files)):
            _report(warning)
        loading.check_numbers(files, path)
    except BoardError as error:
        _report(error)
        return False
    return all(results)


def _check_file(file: "File") -> bool:
    from kkgames.boards.loading import board_in

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", BoardWarning)
        try:
            board = board_in(file)
        except BoardError as error:
            _report(error)
            return False
    warned = [found.message for found in caught if isinstance(found.message, BoardWarning)]
    if reason := _why_no_route(board):
        warned.append(BoardWarning(reason, file.source))
    for warning in warned:
        _report(warning)
    if not warned:
        rows, cols = board.shape
        print(f"{file.source}: ok, a {type(board).__name__.lower()} of {rows}×{cols}")
    return True


def _why_no_route(board: "Board") -> str | None:
    from kkgames.boards.grid import Grid
    from kkgames.boards.level import Level

    if isinstance(board, Level) and not board.goals:
        return "there is no route: every exit lies in a king's zone"
    if isinstance(board, Level) and board.distance() is None:
        return "there is no route from the knight to an exit"
    if isinstance(board, Grid) and board.start and board.goals and board.distance() is None:
        return "there is no route from the start to a goal"
    return None


def _report(fault: BoardError | BoardWarning) -> None:
    place = ":".join(str(part) for part in (fault.source, fault.line, fault.column) if part)
    kind = "warning: " if isinstance(fault, BoardWarning) else ""
    print(f"{place or 'kkgames'}: {kind}{fault.reason}")
