"""Dijkstra's algorithm by hand, in a maze of the student's own."""

from collections.abc import Callable
from itertools import count
from typing import Any

import networkx as nx

from kkgames.boards.cells import Cell
from kkgames.boards.generators.random_mazes import generate_maze
from kkgames.boards.maze import Maze
from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import SEARCHES, Exercise
from kkgames.checker.failure import Failure, shown
from kkgames.search.costs import is_number

_ROWS = range(10, 13)


def own_maze(student_id: str, term: str) -> Maze:
    """The student's maze. Case and spaces round the id do not count.

    All are about as hard: the trace has 10 to 12 rows, and some cell's cost improves on the way.
    """
    seeds = (f"{term} {str(student_id).strip().casefold()} {n}" for n in count())
    mazes = (generate_maze(4, 4, seed=seed, loops=0.6, low_walls=0.3, holes=0.3) for seed in seeds)
    return next(maze for maze in mazes if _is_fair(maze))


def _is_fair(maze: Maze) -> bool:
    cost, due = _costs(maze), _due(maze)
    nearest = {cell: min(maze.graph[cell], key=cost.__getitem__) for cell in due - {maze.start}}
    return len(due) in _ROWS and any(
        cost[near] + maze.graph[near][cell]["weight"] > cost[cell] for cell, near in nearest.items()
    )


def _costs(maze: Maze) -> dict[Cell, float]:
    return dict(nx.single_source_dijkstra_path_length(maze.graph, maze.start))


def _due(maze: Maze) -> set[Cell]:
    """The cells that are expanded however the ties are broken."""
    cost = _costs(maze)
    return {cell for cell in cost if cost[cell] < cost[maze.exit]} | {maze.exit}


def model_trace(maze: Maze) -> list[tuple[Cell, float]]:
    cost = _costs(maze)
    return sorted(((cell, cost[cell]) for cell in _due(maze)), key=lambda row: row[::-1])


def _rows_from(attempt: Attempt) -> list[tuple[Any, Any]]:
    rows = attempt()
    if not isinstance(rows, list | tuple) or not rows:
        raise Failure(f"It returned {shown(rows)}, not a list of rows.")
    for row in rows:
        match row:
            case [[int(), int()], cost] if is_number(cost):
                continue
        raise Failure(f"A row is a cell and its cost, as in `((2, 2), 0)`, not {shown(row)}.")
    return [(tuple(cell), cost) for cell, cost in rows]


def _test_form(attempt: Attempt, case: object) -> None:
    _rows_from(attempt)


trace_form = Exercise(
    "the form of your trace",
    ["form"],
    _test_form,
    remark=lambda attempt: "Only the form is checked here, not the cells or their costs.",
)


def mark_trace(function: Callable[[], Any], maze: Maze) -> tuple[float, str]:
    """The share of the marks that `function()` earns, and why.

    Rows count up to the first mistake, and any choice among ties is right. The start's row is
    free, and so earns nothing.
    """
    try:
        rows = _rows_from(Attempt(function, 200_000, SEARCHES))
    except Failure as failure:
        return 0.0, failure.observed
    left, due = _costs(maze), _due(maze)
    right, comment = 0, "The trace ends before the exit is expanded."
    for cell, cost in rows:
        least = min(left.values())
        if left.get(cell) != least or cost != least:
            choices = " or ".join(str(other) for other in sorted(left) if left[other] == least)
            comment = f"Row {right + 1} is {cell} at {cost}, but should be {choices} at {least}."
            break
        if cell == maze.exit:
            return 1.0, "The whole trace is right."
        del left[cell]
        right += 1
    earned = max(0, right - 1)
    return earned / (earned + len(due & left.keys())), comment
