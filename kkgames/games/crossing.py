"""How boards, games and spaces cross between the judge and a student's worker.

Both ends import this module. The classes are named as text, so that a notebook which uses none of
them does not wait for their imports.
"""

from dataclasses import replace
from typing import Any

from kkgames.runner.remote import forms
from kkgames.runner.remote.forms import Form, Parts, exactly

_OF_A_SPACE = ("start", "successors", "goal", "heuristic", "label", "cell")


def _board_parts(board: Any) -> Parts:
    return [str(board), board.title, board.name]


def _build_board(kind: Any, parts: Parts) -> Any:
    """From its text, so that a student cannot make one whose parts disagree."""
    text, title, name = (exactly(str, part) for part in parts)
    return replace(kind.parse(text), title=title, name=name)


def _space_parts(space: Any) -> Parts:
    return [*(getattr(space, name) for name in _OF_A_SPACE), space.quest or space.board]


def _build_space(kind: Any, parts: Parts) -> Any:
    return kind(**dict(zip((*_OF_A_SPACE, "board"), parts, strict=True)))


forms.add(
    Form("kkgames.boards.level.Level", _board_parts, _build_board, kept=True),
    Form("kkgames.boards.maze.Maze", _board_parts, _build_board, kept=True),
    Form("kkgames.search.spaces.space.Space", _space_parts, _build_space),
    Form(
        "kkgames.games.maze.MazeGame",
        lambda game: game.__getstate__(),
        fill=lambda game, parts: game.__setstate__(parts),
    ),
)
forms.VALUE_MODULES += ["kkgames.boards.", "kkgames.search.", "kkgames.games."]
forms.VALUE_MODULES += ["kkgames.checker.watching.", "kkgames.course.homework.lamp."]
