"""Opening a maze game: a new one to play, or a finished one to step through."""

import reprlib

from kkgames.boards.limits import require_playable
from kkgames.boards.loading import load_mazes
from kkgames.boards.maze import Maze
from kkgames.games.asking_players import Player
from kkgames.games.maze import MazeGame
from kkgames.games.players import perfect
from kkgames.games.solver.analysis import is_solvable, require_solvable
from kkgames.widgets.maze.game_view import MazeView
from kkgames.widgets.maze.player_choice import choose_players


def play_mazes(
    mazes: list[Maze],
    theseus: str | Player | None,
    minotaur: str | Player | None,
    *,
    route: bool,
    coach: bool,
    seed: int | str | None,
) -> MazeView:
    players = choose_players(theseus, minotaur)
    if perfect in players.values():
        require_solvable(mazes[0])
    choices = mazes if len(mazes) > 1 else _with_shipped(mazes[0])
    return MazeView(MazeGame(mazes[0], seed), choices, players, seed=seed, route=route, coach=coach)


def review(game: MazeGame) -> MazeView:
    """Step through a maze game, such as one of `match`, and see where it was won and lost.

    You can play on from any move as the side that lost, against the perfect player.
    """
    if not isinstance(game, MazeGame):
        raise TypeError(f"review takes a MazeGame, as kk.match returns, not {reprlib.repr(game)}")
    require_playable(game.maze)
    opponent = "perfect" if is_solvable(game.maze) else "lookahead"
    players = (
        choose_players(opponent, None)
        if game.winner == "theseus"
        else choose_players(None, opponent)
    )
    return MazeView(game.copy(), _with_shipped(game.maze), players, review=True)


def _with_shipped(maze: Maze) -> list[Maze]:
    shipped = sorted(load_mazes(), key=lambda one: one.shape[0] * one.shape[1])
    if maze not in shipped:
        return [*shipped, maze]
    return [maze if one == maze else one for one in shipped]
