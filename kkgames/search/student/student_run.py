"""The record of a student's own search. A step is one of its lines."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from kkgames.runner.budget import CallResult
from kkgames.search.problem import GraphProblem, Problem
from kkgames.search.record import CodePlace, Ending, Focus, Listing, Look, Record, Variable
from kkgames.search.routes import (
    RouteFault,
    find_detour,
    find_fault,
    find_fault_in_moves,
    route_cost,
)
from kkgames.search.steps import Node, Route
from kkgames.search.storage.limits import Limit
from kkgames.search.storage.timeline import NEVER, Series, Timeline
from kkgames.search.student.variables import Sample, Variables, as_text
from kkgames.words import Message

_LOOKS_SHOWN = 12


class LineStep(NamedTuple):
    """One step: a line, and the variables as they were before it ran."""

    source: Listing | None
    filename: str
    number: int  # 0 before the first line, and in a library's search
    call: int  # tells one call of a function from another
    variables: Variables


class NeighbourRequest(NamedTuple):
    """The function goes through a node's neighbours, which counts as expanding it."""

    node: Node
    neighbours: list[Node]
    expansions: int  # so far, of which not all may have a step
    most_held: int
    most_waiting: int


@dataclass
class CallLog:
    """What the recorder has noted of one call."""

    title: str
    limit: int | None
    lines: list[LineStep] = field(default_factory=lambda: [LineStep(None, "", 0, 0, {})])
    asks: dict[int, NeighbourRequest] = field(default_factory=dict)  # by step
    expanded: list[Node] = field(default_factory=list)
    most_held: int = 0
    reached_limit: bool = False


@dataclass(frozen=True, eq=False)
class StudentRun(Record):
    notes: CallLog
    result: CallResult
    fault: RouteFault | None

    @cached_property
    def timeline(self) -> Timeline:
        """The neighbours of a node that it asks about count as the frontier."""
        timeline, largest = Timeline(self.length), []
        for step, ask in self.notes.asks.items():
            entry = timeline.entry(ask.node, step)
            if entry is not None and timeline.taken_at[entry] != NEVER:
                timeline.drop(step, entry)
                entry = timeline.put(step, ask.node, timeline.parents[entry])
            elif entry is None:
                entry = timeline.put(step, ask.node, None)
            timeline.take(step, entry)
            for near in ask.neighbours:
                if timeline.entry(near, step) is None:
                    timeline.put(step, near, entry)
            timeline.most_held.raise_to(step, ask.most_held)
            largest.append((step, min(timeline.largest_frontier.at(step), ask.most_waiting)))
        timeline.most_held.raise_to(self.length - 1, self.notes.most_held)
        # A search that forgets has no frontier of all that it has seen.
        timeline.largest_frontier = Series()
        for step, size in largest:
            timeline.largest_frontier.raise_to(step, size)
        return timeline

    @property
    def length(self) -> int:
        return len(self.notes.lines)

    @cached_property
    def expanded(self) -> list[Any]:
        """An algorithm of ours counts the goal, so this does too."""
        asked = self.notes.expanded
        return [*asked, self.path[-1]] if self.path and self.path[-1] not in asked else asked

    def step_after(self, expansions: int) -> int:
        kept = bisect_right(self._counts, expansions)
        return min(self.timeline.expansion_end(kept), self.length - 2)

    def expanded_by(self, step: int) -> int:
        if step == self.length - 1:
            return len(self.notes.expanded)
        kept = super().expanded_by(step)
        return self._counts[kept - 1] if kept else 0

    @cached_property
    def _counts(self) -> list[int]:
        return [ask.expansions for ask in self.notes.asks.values()]

    def code(self, step: int) -> CodePlace | None:
        line, stop = self.notes.lines[step], self.result.line
        if line.number == 0:
            first = self.notes.lines[min(1, self.length - 1)].source
            return CodePlace(first, range(0), None) if first else None
        if line.source is None:
            return None
        failed = step == self.length - 1 and self.ending in (Ending.CRASHED, Ending.ENDLESS)
        number = stop.number if failed and stop and stop.filename == line.filename else line.number
        return CodePlace(line.source, range(number, number + 1), number, failed)

    def focus(self, step: int) -> Focus:
        if step == self.length - 1 and self.result.error is None:
            if self.path and self.fault and self.fault.index is not None:
                return Focus(wrong=[self.path[min(self.fault.index, len(self.path) - 1)]])
            return Focus()
        ask = self.notes.asks.get(step)
        looks = [Look(ask.node, near) for near in ask.neighbours[:_LOOKS_SHOWN]] if ask else []
        names: dict[Node, list[str]] = {}
        for name, value in self._values_after(step).items():
            # A number might as well be a cost.
            if (
                type(value) in (tuple, str)
                and name not in ("start", "goal")
                and self._is_node(value)
            ):
                names.setdefault(value, []).append(name)
        return Focus(looks, variables={node: ", ".join(names[node]) for node in names})

    def _is_node(self, value: Any) -> bool:
        if isinstance(self.problem, GraphProblem):
            return value in self.problem.graph
        return self.timeline.reached_at(value) is not None

    def variables(self, step: int) -> list[Variable]:
        before = self.notes.lines[step].variables
        return [
            Variable(
                name,
                as_text(value),
                size=value.size if isinstance(value, Sample) else None,
                changed=name not in before or before[name] != value,
            )
            for name, value in self._values_after(step).items()
        ]

    def printed(self) -> str:
        return self.result.printed

    def _values_after(self, step: int) -> Variables:
        lines = self.notes.lines
        line, after = lines[step], lines[min(step + 1, len(lines) - 1)]
        if (after.source, after.call) != (line.source, line.call):  # a call, or a return
            return line.variables
        return after.variables

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "problem": replace(self.problem, heuristic=None)}


def student_run_of(problem: Problem, notes: CallLog, result: CallResult, answer: Any) -> StudentRun:
    """Judge the function's answer, and put the record together."""
    fault = path = cost = stopped_by = None
    if notes.reached_limit:
        ending, stopped_by = Ending.LIMIT, Limit.EXPANSIONS
    elif result.error is not None:
        ending = Ending.ENDLESS if result.endless else Ending.CRASHED
    else:
        fault, path = _fault_in(problem, notes, answer), _drawable(problem, notes, answer)
        if fault:
            ending = Ending.NOT_A_ROUTE
        elif path is None:
            ending = Ending.NO_ROUTE
        else:
            cost = route_cost(problem.graph, path, problem.weight)
            if isinstance(problem, GraphProblem):  # A space is too large to be sure of.
                fault = find_detour(problem.graph, path, problem.weight)
            ending = Ending.DETOUR if fault else Ending.ROUTE
    return StudentRun(
        notes.title, problem, None, ending, path, cost, stopped_by, notes, result, fault
    )


def _fault_in(problem: Problem, notes: CallLog, answer: Any) -> RouteFault | None:
    if isinstance(problem, GraphProblem):
        return find_fault(problem.graph, problem.start, problem.goals[0], answer)
    if answer is None:
        if _seen_all(problem, notes):
            return None
        return RouteFault(
            "missing", Message("It returned None, before it had ruled out every state.")
        )
    return find_fault_in_moves(problem, answer, _drawable(problem, notes, answer) or [])


def _seen(problem: Problem, notes: CallLog) -> set[Node]:
    return {problem.start}.union(*(ask.neighbours for ask in notes.asks.values()))


def _seen_all(problem: Problem, notes: CallLog) -> bool:
    """Whether a search of a space has expanded all that it saw, and none of that is a goal."""
    seen, goals = _seen(problem, notes), problem.goal_test()
    return seen <= set(notes.expanded) and not any(state in goals for state in seen)


def _drawable(problem: Problem, notes: CallLog, answer: Any) -> Route | None:
    """The answer, up to the first thing in it that is no node."""
    if not isinstance(answer, list | tuple):
        return None
    known = problem.graph if isinstance(problem, GraphProblem) else _seen(problem, notes)
    route = []
    for node in answer:
        if node not in problem.graph or node not in known:  # The first also rules out a list.
            break
        route.append(node)
    return route or None
