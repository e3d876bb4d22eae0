"""What a search is asked, and the checks that it makes sense."""

from abc import ABC, abstractmethod
from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import networkx as nx

from kkgames.search.costs import is_number, plain_number
from kkgames.search.steps import Edges, Goals, Guess, Heuristic, Node
from kkgames.search.weights import Weight, check_weights, with_plain_weights

Graph: TypeAlias = "nx.Graph[Any]"


@dataclass(frozen=True, eq=False)
class Problem(ABC):
    """A start, goals and moves. A graph has its moves all there; a space makes them when asked."""

    graph: Graph
    start: Any
    goals: tuple[Any, ...]  # those that are known before the search begins
    weight: str = "weight"
    heuristic: Heuristic | None = None

    @abstractmethod
    def edges(self, *, least_weight: float | None) -> Edges:
        """The moves as plain dictionaries, which are much quicker than networkx's views.

        A weight below `least_weight` is refused. None is for a search that reads no weights.
        """

    @abstractmethod
    def goal_test(self) -> Goals:
        """What answers `node in goals`."""

    @abstractmethod
    def guesser(self) -> Guess:
        """The heuristic, as a function of the node alone."""

    def name(self, node: Node) -> str:
        """What sentences and tables call a node."""
        return str(node)

    def quoted(self, node: Node) -> str:
        """What a repr calls it."""
        return repr(node)


@dataclass(frozen=True, eq=False)
class GraphProblem(Problem):
    """Its goals are in the graph's order, so that no hash seed can change a trace."""

    def edges(self, *, least_weight: float | None) -> Edges:
        edges = dict(self.graph.adjacency())
        if least_weight is not None:
            check_weights(edges, self.weight, least_weight)
        return edges

    def goal_test(self) -> Goals:
        return dict.fromkeys(self.goals)

    def guesser(self) -> Guess:
        """The heuristic's least value over the goals. It is asked once about each node."""
        heuristic = self.heuristic
        assert heuristic is not None

        @cache
        def guess(node: Node) -> float:
            values = (checked_guess(heuristic(node, goal), node, goal) for goal in self.goals)
            return min(values, default=0)

        return guess


def checked_guess(value: Any, node: Node, goal: Node = None) -> float:
    if not is_number(value):
        towards = "" if goal is None else f" and the goal {goal!r}"
        raise ValueError(
            f"the heuristic gave {value!r} for {node!r}{towards}; it has to return a number"
        )
    number: float = plain_number(value)
    return number


def make_problem(
    graph: Graph,
    start: Node,
    goal: object,
    weight: Weight = "weight",
    heuristic: Heuristic | None = None,
) -> GraphProblem:
    """The problem, once it is clear that its nodes and its weight are the graph's."""
    if not isinstance(graph, nx.Graph):
        hint = "; for a board, pass board.graph" if hasattr(graph, "graph") else ""
        if hasattr(graph, "successors"):
            hint = "; for a space, use kk.solve(space, ...)"
        raise TypeError(f"a search needs a networkx graph, not a {type(graph).__name__}{hint}")
    if graph.is_multigraph():
        raise ValueError("a multigraph cannot be searched; make it a Graph or a DiGraph first")
    if start not in graph:
        raise ValueError(f"the start {start!r} is not in the graph{_lookalike(graph, start)}")
    goals = _goals(graph, goal)
    graph, attribute = with_plain_weights(graph, weight)
    return GraphProblem(graph, start, goals, attribute, heuristic)


def _goals(graph: Graph, goal: object) -> tuple[Node, ...]:
    if goal in graph:  # asked first, since a frozenset can be a node
        return (goal,)
    if not isinstance(goal, Set):
        hint = _lookalike(graph, goal)
        if isinstance(goal, list):
            hint = "; a cell is a tuple, and several goals are a set"
        raise ValueError(f"the goal {goal!r} is not in the graph{hint}")
    if absent := sorted((node for node in goal if node not in graph), key=repr):
        first = absent[0]
        raise ValueError(f"the goal {first!r} is not in the graph{_lookalike(graph, first)}")
    return tuple(goal) if len(goal) < 2 else tuple(node for node in graph if node in goal)


def _lookalike(graph: Graph, wanted: object) -> str:
    """A hint at a node that is written alike, as "1" is like 1, and "arad" like "Arad"."""
    text = str(wanted).strip().casefold()
    for node in graph:
        if str(node).strip().casefold() == text:
            if type(node) is type(wanted):
                return f", but {node!r} is"
            return f", but the {type(node).__name__} {node!r} is"
    return ""
