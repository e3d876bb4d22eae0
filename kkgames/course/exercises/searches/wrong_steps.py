"""The first thing that a student's search does which BFS, Dijkstra's algorithm or A* cannot."""

from functools import partial
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import networkx as nx

from kkgames.checker.cases import Trip
from kkgames.checker.watching.searches import NewParent, PointInRun
from kkgames.course.exercises.searches.following import (
    ExpectedFrontier,
    Followed,
)
from kkgames.search.costs import format_cost, is_cheaper
from kkgames.search.routes import find_fault
from kkgames.words.english import counted

_MANY_EXPANSIONS = 50  # for each node


class WrongStep(NamedTuple):
    words: str
    point: PointInRun | None  # None is the end of the run
    node: Any


def first_wrong_step(
    run: Followed, trip: Trip, weight: str | None, wants_economy: bool = False
) -> WrongStep | None:
    """None if every step is one that the algorithm could take, or it is another algorithm.

    Going on when the goal is due spoils no route, and counts only where it `wants_economy`.
    """
    expanded = [expansion.node for expansion in run.expansions]
    if expanded[:1] != [trip.start]:
        return _wrong_beginning(run, trip)
    judge = _Judge(run, trip, weight, wants_economy)
    if trip.goal in expanded and not judge.reaches_the_goal_first(expanded):
        return None  # It searches from both ends.
    for event in run.events:
        if isinstance(event, NewParent):
            step = judge.on_new_parent(event)
        else:
            step = judge.missed_improvement() or judge.on_expansion(event.node, event.point)
        if step:
            return step
    return None if run.outcome.error else judge.missed_improvement() or judge.on_return()


def _wrong_beginning(run: Followed, trip: Trip) -> WrongStep | None:
    if trip.start == trip.goal or run.outcome.error:
        return None
    if not run.expansions:
        return WrongStep("it stops before it has even expanded the start.", None, trip.start)
    point, node = run.expansions[0]
    if node == trip.goal:
        return None  # It may search backwards.
    return WrongStep(f"it begins by expanding {node}, and not the start.", point, node)


class _Judge:
    def __init__(self, run: Followed, trip: Trip, weight: str | None, wants_economy: bool) -> None:
        self._run, self._trip, self._weight = run, trip, weight
        self._graph, self._frontier = trip.board.graph, ExpectedFrontier(trip, weight)
        self._parents: dict[Any, Any] = {}
        self._wants_economy = wants_economy
        self._expanded_at: dict[Any, PointInRun] = {}
        self._latest: tuple[Any, PointInRun] | None = None
        self._goes_round = len(run.expansions) > _MANY_EXPANSIONS * len(self._graph)

    def reaches_the_goal_first(self, expanded: list[Any]) -> bool:
        before = expanded[: expanded.index(self._trip.goal)]
        return any(self._graph.has_edge(node, self._trip.goal) for node in before)

    def on_expansion(self, node: Any, point: PointInRun) -> WrongStep | None:
        frontier, first = self._frontier, self._frontier.first()
        if node not in frontier.costs:
            if first is None:
                return None  # Some right searches go on through the nodes that are out of reach.
            words = f"it expands {node}, which it has not reached yet, while {first} waits."
            return WrongStep(words, point, node)
        if node not in frontier.waiting:
            if self._goes_round and self._run.outcome.endless:
                words = f"it expands {node} again, though it has found no better way there."
                return WrongStep(words, point, node)
            return None  # A stale entry does no harm.
        if first is not None and is_cheaper(frontier.priority(first), frontier.priority(node)):
            words = f"it expands {node}, {self._at(node)}, while {self._waits(first)}."
            return WrongStep(words, point, node)
        goal = self._trip.goal
        is_due = goal in frontier.waiting and is_cheaper(*map(frontier.priority, (goal, node)))
        if is_due and self._wants_economy:
            words = f"it expands {node}, {self._at(node)}, while the goal {self._waits(goal)}."
            return WrongStep(words, point, node)
        frontier.expand(node)
        self._latest = node, point
        self._expanded_at[node] = point
        return None

    def on_new_parent(self, event: NewParent) -> WrongStep | None:
        point, node, parent = event
        earlier, self._parents[node] = self._parents.get(node), parent
        if node == self._trip.start:
            if node == parent or not self._run.outcome.endless:
                return None  # harmless, if it stops following the parents at the start
            return WrongStep(f"it gives the start a parent, {parent}.", point, node)
        if node == parent:
            return WrongStep(f"it makes {node} its own parent.", point, node)
        if not self._graph.has_edge(parent, node):
            words = f"it makes {parent} the parent of {node}, but no edge joins them."
            return WrongStep(words, point, node)
        if parent not in self._frontier.costs:
            return None
        new, best = self._frontier.way_through(parent, node), self._frontier.costs.get(node)
        if best is None or not is_cheaper(best, new):
            return None
        does = f"changes the parent of {node} to" if earlier else f"gives {node} the parent"
        words = f"it {does} {parent}: {self._way(new)}, when it has passed {self._way(best)}."
        if earlier:
            words = f"it {does} {parent}: {self._way(new)}, in place of {self._way(best)}."
        return WrongStep(words, point, node)

    def missed_improvement(self) -> WrongStep | None:
        """Asked when an expansion is over."""
        if self._latest is None:
            return None
        node, point = self._latest
        for near in self._graph[node]:
            parent = self._parents.get(near)
            if near != self._trip.start and parent in self._frontier.costs:
                kept, offer = (self._frontier.way_through(via, near) for via in (parent, node))
                if is_cheaper(offer, kept) and node != self._trip.goal:
                    words = (
                        f"expanding {node} shows {self._way(offer)} to {near}, but it keeps "
                        f"{self._way(kept)}, through {parent}."
                    )
                    return WrongStep(words, point, near)
        return None

    def on_return(self) -> WrongStep | None:
        frontier, first, goal = self._frontier, self._frontier.first(), self._trip.goal
        answer, start = self._run.outcome.value, self._trip.start
        if goal not in frontier.costs:
            words = f"it stops before it has reached the goal, and {first} is never expanded."
            return None if first is None else WrongStep(words, None, first)
        best = nx.shortest_path_length(self._graph, start, goal, weight=self._weight)
        if first is not None and is_cheaper(best, frontier.costs[goal]):
            words = f"it stops with the goal {self._at(goal)}, while {self._waits(first)}."
            return WrongStep(words, None, first)
        if answer is None and goal != start:
            via = min(self._expanded_at, key=partial(self._way_to, goal))
            words = f"expanding {via} shows a way to the goal, but it ends without returning one."
            return WrongStep(words, None, goal)
        return None if find_fault(self._graph, start, goal, answer) else self._kept_detour(answer)

    def _way_to(self, node: Any, via: Any) -> float:
        return self._frontier.way_through(via, node) if self._graph.has_edge(via, node) else inf

    def _kept_detour(self, route: list[Any]) -> WrongStep | None:
        """Where no dictionary of parents was seen, the route itself tells what it has kept."""
        for parent, node in pairwise(route):
            via = min(self._expanded_at, key=partial(self._way_to, node))
            kept, offer = self._way_to(node, parent), self._way_to(node, via)
            if is_cheaper(offer, kept) and kept < inf:
                words = (
                    f"expanding {via} shows {self._way(offer)} to {node}, but its route takes "
                    f"{self._way(kept)}, through {parent}."
                )
                later = max(self._expanded_at[via], self._expanded_at.get(parent, PointInRun(0)))
                return WrongStep(words, later, node)
        return None

    def _at(self, node: Any) -> str:
        priority = self._frontier.priority(node)
        if self._trip.guess:
            return f"at f = {format_cost(priority)}"
        if self._weight:
            return f"at cost {format_cost(priority)}"
        return f"{counted(int(priority), 'move')} from the start"

    def _waits(self, node: Any) -> str:
        return f"{node} waits at {format_cost(self._frontier.priority(node))}"

    def _way(self, cost: float) -> str:
        if self._weight:
            return f"a way that costs {format_cost(cost)}"
        return f"a way of {counted(int(cost), 'move')}"
