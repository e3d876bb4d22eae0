"""Turns of phrase that the widgets share."""

from collections.abc import Sequence

from kkgames.boards.board import Board


def name_of(board: Board, otherwise: str) -> str:
    """A board's name, short enough for a heading or a picker."""
    name = (board.title.splitlines() or [board.name or otherwise])[0]
    return name if len(name) <= 40 else f"{name[:39]}…"


def listed(names: Sequence[str]) -> str:
    """
    >>> listed(["a"]), listed(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
