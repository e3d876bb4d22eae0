"""Reading a table as a platform exports it, or as a spreadsheet saves it again."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from kkgames.support.files import text_of

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # Blackboard's ".xls" is mere text.
_MAX_MEGABYTES = 20
_TITLE_ROWS = 20


@dataclass(frozen=True)
class Spreadsheet:
    heads: list[str]
    rows: dict[int, list[str]]  # by line number, each as long as the heads

    def column(self, *titles: str) -> int | None:
        """The place of the first of these titles that the sheet has."""
        heads = [squashed(head) for head in self.heads]
        return next((heads.index(t) for t in map(squashed, titles) if t in heads), None)


def squashed(text: str) -> str:
    """
    >>> squashed("Núñez, José-Luis")
    'nunezjoseluis'
    """
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalnum())


def number_in(text: str) -> float | None:
    """A mark as people type it.

    >>> number_in("7,5"), number_in("100.00"), number_in("-")
    (7.5, 100.0, None)
    """
    if re.fullmatch(r"\d+([.,]\d*)?|[.,]\d+", text.strip()):
        return float(text.replace(",", "."))
    return None


def read_sheet(path: Path, titles: Collection[str]) -> Spreadsheet:
    """The table under the row that has most of `titles`, or else under the first wide row."""
    if path.stat().st_size > _MAX_MEGABYTES * 1_000_000:
        raise ValueError(f"{path} is larger than {_MAX_MEGABYTES} MB, so it is no list of a class")
    data = path.read_bytes()
    if data.startswith(_WORKBOOK_STARTS):
        readings = _sheets_of_workbook(path, data)
    else:
        readings = [_split(path, text_of(data), delimiter) for delimiter in ",;\t|"]
    known = set(map(squashed, titles))

    def merit(row: list[str]) -> tuple[int, int]:
        return len(known.intersection(map(squashed, row))), sum(map(bool, row))

    tops = [(rows, n) for rows in readings for n in range(min(len(rows), _TITLE_ROWS))]
    if not tops:
        raise ValueError(f"{path} is empty")
    rows, top = max(tops, key=lambda pair: merit(pair[0][pair[1]]))
    if merit(rows[top])[0] == 0:
        top = next((n for n, row in enumerate(rows) if sum(map(bool, row)) > 2), 0)
    heads = rows[top]
    used = [place for place, head in enumerate(heads) if head]
    return Spreadsheet(
        [heads[place] for place in used],
        {
            line: [row[place] if place < len(row) else "" for place in used]
            for line, row in enumerate(rows, 1)
            if line > top + 1 and any(row) and row != heads
        },
    )


def _split(path: Path, text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return [[_tidy(cell) for cell in row] for row in reader]
    except csv.Error as error:
        raise ValueError(f"{path}, line {reader.line_num}: {error}") from None


def _sheets_of_workbook(path: Path, data: bytes) -> list[list[list[str]]]:
    if find_spec("python_calamine") is None:
        raise ValueError(f"save {path} as CSV, or: python -m pip install python-calamine")
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
    except CalamineError:
        raise ValueError(f"{path} is no spreadsheet that can be read; save it as CSV") from None
    return [[[_tidy(cell) for cell in row] for row in sheet] for sheet in sheets]


def _tidy(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = unicodedata.normalize("NFC", str(cell)).strip("\ufeff\u200b").strip()
    return re.sub(r'^="(.*)"$|^\'(?=[-+=@\d])', r"\1", text)  # two ways of saying "this is text"
