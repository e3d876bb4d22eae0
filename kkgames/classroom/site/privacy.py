"""Telling what kkgames wrote for the lecturer's eyes alone, so that the site never holds it."""

import re
import zipfile
from io import BytesIO
from pathlib import Path, PurePath

from kkgames.course.homework.folder import CONFIG_FILE, PRIVATE_IN_A_COURSE
from kkgames.course.homework.hidden import SEEDS_FILE
from kkgames.games.tournament.saving import FILE_NAME as TOURNAMENT_FILE
from kkgames.support.files import name_in_zip
from kkgames.support.private_files import PRIVATE_MARK

_COPY = r"( ?\(\d+\)| - copy| copy)?"  # as a browser, Windows or macOS names a second one
_NAMES = re.compile(
    r"gradebook\.db|nbgrader_config\.py|tournament\.json|similar\.html"
    rf"|hidden-seeds{_COPY}\.txt|feedback{_COPY}\.zip|key(-latex|-pictures)?{_COPY}\.(pdf|tex)"
    rf"|(marks|upload|not-marked){_COPY}\.(csv|xlsx|xls|ods)",
    re.IGNORECASE,
)
_TOURNAMENT_FILES = ("standings.csv", "games.csv", "files.csv", "index.html", "review.ipynb")
_STUDENTS_FOLDERS = ("submitted", "autograded", "feedback")  # each holds STUDENT/ASSIGNMENT/FILE
# What tells a file that has been renamed. Pages from release 1.1 and before have no mark.
_CONTENTS = re.compile(
    b"|".join(
        [
            PRIVATE_MARK.encode(),
            rb"# These choose the boards used in marking",
            rb"\A\W*student\W+name\W+total\W",
            rb"\A\W*rank\W+player\W+points\W",
            rb"<h1>The class's marks for ",
            rb"<title>The class tournament</title>",
            rb"\(Score: [\d.]+ / [\d.]+\)</h4>",
        ]
    )
)
_READ_OF_A_MEMBER = 2_000_000  # bytes


def is_private(file: Path, data: bytes) -> bool:
    """By where it lies, by its name, or by what it holds. A link counts as what it points to."""
    real = file.resolve()
    return (
        _is_in_a_private_folder(real)
        or _has_a_private_path(real)
        or _has_a_private_path(file)
        or _CONTENTS.search(data) is not None
        or _is_a_zip_of_private_files(data)
    )


def _is_in_a_private_folder(file: Path) -> bool:
    if file.name in _TOURNAMENT_FILES and file.with_name(TOURNAMENT_FILE).exists():
        return True
    return any(
        file.relative_to(folder).parts[0] in PRIVATE_IN_A_COURSE
        for folder in file.parents
        if (folder / CONFIG_FILE).exists() or (folder / SEEDS_FILE).exists()
    )


def _has_a_private_path(file: PurePath) -> bool:
    is_a_students = len(file.parts) >= 4 and file.parts[-4] in _STUDENTS_FOLDERS
    return bool(_NAMES.fullmatch(file.name)) or (is_a_students and file.stem == file.parent.name)


def _is_a_zip_of_private_files(data: bytes) -> bool:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            return any(
                _has_a_private_path(name_in_zip(member))
                or _CONTENTS.search(archive.open(member).read(_READ_OF_A_MEMBER))
                for member in archive.infolist()
            )
    except (zipfile.BadZipFile, RuntimeError):  # It is no zip, or it has a password.
        return False
