"""Loading boards from files, folders and zips, and the boards that come with kkgames."""

import os
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path, PurePosixPath

from kkgames.boards.errors import BoardError, BoardWarning, with_advice
from kkgames.boards.formats import grid_text
from kkgames.boards.formats.detection import Format, format_of
from kkgames.boards.formats.document import Document
from kkgames.boards.formats.reading_files import (
    File,
    decode,
    is_collection,
    read_collection,
    read_file,
)
from kkgames.boards.grid import Grid, grid_from
from kkgames.boards.level import Level, level_from
from kkgames.boards.maze import Maze, maze_from
from kkgames.support.data import data_folder
from kkgames.support.progress import progress
from kkgames.words import Message, listed, say

AnyPath = str | os.PathLike[str]

# Windows hides a file's ending, so people who type one get it twice.
_LEVEL_NAME = re.compile(r"level[ _-]?([0-9]{1,100})(\.txt)?\.(txt|csv|tsv)", re.IGNORECASE)
_LIKE_A_LEVEL_NAME = re.compile(r"level[ _-]?[0-9].*\.(txt|csv|tsv)", re.IGNORECASE)
_LIKE_A_BORDER = re.compile(rb"^ *([^\s|-])---\1---\1", re.MULTILINE)  # with any sign for posts
_MAZE_ENDINGS = (".txt", ".maze")
_ENDINGS = (*_MAZE_ENDINGS, ".csv", ".tsv", ".lay", ".map")
_GRID_READERS = {
    Format.PACMAN: grid_text.read_pacman,
    Format.CS50: grid_text.read_cs50,
    Format.MOVING_AI: grid_text.read_moving_ai,
    Format.MICROMOUSE: grid_text.read_micromouse,
}
_LOOKS_LIKE = {
    Format.LEVEL: Message("this looks like a level, not a maze to play: use kk.load"),
    Format.MAZE: Message("this looks like a maze, not a level to play: use kk.load"),
    Format.PACMAN: Message("this looks like a Pac-Man layout, which is not played: use kk.load"),
    Format.CS50: Message("this looks like a CS50 maze, which is not played: use kk.load"),
    Format.MOVING_AI: Message("this looks like a Moving AI map, which is not played: use kk.load"),
    Format.MICROMOUSE: Message(
        "this looks like a micromouse maze, which is not played: use kk.load"
    ),
    Format.SCENARIO: Message("this is a Moving AI scenario file: load the .map that it names"),
}


def load(path: AnyPath) -> Level | Maze | Grid:
    """The board in a file of any format that kkgames reads, told apart by content."""
    return board_in(read_file(as_path(path)))


def load_level(level: int | AnyPath) -> Level:
    """The level in a file, or the shipped level of that number.

    >>> load_level(1).distance()
    2
    """
    folder = data_folder("levels")
    if isinstance(level, int | Integral):
        path = folder / f"Level{level}.txt"
        if not path.is_file():
            count = len(list(folder.glob("Level*.txt")))
            raise BoardError(
                say(
                    "there is no level {level}: the shipped levels are 1 to {last}",
                    level=level,
                    last=count,
                )
            )
        return _level_in(read_file(path))
    path = as_path(level)
    shipped = re.fullmatch(r"(?i)(?:level ?)?([0-9]{1,9})", str(level))
    if shipped and not os.path.isfile(path):
        return load_level(int(shipped[1]))
    return _level_in(read_file(path))


def load_maze(maze: AnyPath) -> Maze:
    """The maze in a file, or the shipped maze of that name, such as "knossos"."""
    if isinstance(maze, Integral):
        raise BoardError(with_advice(say("a maze has a name, not a number"), _shipped_names()))
    path = as_path(maze)
    if isinstance(maze, str) and re.fullmatch(r"[\w -]+", maze):
        if shipped := _shipped_mazes().get(maze.lower()):
            path = shipped
        elif not os.path.exists(path):
            raise BoardError(
                with_advice(say("there is no such file or shipped maze"), _shipped_names()), maze
            )
    return _maze_in(read_file(path))


def load_levels(source: AnyPath | None = None) -> list[Level]:
    """Level1.txt, Level2.txt, ... from a folder or a zip; by default the shipped levels."""
    path = data_folder("levels") if source is None else as_path(source)
    if not is_collection(path):
        return [_level_in(read_file(path))]
    named = list(read_collection(path, lambda inner: _LIKE_A_LEVEL_NAME.fullmatch(inner.name)))
    files = [file for file in named if _number(file.path) is not None]
    files.sort(key=lambda file: _number(file.path) or 0)
    if not files:
        reason = say(
            "there are no levels here: their files are named Level1.txt, Level2.txt and so on"
        )
        raise BoardError(reason, str(path))
    check_numbers(files, path)
    for warning in filter(None, map(misnamed, named)):
        warnings.warn(warning, stacklevel=2)
    return [_level_in(file) for file in progress(files, say("Loading levels"))]


def load_mazes(source: AnyPath | None = None) -> list[Maze]:
    """The mazes in a folder or a zip, in natural order of name; by default the shipped ones."""
    path = data_folder("mazes") if source is None else as_path(source)
    if not is_collection(path):
        return [_maze_in(read_file(path))]
    texts = read_collection(path, lambda inner: _may_hold_board(inner, _MAZE_ENDINGS))
    files = [file for file in texts if _format(file) is Format.MAZE]
    files.sort(key=lambda file: (_natural(file.path.stem), file.path))
    if not files:
        reason = say(
            "there are no mazes here: a maze is a .txt file with a border such as +---+---+"
        )
        raise BoardError(reason, str(path))
    return [_maze_in(file) for file in progress(files, say("Loading mazes"))]


def board_in(file: File) -> Level | Maze | Grid:
    document, name = _document(file), file.path.stem
    match format_of(document):
        case Format.LEVEL | None:
            return level_from(document, name)
        case Format.MAZE:
            return maze_from(document, name)
        case Format.SCENARIO:
            raise document.error(_LOOKS_LIKE[Format.SCENARIO].say())
        case other:
            return grid_from(_GRID_READERS[other](document), name)


def board_files(path: Path) -> list[File]:
    """The files of a folder or zip that hold a board of any format, sound or faulty."""
    files = [
        file
        for file in read_collection(path, lambda inner: _may_hold_board(inner, _ENDINGS))
        if _number(file.path) is not None or _format(file) not in (None, Format.SCENARIO)
    ]
    if not files:
        raise BoardError(say("there are no boards here"), str(path))
    return sorted(files, key=lambda file: _natural(str(file.path)))


def check_numbers(files: Iterable[File], path: Path) -> None:
    """Refuse two levels of one number: nothing says which comes first."""
    names: dict[int | None, list[str]] = defaultdict(list)
    for file in files:
        names[_number(file.path)].append(str(file.path))
    for number, same_number in names.items():
        if number is not None and len(same_number) > 1:
            reason = say(
                "{files} are each level {number}: renumber or remove one",
                files=listed(same_number),
                number=number,
            )
            raise BoardError(reason, str(path))


def misnamed(file: File) -> BoardWarning | None:
    """A warning for a file such as "Level2 (1).txt", which a game would leave out unnoticed."""
    if _number(file.path) is None and _LIKE_A_LEVEL_NAME.fullmatch(file.path.name):
        reason = say("left out of the game: a level's name is Level and a number, as in Level2.txt")
        return BoardWarning(reason, file.source)
    return None


def _number(inner: PurePosixPath) -> int | None:
    found = _LEVEL_NAME.fullmatch(inner.name)
    return int(found[1]) if found else None


def _may_hold_board(inner: PurePosixPath, endings: tuple[str, ...]) -> bool:
    return inner.suffix.lower() in endings and inner.stem.lower() != "readme"


def _natural(name: str) -> list[str | int]:
    """A key that sorts "maze2" before "Maze10"."""
    parts = re.split("([0-9]{1,100})", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _format(file: File) -> Format | None:
    try:
        found = format_of(_document(file))
    except BoardError:
        # A maze in rich text under a plain name would otherwise go missing without a word.
        return Format.MAZE if b"+---+" in file.data.replace(b"\0", b"") else None
    return found or (Format.MAZE if _LIKE_A_BORDER.search(file.data) else None)


def _document(file: File) -> Document:
    return Document.of(decode(file.data, file.source), file.source)


def _level_in(file: File) -> Level:
    return level_from(_document_of_kind(file, Format.LEVEL), file.path.stem)


def _maze_in(file: File) -> Maze:
    return maze_from(_document_of_kind(file, Format.MAZE), file.path.stem)


def _document_of_kind(file: File, kind: Format) -> Document:
    document = _document(file)
    found = format_of(document)
    if found is not None and found is not kind:
        raise document.error(_LOOKS_LIKE[found].say())
    return document


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"expected a path, not {type(path).__name__}")
    text = os.fspath(path)
    if "\n" in text or ("#" in text and not text.strip("#.kKE")):
        raise BoardError(
            say(
                "this looks like the text of a board, not a path: "
                "use kk.Level.parse or kk.Maze.parse"
            )
        )
    if not text or "\0" in text:
        raise BoardError(say("{text} is not a path", text=repr(text)))
    return Path(os.path.expanduser(text))


def _shipped_mazes() -> dict[str, Path]:
    return {path.stem.lower(): path for path in data_folder("mazes").glob("*.txt")}


def _shipped_names() -> str:
    return say(
        "the shipped mazes are {names}", names=", ".join(sorted(_shipped_mazes(), key=_natural))
    )
