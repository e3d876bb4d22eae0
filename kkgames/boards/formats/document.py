"""A board's text as numbered lines, and what all formats share: titles, comments and margins."""

import os
import re
import unicodedata
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import NamedTuple

from kkgames.boards.cells import Cell, Shape
from kkgames.boards.errors import BoardError, BoardWarning, with_advice
from kkgames.boards.limits import MAX_BYTES, MAX_TITLE_LINES, far_too_large, too_many_cells
from kkgames.support.callers import depth_of_user
from kkgames.words import Message, say

_NO_BREAK_SPACES = "\u00a0\u2007\u202f"
# A spreadsheet quotes a comment that holds a comma, and Excel may name its separator first.
_COMMENT = re.compile(r'[\s,;]*+"?//|"?sep=.?"?\s*$')
# A spreadsheet's empty row, or the fence round a board that was copied from Markdown.
_BLANK = re.compile(r'[\s,;"]*+$|\s*+```\w*+\s*+$')
_FILE_NAME = re.compile(r"(?![.kKEe]*$)[^\n#|]{0,1000}(\w\.[A-Za-z]{2,5}|\w[/\\]\w[^\n#|]{0,255})")
_REMOVE_IT = Message("remove it")


class TextLine(NamedTuple):
    """Part of a line: `text` stands on line `number`, after `indent` other characters."""

    number: int
    text: str
    indent: int = 0


class Notes(NamedTuple):
    """The lines round a board's rows: its title, perhaps on several lines, and its comments."""

    title: str = ""  # as one line
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()

    def around(self, rows: str) -> str:
        """The text of a file with these notes around those rows."""
        return "\n".join([*self.above, rows, *self.below]) + "\n"


@dataclass(frozen=True)
class Document:
    """Consecutive lines of a text, the first of which has the number `first`."""

    lines: list[str]
    source: str | None = None
    first: int = 1

    @classmethod
    def of(cls, text: str, source: str | None = None) -> "Document":
        text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        for space in _NO_BREAK_SPACES:
            text = text.replace(space, " ")
        text = text.rstrip("\n").rstrip("\x1a")
        if not text or text.isspace():
            if source:
                raise BoardError(say("the file is empty: there is no board in it"), source, 1, 1)
            raise BoardError(say("the text is empty: there is no board in it"), source, 1, 1)
        from_first_line = text.lstrip("\n")
        if reason := far_too_large(from_first_line):
            raise BoardError(reason, source, 1, 1)
        return cls(from_first_line.split("\n"), source, 1 + len(text) - len(from_first_line))

    @classmethod
    def given(cls, text: object, kind: str) -> "Document":
        """What a user handed to the `parse` method of a `kind` of board."""
        call = f"kk.load_{kind}(path)"
        if isinstance(text, os.PathLike) or (isinstance(text, str) and _FILE_NAME.fullmatch(text)):
            raise BoardError(
                say(
                    "{text} looks like a path, not the text of a board: to read a file, use {call}",
                    text=repr(str(text)),
                    call=call,
                )
            )
        if not isinstance(text, str):
            raise TypeError(
                f"a {kind} is parsed from a str, not {type(text).__name__}; "
                f"to read a file, use {call}"
            )
        if len(text) > MAX_BYTES:
            raise BoardError(
                say("the text is too large: the limit is {limit:,} characters", limit=MAX_BYTES)
            )
        return cls.of(text)

    def find(self, is_wanted: Callable[[str], object]) -> int | None:
        """The index of the first wanted line that is neither empty nor a comment."""
        written = (index for index, text in enumerate(self.lines) if not _is_margin(text))
        head = islice(written, MAX_TITLE_LINES)
        return next((index for index in head if is_wanted(self.lines[index])), None)

    def split(self, starts_board: Callable[[str], object], hint: Message) -> tuple[str, "Document"]:
        """The title, and the lines from the board's first to its last."""
        top = self.find(starts_board)
        if top is None:
            raise self.error(with_advice(say("there is no board here"), hint.say()))
        bottom = len(self.lines)
        while _is_margin(self.lines[bottom - 1]):
            bottom -= 1
        heading = (text.strip(' \t,;"') for text in self.lines[:top] if not _is_margin(text))
        board = replace(self, lines=self.lines[top:bottom], first=self.first + top)
        return " ".join(heading), board

    def notes(self, title: str, board: "Document") -> Notes:
        """What `split` left out of `board`, less blank lines and a spreadsheet's separator."""
        top = board.first - self.first
        above, below = (
            tuple(
                text.strip()
                for text in lines
                if not _is_margin(text) or (_COMMENT.match(text) and "//" in text)
            )
            for lines in (self.lines[:top], self.lines[top + len(board.lines) :])
        )
        return Notes(title, above, below)

    def height(self) -> int:
        """How many lines have something on them. This is quick enough to ask of any file."""
        return len(self.lines) - self.lines.count("") - sum(map(str.isspace, self.lines))

    def rows(self, blank: str = " \t") -> list[TextLine]:
        """The lines that hold more than `blank`, without it at their ends or as a common indent."""
        trimmed = (text.rstrip(blank) for text in self.lines)
        rows = [(number, text) for number, text in enumerate(trimmed, self.first) if text]
        written = [text for _, text in rows if not text.isspace()]
        common = _common_start(written)
        indent = len(common) - len(common.lstrip(" \t"))
        return [TextLine(number, text[indent:], indent) for number, text in rows]

    def pasted_rows(self) -> list[TextLine]:
        """The `rows`, of which the first alone may be indented, as pasting into code leaves it.

        Its indent is told from gaps that were typed as spaces by the width of the other rows.
        """
        first, *others = self.rows()
        text = first.text.lstrip(" \t")
        if text != first.text and others and len(text) == max(len(row.text) for row in others):
            first = TextLine(first.number, text, first.indent + len(first.text) - len(text))
        return [first, *others]

    def check_spacing(self, rows: list[TextLine], advice: Message = _REMOVE_IT) -> None:
        """Allow an empty line between all rows or between none."""
        followed = [a for a, b in pairwise(rows) if b.number > a.number + 1]
        if 0 < len(followed) < len(rows) - 1:
            empty = TextLine(followed[0].number + 1, "")
            cause = say("there is an empty line among the board's rows")
            raise self.error(with_advice(cause, advice.say()), empty)

    def check_size(self, shape: Shape) -> None:
        if reason := too_many_cells(shape):
            raise self.error(reason)

    def error(
        self, reason: str, line: TextLine | None = None, index: int = 0, cell: Cell | None = None
    ) -> BoardError:
        """An error at `line.text[index]`, or else at the start of these lines."""
        line = line or TextLine(self.first, "")
        return BoardError(reason, self.source, line.number, line.indent + index + 1, cell)

    def stray(
        self, line: TextLine, index: int, allowed: Message, cell: Cell | None = None
    ) -> BoardError:
        """An error that names a character which has no place in the board."""
        if _COMMENT.match(line.text):
            reason = say("a comment goes above or below the board, not among its rows")
        elif re.search(r"[^\W\d_]{3}", line.text) and not re.search(r"[#|+%@]", line.text):
            advice = say("start a note with //, and put it above or below the board")
            reason = with_advice(_unexpected(line.text[index]), advice)
        else:
            reason = with_advice(_unexpected(line.text[index]), allowed.say())
        return self.error(reason, line, index, cell)

    def warn(self, reason: str, line: TextLine, index: int = 0) -> None:
        warning = BoardWarning(reason, self.source, line.number, line.indent + index + 1)
        warnings.warn(warning, stacklevel=depth_of_user())


def describe(character: str) -> str:
    """A character as a message names it, so that look-alikes can be told apart.

    >>> print(describe("x"), describe("\\u041a"), sep="; ")
    'x'; 'К' (U+041A, cyrillic capital letter ka)
    """  # noqa: RUF002
    if character.isascii():
        return repr(character)
    code, name = f"U+{ord(character):04X}", unicodedata.name(character, "").lower()
    return f"{character!r} ({code}, {name})" if name else f"{character!r} ({code})"


def _unexpected(character: str) -> str:
    if character == "\t":
        return say("unexpected tab")
    return say("unexpected character {character}", character=describe(character))


def _common_start(texts: list[str]) -> str:
    """What all begin with, which is what the first and the last in order begin with."""
    first, last = min(texts, default=""), max(texts, default="")
    differences = (i for i, (a, b) in enumerate(zip(first, last, strict=False)) if a != b)
    return first[: next(differences, len(first))]


def _is_margin(text: str) -> bool:
    return not text or bool(_BLANK.match(text) or _COMMENT.match(text))
