"""Where Pyodide, the browser's Python, comes from: its makers' address, a folder or an archive."""

import hashlib
import json
import shutil
import tarfile
from pathlib import Path
from typing import Any

import pooch
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION

LOCK = "pyodide-lock.json"
Lock = dict[str, Any]


class PyodideSource:
    """A Pyodide distribution. Only the files that are asked for are downloaded, and only once."""

    def __init__(self, place: str | None, scratch: Path) -> None:
        self.place = (place or PYODIDE_CDN_URL).rstrip("/")
        self.is_online = self.place.startswith(("https://", "http://"))
        self._folder = Path(self.place).expanduser()
        if self.is_online:
            address = hashlib.sha256(self.place.encode()).hexdigest()[:12]
            self._folder = Path(pooch.os_cache("kkgames")) / f"pyodide-{address}"
        elif self._folder.is_file():
            self._folder = _unpacked(self._folder, scratch)

    def lock(self) -> Lock:
        """The distribution's list of its packages."""
        try:
            lock: Lock = json.loads(self.file(LOCK).read_bytes())
            python = lock["info"]["python"]
        except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
            if self.is_online:  # Such as a guest network's login page, which must not be kept.
                (self._folder / LOCK).unlink()
            raise ValueError(f"{self.place}/{LOCK} is not Pyodide's list of packages") from None
        if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
            raise ValueError(
                f"the Pyodide in {self.place} has Python {python}, and JupyterLite's kernel needs "
                f"{PYODIDE_PYTHON_VERSION}, as at {PYODIDE_CDN_URL}"
            )
        return lock

    def file(self, name: str, sha256: str | None = None) -> Path:
        path = self._folder / name
        if self.is_online:
            self._download(name, sha256)
        elif not path.is_file():
            raise ValueError(f"{self.place} has no {name}: name Pyodide's full distribution")
        elif sha256 and pooch.file_hash(path) != sha256:
            # A browser would only say that the module is missing.
            raise ValueError(f"{path} is damaged: its SHA-256 is not the one in {LOCK}")
        return path

    def _download(self, name: str, sha256: str | None) -> None:
        pooch.get_logger().setLevel("WARNING")
        if not (self._folder / name).exists():
            print(f"Downloading {name}", flush=True)
        try:
            pooch.retrieve(f"{self.place}/{name}", sha256, name, self._folder)
        except OSError as error:
            raise ValueError(
                f"could not download {self.place}/{name} ({type(error).__name__}). Check the "
                "connection, or give --pyodide a copy of Pyodide's full distribution"
            ) from error


def _unpacked(archive: Path, scratch: Path) -> Path:
    print(f"Unpacking {archive.name}", flush=True)
    try:
        shutil.unpack_archive(archive, scratch, **_safely(archive))
    except (shutil.ReadError, tarfile.TarError, EOFError):
        raise ValueError(f"{archive} is no archive of Pyodide, or is incomplete") from None
    return next((lock.parent for lock in scratch.rglob(LOCK)), scratch)


def _safely(archive: Path) -> dict[str, Any]:
    """Keeps a tar file's members inside the folder, as a zip's always are."""
    if archive.suffix == ".zip" or not hasattr(tarfile, "data_filter"):
        return {}
    return {"filter": "data"}
