"""The numbers that a search keeps for a node, as values for a sentence."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from kkgames.search.catalogue import Algorithm, Column
from kkgames.search.costs import format_cost
from kkgames.search.record import Record
from kkgames.search.steps import AHEAD


class Shown(Enum):
    """How a sentence gives a node's numbers."""

    DEPTH = auto()  # depth 2
    COST = auto()  # cost 4
    FROM_START = auto()  # cost 4 from the start
    FROM_GOAL = auto()  # cost 4 from the goal
    FORMULA = auto()  # h = 3, or f = 4 + 3 = 7
    PRIORITY = auto()  # priority 10 (g = 4, h = 3)


class NodeNumbers(NamedTuple):
    shown: Shown
    values: dict[str, str]  # by the names of their placeholders


def numbers_of(record: Record, entry: int) -> NodeNumbers:
    assert record.algorithm is not None
    timeline = record.timeline
    return node_numbers(record.algorithm, timeline.numbers[entry], timeline.sides[entry])


def node_numbers(algorithm: Algorithm, numbers: Sequence[float], side: int = AHEAD) -> NodeNumbers:
    """`numbers` has one for each of the algorithm's columns."""
    *parts, last = map(format_cost, numbers)
    match algorithm.columns[-1]:
        case Column.F:
            formula = f"f = {' + '.join(parts)} = {last}"
            return NodeNumbers(Shown.FORMULA, {"symbol": "f", "formula": formula})
        case Column.H:
            return NodeNumbers(Shown.FORMULA, {"symbol": "h", "formula": f"h = {last}"})
        case Column.PRIORITY:
            return NodeNumbers(Shown.PRIORITY, {"number": last, "g": parts[0], "h": parts[1]})
        case Column.DEPTH:
            return NodeNumbers(Shown.DEPTH, {"number": last})
    if algorithm.two_sided:
        return NodeNumbers(Shown.FROM_START if side == AHEAD else Shown.FROM_GOAL, {"number": last})
    return NodeNumbers(Shown.COST, {"number": last})
