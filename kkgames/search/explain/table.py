"""The table that one fills in when tracing a search by hand."""

from collections.abc import Callable
from functools import cached_property
from html import escape
from typing import NamedTuple

from kkgames.search.catalogue import Column, Frontier, Rounds
from kkgames.search.costs import format_cost
from kkgames.search.explain import headings
from kkgames.search.record import Record
from kkgames.search.steps import BACK
from kkgames.support import tables
from kkgames.words import Message, say, say_count, say_in

_ROWS_SHOWN = 100
_FRONTIER_SHOWN = 40
_ROUNDS = {Rounds.BOUND: Message("bound"), Rounds.NUMBER: Message("round")}
_AFTERWARDS = {
    (Frontier.QUEUE, Column.DEPTH): Message("queue afterwards (node: depth)"),
    (Frontier.QUEUE, Column.COST): Message("queue afterwards (node: cost)"),
    (Frontier.STACK, Column.DEPTH): Message("stack afterwards (node: depth)"),
    (Frontier.STACK, Column.F): Message("stack afterwards (node: f)"),
    (Frontier.HEAP, Column.COST): Message("heap afterwards (node: cost)"),
    (Frontier.HEAP, Column.H): Message("heap afterwards (node: h)"),
    (Frontier.HEAP, Column.F): Message("heap afterwards (node: f)"),
    (Frontier.HEAP, Column.PRIORITY): Message("heap afterwards (node: priority)"),
}


class _CellWords(NamedTuple):
    """The few words among a row's names and numbers."""

    empty: Callable[[], str]
    more: Callable[[int], str]
    backwards: Callable[[str], str]


_FOR_PROGRAMS = _CellWords(lambda: "empty", "and {:,} more".format, "{} backwards".format)
_FOR_SHOWING = _CellWords(
    headings.empty_frontier, headings.more_nodes, lambda node: say("{node} backwards", node=node)
)


class Table:
    """One row for each expansion: the node, its parent, its numbers and the frontier afterwards.

    A notebook shows the first hundred rows; `rows` and `str(table)` have them all. `columns` and
    `rows` are in English, whatever the language in which the table is shown.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        self.columns: tuple[str, ...] = ("#", "expanded", "seen and not yet expanded")
        if algorithm := record.algorithm:
            rounds = [algorithm.rounds.value] if algorithm.rounds else []
            numbers = [column.value for column in algorithm.columns]
            frontier = f"{algorithm.frontier.value} afterwards (node: {numbers[-1]})"
            self.columns = ("#", *rounds, "expanded", "parent", *numbers, frontier)

    @cached_property
    def rows(self) -> list[tuple[str, ...]]:
        return [_row(self._record, index, _FOR_PROGRAMS) for index in range(len(self))]

    def to_latex(self, blank: bool = False) -> str:
        """A `tabular` for an exam, which needs no package. A `blank` one is to be filled in."""
        columns = shown_columns(self._record)
        if blank:
            empty = [""] * (len(columns) - 1)
            return tables.as_latex(columns, [(str(n + 1), *empty) for n in range(len(self))])
        return tables.as_latex(columns, shown_rows(self._record))

    def __len__(self) -> int:
        return len(self._record.timeline.taken)

    def __str__(self) -> str:
        return tables.as_text(shown_columns(self._record), shown_rows(self._record))

    def __repr__(self) -> str:
        rows, rest = self._head()
        return f"{tables.as_text(shown_columns(self._record), rows)}\n{rest}".rstrip()

    def _repr_html_(self) -> str:
        rows, rest = self._head()
        table = tables.as_html(shown_columns(self._record), rows)
        return f"{table}<p>{escape(rest, quote=False)}</p>" if rest else table

    def _head(self) -> tuple[list[tuple[str, ...]], str]:
        rows = shown_rows(self._record, _ROWS_SHOWN)
        if len(rows) == len(self):
            return rows, ""
        return rows, say_count(
            "… and {count:,} more; print(table) shows them all",
            "… and {count:,} more; print(table) shows them all",
            len(self) - len(rows),
        )


def shown_columns(record: Record) -> tuple[str, ...]:
    algorithm, expanded = record.algorithm, say_in("the heading over nodes", "expanded")
    if algorithm is None:
        return "#", expanded, say("seen and not yet expanded")
    rounds = [_ROUNDS[algorithm.rounds].say()] if algorithm.rounds else []
    numbers = map(headings.of_column, algorithm.columns)
    frontier = _AFTERWARDS[algorithm.frontier, algorithm.columns[-1]].say()
    return "#", *rounds, expanded, say("parent"), *numbers, frontier


def shown_rows(record: Record, most: int | None = None) -> list[tuple[str, ...]]:
    indices = range(len(record.timeline.taken))[:most]
    return [_row(record, index, _FOR_SHOWING) for index in indices]


def _row(record: Record, index: int, words: _CellWords) -> tuple[str, ...]:
    timeline, algorithm = record.timeline, record.algorithm
    entry = timeline.taken[index]
    if algorithm is None:
        return str(index + 1), _name(record, entry, words), _frontier_after(record, index, words)
    parent = timeline.parents[entry]
    rounds = [timeline.rounds.at(timeline.take_steps[index])] if algorithm.rounds else []
    return (
        str(index + 1),
        *map(format_cost, rounds),
        _name(record, entry, words),
        "–" if parent == entry else record.node_name(parent),
        *map(format_cost, timeline.numbers[entry]),
        _frontier_after(record, index, words),
    )


def _frontier_after(record: Record, index: int, words: _CellWords) -> str:
    timeline = record.timeline
    # The next round's start is no part of this expansion.
    later_rounds = (step - 1 for step in timeline.rounds.steps if step > timeline.take_steps[index])
    step = min(timeline.expansion_end(index + 1), next(later_rounds, timeline.length))
    frontier = timeline.at(step).frontier
    waiting = [
        ": ".join([_name(record, entry, words), *map(format_cost, timeline.numbers[entry][-1:])])
        for entry in frontier[:_FRONTIER_SHOWN].tolist()
    ]
    if len(frontier) > len(waiting):
        waiting.append(words.more(len(frontier) - len(waiting)))
    return "; ".join(waiting) or words.empty()


def _name(record: Record, entry: int, words: _CellWords) -> str:
    name = record.node_name(entry)
    return words.backwards(name) if record.timeline.sides[entry] == BACK else name
