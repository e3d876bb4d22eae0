"""Many players, on both sides of many mazes."""

import os
import random
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import permutations, product

from kkgames.boards.loading import load_maze
from kkgames.boards.maze import Maze
from kkgames.games import players as shipped
from kkgames.games.asking_players import Player, player_name, resolve_player
from kkgames.games.matches import play_match
from kkgames.games.maze import MazeGame, encodable, move_count
from kkgames.games.rules import Side
from kkgames.games.solver.analysis import require_solvable
from kkgames.games.tournament.results import Tournament, outcome_of
from kkgames.support.files import text_of
from kkgames.support.progress import progress
from kkgames.words import Message, say, say_in

Players = Iterable[str | Player] | Mapping[str, str | Player] | Player
MazeSource = Maze | str | os.PathLike[str]

_INTERRUPTED = {
    Side.THESEUS: Message(
        "Interrupted in {maze} while {player} was choosing move {number}, as Theseus."
    ),
    Side.MINOTAUR: Message(
        "Interrupted in {maze} while {player} was choosing move {number}, as the Minotaur."
    ),
}


def tournament(
    players: Players,
    mazes: Iterable[MazeSource] | MazeSource,
    *,
    seed: int | str | None = None,
    against: Players | None = None,
) -> Tournament:
    """Play everyone against everyone, on both sides of each maze.

    `players` is a list of functions and shipped players' names, or a dictionary from a name of
    your choice to either. With `against`, given in the same way, each plays that panel only, and
    the panel is not ranked: 200 players then need 400 games for each maze and opponent, where
    all against all is 39,800 for each maze.

    All games in one maze have the same seed, so that nobody is luckier than anybody else, and a
    late entry changes no other game. Interrupt names the player whose move it was, and the games
    that were finished are returned.

    >>> tournament(["direct", "lookahead"], ["knossos"], seed=1).standings[0].player
    'lookahead'
    """
    entrants = _named(players)
    panel = {} if against is None else _named(against, taken=entrants)
    if against is None:
        pairings = list(permutations(entrants, 2))
    else:
        pairings = [pair for two in product(entrants, panel) for pair in (two, two[::-1])]
    if not pairings:
        raise ValueError(
            say("a tournament needs two players, or one and a panel to play `against`")
        )
    everyone = entrants | panel
    boards = named_mazes(mazes)
    if shipped.perfect in everyone.values():
        for maze in boards.values():
            require_solvable(maze)  # now, and not after an hour's play
    if seed is None:
        seed = new_seed()

    outcomes = []
    schedule = list(product(boards, pairings))
    game, interrupted = None, ""
    unit = say_in("a progress bar's unit", " games")
    try:
        for maze_name, pair in progress(schedule, say("Playing"), unit=unit):
            names = dict(zip(Side, pair, strict=True))
            game = MazeGame(boards[maze_name], f"{seed}/{maze_name}")
            play_match(game, {side: everyone[names[side]] for side in Side}, f"{seed}/{maze_name}")
            outcomes.append(outcome_of(game, maze_name, *pair))
    except KeyboardInterrupt:
        when = say("Interrupted between games.")
        if game and not game.over:
            name, number = repr(names[game.turn]), move_count(game) + 1
            when = _INTERRUPTED[game.turn].say(maze=maze_name, player=name, number=number)
        count = say(
            "Games finished: {done:,} of {games:,}.", done=len(outcomes), games=len(schedule)
        )
        interrupted = f"{when} {count}"
        print(interrupted, file=sys.stderr)
    return Tournament(list(entrants), boards, outcomes, seed, interrupted=interrupted)


def new_seed() -> int:
    return random.SystemRandom().randrange(10**9)


def _named(players: Players, taken: Iterable[str] = ()) -> dict[str, Player]:
    if isinstance(players, Mapping):
        entries = [(str(name), player) for name, player in players.items()]
    else:
        listed = [players] if isinstance(players, str) or callable(players) else players
        entries = [(player_name(player), player) for player in listed]
    named = {}
    for name, (_, player) in zip(distinct([n for n, _ in entries], taken), entries, strict=True):
        try:
            named[name] = resolve_player(player)
        except ValueError as error:
            raise ValueError(f"entry {len(named) + 1}, {name!r}: {error}") from None
    return named


def named_mazes(mazes: Iterable[MazeSource] | MazeSource) -> dict[str, Maze]:
    sources = [mazes] if isinstance(mazes, Maze | str | os.PathLike) else mazes
    loaded = [source if isinstance(source, Maze) else load_maze(source) for source in sources]
    if not loaded:
        raise ValueError(say("a tournament needs a maze to play in: kk.load_mazes() gives some"))
    names = [maze.name or maze.title or f"maze {n}" for n, maze in enumerate(loaded, start=1)]
    return dict(zip(distinct([_as_text(name) for name in names]), loaded, strict=True))


def _as_text(name: str) -> str:
    """Python leaves escapes in a file's name for the bytes that are not UTF-8."""
    return name if encodable(name) == name else text_of(os.fsencode(name))


def distinct(names: list[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with a number after each repeat: many students call theirs `my_player`."""
    used, repeats = set(taken), Counter[str]()
    found = []
    for name in names:
        unique = name
        while unique in used or (unique != name and unique in names):
            repeats[name] += 1
            unique = f"{name} ({repeats[name] + 1})"
        used.add(unique)
        found.append(unique)
    return found
