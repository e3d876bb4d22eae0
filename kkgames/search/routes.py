"""Is a returned value a route, and if not, where does it go wrong?"""

import reprlib
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import Any, Literal

import networkx as nx

from kkgames.search.costs import format_cost, is_cheaper, is_number
from kkgames.search.problem import Graph, Problem
from kkgames.search.steps import Node, Route
from kkgames.search.weights import check_weights, has_negative_weight

FaultKind = Literal[
    "missing", "not_a_list", "empty", "stranger", "reversed", "start", "jump", "end", "costly"
]


@dataclass(frozen=True)
class Fault:
    """The first thing wrong with an answer."""

    kind: FaultKind
    message: str  # what was observed, as one sentence
    index: int | None = None  # the place in the route of the first node that is wrong


def route_cost(graph: Graph, route: Route, weight: str | None = "weight") -> float | None:
    """The sum of a route's weights, or None if one is no number. `weight=None` counts moves."""
    weights = [graph[a][b].get(weight, 1) if weight else 1 for a, b in pairwise(route)]
    return sum(weights) if all(map(is_number, weights)) else None


def find_fault(graph: Graph, start: Node, goal: Node, answer: Any) -> Fault | None:
    """What keeps `answer` from being a route from start to goal, however dear; None if nothing.

    None is the right answer where there is no route, and a tuple counts as a list.

    >>> find_fault(nx.path_graph(4), 0, 3, [0, 1, 3])
    Fault(kind='jump', message='Move 2 goes from 1 to 3, but no edge leads there.', index=2)
    """
    if answer is None:
        if nx.has_path(graph, start, goal):
            return Fault("missing", f"It returned None, but a route leads from {start} to {goal}.")
        return None
    if not isinstance(answer, list | tuple) or (answer in graph and answer in (start, goal)):
        plain = isinstance(answer, int | float | str | tuple | dict | set)
        shown = reprlib.repr(answer) if plain else f"a value of type {type(answer).__name__}"
        return Fault("not_a_list", f"It returned {shown}, not a list of nodes.")
    if not answer:
        return Fault("empty", "It returned an empty list, but where there is no route it is None.")
    for index, node in enumerate(answer):
        if node not in graph:
            message = f"The route holds {reprlib.repr(node)}, which is no node of the graph."
            return Fault("stranger", message, index)
        if index == 0 and node != start:
            if node == goal and answer[-1] in graph and answer[-1] == start:
                return Fault("reversed", "The route runs backwards, from goal to start.", 0)
            return Fault("start", f"The route begins at {node}, not at the start {start}.", 0)
        if index > 0 and not graph.has_edge(previous := answer[index - 1], node):
            message = f"Move {index} goes from {previous} to {node}, but no edge leads there."
            return Fault("jump", message, index)
    if answer[-1] != goal:
        message = f"The route ends at {answer[-1]}, not at the goal {goal}."
        return Fault("end", message, len(answer) - 1)
    return None


def find_fault_in_moves(problem: Problem, answer: Any, nodes: Route) -> Fault | None:
    """The same without searching, as a space needs. `nodes` is as much of it as is known nodes."""
    moves: Graph = nx.DiGraph()
    moves.add_nodes_from([problem.start, *nodes])
    moves.add_edges_from(move for move in pairwise(nodes) if problem.graph.has_edge(*move))
    goals = [node for node in nodes[-1:] + nodes[:1] if node in problem.goal_test()]
    fault = find_fault(moves, problem.start, goals[0] if goals else None, answer)
    if fault and fault.kind == "end":
        message = f"The route ends at {problem.name(nodes[-1])}, which is no goal."
        return Fault("end", message, fault.index)
    return fault


def find_detour(graph: Graph, route: Route, weight: str | None = "weight") -> Fault | None:
    """The first move after which a valid route can no longer be a cheapest one; None if it is.

    >>> find_detour(nx.cycle_graph(5), [0, 4, 3, 2]).message
    'The route costs 3, but the cheapest costs 2. It goes astray at move 1, from 0 to 4.'
    """
    to_go = costs_to(graph, [route[-1]], weight)
    best, spent, astray = to_go[route[0]], 0, None
    if best == -inf:  # There is no cheapest route to stray from.
        return None
    for index, (node, near) in enumerate(pairwise(route), start=1):
        spent += graph[node][near].get(weight, 1) if weight else 1
        if astray is None and is_cheaper(best, spent + to_go[near]):
            astray = index
    if astray is None or not is_cheaper(best, spent):
        return None
    message = (
        f"The route costs {format_cost(spent)}, but the cheapest costs {format_cost(best)}. "
        f"It goes astray at move {astray}, from {route[astray - 1]} to {route[astray]}."
    )
    return Fault("costly", message, astray)


def costs_to(graph: Graph, goals: Any, weight: str | None = "weight") -> dict[Any, float]:
    """The true cost to the nearest goal, from every node that can reach one.

    It is minus infinity where a route can take in a negative cycle.
    """
    if not goals:
        return {}
    if weight:
        check_weights(dict(graph.adjacency()), weight, least=-inf)
    backwards = graph.reverse(copy=False) if isinstance(graph, nx.DiGraph) else graph
    if weight and has_negative_weight(graph, weight):
        return _costs_with_negative_weights(backwards, goals, weight)
    return dict(nx.multi_source_dijkstra_path_length(backwards, set(goals), weight=weight))


def _costs_with_negative_weights(backwards: Graph, goals: Any, weight: str) -> dict[Any, float]:
    graph: Any = nx.DiGraph(backwards)
    beyond = object()  # One source that leads to all the goals.
    graph.add_weighted_edges_from([(beyond, goal, 0) for goal in goals], weight=weight)
    in_reach = nx.descendants(graph, beyond)
    unbounded = set()
    for part in nx.strongly_connected_components(graph.subgraph(in_reach)):
        if nx.negative_edge_cycle(nx.DiGraph(graph.subgraph(part)), weight=weight):
            unbounded |= part | nx.descendants(graph, next(iter(part)))
    graph.remove_nodes_from(unbounded)
    costs = dict(nx.single_source_bellman_ford_path_length(graph, beyond, weight=weight))
    return {node: costs.get(node, -inf) for node in in_reach}
