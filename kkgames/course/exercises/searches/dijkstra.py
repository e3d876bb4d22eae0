"""Dijkstra's algorithm: the cost of a route, and the search itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from random import Random

from kkgames import search
from kkgames.boards.cells import Cell
from kkgames.boards.maze import Maze
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import Trip, across, rough_maze
from kkgames.checker.exercise import SEARCHES, Exercise
from kkgames.checker.failure import Exhibit, Explanation, Failure, explained_by, shown
from kkgames.checker.networks import Network, network
from kkgames.checker.showing.report_pictures import RIGHT, on_board, route_on
from kkgames.checker.shrinking import smaller
from kkgames.course.exercises.searches.faulty_searches import (
    ALL_RULES,
    COMMON_MISTAKES,
    SearchMistake,
    lookalike,
)
from kkgames.course.exercises.searches.heap_order import keeps_heap_in_order
from kkgames.course.exercises.searches.large_graphs import has_no_limit
from kkgames.course.exercises.searches.route_test import (
    first_trips,
    judge,
    level_trips,
    network_trips,
    remark_on_waste,
)
from kkgames.course.exercises.searches.search_rules import (
    does_no_sorting,
    keep_rule,
    ruled,
    skips_stale_entries,
    takes_linear_time,
)
from kkgames.runner.borrowing import full_name
from kkgames.search.costs import is_number

# Mazes of at most twelve cells that between them expose every mistake below, whatever the seed.
_TRAPS = """
+   +---+
|   o   |
+   +   +
|   ~   |
+---+---+

+   +---+
|   o   |
+~~~+~~~+
|       |
+---+---+

+---+---+   +
|   o       |
+   +~~~+~~~+
| M o       |
+---+---+---+

+   +---+---+
|   o   o M |
+   +~~~+~~~+
|           |
+---+---+---+

+---+---+---+
|       ~   |
+   +~~~+   +
| M o   o   |
+---+---+   +
"""

# A search goes wrong here if (1, 1) keeps its place on the frontier when its cost falls.
_TIE = [
    ((0, 0), (0, 1), 1),
    ((0, 0), (1, 0), 1),
    ((0, 1), (0, 2), 3),
    ((0, 1), (1, 1), 3),
    ((1, 0), (1, 1), 1),
    ((1, 1), (0, 2), 1),
]

_MISTAKES = [
    *COMMON_MISTAKES,
    SearchMistake(
        "It orders the frontier by the weight of the last edge alone, as Prim's algorithm does. "
        "Dijkstra's orders it by the cost of the whole way from the start.",
        priority="edge",
        rules=ALL_RULES,
    ),
]


def maze_trips(rng: Random, more_traps: str = "") -> Iterator[Trip]:
    traps = f"{more_traps}\n{_TRAPS}".strip().split("\n\n")
    yield from (across(Maze.parse(text)) for text in traps if text.strip())
    for rows, cols, count in (3, 4, 30), (5, 5, 10), (7, 7, 5):
        yield from (across(rough_maze(rng, rows, cols)) for _ in range(count))


def crowded_trips() -> Iterator[Trip]:
    """Many nodes wait at once in these mazes, and many of them get a better offer."""
    yield from (across(rough_maze(Random(n), 9, 9, walls=0.05, obstacles=0.7)) for n in range(4))


def fraction_trips() -> Iterator[Trip]:
    """Rounded down or to the nearest, these weights make the dearer way look cheaper."""
    for direct, first, second in (4.25, 1.75, 2.75), (4.75, 1.75, 2.75), (4.25, 1.25, 3.25):
        yield across(triangle(direct, first, second))


def _close_trips() -> Iterator[Trip]:
    """The two ways differ by so little, or cost so much, that only exact costs tell them apart."""
    for weights in (0.202, 0.1, 0.101), (0.201, 0.101, 0.101), (5000, 2000, 2000):
        yield across(triangle(*weights))
    # The first again, with the goal as the start's last neighbour: a tie may go either way.
    edges = [((0, 0), (0, 1), 0.1), ((0, 0), (1, 0), 0.202), ((0, 1), (1, 0), 0.101)]
    yield across(network(edges, (0, 0), (1, 0)))


def triangle(direct: float, first: float, second: float) -> Network:
    """One edge leads straight from the start to the goal, and two lead round."""
    edges = [((0, 0), (0, 1), direct), ((0, 0), (1, 0), first), ((1, 0), (0, 1), second)]
    return network(edges, (0, 0), (0, 1))


def _any_weights(rng: Random) -> Iterator[Trip]:
    yield from _small_weights(rng)
    yield ruled(next(first_trips()), has_no_limit)
    yield from network_trips(rng, 20, heaviest=9)
    yield from fraction_trips()
    yield from _close_trips()


def _small_weights(rng: Random) -> Iterator[Trip]:
    """Every weight is 1, 2 or 3."""
    yield from first_trips()
    yield from maze_trips(rng)
    yield from level_trips(rng, 5)
    yield from network_trips(rng, 30, heaviest=3)
    yield across(triangle(3, 1, 1))
    yield from (across(network(edges, (0, 0), (0, 2))) for edges in (_TIE, _TIE[::-1]))
    yield from (ruled(trip, keeps_heap_in_order) for trip in crowded_trips())


def _bucket_trips(rng: Random) -> Iterator[Trip]:
    trips = list(_small_weights(rng))
    yield from trips
    yield ruled(trips[0], partial(has_no_limit, dear_moves=False))
    yield from (ruled(trip, does_no_sorting) for trip in trips[:20])
    yield ruled(trips[0], takes_linear_time)
    yield from (ruled(trip, skips_stale_entries) for trip in maze_trips(Random("stale")))


@dataclass(frozen=True, kw_only=True)
class _Detour(Trip):
    """A route need not be a cheapest one, and may even come back to a node."""

    route: tuple[Cell, ...]


def _routes(rng: Random) -> Iterator[Trip]:
    # Each of the likely slips gives a different total in this corridor.
    corridor = across(Maze.parse("+-+-+-+-+-+\n|Mo ~ o ~\n+-+-+-+-+-+"))
    yield corridor
    yield from maze_trips(rng)
    yield Trip(corridor.board, corridor.start, corridor.start)
    square = Maze.parse("+-+-+\n|M~\n+o+ +\n| ~ |\n+-+-+")
    for route in ((0, 0), (1, 0), (1, 1), (0, 1)), ((0, 0), (1, 0), (0, 0), (1, 0), (1, 1)):
        yield _Detour(square, route[0], route[-1], route=route)


def _test_route_cost(attempt: Attempt, trip: Trip) -> None:
    board = trip.board
    route = [trip.start] if trip.start == trip.goal else board.route() or []
    if isinstance(trip, _Detour):
        route = list(trip.route)
    weights = [board.graph[a][b]["weight"] for a, b in pairwise(route)]
    total, terms = sum(weights), " + ".join(map(str, weights))

    def explain(failure: Failure) -> Explanation:
        picture = on_board(board, *route_on(board, route, RIGHT), start=trip.start, goal=trip.goal)
        cause = "" if weights else "A route of one node has no moves, and so costs 0."
        return Explanation(cause, [Exhibit("The route", picture, terms)])

    with explained_by(explain):
        answer = attempt(board.graph, list(route), budget=20_000)
        if is_number(answer) and answer == total:
            return
        causes = [
            (len(weights), "It counts the moves, but they do not all cost 1: add their weights."),
            (len(route), "It counts the nodes, where it should add the weights of the edges."),
            (sum(weights[:-1]), "It leaves out the last move."),
            (sum(weights[1:]), "It leaves out the first move."),
        ]
        fitting = [words for wrong, words in causes if is_number(answer) and answer == wrong]
        observed = f"It returned {shown(answer)}, but the route costs {total}."
        raise Failure(observed, fitting[0] if weights and len(fitting) == 1 else "")


def _test_dijkstra(attempt: Attempt, trip: Trip) -> None:
    judge(attempt, trip, partial(lookalike, mistakes=_MISTAKES), "weight", best_first=True)
    keep_rule(attempt, trip)


EXERCISES = [
    Exercise(
        "route_cost",
        _routes,
        _test_route_cost,
        shrink=lambda trip: iter(()) if isinstance(trip, _Detour) else smaller(trip),
        forbid=(*SEARCHES, "networkx.classes.function.path_weight", full_name(search)),
    ),
    Exercise("dijkstra", _any_weights, _test_dijkstra, remark=remark_on_waste),
    Exercise("dijkstra_buckets", _bucket_trips, _test_dijkstra),
]
