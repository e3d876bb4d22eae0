"""Measuring: the work that A* saves on one maze, and an experiment on many boards."""

from collections.abc import Iterator, Mapping, Sequence
from math import isclose
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from kkgames import search
from kkgames.boards.generators.random_mazes import generate_maze
from kkgames.boards.maze import Maze
from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import rough_maze
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Exhibit, Explanation, Failure, explained_by, shown
from kkgames.checker.showing.report_pictures import RIGHT, cells_on, on_board
from kkgames.search.heuristics import manhattan
from kkgames.search.trace import Trace


def _mazes(rng: Random) -> Iterator[Maze]:
    for side in (3, 4, 5, 6):
        yield from (rough_maze(rng, side, side, obstacles=0.25) for _ in range(3))


def _astar_and_dijkstra(maze: Maze) -> tuple[Trace, Trace]:
    trip = maze.graph, maze.start, maze.exit
    return search.astar(*trip, manhattan), search.dijkstra(*trip)


def _test_astar_share(attempt: Attempt, maze: Maze) -> None:
    guided, blind = _astar_and_dijkstra(maze)
    few, many = len(guided.expanded), len(blind.expanded)

    def explain(failure: Failure) -> Explanation:
        exhibits = []
        for name, trace in ("A*", guided), ("Dijkstra", blind):
            marks = cells_on(maze, trace.expanded, RIGHT, ())
            picture = on_board(maze, *marks, start=maze.start, goal=maze.exit)
            exhibits.append(Exhibit(name, picture, f"{len(trace.expanded)} expanded"))
        cause = _why_another_share(attempt) if failure.kind == "share" else ""
        return Explanation(cause, exhibits)

    with explained_by(explain):
        answer = attempt(Maze.parse(str(maze)))
        if not isinstance(answer, Real):
            raise Failure(f"It returned {shown(answer)}, not a number.", kind="type")
        if isclose(answer, few / many):
            return
        if any(answer == round(few / many, digits) for digits in range(1, 10)):
            observed = f"It returned {shown(answer)}, but the share is {few}/{many} = {few / many}."
            raise Failure(observed, "It rounds the share. Leave that to whoever prints it.")
        observed = f"It returned {float(answer):.6g}, but the share is {few}/{many}"
        raise Failure(f"{observed} = {few / many:.6g}.", kind="share")


def _why_another_share(attempt: Attempt) -> str:
    """On a small maze several slips give one number, so this is asked on one where none do."""
    maze = rough_maze(Random("telling"), 7, 7, obstacles=0.25)
    guided, blind = _astar_and_dijkstra(maze)
    few, many = len(guided.expanded), len(blind.expanded)
    slips = {
        many / few: "The fraction is upside down: A*'s work goes on top.",
        100 * few / many: "It is a share between 0 and 1, not a percentage.",
        1 - few / many: "That is the share that A* saves. Return the share that it needs.",
        len(guided) / len(blind): "`len(trace)` counts every small step. Count `trace.expanded`.",
        few / len(search.bfs(maze.graph, maze.start, maze.exit).expanded): (
            "It compares A* with breadth-first search, not Dijkstra."
        ),
        1: "Both searches find an equally good route. Compare what they expand, with A* guided "
        "by `manhattan`.",
        0: "`//` rounds down: divide with `/`.",
    }
    try:
        answer = attempt(maze)
    except Failure:
        return ""
    if not isinstance(answer, Real):
        return ""
    return next((cause for value, cause in slips.items() if isclose(answer, value)), "")


class _Design(NamedTuple):
    settings: Sequence[int]
    seeds: Sequence[int]


def _designs(rng: Random) -> Iterator[_Design]:
    yield from (_Design([3], [7]), _Design([3], [7, 8]), _Design([3, 4], [7, 8]))
    yield _Design([5, 3, 4], range(3))
    yield _Design([3], [8, 7, 8])
    yield _Design(chance.sample(rng, range(3, 7), 2), chance.sample(rng, range(100), 4))


def _test_experiment(attempt: Attempt, design: _Design) -> None:
    made: list[tuple[Any, Any]] = []

    def make_board(size: int, seed: int) -> Maze:
        made.append((size, seed))
        return generate_maze(size, size, seed=seed)

    def measure(maze: Maze) -> int:
        """A number that differs from maze to maze, so that no mix-up can go unnoticed."""
        return int(sum(row * 7 + col**2 for row, col in maze.graph for _ in maze.graph[row, col]))

    right = {s: [measure(make_board(s, seed)) for seed in design.seeds] for s in design.settings}
    wanted = set(made)
    made.clear()

    def explain(failure: Failure) -> Explanation:
        if made and made[0] not in wanted and made[0][::-1] in wanted:
            return Explanation("`make_board` takes the setting first, and then the seed.")
        if unused := [
            pair for pair in sorted(wanted) if pair not in made and made and not failure.kind
        ]:
            return Explanation(step=f"it never calls `make_board{unused[0]}`.")
        return Explanation()

    with explained_by(explain):
        answer = attempt(make_board, measure, list(design.settings), list(design.seeds))
        if not isinstance(answer, Mapping) or set(answer) != set(right):
            raise Failure(f"It returned {shown(answer)}, not a dictionary with a key per setting.")
        for setting, values in right.items():
            found = answer[setting]
            if isinstance(found, Real):
                cause = "Keep a list of every seed's measurement: one number hides the spread."
            elif list(found) == values:
                continue
            elif len(found) > len(values) and len(right) > 1:
                cause = "The settings share one list. Start a new one for each."
            else:
                cause = ""
            observed = f"For {setting} it gives {shown(found)}, but the measurements are {values}."
            raise Failure(observed, cause)


EXERCISES = [
    Exercise("astar_share", _mazes, _test_astar_share, forbid=()),
    Exercise("experiment", _designs, _test_experiment, forbid=()),
]
