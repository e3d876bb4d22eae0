"""The test of `distances`: the moves from a start to every node in reach."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import networkx as nx

from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import Trip
from kkgames.checker.failure import Explanation, Failure, explained_by, shown
from kkgames.checker.showing.report_pictures import RIGHT, YOURS, numbers_on, side_by_side
from kkgames.checker.watching.calls import with_arguments
from kkgames.course.exercises.searches.common_causes import why_it_never_answers
from kkgames.course.exercises.searches.following import can_be_followed, follow
from kkgames.course.exercises.searches.probes import (
    Search,
    budget_for,
    has_weights,
    with_unit_weights,
)

OVERWRITTEN = "is overwritten by a later visit. The first visit comes by a shortest route: keep it."
_READS_WEIGHTS = "It goes by the weights of the edges. Here every move counts as one."
_COUNTS_NODES = (
    "Its counter goes up with every node that it expands, and not with every layer. A node is "
    "one move further than the node that finds it."
)


def test_distances(attempt: Attempt, trip: Trip) -> None:
    graph = trip.board.graph
    with explained_by(partial(_why_no_distances, attempt.function, trip)):
        answer = attempt(graph, trip.start, budget=budget_for(graph))
    if not isinstance(answer, Mapping):
        raise Failure(f"It returned {shown(answer)}, not a dictionary of distances.", kind="type")
    right = nx.single_source_shortest_path_length(graph, trip.start)
    faults = [
        *(f"It gives no distance for {node}, which is {right[node]} away." for node in right
          if node not in answer),
        *(f"It gives a distance for {shown(node)}, which cannot be reached." for node in answer
          if node not in right),
        *(f"It puts {node} at {shown(answer[node])}, but the distance is {right[node]}."
          for node in right if answer.get(node, right[node]) != right[node]),
    ]  # fmt: skip
    if faults and has_weights(graph) and attempt(with_unit_weights(graph), trip.start) == right:
        raise Failure(faults[0], _READS_WEIGHTS)
    if faults:
        with explained_by(partial(_explain, attempt.function, trip, answer, right)):
            raise Failure(faults[0], _why_these_distances(answer, right, trip))


def _as_a_search(function: Callable[..., Any]) -> Search:
    return Search(with_arguments(function, 2), informed=False)


def _why_no_distances(function: Callable[..., Any], trip: Trip, failure: Failure) -> Explanation:
    """It crashed or ran on, and for that it has the same reasons as a search for a goal."""
    search = _as_a_search(function)
    return Explanation(why_it_never_answers(search, trip, failure, follow(search, trip)))


def _why_these_distances(answer: Mapping[Any, Any], right: Mapping[Any, int], trip: Trip) -> str:
    if {**answer, trip.start: 0} == right and answer.get(trip.start) == 2:
        return (
            "It finds the start again from a neighbour, and takes it for a new node. The start "
            "has to count as seen from the beginning, at distance 0; and mind that 0 is false."
        )
    if {**answer, trip.start: 0} == right:
        return "The start has to be in the dictionary from the beginning, at distance 0."
    if answer == {node: distance + 1 for node, distance in right.items()}:
        return "It counts squares and not moves: the start is at distance 0."
    if all(answer.get(node) == distance for node, distance in right.items()):
        return "Leave out the nodes that cannot be reached."
    if answer.keys() == right.keys() and all(_is_by_some_way(node, answer, trip) for node in right):
        return f"Either it does not go layer by layer, or a node's distance {OVERWRITTEN}"
    return ""


def _is_by_some_way(node: Any, answer: Mapping[Any, Any], trip: Trip) -> bool:
    """Whether a distance is one more than a neighbour's, as it is along any way from the start."""
    if node == trip.start:
        return bool(answer[node] == 0)
    return any(answer[node] == answer[near] + 1 for near in trip.board.graph[node])


def _explain(
    function: Callable[..., Any],
    trip: Trip,
    answer: Mapping[Any, Any],
    right: Mapping[Any, int],
    failure: Failure,
) -> Explanation:
    yours, correct = (
        [numbers_on(trip.board, {node: shown(n) for node, n in distances.items()}, colour)]
        for distances, colour in ((answer, YOURS), (right, RIGHT))
    )
    exhibits = side_by_side(trip.board, yours, correct, start=trip.start)
    search = _as_a_search(function)
    run = follow(search, trip, parents=False)
    if run.outcome.value != answer or not can_be_followed(search):
        return Explanation("", exhibits)
    expanded = list(dict.fromkeys(expansion.node for expansion in run.expansions))
    cause = _COUNTS_NODES if _counts_expansions(expanded, trip, answer) else ""
    return Explanation(cause, exhibits, step=_first_wrong_step(expanded, trip, answer, right))


def _counts_expansions(expanded: list[Any], trip: Trip, answer: Mapping[Any, Any]) -> bool:
    counts = {trip.start: 0}
    for count, node in enumerate(expanded, start=1):
        for near in trip.board.graph[node]:
            counts.setdefault(near, count)
    return len(expanded) > 2 and answer == counts


def _first_wrong_step(
    expanded: list[Any], trip: Trip, answer: Mapping[Any, Any], right: Mapping[Any, int]
) -> str:
    graph, waiting, reached = trip.board.graph, [trip.start], {trip.start}
    if answer.get(trip.start) != 0:
        return ""
    for node in expanded:
        if node not in waiting:
            return ""
        first, at = waiting[0], f"{node}, at {right[node]},"
        if right[node] > right[first]:
            return f"it expands {at} while {first} waits at {right[first]}."
        waiting.remove(node)
        found = [near for near in graph[node] if near not in reached]
        for near in found:
            if answer.get(near) != right[near]:
                ends = f"at {shown(answer[near])}" if near in answer else "with no distance"
                return f"expanding {at} finds {near} one move further, but that ends up {ends}."
        waiting += found
        reached.update(found)
    needed = [node for node in waiting if any(near not in answer for near in graph[node])]
    return f"it stops, and {needed[0]} is never expanded." if needed else ""
