"""Making a level to a brief: small, long to solve, with a trap and a wrong turn at the start."""

from collections.abc import Iterator

import networkx as nx

from kkgames.boards.cells import knight_moves
from kkgames.boards.generators import random_levels
from kkgames.boards.level import Level
from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Exhibit, Explanation, Failure, explained_by, shown
from kkgames.checker.showing.report_pictures import RIGHT, route_on
from kkgames.drawing.boards.any_board import picture_of
from kkgames.runner.borrowing import full_name
from kkgames.words.english import counted

_LARGEST_SIDE = 7
_FEWEST_MOVES = 8


def _level_of(attempt: Attempt) -> Level:
    answer = attempt()
    if not isinstance(answer, Level):
        cause = "`kk.Level.parse` makes a level from text." if isinstance(answer, str) else ""
        raise Failure(f"It returned {shown(answer)}, not a `kk.Level`.", cause)
    return answer


def _faults(level: Level) -> Iterator[str]:
    rows, cols = level.shape
    if max(rows, cols) > _LARGEST_SIDE:
        yield f"It is {rows}×{cols}, and has to fit within {_LARGEST_SIDE}×{_LARGEST_SIDE}."
    if (len(level.kings), len(level.exits)) != (1, 1):
        yield (
            f"It has {counted(len(level.kings), 'king')} and {counted(len(level.exits), 'exit')}, "
            "and needs one of each."
        )
    moves = level.distance()
    if moves is None:
        yield "It cannot be won: no route leads to an exit."
    elif moves < _FEWEST_MOVES:
        yield f"It can be won in {counted(int(moves), 'move')}, and has to take {_FEWEST_MOVES}."
    if level.zone.isdisjoint(knight_moves(level.start)):
        yield "It has no trap: none of the knight's first moves is fatal."
    if moves and all(level.distance(cell) == moves - 1 for cell in level.graph[level.start]):
        yield "It has no wrong turn: every safe first move begins a shortest route."


def _test_my_level(attempt: Attempt, case: None) -> None:
    level = _level_of(attempt)
    route = level.route()
    picture = picture_of(level, over=route_on(level, route, RIGHT))
    exhibit = Exhibit("Your level", picture, "With a shortest route." if route else "")
    with explained_by(lambda failure: Explanation(exhibits=[exhibit])):
        if faults := list(_faults(level)):
            raise Failure(" ".join(faults))


def _remark(attempt: Attempt) -> str:
    level = _level_of(attempt)
    (door,) = level.goals
    routes = len(list(nx.all_shortest_paths(level.graph, level.start, door)))
    return (
        f"Your level takes {level.distance()} moves, and has {counted(routes, 'shortest route')}."
    )


EXERCISES = [
    Exercise(
        "my_level",
        [None],
        _test_my_level,
        forbid=full_name(random_levels),
        remark=_remark,
    )
]
