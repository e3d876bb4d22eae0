"""Setting the confined Python up, once, in the user's cache.

Starting Pyodide and importing networkx take seconds. So that is done here, and each worker
begins from a copy of the interpreter's memory, which no student's code has touched.
"""

import hashlib
import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from platformdirs import user_cache_path

from kkgames.runner.confinement import contents, downloads

_MAIN = Path(__file__).with_name("main.mjs")
_BUILT = ("main.mjs", "library.bin", "library.json", "memory.bin", "memory.json")
_SECONDS_KEPT_UNUSED = 7 * 24 * 3600
# Nothing is granted here, so all is denied. The flags close what Deno allows without a grant.
_DENO_RUN = (
    *("run", "--quiet", "--no-prompt", "--no-config", "--no-lock", "--no-code-cache"),
    *("--no-remote", "--no-npm", "--cached-only", "--deny-import"),
    # V8's optimising compiler costs a short-lived worker more time and memory than it saves.
    "--v8-flags=--liftoff-only,--max-semi-space-size=1,--expose-gc",
)


def confined_command() -> tuple[str, ...]:
    """The command that starts a worker. Raises `OSError` if it cannot be set up."""
    cache = Path(os.environ.get("KKGAMES_CACHE") or user_cache_path("kkgames")) / "confined"
    cache = cache.expanduser().resolve()
    _require_grantable(cache)
    versions = f"{downloads.DENO} {downloads.PYODIDE} {downloads.NUMPY}"
    fetched = cache / f"downloads-{_digest([versions.encode()])}"
    _make_once(fetched, downloads.FILES, downloads.download_all, "Downloading 60 MB for")

    files = contents.installed_files()
    recipe = [file.read_bytes() for file in sorted(_MAIN.parent.glob("*.*")) if file.is_file()]
    key = _digest([*recipe, *map(str.encode, files), *files.values()])
    built = cache / f"python-{key}"
    _make_once(built, _BUILT, lambda folder: _build(folder, fetched, files), "Preparing")
    _remove_unused(cache)
    return _command(built, fetched, "serve")


def confined_environment(folder: Path) -> dict[str, str]:
    """None of the user's variables, as some change what Deno allows. Its caches go in `folder`."""
    needed = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    own = dict.fromkeys(("DENO_DIR", "HOME", "TMPDIR", "TEMP", "TMP"), str(folder))
    switches = dict.fromkeys(("DENO_NO_UPDATE_CHECK", "DENO_NO_PACKAGE_JSON", "NO_COLOR"), "1")
    thrift = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "65536"}  # 12 MB less on Linux
    return needed | own | switches | thrift


def _require_grantable(cache: PurePath) -> None:
    advice = "name another folder in KKGAMES_CACHE"
    if "," in str(cache):  # Deno would grant the two halves.
        raise OSError(f"{cache} has a comma in it: {advice}")
    if cache.drive.startswith("\\\\"):  # Deno reads there only if it is allowed everything.
        raise OSError(f"{cache} is on a network drive: {advice}")


def _command(built: Path, fetched: Path, task: str, *grants: str) -> tuple[str, ...]:
    reading = f"--allow-read={built},{fetched}"  # main.mjs gives this up again.
    deno, main = str(fetched / downloads.DENO_FILE), str(built / _MAIN.name)
    return deno, *_DENO_RUN, reading, *grants, main, task, str(fetched)


def _build(folder: Path, fetched: Path, files: dict[str, bytes]) -> None:
    shutil.copyfile(_MAIN, folder / _MAIN.name)
    files = files | contents.files_in_wheel(fetched / downloads.NUMPY_FILE)
    (folder / "library.bin").write_bytes(b"".join(files.values()))
    (folder / "library.json").write_text(json.dumps([(n, len(data)) for n, data in files.items()]))
    placeholders = json.dumps([contents.SILENT, contents.MISSING, contents.WITHHELD])
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
        for task in ("compile", "snapshot"):
            command = _command(folder, fetched, task, f"--allow-write={folder}")
            environment = confined_environment(Path(scratch))
            downloads.run_step("starting Pyodide", [*command, placeholders], folder, environment)


def _make_once(
    folder: Path, files: Sequence[str], make: Callable[[Path], None], doing: str
) -> None:
    """The folder appears whole or not at all, whatever else is running."""

    def is_whole() -> bool:
        return all((folder / file).is_file() for file in files)

    if not is_whole():
        print(f"{doing} the confined Python. This is done once.", file=sys.stderr, flush=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            make(draft)
            if folder.exists() and not is_whole():  # A whole one may be in another command's use.
                shutil.rmtree(folder, ignore_errors=True)
            try:
                draft.rename(folder)
            except OSError:
                if not is_whole():
                    raise
    with suppress(OSError):
        os.utime(folder)


def _remove_unused(cache: Path) -> None:
    """Each new kkgames or networkx leaves a folder behind."""
    for folder in cache.iterdir():
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _SECONDS_KEPT_UNUSED:
                shutil.rmtree(folder)


def _digest(parts: Sequence[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]
