"""How long a lecturer waits for a graph's picture, and for a class's worksheets."""

import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure, best_times
from kkgames.classroom.worksheets.writing import write_worksheets
from kkgames.drawing.picture import picture
from kkgames.search.choosing import solve
from tests.drawing.road_maps import road_map


def measure(variants: int = 200) -> Iterator[Figure]:
    maps = [road_map(seed, 20, 2, pos=seed % 2 == 0) for seed in range(10)]
    times = best_times(*(partial(picture, solve(one, "astar")) for one in maps), rounds=2)
    what, worst = "laying out 20 towns and 40 roads", f"median of 10; at worst {max(times):.2f} s"
    yield Figure(what, statistics.median(times), "s", at_most=0.5, detail=worst)
    with tempfile.TemporaryDirectory() as folder:
        write = partial(write_worksheets, "astar", Path(folder), variants, "1", overwrite=True)
        [seconds] = best_times(write, rounds=1)
    yield Figure(f"{variants} variants of an A* worksheet, with keys", seconds, "s", at_most=60)
