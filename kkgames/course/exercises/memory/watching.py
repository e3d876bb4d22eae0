"""Watching a student's search: which nodes it expands, and how many it holds meanwhile."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx

from kkgames.checker.watching import searches
from kkgames.course.exercises.searches.probes import Search
from kkgames.search.problem import Graph


class Watched(NamedTuple):
    answer: Any
    expanded: list[Any]  # in order, with the repeats
    held: set[Any]  # when it held the most


def watch(search: Search, graph: Graph, start: Any, goal: Any) -> Watched:
    """Run the search, with a heuristic that always guesses 0 if it takes one."""
    outcome, (expanded, held) = search.watched_by(searches.memory, graph, start, goal)
    return Watched(outcome.value, expanded, held)


def rounds_of(expanded: list[Any]) -> Iterator[list[Any]]:
    """A new round begins whenever the start is expanded again."""
    firsts = [index for index, node in enumerate(expanded) if node == expanded[0]]
    for first, end in pairwise([*firsts, len(expanded)]):
        yield expanded[first:end]


def is_depth_first(tree: Graph, start: Any, expanded: list[Any]) -> bool:
    """Whether each node is next to the path that led to the one before it."""
    paths = nx.single_source_shortest_path(tree, start)
    reached = [node for node in expanded if node in paths]
    return all(b == start or paths[b][-2] in paths[a] for a, b in pairwise(reached))
