"""Computer players. A player is any function from a `MazeGame` to a direction.

All but `random` answer a position in the same way every time.
"""

from kkgames.boards.cells import Direction
from kkgames.games.lookahead import best_move
from kkgames.games.maze import MazeGame
from kkgames.games.routes import moves_by_cost
from kkgames.games.solver.perfect_move import perfect_move
from kkgames.words import say

__all__ = ["direct", "lookahead", "perfect", "random"]


def random(game: MazeGame) -> Direction:
    """Any valid move, drawn from the game's `rng`."""
    _require_unfinished(game)
    return game.rng.choice(game.legal_moves)


def direct(game: MazeGame) -> Direction:
    """The cheapest route to the Minotaur, or out, heedless of danger."""
    _require_unfinished(game)
    return moves_by_cost(game.maze, game.position)[0]


def lookahead(game: MazeGame) -> Direction:
    """The best move that alpha-beta search finds within five moves of each side."""
    _require_unfinished(game)
    return best_move(game.maze, game.position)


def perfect(game: MazeGame) -> Direction:
    """A best move by the exact solution, which allows for an opponent who wastes turns.

    In a drawn position, it leaves the opponent the most ways to go wrong.
    """
    _require_unfinished(game)
    return perfect_move(game.maze, game.position)


def _require_unfinished(game: MazeGame) -> None:
    if game.over:
        raise ValueError(
            say("the game is over ({reason}), so there is no move to choose", reason=game.reason)
        )
