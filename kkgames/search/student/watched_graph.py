"""A copy of a graph that notes whose neighbours are gone through.

Every way that networkx has to list a node's neighbours ends in a loop over one inner dictionary,
so that is the thing to watch. Asking for one node's edge to one other after another counts too.
Looking up one edge's weight does not, and nor does a pass over the whole graph, as in `copy()`.
"""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

import networkx as nx

from kkgames.search.problem import Graph
from kkgames.search.steps import Node

Listener = Callable[[Node, list[Node]], None]

_FORWARDERS = {
    __name__,
    "networkx.classes.coreviews",
    "collections.abc",
    "_collections_abc",
}
_WHOLE_GRAPH_CODE = ("networkx.classes.", "networkx.convert", "networkx.relabel")
_FOR_ONE_NODE = {"neighbors", "successors", "predecessors", "all_neighbors", "non_neighbors"}


def _is_whole_graph_pass(frame: FrameType) -> bool:
    while _passes_it_on(frame) and frame.f_back:
        frame = frame.f_back
    module = str(frame.f_globals.get("__name__"))
    if module == "copy":
        return True
    if not module.startswith(_WHOLE_GRAPH_CODE):
        return False
    # `graph.edges(node)` and `graph.edges()` run the same code.
    return getattr(frame.f_locals.get("self"), "_nbunch", None) is None


def _passes_it_on(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__"))
    if module.startswith("networkx.classes.") and frame.f_code.co_name in _FOR_ONE_NODE:
        return True
    return module in _FORWARDERS


class _Scan:
    """Tells when questions such as `has_edge(a, b)` keep one end and go through the others."""

    def __init__(self) -> None:
        self._asked: list[tuple[Node, Node]] = []

    def kept_end(self, a: Node, b: Node) -> Node | None:
        self._asked = [*self._asked[-2:], (a, b)]
        firsts, seconds = zip(*self._asked, strict=True)
        if len(firsts) > 1 and firsts[-2] == a and seconds[-2] != b:
            return a
        if seconds == (b, b, b) and firsts[-2] != a:
            return b
        return None


class _Neighbours(dict[Any, Any]):
    # Most graphs that the student derives from the copy have no listener.
    listener: Listener | None = None
    on_question: Callable[[Node, Node], None] | None = None
    node: Node = None

    def _note(self) -> None:
        if self.listener is not None and not _is_whole_graph_pass(sys._getframe()):
            self.listener(self.node, list(super().keys()))

    def __iter__(self) -> Any:
        self._note()
        return super().__iter__()

    def keys(self) -> Any:
        self._note()
        return super().keys()

    def items(self) -> Any:
        self._note()
        return super().items()

    def __contains__(self, other: object) -> bool:
        if self.on_question is not None:
            self.on_question(self.node, other)
        return super().__contains__(other)

    def __missing__(self, other: object) -> Any:
        """`other in graph[node]` comes here when the answer is no."""
        if self.on_question is not None:
            self.on_question(self.node, other)
        raise KeyError(other)


class WatchedGraph(nx.Graph):  # type: ignore[type-arg]
    adjlist_inner_dict_factory = _Neighbours
    listener: Listener | None = None

    def copy(self, as_view: bool = False) -> Any:
        """A search of a copy is still the search to follow."""
        copy = super().copy(as_view)
        if self.listener and not as_view:
            _watch(copy, self.listener)
        return copy


class WatchedDiGraph(WatchedGraph, nx.DiGraph):  # type: ignore[type-arg]
    pass


def watched_copy(graph: Graph, listener: Listener) -> Graph:
    """A copy that calls `listener(node, neighbours)` whenever a node's neighbours are listed."""
    copy: Graph = WatchedDiGraph() if graph.is_directed() else WatchedGraph()
    copy.graph.update(graph.graph)
    copy.add_nodes_from(graph.nodes(data=True))
    copy.add_edges_from(graph.edges(data=True))
    _keep_order(copy, graph)
    if isinstance(copy, nx.DiGraph) and isinstance(graph, nx.DiGraph):
        _keep_order(copy.reverse(copy=False), graph.reverse(copy=False))

    # A closure, since a student's deepcopy of the graph would try to copy a method's owner.
    def report(node: Node, neighbours: list[Node]) -> None:
        if node in graph:  # and not added since
            listener(node, [near for near in neighbours if near in graph])

    _watch(copy, report)
    return copy


def _keep_order(copy: Graph, graph: Graph) -> None:
    """Adding the edges one by one did not keep each node's neighbours in their order."""
    inner: dict[Node, Any] = dict(copy.adjacency())
    for node, neighbours in graph.adjacency():
        for near in neighbours:
            inner[node][near] = inner[node].pop(near)


def _watch(graph: Any, listener: Listener) -> None:
    graph.listener = listener
    leaving, scan = dict(graph.adjacency()), _Scan()

    def on_question(a: Node, b: Node) -> None:
        if (node := scan.kept_end(a, b)) in leaving:
            listener(node, list(dict.keys(leaving[node])))

    for node, watched in leaving.items():
        watched.node, watched.listener, watched.on_question = node, listener, on_question
    if graph.is_directed():
        for node, watched in graph.reverse(copy=False).adjacency():
            watched.node, watched.listener = node, listener


def watched_neighbours(node: Node, edges: dict[Any, Any], listener: Listener) -> dict[Any, Any]:
    """One node's edges, for a graph that is never built whole."""
    watched = _Neighbours(edges)
    watched.node, watched.listener = node, listener
    return watched
