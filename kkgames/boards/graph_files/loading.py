"""`kk.load_graph`, and a table of a heuristic's values for the command line."""

import re
from typing import Any

import networkx as nx

from kkgames.boards.errors import BoardError, with_advice
from kkgames.boards.formats.reading_files import decode, is_collection, read_file
from kkgames.boards.graph_files import markup
from kkgames.boards.graph_files.csv_file import CsvFile, is_numeral
from kkgames.boards.graph_files.edge_list import read_edge_list
from kkgames.boards.graph_files.romania import romania
from kkgames.boards.loading import AnyPath, as_path
from kkgames.support.files import text_of
from kkgames.words import Message, say

_FORMATS = Message("kkgames reads a list of edges (save a spreadsheet as CSV), GraphML and GML")
_OTHER_FORMAT = re.compile(
    r"\s*([\[{<]|(strict )?(di)?graph\b[^,;\n]*\{|\*vertices)", re.IGNORECASE
)
_BOARD_ROW = re.compile(r"[\s,;\"]*[#.+|%@]|[\s,;\"kKE]*$")


def load_graph(path: AnyPath, *, directed: bool | None = None) -> "nx.Graph[Any]":
    """A networkx graph from a list of edges (CSV, TSV or spaces), GraphML or GML.

    Edges run both ways unless the file or `directed` says otherwise. "romania" is the textbook's
    map, with each town's straight-line distance to Bucharest as its attribute "h".

    >>> load_graph("romania")["Arad"]["Sibiu"]
    {'weight': 140}
    """
    if _is_romania(path):
        return _with_direction(romania(), directed, "romania")
    text, source = _text(path), str(path)
    if markup.GRAPHML.match(text):
        return _with_direction(markup.read_graphml(text, source), directed, source)
    if markup.GML.search(text[:2000]):
        return _with_direction(markup.read_gml(text, source), directed, source)
    if _OTHER_FORMAT.match(text):
        raise BoardError(
            with_advice(say("this is another format, such as JSON or DOT"), _FORMATS.say()), source
        )
    return read_edge_list(CsvFile(text, source), directed)


def looks_like_graph(path: AnyPath) -> bool:
    """For a file that is no sound board: whether it was meant as a graph."""
    if _is_romania(path):
        return True
    try:
        text = _text(path)
    except BoardError:
        return False
    if markup.GRAPHML.match(text) or markup.GML.search(text[:2000]):
        return True
    lines = [line for line in text[:5000].splitlines() if re.search(r'[^\s,;"]', line)]
    edges = [line for line in lines if re.search(r"\w\W+\w", line) and not _BOARD_ROW.match(line)]
    return 2 * len(edges) > len(lines)


def load_table(path: AnyPath) -> dict[str, float]:
    """A number for each name, from a file of two columns."""
    table = CsvFile(_text(path), str(path))
    starts = (index for index, row in enumerate(table.rows) if is_numeral(row.cell(1)))
    rows = table.rows[next(starts, len(table.rows)) :]
    if not rows or any(len(row.cells) > 2 for row in rows):
        raise table.error(say("a heuristic's file has a row for each node, as in Arad,366"))
    return dict(zip((row.cell(0) for row in rows), table.numbers(rows, 1, "value"), strict=True))


def _is_romania(path: AnyPath) -> bool:
    return isinstance(path, str) and path.lower() == "romania" and not as_path(path).is_file()


def _text(path: AnyPath) -> str:
    if isinstance(path, str) and "\n" in path:
        raise BoardError(say("this looks like the text of a graph, not a path: save it in a file"))
    if is_collection(as_path(path)):
        raise BoardError(
            with_advice(say("this is a folder, a zip or a workbook"), _FORMATS.say()), str(path)
        )
    file = read_file(as_path(path))
    text = text_of(file.data).lstrip("\ufeff")
    if not markup.GRAPHML.match(text):
        try:
            decode(file.data, file.source)
        except BoardError:
            raise BoardError(
                with_advice(say("this is not plain text"), _FORMATS.say()), file.source
            ) from None
    return text


def _with_direction(graph: "nx.Graph[Any]", directed: bool | None, source: str) -> "nx.Graph[Any]":
    if directed is None or directed == graph.is_directed():
        return graph
    if directed:
        return graph.to_directed()
    for one, other, edge in graph.edges(data=True):
        weight = edge.get("weight")
        if graph.get_edge_data(other, one, {}).get("weight", weight) != weight:
            reason = say(
                "the two ways between {one} and {other} differ, so it has to be directed",
                one=one,
                other=other,
            )
            raise BoardError(reason, source)
    return graph.to_undirected()
