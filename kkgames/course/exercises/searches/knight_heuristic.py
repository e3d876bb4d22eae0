"""A heuristic for the knight, tested directly against true distances.

Running A* with it would not do: an overestimate seldom changes the route that A* finds.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from math import ceil, floor, isclose
from random import Random
from typing import NamedTuple

import networkx as nx

from kkgames import search
from kkgames.boards.cells import Cell
from kkgames.boards.formats.level_text import level_text
from kkgames.boards.level import Level
from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import SEARCHES, Exercise
from kkgames.checker.failure import Exhibit, Explanation, Failure, explained_by, shown
from kkgames.checker.showing.report_pictures import RIGHT, on_board, route_on
from kkgames.runner.borrowing import full_name
from kkgames.search import heuristics
from kkgames.search.costs import format_cost, is_cheaper, is_number
from kkgames.words.english import counted

_SIDE = 24
_MOST_LINES = 2_000  # Stepping towards the goal takes fewer, and searching for it many more.
_CORNERS = (0, 0), (15, 15), (0, 15), (15, 0)
_FAR = [(start, (15 - start[0], 15 - start[1])) for start in _CORNERS]  # in each direction
_ROUNDINGS: list[Callable[[float], float]] = [float, ceil, floor, round]
# With how much of each a jump can cover.
_DISTANCES = [
    (heuristics.manhattan, "the Manhattan distance", 3, "three squares"),
    (heuristics.chebyshev, "a king's distance", 2, "two squares"),
    (heuristics.euclidean, "the straight-line distance", 5**0.5, "√5"),
]


@dataclass(frozen=True)
class _Pair:
    """Two squares of a board with no gaps, where a knight's way is as short as it can be."""

    start: Cell
    goal: Cell

    @property
    def route(self) -> list[Cell]:
        return _routes_to(self.goal)[self.start][::-1]

    @property
    def board(self) -> Level:
        """A level of just the squares that a shortest route uses."""
        door = self.goal if self.goal != self.start else (self.goal[0] + 1, self.goal[1] + 2)
        rows, cols = (max(axis) + 1 for axis in zip(*self.route, door, strict=True))
        return Level.parse(level_text((rows, cols), self.route, self.start, (), [door]))


class _Distant(NamedTuple):
    """Two squares too far apart to draw, between which no jump is wasted."""

    start: Cell
    goal: Cell

    @property
    def moves(self) -> int:
        rows, cols = (abs(a - b) for a, b in zip(self.start, self.goal, strict=True))
        return max(rows // 2, cols // 2, (rows + cols) // 3)


@cache
def _open_board() -> Level:
    squares = set(product(range(_SIDE), range(_SIDE)))
    return Level.parse(level_text((_SIDE, _SIDE), squares, _CORNERS[0], (), [_CORNERS[1]]))


@cache
def _routes_to(goal: Cell) -> dict[Cell, list[Cell]]:
    return dict(nx.single_source_shortest_path(_open_board().graph, goal))


def _pairs(rng: Random) -> Iterator[_Pair | _Distant]:
    yield _Pair((0, 0), (1, 2))
    yield _Pair((1, 2), (1, 2))
    # Every way of being a few squares off, on the smallest board first.
    for side, goal in (4, (0, 0)), (5, (2, 2)), (13, (6, 6)):
        yield from (_Pair(square, goal) for square in product(range(side), range(side)))
    for goal in (0, 0), (0, _SIDE - 1), (_SIDE - 1, 0), (12, 11):
        for _ in range(40):
            yield _Pair((chance.below(rng, _SIDE), chance.below(rng, _SIDE)), goal)
    yield from (_Pair(*ends) for ends in _FAR)
    for rows, cols in (40, 80), (80, 40), (90, 90), (0, 120), (120, 0):
        yield from (_Distant((0, 0), (rows, cols)), _Distant((rows, cols), (0, 0)))


def _guess(attempt: Attempt, pair: _Pair | _Distant) -> float:
    answer = attempt(pair.start, pair.goal)
    if not is_number(answer):
        cause = "A `return` is missing." if answer is None else ""
        raise Failure(f"It returned {shown(answer)}, which is no number.", cause)
    return float(answer)


def _test_distant(attempt: Attempt, pair: _Distant) -> None:
    guess = _guess(attempt, pair)
    if attempt.outcome.work > _MOST_LINES:
        raise Failure(
            f"It runs {attempt.outcome.work:,} lines for one guess.",
            "It searches, and so costs A* more than it saves. Use arithmetic.",
        )
    if guess < 0 or is_cheaper(pair.moves, guess):
        raise Failure(
            f"It guesses {format_cost(guess)} from {pair.start} to {pair.goal}, but a knight "
            f"needs {pair.moves} moves."
        )


def _test(attempt: Attempt, pair: _Pair | _Distant) -> None:
    if isinstance(pair, _Distant):
        return _test_distant(attempt, pair)
    moves = len(pair.route) - 1

    def explain(failure: Failure) -> Explanation:
        board = pair.board
        marks = route_on(board, pair.route, RIGHT)
        picture = on_board(board, *marks, start=pair.start, goal=pair.goal)
        exhibit = Exhibit("The true way", picture, counted(moves, "move"))
        step = _too_large_a_drop(attempt, pair) if failure.kind == "too high" else ""
        return Explanation(exhibits=[exhibit], step=step)

    with explained_by(explain):
        nearby = _nearby_guess(attempt) if (pair.start, pair.goal) in _FAR else None
        guess = _guess(attempt, pair)
        said = f"It guesses {format_cost(guess)} from {pair.start} to {pair.goal}"
        if moves == 0 and guess != 0:
            raise Failure(f"{said}.", "At the goal no moves are left, so the guess has to be 0.")
        if guess < 0:
            cause = "A difference of rows or columns can be negative: is an `abs` missing?"
            raise Failure(f"{said}, but no way has fewer than 0 moves.", cause)
        if is_cheaper(float(moves), guess):
            observed = f"{said}, but a knight needs only {counted(moves, 'move')}: an overestimate."
            raise Failure(observed, _why_too_high(attempt), kind="too high")
        if nearby is not None and guess <= nearby:
            raise Failure(
                f"{said}, which is {moves} moves away: no more than it guesses close to the goal.",
                "A guess that is the same however far the goal is never overestimates, but it "
                "cannot guide A* either. Make it grow with the distance.",
            )


def _nearby_guess(attempt: Attempt) -> float:
    return max(_guess(attempt, _Pair((4, 4), goal)) for goal in [(5, 6), (4, 6), (5, 5), (4, 5)])


def _too_large_a_drop(attempt: Attempt, pair: _Pair) -> str:
    """Every overestimate has one, unless the guess at the goal is too high itself."""
    with suppress(Failure):
        for a, b in pairwise(pair.route):
            before, after = (_guess(attempt, _Pair(square, pair.goal)) for square in (a, b))
            if is_cheaper(after + 1, before):
                return (
                    f"the jump from {a} to {b} is one move, but its guess falls from "
                    f"{format_cost(before)} to {format_cost(after)}."
                )
    return ""


def _why_too_high(attempt: Attempt) -> str:
    pairs = [_Pair((0, 0), (1, 2)), _Pair((7, 2), (3, 3)), _Pair((2, 9), (8, 1))]
    pairs += [_Pair((20, 3), (0, 0)), _Pair((1, 1), (22, 23)), _Pair((5, 0), (5, 17))]
    call = attempt.call
    try:
        guesses = [_guess(attempt, pair) for pair in pairs]
    except Failure:
        return ""
    finally:
        attempt.call = call
    for known, name, gain, words in _DISTANCES:
        distances = [known(pair.start, pair.goal) for pair in pairs]
        for divisor, rounded in product((1, 1.5, 2, 5**0.5), _ROUNDINGS):
            fits = [rounded(distance / divisor) for distance in distances]
            if divisor < gain and all(map(isclose, guesses, fits)):
                if divisor == 1:
                    return f"This is {name}, but one jump covers {words} of that."
                return f"It divides {name} by too little: one jump covers {words} of that."
    return ""


def _remark(attempt: Attempt) -> str:
    pairs = [_Pair(square, (0, 0)) for square in product(range(8), range(8))]
    share = sum(_guess(attempt, pair) for pair in pairs) / sum(len(p.route) - 1 for p in pairs)
    graph = _open_board().graph.subgraph(product(range(12), range(12))).copy()
    guesses = {square: _guess(attempt, _Pair(square, (11, 9))) for square in graph}
    yours, blind, shipped = (
        len(search.astar(graph, (0, 1), (11, 9), guess).expanded)
        for guess in (lambda node, goal: guesses[node], heuristics.zero, heuristics.knight)
    )
    return (
        f"Towards the corner of a chessboard its guesses come to {share:.0%} of the true "
        f"distances. Across a board of 12×12, A* expands {yours} nodes with it, {blind} with no "
        f"guess, and {shipped} with `kk.heuristics.knight`. {_grade(yours / blind)}"
    )


def _grade(share_of_work: float) -> str:
    if share_of_work > 0.85:
        return "It saves next to nothing: make the guesses as large as they can safely be."
    if share_of_work > 0.5:
        return "It saves some work, and larger guesses would save much more."
    return "It saves most of the work."


EXERCISES = [
    Exercise(
        "knight_heuristic",
        _pairs,
        _test,
        remark=_remark,
        forbid=(*SEARCHES, full_name(heuristics.knight)),
    )
]
