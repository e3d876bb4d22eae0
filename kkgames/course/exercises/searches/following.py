"""Following a student's search step by step, beside the algorithm that it is meant to be."""

from dataclasses import dataclass
from math import inf
from typing import Any

import networkx as nx

from kkgames.checker.cases import Trip
from kkgames.checker.watching import searches
from kkgames.checker.watching.searches import Expansion, NewParent
from kkgames.course.exercises.searches.probes import Search, looks_of, with_unit_weights
from kkgames.runner.budget import CallResult
from kkgames.search.heuristics import zero
from kkgames.search.problem import Graph


@dataclass
class Followed:
    """What was seen of one run. `parents` are its own, where it keeps a dictionary of them."""

    outcome: CallResult
    events: list[Expansion | NewParent]
    parents: dict[Any, Any]
    guessed: list[tuple[Any, Any]]  # the heuristic's arguments

    @property
    def expansions(self) -> list[Expansion]:
        return [event for event in self.events if isinstance(event, Expansion)]


def follow(search: Search, trip: Trip, parents: bool = True) -> Followed:
    guess, guessed = trip.guess(trip.board) if trip.guess else zero, []

    def heuristic(node: Any, goal: Any) -> float:
        guessed.append((node, goal))
        return guess(node, goal)

    watcher = searches.follow_with_parents if parents else searches.follow
    outcome, seen = search.watched_by(watcher, trip.board.graph, trip.start, trip.goal, heuristic)
    return Followed(outcome, *seen, guessed)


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
