"""What a worker may use, and why one was stopped."""

import signal
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from math import inf

from kkgames.runner.stops import WorkerGone


@dataclass(frozen=True)
class Limits:
    """Times are in seconds. Queueing for a busy machine's cores counts towards none of them."""

    computing: float = 60
    waiting: float = 10
    computing_per_call: float = inf
    megabytes: float = 1000
    disk_megabytes: float = 100
    output_megabytes: float = 20


class Why(StrEnum):
    COMPUTING = "computing"
    COMPUTING_IN_ALL = "computing in all"
    WAITING = "waiting"
    MEMORY = "memory"
    DISK = "disk"
    OUTPUT = "output"
    ENDED = "ended"
    CRASHED = "crashed"
    MALFORMED = "malformed"


_WORDS = {
    Why.COMPUTING: "it was still computing after {amount:g} seconds",
    Why.COMPUTING_IN_ALL: "it had computed for {amount:g} seconds in all",
    Why.WAITING: "it hung, asleep or waiting, for {amount:g} seconds",
    Why.MEMORY: "it held more than {amount:g} MB of memory",
    Why.DISK: "it wrote more than {amount:g} MB of files",
    Why.OUTPUT: "it printed more than {amount:g} MB",
    Why.ENDED: "it ended its own process, with exit code {amount:.0f}",
    Why.CRASHED: "it broke the program that runs it: {last_line}",
    Why.MALFORMED: "it sent a reply that cannot be used: {last_line}",
}


class Stopped(WorkerGone):
    """The worker's process is gone. `amount` is the limit that it broke, or its exit code."""

    def __init__(self, why: Why, amount: float = 0, detail: str = "") -> None:
        super().__init__(why, amount, detail)
        self.why, self.amount, self.detail = why, amount, detail

    def __str__(self) -> str:
        if self.why is Why.ENDED and self.amount < 0:
            with suppress(ValueError):
                return f"its process was ended by {signal.Signals(-int(self.amount)).name}"
        last_line = self.detail.strip().rpartition("\n")[2][:300]
        return _WORDS[self.why].format(amount=self.amount, last_line=last_line)


class Cancelled(Exception):
    """The owner of the worker no longer wants its answer."""
