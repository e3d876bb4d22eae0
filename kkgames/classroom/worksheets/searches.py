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
from kkgames.search.explain.table import shown_columns, shown_rows
from kkgames.search.problem import Graph
from kkgames.search.storage.timeline import Timeline
from kkgames.search.trace import Trace, record_of
from kkgames.words import Message, listed, say, say_count

_FILL_IN_FOR_A_HEAP = Message(
    "Fill in a row for each node as it is taken from the heap and expanded, beginning with S. "
    "Stop when G is taken, without looking at its neighbours."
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
    task = say(
        "Search from S to G, breadth first. Fill in a row for each node as it is taken from the "
        "queue and expanded, beginning with S. Stop when G is taken, without looking at its "
        "neighbours. Put a node's neighbours in the queue in alphabetical order, and never one "
        "that has been in it before."
    )
    note = say_count(
        "There is {count} route of 4 moves.", "There are {count} routes of 4 moves.", len(routes)
    )
    rule = say("A node keeps the parent that reached it first, so only this one is right.")
    return _question(say("Breadth-first search"), [task], [note, rule], graph, trace)


def dijkstra_question(seed: str) -> Question | None:
    """Seven rows, in which two costs are lowered, at least one of them on the route."""
    graph = generate_graph(7, seed=seed, edges=10)
    trace = solve(graph, "dijkstra")
    if not _is_fair(graph, trace, rows=7, lowerings=2):
        return None
    task = [
        say("Find the cheapest route from S to G by Dijkstra's algorithm."),
        _FILL_IN_FOR_A_HEAP.say(),
        say(
            "In the last column, list the nodes that wait, the lowest cost first and each only "
            "once. There are no ties."
        ),
    ]
    lowered = Message(
        "The cost of {node} is lowered from {old} to {new} when {parent} is expanded."
    )
    return _question(say("Dijkstra's algorithm"), task, _lowered(lowered, trace), graph, trace)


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
    task = [
        say(
            "Find the cheapest route from S to G by A*, where g is the cost so far, h is given by "
            "each node, and f = g + h."
        ),
        _FILL_IN_FOR_A_HEAP.say(),
        say(
            "In the last column, list the nodes that wait, the lowest f first and each only once. "
            "There are no ties."
        ),
    ]
    lowered = Message("The g of {node} is lowered from {old} to {new} when {parent} is expanded.")
    note = [
        *_lowered(lowered, trace),
        say("Dijkstra's algorithm would expand {nodes} too.", nodes=listed(spared)),
    ]
    return _question(say("A* search"), task, note, graph, trace, heuristic="h")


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


def _lowered(says: Message, trace: Trace) -> list[str]:
    return [says.say(**lowering._asdict()) for lowering in _lowerings(record_of(trace).timeline)]


def _question(
    subject: str,
    task: list[str],
    note: list[str],
    graph: Graph,
    trace: Trace,
    heuristic: str | None = None,
) -> Question:
    """`task` and `note` are whole sentences."""
    assert trace.path is not None
    assert trace.cost is not None
    picture, solved = (
        scene_of(graph, Options(route=route, heuristic=heuristic, monochrome=True)).picture
        for route in (None, trace.path)
    )
    results = [(say("Route"), " → ".join(trace.path)), (say("Cost"), format_cost(trace.cost))]
    columns, rows = shown_columns(record_of(trace)), shown_rows(record_of(trace))
    return Question(
        subject, " ".join(task), picture, solved, columns, rows, results, " ".join(note)
    )
