"""Monte Carlo tree search, judged by the exact solver."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from kkgames.boards.generators.random_mazes import generate_maze
from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, explained_by
from kkgames.course.exercises.games.minimax import require_legal
from kkgames.course.exercises.games.minimax_cases import SOLVERS, Spot, game_exhibit
from kkgames.course.exercises.odds.expectimax_cases import call_with_seed
from kkgames.games.maze import MazeGame, move_count
from kkgames.games.rules import Side, Value, worth
from kkgames.games.solver.analysis import analyse
from kkgames.words.english import counted

_ROUNDS = 300
_LIMIT = 20
# A maze's seed, and the moves to a position with one right move, which a few hundred rounds find
# whatever the dice do. In those of the Minotaur, plain playouts prefer a move that loses at once.
_POSITIONS = (
    (2, "NNWE"),
    (39, "ESEWEWWNW"),
    (4, "NSWE"),
    (4, "NNSES"),
    (4, "NSWW"),
    (4, "NSSEN"),
)


class _OneRightMove(NamedTuple):
    spot: Spot
    dice: float  # the seed of its playouts


def _cases(rng: Random) -> Iterator[_OneRightMove]:
    for seed, moves in _POSITIONS:
        maze = generate_maze(3, 4, seed=seed, loops=0.25, low_walls=0, holes=0, texture="uniform")
        yield _OneRightMove(Spot(maze, moves), rng.random())


def _in_words(value: Value, side: Side) -> str:
    if value.moves is None:
        return "draws"
    return f"{'wins' if value.winner is side else 'loses'} in {counted(value.moves, 'move')}"


def _cause(depths: list[int]) -> str:
    """`depths` has, for each playout, the moves that led to its start."""
    if max(depths) <= 1:
        return (
            "Its tree never grows below the first moves, so the opponent's replies are all left "
            "to chance. Each round goes down to a node with a move not yet tried, and adds that."
        )
    return (
        "Its tree does not find the best replies. A node's score belongs to the side that moved "
        "into it, every node on the way down has to be updated, and a move that has seldom been "
        "tried needs its bonus."
    )


def _test(attempt: Attempt, case: _OneRightMove) -> None:
    game, dice = case.spot.game(), Random(case.dice)
    depths: list[int] = []

    def playout(start: MazeGame, limit: int = _LIMIT) -> MazeGame:
        depths.append(move_count(start) - move_count(game))
        end = start.copy()
        for _ in range(limit):
            if moves := end.legal_moves:
                end.move(chance.choice(dice, moves))
            else:
                break
        return end

    with explained_by(lambda failure: Explanation(exhibits=[game_exhibit(game)])):
        move = call_with_seed(attempt, game, _ROUNDS, playout)
        require_legal(move, game.legal_moves)
        if len(depths) > _ROUNDS + len(game.legal_moves):
            raise Failure(
                f"It made {counted(len(depths), 'playout')} in {_ROUNDS} rounds.",
                "A round has one playout, from the one node that it has added.",
            )
        values, side = analyse(game.maze).move_values(game), game.turn
        best = analyse(game.maze).best_moves(game)[0]
        if worth(values[move], side).result < worth(values[best], side).result:
            raise Failure(
                f"After {_ROUNDS} rounds it moves {side.label} {move}, which "
                f"{_in_words(values[move], side)} with best play. {best} "
                f"{_in_words(values[best], side)}.",
                _cause(depths) if depths else "",
            )
        if not depths and not any(value.moves and value.moves <= 2 for value in values.values()):
            raise Failure(
                "Its move is right, but it made no playout.",
                "It has to judge a new node by the `playout` that is handed in.",
            )


EXERCISES = [
    Exercise("mcts", _cases, _test, shrink=lambda case: (), budget=500_000, forbid=SOLVERS)
]
