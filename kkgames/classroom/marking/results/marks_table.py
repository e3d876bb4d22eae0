"""`marks.csv`: writing it, and taking back the marks that a lecturer has typed into it."""

import warnings
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from kkgames.classroom.marking import records
from kkgames.classroom.marking.course_folder import Part
from kkgames.classroom.marking.gradebook import Marks
from kkgames.classroom.marking.records import StudentRecord
from kkgames.classroom.submissions.identities import Identity
from kkgames.classroom.submissions.roster import id_key
from kkgames.classroom.submissions.spreadsheets import Spreadsheet, number_in, read_sheet
from kkgames.support import tables
from kkgames.support.files import write_file
from kkgames.words import listed

FILE = "marks.csv"
_OWN_HEADS = ("student", "name", "total", "note")


@dataclass(frozen=True)
class MarksRow:
    record: StudentRecord
    identity: Identity
    marks: dict[str, float]  # of the parts that have one
    total: float | None  # None until every part has
    notes: list[str]
    is_complete: bool  # whether every part has a mark


def row_for(record: StudentRecord, identity: Identity, parts: list[Part], book: Marks) -> MarksRow:
    marks = {name: round(mark, 2) for name, mark in book.of(record.student).items()}
    by_hand, penalty = book.by_hand(record.student).marks, book.late_penalty(record.student)
    missing = [part.name for part in parts if part.name not in marks]
    total = None if missing else round(max(0, sum(marks.values()) - penalty), 2)
    notes = []
    if not record.file:
        notes.append("nothing was handed in")
    elif reason := record.unreadable or record.outcome.failure:
        notes.append(f"not marked: {reason}" if missing else reason)
    elif missing and record.total_by_hand is None:
        notes.append(f"give a mark by hand for {listed(missing)}")
    notes += [*identity.notes, *record.notes, *record.outcome.notes]
    if record.sender.late:
        notes.append("late")
    if penalty:
        notes.append(f"{penalty:g} off for lateness")
    if by_hand:
        notes.append(f"by hand: {listed([part.name for part in parts if part.name in by_hand])}")
    if record.total_by_hand is not None:
        total = record.total_by_hand
        notes.append("the total was given by hand")
    return MarksRow(record, identity, marks, total, notes, is_complete=not missing)


def _head(part: Part) -> str:
    return f"{part.name} (part)" if part.name.casefold() in _OWN_HEADS else part.name


def cell_for(mark: float | None) -> object:
    if mark is None:
        return ""
    return int(mark) if mark == int(mark) else mark


def write_csv(path: Path, heads: list[str], rows: tables.Rows) -> None:
    # Without the byte-order mark, Excel misreads the accents in students' names.
    write_file(path, tables.as_csv(heads, rows).encode("utf-8-sig", "replace"), overwrite=True)


def write_marks(results: Path, rows: list[MarksRow], parts: list[Part]) -> None:
    path, as_written = results / FILE, results / records.FOLDER / FILE
    _keep_if_edited(path, as_written)
    heads = ["student", "name", "total", *map(_head, parts), "note"]
    table = [
        [
            *(row.record.student, row.identity.name, cell_for(row.total)),
            *(cell_for(row.marks.get(part.name)) for part in parts),
            "; ".join(row.notes),
        ]
        for row in rows
    ]
    write_csv(path, heads, table)
    write_csv(as_written, heads, table)


def _keep_if_edited(path: Path, as_written: Path) -> None:
    if path.is_file() and (
        not as_written.is_file() or path.read_bytes() != as_written.read_bytes()
    ):
        copy = path.with_stem(f"marks-as-edited-{datetime.now():%Y-%m-%d-%H%M%S}")
        write_file(copy, path.read_bytes(), overwrite=True)


def take_edits(results: Path, earlier: list[StudentRecord], parts: list[Part], book: Marks) -> None:
    """A number that was changed becomes a mark by hand, and an emptied cell takes one back."""
    path, as_written = results / FILE, results / records.FOLDER / FILE
    if not path.is_file() or not as_written.is_file():
        return
    now, before = read_sheet(path, _OWN_HEADS), read_sheet(as_written, _OWN_HEADS)
    if now.column("student") is None:
        raise ValueError(f"{path} has lost its column 'student': put it back, or move the file")
    old_rows = {id_key(row[0]): row for row in before.rows.values()}
    students = {id_key(record.student): record for record in earlier}
    limits = {_head(part): part.points for part in parts}
    limits["total"] = sum(limits.values())
    changes = []
    for line, row in now.rows.items():
        student = id_key(row[now.column("student") or 0])
        if student in old_rows and student in students:
            edits = _edits(now, row, before, old_rows[student], limits, f"{path}, line {line}")
            changes.append((students[student], edits))
        elif student:
            warnings.warn(f"{path}, line {line}: no student is called {student}", stacklevel=1)
    for record, edits in changes:
        by_hand = book.by_hand(record.student)
        edited = [part for part in parts if _head(part) in edits]
        for part in edited:
            by_hand.marks.pop(part.name, None)
            if (mark := edits[_head(part)]) is not None:
                by_hand.marks[part.name] = mark
                by_hand.extra_credit.pop(part.name, None)
        if edited:
            book.enter(record.student, by_hand)
        if "total" in edits:
            is_just_the_sum = edits["total"] == round(sum(book.of(record.student).values()), 2)
            record.total_by_hand = None if edited and is_just_the_sum else edits["total"]
            records.save(results, record)


def _edits(
    now: Spreadsheet,
    row: list[str],
    before: Spreadsheet,
    old: list[str],
    limits: dict[str, float],
    place: str,
) -> dict[str, float | None]:
    edits = {}
    for head, limit in limits.items():
        if head not in now.heads or head not in before.heads:
            continue
        text = row[now.heads.index(head)]
        mark = number_in(text)
        is_changed = mark != number_in(old[before.heads.index(head)])
        if text and (mark is None or (is_changed and mark > limit)):
            raise ValueError(f"{place}: {head} is {text!r}, not a number from 0 to {limit:g}")
        if is_changed:
            edits[head] = mark
    return edits
