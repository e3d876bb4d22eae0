"""A table with some cells changed, and every other byte as it was."""

import re
from collections.abc import Collection, Iterator, Mapping

from kkgames.classroom.submissions.spreadsheets import Spreadsheet


def filled_in(
    sheet: Spreadsheet, column: int | None, texts: Mapping[int, str], left_out: Collection[int] = ()
) -> bytes:
    """The file with `texts`, by line, in a column or in a new one. Some others are `left_out`."""
    records = list(_records(sheet.file.text, sheet.delimiter))
    width = max(len(cells) for line, cells, _ in records if line >= sheet.top)
    place = width if column is None else sheet.places[column]
    dropped = {sheet.places[other] for other in left_out}
    written = []
    for line, cells, end in records:
        if line in texts or (column is None and line in sheet.rows):
            quotes_all = all(cell.startswith('"') for cell in cells)
            cells += [""] * (place + 1 - len(cells))
            is_quoted = quotes_all or (
                cells[place][:1] == '"' and sheet.delimiter not in cells[place]
            )
            cells[place] = _cell(texts.get(line, ""), sheet.delimiter, is_quoted)
        if line >= sheet.top:
            cells = [cell for number, cell in enumerate(cells) if number not in dropped]
        written.append(sheet.delimiter.join(cells) + end)
    return sheet.file.encoded("".join(written))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str], str]]:
    """Each row's first line, its cells with their quotes, and its line end. `csv` keeps neither."""
    sign = re.escape(delimiter)
    pattern = rf'((?: *"(?:[^"]|"")*+"?)?[^{sign}\r\n]*)({sign}|\r\n|\r|\n|\Z)'
    line, cells = 1, []
    for cell, end in re.findall(pattern, text):
        cells.append(cell)
        if end != delimiter:
            yield line, cells, end
            line += 1 + len(re.findall(r"\r\n|\r|\n", delimiter.join(cells)))
            cells = []


def _cell(text: str, delimiter: str, is_quoted: bool) -> str:
    if is_quoted or delimiter in text or '"' in text:
        return '"{}"'.format(text.replace('"', '""'))
    return text
