"""One game between two players, played to its end."""

from collections.abc import Callable, Mapping

from kkgames.boards.cells import Direction
from kkgames.boards.maze import Maze
from kkgames.games.asking_players import Player, ask, player_name, resolve_player
from kkgames.games.cycles import PositionHistory
from kkgames.games.endings import Ending, EndingKind
from kkgames.games.forfeits import Forfeit
from kkgames.games.maze import MazeGame, adjudicate, move_count
from kkgames.games.rules import Side
from kkgames.games.shared_generators import shared_generators_seeded
from kkgames.words import Message

MOVES_PER_CELL = 100
_INTERRUPTED = {
    Side.THESEUS: Message("while {player} was choosing move {number}, as Theseus"),
    Side.MINOTAUR: Message("while {player} was choosing move {number}, as the Minotaur"),
}


def match(
    maze: Maze, theseus: str | Player, minotaur: str | Player, *, seed: int | str | None = None
) -> MazeGame:
    """The finished game between two players, each a function or a shipped player's name.

    Its `reason` says how it ended. A player that crashes, never answers or returns no direction
    forfeits. It is a draw, with `winner` None, after five laps of one cycle of positions or
    100 moves for each cell. The same `seed` gives the same game. Interrupt names the player whose
    move it was.

    >>> from kkgames import load_maze
    >>> match(load_maze("knossos"), "direct", "direct").winner
    'theseus'
    """
    players = {Side.THESEUS: resolve_player(theseus), Side.MINOTAUR: resolve_player(minotaur)}
    game = MazeGame(maze, seed)
    try:
        play_match(game, players, seed)
    except KeyboardInterrupt as interrupt:
        name, number = repr(player_name(players[game.turn])), move_count(game) + 1
        interrupt.args = (_INTERRUPTED[game.turn].say(player=name, number=number),)
        raise
    return game


def play_match(game: MazeGame, players: Mapping[Side, Player], seed: int | str | None) -> None:
    """Play a new game to its end, with both players in this process."""
    rows, cols = game.maze.shape
    with shared_generators_seeded(seed):
        referee(game, lambda: ask(players[game.turn], game), MOVES_PER_CELL * rows * cols)


def referee(game: MazeGame, next_move: Callable[[], Direction], most_moves: int) -> None:
    """Play `next_move()` until the game is won or drawn, or that raises `Forfeit`."""
    history = PositionHistory()
    while not game.over:
        history.add(game.position)
        if history.ends_in_cycle():
            adjudicate(game, Ending(EndingKind.CYCLE))
        elif move_count(game) >= most_moves:
            adjudicate(game, Ending(EndingKind.MOVE_LIMIT, moves=most_moves))
        else:
            try:
                game.move(next_move())
            except Forfeit as forfeit:
                adjudicate(game, Ending(EndingKind.FORFEIT, game.turn.other, fault=forfeit.fault))
