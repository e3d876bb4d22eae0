"""GraphML and GML. networkx reads them; this finds the names, weights and positions in them."""

import re
from collections.abc import Callable
from typing import Any

import networkx as nx

from kkgames.boards.errors import BoardError
from kkgames.boards.graph_files.csv_file import is_numeral
from kkgames.words import say

GRAPHML = re.compile(r"\s*<.{0,2000}?graphml\b", re.DOTALL)
GML = re.compile(r"^\s*graph\s*\[", re.MULTILINE)


def read_graphml(text: str, source: str) -> "nx.Graph[Any]":
    text = re.sub(r"^\s*<\?xml.*?\?>", "", text)  # It has been decoded, whatever this says.
    graph = _parsed(lambda: nx.parse_graphml(text), "GraphML", source)
    node_default, edge_default = (graph.graph.pop(f"{of}_default", {}) for of in ("node", "edge"))
    for _, node in graph.nodes(data=True):
        node.update(node_default | node)
    for *_, edge in graph.edges(data=True):
        edge.update(edge_default | edge)
    return _tidied(graph, source, y_is_down="yworks.com" in text)


def read_gml(text: str, source: str) -> "nx.Graph[Any]":
    graph = _parsed(lambda: nx.parse_gml(text.splitlines(), label="id"), "GML", source)
    return _tidied(graph, source, y_is_down="yFiles" in text)


def _parsed(parse: Callable[[], "nx.Graph[Any]"], kind: str, source: str) -> "nx.Graph[Any]":
    try:
        return parse()
    except Exception as error:  # networkx lets through whatever a broken file happens to cause
        raise BoardError(
            say("this {format} cannot be read: {error}", format=kind, error=error), source
        ) from None


def _tidied(graph: "nx.Graph[Any]", source: str, y_is_down: bool) -> "nx.Graph[Any]":
    if not graph:
        raise BoardError(say("this graph has no nodes"), source)
    for _, node in graph.nodes(data=True):
        place = node["graphics"] if isinstance(node.get("graphics"), dict) else node
        x, y = _number(place.get("x")), _number(place.get("y"))
        if "pos" not in node and x is not None and y is not None:
            node["pos"] = x, -y if y_is_down else y
    edges = [edge for *_, edge in graph.edges(data=True)]
    if not any("weight" in edge for edge in edges):
        for name in ("Weight", "value", "label"):  # where drawing programs put it
            if all(_number(edge.get(name)) is not None for edge in edges):
                for edge in edges:
                    edge["weight"] = edge[name]
                break
    for one, other, edge in graph.edges(data=True):
        if "weight" in edge:
            if (weight := _number(edge["weight"])) is None:
                reason = say(
                    "the weight from {one} to {other} is {weight}, not a number",
                    one=one,
                    other=other,
                    weight=repr(edge["weight"]),
                )
                raise BoardError(reason, source)
            edge["weight"] = weight
    return _named(graph)


def _named(graph: "nx.Graph[Any]") -> "nx.Graph[Any]":
    """Labels take the place of ids such as 7 and "n7", if each node has one of its own."""
    if all(re.fullmatch(r"n?\d+", str(node)) for node in graph):
        for attribute in ("label", "name"):
            given = nx.get_node_attributes(graph, attribute)
            labels = {node: str(label) for node, label in given.items() if label != ""}
            if len(set(labels.values())) == len(graph):
                return nx.relabel_nodes(graph, labels)
    return graph


def _number(value: object) -> float | None:
    if isinstance(value, int | float):
        return value
    if not isinstance(value, str) or not is_numeral(text := value.strip()):
        return None
    if re.fullmatch(r"-?\d+", text):
        return int(text)
    try:
        return float(re.sub(r",(?=\d\d?$)", ".", text))
    except ValueError:
        return None
