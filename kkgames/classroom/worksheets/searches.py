"""Questions on breadth-first search, Dijkstra's algorithm and A*.

Each function makes a graph from its seed, and returns None unless that graph makes a question
that is just as hard as all the others.
"""

from typing import NamedTuple

import networkx as nx

from kkgames.boards.generators.random_graphs import generate_graph
from kkgames.classroom.worksheets.question import Question
from kkgames.drawing.scenes import Options, scene_of
from kkgames.search.choosing import solve
from kkgames.search.costs import format_cost
from kkgames.search.problem import Graph
from kkgames.search.storage.timeline import Timeline
from kkgames.search.trace import Trace, record_of
from kkgames.words import listed

_TABLE = (
    "Fill in a row for each node as it is taken from the {frontier} and expanded, beginning with "
    "S. Stop when G is taken, without looking at its neighbours."
)
_IN_THE_HEAP = (
    " In the last column, list the nodes that wait, the lowest {number} first and each only once. "
    "There are no ties."
)


class _Lowering(NamedTuple):
    node: str
    old: float
    new: float
    parent: str


def bfs_question(seed: str) -> Question | None:
    """Nine rows and four moves, where the rule for ties chooses among several such routes."""
    graph = generate_graph(9, seed=seed, edges=13)
    nx.set_edge_attributes(graph, 1, "weight")
    trace = solve(graph, "bfs")
    routes = list(nx.all_shortest_paths(graph, "S", "G"))
    if len(trace.expanded) != 9 or len(routes[0]) != 5 or len(routes) < 2:
        return None
    task = (
        f"Search from S to G, breadth first. {_TABLE.format(frontier='queue')} Put a node's "
        "neighbours in the queue in alphabetical order, and never one that has been in it before."
    )
    point = (
        f"There are {len(routes)} routes of 4 moves. A node keeps the parent that reached it "
        "first, so only this one is right."
    )
    return _question("Breadth-first search", task, point, graph, trace)


def dijkstra_question(seed: str) -> Question | None:
    """Seven rows, in which two costs are lowered, at least one of them on the route."""
    graph = generate_graph(7, seed=seed, edges=10)
    trace = solve(graph, "dijkstra")
    if not _is_fair(graph, trace, rows=7, lowerings=2):
        return None
    task = (
        "Find the cheapest route from S to G by Dijkstra's algorithm. "
        + _TABLE.format(frontier="heap")
        + _IN_THE_HEAP.format(number="cost")
    )
    return _question("Dijkstra's algorithm", task, _lowered("cost", trace), graph, trace)


def astar_question(seed: str) -> Question | None:
    """Six rows, with one g lowered on the route, where Dijkstra's algorithm needs more rows."""
    graph = generate_graph(8, seed=seed, edges=12)
    trace = solve(graph, "astar")
    if not _is_fair(graph, trace, rows=6, lowerings=1):
        return None
    costs = nx.single_source_dijkstra_path_length(graph, "S")
    spared = [node for node in graph if costs[node] < costs["G"] and node not in trace.expanded]
    if not spared:
        return None
    task = (
        "Find the cheapest route from S to G by A*, where g is the cost so far, h is given by each "
        f"node, and f = g + h. {_TABLE.format(frontier='heap')}{_IN_THE_HEAP.format(number='f')}"
    )
    point = f"{_lowered('g', trace)} Dijkstra's algorithm would expand {listed(spared)} too."
    return _question("A* search", task, point, graph, trace, heuristic="h")


def _is_fair(graph: Graph, trace: Trace, rows: int, lowerings: int) -> bool:
    if len(trace.expanded) != rows:
        return False
    timeline = record_of(trace).timeline
    lowered = [lowering.node for lowering in _lowerings(timeline)]
    if len(lowered) != lowerings or not set(lowered) & set(trace.path or ()):
        return False
    return not _has_ties(graph, timeline)


def _has_ties(graph: Graph, timeline: Timeline) -> bool:
    """Whether two waiting nodes are ever equal, or a node is offered the cost that it has."""
    for expansions in range(1, len(timeline.taken)):
        waiting = timeline.at(timeline.expansion_end(expansions)).frontier
        if len({timeline.numbers[entry][-1] for entry in waiting}) < len(waiting):
            return True
    best: dict[str, float] = {}
    for entry in timeline.taken[:-1]:
        for near, edge in graph[timeline.nodes[entry]].items():
            offer = timeline.costs[entry] + edge["weight"]
            if offer == best.get(near):
                return True
            best[near] = min(offer, best.get(near, offer))
    return False


def _lowerings(timeline: Timeline) -> list[_Lowering]:
    costs: dict[str, float] = {}
    lowerings = []
    for node, cost, parent in zip(timeline.nodes, timeline.costs, timeline.parents, strict=True):
        if node in costs:
            lowerings.append(_Lowering(node, costs[node], cost, timeline.nodes[parent]))
        costs[node] = cost
    return lowerings


def _lowered(number: str, trace: Trace) -> str:
    return " ".join(
        f"The {number} of {node} is lowered from {old} to {new} when {parent} is expanded."
        for node, old, new, parent in _lowerings(record_of(trace).timeline)
    )


def _question(
    subject: str, task: str, point: str, graph: Graph, trace: Trace, heuristic: str | None = None
) -> Question:
    assert trace.path is not None
    assert trace.cost is not None
    picture, solved = (
        scene_of(graph, Options(route=route, heuristic=heuristic, monochrome=True)).picture
        for route in (None, trace.path)
    )
    results = [("Route", " → ".join(trace.path)), ("Cost", format_cost(trace.cost))]
    table = trace.table()
    return Question(subject, task, picture, solved, table.columns, table.rows, results, point)
