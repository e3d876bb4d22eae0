"""Making a search take the nodes that a student chose among ties, so that a quiz can go on."""

import inspect
from collections.abc import Sequence
from heapq import heapify
from math import inf
from typing import Any

from kkgames.search.catalogue import Frontier
from kkgames.search.run import Run, begin, run_to_end
from kkgames.search.steps import TAKE, Steps


def run_again(run: Run, choices: Sequence[Any]) -> Run:
    """The same search, in which the first nodes to be expanded are `choices`."""
    search = _steered(begin(run.algorithm, run.problem), run.algorithm.frontier, choices)
    return run_to_end(search, run.algorithm, run.problem, run.limit)


def _steered(search: Steps, kind: Frontier, choices: Sequence[Any]) -> Steps:
    """The same search, with each chosen node moved to the head of the frontier when it is due."""
    taken = 0
    while taken < len(choices):
        step = next(search)
        yield step
        if step[0] == TAKE:
            taken += 1
        if taken < len(choices):
            _move_to_head(inspect.getgeneratorlocals(search)[kind.value], kind, choices[taken])
    return (yield from search)


def _move_to_head(frontier: Any, kind: Frontier, node: Any) -> None:
    if kind is Frontier.HEAP:  # whose entries begin with a priority, and end with a node
        frontier[:] = [(-inf, *entry[1:]) if entry[-1] == node else entry for entry in frontier]
        heapify(frontier)
    elif node in frontier:
        frontier.remove(node)
        frontier.insert(0 if kind is Frontier.QUEUE else len(frontier), node)
