"""Run as a module, this prints the folder of a Pyodide that is made from the registries.

It is for tests on machines that cannot reach Pyodide's own distribution. It has the real
interpreter and lock file, from npm, and that lock's versions of the pure packages, from PyPI.
It differs in three ways: numpy is its makers' own build, Pillow is an empty module, and there is
no matplotlib. Set KKGAMES_PYODIDE to test with a real distribution instead.
"""

import hashlib
import json
import os
import shutil
import tempfile
from pathlib import Path

import pooch
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.utils import canonicalize_name, parse_wheel_filename

from kkgames.classroom.site import wheels
from kkgames.classroom.site.packages import KERNEL, requirements_in_a_browser, with_dependencies
from kkgames.classroom.site.pyodide_source import LOCK
from kkgames.runner.confinement.downloads import download_deno, download_pyodide, download_wheels

# Compiled, like matplotlib, and so the tests' way to load such a package in the middle of a cell.
COMPILED = ("numpy", "contourpy")
REAL_LOCK = "real-lock.json"


def distribution():
    """Where the tests take Pyodide from."""
    return os.environ.get("KKGAMES_PYODIDE") or str(built_from_registries())


def built_from_registries():
    """It is made once, in the user's cache."""
    recipe = Path(__file__).read_text("utf-8") + " ".join(sorted(required("kkgames")))
    key = hashlib.sha256(recipe.encode()).hexdigest()[:8]
    folder = pooch.os_cache("kkgames") / f"pyodide-for-tests-{PYODIDE_VERSION}-{key}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            make(Path(scratch)).rename(folder)
    return folder


def required(name):
    direct = requirements_in_a_browser(name)
    return {name}.union(*map(required, direct))


def make(scratch):
    folder = scratch / "package"
    shutil.copytree(download_pyodide(download_deno(scratch), PYODIDE_VERSION, scratch), folder)
    lock = json.loads((folder / LOCK).read_bytes())
    offered = lock["packages"]
    shutil.copy(folder / LOCK, folder / REAL_LOCK)

    # The site packs its own networkx, and IPython brings what it needs by the lock's list.
    direct = {name for name in required("kkgames") if name != "networkx"}
    wanted = with_dependencies([*KERNEL, *direct], offered) - {"pillow", *COMPILED}
    pure = [n for n in wanted if offered[n]["file_name"].endswith("none-any.whl")]
    pins = [f"{name}=={offered[name]['version']}" for name in pure]
    platform = f"pyemscripten_{lock['info']['abi_version']}_wasm32"
    target = ["--platform", platform, "--python-version", PYODIDE_PYTHON_VERSION]
    download_wheels([*pins, *COMPILED], folder, ["--pre", *target])
    # ipycanvas imports PIL.Image, and kkgames never has it call that.
    empty = {"PIL/__init__.py": b"", "PIL/Image.py": b""}
    pillow = wheels.zipped("pillow", offered["pillow"]["version"], empty)
    (folder / pillow.file_name).write_bytes(pillow.data)

    lock["packages"] = {}
    for file in sorted(folder.glob("*.whl")):
        name, version, _, _ = parse_wheel_filename(file.name)
        lock["packages"][name] = offered[canonicalize_name(name)] | {
            "file_name": file.name,
            "version": str(version),
            "sha256": pooch.file_hash(file),
        }
    (folder / LOCK).write_text(json.dumps(lock))
    return folder


if __name__ == "__main__":
    print(distribution())
