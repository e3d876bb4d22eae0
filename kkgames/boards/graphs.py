"""A board is a graph: its cells are the nodes, and its moves are the edges.

Every board says what its `cells()` are, and which `moves(cell)` lead from each. All else follows
from those two: the networkx graph, the distances and the routes.
"""

import heapq
from collections.abc import Callable, Collection, Iterable, Mapping
from math import inf
from typing import TYPE_CHECKING, TypeAlias

from kkgames.boards.cells import Cell
from kkgames.support.progress import progress_bar
from kkgames.words import say

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.Graph[Cell]"
Moves: TypeAlias = Callable[[Cell], Mapping[Cell, float]]  # where each move leads, and its cost


def graph_of(cells: Collection[Cell], moves: Moves) -> Graph:
    """A frozen graph with a node for each cell, and an edge for each move.

    >>> moves = {(0, 0): {(0, 1): 2}, (0, 1): {(0, 0): 2}}
    >>> list(graph_of([(0, 0), (0, 1)], moves.get).edges(data=True))
    [((0, 0), (0, 1), {'weight': 2})]
    """
    import networkx as nx  # only now: a level can be played without it

    graph: Graph = nx.Graph()
    graph.add_nodes_from(cells)
    for cell in cells:
        for there, cost in moves(cell).items():
            graph.add_edge(cell, there, weight=cost)
    nx.freeze(graph)
    return graph


def costs_from(sources: Iterable[Cell], moves: Moves) -> dict[Cell, float]:
    """The cost from the nearest source to every cell in reach, by Dijkstra's algorithm."""
    costs: dict[Cell, float] = dict.fromkeys(sources, 0)
    frontier = sorted((cost, cell) for cell, cost in costs.items())
    with progress_bar(say("Measuring distances"), unit_scale=True) as bar:
        while frontier:
            cost, cell = heapq.heappop(frontier)
            if cost > costs[cell]:
                continue  # A cheaper way here was found later.
            bar.update()
            for there, step_cost in moves(cell).items():
                if cost + step_cost < costs.get(there, inf):
                    costs[there] = cost + step_cost
                    heapq.heappush(frontier, (cost + step_cost, there))
    return costs
