"""Rows and numbers, as a spreadsheet saves them or a person types them."""

import csv
import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from kkgames.boards.errors import BoardError
from kkgames.words import say

_NO_DATA = re.compile(r'[\s,;|"\x1a:-]*$|\s*"?(#|//)|"?sep=.?"?\s*$')  # an empty row, or a comment
_SPACED_EDGE = re.compile(r"[^\s,]+\s+[^\s,]+\s+(-?\d+(,\d+)?|\{.*\})\s*$")
_GROUPS = r"[1-9]\d{0,2}(?:%s\d{3})+"
# What a number looks like with each decimal mark. The other mark may part its thousands.
_FORMS = {
    mark: re.compile(rf"[-+]?(\d+|{_GROUPS % group}|(?=[{mark}]\d))([{mark}]\d*)?([eE][-+]?\d+)?")
    for mark, group in ((".", "[, '’]"), (",", "[. '’]"))
}
_LONGEST_NUMBER = 100


class CsvRow(NamedTuple):
    line: int
    cells: list[str]  # without the empty ones at the end

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class CsvFile:
    """The rows that hold something, without the empty columns on their left."""

    def __init__(self, text: str, source: str) -> None:
        self.source = source
        lines = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text).lstrip("\ufeff"))
        written = [(n, line) for n, line in enumerate(lines, 1) if not _NO_DATA.match(line)]
        self.separator = _separator([line for _, line in written[:200]])
        rows = [CsvRow(number, self._cells(number, line)) for number, line in written]
        rows = [row for row in rows if row.cells]
        indents = (_indent(row.cells) for row in rows if len(row.cells) > 1)
        indent = min(indents, default=0)
        self.rows = [CsvRow(line, cells[indent:] or cells) for line, cells in rows]

    def _cells(self, number: int, line: str) -> list[str]:
        if self.separator == " ":
            line = re.sub(r"\{('weight': ([^,}]*))?\}", r"\2", " ".join(line.split()))  # networkx's
        try:
            cells = next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))
        except csv.Error as error:
            raise self.error(say("this row cannot be read: {error}", error=error), number) from None
        cells = [" ".join(cell.replace("\u200b", "").split()) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        return cells

    def numbers(self, rows: Sequence[CsvRow], column: int, name: str) -> list[float]:
        """The column called `name`, all of which has to have the same decimal mark."""
        texts = [row.cell(column).replace("−", "-") for row in rows]
        marks = list(_FORMS)
        for row, text in zip(rows, texts, strict=True):
            if not text:
                raise self.error(say("the {column} is missing", column=name), row.line)
            if not is_numeral(text):
                reason = say(
                    "the {column} is {text}, which is no number", column=name, text=repr(text)
                )
                raise self.error(reason, row.line)
            marks = [mark for mark in marks if _FORMS[mark].fullmatch(text)]
            if not marks:
                reason = say(
                    "the {column} {text} has another decimal mark than those above it: "
                    "use points or commas throughout",
                    column=name,
                    text=repr(text),
                )
                raise self.error(reason, row.line)
        values = [_value(text, marks[0]) for text in texts]
        for row, text, value in zip(rows, texts, values, strict=True):
            # A point is a decimal one, unless semicolons show that the file is from elsewhere.
            if value != _value(text, marks[-1]) and ("," in text or self.separator == ";"):
                whole, part = sorted((value, _value(text, marks[-1])), key=abs, reverse=True)
                reason = say(
                    "the {column} '{text}' could be {whole} or {part}: write {whole}, or {text}0",
                    column=name,
                    text=text,
                    whole=whole,
                    part=part,
                )
                raise self.error(reason, row.line)
            if not math.isfinite(value):
                reason = say("the {column} {text} is too large", column=name, text=repr(text))
                raise self.error(reason, row.line)
        return values

    def error(self, reason: str, line: int | None = None) -> BoardError:
        return BoardError(reason, self.source, line)


def is_numeral(text: str) -> bool:
    text = text.replace("−", "-")
    return len(text) <= _LONGEST_NUMBER and any(form.fullmatch(text) for form in _FORMS.values())


def _value(text: str, mark: str) -> float:
    plain = re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", ".")
    return int(plain) if plain.lstrip("+-").isdigit() else float(plain)


def _separator(lines: list[str]) -> str:
    """The one that most lines have. The comma comes last, since it may be a decimal one."""
    unquoted = [re.sub(r'"[^"]*"', "x", line).strip() for line in lines]
    if 2 * sum(bool(_SPACED_EDGE.match(line)) for line in unquoted) > len(lines):
        has_other = any(sign in unquoted[-1] for sign in ";|")
        if not has_other and not all("\t" in line for line in unquoted[-2:]):
            return " "
    counts = {sign: sum(sign in line for line in unquoted) for sign in "\t;|,"}
    most = max(counts.values())
    if 3 * most < len(lines) or not most:
        return " "
    return next(sign for sign, count in counts.items() if 2 * count > most)


def _indent(cells: list[str]) -> int:
    return next(index for index, cell in enumerate(cells) if cell)
