"""Measuring a worker from outside, where its code cannot interfere."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic

import psutil

from kkgames.runner.worker.limits import Limits, Stopped, Why

SECONDS_BETWEEN_LOOKS = 0.05
_LOOKS_FOR_EACH_AT_THE_DISK = 5
_LEAST_BYTES_OF_A_FILE = 4096  # A million empty files fill a disk too.
_MEGABYTE = 1_000_000


class Meter:
    """What a process has used since this was made. Looks are taken now and then, by a thread."""

    def __init__(self, process: psutil.Process, folder: Path, output: Path, limits: Limits) -> None:
        self._process, self._folder, self._output, self._limits = process, folder, output, limits
        self._began = self._call_began = self._computed = self._processor_seconds()
        self._printed_before = output.stat().st_size
        self._waited, self._clock, self._looks = 0.0, monotonic(), 0
        self._call: int | None = None
        self._reply: int | None = None

    def look(self, call: int | None, reply: int | None) -> Stopped | None:
        """The limit that is broken, if any. `call` and `reply` number what the owner waits for."""
        earlier, self._computed = self._computed, self._processor_seconds()
        then, self._clock = self._clock, monotonic()
        if call is None or call != self._call:
            self._call_began = self._computed
        still_awaited = reply is not None and reply == self._reply
        if still_awaited and self._computed == earlier and not self._is_queueing():
            # A longer gap means that this process was held up too, as in a closed laptop.
            self._waited += min(self._clock - then, 2 * SECONDS_BETWEEN_LOOKS)
        self._call, self._reply = call, reply
        self._looks += 1

        limits = self._limits
        printed = self._output.stat().st_size - self._printed_before
        uses = [
            (Why.MEMORY, self._process.memory_info().rss / _MEGABYTE, limits.megabytes),
            (Why.OUTPUT, printed / _MEGABYTE, limits.output_megabytes),
            (Why.WAITING, self._waited, limits.waiting),
            (Why.COMPUTING, self._computed - self._call_began, limits.computing_per_call),
            (Why.COMPUTING_IN_ALL, self._computed - self._began, limits.computing),
        ]
        if self._looks % _LOOKS_FOR_EACH_AT_THE_DISK == 0:
            uses.append((Why.DISK, _bytes_in(self._folder) / _MEGABYTE, limits.disk_megabytes))
        return next((Stopped(why, most) for why, used, most in uses if used > most), None)

    def _processor_seconds(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system

    def _is_queueing(self) -> bool:
        # Windows and macOS call a process "running" even while it sleeps.
        busy = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        return sys.platform == "linux" and self._process.status() in busy


def _bytes_in(folder: Path) -> int:
    total = 0
    for parent, folders, files in os.walk(folder):
        for name in folders + files:
            with suppress(OSError):
                total += max(os.lstat(os.path.join(parent, name)).st_size, _LEAST_BYTES_OF_A_FILE)
    return total
