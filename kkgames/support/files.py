"""Reading a user's file as text, and writing one so that nothing of theirs is lost."""

import errno
import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from charset_normalizer import CharsetMatch, from_bytes

# In order of preference. A title is too short to tell one 8-bit encoding from another, so all
# are read as Western.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_UTF8_FLAG = 0x800  # of a zip's member
_ANY_MESS = 100.0  # A board looks nothing like prose, which is no reason to refuse it.


def text_of(data: bytes) -> str:
    """The text in a file's bytes.

    >>> text_of("Niño".encode("utf-16")), text_of("Niño".encode("cp1252"))
    ('Niño', 'Niño')
    """
    return str(_reading(data))


def encoding_of(data: bytes) -> str:
    """The encoding in which `text_of` reads these bytes."""
    return _reading(data).encoding


def _reading(data: bytes) -> CharsetMatch:
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_ANY_MESS)
    return min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding))


def write_file(path: str | os.PathLike[str], data: bytes, *, overwrite: bool = False) -> None:
    """Write all of `data` or nothing: a failure leaves an older file whole.

    Raises `FileExistsError` where the file exists, unless `overwrite` is set.
    """
    target = Path(path)
    if overwrite and target.is_file():
        _replace(target.resolve(), data)
        return
    file = target.open("xb")
    try:
        with file:
            file.write(data)
    except BaseException:
        target.unlink()
        raise


def write_together(folder: Path, files: dict[str, bytes], *, overwrite: bool) -> None:
    """Write all of the files or none, so that a new one never stands beside an old one.

    Where one cannot take its place, as when Excel holds it, the error says where the new ones are.
    """
    new = Path(tempfile.mkdtemp(dir=folder, prefix="new-files-"))
    old = new / "old"
    try:
        old.mkdir()
        (new / ".gitignore").write_bytes(b"*\n")
        for name, data in files.items():
            write_file(new / name, data)
    except BaseException:
        shutil.rmtree(new)
        raise
    try:
        with ExitStack() as undo:
            for name in files:
                if overwrite and (folder / name).is_file():
                    (folder / name).rename(old / name)
                    undo.callback((old / name).rename, folder / name)
                if (folder / name).exists():
                    raise FileExistsError(errno.EEXIST, "It is in the way")
            for name in files:
                (new / name).rename(folder / name)
                undo.callback((folder / name).rename, new / name)
            undo.pop_all()
    except OSError as error:
        raise OSError(
            f"could not write {folder / name}: {error.strerror}. "
            f"The earlier files are as they were, and the new ones are in {new}"
        ) from None
    shutil.rmtree(new)


def _replace(target: Path, data: bytes) -> None:
    descriptor, temporary = tempfile.mkstemp(dir=target.parent, prefix=".kkgames-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(target, temporary)
        os.replace(temporary, target)
    except PermissionError as error:
        reason = f"{error.strerror}. Is it open in another program, or read-only?"
        raise PermissionError(error.errno, reason, str(target)) from None
    finally:
        Path(temporary).unlink(missing_ok=True)


def is_a_device(name: str) -> bool:
    """Whether Windows keeps this name for itself, so that no file or folder can have it.

    >>> is_a_device("con.smith"), is_a_device("connor")
    (True, False)
    """
    return bool(re.fullmatch(r"(?is)(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", name))


def name_in_zip(member: zipfile.ZipInfo) -> PurePosixPath:
    """A member's path as it was written. macOS, Linux and Canvas use UTF-8 without saying so."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))
