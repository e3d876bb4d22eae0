"""The forms of numpy's arrays and numbers, and of networkx's graphs."""

import copy
from base64 import b64decode
from typing import Any

from kkgames.runner.remote.forms import Form, Parts, as_text, exactly

_GRAPHS = ["graph.Graph", "digraph.DiGraph", "multigraph.MultiGraph", "multidigraph.MultiDiGraph"]


def _array_parts(array: Any) -> Parts:
    if array.dtype.kind in "OV":
        return ["O", *array.shape, None, *array.ravel().tolist()]
    return [array.dtype.str, *array.shape, as_text(array.tobytes())]


def _build_array(kind: Any, parts: Parts) -> Any:
    import numpy as np

    if exactly(str, parts[0]) != "O":  # numpy refuses to read objects from bytes.
        return np.frombuffer(b64decode(parts[-1]), parts[0]).reshape(parts[1:-1]).copy()
    end = next(index for index, part in enumerate(parts) if part is None)
    return np.fromiter(parts[end + 1 :], object).reshape(parts[1:end])


def _fill_array(array: Any, parts: Parts) -> None:
    new = _build_array(None, parts)
    if array.flags.writeable and array.shape == new.shape:
        array[...] = new


def _graph_parts(graph: Any) -> Parts:
    """Its own dictionaries, so that the order of nodes and of neighbours is kept."""
    is_frozen = getattr(graph, "frozen", False) is True
    if type(graph._adj) is not dict:  # a view of another graph
        graph = graph.copy()
    return [is_frozen, graph.graph, graph._node, graph._adj, getattr(graph, "_pred", None)]


def _fill_graph(graph: Any, parts: Parts) -> None:
    is_frozen, details, nodes, leaving, arriving = parts
    graph.graph, graph._node = exactly(dict, details), exactly(dict, nodes)
    graph._adj = exactly(dict, leaving)
    graph.__networkx_cache__ = {}
    if graph.is_directed():
        graph._pred = exactly(dict, arriving)
    if is_frozen is True:
        freeze(graph)


def freeze(graph: Any) -> None:
    """As networkx does it, but a deep copy is free to change."""
    import networkx as nx

    nx.freeze(graph)
    vars(graph)["__deepcopy__"] = lambda memo: copy.deepcopy(graph.copy(), memo)


LIBRARY_FORMS = [
    Form("numpy.ndarray", _array_parts, _build_array, _fill_array),
    Form("numpy.generic", _array_parts, lambda kind, parts: _build_array(kind, parts)[()]),
    *(Form(f"networkx.classes.{name}", _graph_parts, fill=_fill_graph) for name in _GRAPHS),
]
