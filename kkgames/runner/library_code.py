"""Telling a library's source files from a student's, however Python was installed."""

import json
import os
import sys
from functools import cache
from pathlib import Path
from types import FrameType

# The import system and networkx's decorators run code that has no file.
_GENERATED = ("<frozen ", "<class ")
_FOLDERS_OF_PACKAGES = {"site-packages", "dist-packages"}
# These count even as a bare copy or a zip on PYTHONPATH, where nothing says who put them there.
_ALWAYS_LIBRARIES = ("networkx", "numpy", "scipy", "matplotlib", "IPython", "ipykernel")


@cache
def _real(filename: str) -> Path:
    return Path(os.path.normcase(os.path.realpath(filename)))


_KKGAMES = _real(__file__).parents[1]
# Where a standard module really came from. sysconfig's answer misses Pyodide's zip.
_STANDARD_LIBRARY = _real(json.__file__).parents[1]


def is_students(frame: FrameType, home: str | None) -> bool:
    """Whether the frame runs a student's code. `home` is the file of the function on trial."""
    filename = frame.f_code.co_filename
    if filename == "<string>":  # from exec: the student's, unless a class decorator wrote it
        module = str(frame.f_globals.get("__name__"))
        return "__create_fn__" not in frame.f_code.co_qualname and "namedtuple_" not in module
    if filename == home:
        return not is_kkgames(filename)
    return not is_library(filename)


def is_kkgames(filename: str) -> bool:
    """Whether the file is part of this package."""
    return not filename.startswith("<") and _real(filename).is_relative_to(_KKGAMES)


@cache
def is_library(filename: str) -> bool:
    """Whether a code object's `co_filename` belongs to Python, kkgames or an installed package.

    >>> is_library(json.__file__), is_library("<ipython-input-3-5f0c>")
    (True, False)
    """
    if filename.startswith("<"):
        return filename.startswith(_GENERATED)
    file = _real(filename)
    return (
        is_kkgames(filename)
        or file.is_relative_to(_STANDARD_LIBRARY)
        or not _FOLDERS_OF_PACKAGES.isdisjoint(Path(filename).parts + file.parts)
        or any(file.is_relative_to(folder) for folder in _well_known_folders())
        or any(file.is_relative_to(top) for entry in sys.path for top in _installed_in(entry))
    )


def _well_known_folders() -> list[Path]:
    modules = [sys.modules.get(name) for name in _ALWAYS_LIBRARIES]
    return [_real(folder) for module in modules for folder in getattr(module, "__path__", ())]


@cache
def _installed_in(entry: str) -> frozenset[Path]:
    """What pip put in a folder of `sys.path`, which may hold a student's own files as well."""
    if Path(entry).name in _FOLDERS_OF_PACKAGES:
        return frozenset()  # All of it counts already, and its records are long.
    names = set()
    for record in Path(entry).glob("*.dist-info/RECORD"):
        for line in record.read_bytes().splitlines():
            names.add(os.fsdecode(line.split(b",")[0].split(b"/")[0]))
    return frozenset(_real(os.path.join(entry, name)) for name in names - {"", ".", ".."})
