"""Finding a level's cells in its lines: side by side, spaced out, or saved by a spreadsheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kkgames.boards.formats.document import Document, TextLine
from kkgames.words import Message, say

_SIGNS = Message(
    "a level is made of # (a square), . (no square), k (the knight), K (a king), E (an exit)"
)
_USE_DOTS = Message("the cells do not line up with the first row's: use . for a gap, not a space")
_CELL = re.compile(r"[^ ]")
_STRAY = re.compile(r"[^#.kKEe]")


class WrittenRow(NamedTuple):
    """A sign for each cell, and the index in `line` at which each stands."""

    line: TextLine
    signs: str
    places: Sequence[int]


def read_rows(board: Document) -> list[WrittenRow]:
    """The rows as they were written, so not yet of one length."""
    separator = _separator(board)
    first = board.lines[0]
    width = first.count(separator) + 1 if separator else len(first) - sum(map(first.count, ' \t"'))
    board.check_size((board.height(), width))

    if separator:
        # A tab at the end of a line may be an empty cell.
        lines = board.rows(blank=" " if separator == "\t" else " \t")
        rows = [_separated(board, line, separator) for line in lines]
    else:
        lines = [_unquoted(line) for line in board.pasted_rows()]
        rows = _spaced(board, lines) if " " in lines[0].text else _side_by_side(board, lines)
    for number, row in enumerate(rows):
        if stray := _STRAY.search(row.signs):
            col = stray.start()
            raise board.stray(row.line, row.places[col], _SIGNS, (number, col))
    board.check_spacing(lines, Message("remove it, or write a row of . for a row with no squares"))
    return rows


def _separator(board: Document) -> str | None:
    """The spreadsheet's separator, unless the first row is written without one."""
    first = board.lines[0].strip(" ")
    if re.search(r"[#.kKEe]{2}", first):
        return None
    for separator in ";,":
        if separator in first:
            return separator
    # A tab may also be an indent, or a slip at a line's end: look for one between two cells.
    is_tabbed = "\t" in first and any("\t" in text.strip() for text in board.lines)
    return "\t" if is_tabbed else None


def _separated(board: Document, line: TextLine, separator: str) -> WrittenRow:
    signs, places, place = [], [], 0
    for field in line.text.split(separator):
        sign = field.strip(' \t"')
        index = place + field.find(sign)
        if len(sign) > 1:
            if stray := re.search(r"[^#.kKEe ]", sign):
                raise board.stray(line, index + stray.start(), _SIGNS)
            reason = say(
                "the first row has {separator} between its cells, so every row needs that",
                separator=repr(separator),
            )
            raise board.error(reason, line, index + 1)
        signs.append(sign or ".")
        places.append(index)
        place += len(field) + 1
    return WrittenRow(line, "".join(signs), places)


def _unquoted(line: TextLine) -> TextLine:
    """A whole row in one cell of a spreadsheet comes with quotes, or with empty cells after it."""
    text = line.text.rstrip(",;") or line.text
    if len(text) > 2 and text[0] == text[-1] == '"' and text.count('"') == 2:
        return TextLine(line.number, text[1:-1], line.indent + 1)
    return line._replace(text=text.replace('"', " ") if '" "' in text else text)


def _side_by_side(board: Document, lines: list[TextLine]) -> list[WrittenRow]:
    for line in lines:
        if " " in line.text:
            raise _out_of_line(board, line, line.text.index(" "))
    return [WrittenRow(line, line.text, range(len(line.text))) for line in lines]


def _spaced(board: Document, lines: list[TextLine]) -> list[WrittenRow]:
    rows = [
        WrittenRow(
            line, line.text.replace(" ", ""), [cell.start() for cell in _CELL.finditer(line.text)]
        )
        for line in lines
    ]
    first = rows[0]
    if re.search(r"[^ ]{2}", first.line.text):
        raise _out_of_line(board, first.line, first.line.text.index(" "))
    for row in rows:
        for place, expected in zip(row.places, first.places, strict=False):
            if place != expected:
                culprit = row if place > expected else first
                raise _out_of_line(board, culprit.line, min(place, expected))
    return rows


def _out_of_line(board: Document, line: TextLine, index: int) -> Exception:
    if stray := re.search(r"[^#.kKEe ]", line.text):
        return board.stray(line, stray.start(), _SIGNS)
    return board.error(_USE_DOTS.say(), line, index)
