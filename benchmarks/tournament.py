"""`kkgames tournament` on 200 notebooks; `python -m benchmarks.tournament 20` takes fewer."""

import csv
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

import kkgames as kk
from benchmarks.figure import Figure
from kkgames.classroom.student_code import needed_code, python_cells
from kkgames.runner.loading import load
from kkgames.runner.worker import choose_python
from kkgames.support.data import data_folder

MAZES = ["gournia", "zakros"]
_SAMPLE = 10
_MISHAPS = [
    "return kk.players.perfect(game)",
    "import time; time.sleep(3600)",
    "return sum(range(10**9)) * sum(range(10**9))",
    "import os; os._exit(3)",
    "globals().setdefault('kept', []).append(b'x' * 50_000_000); return game.legal_moves[0]",
]


def cells_of(number: int) -> list[str]:
    """Lesson 5 as solved, then a player of this student's own: the first few go wrong."""
    solved = json.loads((data_folder("notebooks") / "solutions/05-two-players.ipynb").read_bytes())
    cells = ["".join(cell["source"]) for cell in solved["cells"] if cell["cell_type"] == "code"]
    if number < len(_MISHAPS):
        return [*cells, f"def my_player(game):\n    {_MISHAPS[number]}"]
    player = f"""
def my_player(game):
    def guess(leaf):
        if leaf.over:
            return evaluate(leaf) * (1 + 1 / (len(leaf.history) - len(game.history)))
        to_exit = distance(leaf.maze, leaf.minotaur.cell, leaf.maze.exit)
        return evaluate(leaf) + {number % 67 / 33 - 0.9:.2f} * to_exit

    return best_move(game, {2 + number % 3}, guess)"""
    return [*cells, player]


def write_class(path: Path, size: int) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(size):
            cells = [{"cell_type": "code", "source": cell} for cell in cells_of(number)]
            name = f"Student {number}_{500 + number}_assignsubmission_file/05-two-players.ipynb"
            archive.writestr(name, json.dumps({"cells": cells}))


def measure(size: int = 200) -> Iterator[Figure]:
    choose_python()  # The setting up, which is done once, is not timed.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_class(folder / "class.zip", size)
        command = ["tournament", "class.zip", "-o", "out", "--seed", "1", "--mazes", *MAZES]
        seconds, megabytes = _run(command, folder)
        with (folder / "out" / "standings.csv").open(encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        games = len(kk.load_tournament(folder / "out").outcomes)
    forfeiting = sum(row["forfeited"] != "0" for row in rows)
    if (len(rows), forfeiting) != (size, len(_MISHAPS)):
        raise RuntimeError(f"{len(rows)} rows, of which {forfeiting} with forfeits")
    detail = f"{games:,} games on {psutil.cpu_count()} cores; {forfeiting} entrants misbehave"
    yield Figure(
        f"a tournament of {size} notebooks", seconds / 60, "min", at_most=12, detail=detail
    )
    yield Figure("its peak memory, all processes together", megabytes, "MB", at_most=1500)
    yield Figure(
        "its time for a game, over that of `kk.tournament` in one process",
        seconds / games / _seconds_per_game_in_one_process(),
        detail=f"the latter on the heats of {_SAMPLE} of the sound entrants",
    )


def _run(arguments: list[str], folder: Path) -> tuple[float, float]:
    began, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "kkgames", *arguments]
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.1)
    return time.perf_counter() - began, peak / 1e6


def _seconds_per_game_in_one_process() -> float:
    players = {}
    for number in range(len(_MISHAPS), len(_MISHAPS) + _SAMPLE):
        names: dict[str, object] = {}
        load(needed_code(python_cells(cells_of(number)), ["my_player"]), names)
        players[str(number)] = names["my_player"]
    began = time.perf_counter()
    results = kk.tournament(players, MAZES, against=["direct", "lookahead"], seed=1)
    return (time.perf_counter() - began) / len(results.outcomes)


if __name__ == "__main__":
    print(*measure(int(sys.argv[1])), sep="\n")
