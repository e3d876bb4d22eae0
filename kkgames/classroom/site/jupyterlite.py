"""Running JupyterLite's build, and fitting its page to the course."""

import hashlib
import json
import os
import re
import subprocess
import sys
from html import escape
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from kkgames.classroom.site.packages import KERNEL

_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    # There is one kernel, whichever a lecturer's notebook names.
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
    # The page saves after each change by itself, and says so.
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}


def build_lab(
    site: Path, scratch: Path, files: dict[str, bytes], extensions: list[Path], title: str
) -> None:
    """Write JupyterLab to `site`, with `files` in its file browser."""
    for path, data in files.items():
        file = scratch / "files" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    build = {
        "apps": ["lab"],
        "output_dir": str(site),
        "federated_extensions": [str(folder) for folder in extensions],
        "ignore_sys_prefix": True,  # The lecturer's other extensions may need a server.
        "ignore_contents": [],  # It would leave out a folder named `build`, `lib` or `env`.
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    _write_json(scratch / "jupyter_lite_config.json", {"LiteBuildConfig": build})
    _write_json(scratch / "jupyter-lite.json", _page_config(title))

    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
    environment = {k: v for k, v in os.environ.items() if not k.startswith("JUPYTERLITE_")}
    ended = subprocess.run(
        command,
        cwd=scratch,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if ended.returncode:
        raise ValueError(f"JupyterLite's build failed:\n{(ended.stdout + ended.stderr)[-2000:]}")
    _note_versions(site, files)
    _add_course_bar(site / "lab/index.html", title)


def version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _page_config(title: str) -> dict[str, object]:
    kernel = {
        "pyodideUrl": "./course/python.js",
        "loadPyodideOptions": {"packages": list(KERNEL)},
    }
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": title,
            "exposeAppInBrowser": True,
            # Reopening yesterday's tabs would start a Python for each, which a tablet cannot hold.
            "enableMemoryStorage": True,
            "workspacesStorageDrivers": ["memoryStorageDriver"],
            # Never fall back on memory for the work: a save that cannot last has to fail.
            "contentsStorageDrivers": ["asyncStorage"],
            "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
            "settingsOverrides": _SETTINGS,
        },
    }


def _note_versions(site: Path, files: dict[str, bytes]) -> None:
    """A saved file keeps the fields of its listing, and so tells which version it began as."""
    for index in site.glob("api/contents/**/all.json"):
        listing = json.loads(index.read_bytes())
        for entry in listing["content"]:
            if entry["path"] in files:
                entry["kkgames_version"] = version_of(files[entry["path"]])
        _write_json(index, listing)


def _add_course_bar(page: Path, title: str) -> None:
    ours = (
        f"<title>{escape(title)}</title>\n"
        '<script src="../course/fresh.js"></script>\n'
        '<link rel="stylesheet" href="../course/lesson.css">\n'
        '<script type="module" src="../course/lesson.js"></script>'
    )
    html = page.read_text(encoding="utf-8").replace("<html>", '<html lang="en">')
    html = re.sub(r'<link rel="manifest"[^>]*>', "", html)  # It offers to install "JupyterLite".
    before, found, after = html.partition("<title>JupyterLite</title>")
    if not found:
        raise ValueError("this JupyterLite's page is not the one expected: install the site extra")
    page.write_text(before + ours + after, encoding="utf-8")


def _write_json(file: Path, value: object) -> None:
    file.write_text(json.dumps(value), encoding="utf-8")
