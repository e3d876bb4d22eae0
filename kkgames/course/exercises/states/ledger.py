"""Which situations each of a student's states has stood for: too many of them, or too few."""

import copy
from collections.abc import Sequence
from typing import Any

from kkgames.boards.cells import Cell
from kkgames.checker.failure import Exhibit, Explanation, Failure, shown
from kkgames.checker.showing.report_pictures import RIGHT, YOURS
from kkgames.course.exercises.states.puzzle import Puzzle, Route, Visit
from kkgames.drawing.boards.any_board import picture_of
from kkgames.drawing.games.quest import lanes
from kkgames.drawing.marks import Picture

# A state may hold a little more than it needs, such as the cell before or the order of the coins.
MOST_WASTE = 25
UNHASHABLE = (
    "A search keeps states in sets and dictionaries, so they must not be able to change. Use a "
    "tuple for a list, and a frozenset for a set."
)
_NO_PLACE = "The state does not say which cell you are on."
_TOO_MUCH = (
    "The state remembers the past, such as the route or its length, so a search does the same work "
    "over and over. Keep only what decides the moves that can follow, and when the game is won."
)
_NO_EQUALITY = (
    "Objects of a plain class are equal only to themselves, so no state is ever seen twice. Use a "
    "tuple, a `NamedTuple` or `@dataclass(frozen=True)`."
)


class Ledger:
    """`confusion` and `excess` are what is wrong with a design, once there is evidence of it.

    It is an excess to have more than `most_waste` times the states that are needed.
    """

    def __init__(self, puzzle: Puzzle, most_waste: float = MOST_WASTE) -> None:
        self.confusion: Failure | None = None
        self.excess: Failure | None = None
        self._puzzle = puzzle
        self._limit = most_waste * len(puzzle.visits)
        self._first_visits: dict[Any, Visit] = {}  # by state
        self._states: dict[Any, dict[Any, Visit]] = {}  # by situation
        self._entries = 0

    def __len__(self) -> int:
        return len(self._first_visits)

    def enter(self, state: Any, visit: Visit) -> bool:
        """Note that `state` stands for this visit's situation. Returns whether that is news."""
        if self._entries < 3:
            _require_a_value(state)
        states = self._states.setdefault(visit.situation, {})
        if _hashable(state) in states:
            return False
        states[state] = visit
        self._entries += 1
        first = self._first_visits.setdefault(state, visit)
        if self.confusion is None and first.situation != visit.situation:
            self.confusion = _confusion(self._puzzle, state, first, visit)
        if self._entries > self._limit:
            self.excess = self._too_much()
        return True

    def _too_much(self) -> Failure:
        puzzle = self._puzzle
        states = next(states for states in self._states.values() if len(states) > 1)
        (one, first), (other, second) = list(states.items())[:2]
        failure = Failure(
            f"This board needs {len(puzzle.visits)} states, but yours has more than "
            f"{int(self._limit)}. Routes A and B both end {puzzle.describe(first.situation)}, so "
            f"the rest of the game is the same. Yet one has the state `{shown(one)}`, and the "
            f"other `{shown(other)}`.",
            _TOO_MUCH,
        )
        exhibits = [exhibit("Route A", puzzle, first), exhibit("Route B", puzzle, second)]
        return with_exhibits(failure, exhibits)


def _hashable(state: Any) -> Any:
    try:
        hash(state)
    except TypeError:
        raise Failure(f"The state `{shown(state)}` is not hashable.", UNHASHABLE) from None
    return state


def _require_a_value(state: Any) -> None:
    if state is None:
        raise Failure("It gives None for a state.", "A `return` is missing.")
    try:
        twin = copy.deepcopy(_hashable(state))
    except TypeError:
        twin = None  # It holds something like a generator.
    if twin != state and not _holds_the_board(state):
        raise Failure(f"The state `{shown(state)}` is not equal to a copy of itself.", _NO_EQUALITY)


def _holds_the_board(state: Any) -> bool:
    """A graph is equal only to itself, but does no harm if every state holds the same one."""
    parts = state if isinstance(state, tuple) else getattr(state, "__dict__", {}).values()
    return any(hasattr(part, "graph") for part in parts)


def _confusion(puzzle: Puzzle, state: Any, one: Visit, other: Visit) -> Failure | None:
    deciding = puzzle.deciding_moves(one.situation, other.situation)
    if deciding is None:
        return None
    winner, cells = deciding
    a, b = (one, other) if winner == one.situation else (other, one)
    if cells:
        proof = f"going on by {listed(cells)} wins from A, and not from B"
    else:
        proof = "in A the game is won, and in B it is not"
    same_cell = a.situation.cell == b.situation.cell
    failure = Failure(
        f"Situations A and B have the same state, `{shown(state)}`, so a search takes them for "
        f"one. But they are different: {proof}.",
        puzzle.forgotten(a.situation, b.situation) if same_cell else _NO_PLACE,
    )
    exhibits = [exhibit("Situation A", puzzle, a, cells), exhibit("Situation B", puzzle, b)]
    return with_exhibits(failure, exhibits)


def listed(cells: Sequence[Cell]) -> str:
    return " → ".join(map(str, cells))


def exhibit(heading: str, puzzle: Puzzle, visit: Visit, onward: Route = ()) -> Exhibit:
    """A situation, with the way that led to it in orange, and the way `onward` in blue."""
    words = puzzle.describe(visit.situation)
    note = f"{words[0].upper()}{words[1:]}."
    if len(visit.route) > 1:
        note += " Orange: the way here."
    else:
        note += " No move made yet."
    if onward:
        note += " Blue: a way to win."
    return Exhibit(heading, picture_after(puzzle, visit.route, onward), note)


def picture_after(puzzle: Puzzle, route: Route, onward: Route = ()) -> Picture:
    over = [*lanes(route, YOURS), *lanes((route[-1], *onward), RIGHT), *puzzle.marks(route)]
    return picture_of(puzzle.board, over=over, quiet=True, figures=False)


def with_exhibits(failure: Failure, exhibits: Sequence[Exhibit]) -> Failure:
    failure.explain = lambda _: Explanation(exhibits=exhibits)
    return failure


def remark_on_waste(puzzle: Puzzle, states: int) -> str:
    needed = len(puzzle.visits)
    if states <= 1.1 * needed:
        return "It remembers no more than it has to."
    return (
        f"But it remembers more than it has to: {states:,} states on a board where {needed:,} "
        "would do, and a search has to go through them all."
    )
