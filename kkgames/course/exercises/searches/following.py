"""Following a student's search step by step, beside the algorithm that it is meant to be."""

from dataclasses import dataclass, field
from math import inf
from types import FrameType
from typing import Any, NamedTuple

import networkx as nx

from kkgames.checker.cases import Trip
from kkgames.course.exercises.searches.probes import Search, looks_of, with_unit_weights
from kkgames.runner.budget import CallResult
from kkgames.search.heuristics import zero
from kkgames.search.problem import Graph
from kkgames.search.student.watched_graph import watched_copy

_MOST_EVENTS = 3000


class PointInRun(NamedTuple):
    """So many lines after the line that began its latest expansion."""

    expansions: int
    lines: int = 0


class Expansion(NamedTuple):
    point: PointInRun
    node: Any


class NewParent(NamedTuple):
    point: PointInRun
    node: Any
    parent: Any


@dataclass
class Followed:
    """What was seen of one run. `parents` are its own, where it keeps a dictionary of them."""

    outcome: CallResult = field(default_factory=CallResult)
    events: list[Expansion | NewParent] = field(default_factory=list)
    parents: dict[Any, Any] = field(default_factory=dict)
    guessed: list[tuple[Any, Any]] = field(default_factory=list)  # the heuristic's arguments

    @property
    def expansions(self) -> list[Expansion]:
        return [event for event in self.events if isinstance(event, Expansion)]


class _Follower:
    def __init__(self, graph: Graph) -> None:
        self.seen = Followed()
        self._nodes = set(graph)
        self._expansions = self._lines = 0
        self._latest: Any = None
        self._parents: dict[Any, Any] | None = None  # the student's very dictionary

    def on_ask(self, node: Any, neighbours: list[Any]) -> None:
        if node != self._latest and len(self.seen.events) < _MOST_EVENTS:
            self._latest, self._expansions, self._lines = node, self._expansions + 1, 0
            self.seen.events.append(Expansion(PointInRun(self._expansions), node))

    def on_line(self, frame: FrameType) -> None:
        if frame.f_code.co_name.startswith("<") or len(self.seen.events) >= _MOST_EVENTS:
            return  # A comprehension is part of the line that it stands in.
        if self._parents is None:
            self._parents = next(filter(self._holds_parents, frame.f_locals.values()), None)
        if self._parents is not None and self._parents != self.seen.parents:
            for node, parent in self._parents.items():
                is_link = self._is_node(node) and self._is_node(parent)
                if is_link and self.seen.parents.get(node) != parent:
                    point = PointInRun(self._expansions, self._lines)
                    self.seen.events.append(NewParent(point, node, parent))
            self.seen.parents = dict(self._parents)
        self._lines += 1

    def _holds_parents(self, value: object) -> bool:
        if not isinstance(value, dict) or not self._expansions or self._lines > 200:
            return False
        return all(map(self._is_node, value)) and any(map(self._is_node, value.values()))

    def _is_node(self, value: Any) -> bool:
        return type(value) is tuple and all(type(n) is int for n in value) and value in self._nodes


def follow(search: Search, trip: Trip, parents: bool = True) -> Followed:
    follower = _Follower(trip.board.graph)
    guess = trip.guess(trip.board) if trip.guess else zero

    def heuristic(node: Any, goal: Any) -> float:
        follower.seen.guessed.append((node, goal))
        return guess(node, goal)

    graph = watched_copy(trip.board.graph, follower.on_ask)
    on_line = follower.on_line if parents else None
    follower.seen.outcome = search.on(graph, trip.start, trip.goal, heuristic, on_line)
    return follower.seen


def can_be_followed(search: Search) -> bool:
    """Not if it first copies the whole graph into a form of its own, and searches that."""
    graph: Graph = nx.Graph([((0, 0), (0, 1)), ((1, 0), (1, 1)), ((1, 1), (1, 2))])
    graph.add_edges_from([((2, 0), (2, 1)), ((2, 1), (2, 2))])
    looks = list(looks_of(search, with_unit_weights(graph), (1, 0), (1, 2)))
    on_the_way = [index for index, node in enumerate(looks) if node[0] == 1]
    return bool(on_the_way) and all(row == 1 for row, _ in looks[: on_the_way[-1]])


class ExpectedFrontier:
    """What the algorithm knows after the very expansions that the student's search has made."""

    def __init__(self, trip: Trip, weight: str | None) -> None:
        self.costs: dict[Any, float] = {trip.start: 0}
        self.waiting = {trip.start}
        self._trip, self._weight = trip, weight
        self._guess = trip.guess(trip.board) if trip.guess else zero

    def way_through(self, parent: Any, node: Any) -> float:
        edge = self._trip.board.graph[parent][node]
        length: float = edge[self._weight] if self._weight else 1
        return self.costs.get(parent, inf) + length

    def priority(self, node: Any) -> float:
        return self.costs[node] + self._guess(node, self._trip.goal)

    def first(self) -> Any:
        """The next to be expanded, or None. The goal need not be: a search may just stop there."""
        others = sorted(self.waiting - {self._trip.goal})
        return min(others, key=self.priority, default=None)

    def expand(self, node: Any) -> None:
        self.waiting.discard(node)
        for near in self._trip.board.graph[node]:
            if (cost := self.way_through(node, near)) < self.costs.get(near, inf):
                self.costs[near] = cost
                self.waiting.add(near)
