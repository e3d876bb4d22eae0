"""A heuristic for the coins: tested against true costs, then graded by the nodes that it saves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from operator import add
from random import Random
from weakref import WeakKeyDictionary

import networkx as nx

from kkgames.boards.cells import Cell
from kkgames.boards.quest import Quest
from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import level
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, Reason, shown
from kkgames.course.exercises.states.coins_and_keys import (
    THE_RULES,
    QuestPuzzle,
    coin_quest,
    small_coin_quests,
)
from kkgames.course.exercises.states.ledger import exhibit
from kkgames.course.exercises.states.puzzle import Visit
from kkgames.games.quest import BestRoutes, Situation
from kkgames.search.algorithms import astar
from kkgames.search.costs import format_cost, is_cheaper, is_number
from kkgames.search.steps import TAKE, Edges
from kkgames.words.english import counted

BRONZE, SILVER, GOLD = 0.4, 0.7, 0.85  # shares of the nodes that are saved
_BUDGET = 3000  # lines for a guess: plenty for a spanning tree, too few for every order of coins
_SAMPLE = 60
_TRIAL_LEVEL = "k######/#######/##.####/####.##/#######/######E"
_TRIAL_COINS = (
    [(0, 3), (0, 6), (2, 5), (3, 0), (5, 0), (5, 3)],
    [(0, 1), (1, 1), (1, 6), (3, 3), (4, 1), (4, 6)],
)
_nodes_counted: WeakKeyDictionary[Attempt, int] = WeakKeyDictionary()  # for the remark to reuse


class _Case(QuestPuzzle):
    """A quest, and the true cost of finishing it from anywhere."""

    def __init__(self, quest: Quest, seed: float | None = None) -> None:
        super().__init__(quest)
        self.routes, self._seed = BestRoutes(quest), seed
        moves: dict[Cell, dict[Cell, int]] = dict(nx.all_pairs_shortest_path_length(quest.graph))

        def distance(one: Cell, other: Cell) -> int:
            return moves[one][other]

        self.distance = distance

    @cached_property
    def edges(self) -> Edges:
        jump = {"weight": 1}
        return {v.situation: dict.fromkeys(self.moves(v.situation), jump) for v in self.visits}

    def situations(self) -> list[Situation]:
        """All that can arise or, given a seed, those of the best route and a sample of others."""
        every = [visit.situation for visit in self.visits]
        if self._seed is None or self.best is None:
            return every
        along = [visit.situation for visit in self.visits if _begins(self.best, visit)]
        return along + chance.sample(Random(self._seed), every, _SAMPLE)


def _begins(whole: Visit, part: Visit) -> bool:
    return whole.route[: len(part.route)] == part.route


@dataclass(frozen=True)
class _SavingCase:
    """The last case: A* has to save at least this share of the nodes."""

    least: float


def _cases(least: float, rng: Random) -> Iterator[_Case | _SavingCase]:
    yield from map(_Case, small_coin_quests())
    for size in (3, 4, 2), (3, 4, 3), (4, 4, 3):
        yield _Case(coin_quest(rng, *size))
    for larger in (4, 5, 4, 0), (5, 5, 5, 0), (6, 6, 3, 1), (4, 9, 4, 0):
        yield _Case(coin_quest(rng, *larger), rng.random())
    yield _SavingCase(least)


def _test(attempt: Attempt, case: _Case | _SavingCase) -> None:
    if isinstance(case, _Case):
        for situation in case.situations():
            _guess(attempt, case, situation)
        return
    nodes = _nodes_with(attempt)
    if _share_saved(nodes) < case.least:
        attempt.call = ""
        raise Failure(
            f"It never guesses too high. But {_savings(nodes)}, and this exercise asks for "
            f"{case.least:.0%}.",
            "The guesses are too far below the truth to guide the search. Let the easier problem "
            "keep more of the real one.",
        )


def _guess(attempt: Attempt, case: _Case, situation: Situation) -> float:
    try:
        answer = attempt(situation.cell, situation.coins, case.goal, case.distance)
        return _judged(answer, case, situation)
    except Failure as failure:
        if failure.reason is Reason.ENDLESS:
            failure.cause = "A guess has to be quick. To try every order is to solve the puzzle."
        elif failure.reason is Reason.CRASHED and _needs_a_coin(failure, situation):
            failure.cause = "No coin is left here. `min` and `max` of nothing need a `default=`."
        failure.explain = partial(_explain, attempt, case, situation)
        raise


def _explain(attempt: Attempt, case: _Case, situation: Situation, failure: Failure) -> Explanation:
    visit = next(visit for visit in case.visits if visit.situation == situation)
    onward = tuple(case.routes.route(situation) or ())[1:]
    cause = _why_too_high(attempt) if failure.kind == "too high" else ""
    return Explanation(cause, [exhibit("The situation", case, visit, onward)])


def _needs_a_coin(failure: Failure, situation: Situation) -> bool:
    error = failure.outcome.error if failure.outcome else None
    return not situation.coins and isinstance(error, ValueError) and "empty" in str(error)


def _judged(answer: object, case: _Case, situation: Situation) -> float:
    if not is_number(answer):
        cause = "A `return` is missing." if answer is None else ""
        raise Failure(f"It returned {shown(answer)}, which is no number.", cause)
    guess, true = float(answer), case.routes.cost(situation)  # type: ignore[arg-type]
    assert true is not None
    said = f"It guesses {format_cost(guess)} {case.describe(situation)}"
    if guess < 0:
        raise Failure(f"{said}. But no way has fewer than 0 moves.")
    if true == 0 and guess != 0:
        raise Failure(f"{said}.", "When the game is won no moves are left, so the guess is 0.")
    if is_cheaper(float(true), guess):
        raise Failure(
            f"{said}. But the blue route wins in {counted(int(true), 'move')}: an overestimate.",
            kind="too high",
        )
    return guess


def _why_too_high(attempt: Attempt) -> str:
    """With few coins a guess may fit a formula by chance, so it is asked about four."""
    case, coins = _trials()[0], frozenset(_TRIAL_COINS[0][:4])
    goal, distance = case.goal, case.distance
    assert goal is not None
    squares = sorted(set(case.board.graph) - coins - {goal})[::4]
    try:
        guesses = [attempt(square, coins, goal, distance) for square in squares]
    except Failure:
        return ""
    to_coins = [sum(distance(square, coin) for coin in coins) for square in squares]
    to_all = [sum(distance(square, place) for place in (*coins, goal)) for square in squares]
    if guesses in (to_coins, to_all):
        return "It adds up trips that all set out from here, but one move can serve several."
    for places, end in (coins, goal), (coins | {goal}, None):
        tours = [_nearest_first(square, places, end, distance) for square in squares]
        if all(guess in lengths for guess, lengths in zip(guesses, tours, strict=True)):
            return (
                "That is the length of one real route, which always goes on to the nearest place "
                "that is left. Another may be shorter."
            )
    return ""


def _nearest_first(
    here: Cell, places: frozenset[Cell], end: Cell | None, distance: Callable[[Cell, Cell], int]
) -> list[int]:
    """The lengths of such tours: there are several where two places are equally near."""
    if not places:
        return [distance(here, end) if end else 0]
    least = min(distance(here, place) for place in places)
    return [
        least + rest
        for place in places
        if distance(here, place) == least
        for rest in _nearest_first(place, places - {place}, end, distance)
    ]


@cache
def _trials() -> list[_Case]:
    return [_Case(Quest(level(_TRIAL_LEVEL), coins)) for coins in _TRIAL_COINS]


def _expanded(case: _Case, heuristic: Callable[[Situation], float]) -> int:
    # The bare search: `kk.solve` would put a progress bar in the cell of a slow machine.
    goals = {situation for situation in case.edges if case.is_won(situation)}
    steps = astar(case.edges, case.first, goals, "weight", cache(heuristic), add)
    return sum(step[0] == TAKE for step in steps)


@cache
def _nodes_without() -> int:
    return sum(_expanded(case, lambda _: 0) for case in _trials())


def _nodes_with(attempt: Attempt) -> int:
    if attempt not in _nodes_counted:
        nodes = sum(_expanded(case, partial(_guess, attempt, case)) for case in _trials())
        _nodes_counted[attempt] = nodes
    return _nodes_counted[attempt]


def _share_saved(nodes: int) -> float:
    return 1 - nodes / _nodes_without()


def _savings(nodes: int) -> str:
    return (
        f"on two boards of six coins A* expands {nodes:,} nodes with it, and {_nodes_without():,} "
        f"with no guess at all. So it saves {max(int(100 * _share_saved(nodes)), 0)}%"
    )


def _remark(attempt: Attempt) -> str:
    nodes = _nodes_with(attempt)
    if _share_saved(nodes) >= GOLD:
        grade = "gold"
    elif _share_saved(nodes) >= SILVER:
        grade = f"silver. Gold takes {GOLD:.0%}"
    else:
        grade = f"bronze. Silver takes {SILVER:.0%}"
    return f"It never guesses too high, and {_savings(nodes)}: {grade}."


EXERCISES = [
    Exercise(name, partial(_cases, least), _test, budget=_BUDGET, forbid=THE_RULES, remark=_remark)
    for name, least in [("coin_heuristic", BRONZE), ("golden_heuristic", GOLD)]
]
