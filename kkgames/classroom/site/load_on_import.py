"""Runs in the browser: a package that the site carries loads wherever it is first imported.

Pyodide only loads what a cell's own text imports, which misses matplotlib inside `kk.draw`, and
whatever a student's .py file imports.
"""

import hashlib
import importlib
import io
import json
import sys
import sysconfig
import zipfile
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any


class LoadOnImport:
    """The last finder on `sys.meta_path`, so it hears only of modules that are not there yet."""

    def __init__(self, pyodide: Any, js: Any) -> None:
        self._pyodide, self._js = pyodide, js
        self._packages = json.loads(js.JSON.stringify(pyodide.lockfile.packages))
        # networkx tries to import pandas and scipy, which must not start a download from elsewhere.
        self._owners = {
            module: name
            for name, entry in self._packages.items()
            if "://" not in entry["file_name"]
            for module in entry["imports"]
        }

    def find_spec(self, module: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if module not in self._owners:
            return None
        self._load(self._owners[module])
        importlib.invalidate_caches()
        return PathFinder.find_spec(module)

    def _load(self, name: str) -> None:
        entry = self._packages[name.lower().replace("_", "-")]
        if hasattr(self._pyodide.loadedPackages, entry["name"]):
            return
        for other in entry["depends"]:
            self._load(other)
        data = self._download(entry["file_name"])
        if hashlib.sha256(data).hexdigest() != entry["sha256"]:
            raise ImportError(f"could not download {name}: check the connection, and try again")
        zipfile.ZipFile(io.BytesIO(data)).extractall(sysconfig.get_path("purelib"))
        setattr(self._pyodide.loadedPackages, entry["name"], "default channel")

    def _download(self, file_name: str) -> bytes:
        """An import cannot await, but in a worker a request may block."""
        request = self._js.XMLHttpRequest.new()
        request.open("GET", self._pyodide.lockfileBaseUrl + file_name, False)
        request.responseType = "arraybuffer"
        try:
            request.send()
        except Exception:
            return b""
        return bytes(request.response.to_bytes())


if sys.platform == "emscripten":
    sys.meta_path.append(LoadOnImport(*map(importlib.import_module, ("pyodide_js", "js"))))
