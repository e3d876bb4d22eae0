"""A game of Theseus and the Minotaur, without any display."""

import random
import reprlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from kkgames.boards.cells import Cell, Direction
from kkgames.boards.maze import Maze
from kkgames.games.endings import Ending, EndingKind
from kkgames.games.forfeits import not_a_direction
from kkgames.games.rules import COMPASS, Position, Result, Side, opening, play, valid_moves
from kkgames.support import display
from kkgames.words import say
from kkgames.words.english import counted

__all__ = ["Character", "MazeGame", "Move", "Side"]

_QUARTER_TURNS = {"forward": 0, "right": 1, "back": 2, "left": 3}
_NAMES = {name: way for way in COMPASS for name in (way.value.lower(), way.word)}


class Character(NamedTuple):
    """`progress` is the number of moves spent so far on crossing the boundary ahead."""

    cell: Cell
    heading: Direction
    progress: int


class Move(NamedTuple):
    side: Side
    direction: Direction
    result: Result


@dataclass(slots=True, eq=False, repr=False)
class _GameState:
    """A game after some moves. It never changes, so that copies can share their whole past."""

    position: Position
    headings: dict[Side, Direction]
    count: int = 0
    move: Move | None = None
    earlier: "_GameState | None" = None
    verdict: Ending | None = None  # a referee's


class MazeGame:
    """Theseus hunts the Minotaur, who makes for the gap. They take turns, Theseus first.

    >>> game = MazeGame(Maze.parse('''
    ...     +---+---+---+
    ...         ~       |
    ...     +---+---+---+'''))
    >>> game.move("E"), game.move("N"), game.move("forward")
    ('crossing', 'invalid', 'caught')
    >>> game.winner
    'theseus'
    """

    def __init__(self, maze: Maze, seed: int | str | None = None) -> None:
        require_maze(maze)
        self.rng = random.Random(encodable(seed) if isinstance(seed, str) else seed)
        self._maze = maze
        headings = {Side.THESEUS: maze.gap.opposite, Side.MINOTAUR: Direction.N}
        self._now = _GameState(opening(maze), headings)

    @property
    def maze(self) -> Maze:
        return self._maze

    @property
    def turn(self) -> Side:
        return self._now.position.turn

    @property
    def position(self) -> Position:
        """Both cells, both crossings and the turn, as a value that can be a dictionary's key."""
        return self._now.position

    @property
    def theseus(self) -> Character:
        return self.character(Side.THESEUS)

    @property
    def minotaur(self) -> Character:
        """The Minotaur. Once he has escaped, his cell is still the exit."""
        return self.character(Side.MINOTAUR)

    def character(self, side: str) -> Character:
        side = side if isinstance(side, Side) else Side(side)
        cell, _, progress = self._now.position.stance(side)
        return Character(cell, self._now.headings[side], progress)

    @property
    def legal_moves(self) -> list[Direction]:
        """The valid directions for the side to move, in the order N, E, S, W."""
        return [] if self._now.verdict else valid_moves(self._maze, self._now.position)

    @property
    def over(self) -> bool:
        return bool(self._now.verdict or self._now.position.winner)

    @property
    def winner(self) -> Side | None:
        return (self._now.verdict or self._now.position).winner

    @property
    def reason(self) -> str:
        """Why the game is over, in plain words; empty while it goes on."""
        ending = ending_of(self)
        return ending.reason if ending else ""

    @property
    def history(self) -> tuple[Move, ...]:
        """Every move so far, the first one first."""
        return tuple(state.move for state in _past(self) if state.move)[::-1]

    def move(self, direction: str) -> Result:
        """Move the side whose turn it is: N, E, S or W; or forward, right, back or left."""
        if self.over:
            raise ValueError(
                say(
                    "the game is over ({reason}): undo a move or start a new game",
                    reason=self.reason,
                )
            )
        now, side = self._now, self.turn
        way = read_direction(direction, now.headings[side])
        position, result = play(self._maze, now.position, way)
        headings = {**now.headings, side: way}
        self._now = _GameState(position, headings, now.count + 1, Move(side, way, result), now)
        return result

    def undo(self) -> None:
        """Take back the last move, or the forfeit or draw with which a match ended."""
        if self._now.earlier is None:
            raise ValueError(say("there is no move to undo: the game is at its start"))
        self._now = self._now.earlier

    def copy(self) -> "MazeGame":
        """A game to try moves in, without changing this one. It shares this game's `rng`."""
        twin = object.__new__(type(self))
        twin.rng, twin._maze, twin._now = self.rng, self._maze, self._now
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> "MazeGame":
        return self.copy()

    __copy__ = copy

    def __getstate__(self) -> tuple[Maze, random.Random, str, Ending | None]:
        # Pickle would recurse once for each move if it followed the states.
        moves = "".join(move.direction for move in self.history)
        return self._maze, self.rng, moves, self._now.verdict

    def __setstate__(self, state: tuple[Maze, random.Random, str, Ending | None]) -> None:
        maze, rng, moves, verdict = state
        MazeGame.__init__(self, maze)
        self.rng = rng
        for direction in moves:
            self.move(direction)
        if verdict:
            adjudicate(self, verdict)

    def __repr__(self) -> str:
        moves = counted(self._now.count, "move")
        if self.over:
            return f"<MazeGame after {moves}: {self.reason}>"
        return (
            f"<MazeGame after {moves}: Theseus in {self.theseus.cell}, "
            f"the Minotaur in {self.minotaur.cell}, {self.turn.label} to move>"
        )

    def _repr_mimebundle_(self, **_: object) -> Any:
        return display.still(self)


def encodable(seed: str) -> str:
    """The seed, with escapes for the stray bytes of a file's name, which `random` would refuse."""
    return seed.encode("utf-8", "backslashreplace").decode("utf-8")


def require_maze(maze: object) -> None:
    if not isinstance(maze, Maze):
        raise TypeError(
            f"expected a Maze, such as kk.load_maze('knossos'), but got {reprlib.repr(maze)}"
        )


def read_direction(text: object, heading: Direction) -> Direction:
    """The compass direction that `text` means to a character with this heading."""
    if isinstance(text, Direction):
        return text
    word = text.lower() if isinstance(text, str) else None
    if word in _NAMES:
        return _NAMES[word]
    if word in _QUARTER_TURNS:
        return COMPASS[(COMPASS.index(heading) + _QUARTER_TURNS[word]) % 4]
    raise ValueError(not_a_direction(reprlib.repr(text)))


def ending_of(game: MazeGame) -> Ending | None:
    """How the game ended; None while it goes on."""
    if game._now.verdict:
        return game._now.verdict
    if game.winner is Side.THESEUS:
        return Ending(EndingKind.CAUGHT, Side.THESEUS, cell=game.minotaur.cell)
    return Ending(EndingKind.ESCAPED, Side.MINOTAUR) if game.winner else None


def adjudicate(game: MazeGame, ending: Ending) -> None:
    """End a game that the rules have not ended, as a referee would."""
    game._now = replace(game._now, move=None, earlier=game._now, verdict=ending)


def copy_with(game: MazeGame, equal_maze: Maze, rng: random.Random) -> MazeGame:
    """A copy of the game that holds another, equal, maze object and another generator."""
    twin = game.copy()
    twin._maze, twin.rng = equal_maze, rng
    return twin


def is_adjudicated(game: MazeGame) -> bool:
    return game._now.verdict is not None


def move_count(game: MazeGame) -> int:
    """The length of the game's history, without building it."""
    return game._now.count


def last_moves(game: MazeGame) -> list[Move]:
    """Each side's latest move, in the order played: the end of the history, however long it is."""
    moves = (state.move for state in _past(game) if state.move)
    return list(islice(moves, 2))[::-1]


def positions(game: MazeGame) -> list[Position]:
    """The position before the first move, and after each."""
    return [state.position for state in _past(game) if not state.verdict][::-1]


def _past(game: MazeGame) -> Iterator[_GameState]:
    state: _GameState | None = game._now
    while state:
        yield state
        state = state.earlier
