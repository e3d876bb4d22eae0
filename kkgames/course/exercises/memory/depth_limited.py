"""Depth-limited search, which has three answers: a route, "cutoff", or None."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NoReturn

import networkx as nx

from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import Trip, across
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, explained_by, shown
from kkgames.checker.showing.report_pictures import RIGHT, YOURS, route_on, side_by_side
from kkgames.checker.shrinking import smaller
from kkgames.checker.watching.calls import with_arguments
from kkgames.course.exercises.memory import causes, rules, trips
from kkgames.course.exercises.searches.probes import Search, budget_for
from kkgames.search.routes import find_fault
from kkgames.words.english import counted

_CUTOFF = "cutoff"
_PROBING_LIMIT = 6  # moves: enough for the graphs on which causes are tried
_COMB = across(trips.comb())


def _trips(rng: Random) -> Iterator[Trip]:
    yield from trips.unweighted_trips(rng)
    yield _COMB


def _smaller(trip: Trip) -> Iterator[Trip]:
    if trip is not _COMB:
        yield from smaller(trip)


def _with_limit(attempt: Attempt, limit: int) -> Search:
    return Search(with_arguments(attempt.function, 3, limit), informed=False)


def _test(attempt: Attempt, trip: Trip) -> None:
    graph = trip.board.graph
    longest = max(len(path) - 1 for path in trips.paths_from(graph, [trip.start]))
    best = nx.single_source_shortest_path(graph, trip.start).get(trip.goal)
    for limit in range(longest + 2):
        answer = attempt(graph, trip.start, trip.goal, limit, budget=budget_for(graph))
        fail = partial(_fail, trip, limit, answer, best)
        says_cutoff = isinstance(answer, str) and answer == _CUTOFF
        if answer is not None and not says_cutoff:
            if fault := find_fault(graph, trip.start, trip.goal, answer):
                observed = f"it returned {shown(answer)}, which is no route from S to G."
                fail(fault.kind, observed, _why_no_route(trip, answer))
            if len(answer) - 1 > limit:
                observed = f"it returned a route of {counted(len(answer) - 1, 'move')}."
                fail("long", observed, _why_too_deep(len(answer) - 1, limit))
        elif best and len(best) - 1 <= limit:
            moves = counted(len(best) - 1, "move")
            observed = f"it returned {answer!r}, but there is a route of {moves}."
            fail("missed", observed, _why_missed(attempt, trip, len(best) - 1))
        elif best and not says_cutoff:
            fail(
                "none",
                "it returned None, which says that no limit would help. But a higher one would.",
                'If any path was stopped by the limit, the answer is `"cutoff"`, even when the '
                "paths after it were dead ends.",
            )
        elif says_cutoff and limit > longest:
            walks_back = causes.walks_back(_with_limit(attempt, _PROBING_LIMIT))
            fail(
                "cutoff",
                f"it returned 'cutoff', but no path is longer than {counted(longest, 'move')}.",
                causes.WALKS_BACK if walks_back else "If nothing was cut off, return `None`.",
            )
    if trip is _COMB:
        rules.holds_little(_with_limit(attempt, longest), trip)


def _why_too_deep(moves: int, limit: int) -> str:
    if moves == limit + 1:
        return "At the limit it may still find that it is on the goal, but may not move again."
    return "The limit does not stop it. A path has made `len(path) - 1` moves; a limit may be 0."


def _why_missed(attempt: Attempt, trip: Trip, moves: int) -> str:
    if moves == 0:
        return "It overlooks that the start may be the goal. The route is then just `[start]`."
    corridor = nx.path_graph([(0, col) for col in range(moves + 1)])
    searches = _with_limit(attempt, moves), _with_limit(attempt, moves + 1)
    answers = [search.on(corridor.copy(), (0, 0), (0, moves)).value for search in searches]
    found = [isinstance(answer, list | tuple) for answer in answers]
    if found == [False, True]:
        return "It stops one move too soon. The limit counts moves, not the nodes of the path."
    if causes.has_one_visited_set(_with_limit(attempt, _PROBING_LIMIT)):
        return causes.ONE_VISITED_SET
    if all(found):
        return (
            "It finds its way along a corridor, but not where there is a choice. When one "
            "neighbour brings no route, go on to the next."
        )
    return ""


def _why_no_route(trip: Trip, answer: Any) -> str:
    if not isinstance(answer, list | tuple) or not answer:
        return 'The three answers are a list of nodes, `"cutoff"` and `None`.'
    mendings = [
        (answer[::-1], "The route runs backwards, from the goal to the start."),
        ([trip.start, *answer], "It leaves out the start."),
        ([*answer, trip.goal], "It never adds the goal itself to the route."),
    ]
    for mended, cause in mendings:
        if not find_fault(trip.board.graph, trip.start, trip.goal, mended):
            return cause
    if (answer[0], answer[-1]) == (trip.start, trip.goal):
        return "Dead ends are left in the path. Take a node off again when you step back from it."
    return ""


def _fail(
    trip: Trip, limit: int, answer: Any, best: Any, kind: str, observed: str, cause: str
) -> NoReturn:
    right = best if best and len(best) - 1 <= limit else None
    marks = route_on(trip.board, answer, YOURS), route_on(trip.board, right, RIGHT)
    if right:
        note = counted(len(right) - 1, "move")
    else:
        note = '`"cutoff"`: the goal is further away' if best else "no route"
    notes = "" if isinstance(answer, list | tuple) else f"`{shown(answer)}`", note
    exhibits = side_by_side(trip.board, *marks, notes, start=trip.start, goal=trip.goal)
    with explained_by(lambda failure: Explanation(exhibits=exhibits)):
        raise Failure(f"With a limit of {limit}, {observed}", cause, kind=kind)


EXERCISES = [Exercise("depth_limited", _trips, _test, shrink=_smaller)]
