"""Ending the workers of an owner that was killed, and so could not end them itself.

Run as a script, this is told of each worker as it starts and ends. The pipe closes when the owner
is gone, however that came about, and whatever is still on the list is then ended.
"""

import atexit
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from typing import Any

# A process that is started with these does not get the terminal's Ctrl-C, which is for its owner.
APART: dict[str, Any]
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
else:
    APART = {"start_new_session": True}

_TURN = threading.Lock()


def kill_group(pid: int) -> None:
    """End a process that was started `APART` and, except on Windows, those that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def remember(pid: int, folder: str) -> None:
    _tell([pid, folder])


def forget(pid: int) -> None:
    _tell([pid, None])


def _tell(news: list[object]) -> None:
    with _TURN, suppress(OSError, ValueError):
        pipe = _guardian().stdin
        assert pipe
        pipe.write(json.dumps(news).encode() + b"\n")


@cache
def _guardian() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-I", "-S", __file__]
    nowhere = subprocess.DEVNULL
    process = subprocess.Popen(
        command, bufsize=0, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, **APART
    )
    atexit.register(process.communicate)
    return process


def _guard() -> None:
    folders = {}
    for line in sys.stdin:
        pid, folder = json.loads(line)
        folders[pid] = folder
    for pid, folder in folders.items():
        if folder:
            kill_group(pid)
            shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _guard()
