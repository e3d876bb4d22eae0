"""The likely causes that any search can have, each named only on its own evidence."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import count, groupby, pairwise
from queue import Empty
from typing import Any

import networkx as nx

from kkgames.checker.cases import Trip
from kkgames.checker.failure import Failure, Reason
from kkgames.checker.watching import searches
from kkgames.checker.watching.calls import run_to_the_end
from kkgames.checker.watching.reach import has_store
from kkgames.course.exercises.searches.crash_causes import is_raised_on_purpose, why_it_crashed
from kkgames.course.exercises.searches.following import Followed
from kkgames.course.exercises.searches.probes import (
    Search,
    fault_in,
    is_right_on,
    looks_of,
    with_unit_weights,
)
from kkgames.runner.budget import CallResult
from kkgames.runner.stops import StopKind
from kkgames.search.costs import is_number
from kkgames.search.problem import Graph
from kkgames.search.routes import RouteFault, find_fault

_UNUSED_ROWS = count(1000, 1000)
_MANY_LOOKS = 50
_TAKEN_APART = (
    "`deque(start)`, `set(start)` and `list(start)` take the tuple apart, into its row and its "
    "column. To hold the node itself, put it in a list first: `[start]`."
)
# What comes of taking from an empty frontier, or of tracing a route that was never found.
_RUNNING_OUT = (LookupError, ValueError, TypeError, AttributeError, Empty)


def common_cause(
    search: Search,
    trip: Trip,
    failure: Failure,
    fault: RouteFault | None,
    weight: str | None,
    run: Followed,
) -> str:
    outcome = failure.outcome
    if failure.cause or outcome is None or isinstance(outcome.error, MemoryError):
        return ""
    if _keeps_state(search, trip, weight):
        return (
            "It remembers something from one call to the next: it gets this board right only the "
            "first time. Look for a global variable, or a default such as `visited=set()`, which "
            "Python makes just once."
        )
    if _takes_the_start_apart(search):
        return _TAKEN_APART
    if failure.reason is Reason.ENDLESS and (cause := _why_endless(search, trip, run)):
        return cause
    if trip.start == trip.goal and _is_right_elsewhere(search, trip):
        return "It overlooks that the start may be the goal. The route is then just `[start]`."
    reachable = nx.has_path(trip.board.graph, trip.start, trip.goal)
    if not reachable and _is_right_elsewhere(search, trip):
        return _why_wrong_without_a_route(trip, outcome)
    if outcome.error is not None:
        return why_it_crashed(trip, outcome, run)
    if fault and outcome.value is None and f"{trip.goal}]" in outcome.printed:
        return "If that is the route that it prints, it has to `return` it as well."
    return _why_no_route(trip, outcome.value, fault) if fault else ""


def why_it_never_answers(search: Search, trip: Trip, failure: Failure, run: Followed) -> str:
    if failure.outcome is None or isinstance(failure.outcome.error, MemoryError | None):
        return ""
    if _takes_the_start_apart(search):
        return _TAKEN_APART
    if failure.reason is Reason.ENDLESS:
        return _why_endless(search, trip, run)
    return why_it_crashed(trip, failure.outcome, run)


def _is_right_elsewhere(search: Search, trip: Trip) -> bool:
    """Whether it finds each of the other nodes that can be reached on this board."""
    graph = trip.board.graph
    for goal in sorted(nx.descendants(graph, trip.start))[:12]:
        outcome = search.on(graph.copy(), trip.start, goal)
        if outcome.error or find_fault(graph, trip.start, goal, outcome.value):
            return False
    return True


def _why_wrong_without_a_route(trip: Trip, outcome: CallResult) -> str:
    answer = outcome.value
    is_a_route = isinstance(answer, list | tuple) and any(n in trip.board.graph for n in answer)
    if is_raised_on_purpose(outcome) or (outcome.error is None and not is_a_route):
        return "It notices that there is no route, but the answer for that is `None`."
    runs_out = isinstance(outcome.error, _RUNNING_OUT) or outcome.stopped_by(StopKind.EMPTY_QUEUE)
    if outcome.error is None or runs_out:
        return (
            "It takes for granted that the goal can be reached. When the frontier runs empty, "
            "there is no route and the answer is `None`."
        )
    return ""


def why_after_searching(search: Search, trip: Trip, run: Followed, weight: str | None) -> str:
    if run.outcome.value is None:
        return ""
    if _parents_are_right(trip, run, weight):
        return (
            "Its search is sound, and its parents hold a best route. The mistake is in how it "
            "makes its answer from them."
        )
    if _finds_the_pieces(search):
        return (
            "It finds the nodes of a best route, but puts them together wrongly: some are in the "
            "wrong order, missing or there twice."
        )
    return ""


def _finds_the_pieces(search: Search) -> bool:
    """Along a corridor with a dead end at each node, does it return only the corridor?"""
    corridor = [(0, col) for col in range(7)]
    graph: Graph = nx.Graph([*pairwise(corridor), *((cell, (1, cell[1])) for cell in corridor)])
    answer = search.on(with_unit_weights(graph), corridor[0], corridor[-1]).value
    if not isinstance(answer, list | tuple) or list(answer) == corridor:
        return False
    return all(node in corridor for node in answer) and len(set(answer)) > 3


def _parents_are_right(trip: Trip, run: Followed, weight: str | None) -> bool:
    graph = trip.board.graph
    route: list[Any] = [trip.goal]
    while route[-1] != trip.start and route[-1] in graph and len(route) <= len(graph):
        route.append(run.parents.get(route[-1]))
    return not fault_in(graph, trip.start, trip.goal, route[::-1], weight)


def _takes_the_start_apart(search: Search) -> bool:
    """On a graph with unmistakable numbers, does a collection come to hold the start's two?"""
    start, goal = searches.ODD_START, (7003, 7004)
    graph: Graph = nx.Graph([(start, goal, {"weight": 1})])
    arguments = search.arguments(graph, start, goal)
    return any(run_to_the_end(search.function, arguments, 100, searches.start_taken_apart)[1])


def _why_no_route(trip: Trip, answer: Any, fault: RouteFault) -> str:
    graph = trip.board.graph

    def is_route(candidate: Any) -> bool:
        return candidate is not None and not find_fault(graph, trip.start, trip.goal, candidate)

    if isinstance(answer, bool):
        return "It says whether there is a route, where the route itself is wanted."
    if isinstance(answer, dict):
        return "It returns its notes, where the route is wanted: a list from start to goal."
    if is_number(answer):
        return "It returns a number, where the route itself is wanted."
    if isinstance(answer, Iterator | deque):
        return "Turn the route into a list before returning it."
    if not isinstance(answer, list | tuple) or fault.kind == "costly":
        return ""
    if fault.kind == "not_a_node" and any(isinstance(p, list) and is_route(p) for p in answer):
        return "It returns the route together with something else. Return the route alone."
    if fault.kind == "reversed" or is_route([trip.start, *answer[::-1]]):
        return "Following the parents leads from the goal to the start, so reverse the result."
    if answer and answer[0] is None and is_route(answer[1:]):
        return "It follows the parents one step too far: `None` only marks the start."
    if fault.kind == "jump" and is_route([node for node, _ in groupby(answer)]):
        return "It puts a node into the route twice in a row."
    if len(answer) < 2 and fault.kind != "jump" and not graph.has_edge(trip.start, trip.goal):
        return ""
    if is_route([trip.start, *answer]):
        return "It leaves out the start. The rest of the route is right."
    if is_route([*answer, trip.goal]):
        return "It never adds the goal itself to the route."
    if fault.kind == "jump" and len(set(answer)) > 2 and _grows_outward(graph, answer):
        return (
            "These are the nodes in the order of their visits, dead ends and all. Either it "
            "returns its list of visits, or all its routes share one list. Each node needs its "
            "own route, or a note of where it was reached from."
        )
    return ""


def _grows_outward(graph: Graph, nodes: Any) -> bool:
    return all(
        node in graph and any(near in nodes[:index] for near in graph[node])
        for index, node in enumerate(nodes[:1000])
        if index
    )


def _keeps_state(search: Search, trip: Trip, weight: str | None) -> bool:
    """Try it on the same board with rows that it has never seen: right once, and then wrong?"""
    shift = next(_UNUSED_ROWS)
    moved = {(row, col): (row + shift, col) for row, col in trip.board.graph}
    graph = nx.relabel_nodes(trip.board.graph, moved)
    start, goal = moved[trip.start], moved[trip.goal]
    is_right = partial(is_right_on, search, weight=weight)
    if not is_right(graph, start, goal):
        return False
    if not is_right(graph, start, goal):
        return True
    return has_store(search.function) and not is_right(trip.board.graph, trip.start, trip.goal)


def _why_endless(search: Search, trip: Trip, run: Followed) -> str:
    graph = trip.board.graph
    outcome, end = search.watched_by(searches.last_variables, graph.copy(), trip.start, trip.goal)
    if outcome.stopped_by(StopKind.EMPTY_QUEUE) and end.loops_while_a_queue:
        return (
            "A `Queue` or a `PriorityQueue` counts as true even when it is empty, so `while` "
            "never sees it run out. Ask its `empty()`."
        )
    looks = looks_of(search, graph, trip.start, trip.goal)
    if max(looks.values(), default=0) > _MANY_LOOKS:
        if sum(count > _MANY_LOOKS for count in looks.values()) == 1:
            return "It expands one node over and over, and never moves on to the next."
        return (
            "It expands the same nodes again and again. Remember the nodes that it has already "
            "reached, and do not put them on the frontier again without a reason."
        )
    if any(_has_circle(value, graph) for value in end.dictionaries):
        return (
            "Its parents go round in a circle, so following them never ends. A node's parent is "
            "overwritten by a later visit, or the start is given one."
        )
    if run.parents.get(trip.start) == trip.start and [trip.start] * 3 in end.ends_of_lists:
        return (
            "The start is its own parent, so following the parents never gets beyond it. Give "
            "it the parent `None`, or stop at the start."
        )
    return ""


def _has_circle(parents: Any, graph: Graph) -> bool:
    if not isinstance(parents, dict):
        return False
    links = [(a, b) for a, b in parents.items() if a in graph and b in graph and a != b]
    return not nx.is_directed_acyclic_graph(nx.DiGraph(links))
