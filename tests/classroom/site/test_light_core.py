"""What a student does needs none of the packages that a browser lacks."""

import subprocess
import sys
import time
import tracemalloc

import pytest

from kkgames.runner.budget import run
from kkgames.runner.guards import memory_watch

WITHOUT = """
import sys
for name in ("psutil", "matplotlib", "jupyterlab", "jupyter_server", "nbformat", "loky"):
    sys.modules[name] = None

import kkgames as kk
import kkgames.course.homework

for name in set(kk.__all__) - {"draw"}:
    getattr(kk, name)
level, maze = kk.load_level(1), kk.load_maze("gournia")
shown = [
    level, maze, kk.picture(maze, distances=True, route=True), kk.play(level), kk.play(maze),
    kk.explore(maze, "dijkstra"), kk.race(level, "bfs", "dfs"), kk.quiz(level, "bfs"),
    kk.edit(maze), kk.check("bfs", lambda graph, start, goal: [start, goal]),
]
for thing in shown:
    assert len(thing._repr_mimebundle_()) > 1, thing
"""


def test_playing_exploring_checking_and_pictures_need_no_heavy_package():
    ended = subprocess.run([sys.executable, "-c", WITHOUT], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr


@pytest.mark.parametrize("gauge", ["psutil", "tracing"])
def test_memory_is_watched_where_linux_cannot_be_asked(gauge, monkeypatch):
    import psutil

    gauges = {
        "psutil": lambda: memory_watch._SizeGauge(lambda: psutil.Process().memory_info().rss),
        "tracing": memory_watch._TracingGauge,
    }
    monkeypatch.setattr(memory_watch, "_best_gauge", gauges[gauge])

    def hoard(pieces):
        kept = []
        for _ in range(pieces):
            kept.append(b"x" * 10_000_000)
            time.sleep(0.002)

    assert run(hoard, 60, budget=1000).stop.kind == "memory"
    assert run(hoard, 12, budget=1000).error is None
    assert not tracemalloc.is_tracing()
