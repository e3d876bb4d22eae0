"""Putting a finished site in the user's folder, over an earlier build and over nothing else."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

_RECORD = ".kkgames-site.json"  # the files that the last build wrote


def check_usable(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file: name a folder for the site")
    if folder.exists() and not (folder / _RECORD).exists():
        # A fresh clone of a branch for GitHub Pages holds only such files.
        others = [p for p in folder.iterdir() if not p.name.startswith(".") and p.name != "CNAME"]
        if others:
            raise ValueError(
                f"{folder} holds {min(others).name} and is no site that kkgames built: "
                "name a new or empty folder"
            )


def replace_site(built: Path, folder: Path) -> None:
    """Files that the user has put in `folder` stay."""
    earlier = _recorded(folder)
    now = {file.relative_to(built).as_posix() for file in built.rglob("*") if file.is_file()}
    for name in sorted(now - earlier):
        if (folder / name).exists() and (folder / name).read_bytes() != (built / name).read_bytes():
            raise ValueError(f"{folder / name} is yours, and the site needs its name: move it away")

    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, earlier | now)  # so that a build that is cut short can be run again
    shutil.copytree(built, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name in earlier - now:
        (folder / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # It is not empty.
                (folder / parent).rmdir()
    _record(folder, now)


def _recorded(folder: Path) -> set[str]:
    try:
        names = set(json.loads((folder / _RECORD).read_bytes()))
        return {
            name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())
        }
    except FileNotFoundError:
        return set()
    except (ValueError, TypeError):
        raise ValueError(f"{folder / _RECORD} is damaged: build in a new folder") from None


def _record(folder: Path, names: set[str]) -> None:
    (folder / _RECORD).write_text(json.dumps(sorted(names), indent=0), encoding="utf-8")
