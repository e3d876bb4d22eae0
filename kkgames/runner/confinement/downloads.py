"""Fetching Deno, Pyodide and wheels, each through a client that knows the user's registries."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

DENO = "deno==2.9.9"
PYODIDE = "314.0.8"
NUMPY = "numpy==2.6.0"
_FOR_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_PYODIDE_SHA256 = "8545dca6c58d36f0a5f02bb5ef3c09c5cfd11cade21aa26e63a128390c02926f"
_NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"

DENO_FILE = "deno.exe" if sys.platform == "win32" else "deno"
NUMPY_FILE = "numpy.whl"
FILES = (DENO_FILE, NUMPY_FILE, *_PYODIDE_FILES)


def download_all(folder: Path) -> None:
    """Put the `FILES` in the folder."""
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        deno = download_deno(folder)
        package = download_pyodide(deno, PYODIDE, scratch)
        _require_hash([package / file for file in _PYODIDE_FILES], _PYODIDE_SHA256, "Pyodide")
        for file in _PYODIDE_FILES:
            shutil.copyfile(package / file, folder / file)
        download_wheels([NUMPY], scratch, _FOR_PYODIDE)
        shutil.copyfile(next(scratch.glob("numpy-*.whl")), folder / NUMPY_FILE)
        _require_hash([folder / NUMPY_FILE], _NUMPY_SHA256, "numpy")


def download_deno(folder: Path) -> Path:
    """Its makers' wheel holds the one program."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        download_wheels([DENO], Path(scratch))
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            [name] = [name for name in wheel.namelist() if name.endswith(f"/scripts/{DENO_FILE}")]
            (folder / DENO_FILE).write_bytes(wheel.read(name))
    (folder / DENO_FILE).chmod(0o755)
    return folder / DENO_FILE


def download_pyodide(deno: Path, version: str, scratch: Path) -> Path:
    """The folder, inside `scratch`, of npm's package. Deno fetches it, so Node is not needed."""
    settings = {"DENO_DIR": str(scratch / "npm"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    trust = {"DENO_TLS_CA_STORE": "system,mozilla"}  # A university's proxy has its own certificate.
    command = [str(deno), "cache", "--no-config", "--no-lock", f"npm:pyodide@{version}"]
    run_step("downloading Pyodide from npm", command, scratch, trust | dict(os.environ) | settings)
    return next(scratch.rglob("pyodide.asm.wasm")).parent


def download_wheels(wanted: Sequence[str], folder: Path, options: Sequence[str] = ()) -> None:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command = [*pip, "--no-deps", "--only-binary", ":all:", *options, "--dest", ".", *wanted]
    run_step(f"downloading {', '.join(wanted)} with pip", command, folder)


def run_step(
    what: str, command: Sequence[str], folder: Path, environment: dict[str, str] | None = None
) -> None:
    """Raises `OSError` with the program's last words if it fails."""
    done = subprocess.run(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True
    )
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()[-8:]
        raise OSError("\n  ".join([f"{what} failed, with exit code {done.returncode}:", *lines]))


def _require_hash(files: Sequence[Path], expected: str, name: str) -> None:
    if hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest() != expected:
        raise OSError(f"the {name} that came is not the one expected: its SHA-256 differs")
