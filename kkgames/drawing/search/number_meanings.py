"""What the number on a node stands for, which a legend and a race say."""

from typing import NamedTuple

from kkgames.search.catalogue import Column
from kkgames.search.explain import headings
from kkgames.words import Message, say

_SHOWING = {
    Column.DEPTH: Message("showing depth"),
    Column.COST: Message("showing cost"),
    Column.PRIORITY: Message("showing priority"),
}


class NumberMeaning(NamedTuple):
    label: str  # in a legend
    showing: str  # after the search's name


def of_column(column: Column) -> NumberMeaning:
    if column not in _SHOWING:
        return of_formula(column.value)
    return NumberMeaning(headings.of_column(column), _SHOWING[column].say())


def of_formula(formula: str) -> NumberMeaning:
    return NumberMeaning(formula, say("showing {formula}", formula=formula))
