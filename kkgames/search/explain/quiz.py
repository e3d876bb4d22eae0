"""Carrying out a search by hand, and being corrected."""

import re
from dataclasses import dataclass, field
from typing import Any

from kkgames.search.costs import format_cost
from kkgames.search.explain.sentences import standing
from kkgames.search.run import Run, run_search
from kkgames.search.steps import Node
from kkgames.search.storage.timeline import Snapshot

_CLOSE_ENOUGH = 0.0051  # Two decimal places will do.


@dataclass(frozen=True)
class Verdict:
    right: bool
    message: str


def readings_of(text: str) -> list[float]:
    """The numbers that a typed cost may mean, since a comma parts thousands in some countries.

    >>> readings_of("2,5"), readings_of("1,200"), readings_of("1 200.5"), readings_of("two")
    ([2.5], [1200.0, 1.2], [1200.5], [])
    """
    text = re.sub(r"\s", "", text).replace("−", "-")
    readings = []
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        readings.append(float(text.replace(",", "")))
    if re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?", text):
        readings.append(float(text.replace(",", ".")))
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(\.\d{3})+,\d*", text):
        readings.append(float(text.replace(".", "").replace(",", ".")))
    return readings


@dataclass
class Quiz:
    """The student names each node to be expanded and, where the search has costs, its cost.

    A question may be tried again, but only the first try counts for the score. The start is
    expanded for them.
    """

    run: Run
    expanded: int = 1
    chosen: int | None = None  # the entry whose cost is being asked
    marks: list[bool] = field(default_factory=list)
    _tried: bool = False

    @property
    def over(self) -> bool:
        return self.expanded >= len(self.run.timeline.taken)

    @property
    def score(self) -> tuple[int, int]:
        """The questions that were right at the first try, and all that were tried."""
        return sum(self.marks), len(self.marks)

    @property
    def snapshot(self) -> Snapshot:
        return self.run.timeline.at(self.run.step_after(self.expanded))

    def right_entries(self) -> list[int]:
        """The frontier's entries that are tied for first place."""
        frontier: list[int] = self.snapshot.frontier.tolist()
        priority = self.run.timeline.priority
        if not self.run.algorithm.ties:
            return frontier[:1]
        return [entry for entry in frontier if priority(entry) == priority(frontier[0])]

    def choose(self, node: Node) -> Verdict:
        """Answer "which node is expanded next?"."""
        timeline, right = self.run.timeline, self.right_entries()
        entry = next((entry for entry in right if timeline.nodes[entry] == node), None)
        if entry is None:
            return self._mark(False, self._why_not(node, right[0]))
        tie = f" It was one of {len(right)} that tie." if len(right) > 1 else ""
        if self.run.algorithm.weighted:
            self.chosen = entry
        else:
            self._expand(entry)
        return self._mark(True, f"Right, {self.run.problem.name(node)} is next.{tie}")

    def give_cost(self, *readings: float) -> Verdict:
        """Answer "what does it cost to get there?". Any one of the readings may be meant."""
        entry, run = self.chosen, self.run
        assert entry is not None
        timeline, algorithm = run.timeline, run.algorithm
        parent, true = timeline.parents[entry], float(timeline.costs[entry])
        if any(abs(cost - true) <= _CLOSE_ENOUGH * min(1, abs(true)) for cost in readings):
            self._expand(entry)
            return self._mark(True, f"Right, {run.node_name(entry)} costs {format_cost(true)}.")
        given, before = format_cost(readings[0]), float(timeline.costs[parent])
        if algorithm.guided and abs(readings[0] - timeline.numbers[entry][-1]) < _CLOSE_ENOUGH:
            number = "f" if algorithm.adds_up else "its priority"
            return self._mark(False, f"{given} is {number}. The cost so far is g, without h.")
        if parent == entry:
            return self._mark(False, f"Not {given}: a search begins there, at no cost.")
        change = f"{format_cost(abs(true - before))} {'less' if true < before else 'more'}"
        by_way = f"{run.node_name(parent)} costs {format_cost(before)}, and the edge from it"
        return self._mark(False, f"Not {given}: {by_way} {change}.")

    def reveal(self) -> Verdict:
        """Give up on this node: the search takes it, and the question counts as missed."""
        entry = self.right_entries()[0] if self.chosen is None else self.chosen
        message = f"{self.run.node_name(entry)} was next, with {standing(self.run, entry)}."
        verdict = self._mark(False, message)
        self._tried = False
        self._expand(entry)
        return verdict

    def resume(self, entries: list[int], marks: list[bool]) -> None:
        """Go on as an earlier quiz did, which had taken these entries after the start."""
        for entry in entries:
            self._expand(entry)
        self.marks = marks

    def _mark(self, right: bool, message: str) -> Verdict:
        if not self._tried:
            self.marks.append(right)
        self._tried = not right
        return Verdict(right, message)

    def _why_not(self, node: Node, best: int) -> str:
        run, snapshot = self.run, self.snapshot
        timeline, frontier, name = run.timeline, run.algorithm.frontier, run.problem.name(node)
        waiting = [entry for entry in snapshot.frontier.tolist() if timeline.nodes[entry] == node]
        if waiting and not run.algorithm.ties:
            return f"Not yet: {name} is in the {frontier}, but not next. {run.algorithm.rule}."
        if waiting:
            return (
                f"Not yet: {name} has {standing(run, waiting[0])}, but another has "
                f"{standing(run, best)}. {run.algorithm.rule}."
            )
        if run.algorithm.rounds:
            return f"{name} is not in the {frontier} now."
        if timeline.entries(node, snapshot.step):
            return f"{name} is finished: it has already left the {frontier}."
        return f"{name} has not been reached yet, so it is not in the {frontier}."

    def _expand(self, entry: int) -> None:
        """Go on from the student's choice: if it is not ours, the same search is run again."""
        run = self.run
        if entry != run.timeline.taken[self.expanded]:
            choices = [self._key(taken) for taken in [*run.timeline.taken[: self.expanded], entry]]
            self.run = run_search(run.algorithm, run.problem, choices, run.limit)
        self.expanded += 1
        self.chosen = None

    def _key(self, entry: int) -> Any:
        timeline = self.run.timeline
        node = timeline.nodes[entry]
        return (timeline.sides[entry], node) if self.run.algorithm.two_sided else node
