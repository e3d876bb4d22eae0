"""A space as a problem for the searches: a graph whose moves are made when they are asked for."""

import reprlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any

import networkx as nx

from kkgames.search.costs import plain_number
from kkgames.search.problem import Graph, Problem, checked_guess
from kkgames.search.spaces.space import Space, Successors, check_state, label_of, one_line
from kkgames.search.steps import Edges, Goals, Guess, Heuristic, Node
from kkgames.search.weights import is_allowed, rule_for
from kkgames.words import say

MOST_STATES_LISTED = 20_000


class LazyEdges(dict[Any, Any]):
    """`edges[state]` calls `successors` the first time, and keeps its answer in networkx's form."""

    def __init__(self, successors: Successors) -> None:
        self.least_weight = -inf
        self._successors = successors
        self._attributes: dict[Any, dict[str, Any]] = {}  # by cost, and shared by all such moves

    def __missing__(self, state: Any) -> dict[Any, Any]:
        moves, attributes = self._successors(state), self._attributes
        if (type(moves) is not dict and not isinstance(moves, Mapping)) or None in moves:
            raise _wrong_form(state, moves)
        try:
            costs = set(moves.values())
            if len(costs) == 1:  # as in most puzzles; this way no state is hashed again
                edges = dict.fromkeys(moves, attributes[costs.pop()])
            else:
                edges = {near: attributes[cost] for near, cost in moves.items()}
        except (KeyError, TypeError):  # a cost that has not been seen before
            edges = {near: self._edge(state, near, cost) for near, cost in moves.items()}
        self[state] = edges
        return edges

    def _edge(self, state: Any, near: Any, cost: Any) -> dict[str, Any]:
        is_plain = type(cost) in (int, float) and cost >= self.least_weight
        if not (is_plain or is_allowed(cost, self.least_weight)):
            found = say(
                "the move from {tail} to {head} has cost {value}",
                tail=repr(state),
                head=repr(near),
                value=repr(cost),
            )
            raise ValueError(f"{found}; {rule_for(cost, self.least_weight)}")
        return self._attributes.setdefault(cost, {"weight": plain_number(cost)})

    def start_afresh(self, least_weight: float) -> None:
        """Forget moves that were let through by a laxer rule."""
        if any(cost < least_weight for cost in self._attributes):
            self.clear()
            self._attributes.clear()
        self.least_weight = least_weight


def _wrong_form(state: Any, moves: object) -> TypeError:
    shown = "a generator" if isinstance(moves, Iterator) else reprlib.repr(moves)
    return TypeError(
        f"successors({reprlib.repr(state)}) returned {shown}. It has to return a dictionary from "
        "each next state to the cost of the move, such as {next_state: 1, other_state: 3}, or {} "
        "where there is no move. None is no state"
    )


class _States(Mapping[Any, Any]):
    """What networkx keeps for each node. Only going through all of them builds the graph."""

    def __init__(self, start: Node, edges: Edges, value: Callable[[Any], Any]) -> None:
        self._start, self._edges, self._value = start, edges, value
        self._all: list[Any] | None = None

    def __getitem__(self, state: Any) -> Any:
        return self._value(state)

    def __contains__(self, state: object) -> bool:
        hash(state)  # networkx takes the TypeError for a no
        return state is not None

    def __iter__(self) -> Iterator[Any]:
        if self._all is None:
            states, seen = [self._start], {self._start}
            for state in states:
                states += [near for near in self._edges[state] if near not in seen]
                seen.update(self._edges[state])
                if len(states) > MOST_STATES_LISTED:
                    raise ValueError(
                        say(
                            "this goes through every node of the graph, and the space has more "
                            "than {most:,} states. Keep notes only on those that the search has "
                            "reached",
                            most=MOST_STATES_LISTED,
                        )
                    )
            self._all = states
        return iter(self._all)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def lazy_graph(start: Node, edges: Edges, neighbours: Callable[[Any], Any] | None = None) -> Graph:
    """A networkx graph that looks into `edges` only when asked, as networkx's own views do.

    `neighbours(state)`, if given, is used in place of `edges[state]`.
    """
    graph: Any = nx.DiGraph()
    graph._node = _States(start, edges, lambda state: {})
    graph._adj = _States(start, edges, neighbours or edges.__getitem__)
    frozen: Graph = nx.freeze(graph)
    return frozen


class StateHeuristic:
    """A space's `h(state)`, in the form `h(node, goal)` that every heuristic has."""

    def __init__(self, function: Guess, name: str) -> None:
        self.function, self.__name__ = function, name

    def __call__(self, state: Any, goal: Any) -> float:
        return self.function(state)


class _GoalTest:
    def __init__(self, is_goal: Callable[[Any], object]) -> None:
        self._is_goal = is_goal

    def __contains__(self, state: object) -> bool:
        return bool(self._is_goal(state))


@dataclass(frozen=True, eq=False)
class SpaceProblem(Problem):
    space: Space = field(kw_only=True)
    moves: LazyEdges = field(kw_only=True)
    is_goal: Callable[[Any], object] | None = field(kw_only=True)  # None where `goals` has them

    def edges(self, *, least_weight: float | None) -> Edges:
        self.moves.start_afresh(-inf if least_weight is None else least_weight)
        return self.moves

    def goal_test(self) -> Goals:
        return set(self.goals) if self.is_goal is None else _GoalTest(self.is_goal)

    def guesser(self) -> Guess:
        if not isinstance(self.heuristic, StateHeuristic):
            return lambda state: 0  # The only other choice is `heuristics.zero`.
        function = self.heuristic.function

        def guess(state: Any) -> float:
            value = function(state)
            return value if type(value) is int else checked_guess(value, state)

        return guess

    def name(self, node: Node) -> str:
        return one_line(label_of(self.space, node))

    def quoted(self, node: Node) -> str:
        return self.name(node)


def make_space_problem(
    space: Space, start: Node | None, goal: object, heuristic: Heuristic | None
) -> SpaceProblem:
    """Unless told otherwise, from the space's own start to its own goal."""
    start = space.start if start is None else start
    goal = space.goal if goal is None else goal
    check_state(start, "start")
    goals: tuple[Any, ...] = ()
    if isinstance(goal, set):
        goals = tuple(sorted(goal, key=repr))
    elif not callable(goal):
        check_state(goal, "goal")
        goals = (goal,)
    moves = LazyEdges(space.successors)
    return SpaceProblem(
        lazy_graph(start, moves),
        start,
        goals,
        heuristic=heuristic,
        space=space,
        moves=moves,
        is_goal=goal if callable(goal) else None,
    )
