"""What a tournament found: its games, its standings, and ways to show them."""

import os
from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple, overload

from kkgames.boards.maze import Maze
from kkgames.games.endings import Ending, EndingKind
from kkgames.games.maze import MazeGame, adjudicate, ending_of
from kkgames.games.rules import Side
from kkgames.support import display, tables
from kkgames.support.files import write_file
from kkgames.words import say, say_in

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class _OutcomeColumns(NamedTuple):
    maze: str
    theseus: str
    minotaur: str
    winner: Side | None
    forfeit: bool
    reason: str
    moves: str


class Outcome(_OutcomeColumns):
    """One game, with its maze and players by name, and its moves as a string such as "NEES".

    As a tuple it is a row of the CSV file. `winner`, `forfeit` and `reason` come from `_ending`.
    """

    _ending: Ending

    def __repr__(self) -> str:
        return f"<{self.theseus!r} against {self.minotaur!r} in {self.maze}: {self.reason}>"


def outcome_from(ending: Ending, maze: str, theseus: str, minotaur: str, moves: str) -> Outcome:
    forfeit = ending.kind is EndingKind.FORFEIT
    outcome = Outcome(maze, theseus, minotaur, ending.winner, forfeit, ending.reason, moves)
    outcome._ending = ending
    return outcome


def outcome_of(game: MazeGame, maze: str, theseus: str, minotaur: str) -> Outcome:
    ending = ending_of(game)
    if ending is None:
        raise ValueError("a game that is not over has no outcome")
    moves = "".join(move.direction for move in game.history)
    return outcome_from(ending, maze, theseus, minotaur, moves)


class Standing(NamedTuple):
    """One player's row of the table. A win is a point and a draw half; a forfeit is a loss."""

    rank: int
    player: str
    points: float
    as_theseus: float
    as_minotaur: float
    won: int
    drawn: int
    lost: int
    forfeited: int
    first_forfeit: str


class Tournament:
    """The results of `tournament`: it shows as a table of the `standings`.

    `outcomes` has a line for each game, and `games` the same games, each ready for `kk.review`.
    Giving `seed` to `tournament` again repeats them all. `interrupted` is empty, or says where
    Interrupt cut the tournament short.
    """

    def __init__(
        self,
        players: list[str],
        mazes: dict[str, Maze],
        outcomes: list[Outcome],
        seed: int | str,
        *,
        interrupted: str = "",
    ) -> None:
        self.seed = seed
        self.interrupted = interrupted
        self.outcomes = tuple(outcomes)
        self.games: Sequence[MazeGame] = _Replays(self.outcomes, mazes)
        self.standings = standings_of(players, outcomes)
        self._mazes = mazes

    def game(self, theseus: str, minotaur: str, maze: str | Maze | None = None) -> MazeGame:
        """The game between two players, by name: in `maze`, or else the first that they played."""
        names = [
            name
            for name, board in self._mazes.items()
            if maze is None or maze in (name, board, board.name)
        ]
        if not names:
            raise ValueError(
                say(
                    "no game was played in {maze}, only in {names}",
                    maze=repr(maze),
                    names=", ".join(self._mazes),
                )
            )
        for index, outcome in enumerate(self.outcomes):
            if outcome.maze in names and (outcome.theseus, outcome.minotaur) == (
                theseus,
                minotaur,
            ):
                return self.games[index]
        raise ValueError(
            say(
                "{theseus} did not play Theseus against {minotaur}: .outcomes lists the games",
                theseus=repr(theseus),
                minotaur=repr(minotaur),
            )
        )

    def plot(self, ax: "Axes | None" = None, *, top: int | None = 30) -> "Axes":
        """A bar of wins, draws and losses for each of the `top` players; None shows them all."""
        if top is not None and top < 1:
            raise ValueError(say("top is how many players to show, so it cannot be {top}", top=top))
        axes: Axes = display.plot(self.standings, ax, top)
        return axes

    def to_csv(
        self,
        path: str | os.PathLike[str] | None = None,
        overwrite: bool = False,
        *,
        games: bool = False,
    ) -> str | None:
        """The standings as CSV, or with `games` a row for each game: saved, or else returned.

        A name that a spreadsheet would run as a formula gets an apostrophe in front.
        """
        if games:
            text = tables.as_csv(Outcome._fields, self.outcomes)
        else:
            text = tables.as_csv(Standing._fields, self.standings)
        if path is None:
            return text
        try:
            # Without the byte-order mark, Excel misreads the accents in students' names.
            write_file(path, text.encode("utf-8-sig", "replace"), overwrite=overwrite)
        except FileExistsError:
            raise FileExistsError(
                say(
                    "{path} exists already: choose another name, or pass overwrite=True",
                    path=os.fspath(path),
                )
            ) from None
        return None

    def _table(self) -> tuple[list[str], list[Sequence[object]]]:
        """The standings, without the columns about forfeits if there were none."""
        end = None if any(row.forfeited for row in self.standings) else -2
        heads = [
            say_in("in the standings", "rank"),
            say("player"),
            say("points"),
            say("as Theseus"),
            say("as Minotaur"),
            say_in("a count of games", "won"),
            say_in("a count of games", "drawn"),
            say_in("a count of games", "lost"),
            say_in("a count of games", "forfeited"),
            say("first forfeit"),
        ]
        return heads[:end], [row[:end] for row in self.standings]

    def __str__(self) -> str:
        return f"{self.interrupted}\n{tables.as_text(*self._table())}".removeprefix("\n")

    def __repr__(self) -> str:
        return f"<Tournament of {len(self.outcomes):,} games, led by {self.standings[0].player!r}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        html = tables.as_html(*self._table())
        if self.interrupted:
            html = f'<p class="tex2jax_ignore mathjax_ignore">{escape(self.interrupted)}</p>{html}'
        return {"text/plain": str(self), "text/html": html}


class _Replays(Sequence[MazeGame]):
    """Plays each game again when it is asked for: a class's games would not fit in memory."""

    def __init__(self, outcomes: Sequence[Outcome], mazes: dict[str, Maze]) -> None:
        self._outcomes, self._mazes = outcomes, mazes

    def __len__(self) -> int:
        return len(self._outcomes)

    @overload
    def __getitem__(self, index: int) -> MazeGame: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[MazeGame]: ...
    def __getitem__(self, index: int | slice) -> MazeGame | Sequence[MazeGame]:
        if isinstance(index, slice):
            return _Replays(self._outcomes[index], self._mazes)
        outcome = self._outcomes[index]
        game = MazeGame(self._mazes[outcome.maze])
        for direction in outcome.moves:
            game.move(direction)
        if not game.over:
            adjudicate(game, outcome._ending)
        return game

    def __repr__(self) -> str:
        return f"<{len(self):,} games>"


def standings_of(players: Sequence[str], outcomes: Sequence[Outcome]) -> tuple[Standing, ...]:
    results = Counter[tuple[str, Side, Side | None]]()  # a player, its side and the winner
    forfeits: dict[str, list[str]] = {}
    for outcome in outcomes:
        for side, player in zip(Side, (outcome.theseus, outcome.minotaur), strict=True):
            results[player, side, outcome.winner] += 1
            if outcome.forfeit and outcome.winner is not side:
                why = say("In {maze}, {reason}", maze=outcome.maze, reason=outcome.reason)
                forfeits.setdefault(player, []).append(why)

    points = {
        player: [results[player, side, side] + results[player, side, None] / 2 for side in Side]
        for player in players
    }
    totals = sorted(map(sum, points.values()), reverse=True)
    rows = [
        Standing(
            rank=totals.index(as_theseus + as_minotaur) + 1,
            player=player,
            points=as_theseus + as_minotaur,
            as_theseus=as_theseus,
            as_minotaur=as_minotaur,
            won=sum(results[player, side, side] for side in Side),
            drawn=sum(results[player, side, None] for side in Side),
            lost=sum(results[player, side, side.other] for side in Side),
            forfeited=len(forfeits.get(player, [])),
            first_forfeit=forfeits.get(player, [""])[0],
        )
        for player, (as_theseus, as_minotaur) in points.items()
    ]
    return tuple(sorted(rows, key=lambda row: row.rank))
