"""Experiments on a student's search, to gather evidence about why it went wrong."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import networkx as nx

from kkgames.checker.cases import Heuristic
from kkgames.checker.failure import shown
from kkgames.checker.watching import searches
from kkgames.runner.budget import CallResult, run
from kkgames.search.heuristics import zero
from kkgames.search.problem import Graph
from kkgames.search.routes import RouteFault, find_detour, find_fault
from kkgames.words import Message

Seen = TypeVar("Seen")


def budget_for(graph: Graph) -> int:
    """Room for any search whose work grows no faster than the square of the graph's size."""
    return 20_000 + 100 * len(graph) ** 2


@dataclass(frozen=True)
class Search:
    """A student's search, which takes a heuristic if it is `informed`."""

    function: Callable[..., Any]
    informed: bool
    on_outcome: Callable[[CallResult], None] = lambda outcome: None

    def on(
        self,
        graph: Graph,
        start: Any,
        goal: Any,
        heuristic: Heuristic = zero,
        budget: int | None = None,
    ) -> CallResult:
        """Run it on `graph` itself, which has to be the caller's own to spoil."""
        args = self.arguments(graph, start, goal, heuristic)
        outcome = run(self.function, *args, budget=budget or budget_for(graph))
        self.on_outcome(outcome)
        return outcome

    def watched_by(
        self,
        watcher: Callable[[Any, tuple[Any, ...], int], tuple[CallResult, Seen]],
        graph: Graph,
        start: Any,
        goal: Any,
        heuristic: Heuristic = zero,
    ) -> tuple[CallResult, Seen]:
        """As `on`, through one of `checker.watching.searches`, and with what that has seen."""
        args = self.arguments(graph, start, goal, heuristic)
        outcome, seen = watcher(self.function, args, budget_for(graph))
        self.on_outcome(outcome)
        return outcome, seen

    def arguments(
        self, graph: Graph, start: Any, goal: Any, heuristic: Heuristic = zero
    ) -> tuple[Any, ...]:
        return (graph, start, goal, heuristic) if self.informed else (graph, start, goal)


def fault_in(
    graph: Graph, start: Any, goal: Any, answer: Any, weight: str | None
) -> RouteFault | None:
    """What keeps `answer` from being a best route. Without a weight, the fewest moves are best."""
    fault = find_fault(graph, start, goal, answer)
    if fault and fault.kind == "not_a_list":  # said anew, without any object's address
        says = Message("It returned {answer}, not a list of nodes.")
        return replace(fault, says=says, values={"answer": shown(answer)})
    if fault and fault.kind == "not_a_node":
        return replace(fault, values={"item": shown(answer[fault.index])})
    if fault or answer is None:
        return fault
    fault = find_detour(graph, list(answer), weight)
    if fault and fault.index and weight is None:
        says = Message(
            "The route takes {cost} moves, but the shortest takes {least}. It goes astray at move "
            "{move}, from {tail} to {head}."
        )
        return replace(fault, says=says)
    return fault


def is_right_on(
    search: Search, graph: Graph, start: Any, goal: Any, weight: str | None, guess: Heuristic = zero
) -> bool:
    outcome = search.on(graph.copy(), start, goal, guess)
    return outcome.error is None and not fault_in(graph, start, goal, outcome.value, weight)


def has_weights(graph: Graph) -> bool:
    return any(edge["weight"] != 1 for *_, edge in graph.edges(data=True))


def with_unit_weights(graph: Graph) -> Graph:
    twin = graph.copy()
    nx.set_edge_attributes(twin, 1, "weight")
    return twin


def work_of(search: Search, graph: Graph, start: Any, goal: Any, guess: Heuristic = zero) -> int:
    return search.on(with_unit_weights(graph), start, goal, guess).work


def looks_of(search: Search, graph: Graph, start: Any, goal: Any) -> Counter[Any]:
    """How often it goes through each node's neighbours, in the order of the first time."""
    return search.watched_by(searches.looks, graph, start, goal)[1]
