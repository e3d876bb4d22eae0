"""Running an algorithm of the catalogue, and keeping its steps as a record."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heapify
from itertools import islice
from math import inf
from operator import countOf, itemgetter
from typing import Any

import networkx as nx

from kkgames.search.catalogue import Algorithm, Frontier
from kkgames.search.explain import sentences
from kkgames.search.explain.listing import CodePlace, listing_of
from kkgames.search.problem import GraphProblem, Problem
from kkgames.search.record import Ending, Focus, Look, Record
from kkgames.search.routes import route_cost
from kkgames.search.steps import (
    CUT,
    END,
    MEET,
    PUT,
    SKIP,
    TAKE,
    NegativeCycle,
    Route,
    Step,
    Steps,
)
from kkgames.search.storage import limits
from kkgames.search.storage.timeline import Timeline, timeline_of
from kkgames.support.collector import collector_paused
from kkgames.support.progress import progress_bar

_LARGEST_BATCH = 10_000  # steps between two looks at the limits


@dataclass(frozen=True, eq=False)
class Run(Record):
    """The record of an algorithm, whose steps are those that its generator reported."""

    algorithm: Algorithm
    steps: list[Step]
    limit: int | None
    cycle: Route | None  # of negative cost

    @cached_property
    def timeline(self) -> Timeline:
        with collector_paused():
            return timeline_of(self.algorithm, self.steps)

    @property
    def length(self) -> int:
        return len(self.steps)

    @cached_property
    def expanded(self) -> list[Any]:
        taken = [step[1] for step in self.steps if step[0] == TAKE]
        return [node for _, node in taken] if self.algorithm.two_sided else taken

    def sentence(self, step: int) -> str:
        return sentences.sentence(self, step)

    def code(self, step: int) -> CodePlace:
        problem = self.problem
        places = listing_of(self.algorithm, problem.weight, one_goal=len(problem.goals) == 1)
        kind = self.steps[step][0]
        if kind != END:
            return places.of_step[kind]
        if self.ending is Ending.LIMIT:
            return CodePlace(places.listing, range(0), None)
        if self.cycle:
            return places.of_cycle
        return places.of_route if self.path else places.of_no_route

    def focus(self, step: int) -> Focus:
        kind, subject, *_ = self.steps[step]
        if kind == END:
            return Focus(wrong=self.cycle or ())
        current = self.timeline.last_taken(step)
        if kind not in (PUT, SKIP, CUT, MEET) or current is None:
            return Focus()
        near = subject[1] if self.algorithm.two_sided else subject
        if kind == MEET:
            return Focus(meeting=near)
        return Focus([Look(self.timeline.nodes[current], near, useful=kind == PUT)])

    def __getstate__(self) -> dict[str, Any]:
        """The steps hold all that the two functions said, and a lambda cannot be pickled."""
        state = {name: value for name, value in vars(self).items() if name != "timeline"}
        state["problem"] = replace(self.problem, heuristic=None)
        state["algorithm"] = replace(self.algorithm, priority=None)
        return state


def run_search(
    algorithm: Algorithm, problem: Problem, choices: Sequence[Any] = (), limit: int | None = None
) -> Run:
    """Search to the end, or to the limit. The first nodes to be expanded are `choices`, if any."""
    search = _begin(algorithm, problem)
    if choices:
        search = _steered(search, algorithm.frontier, choices)
    # A graph bounds the work of a search that remembers where it has been.
    bounded = isinstance(problem, GraphProblem) and algorithm.rounds is None
    most_bytes = inf if bounded or limit is not None else limits.MOST_BYTES
    steps: list[Step] = []
    cycle = None
    try:
        with collector_paused():
            _collect(_to_the_end(search), steps, inf if limit is None else limit, most_bytes)
    except NegativeCycle as found:
        cycle = found.cycle
    if steps[-1][0] == END:
        ending = Ending.NO_ROUTE if steps[-1][1] is None else Ending.ROUTE
    else:
        ending = Ending.NEGATIVE_CYCLE if cycle else Ending.LIMIT
        steps.append((END, None))
    path = steps[-1][1]
    cost = None if path is None else route_cost(problem.graph, path, problem.weight)
    return Run(algorithm.title, problem, algorithm, ending, path, cost, steps, limit, cycle)


def _begin(algorithm: Algorithm, problem: Problem) -> Steps:
    arguments: dict[str, Any] = {}
    least_weight = None
    if algorithm.weighted:
        arguments["weight"] = problem.weight
        least_weight = -inf if algorithm.negative_weights else 0
    if algorithm.guided:
        if not callable(problem.heuristic):
            raise TypeError(
                f"{algorithm.name} needs a heuristic h(node, goal), such as "
                f"kkgames.heuristics.manhattan, not {problem.heuristic!r}"
            )
        arguments["guess"] = problem.guesser()
    if algorithm.priority:
        arguments["priority"] = algorithm.priority
    edges = problem.edges(least_weight=least_weight)
    if algorithm.two_sided:
        if not isinstance(problem, GraphProblem):
            raise ValueError(
                "a bidirectional search has to go backwards from the goal, and a space says only "
                "where each state leads; choose 'dijkstra' or 'astar'"
            )
        graph = problem.graph
        arguments["backwards"] = graph.pred if isinstance(graph, nx.DiGraph) else edges
    return algorithm.steps(edges, problem.start, problem.goal_test(), **arguments)


def _to_the_end(search: Steps) -> Iterator[Step]:
    route = yield from search
    yield END, route


def _collect(search: Iterator[Step], steps: list[Step], limit: float, most_bytes: float) -> None:
    """Add a search's steps to `steps`, in batches, until it ends or has reached a limit."""
    expansions = used = 0
    with progress_bar("Searching", unit=" steps", unit_scale=True) as bar:
        while used <= most_bytes:
            before = len(steps)
            # A step is at most one expansion, so a batch can pass the limit only with its last.
            size = min(_LARGEST_BATCH, 100 + before // 10, limit - expansions + 1)
            steps.extend(islice(search, int(size)))
            if steps[-1][0] == END:
                return
            bar.update(size)
            if limit < inf:
                expansions += countOf(map(itemgetter(0), steps[before:]), TAKE)
            if expansions > limit:
                steps.pop()
                return
            if most_bytes < inf:
                used += limits.bytes_of(steps[before:], steps[0][1])


def _steered(search: Steps, kind: Frontier, choices: Sequence[Any]) -> Steps:
    """The same search, with each chosen node moved to the head of the frontier when it is due."""
    taken = 0
    while taken < len(choices):
        step = next(search)
        yield step
        if step[0] == TAKE:
            taken += 1
        if taken < len(choices):
            _move_to_head(inspect.getgeneratorlocals(search)[kind], kind, choices[taken])
    return (yield from search)


def _move_to_head(frontier: Any, kind: Frontier, node: Any) -> None:
    if kind is Frontier.HEAP:  # whose entries begin with a priority, and end with a node
        frontier[:] = [(-inf, *entry[1:]) if entry[-1] == node else entry for entry in frontier]
        heapify(frontier)
    elif node in frontier:
        frontier.remove(node)
        frontier.insert(0 if kind is Frontier.QUEUE else len(frontier), node)
