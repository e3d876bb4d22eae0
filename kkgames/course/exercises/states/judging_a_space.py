"""The test of `f(puzzle)`, which returns a `kk.Space`.

The space and the real game are played side by side. It is right if each of its moves is a real
move at the real cost, each of its goals is a win, and it keeps a cheapest way to win. So its
states may take any form, and it may leave out moves that cannot help.
"""

from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from math import inf, isclose
from typing import Any

from kkgames.boards.cells import Cell
from kkgames.checker.attempt import Attempt
from kkgames.checker.failure import Exhibit, Failure, shown
from kkgames.checker.showing.report_pictures import is_cell
from kkgames.course.exercises.states.ledger import (
    Ledger,
    exhibit,
    picture_after,
    remark_on_waste,
    with_exhibits,
)
from kkgames.course.exercises.states.puzzle import Puzzle, Visit
from kkgames.course.exercises.states.slips import IN_PLACE, cause_of_crash
from kkgames.search.costs import format_cost, is_number
from kkgames.search.spaces.space import Space

_BUDGET = 20_000
_ASKED_AGAIN = 8
_FORM = "`successors` returns a dictionary from each next state to the cost of the move."
_ONE_MOVE = "Each successor has to be one move of the game: one edge of the graph away."


def judge_space(attempt: Attempt, puzzle: Puzzle) -> None:
    _SideBySide(attempt, puzzle).play()


def remark_on_space(puzzle: Puzzle, attempt: Attempt) -> str:
    game = _SideBySide(attempt, puzzle)
    game.play()
    return remark_on_waste(puzzle, len(game.ledger))


class _SideBySide:
    def __init__(self, attempt: Attempt, puzzle: Puzzle) -> None:
        self.ledger = Ledger(puzzle)
        self._attempt, self._puzzle = attempt, puzzle
        self._fault: Failure | None = None  # the first; a confusion would explain it better
        self._successors: dict[Any, dict[Any, Any]] = {}
        self._cells: dict[Any, Cell] = {}
        self._visit = puzzle.first_visit  # the one being looked at

    def play(self) -> None:
        try:
            self._space = self._made_space()
            self.ledger.enter(self._space.start, self._visit)
            cheapest = self._cheapest_win()
            best = self._puzzle.best
            if self._fault is None and best and cheapest > best.cost:
                self._fault = self._lost_route(best)
            self._require_steadiness()
        except Failure as failure:
            failure.cause = failure.cause or cause_of_crash(failure)
            if not failure.explain(failure).exhibits:
                with_exhibits(failure, [exhibit("The situation", self._puzzle, self._visit)])
            raise
        if self._fault:
            raise self.ledger.confusion or self._fault

    def _made_space(self) -> Space:
        space = self._attempt(self._puzzle.given)
        if not isinstance(space, Space):
            cause = "A `return` is missing." if space is None else ""
            raise Failure(f"It returned {shown(space)}, which is no `kk.Space`.", cause)
        return space

    def _cheapest_win(self) -> float:
        start, puzzle = self._space.start, self._puzzle
        if self._cell_of(start) != puzzle.start:
            raise Failure(
                f"Its start, `{shown(start)}`, is on {self._cell_of(start)}, but the game starts "
                f"on {puzzle.start}."
            )
        heap, states, done, cheapest = [(self._visit, 0)], [start], set(), inf
        while heap:
            self._visit, number = heappop(heap)
            state, situation = states[number], self._visit.situation
            if (state, situation) in done:
                continue
            done.add((state, situation))
            if self._is_goal(state):
                if puzzle.is_won(situation):
                    cheapest = min(cheapest, self._visit.cost)
                else:
                    self._note(
                        f"It takes the state `{shown(state)}` for a goal, but the game is not "
                        f"won: you are {puzzle.describe(situation)}.",
                        "The test for a goal leaves out part of what it takes to win.",
                    )
            if not puzzle.is_won(situation):
                for near, visit in self._real_moves(state):
                    self.ledger.enter(near, visit)
                    if self.ledger.excess:
                        raise self.ledger.confusion or self.ledger.excess
                    heappush(heap, (visit, len(states)))
                    states.append(near)
        return cheapest

    def _real_moves(self, state: Any) -> list[tuple[Any, Visit]]:
        """The successors that are moves of the game. Any other is noted as a fault."""
        here, onward = self._visit, self._puzzle.onward(self._visit)
        if state not in self._successors:
            self._successors[state] = self._ask_successors(state)
        moves = []
        for near, cost in self._successors[state].items():
            cell = self._cell_of(near)
            real = onward.get(cell)
            if real:
                moves.append((near, real))
                if is_number(cost) and isclose(cost, real.cost - here.cost):
                    continue
            offer = f"From the state `{shown(state)}` it offers a move to {cell}"
            if real:
                self._note(
                    f"{offer} for {shown(cost)}, but that move costs "
                    f"{format_cost(real.cost - here.cost)}.",
                    "A move costs the `weight` of its edge, and nothing more.",
                )
            elif cell in self._puzzle.board.graph[here.situation.cell]:
                where = self._puzzle.describe(here.situation)
                self._note(f"{offer}, which is not allowed {where}.", self._puzzle.why_barred())
            else:
                self._note(f"{offer}, which is not one move away.", _ONE_MOVE)
        return moves

    def _lost_route(self, best: Visit) -> Failure:
        """Follow the best route through the space, to where it breaks off."""
        state, visit = self._space.start, self._puzzle.first_visit
        for cell in best.route[1:]:
            nears = [near for near in self._successors[state] if self._cell_of(near) == cell]
            if not nears:
                failure = Failure(
                    f"From the state `{shown(state)}` it offers no move to {cell}. That move is "
                    "allowed, and without it the cheapest route is lost.",
                    "`successors` leaves out a move that the rules allow.",
                )
                rest = best.route[len(visit.route) :]
                return with_exhibits(failure, [exhibit("The situation", self._puzzle, visit, rest)])
            state, visit = nears[0], self._puzzle.onward(visit)[cell]
        failure = Failure(
            f"This route wins, but its last state, `{shown(state)}`, is not taken for a goal.",
            "Its goal asks for more than the rules do, or is not in the form of the states that "
            "`successors` makes.",
        )
        return with_exhibits(failure, [Exhibit("A win", picture_after(self._puzzle, best.route))])

    def _require_steadiness(self) -> None:
        for state, before in list(self._successors.items())[:_ASKED_AGAIN]:
            if (now := self._ask_successors(state)) != before:
                self._visit = self._puzzle.first_visit
                raise Failure(
                    f"For the state `{shown(state)}`, `successors` returned `{shown(before)}` at "
                    f"first, and `{shown(now)}` later.",
                    "It changes something that all the states share. What differs from route to "
                    "route has to be in the state itself, as a new value for each move.",
                )

    def _ask_successors(self, state: Any) -> dict[Any, Any]:
        before = hash(state), shown(state)
        answer = self._call(self._space.successors, state)
        if (hash(state), shown(state)) != before:
            observed = f"`successors` turned the state `{before[1]}` into `{shown(state)}`."
            raise Failure(observed, IN_PLACE)
        if not isinstance(answer, Mapping):
            raise Failure(f"For `{before[1]}`, `successors` returned `{shown(answer)}`.", _FORM)
        return dict(answer)

    def _is_goal(self, state: Any) -> bool:
        goal = self._space.goal
        if callable(goal):
            return bool(self._call(goal, state))
        return state in goal if isinstance(goal, set) else bool(state == goal)

    def _cell_of(self, state: Any) -> Cell:
        if state not in self._cells:
            cell = self._call(self._space.cell, state) if self._space.cell else state
            if not is_cell(self._puzzle.board, cell):
                raise Failure(
                    f"The cell of the state `{shown(state)}` comes out as `{shown(cell)}`, which "
                    "is no `(row, col)` of the board.",
                    "The space needs `board=`, and a `cell=` that picks the cell out of a state.",
                )
            self._cells[state] = cell
        return self._cells[state]

    def _call(self, function: Callable[[Any], Any], state: Any) -> Any:
        """A space's functions are the student's too, so they run on a budget."""
        part = Attempt(function, _BUDGET, ())
        try:
            return part(state)
        except Failure:
            self._attempt.call = part.call
            raise

    def _note(self, observed: str, cause: str) -> None:
        if self._fault is None:
            exhibits = [exhibit("The situation", self._puzzle, self._visit)]
            self._fault = with_exhibits(Failure(observed, cause), exhibits)
