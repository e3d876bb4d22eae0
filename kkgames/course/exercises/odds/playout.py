"""A playout: the rest of a game, with both sides moving at random."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import sqrt
from random import Random

from kkgames.boards.cells import Direction
from kkgames.boards.maze import Maze
from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import (
    Explanation,
    Failure,
    Reason,
    explained_by,
    shown,
)
from kkgames.course.exercises.games.minimax_cases import Spot, endings, game_exhibit, spots
from kkgames.course.exercises.odds.expectimax_cases import call_with_seed
from kkgames.games.maze import MazeGame, Move
from kkgames.games.rules import Result, Side
from kkgames.words.english import counted

# In a `Spot` of this exercise, `depth` is the limit on the playout's moves.
_SAMPLES = 200
_STANDARD_DEVIATIONS = 6.5  # Fair dice stray so far less than once in a hundred million checks.
_OPEN_MAZE = """
    +---+---+---+---+---+
    |                   |
    +   +   +   +   +   +
                        |
    +   +   +   +   +   +
    |             M     |
    +   +   +   +   +   +
    |                   |
    +---+---+---+---+---+"""


class _Sampled(Spot):
    """The last case, which is played out often enough to show unfair dice."""


def _cases(rng: Random) -> Iterator[Spot]:
    games = spots(rng, (1, 2, 3), 4)
    yield from games
    yield replace(games[0], depth=0)
    for side in Side:
        yield from islice(endings(games, side, depth=5), 1)
    yield from spots(rng, (7, 20, 60), 4)
    yield _Sampled(Maze.parse(_OPEN_MAZE), "", 6)


def _play_out(attempt: Attempt, game: MazeGame, limit: int) -> tuple[Move, ...]:
    """The moves of one playout, which has kept to the rules."""
    end = call_with_seed(attempt, game, limit)
    if not isinstance(end, MazeGame):
        raise Failure(
            f"It returned {shown(end)}, not a game.",
            "Return the copy in which the moves were made. Its `winner` says who won.",
        )
    before = len(game.history)
    if end.maze != game.maze or end.history[:before] != game.history:
        raise Failure(
            "The game that it returned does not go on from the one that it was given.",
            "Begin with `game.copy()`, and not with a new game.",
        )
    moves = end.history[before:]
    if bumps := [move for move in moves if move.result is Result.INVALID]:
        raise Failure(
            f"It sent {bumps[0].side.label} {bumps[0].direction.word}, which is no valid move.",
            "Draw each move from the `legal_moves` of the copy, as they are at that turn.",
        )
    if len(moves) > limit:
        raise Failure(
            f"It made {counted(len(moves), 'move')}, but the limit is {limit}.",
            "It goes past `limit`, which counts the moves of both sides.",
        )
    if len(moves) < limit and not end.over:
        raise Failure(
            f"It stopped after {counted(len(moves), 'move')} of {limit}, with the game not over.",
            "It stops early. `limit` counts from the game that it is given, not from the start.",
        )
    return moves


def _require_fair(game: MazeGame, playouts: list[tuple[Move, ...]]) -> None:
    if len(set(playouts)) == 1:
        raise Failure(
            f"It played the very same moves in {len(playouts)} playouts.",
            "Its moves are not random, or it seeds its generator again at each call. Draw them "
            "from `game.rng`, as it is.",
        )
    made = Counter[tuple[Side, Direction]]()
    chances: dict[tuple[Side, Direction], list[float]] = {}
    for moves in playouts:
        replay = game.copy()
        for side, direction, _ in moves:
            made[side, direction] += 1
            legal = replay.legal_moves
            for way in legal:
                chances.setdefault((side, way), []).append(1 / len(legal))
            replay.move(direction)
    for (side, way), shares in chances.items():
        spread = sqrt(sum(share * (1 - share) for share in shares))
        if abs(made[side, way] - sum(shares)) > _STANDARD_DEVIATIONS * spread + 1:
            raise Failure(
                f"In {len(playouts)} playouts {side.label} went {way.word} "
                f"{counted(made[side, way], 'time')}; fair dice give about {sum(shares):.0f}.",
                "Its moves are not equally likely. In a playout neither side thinks at all.",
            )


def _test(attempt: Attempt, spot: Spot) -> None:
    game = spot.game()

    def explain(failure: Failure) -> Explanation:
        end = failure.outcome and failure.outcome.value
        cause = ""
        if failure.reason is Reason.ENDLESS:
            cause = "It has to stop when the copy is over, or after `limit` moves."
        elif failure.outcome and isinstance(failure.outcome.error, IndexError | ValueError):
            cause = "A game can end before the limit, and then has no moves. Ask if it is `over`."
        return Explanation(cause, [game_exhibit(end if isinstance(end, MazeGame) else game)])

    with explained_by(explain):
        if isinstance(spot, _Sampled):
            _require_fair(game, [_play_out(attempt, game, spot.depth) for _ in range(_SAMPLES)])
        else:
            _play_out(attempt, game, spot.depth)


EXERCISES = [Exercise("playout", _cases, _test, shrink=lambda spot: (), budget=20_000)]
