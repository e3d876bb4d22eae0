"""Naming the mistake in a weighted search by finding a faulty search that behaves just like it.

On graphs where no two costs tie, a search has only one possible answer, however it is written.
So a student's search that gives the answers of a known mistake on all of them very likely has it.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import count, product
from random import Random
from typing import Any, Literal, NamedTuple

import networkx as nx

from kkgames.course.exercises.searches.probes import Search
from kkgames.search.problem import Graph
from kkgames.search.routes import find_fault

Priority = Literal["f", "edge", "h", "h in g", "node", "largest", "oldest"]
# What becomes of a second way to a node: it is taken if better, or if better and the node is not
# closed, or always if it is not closed, or never; or all ways queue up and the first out wins.
# The next two take it if it seems better, by a comparison that has the guess on one side only.
# The last three do only a part of taking it.
Rule = Literal[
    "better", "better if open", "always if open", "never", "first out", "f below g", "g below f",
    "keeps parent", "always parent", "keeps place",
]  # fmt: skip
SOUND_RULES: tuple[Rule, ...] = "better", "better if open", "first out"
ALL_RULES: tuple[Rule, ...] = (*SOUND_RULES, "never")

_START, _GOAL = (3, 3), (0, 0)  # Ordered by coordinates, a search must not take the goal last.
_DIAGONALS = list(product(range(3), range(3)))


@dataclass(frozen=True)
class SearchMistake:
    """A cause in words, and every variant of best-first search that has it."""

    cause: str
    priority: Priority = "f"
    rules: Sequence[Rule] = SOUND_RULES
    stops_on_push: Sequence[bool] = (False,)


_STOPS_ON_PUSH = SearchMistake(
    "It stops when the goal is first put on the frontier. A cheaper way may still turn up: the "
    "goal's cost is certain only when it is taken off.",
    rules=ALL_RULES,
    stops_on_push=(True,),
)
_NEVER_IMPROVES = SearchMistake(
    "A node keeps the first cost that it was given. When a cheaper way to a waiting node turns "
    "up, its cost and its parent have to change.",
    rules=("never",),
)
_OVERWRITES = SearchMistake(
    "A later way to a node replaces the earlier one even if it is dearer. Compare the two first.",
    rules=("always if open",),
)
_KEEPS_PARENT = SearchMistake(
    "A cheaper way changes a node's cost, but not its parent. The two have to change together.",
    rules=("keeps parent",),
)
_ALWAYS_PARENT = SearchMistake(
    "A later way changes a node's parent even if it is dearer. Change the parent only together "
    "with the cost.",
    rules=("always parent",),
)
_KEEPS_PLACE = SearchMistake(
    "When a waiting node's cost falls, it keeps its old place on the frontier. Push it again, "
    "with the new priority.",
    rules=("keeps place",),
)
_BY_NODE = SearchMistake(
    "It orders the frontier by the nodes' coordinates, and not by their costs. Tuples are compared "
    "by their first items, so the priority has to come first in an entry.",
    priority="node",
)
_LARGEST_FIRST = SearchMistake(
    "It takes the dearest entry from the frontier. The cheapest has to come out first.",
    priority="largest",
)
_OLDEST_FIRST = SearchMistake(
    "It takes entries from the frontier in the order in which they came, as from a plain queue. "
    "The cheapest has to come out first.",
    priority="oldest",
)
COMMON_MISTAKES = (
    _NEVER_IMPROVES,
    _STOPS_ON_PUSH,
    _OVERWRITES,
    _KEEPS_PARENT,
    _ALWAYS_PARENT,
    _KEEPS_PLACE,
    _BY_NODE,
    _LARGEST_FIRST,
    _OLDEST_FIRST,
)


class _Probe(NamedTuple):
    graph: Graph
    guesses: dict[Any, int]

    def guess(self, scale: float, node: Any, goal: Any) -> float:
        return scale * self.guesses[node]


def lookalike(search: Search, mistakes: Sequence[SearchMistake]) -> str:
    """The cause of the first mistake whose answers are the search's own, or else nothing."""
    probes = _probes(search.informed)
    answers = _answers(search, scale=1)
    if answers is None or answers == [_best_first(p, "f", "better", False) for p in probes]:
        return ""
    # Large guesses drown a count of moves, which would then look like greedy search.
    with_faint_guesses = _answers(search, scale=1e-9) if search.informed else answers
    fewest = [len(nx.shortest_path(graph, _START, _GOAL)) for graph, _ in probes]
    if fewest == [len(answer) for answer in with_faint_guesses or ()]:
        return (
            "It finds a route of the fewest moves, as breadth-first search does: it counts moves, "
            "or takes nodes as they came. The frontier has to be ordered by the sum of the weights."
        )
    for mistake in mistakes:
        for rule, on_push in product(mistake.rules, mistake.stops_on_push):
            routes = (_best_first(probe, mistake.priority, rule, on_push) for probe in probes)
            if all(route == answer for route, answer in zip(routes, answers, strict=True)):
                return mistake.cause
    return ""


def _answers(search: Search, scale: float) -> list[list[Any]] | None:
    """Its routes on all the probes, with the guesses scaled. None if one is no route."""
    answers = []
    for probe in _probes(search.informed):
        guess = partial(probe.guess, scale)
        answer = search.on(probe.graph.copy(), _START, _GOAL, guess).value
        if answer is None or find_fault(probe.graph, _START, _GOAL, answer):
            return None
        answers.append(list(answer))
    return answers


@cache
def _probes(informed: bool) -> list[_Probe]:
    rng = Random(0)
    return [_probe(rng, informed) for _ in range(40)]


def _probe(rng: Random, informed: bool) -> _Probe:
    graph = nx.grid_2d_graph(4, 4)
    graph.add_edges_from(((r, c), (r + 1, c + 1)) for r, c in _DIAGONALS if rng.random() < 0.4)
    lowered = graph.copy()
    for a, b in graph.edges:
        graph[a][b]["weight"] = weight = 1 + int(rng.random() ** 3 * 100_000 + rng.random() * 999)
        lowered[a][b]["weight"] = int(weight * rng.random()) if informed else 0
    # True distances under lower weights are a consistent heuristic.
    return _Probe(graph, dict(nx.single_source_dijkstra_path_length(lowered, _GOAL)))


def _best_first(probe: _Probe, priority: Priority, rule: Rule, on_push: bool) -> list[Any] | None:
    graph, h = probe
    best: dict[Any, tuple[int, list[Any]]] = {_START: (0, [_START])}
    heap: list[tuple[Any, int, list[Any]]] = [(0, 0, [_START])]
    arrivals = count()
    closed = set()
    while heap:
        _, cost, route = heapq.heappop(heap)
        node = route[-1]
        if rule != "first out":
            cost, route = best[node]
        if node == _GOAL:
            return route
        if node in closed and rule != "better":
            continue
        closed.add(node)
        for near, weight in _edges(graph, node):
            new = cost + weight + (h[near] if priority == "h in g" else 0)
            if near in closed and rule != "better":
                continue
            old_cost, old_route = best.get(near, (None, []))
            if old_cost is not None and not _is_taken(rule, new, old_cost, h[near]):
                if rule == "always parent":
                    best[near] = old_cost, [*route, near]
                continue
            if on_push and near == _GOAL:
                return [*route, near]
            best[near] = new, old_route if old_route and rule == "keeps parent" else [*route, near]
            if old_route and rule == "keeps place":
                continue
            keys = {"f": new + h[near], "edge": weight, "h": h[near], "h in g": new, "node": near}
            keys |= {"largest": -new - h[near], "oldest": next(arrivals)}
            heapq.heappush(heap, (keys[priority], new, [*route, near]))
    return None


def _is_taken(rule: Rule, new: int, old: int, guess: int) -> bool:
    match rule:
        case "better" | "better if open" | "keeps parent" | "always parent" | "keeps place":
            return new < old
        case "f below g":
            return new + guess < old
        case "g below f":
            return new < old + guess
    return rule != "never"


def _edges(graph: Graph, node: Any) -> Iterator[tuple[Any, int]]:
    return ((near, edge["weight"]) for near, edge in graph[node].items())
