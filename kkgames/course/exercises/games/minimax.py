"""Two players: minimax, alpha-beta, and the move that they choose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from math import inf
from numbers import Real
from random import Random
from typing import Any

from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, Reason, explained_by, shown
from kkgames.course.exercises.games.minimax_cases import (
    SOLVERS,
    Fork,
    Spot,
    crowded_spots,
    endings,
    game_exhibit,
    panel,
    search,
    simpler,
    spots,
    table_traps,
    tree_exhibits,
)
from kkgames.course.exercises.games.minimax_causes import (
    own_evaluation,
    stored_values,
    too_deep,
    value_cause,
    wrong_backup,
    wrong_choice,
    wrong_depth,
)
from kkgames.games.rules import Side

_BUDGET = 100_000


def _unfinished(rng: Random) -> list[Spot]:
    return spots(rng, (1, 2, 3), 12) + spots(rng, (4,), 6)


def _choices(rng: Random) -> Iterator[Spot]:
    yield from _unfinished(rng)
    yield from table_traps()
    yield from crowded_spots(rng, 4)


def _cases(rng: Random) -> Iterator[Spot]:
    games = _unfinished(rng)
    yield from games[:12]
    yield from (replace(spot, depth=0) for spot in games[:4])
    for side in Side:
        yield from islice(endings(games, side, depth=2), 2)
    yield from games[12:]
    yield from table_traps()
    yield from crowded_spots(rng, 6)


def require_number(answer: Any) -> None:
    if not isinstance(answer, Real):
        cause = "A `return` is missing." if answer is None else "Return the value alone."
        raise Failure(f"It returned {shown(answer)}, not a number.", cause, kind="type")


def _test_value(attempt: Attempt, spot: Spot, prunes: bool = False) -> None:
    scored: list[str] = []

    def explain(failure: Failure) -> Explanation:
        exhibits = [game_exhibit(spot.game()), *tree_exhibits(spot.tree, scored)]
        cause = value_cause(attempt, spot, failure, scored, prunes)
        return Explanation(cause, exhibits, step=wrong_backup(attempt, spot, failure))

    with explained_by(explain):
        answer = search(attempt, spot, scored)
        require_number(answer)
        if answer != spot.tree.value:
            raise Failure(
                f"It returned {shown(answer)}, but the value at depth {spot.depth} is "
                f"{spot.tree.value}."
            )


def _needed(fork: Fork, alpha: float = -inf, beta: float = inf) -> int:
    """The number of leaves that alpha-beta scores, with the moves in their given order."""
    leaves = 0
    for child in fork.children:
        leaves += _needed(child, alpha, beta)
        if fork.position.turn is Side.THESEUS:
            alpha = max(alpha, child.value)
        else:
            beta = min(beta, child.value)
        if alpha >= beta:
            break
    return leaves or 1


def _share_needed(spot: Spot) -> float:
    return _needed(spot.tree) / len(spot.tree.leaves())


@cache
def _bushy() -> list[Spot]:
    return sorted(spots(Random("bushy"), (4,), 16), key=_share_needed)[:3]


def _leaves_scored(attempt: Attempt) -> tuple[int, int, int]:
    """Over some bushy trees: the leaves that it scores, that alpha-beta does, and all of them."""
    yours = needed = total = 0
    for spot in _bushy():
        scored: list[str] = []
        search(attempt, spot, scored)
        leaves = {leaf.line for leaf in spot.tree.leaves()}
        yours += len(leaves.intersection(scored))
        needed += _needed(spot.tree)
        total += len(leaves)
    return yours, needed, total


class _Prunable(Spot):
    """The last case. Its small tree shows what is wrong with a search that never cuts."""


def _pruning_cases(rng: Random) -> Iterator[Spot]:
    yield from _cases(rng)
    spot = min((spot for spot in panel() if spot.depth == 2), key=_share_needed)
    yield _Prunable(spot.maze, spot.moves, spot.depth)


def _test_alphabeta(attempt: Attempt, spot: Spot) -> None:
    if not isinstance(spot, _Prunable):
        return _test_value(attempt, spot, prunes=True)
    yours, _, total = _leaves_scored(attempt)
    scored: list[str] = []
    search(attempt, spot, scored)
    exhibits = [game_exhibit(spot.game()), *tree_exhibits(spot.tree, scored)]
    with explained_by(lambda failure: Explanation(exhibits=exhibits)):
        if yours == total:
            raise Failure(
                f"Its values are right, but it never prunes: it scored every leaf of every tree. "
                f"Here {_needed(spot.tree)} of the {len(spot.tree.leaves())} are enough.",
                "`alpha` and `beta` never meet. They have to be updated after each move and "
                "handed down to the next call, and the loop has to stop when they meet.",
                kind="never",
            )


def _simpler_unless_prunable(spot: Spot) -> Iterator[Spot]:
    return iter(()) if isinstance(spot, _Prunable) else simpler(spot)


def _pruning_remark(attempt: Attempt) -> str:
    yours, needed, total = _leaves_scored(attempt)
    remark = f"In some trees of depth 4 it scored {yours} of the {total} leaves."
    if yours > 1.15 * needed:
        remark += f" {needed} would do: does it cut for both sides, and hand both bounds down?"
    return remark


def require_legal(answer: Any, legal: Sequence[str]) -> None:
    if not isinstance(answer, str) or answer not in legal:
        cause = ""
        if answer is None:
            cause = "A `return` is missing, or no move was ever better than the starting value."
        elif isinstance(answer, Real | tuple):
            cause = "Return the move alone, and not its value."
        raise Failure(
            f"It returned {shown(answer)}, but the valid moves are {', '.join(legal)}.",
            cause,
            kind="illegal",
        )


def _test_best_move(attempt: Attempt, spot: Spot) -> None:
    scored: list[str] = []
    values = {child.line: child.value for child in spot.tree.children}

    def explain(failure: Failure) -> Explanation:
        exhibits = [game_exhibit(spot.game()), *tree_exhibits(spot.tree, scored)]
        if failure.reason is not Reason.WRONG:
            return Explanation(too_deep(failure), exhibits)
        cause = own_evaluation(spot, scored) or wrong_depth(spot, scored) or wrong_choice(attempt)
        cause = cause or stored_values(attempt, spot)
        return Explanation(cause, exhibits)

    if not values:
        return  # Shrinking has ended the game.
    with explained_by(explain):
        answer = search(attempt, spot, scored)
        require_legal(answer, list(values))
        if values[answer] != spot.tree.value:
            best = next(move for move in values if values[move] == spot.tree.value)
            raise Failure(
                f"It moves {spot.tree.position.turn.label} {answer}, which is worth "
                f"{values[answer]}, but {best} is worth {spot.tree.value}."
            )


EXERCISES = [
    Exercise("minimax", _cases, _test_value, shrink=simpler, budget=_BUDGET, forbid=SOLVERS),
    Exercise(
        "alphabeta",
        _pruning_cases,
        _test_alphabeta,
        shrink=_simpler_unless_prunable,
        budget=_BUDGET,
        forbid=SOLVERS,
        remark=_pruning_remark,
    ),
    Exercise(
        "best_move", _choices, _test_best_move, shrink=simpler, budget=_BUDGET, forbid=SOLVERS
    ),
]
