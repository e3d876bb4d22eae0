"""What is said about a bad board: the cause and the place."""

from kkgames.boards.cells import Cell
from kkgames.words import say


class _CauseAndPlace(Exception):
    """A cause and its place. Lines and columns count from 1; what is unknown is `None`."""

    def __init__(
        self,
        reason: str,
        source: str | None = None,
        line: int | None = None,
        column: int | None = None,
        cell: Cell | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.source = source
        self.line = line
        self.column = column
        self.cell = cell

    def __str__(self) -> str:
        place = [self.source] if self.source else []
        if self.line:
            place.append(say("line {line}", line=self.line))
        if self.column:
            place.append(say("column {column}", column=self.column))
        return f"{', '.join(place)}: {self.reason}" if place else self.reason


class BoardError(_CauseAndPlace, ValueError):
    """A board cannot be read. It has `reason`, `source`, `line`, `column` and `cell`."""


class BoardWarning(_CauseAndPlace, UserWarning):
    """A board was read with a loss. It has the attributes of a `BoardError`."""


def with_advice(cause: str, advice: str) -> str:
    """A reason of two whole sentences: what is wrong, and then the rule or the remedy."""
    return f"{cause}: {advice}"
