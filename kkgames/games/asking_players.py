"""Asking a player for a move, whoever wrote it."""

import reprlib
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from random import Random
from weakref import WeakKeyDictionary

from kkgames.boards.cells import Direction
from kkgames.boards.maze import Maze
from kkgames.games import players
from kkgames.games.forfeits import Fault, FaultKind, Forfeit
from kkgames.games.maze import MazeGame, copy_with, read_direction
from kkgames.games.rules import Side
from kkgames.runner.budget import CallResult, run
from kkgames.words import say

Player = Callable[[MazeGame], str]

SHIPPED: dict[str, Player] = {
    "random": players.random,
    "direct": players.direct,
    "lookahead": players.lookahead,
    "perfect": players.perfect,
}
"""The shipped players by name, from the weakest to the strongest."""

LINES_PER_MOVE = 500_000

# Each player's own maze and generator, while its game lasts. A maze's copy has its own graph.
_OWN_COPIES = WeakKeyDictionary[MazeGame, dict[tuple[Side, int], tuple[Maze, Random]]]()


def resolve_player(player: str | Player, other_names: Sequence[str] = ()) -> Player:
    """The function that a shipped player's name stands for; a function stands for itself.

    An error also lists the `other_names` that the caller accepts.
    """
    if callable(player):
        return player
    if isinstance(player, str) and player in SHIPPED:
        return SHIPPED[player]
    raise ValueError(
        say(
            "{given} is not a player: give a function from a game to a direction, "
            "or one of {names}",
            given=reprlib.repr(player),
            names=", ".join(map(repr, [*SHIPPED, *other_names])),
        )
    )


def player_name(player: str | Player) -> str:
    if isinstance(player, str):
        return player
    if isinstance(player, partial):
        return player_name(player.func)
    return str(getattr(player, "__name__", type(player).__name__)).strip("<>")


def is_shipped(player: Player) -> bool:
    return any(player is shipped for shipped in SHIPPED.values())


def ask(player: Player, game: MazeGame) -> Direction:
    """The player's move, as a compass direction. It sees a copy, so it cannot change the game.

    Raises `Forfeit` if it crashes, runs past its budget or returns no direction.
    """
    if is_shipped(player):
        return read_direction(player(game.copy()), game.character(game.turn).heading)
    return move_from(call_player(player, game), game)


def call_player(player: Player, game: MazeGame) -> CallResult:
    """Call the player on its budget, with a maze and a generator that nobody else is given."""
    copies, owner = _OWN_COPIES.setdefault(game, {}), (game.turn, id(player))
    if owner not in copies:
        copies[owner] = copy(game.maze), Random()
    maze, rng = copies[owner]
    # Both sides draw on one sequence of numbers. The player may have replaced its rng's methods.
    Random.setstate(rng, game.rng.getstate())
    result = run(player, copy_with(game, maze, rng), budget=LINES_PER_MOVE)
    game.rng.setstate(Random.getstate(rng))
    return result


def move_from(result: CallResult, game: MazeGame) -> Direction:
    """The direction that a call of a player returned. Raises `Forfeit` if there is none."""
    if result.stop:
        kind = FaultKind.UNFINISHED if result.stop.endless else FaultKind.CRASHED
        line, source = (result.line.number, result.line.text) if result.line else (0, "")
        raise Forfeit(Fault(kind, stop=result.stop, line=line, source=source))
    try:
        return read_direction(result.value, game.character(game.turn).heading)
    except ValueError:
        raise Forfeit(Fault(FaultKind.NO_DIRECTION, reprlib.repr(result.value))) from None
