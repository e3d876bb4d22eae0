"""The likely cause of a wrong value or move from an expectimax search."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from math import isclose
from numbers import Real
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from kkgames.checker.attempt import Attempt
from kkgames.checker.failure import Failure, Reason
from kkgames.course.exercises.games.minimax_cases import panel, spots
from kkgames.course.exercises.odds.expectimax_cases import (
    Bet,
    Line,
    against_either,
    against_the_other,
    search,
)
from kkgames.games.minimax_tree import TreeNode
from kkgames.games.rules import Position, Result, Side

_TOLERANCE = 1e-6

Values = Sequence[float]
BackUp = Callable[[Values, Side], float]  # from the children's values, and the side to move


def _best(values: Values, side: Side) -> float:
    return max(values) if side is Side.THESEUS else min(values)


def _worst(values: Values, side: Side) -> float:
    return _best(values, side.other)


def _mean(values: Values, side: Side) -> float:
    return fmean(values)


class _Rule(NamedTuple):
    """How a search backs values up where the careless side moves, and where the other does."""

    careless: BackUp = _mean
    careful: BackUp = _best


_INVALID = "It counts moves into walls too. Both sides choose among `game.legal_moves` only."
_WRONG_SIDE = (
    "Chance is on the wrong side. The mean belongs where the careless side is to move, and the "
    "other side still takes its best."
)
_WRONG_RULES = {
    _Rule(careless=_best): "This is still minimax: it expects the careless side's best move. "
    "Where that side is to move, take the mean.",
    _Rule(careless=lambda values, side: min(values)): "It takes the least value where the "
    "careless side is to move. Each of its moves is equally likely, so take the mean.",
    _Rule(careless=_worst): "It counts on the careless side's worst move. Each of its moves is "
    "equally likely, so take the mean.",
    _Rule(careless=_best, careful=_mean): _WRONG_SIDE,
    _Rule(careful=_mean): "It takes the mean for both sides. Only one is careless: the other "
    "takes its best.",
    _Rule(careless=lambda values, side: sum(values) / 4): "It divides by 4, as if moves into "
    "walls counted too. Divide by the number of `game.legal_moves`.",
    _Rule(careless=lambda values, side: sum(values)): "It adds the values up, but does not "
    "divide by their number.",
    _Rule(careless=lambda values, side: sum(values) // len(values)): "`//` rounds down, and a "
    "mean need not be a whole number. Divide with `/`.",
    _Rule(careful=lambda values, side: max(values)): "The side that chooses always takes the "
    "largest value. Scores are Theseus's, so the Minotaur wants the smallest.",
    _Rule(careful=lambda values, side: min(values)): "The side that chooses always takes the "
    "smallest value. Scores are Theseus's, so he wants the largest.",
    _Rule(careful=_worst): "The side that chooses takes its worst move. Theseus wants the "
    "largest value, and the Minotaur the smallest.",
}
_GAME_OVER = "A game can end before the depth runs out. It then has no moves, and has to be scored."
_SKIPS = (
    "It leaves some moves out. A mean needs the value of every move: nothing can be pruned, and "
    "one move drawn at random is only a guess at it."
)


def same_value(answer: Any, right: float) -> bool:
    """Sums differ in their last digits with the order of adding."""
    return isinstance(answer, Real) and isclose(answer, right, abs_tol=_TOLERANCE)


def _value_by(rule: _Rule, node: TreeNode[Position]) -> float:
    if not node.children:
        return node.minimax
    back_up = rule.careless if node.kind == "chance" else rule.careful
    return back_up([_value_by(rule, child) for child in node.children], node.position.turn)


def _from_the_lines(bet: Bet, failure: Failure, scored: Sequence[Line]) -> str:
    """What can be told from the games that it scored."""
    if failure.reason is Reason.ENDLESS:
        return "Each call has to search one move less deep than its caller, and stop at depth 0."
    if any(move.result is Result.INVALID for line in scored for move in line):
        return _INVALID
    if failure.reason is Reason.CRASHED:
        error = failure.outcome and failure.outcome.error  # as from `max([])`, or a mean of nothing
        ends = any(node.position.winner for node in bet.tree.walk())
        return _GAME_OVER if ends and isinstance(error, ValueError | ZeroDivisionError) else ""
    reached = max(map(len, scored), default=0)
    if reached > bet.spot.depth:
        return "It looks further ahead than `depth`, which counts every move of either side."
    if scored and reached < _height(bet.tree):
        return "It stops short of `depth`, which counts every move of either side."
    return ""


def _height(node: TreeNode[Position]) -> int:
    return max((1 + _height(child) for child in node.children), default=0)


def value_cause(attempt: Attempt, bet: Bet, failure: Failure, scored: Sequence[Line]) -> str:
    cause = _from_the_lines(bet, failure, scored)
    if cause or failure.reason is not Reason.WRONG:
        return cause
    bets = against_either(panel())
    try:
        answers = {each: search(attempt, each, [], each.careless) for each in bets}
    except Failure:
        return ""
    for rule, cause in _WRONG_RULES.items():
        if all(same_value(answers[each], _value_by(rule, each.tree)) for each in bets):
            return cause
    for side in Side:
        if all(same_value(answers[each], Bet(each.spot, side).tree.minimax) for each in bets):
            return f"It takes {side.label} to be the careless one, whatever `careless` says."
    return _SKIPS if 0 < len(set(scored)) < bet.leaves else ""


def _moves_by(rule: _Rule, bet: Bet, choose: BackUp = _best) -> set[str]:
    """The moves that `choose` may pick, when their values come from `rule`."""
    values = {child.move: _value_by(rule, child) for child in bet.tree.children}
    chosen = choose(list(values.values()), bet.tree.position.turn)
    return {move for move in values if isclose(values[move], chosen, abs_tol=_TOLERANCE)}


@cache
def telling_bets() -> list[Bet]:
    """For each two rules, a game in which they choose different moves, if a hundred hold one.

    In most games a wrong value still leads to the right move, so random ones would not do.
    """
    rng = Random("odds")
    bets = against_the_other(spot for _ in range(4) for spot in spots(rng, (2, 3, 4, 4), 7))
    choices = [[_moves_by(rule, bet) for bet in bets] for rule in (_Rule(), *_WRONG_RULES)]
    telling: set[int] = set()
    for one, other in combinations(choices, 2):
        differing = [index for index in range(len(bets)) if not one[index] & other[index]]
        telling.update(differing[:1])
    return [bets[index] for index in sorted(telling)]


def choice_cause(attempt: Attempt, bet: Bet, failure: Failure, scored: Sequence[Line]) -> str:
    cause = _from_the_lines(bet, failure, scored)
    if cause or failure.reason is not Reason.WRONG:
        return cause
    bets = [bet, *telling_bets(), *against_the_other(panel())]
    try:
        answers = {each: str(search(attempt, each, [])) for each in bets}
    except Failure:
        return ""

    def fits(rule: _Rule, choose: BackUp) -> bool:
        return all(answers[each] in _moves_by(rule, each, choose) for each in bets)

    for rule, cause in _WRONG_RULES.items():
        # The mistake is in the values of the moves, or else in the choice among them.
        if fits(rule, _best) or (rule.careless is _mean and fits(_Rule(), rule.careful)):
            return cause
    return ""
