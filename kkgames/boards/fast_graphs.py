"""The graph of a large board, built several times faster than by `graphs.graph_of`.

There is nothing new here: a test holds that both ways give the same nodes and edges, in the same
order. Each cell's tuple is made once and reused, which saves memory and lets a dictionary find it
by identity. And cells are joined in (row, col) order, each to its later neighbours only, which
leaves every node's neighbours in (row, col) order with no sorting.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from itertools import chain

from kkgames.boards.cells import Cell
from kkgames.boards.graphs import Graph
from kkgames.support.collector import collector_paused
from kkgames.support.progress import progress
from kkgames.words import say

Attributes = dict[str, object]
Edge = tuple[Cell, Cell, Attributes]
Nodes = list[Cell | None]  # those of one row, with None where there is no node

_UNIT: Attributes = {"weight": 1}
_DIAGONAL: Attributes = {"weight": math.sqrt(2)}
_MANY_CELLS = 30_000  # from about here on, pausing the garbage collector pays
_MARGIN = 2  # as far as a knight can overshoot the board


def knight_graph(rows: Sequence[str], blocked: str, zone: Collection[Cell]) -> Graph:
    """Knight's moves between the cells that are neither `blocked` nor in the `zone`."""
    table = _node_table(rows, blocked)
    for row, col in zone:
        table[row][col] = None

    def edges(row: int) -> list[Edge]:
        here, below, further = table[row : row + 3]
        return [
            (cell, target, _UNIT)
            for col, cell in enumerate(here)
            if cell
            for target in (below[col - 2], below[col + 2], further[col - 1], further[col + 1])
            if target
        ]

    return _graph(table, map(edges, _with_progress(len(rows))))


def block_graph(rows: Sequence[str], blocked: str, *, diagonal: bool) -> Graph:
    """Steps between the cells that are not `blocked`. A diagonal step cuts no corner."""
    table = _node_table(rows, blocked)

    def edges(row: int) -> Iterator[Edge]:
        here, below = table[row : row + 2]
        for col, cell in enumerate(here):
            if not cell:
                continue
            if east := here[col + 1]:
                yield cell, east, _UNIT
            if south := below[col]:
                if diagonal and here[col - 1] and (south_west := below[col - 1]):
                    yield cell, south_west, _DIAGONAL
                yield cell, south, _UNIT
                if diagonal and east and (south_east := below[col + 1]):
                    yield cell, south_east, _DIAGONAL

    return _graph(table, map(edges, _with_progress(len(rows))))


def lattice_graph(lattice: Sequence[str], crossings: Mapping[str, Attributes]) -> Graph:
    """Steps across the inner boundaries of a lattice whose signs are among `crossings`."""
    height, width = len(lattice) // 2, len(lattice[0]) // 2
    table = _node_table([" " * width] * height, blocked="")

    def edges(row: int) -> Iterator[Edge]:
        here, below = table[row : row + 2]
        sides = lattice[2 * row + 1][2::2], lattice[2 * row + 2][1::2]
        for cell, east, south, right, under in zip(here, here[1:], below, *sides, strict=False):
            if cell and east and right in crossings:
                yield cell, east, crossings[right]
            if cell and south and under in crossings:
                yield cell, south, crossings[under]

    return _graph(table, map(edges, _with_progress(height)))


def _node_table(rows: Sequence[str], blocked: str) -> list[Nodes]:
    """Each row's nodes. The margin on the right also catches negative indices from the left."""
    cols = list(range(len(rows[0])))
    margin: Nodes = [None] * _MARGIN
    table: list[Nodes] = [
        [None if sign in blocked else (row, col) for col, sign in zip(cols, signs, strict=True)]
        + margin
        for row, signs in enumerate(rows)
    ]
    empty: Nodes = [None] * (len(cols) + _MARGIN)
    return table + [empty] * _MARGIN


def _with_progress(height: int) -> Iterator[int]:
    return progress(range(height), say("Building the graph"))


def _graph(table: list[Nodes], edges_by_row: Iterable[Iterable[Edge]]) -> Graph:
    import networkx as nx

    graph: Graph = nx.Graph()
    with collector_paused() if len(table) * len(table[0]) > _MANY_CELLS else nullcontext():
        graph.add_nodes_from(filter(None, chain.from_iterable(table)))
        graph.add_edges_from(chain.from_iterable(edges_by_row))
    nx.freeze(graph)
    return graph
