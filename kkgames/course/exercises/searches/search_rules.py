"""What the exercises ask of a search beyond a right route: that it is the search they name."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import networkx as nx

from kkgames.boards.maze import Maze
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import Trip, rough_maze
from kkgames.checker.failure import Exhibit, Explanation, Failure, FailureElsewhere
from kkgames.checker.showing.report_pictures import RIGHT, YOURS, cells_on, on_board
from kkgames.checker.watching import searches
from kkgames.course.exercises.searches.following import (
    ExpectedFrontier,
    Followed,
    can_be_followed,
    follow,
)
from kkgames.course.exercises.searches.probes import Search, work_of
from kkgames.course.exercises.searches.route_test import step_through
from kkgames.course.exercises.searches.wrong_steps import WrongStep, first_wrong_step
from kkgames.runner.budget import SourceLine
from kkgames.search import heuristics
from kkgames.search.costs import is_cheaper
from kkgames.words.english import counted

_STRAIGHT_THERE = [(3, col) for col in range(6)]  # across the open field


@dataclass(frozen=True, kw_only=True)
class RuledTrip(Trip):
    """A trip on which `rule` has to hold too. These come last: a wrong route matters more."""

    rule: Callable[[Search, Trip], None]


def ruled(trip: Trip, rule: Callable[[Search, Trip], None]) -> RuledTrip:
    return RuledTrip(trip.board, trip.start, trip.goal, trip.guess, rule=rule)


def keep_rule(attempt: Attempt, trip: Trip) -> None:
    if isinstance(trip, RuledTrip):
        trip.rule(Search(attempt.function, trip.guess is not None, attempt.count), trip)


def _expansions(
    heading: str, trip: Trip, nodes: Collection[Any], wrong: Collection[Any]
) -> Exhibit:
    marks = cells_on(trip.board, set(nodes), YOURS if wrong else RIGHT, wrong)
    picture = on_board(trip.board, *marks, start=trip.start, goal=trip.goal)
    return Exhibit(heading, picture, counted(len(nodes), "expansion"))


def is_guided(search: Search, trip: Trip) -> None:
    """A* expands no node whose cost plus guess is more than the cost of the cheapest route."""
    assert trip.guess
    guess, graph = trip.guess(trip.board), trip.board.graph
    costs = nx.single_source_dijkstra_path_length(graph, trip.start)
    if trip.goal not in costs:
        return
    least = costs[trip.goal]
    allowed = [
        node for node in costs if not is_cheaper(least, costs[node] + guess(node, trip.goal))
    ]
    expanded = {one.node for one in follow(search, trip, parents=False).expansions}
    needless = expanded - set(allowed)
    if not needless or not can_be_followed(search):
        return

    def explain(failure: Failure) -> Explanation:
        step = first_wrong_step(follow(search, trip), trip, "weight", wants_economy=True)
        exhibits = [
            _expansions("Yours", trip, expanded | {trip.goal}, needless),
            _expansions("A*, at most", trip, allowed, ()),
        ]
        button = step_through(search.function, trip, step)
        cause = _why_unguided(search)
        return Explanation(cause, exhibits, button, step.words if step else "")

    failure = Failure(
        f"Its route is right, but it is not A*: it expands {min(needless)}, which the guesses "
        f"rule out. No route through it can cost as little as {least}.",
        kind="unguided",
    )
    failure.explain = explain
    raise failure


def saves_work(search: Search, trip: Trip) -> None:
    """For a search that cannot be followed: a perfect guess has to save it some of its lines."""
    if can_be_followed(search):
        return
    field = nx.grid_2d_graph(13, 13)

    def work_of_searching(guess: Callable[[Any, Any], float]) -> int:
        far, near = (work_of(search, field, (6, 0), (6, col), guess) for col in (12, 1))
        return far - near

    if work_of_searching(heuristics.manhattan) > 0.7 * work_of_searching(heuristics.zero):
        cause = misused_heuristic(search)
        raise FailureElsewhere(
            "Its routes are right, but a perfect heuristic saves it no work.", cause
        )


def _why_unguided(search: Search) -> str:
    if cause := misused_heuristic(search):
        return cause
    run = follow(search, Trip(open_field(), (3, 0), (3, 6), lambda _: heuristics.manhattan))
    if [one.node for one in run.expansions][:6] == _STRAIGHT_THERE and len(run.expansions) > 20:
        return "It goes on after the goal has come off the frontier. It can stop there."
    return ""


def misused_heuristic(search: Search) -> str:
    """Told from what it asks the heuristic on an open field, and from where it goes there."""
    field, start, goal = open_field(), (3, 0), (3, 6)

    def run_with(sign: int) -> Followed:
        def guess(node: Any, goal: Any) -> float:
            return sign * heuristics.manhattan(node, goal)

        return follow(search, Trip(field, start, goal, lambda board: guess), parents=False)

    run = run_with(1)
    asked = set(run.guessed) - {(start, goal), (goal, start)}
    expanded = [one.node for one in run.expansions]
    if run.guessed and not asked:
        return (
            "It only ever asks for the guess from the start to the goal, so every node gets the "
            "same. Ask about the node that goes on the frontier."
        )
    if len(asked) < 3:
        return ""
    if all(start in pair for pair in asked):
        return "It asks the heuristic how far a node is from the start. Ask how far from the goal."
    if all(field.graph.has_edge(*pair) for pair in asked):
        return "It asks the heuristic about one move. Ask about the whole way to the goal."
    negated, blind = ([one.node for one in run_with(sign).expansions] for sign in (-1, 0))
    takes_least_first = all(field.graph.has_edge(start, node) for node in blind[1:4])
    if len(expanded) > 7 and negated == _STRAIGHT_THERE and takes_least_first:
        return "It subtracts the guess. The priority is the cost so far plus the guess."
    if len(expanded) > 7 and expanded == negated == blind:
        return (
            "It asks for guesses, but they make no difference to what it expands. Order the "
            "frontier by the cost so far plus the guess."
        )
    about = {node for node, to in asked if to == goal}
    if about and about <= set(expanded) and goal not in about:
        return (
            "It asks for the guess of the node that it is expanding. The priority of a "
            "neighbour needs the neighbour's own."
        )
    so_far = [heuristics.manhattan(start, node) for node in expanded]
    if len(expanded) > 7 and so_far == sorted(so_far) and max(so_far) < 7:
        return (
            "It expands the nodes in the order of their costs so far, and the guesses at most "
            "break ties. An entry has to begin with the sum of the two."
        )
    return ""


def open_field() -> Maze:
    return rough_maze(Random(0), 7, 7, walls=0, obstacles=0)


def skips_stale_entries(search: Search, trip: Trip) -> None:
    frontier, expanded = ExpectedFrontier(trip, "weight"), []
    for point, node in follow(search, trip, parents=False).expansions:
        if node == trip.goal or node not in frontier.costs:
            return  # It may go on to trace its route.
        expanded.append(node)
        if node not in frontier.waiting and can_be_followed(search):
            words = f"it expands {node} again, though it has found no better way there since."
            failure = Failure(
                "Its route is right, but it does not skip stale entries.",
                "When a node gets a better offer, its older entry still comes out later. That "
                "entry's cost is no longer the node's best, and it has to be passed over.",
                kind="stale",
            )
            button = step_through(search.function, trip, WrongStep(words, point, node))
            exhibit = _expansions("Yours, so far", trip, expanded, [node])
            failure.explain = partial(_fixed, Explanation("", [exhibit], button, words))
            raise failure
        frontier.expand(node)


def _fixed(explanation: Explanation, failure: Failure) -> Explanation:
    return explanation


def meets_in_the_middle(search: Search, trip: Trip) -> None:
    """Searching by turns, neither side gets much beyond half of the way."""
    out, back = (nx.shortest_path_length(trip.board.graph, end) for end in (trip.start, trip.goal))
    expanded = {one.node for one in follow(search, trip, parents=False).expansions}
    far = {node for node in expanded if min(out[node], back[node]) > out[trip.goal] / 2 + 1}
    if not far or not can_be_followed(search):
        return
    failure = Failure(
        f"Its route is right, but it expands {min(far)}, which is far from both ends.",
        "It does not search from the two ends by turns, or it does not stop when they meet.",
        kind="one way",
    )
    exhibit = _expansions("Yours", trip, expanded, far)
    button = step_through(search.function, trip)
    failure.explain = partial(_fixed, Explanation("", [exhibit], button))
    raise failure


def _sorting_in(search: Search, trip: Trip) -> list[tuple[str, SourceLine]]:
    return search.watched_by(searches.sorting, trip.board.graph.copy(), trip.start, trip.goal)[1]


def does_no_sorting(search: Search, trip: Trip) -> None:
    if used := _sorting_in(search, trip):
        name, line = used[0]
        raise Failure(
            f"Its route is right, but it calls `{name}`.",
            "The challenge allows no heap, no sorting and no `min`. Keep a bucket of nodes for "
            "each cost, and go through the costs in turn.",
            suspect=line,
        )


def takes_linear_time(search: Search, trip: Trip) -> None:
    """On a star every node waits at once, so a look through the frontier shows in the work."""

    def work(spokes: int) -> int:
        star: nx.Graph[Any] = nx.Graph()
        star.add_weighted_edges_from(((0, 0), (1, n), 1 + n % 3) for n in range(spokes))
        star.add_edge((1, 2), (2, 0), weight=3)
        return search.on(star, (0, 0), (2, 0)).work

    small, large = work(30), work(150)
    if large > 10 * small:
        raise FailureElsewhere(
            f"Its routes are right, but on a graph 5 times as large it does {large // small} "
            "times the work.",
            "It looks through many nodes to find the next one. With a bucket for each cost, the "
            "next one is simply there.",
        )
