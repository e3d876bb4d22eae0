"""What goes back to the platform: its own export with the marks in, and a zip of feedback."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from kkgames.classroom.marking.results.marks_table import MarksRow, cell_for, write_csv
from kkgames.classroom.submissions.roster import Roster
from kkgames.classroom.submissions.senders import Platform
from kkgames.classroom.submissions.spreadsheets import Spreadsheet, number_in, squashed
from kkgames.support.files import write_file

# An assignment's title with the platform's number for it, and for Blackboard its points.
_CANVAS_COLUMN = re.compile(r"(?P<title>.*) \(\d+\)")
_BLACKBOARD_COLUMN = re.compile(r"(?P<title>.*?) *(?:\[\D*(?P<points>[\d.,]+)[^\]]*\])? *\|\d+")
_CANVAS_STUDENT = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_BLACKBOARD_STUDENT = ("Last Name", "First Name", "Username", "Student ID")


@dataclass(frozen=True)
class MarksColumn:
    """Where the marks go in the export. A column that is not in it yet has no `place`."""

    head: str
    place: int | None
    out_of: float | None


def find_target(roster: Roster, wanted: str | None, names: list[str]) -> MarksColumn:
    """The column called `wanted`, or else the one that is called by one of `names`."""
    sheet = roster.sheet
    pattern = _CANVAS_COLUMN if roster.platform == Platform.CANVAS else _BLACKBOARD_COLUMN
    matches = {n: match for n, head in enumerate(sheet.heads) if (match := pattern.fullmatch(head))}
    titles = {place: squashed(match["title"]) for place, match in matches.items()}
    if wanted:
        place = sheet.column(wanted)
        if place is None:
            place = _only([place for place in titles if titles[place] == squashed(wanted)])
        if place is None:
            heads = ", ".join(sheet.heads)
            raise ValueError(f"{roster.path} has no column {wanted!r}. It has: {heads}")
    elif roster.platform == Platform.MOODLE:
        place = sheet.column("Grade")
    else:
        place = _guess(sheet, titles, [squashed(name) for name in names if name])
    if place is None:
        if matches or roster.platform == Platform.MOODLE:
            warnings.warn(
                f"it is not clear which column of {roster.path.name} is this assignment's, so "
                "upload.csv has a new one. Name the right one with --column",
                stacklevel=1,
            )
        return MarksColumn("Grade" if roster.platform == Platform.MOODLE else names[-1], None, None)
    if roster.platform == Platform.MOODLE:  # The maximum is the next column, in any language.
        beside = sheet.column("Maximum grade") or min(place + 1, len(sheet.heads) - 1)
        out_of = number_in(sheet.rows[roster.entries[0].line][beside]) if beside != place else None
    elif roster.platform == Platform.CANVAS:
        out_of = next((number_in(row[place]) for row in _points_rows(sheet)), None)
    else:
        out_of = number_in(matches[place]["points"] or "") if place in matches else None
    return MarksColumn(sheet.heads[place], place, out_of)


def _only(places: list[int]) -> int | None:
    return places[0] if len(places) == 1 else None


def _guess(sheet: Spreadsheet, titles: dict[int, str], names: list[str]) -> int | None:
    """A wrong guess would replace other marks, so a mere likeness needs an empty column."""
    for name in names:
        if same := [place for place, title in titles.items() if title == name]:
            return _only(same)
    students = [row for row in sheet.rows.values() if row not in _points_rows(sheet)]
    empty = [p for p in titles if all(number_in(row[p]) is None for row in students)]
    alike = [p for p in titles if any(name in titles[p] for name in names)]
    candidate = _only(alike or list(titles))
    return candidate if candidate in empty or (alike and len(titles) == 1) else None


def _points_rows(sheet: Spreadsheet) -> list[list[str]]:
    return [row for row in list(sheet.rows.values())[:3] if "Points Possible" in row[0]]


def write_upload(
    path: Path, roster: Roster, target: MarksColumn, rows: list[MarksRow], full: float
) -> None:
    """Other assignments' columns are left out, or old marks in them would replace newer ones."""
    sheet = roster.sheet
    kept = list(range(len(sheet.heads)))
    if roster.platform in (Platform.CANVAS, Platform.BLACKBOARD):
        titles = _CANVAS_STUDENT if roster.platform == Platform.CANVAS else _BLACKBOARD_STUDENT
        places = {target.place, *map(sheet.column, titles)}
        kept = [place for place in kept if place in places]
    totals = defaultdict(list)
    for row in rows:
        if row.identity.entry and row.total is not None:
            totals[row.identity.entry.line].append(row.total)

    def line_with(cells: list[str], mark: object) -> list[object]:
        if target.place is None:
            return [*(cells[place] for place in kept), mark]
        return [mark if place == target.place and mark != "" else cells[place] for place in kept]

    table = []
    if roster.platform == Platform.CANVAS:
        table = [
            line_with(row, "" if target.place else cell_for(full)) for row in _points_rows(sheet)
        ]
    scale = target.out_of / full if target.out_of and full else 1
    for entry in roster.entries:
        own = totals[entry.line]
        mark = round(own[0] * scale, 2) if len(own) == 1 else None
        table.append(line_with(sheet.rows[entry.line], cell_for(mark)))
    write_csv(path, list(map(str, line_with(sheet.heads, target.head))), table)


def write_feedback_zip(path: Path, rows: list[MarksRow], pages: dict[str, bytes]) -> None:
    """Moodle and Canvas find the student by the beginning of the name that they gave the file."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for row in rows:
            if row.record.student in pages and row.is_complete:
                prefix = row.record.sender.prefix.removesuffix("_") or row.record.student
                archive.writestr(f"{prefix}_feedback.html", pages[row.record.student])
    write_file(path, data.getvalue(), overwrite=True)
