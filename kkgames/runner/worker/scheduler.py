"""Keeping the machine's cores busy: a thread for each job, which mostly waits for its workers."""

import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from typing import TypeVar

import psutil
from loky import cpu_count

Item = TypeVar("Item")
Result = TypeVar("Result")


def count_jobs(megabytes_each: float = 500) -> int:
    """One job for each core, as far as the free memory goes."""
    room = psutil.virtual_memory().available / 1_000_000 / megabytes_each
    return max(1, min(int(cpu_count()), int(room)))


def run_all(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    cancel: threading.Event | None = None,
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with `work(item)`, as they finish.

    After Ctrl-C or an error it sets `cancel`, which ends the workers that were given it, and
    waits for the threads.

    >>> sorted(run_all(abs, [-1, 2]))
    [(-1, 1), (2, 2)]
    """
    threads = ThreadPoolExecutor(jobs or count_jobs())
    try:
        pending = {threads.submit(work, item): item for item in items}
        while pending:
            # On Windows, Ctrl-C cannot end an endless wait.
            done, _ = wait(pending, timeout=0.2, return_when=FIRST_COMPLETED)
            for future in done:
                yield pending.pop(future), future.result()
    except BaseException:
        threads.shutdown(wait=False, cancel_futures=True)
        if cancel:
            cancel.set()
        raise
    finally:
        threads.shutdown()
