"""Worker processes, one to a core, that all end when the run does."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

import psutil

from kkgames.classroom.marking.grading import worker
from kkgames.classroom.marking.grading.limits import Limits, kill_children


def default_jobs(limits: Limits) -> int:
    """As many as there are cores, if the memory would hold them all at their limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    room = psutil.virtual_memory().total // (limits.megabytes * 1_000_000)
    return max(1, min(cores or 1, room, 32))


@contextmanager
def workers(jobs: int, limits: Limits) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), worker.start, (limits,))
    try:
        yield pool
    except BrokenProcessPool:
        raise OSError("a worker process was ended; run the command again to go on") from None
    finally:
        for process in set(multiprocessing.active_children()) - others:
            try:
                running = psutil.Process(process.pid)
                running.suspend()  # or it would start another kernel
                kill_children(running)
            except psutil.Error:
                pass
            process.kill()
        pool.shutdown(cancel_futures=True)
