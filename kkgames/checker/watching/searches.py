"""Ways to watch a student's search. Each runs it, and returns how that went and what was seen.

`args` begin with the graph and the start.
"""

import linecache
import re
import sys
from collections import Counter, deque
from collections.abc import Iterator
from queue import Queue, SimpleQueue
from types import FrameType
from typing import Any, NamedTuple

from kkgames.checker.watching.calls import Function
from kkgames.runner.budget import CallResult, SourceLine, run, source_line
from kkgames.runner.library_code import is_library
from kkgames.runner.remote.beside import beside
from kkgames.search.choosing import solve
from kkgames.search.costs import is_cheaper, is_number
from kkgames.search.problem import Graph
from kkgames.search.spaces.space import Space
from kkgames.search.student.held_nodes import HeldNodes
from kkgames.search.student.watched_graph import watched_copy

Arguments = tuple[Any, ...]

ODD_START = 7001, 7002
_MOST_EVENTS = 3000


class PointInRun(NamedTuple):
    """So many lines after the line that began its latest expansion."""

    expansions: int
    lines: int = 0


class Expansion(NamedTuple):
    point: PointInRun
    node: Any


class NewParent(NamedTuple):
    point: PointInRun
    node: Any
    parent: Any


class _Follower:
    def __init__(self, graph: Graph) -> None:
        self.events: list[Expansion | NewParent] = []
        self.parents: dict[Any, Any] = {}
        self._nodes = set(graph)
        self._expansions = self._lines = 0
        self._latest: Any = None
        self._parents: dict[Any, Any] | None = None  # the student's very dictionary

    def on_ask(self, node: Any, neighbours: list[Any]) -> None:
        if node != self._latest and len(self.events) < _MOST_EVENTS:
            self._latest, self._expansions, self._lines = node, self._expansions + 1, 0
            self.events.append(Expansion(PointInRun(self._expansions), node))

    def on_line(self, frame: FrameType) -> None:
        if frame.f_code.co_name.startswith("<") or len(self.events) >= _MOST_EVENTS:
            return  # A comprehension is part of the line that it stands in.
        if self._parents is None:
            self._parents = next(filter(self._holds_parents, frame.f_locals.values()), None)
        if self._parents is not None and self._parents != self.parents:
            for node, parent in self._parents.items():
                is_link = self._is_node(node) and self._is_node(parent)
                if is_link and self.parents.get(node) != parent:
                    point = PointInRun(self._expansions, self._lines)
                    self.events.append(NewParent(point, node, parent))
            self.parents = dict(self._parents)
        self._lines += 1

    def _holds_parents(self, value: object) -> bool:
        if not isinstance(value, dict) or not self._expansions or self._lines > 200:
            return False
        return all(map(self._is_node, value)) and any(map(self._is_node, value.values()))

    def _is_node(self, value: Any) -> bool:
        return type(value) is tuple and all(type(n) is int for n in value) and value in self._nodes


Steps = tuple[list[Expansion | NewParent], dict[Any, Any]]  # and its own dictionary of parents


@beside
def follow(function: Function, args: Arguments, budget: int) -> tuple[CallResult, Steps]:
    follower = _Follower(args[0])
    outcome = run(function, watched_copy(args[0], follower.on_ask), *args[1:], budget=budget)
    return outcome, (follower.events, {})


@beside
def follow_with_parents(
    function: Function, args: Arguments, budget: int
) -> tuple[CallResult, Steps]:
    follower = _Follower(args[0])
    graph = watched_copy(args[0], follower.on_ask)
    outcome = run(function, graph, *args[1:], budget=budget, on_line=follower.on_line)
    return outcome, (follower.events, follower.parents)


@beside
def looks(function: Function, args: Arguments, budget: int) -> tuple[CallResult, Counter[Any]]:
    """How often it goes through each node's neighbours."""
    counts: Counter[Any] = Counter()
    graph = watched_copy(args[0], lambda node, _: counts.update([node]))
    return run(function, graph, *args[1:], budget=budget), counts


@beside
def memory(
    function: Function, args: Arguments, budget: int
) -> tuple[CallResult, tuple[list[Any], set[Any]]]:
    """The nodes that it expands, and those that it holds when it holds the most."""
    held, expanded = HeldNodes(args[1], args[0]), list[Any]()
    running: FrameType | None = None

    def on_line(frame: FrameType) -> None:
        nonlocal running
        if frame is not running:
            running = frame
            held.enter(frame)

    def on_ask(node: Any, neighbours: list[Any]) -> None:
        if expanded[-1:] != [node]:
            expanded.append(node)
            held.on_ask(running, node, neighbours)

    outcome = run(
        function, watched_copy(args[0], on_ask), *args[1:], budget=budget, on_line=on_line
    )
    held.count(running)
    return outcome, (expanded, held.fullest)


@beside
def sorting(
    function: Function, args: Arguments, budget: int
) -> tuple[CallResult, list[tuple[str, SourceLine]]]:
    """Its first call of a heap, a sort or `min`. Only a profiler sees what is built in."""
    used: list[tuple[str, SourceLine]] = []

    def on_builtin(frame: FrameType | None, event: str, builtin: Any) -> None:
        if event != "c_call":
            return
        in_own_code = frame is not None and not is_library(frame.f_code.co_filename)
        sorts = in_own_code and builtin.__name__ in ("min", "sorted", "sort")
        if sorts or builtin.__module__ in ("_heapq", "_bisect"):
            while frame and is_library(frame.f_code.co_filename):
                frame = frame.f_back
            if frame:
                used.append((builtin.__name__, source_line(frame.f_code, frame.f_lineno)))

    earlier = sys.getprofile()
    sys.setprofile(on_builtin)
    try:
        outcome = run(function, *args, budget=budget)
    finally:
        sys.setprofile(earlier)
    return outcome, used[:1]


@beside
def spoiled_heap(
    function: Function, args: Arguments, budget: int
) -> tuple[CallResult, list[tuple[Any, Any, SourceLine]]]:
    """The first `heappop` that misses the least entry: what it takes, that least, and the line."""
    found: list[tuple[Any, Any, SourceLine]] = []

    def on_line(frame: FrameType) -> None:
        if found or "heappop" not in frame.f_code.co_names:
            return
        line = source_line(frame.f_code, frame.f_lineno)
        pop = re.search(r"heappop\((\w+)\)", line.text)
        if pop and "heapify" not in line.text:
            priorities = _priorities(frame.f_locals.get(pop[1]))
            if priorities and is_cheaper(min(priorities), priorities[0]):
                found.append((priorities[0], min(priorities), line))

    return run(function, *args, budget=budget, on_line=on_line), found


def _priorities(heap: object) -> list[float]:
    """The number that each entry begins with. Nothing for entries of any other form."""
    if type(heap) is not list:
        return []
    firsts = [entry[0] if type(entry) in (tuple, list) and entry else None for entry in heap]
    numbers = [first for first in firsts if first is not None and is_number(first)]
    return numbers if len(numbers) == len(heap) else []


class LastVariables(NamedTuple):
    dictionaries: list[dict[Any, Any]]
    ends_of_lists: list[list[Any]]  # three items each
    loops_while_a_queue: bool


@beside
def last_variables(
    function: Function, args: Arguments, budget: int
) -> tuple[CallResult, LastVariables]:
    frames: deque[FrameType] = deque(maxlen=1)
    outcome = run(function, *args, budget=budget, on_line=frames.append)
    values = [value for frame in frames for value in frame.f_locals.values()]
    return outcome, LastVariables(
        [
            {a: b for a, b in value.items() if a in args[0] and b in args[0]}
            for value in values
            if isinstance(value, dict)
        ],
        [
            end
            for value in values
            if type(value) is list
            for end in (value[:3], value[-3:])
            if all(node in args[0] for node in end)
        ],
        any(map(_loops_while_a_queue, frames)),
    )


def _loops_while_a_queue(frame: FrameType) -> bool:
    text = "".join(linecache.getlines(frame.f_code.co_filename))
    names = re.findall(r"\bwhile\s+\(?(\w+)\)?\s*(?::|and\b)", text)
    return any(isinstance(frame.f_locals.get(name), Queue | SimpleQueue) for name in names)


def start_taken_apart(frame: FrameType) -> Iterator[bool]:
    """Whether a collection holds the two numbers of `ODD_START`."""
    for value in frame.f_locals.values():
        if type(value) in (deque, list, set) and len(value) == 2:
            yield all(type(n) is int for n in value) and set(value) == set(ODD_START)


@beside
def works_on_a_space(function: Function) -> bool:
    try:
        solve(Space(0, lambda number: {number + 1: 1}, 12), function, limit=10_000)
    except ValueError:
        return False
    return True
