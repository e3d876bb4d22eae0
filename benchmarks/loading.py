"""Loading a board with its graph, against networkx's own grid of that size."""

import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import networkx as nx

from benchmarks.figure import Figure, best_times
from kkgames.boards.loading import load

SMALL, LARGE, LIMIT = 100, 316, 1048
BOUNDS = {"level": 2.25, "maze": 1.5}

_AT_THE_LIMIT = """
import sys, time, psutil, kkgames as kk
began = time.process_time()
board = kk.load(sys.argv[1])
board.graph
print(psutil.Process().memory_info().rss, time.process_time() - began)
"""


def open_level(side: int) -> str:
    """Every square is there, so the graph has all the edges that a level can have."""
    return "\n".join(["k".ljust(side, "#"), *["#" * side] * (side - 2), "E".rjust(side, "#")])


def open_maze(side: int) -> str:
    """No inner wall, so the graph has all the edges that a maze can have."""
    border, cells = "+---" * side + "+", "|" + " " * (4 * side - 1) + "|"
    inside = [cells, "+   " * side + "+"] * (side - 1)
    return "\n".join([border.replace("---", "   ", 1), *inside, cells, border])


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for kind, text in ("level", open_level), ("maze", open_maze):
            paths = {side: Path(folder, f"{kind}{side}.txt") for side in (SMALL, LARGE, LIMIT)}
            for side, path in paths.items():
                path.write_text(text(side), encoding="utf-8")
            yield from _below_the_limit(kind, paths)
            yield _at_the_limit(kind, paths[LIMIT])


def _below_the_limit(kind: str, paths: dict[int, Path]) -> Iterator[Figure]:
    sides, seconds, size = (SMALL, LARGE), {}, {}
    loads = [partial(_load_with_graph, paths[side]) for side in sides]
    peers = [partial(nx.grid_2d_graph, side, side) for side in sides]
    times = best_times(*loads, *peers, rounds=9)
    for side, work, ours, theirs in zip(sides, loads, times[:2], times[2:], strict=True):
        seconds[side], size[side] = ours / side**2, _peak_bytes(work) / side**2
        yield Figure(
            f"Load a {side}×{side} {kind} with its graph, against grid_2d_graph",
            ours / theirs,
            at_most=BOUNDS[kind],
            detail=f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms",
        )
    growth = f"for each cell of a {kind}, {LARGE}×{LARGE} against {SMALL}×{SMALL}"
    yield Figure(
        f"Time {growth}",
        seconds[LARGE] / seconds[SMALL],
        at_most=2,
        detail=f"{seconds[LARGE] * 1e6:.1f} µs against {seconds[SMALL] * 1e6:.1f} µs",
    )
    yield Figure(
        f"Memory {growth}",
        size[LARGE] / size[SMALL],
        at_most=1.25,
        detail=f"{size[LARGE]:.0f} bytes against {size[SMALL]:.0f} bytes",
    )


def _at_the_limit(kind: str, path: Path) -> Figure:
    command = [sys.executable, "-c", _AT_THE_LIMIT, str(path)]
    size, seconds = subprocess.run(command, capture_output=True, check=True).stdout.split()
    return Figure(
        f"Memory of a process that has loaded a {LIMIT}×{LIMIT} {kind} with its graph",
        int(size) / 1e9,
        unit="GB",
        detail=f"{float(seconds):.1f} s of processor time",
    )


def _load_with_graph(path: Path) -> object:
    return load(path).graph


def _peak_bytes(function: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        function()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
