"""Against a careless opponent: the value of a game, and the move that it recommends."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, explained_by, shown
from kkgames.course.exercises.games.minimax import require_legal, require_number
from kkgames.course.exercises.games.minimax_cases import SOLVERS, endings, spots
from kkgames.course.exercises.odds.expectimax_cases import (
    Bet,
    Line,
    against_either,
    against_the_other,
    exhibits,
    search,
    simpler_choice,
    simpler_value,
)
from kkgames.course.exercises.odds.expectimax_causes import (
    choice_cause,
    same_value,
    telling_bets,
    value_cause,
)
from kkgames.drawing.games.tree_words import number_text
from kkgames.games.rules import Side

_BUDGET = 50_000
_ROUNDS = "It goes wrong only when values lie close together. Does it round, or divide with `//`?"


def _value_cases(rng: Random) -> Iterator[Bet]:
    games = spots(rng, (1, 2, 3), 6) + spots(rng, (4,), 4)
    yield from against_either(games[:6])
    yield from against_either(replace(spot, depth=0) for spot in games[:2])
    for side in Side:
        yield from against_either(islice(endings(games, side, depth=2), 1))
    yield from against_either(games[6:])


def _test_value(attempt: Attempt, bet: Bet) -> None:
    scored: list[Line] = []

    def explain(failure: Failure) -> Explanation:
        return Explanation(value_cause(attempt, bet, failure, scored), exhibits(bet))

    with explained_by(explain):
        answer = search(attempt, bet, scored, bet.careless)
        require_number(answer)
        if not same_value(answer, bet.tree.minimax):
            raise Failure(
                f"It returned {shown(answer)}, but at depth {bet.spot.depth}, with "
                f"{bet.careless.label} careless, the value is {round(bet.tree.minimax, 6):g}."
            )


def _choice_cases(rng: Random) -> list[Bet]:
    games = spots(rng, (1,), 6) + spots(rng, (2, 3), 18) + spots(rng, (4,), 6)
    in_tenths = [replace(bet, divisor=10) for bet in against_the_other(games[6:24])]
    return against_the_other(games) + telling_bets() + in_tenths


def _test_choice(attempt: Attempt, bet: Bet) -> None:
    scored: list[Line] = []
    values = {child.move: child.minimax for child in bet.tree.children}

    def explain(failure: Failure) -> Explanation:
        # The whole numbers come first, so it has passed those.
        cause = _ROUNDS if bet.divisor > 1 else choice_cause(attempt, bet, failure, scored)
        return Explanation(cause, exhibits(bet))

    if not values:
        return  # Shrinking has ended the game.
    with explained_by(explain):
        answer = search(attempt, bet, scored)
        require_legal(answer, list(values))
        if not same_value(values[answer], bet.tree.minimax):
            best = next(move for move in values if values[move] == bet.tree.minimax)
            raise Failure(
                f"It moves {bet.careless.other.label} {answer}, which is worth "
                f"{number_text(values[answer])} against a careless opponent, but {best} is worth "
                f"{number_text(values[best])}."
            )


EXERCISES = [
    Exercise(
        "expectimax",
        _value_cases,
        _test_value,
        shrink=simpler_value,
        budget=_BUDGET,
        forbid=SOLVERS,
    ),
    Exercise(
        "best_bet",
        _choice_cases,
        _test_choice,
        shrink=simpler_choice,
        budget=_BUDGET,
        forbid=SOLVERS,
    ),
]
