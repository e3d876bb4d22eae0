"""A graph from a list of edges: a row for each, with its two ends and perhaps its weight."""

import re
import warnings
from collections import Counter
from typing import Any

import networkx as nx

from kkgames.boards.errors import BoardWarning, with_advice
from kkgames.boards.graph_files.csv_file import CsvFile, CsvRow, is_numeral
from kkgames.words import Message, listed, say, say_count

_FORM = Message("write a row for each edge, as in Arad,Sibiu,140")
_TAILS = re.compile(r"(from|source|src|origin|start|tail|von|de|desde|da|van)\b")
_HEADS = re.compile(r"(to|target|dst|dest|destination|end|head|nach|à|vers|hasta|naar)\b")
_ENDS = re.compile(r"(node|vertex|city|town|place|station) ?[12ab]?$")
_NO_WEIGHTS = ("", "id", "no", "no.", "nr", "#", "index", "key")


def read_edge_list(table: CsvFile, directed: bool | None) -> "nx.Graph[str]":
    header, rows = _header_and_rows(table)
    tail, head = _end_columns(header)
    width = len(header) or 3
    for row in rows:
        if not (row.cell(tail) and row.cell(head)):
            raise table.error(
                with_advice(say("this row does not name two nodes"), _FORM.say()), row.line
            )
        if len(row.cells) > width:
            raise table.error(_too_wide(table, row, width), row.line)
    others = [column for column in range(width) if column not in (tail, head)]
    columns = _attributes(table, header, rows, others)
    edges = [
        (row.cell(tail), row.cell(head), {name: values[index] for name, values in columns.items()})
        for index, row in enumerate(rows)
    ]
    if directed is None:
        directed = _is_directed(edges)
    graph: nx.Graph[str] = nx.DiGraph() if directed else nx.Graph()
    first_rows: dict[Any, CsvRow] = {}
    for row, (one, other, attributes) in zip(rows, edges, strict=True):
        first = first_rows.setdefault((one, other) if directed else frozenset((one, other)), row)
        if first is not row and graph[one][other].get("weight") != attributes.get("weight"):
            advice = say("remove one")
            if first.cell(tail) != one:
                advice = say("if each row is a one-way edge, give directed=True (--directed)")
            cause = say(
                "{one} and {other} are joined on line {line} too, with another weight",
                one=one,
                other=other,
                line=first.line,
            )
            raise table.error(with_advice(cause, advice), row.line)
        graph.add_edges_from([(one, other, attributes)])
    _warn_of_likely_slips(table, graph, None if header or columns else rows[0])
    return graph


def _header_and_rows(table: CsvFile) -> tuple[list[str], list[CsvRow]]:
    """What comes before the first edge is a title, and then perhaps a header."""
    rows = table.rows
    wide = [row for row in rows if len(row.cells) > 1]
    if not wide:
        raise table.error(with_advice(say("there are no edges here"), _FORM.say()))
    if len(wide) > 3 and wide[0].cells[1:] == [row.cells[0] for row in wide[1:]]:
        raise table.error(
            with_advice(say("this is a matrix, not a list of edges"), _FORM.say()), wide[0].line
        )
    weighted = [row for row in wide if any(map(is_numeral, row.cells[2:]))]
    edges = weighted if 2 * len(weighted) >= len(wide) - 2 and weighted else wide
    width = Counter(len(row.cells) for row in reversed(edges)).most_common(1)[0][0]
    # With spaces between the cells, only its length tells a title from an edge.
    first = next(row for row in edges if table.separator != " " or len(row.cells) == width)
    start = rows.index(first)
    for index, row in enumerate(rows[: start + 3]):
        if _named_ends(row.cells) and not any(map(is_numeral, row.cells)):
            if index + 1 == len(rows):
                raise table.error(
                    with_advice(say("there are no edges under this header"), _FORM.say()), row.line
                )
            if not _names_a_node(row, rows[index + 1 :]):
                return row.cells, rows[index + 1 :]
    while start and _names_a_node(rows[start - 1], rows[start:]):
        start -= 1  # It is an edge after all, and what is wrong with it will be reported.
    has_header = start > 0 and len(rows[start - 1].cells) >= width
    if has_header and table.separator == " " and len(rows[start - 1].cells) > width:
        has_header = False
    return (rows[start - 1].cells if has_header else []), rows[start:]


def _names_a_node(row: CsvRow, rows: list[CsvRow]) -> bool:
    ends_in_weight = is_numeral(row.cells[-1])  # and then a name may have been split at a space
    names = set(row.cells[:-1] if ends_in_weight and len(row.cells) > 3 else row.cells[:2]) - {""}
    return len(row.cells) > 1 and any(names.intersection(other.cells[:2]) for other in rows)


def _named_ends(header: list[str]) -> tuple[int, int] | None:
    names = [name.casefold().replace("_", " ") for name in header]
    tails, heads, ends = (
        [column for column, name in enumerate(names) if words.match(name)]
        for words in (_TAILS, _HEADS, _ENDS)
    )
    if tails and heads:
        return tails[0], heads[0]
    if len(ends) == 2:
        return ends[0], ends[1]
    return (0, 1) if header[:2] == ["u", "v"] else None


def _end_columns(header: list[str]) -> tuple[int, int]:
    if ends := _named_ends(header):
        return ends
    is_numbered = len(header) > 2 and header[0].casefold() in _NO_WEIGHTS
    return (1, 2) if is_numbered else (0, 1)


def _too_wide(table: CsvFile, row: CsvRow, width: int) -> str:
    advice = say("add a header that names them, as in from,to,weight,name")
    if table.separator == " ":
        advice = say("put a name that has a space in it in quotes, or separate with commas")
    elif table.separator == "," and all(cell.isdigit() for cell in row.cells[-2:]):
        advice = say(
            "if {number} is one number, write it with a point; or add a header that names them, as "
            "in from,to,weight,name",
            number=",".join(row.cells[-2:]),
        )
    cause = say_count(
        "this row has {count} cell, not {width}",
        "this row has {count} cells, not {width}",
        len(row.cells),
        width=width,
    )
    return with_advice(cause, advice)


def _attributes(
    table: CsvFile, header: list[str], rows: list[CsvRow], columns: list[int]
) -> dict[str, list[Any]]:
    """Each further column under its name. The only one that holds numbers is the weight too."""
    columns = [column for column in columns if any(row.cell(column) for row in rows)]
    if not header:
        return {"weight": table.numbers(rows, columns[0], "weight")} if columns else {}
    attributes: dict[str, list[Any]] = {}
    numeric = []
    for column in columns:
        name = "weight" if header[column].casefold() == "weight" else header[column]
        if name.casefold() in _NO_WEIGHTS:
            continue
        cells = [row.cell(column) for row in rows]
        with_digits = sum(bool(re.match(r"\W?\d", cell)) for cell in cells)
        is_only_column = len(columns) == 1 and with_digits > 0
        if name == "weight" or is_only_column or 2 * sum(map(is_numeral, cells)) > len(cells):
            attributes[name] = table.numbers(rows, column, name)
            numeric.append(name)
        else:
            attributes[name] = cells
    if len(numeric) == 1:
        attributes["weight"] = attributes[numeric[0]]
    elif numeric and "weight" not in numeric:
        names = listed([repr(name) for name in numeric])
        reason = say(
            "{names} could each be the weight: choose with weight= (--weight) when you search",
            names=names,
        )
        _warn(reason, table)
    return attributes


def _is_directed(edges: list[tuple[str, str, dict[str, Any]]]) -> bool:
    """Where Gephi's column says so, or every edge is given both ways and some weights differ."""
    if all(str(attributes.get("Type")).casefold() == "directed" for *_, attributes in edges):
        return True
    weights = {(one, other): attributes.get("weight") for one, other, attributes in edges}
    if any((other, one) not in weights for one, other in weights):
        return False
    return any(weight != weights[other, one] for (one, other), weight in weights.items())


def _warn_of_likely_slips(table: CsvFile, graph: "nx.Graph[str]", first: CsvRow | None) -> None:
    """`first` is the first row, if nothing has shown whether it is a header."""
    if first and len(graph) > 4 and all(graph.degree(name) == 1 for name in first.cells):
        ends = listed([repr(name) for name in first.cells])
        reason = say(
            "{ends} are read as an edge, but occur nowhere else; as a header, write from,to",
            ends=ends,
        )
        _warn(reason, table, first.line)
    spellings: dict[str, str] = {}
    for name in graph:
        if len(name) > 1 and (other := spellings.setdefault(name.casefold(), name)) != name:
            reason = say(
                "{one} and {other} are read as two nodes; if one, spell it alike",
                one=repr(other),
                other=repr(name),
            )
            _warn(reason, table)
            return


def _warn(reason: str, table: CsvFile, line: int | None = None) -> None:
    warnings.warn(BoardWarning(reason, table.source, line), stacklevel=5)  # at `load_graph`'s call
