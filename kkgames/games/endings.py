"""How a game of Theseus and the Minotaur ended: a plain value, and its words last."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kkgames.boards.cells import Cell
from kkgames.games.forfeits import Fault
from kkgames.games.rules import Side
from kkgames.support.string_enum import StringEnum
from kkgames.words import say, say_count


class EndingKind(StringEnum):
    CAUGHT = "caught"
    ESCAPED = "escaped"
    # The rules end a game in those two ways. The rest are a referee's decisions.
    CYCLE = "cycle"
    MOVE_LIMIT = "move_limit"
    FORFEIT = "forfeit"
    PLAYOUT = "playout"  # the checker names the winner of a playout, to see how it is scored


@dataclass(frozen=True)
class Ending:
    """`dataclasses.asdict` turns it into data for JSON, and `from_dict` reads that back.

    >>> Ending(EndingKind.CAUGHT, Side.THESEUS, cell=(0, 2)).reason
    'Theseus caught the Minotaur in (0, 2)'
    """

    kind: EndingKind
    winner: Side | None = None
    cell: Cell | None = None  # where the Minotaur was CAUGHT
    moves: int = 0  # the MOVE_LIMIT
    fault: Fault | None = None  # what the loser did to FORFEIT

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Ending":
        winner, cell, fault = data["winner"], data["cell"], data["fault"]
        return cls(
            EndingKind(data["kind"]),
            None if winner is None else Side(winner),
            None if cell is None else (int(cell[0]), int(cell[1])),
            int(data["moves"]),
            None if fault is None else Fault.from_dict(fault),
        )

    @property
    def reason(self) -> str:
        match self.kind:
            case EndingKind.CAUGHT:
                return say("Theseus caught the Minotaur in {cell}", cell=self.cell)
            case EndingKind.ESCAPED:
                return say("the Minotaur escaped")
            case EndingKind.CYCLE:
                return say("a draw: the players went round one cycle five times")
            case EndingKind.MOVE_LIMIT:
                return say_count(
                    "a draw: nobody had won after {count:,} move",
                    "a draw: nobody had won after {count:,} moves",
                    self.moves,
                )
            case EndingKind.FORFEIT:
                theseus_won = self.winner is Side.THESEUS
                who = say("the Minotaur forfeited") if theseus_won else say("Theseus forfeited")
                return f"{who}: {self.fault.reason}" if self.fault else who
            case EndingKind.PLAYOUT if self.winner is Side.THESEUS:
                return say("Theseus won the playout")
            case EndingKind.PLAYOUT:
                return say("the Minotaur won the playout")
