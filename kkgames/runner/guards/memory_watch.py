"""Keeping a student's function from taking all of the machine's memory."""

import mmap
import sys
import tracemalloc
from collections.abc import Callable
from importlib import import_module
from time import perf_counter

ALLOWANCE = 200_000_000
_CEILING = 3 * ALLOWANCE
# Tracing every allocation is slow, so a run is spared it until it has lasted this long.
_SECONDS_UNTRACED = 0.02

if sys.platform == "linux":
    import resource


class _LinuxGauge:
    """One call such as `list(itertools.count())` leaves no moment to measure in.

    The system is therefore asked to refuse it, which Python reports as a `MemoryError`.
    """

    def start(self) -> None:
        self._before, data = self._resident_and_data()
        self._limits = soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= soft < sys.maxsize:  # "No limit" is -1, or from Python 3.15 a huge number.
            resource.setrlimit(resource.RLIMIT_DATA, (data + _CEILING, hard))

    def stop(self) -> None:
        resource.setrlimit(resource.RLIMIT_DATA, self._limits)

    def growth(self) -> int:
        return self._resident_and_data()[0] - self._before

    def _resident_and_data(self) -> tuple[int, int]:
        with open("/proc/self/statm", "rb") as file:
            pages = file.read().split()
        return int(pages[1]) * mmap.PAGESIZE, int(pages[5]) * mmap.PAGESIZE


class _SizeGauge:
    """For where something tells the size of the process, in bytes."""

    def __init__(self, size: Callable[[], int]) -> None:
        self._size = size

    def start(self) -> None:
        self._before = self._size()

    def stop(self) -> None:
        pass

    def growth(self) -> int:
        return self._size() - self._before


class _TracingGauge:
    """Counts Python's own allocations, for where the system cannot be asked, as in a browser."""

    def start(self) -> None:
        self._began = perf_counter()
        self._before: int | None = None
        self._tracing_is_ours = False

    def stop(self) -> None:
        if self._tracing_is_ours:
            tracemalloc.stop()

    def growth(self) -> int:
        if self._before is None:
            if perf_counter() - self._began < _SECONDS_UNTRACED:
                return 0
            self._tracing_is_ours = not tracemalloc.is_tracing()
            tracemalloc.start()
            self._before = tracemalloc.get_traced_memory()[0]
        return tracemalloc.get_traced_memory()[0] - self._before


def _size_by_psutil() -> Callable[[], int] | None:
    try:
        psutil = import_module("psutil")
    except ImportError:
        return None
    return lambda: psutil.Process().memory_info().rss


_size = None if sys.platform == "linux" else _size_by_psutil()


def measure_with(size: Callable[[], int]) -> None:
    """Use this for the size of the process from now on: it is far quicker than tracing."""
    global _size
    _size = size


def _best_gauge() -> _LinuxGauge | _SizeGauge | _TracingGauge:
    if sys.platform == "linux":
        return _LinuxGauge()
    return _SizeGauge(_size) if _size else _TracingGauge()


class MemoryWatch:
    """Measures how far the process has grown inside a `with` block."""

    def __enter__(self) -> None:
        self._gauge = _best_gauge()
        self.resume()

    def __exit__(self, *exception: object) -> None:
        self.pause()

    def resume(self) -> None:
        """Count growth from now."""
        self._gauge.start()

    def pause(self) -> None:
        """Stop counting, and give the process its own limit back."""
        self._gauge.stop()

    def is_spent(self) -> bool:
        return self._gauge.growth() > ALLOWANCE
