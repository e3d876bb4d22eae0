"""`kk.Quest`: a level or a maze, with coins to collect or a door to unlock."""

import operator
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from kkgames.boards.cells import Cell, is_inside
from kkgames.boards.errors import with_advice
from kkgames.boards.graphs import Graph
from kkgames.boards.level import Level
from kkgames.boards.maze import Maze
from kkgames.support import display
from kkgames.words import Message, say
from kkgames.words.english import counted

MAX_COINS = 12  # Each one doubles the work of finding the best route.


@dataclass(frozen=True, init=False, repr=False)
class Quest:
    """Collect every one of the `coins`, and then reach the exit of `board`.

    The cell `door` cannot be entered before the cell `key` has been. Play it with `kk.play`.

    >>> Quest(Level.parse("k###\\n####\\n###E"), coins=[(0, 3), (2, 0)])
    <Quest: 3×4 level, 2 coins>
    """

    board: Level | Maze
    coins: frozenset[Cell]
    key: Cell | None
    door: Cell | None

    def __init__(
        self,
        board: Level | Maze,
        coins: Iterable[Cell] = (),
        *,
        key: Cell | None = None,
        door: Cell | None = None,
    ) -> None:
        if not isinstance(board, Level | Maze):
            raise TypeError(f"a quest is set on a level or a maze, not {reprlib.repr(board)}")
        if (key is None) != (door is None):
            raise ValueError(say("a key needs a door, and a door a key: give both key= and door="))
        if not isinstance(coins, Iterable):
            raise TypeError(f"coins is a list of cells, such as [(0, 3), (2, 0)]; not {coins!r}")
        taken = dict.fromkeys(board.goals, _Thing.EXIT) | {board.start: _Thing.START}
        places = [_place(board, coin, _Thing.COIN, taken) for coin in coins]
        if len(places) > MAX_COINS:
            raise ValueError(
                say(
                    "a quest can have {most} coins at most, not {given}",
                    most=MAX_COINS,
                    given=len(places),
                )
            )
        if key is not None:
            key = _place(board, key, _Thing.KEY, taken)
            door = _place(board, door, _Thing.DOOR, taken)
        vars(self).update(board=board, coins=frozenset(places), key=key, door=door)

    @property
    def graph(self) -> Graph:
        """The board's moves, which take no notice of the door."""
        return self.board.graph

    @property
    def start(self) -> Cell:
        return self.board.start

    @property
    def goal(self) -> Cell | None:
        """The exit. Where a level has several, this is the nearest, but any of them will do."""
        return self.board.goal

    def moves(self, cell: Cell, has_key: bool) -> dict[Cell, float]:
        """The board's moves from `cell`, but through the door only with the key."""
        edges = self.graph[cell].items()
        return {there: edge["weight"] for there, edge in edges if there != self.door or has_key}

    def __repr__(self) -> str:
        rows, cols = self.board.shape
        parts = [f"{rows}×{cols} {type(self.board).__name__.lower()}"]
        if self.coins or self.key is None:
            parts.append(counted(len(self.coins), "coin"))
        if self.key is not None:
            parts.append("a key and a door")
        return f"<Quest: {', '.join(parts)}>"

    def _repr_mimebundle_(self, **_: object) -> object:
        return display.still(self)


class _Thing(Enum):
    START = auto()
    EXIT = auto()
    COIN = auto()
    KEY = auto()
    DOOR = auto()


_NEEDS_A_CELL = {
    _Thing.COIN: Message("a coin needs a (row, col), as in coins=[(0, 3), (2, 0)]; not {given}"),
    _Thing.KEY: Message("the key needs a (row, col), as in (0, 3); not {given}"),
    _Thing.DOOR: Message("the door needs a (row, col), as in (0, 3); not {given}"),
}
_CANNOT_BE_ON = {
    _Thing.COIN: Message("a coin cannot be on {cell}"),
    _Thing.KEY: Message("the key cannot be on {cell}"),
    _Thing.DOOR: Message("the door cannot be on {cell}"),
}
_IS_THERE = {
    _Thing.START: Message("the start is there"),
    _Thing.EXIT: Message("the exit is there"),
    _Thing.COIN: Message("a coin is there"),
    _Thing.KEY: Message("the key is there"),
}


def _place(board: Level | Maze, given: Any, thing: _Thing, taken: dict[Cell, _Thing]) -> Cell:
    """The cell of `thing`, which is then noted as `taken`."""
    try:
        row, col = map(operator.index, given)
    except (TypeError, ValueError):
        raise ValueError(_NEEDS_A_CELL[thing].say(given=reprlib.repr(given))) from None
    cell, (rows, cols) = (row, col), board.shape
    if not is_inside(cell, board.shape):
        why = say("that is off the {rows}×{cols} board", rows=rows, cols=cols)
    elif cell not in board.graph:
        guarded = isinstance(board, Level) and cell in board.zone
        why = say("a king guards that square") if guarded else say("that is a gap")
    elif cell in taken:
        why = _IS_THERE[taken[cell]].say()
    else:
        taken[cell] = thing
        return cell
    raise ValueError(with_advice(_CANNOT_BE_ON[thing].say(cell=cell), why))
