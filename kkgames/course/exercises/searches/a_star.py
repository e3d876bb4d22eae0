"""A*: first with consistent heuristics, and then with one that makes it reopen nodes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import networkx as nx

from kkgames.boards.board import Board
from kkgames.boards.level import Level
from kkgames.boards.maze import Maze
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import Heuristic, Trip, across, rough_maze
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Failure
from kkgames.checker.networks import network
from kkgames.course.exercises.searches.dijkstra import (
    crowded_trips,
    fraction_trips,
    maze_trips,
    triangle,
)
from kkgames.course.exercises.searches.faulty_searches import (
    ALL_RULES,
    COMMON_MISTAKES,
    SearchMistake,
    lookalike,
)
from kkgames.course.exercises.searches.following import follow
from kkgames.course.exercises.searches.heap_order import keeps_heap_in_order
from kkgames.course.exercises.searches.large_graphs import has_no_limit
from kkgames.course.exercises.searches.probes import Search, is_right_on
from kkgames.course.exercises.searches.route_test import (
    first_trips,
    judge,
    level_trips,
    network_trips,
    remark_on_waste,
)
from kkgames.course.exercises.searches.search_rules import (
    is_guided,
    keep_rule,
    misused_heuristic,
    open_field,
    ruled,
    saves_work,
    skips_stale_entries,
)
from kkgames.search import heuristics

# Small mazes that expose the mistakes below, and then a node that is never reopened.
_TRAPS = """
+---+   +
|   o   |
+   +   +
| M ~   |
+---+---+

+   +---+
|   ~   |
+~~~+~~~+
|       |
+---+---+

+---+   +---+
|   o       |
+~~~+---+   +
| M         |
+---+---+---+
"""
_REOPENING_TRAPS = """
+   +---+---+
|   o   o   |
+-o-+   +-o-+
|   o   o M |
+---+---+---+

+---+   +---+
|       ~   |
+   +---+   +
|           |
+~~~+   +   +
|     M ~   |
+---+---+---+
"""
# With the guesses `_by_rows`, (1, 1) has to be expanded three times.
_REOPENED_TWICE = [
    ((1, 0), (1, 1), 9),
    ((1, 0), (0, 1), 1),
    ((0, 1), (1, 1), 5),
    ((1, 0), (2, 1), 1),
    ((2, 1), (1, 1), 1),
    ((1, 1), (1, 2), 20),
    ((0, 1), (1, 2), 23),
]

_MISTAKES = [
    *COMMON_MISTAKES,
    SearchMistake(
        "It orders the frontier by the heuristic alone, which is greedy search. A* adds the cost "
        "so far.",
        priority="h",
        rules=ALL_RULES,
        stops_on_push=(False, True),
    ),
    SearchMistake(
        "The heuristic gets into the cost so far, so the guesses pile up along a route. Keep the "
        "true cost by itself, and add the guess only for the priority.",
        priority="h in g",
        rules=ALL_RULES,
    ),
    SearchMistake(
        "It compares a new way's f with the old way's g, so a better way seldom looks better. "
        "Compare costs so far with each other, without the guess.",
        rules=("f below g",),
    ),
    SearchMistake(
        "It compares a new way's g with the old way's f, so a dearer way can look better. "
        "Compare costs so far with each other, without the guess.",
        rules=("g below f",),
    ),
]
_ZERO_IS_NO_GOAL = (
    "A guess of 0 misleads it. The goal's guess is 0, but so may any other node's be: compare the "
    "node with the goal."
)
_GUESS_TOO_HEAVY = (
    "It is right with guesses that are well below the truth, but not with exact ones, so it makes "
    "more of a guess than it is. The priority is the cost so far plus the guess, with no factor."
)
_NEVER_REOPENS = (
    "It is right whenever the heuristic is consistent. This one is only admissible, so a node can "
    "be expanded before its cheapest way is known. When that way turns up, the node has to go "
    "back on the frontier."
)


def _usual(board: Board) -> Heuristic:
    return heuristics.knight if isinstance(board, Level) else heuristics.manhattan


def _no_guess(board: Board) -> Heuristic:
    return heuristics.zero


def _share_of_truth(share: Callable[[Any], float], board: Board) -> Heuristic:
    costs = dict(nx.all_pairs_dijkstra_path_length(board.graph))
    return lambda node, goal: share(node) * costs[node].get(goal, 0)


def _exact(board: Board) -> Heuristic:
    return _share_of_truth(lambda node: 1, board)


def _patchy(board: Board) -> Heuristic:
    """Admissible but far from consistent: exact on every third diagonal, and else no guess."""
    return _share_of_truth(lambda node: (node[0] - node[1]) % 3 == 0, board)


def _by_rows(board: Board) -> Heuristic:
    return _share_of_truth(lambda node: (0.5, 0, 0.75)[node[0]], board)


def _consistent_trips(rng: Random) -> Iterator[Trip]:
    trips = [*first_trips(), *maze_trips(rng, _TRAPS), *level_trips(rng, 10)]
    trips += network_trips(rng, 45, heaviest=9)
    trips += fraction_trips()
    guided = [replace(trip, guess=_usual) for trip in trips]
    yield from guided
    yield from (replace(trip, guess=_no_guess) for trip in trips[:12])
    yield across(triangle(100, 1, 98), _exact)  # With guesses 2% too heavy, the direct edge wins.
    yield from (ruled(trip, is_guided) for trip in guided[: len(guided) // 3])
    yield from (ruled(replace(t, guess=_usual), keeps_heap_in_order) for t in crowded_trips())
    field = Trip(open_field(), (3, 0), (3, 6), _usual)
    yield from (ruled(field, is_guided), ruled(field, saves_work), ruled(field, has_no_limit))


def _inconsistent_trips(rng: Random) -> Iterator[Trip]:
    yield from _consistent_trips(rng)
    trips = [across(Maze.parse(text), _patchy) for text in _REOPENING_TRAPS.split("\n\n")]
    trips += [across(rough_maze(rng, 5, 5), _patchy) for _ in range(15)]
    trips += [replace(trip, guess=_patchy) for trip in network_trips(rng, 30, heaviest=9)]
    yield from trips
    yield across(network(_REOPENED_TWICE, (1, 0), (1, 2)), _by_rows)
    for trip in maze_trips(Random("stale")):
        yield ruled(replace(trip, guess=_usual), skips_stale_entries)


def _test_astar(attempt: Attempt, trip: Trip) -> None:
    why = partial(_why_dearer, trip)
    try:
        asked = judge(attempt, trip, why, "weight", best_first=True)
    except Failure as failure:
        search = Search(attempt.function, informed=True)
        if trip.guess is _no_guess and _is_right_with(search, trip, lambda a, b: int(a != b)):
            failure.cause = _ZERO_IS_NO_GOAL
        raise
    route = attempt.outcome.value
    if not asked and route and len(route) > 2 and len(trip.board.graph[trip.start]) > 1:
        raise Failure(
            "Its route is right, but it never called `heuristic`.",
            "It makes no guess, like Dijkstra's algorithm, or one of its own, which need not suit "
            "the board. Order the frontier by the cost so far plus `heuristic(node, goal)`.",
            kind="unasked",
        )
    keep_rule(attempt, trip)


def _is_right_with(search: Search, trip: Trip, guess: Heuristic) -> bool:
    return is_right_on(search, trip.board.graph, trip.start, trip.goal, "weight", guess)


def _why_dearer(trip: Trip, search: Search) -> str:
    if trip.guess is _exact and _is_right_with(
        search, trip, _share_of_truth(lambda _: 0.5, trip.board)
    ):
        return _GUESS_TOO_HEAVY
    if trip.guess not in (_patchy, _by_rows):
        return lookalike(search, _MISTAKES) or misused_heuristic(search)
    # The consistent trips come first, so it has passed those.
    expanded = [expansion.node for expansion in follow(search, trip, parents=False).expansions]
    return _NEVER_REOPENS if len(expanded) == len(set(expanded)) else ""


_REMARK = partial(remark_on_waste, informed=True)

EXERCISES = [
    Exercise("astar", _consistent_trips, _test_astar, remark=_REMARK),
    Exercise("astar_reopening", _inconsistent_trips, _test_astar, remark=_REMARK),
]
