"""The state of a search at any step, worked out with no replay and no stored copies.

Each time a node is put in the frontier makes one *entry*. An entry is born at one step, may be
taken at a later one, and may be dropped: replaced by a newer entry for its node, or forgotten. So
the state at a step is a few comparisons of those three arrays with the step's number.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from kkgames.search.catalogue import Algorithm, Frontier
from kkgames.search.costs import tie_key
from kkgames.search.steps import AHEAD, BACK, PUT, ROUND, START, TAKE, Node, Step
from kkgames.support.collector import collector_paused

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Entries: TypeAlias = "NDArray[np.intp]"
NEVER = 2**62


@dataclass(frozen=True)
class Snapshot:
    """The state just after one step, as numbers of entries."""

    step: int
    frontier: Entries  # in the order in which it will be emptied
    finished: Entries  # for a search that forgets, the path that it is on
    current: int | None  # the entry being expanded
    expanded: int
    largest_frontier: int
    most_held: int  # the most nodes that it has had in its memory at once
    round: float | None  # the round's bound or number


@dataclass(eq=False)
class Series:
    """A number that changes at some steps."""

    steps: list[int] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)

    def set(self, step: int, value: Any) -> None:
        self.steps.append(step)
        self.values.append(value)

    def raise_to(self, step: int, value: int) -> None:
        if not self.values or value > self.values[-1]:
            self.set(step, value)

    def at(self, step: int) -> Any:
        """None until it is first set."""
        count = bisect_right(self.steps, step)
        return self.values[count - 1] if count else None


@dataclass(eq=False)
class Timeline:
    """Filled in order by `put`, `take` and `drop`; after that, only read."""

    length: int
    frontier: Frontier = Frontier.QUEUE
    # One item for each entry:
    nodes: list[Any] = field(default_factory=list)
    sides: list[int] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)  # a start has its own number here
    costs: list[float] = field(default_factory=list)  # or depths, where a search keeps no costs
    numbers: list[tuple[float, ...]] = field(default_factory=list)  # as the search reported them
    earlier: list[int | None] = field(default_factory=list)  # the entry before it for its node
    put_at: list[int] = field(default_factory=list)
    taken_at: list[int] = field(default_factory=list)
    dropped_at: list[int] = field(default_factory=list)
    # One item for each expansion:
    taken: list[int] = field(default_factory=list)
    take_steps: list[int] = field(default_factory=list)
    # Each side's newest entry for each node:
    latest: tuple[dict[Node, int], ...] = field(default_factory=lambda: ({}, {}))
    largest_frontier: Series = field(default_factory=Series)
    most_held: Series = field(default_factory=Series)
    rounds: Series = field(default_factory=Series)
    _waiting: int = 0

    def put(
        self,
        step: int,
        node: Node,
        parent: int | None,
        side: int = AHEAD,
        cost: float = 0,
        numbers: tuple[float, ...] = (),
    ) -> int:
        """Make an entry, and return its number."""
        entry = len(self.nodes)
        self.nodes.append(node)
        self.sides.append(side)
        self.parents.append(entry if parent is None else parent)
        self.costs.append(cost)
        self.numbers.append(numbers)
        self.earlier.append(self.latest[side].get(node))
        self.latest[side][node] = entry
        self.put_at.append(step)
        self.taken_at.append(NEVER)
        self.dropped_at.append(NEVER)
        self._waiting += 1
        self.largest_frontier.raise_to(step, self._waiting)
        return entry

    def take(self, step: int, entry: int) -> None:
        self.taken_at[entry] = step
        self.taken.append(entry)
        self.take_steps.append(step)
        self._waiting -= 1

    def drop(self, step: int, entry: int) -> None:
        self.dropped_at[entry] = step
        if self.taken_at[entry] == NEVER:
            self._waiting -= 1

    def at(self, step: int) -> Snapshot:
        import numpy as np  # only now: it doubles the time that a confined worker takes to start

        born = bisect_right(self.put_at, step)
        taken_at, dropped_at, rank = (column[:born] for column in self._arrays)
        alive, waiting = dropped_at > step, taken_at > step
        frontier = np.flatnonzero(alive & waiting)
        return Snapshot(
            step,
            frontier=frontier[np.argsort(rank[frontier])],
            finished=np.flatnonzero(alive & ~waiting),
            current=self.last_taken(step) if step < self.length - 1 else None,
            expanded=self.expanded_by(step),
            largest_frontier=self.largest_frontier.at(step) or 0,
            most_held=self.most_held.at(step) or 0,
            round=self.rounds.at(step),
        )

    def expanded_by(self, step: int) -> int:
        """The number of expansions up to a step."""
        return bisect_right(self.take_steps, step)

    def last_taken(self, step: int) -> int | None:
        """The entry that was taken last by a step, unless the search has since forgotten it."""
        expanded = self.expanded_by(step)
        if expanded == 0:
            return None
        entry = self.taken[expanded - 1]
        return entry if self.dropped_at[entry] > step or self.frontier != Frontier.STACK else None

    def entry(self, node: Node, step: int, side: int = AHEAD) -> int | None:
        """The newest entry for a node just after a step; None while it is unseen, or forgotten."""
        entry = self.latest[side].get(node)
        while entry is not None and not self.put_at[entry] <= step < self.dropped_at[entry]:
            entry = self.earlier[entry]
        return entry

    def entries(self, node: Node, step: int) -> list[int]:
        """A node's entries just after a step: one for each side that has reached it."""
        found = (self.entry(node, step, side) for side in (AHEAD, BACK))
        return [entry for entry in found if entry is not None]

    def reached_at(self, node: Node) -> int | None:
        """The step at which a node first joined the frontier, if it ever did."""
        firsts = []
        for entry in (latest[node] for latest in self.latest if node in latest):
            while (earlier := self.earlier[entry]) is not None:
                entry = earlier
            firsts.append(self.put_at[entry])
        return min(firsts, default=None)

    def line_to(self, entry: int) -> list[int]:
        """The entries from a start to this one."""
        line = [entry]
        while self.parents[line[-1]] != line[-1]:
            line.append(self.parents[line[-1]])
        return line[::-1]

    def priority(self, entry: int) -> float:
        """The last of an entry's numbers, by which a heap is ordered. Equal ones are tied."""
        return tie_key(self.numbers[entry][-1])

    def expansion_end(self, expansions: int) -> int:
        """The step at which that many expansions are complete."""
        more = expansions < len(self.take_steps)
        return max(self.take_steps[expansions] - 1, 0) if more else self.length - 1

    @cached_property
    def _arrays(self) -> "tuple[NDArray[np.int64], ...]":
        import numpy as np

        order = list(range(len(self.nodes)))
        if self.frontier is Frontier.STACK:
            order.reverse()
        elif self.frontier is Frontier.HEAP:
            order.sort(key=self.priority)  # stable, so equals stay first in, first out
        else:
            order.sort(key=self.arrival)
        columns = self.taken_at, self.dropped_at, np.argsort(order)
        return tuple(np.array(column, dtype=np.int64) for column in columns)

    def arrival(self, entry: int) -> int:
        """Orders entries by when they came. In a queue, a better cost does not lose the place."""
        if self.frontier is not Frontier.QUEUE:
            return entry
        while (earlier := self.earlier[entry]) is not None and self.taken_at[earlier] == NEVER:
            entry = earlier
        return entry


@collector_paused()
def timeline_of(algorithm: Algorithm, steps: list[Step]) -> Timeline:
    timeline = Timeline(len(steps), algorithm.frontier)
    stack: list[int] = []  # These two are all that a search which forgets has in its memory.
    path: list[int] = []

    def forget_back_to(parent: int | None, index: int) -> None:
        while path and path[-1] != parent:
            timeline.drop(index, path.pop())

    for index, step in enumerate(steps):
        kind = step[0]
        if kind == ROUND:
            timeline.rounds.set(index, step[1])
            forget_back_to(None, index)
        if kind not in (START, PUT, TAKE):
            continue
        side, node = step[1] if algorithm.two_sided else (AHEAD, step[1])
        if kind == TAKE and algorithm.forgets:
            entry = stack.pop()
            forget_back_to(timeline.parents[entry], index)
            path.append(entry)
            timeline.take(index, entry)
        elif kind == TAKE:
            timeline.take(index, timeline.latest[side][node])
        else:
            parent = timeline.taken[-1] if kind == PUT else None
            if algorithm.weighted:
                cost = step[2]
            else:
                cost = 0 if parent is None else timeline.costs[parent] + 1
            if not algorithm.forgets and node in timeline.latest[side]:
                timeline.drop(index, timeline.latest[side][node])
            # A round's start is on show from the round's own step, which is the one before.
            born = index - 1 if algorithm.forgets and kind == START else index
            entry = timeline.put(born, node, parent, side, cost, step[2:] or (cost,))
            if algorithm.forgets:
                stack.append(entry)
                held = len(path) + len(stack)
            else:
                held = len(timeline.latest[AHEAD]) + len(timeline.latest[BACK])
            timeline.most_held.raise_to(born, held)
    return timeline
