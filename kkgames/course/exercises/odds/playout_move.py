"""A move chosen by playouts. The checker's own have fixed results, so that luck plays no part."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, Reason, explained_by
from kkgames.course.exercises.games.minimax import require_legal
from kkgames.course.exercises.games.minimax_cases import SOLVERS, Spot, game_exhibit, spots
from kkgames.course.exercises.odds.expectimax_cases import call_with_seed
from kkgames.games.endings import Ending, EndingKind
from kkgames.games.maze import MazeGame, adjudicate
from kkgames.games.rules import Side, options
from kkgames.words.english import counted

Winners = Sequence[Side | None]
Scoring = Callable[[Winners, Side], int]  # of a move's playouts, for the side that makes it


class FixedPlayouts(NamedTuple):
    """A game, and for each move the winners of its `tries` playouts."""

    spot: Spot
    tries: int
    winners: Mapping[str, Winners]


def _margin(winners: Winners, side: Side) -> int:
    return winners.count(side) - winners.count(side.other)


_WRONG_SCORINGS: dict[str, Scoring] = {
    "It picks the move that is best for the opponent. After a move it is the other side's turn, "
    "so note `game.turn` before moving.": lambda winners, side: -_margin(winners, side),
    "It plays for Theseus, even when the Minotaur is to move.": lambda winners, side: _margin(
        winners, Side.THESEUS
    ),
    "It plays for the Minotaur, even when Theseus is to move.": lambda winners, side: _margin(
        winners, Side.MINOTAUR
    ),
    "It counts wins only, so a loss is no worse than an unfinished game. A loss scores "
    "-1, and an unfinished game 0.": lambda winners, side: winners.count(side),
    "It counts losses only, so an unfinished game is as good as a win. A win scores 1, and an "
    "unfinished game 0.": lambda winners, side: -winners.count(side.other),
    "Only a move's last playout counts: each score replaces the total.": lambda winners, side: (
        _margin(winners[-1:], side)
    ),
}


def _trials(rng: Random) -> Iterator[FixedPlayouts]:
    for spot in spots(rng, (1, 3, 6, 10), 12):  # Here `depth` is the number of tries.
        winners: dict[str, Winners] = {}
        for move, after in options(spot.maze, spot.game().position).items():
            shares: dict[Side | None, float] = {side: rng.random() for side in Side}
            shares[None] = 2 * rng.random()
            winners[move] = [
                after.winner or chance.weighted_choice(rng, shares) for _ in range(spot.depth)
            ]
        yield FixedPlayouts(spot, spot.depth, winners)


@cache
def _panel() -> list[FixedPlayouts]:
    return list(_trials(Random("panel")))


def _ask(attempt: Attempt, case: FixedPlayouts, calls: Counter[str]) -> Any:
    """Count in `calls` the playouts after each move, and under "" those after none."""

    def playout(game: MazeGame, limit: int = 0) -> MazeGame:
        move = "".join(move.direction for move in game.history[len(case.spot.moves) :])
        winners, end = case.winners.get(move, [None]), game.copy()
        winner = winners[calls[move] % len(winners)]
        calls[move] += 1
        if winner and not end.over:
            adjudicate(end, Ending(EndingKind.PLAYOUT, winner))
        return end

    return call_with_seed(attempt, case.spot.game(), case.tries, playout)


def _best_moves(case: FixedPlayouts, scoring: Scoring) -> list[str]:
    side = case.spot.game().turn
    scores = {move: scoring(winners, side) for move, winners in case.winners.items()}
    return [move for move in scores if scores[move] == max(scores.values())]


def _wrong_scoring(attempt: Attempt) -> str:
    """The mistaken way to score, if any, that picks the very same moves in four dozen games."""
    try:
        answers = [(_ask(attempt, case, Counter()), case) for case in _panel()]
    except Failure:
        return ""
    for cause, scoring in _WRONG_SCORINGS.items():
        if all(answer in _best_moves(case, scoring) for answer, case in answers):
            return cause
    return ""


def _require_tries(case: FixedPlayouts, calls: Counter[str]) -> None:
    if calls.keys() - case.winners.keys():
        raise Failure(
            "It plays out a game that is not one valid move on from the one that it was given.",
            "Make each of `game.legal_moves` in a fresh copy, and hand that copy to `playout`.",
        )
    if any(after.winner for after in options(case.spot.maze, case.spot.game().position).values()):
        return  # A move that ends the game needs no playout, and one that wins needs no rival.
    for move in case.winners:
        if calls[move] != case.tries and len(case.winners) > 1:
            raise Failure(
                f"It made {counted(calls[move], 'playout')} after {move}, but `tries` is "
                f"{case.tries}.",
                "Each move needs `tries` calls of the `playout` that is handed in. Call it once "
                "for each try, and keep the game that it returns.",
            )


def _record(case: FixedPlayouts, move: str, side: Side) -> str:
    winners = case.winners[move]
    return f"won {winners.count(side)} and lost {winners.count(side.other)}"


def _test(attempt: Attempt, case: FixedPlayouts) -> None:
    game, calls = case.spot.game(), Counter[str]()

    def explain(failure: Failure) -> Explanation:
        is_bad_choice = failure.reason is Reason.WRONG and failure.kind == "choice"
        return Explanation(_wrong_scoring(attempt) if is_bad_choice else "", [game_exhibit(game)])

    with explained_by(explain):
        answer = _ask(attempt, case, calls)
        require_legal(answer, game.legal_moves)
        _require_tries(case, calls)
        best = _best_moves(case, _margin)
        if answer not in best:
            raise Failure(
                f"It moves {game.turn.label} {answer}, after which he "
                f"{_record(case, answer, game.turn)} of {counted(case.tries, 'playout')}. "
                f"After {best[0]} he {_record(case, best[0], game.turn)}.",
                kind="choice",
            )


EXERCISES = [
    Exercise("playout_move", _trials, _test, shrink=lambda case: (), budget=20_000, forbid=SOLVERS)
]
