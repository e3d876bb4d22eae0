"""Bringing into the record what release 1.1, or nbgrader's own commands, left in a course folder.

Nothing of theirs is changed. Marks by hand are then found as edits, like any others.
"""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from kkgames.classroom.marking.cells import read_notebook, typed_id
from kkgames.classroom.marking.course_folder import Assignment, digest
from kkgames.classroom.marking.gradebook import Marks
from kkgames.classroom.marking.grading import cause_from_json
from kkgames.classroom.marking.record.entries import (
    Entered,
    Entry,
    Graded,
    HandedIn,
    Repaired,
    SheetMade,
    SheetRow,
    SheetWritten,
    Shown,
    sender_from_json,
)
from kkgames.classroom.marking.record.log import Record
from kkgames.classroom.marking.record.showing import shown_in
from kkgames.classroom.submissions.roster import id_key
from kkgames.classroom.submissions.same_student import account_of
from kkgames.classroom.submissions.senders import Platform, Sender
from kkgames.classroom.submissions.spreadsheets import number_in, read_sheet, squashed

_FOLDER_OF_1_1 = ".records"


def take_over(record: Record, assignment: Assignment, marks: Marks) -> None:
    if not record.entries:
        record.add(*_from_release_1_1(record, assignment, marks))
    shown = shown_in(record)
    for student in marks.students():
        if not any(one.account for one in shown.get(student, [])):
            record.add(*_from_nbgrader(record, assignment, marks, student))


def _from_nbgrader(
    record: Record, assignment: Assignment, marks: Marks, student: str
) -> list[Entry]:
    sender = Sender(Platform.PLAIN, student.casefold(), student, student)
    path = assignment.file("submitted", student)
    file, typed = _keep(record, path), None
    with suppress(OSError, ValueError):
        typed = typed_id(read_notebook(path.read_bytes()))
    account = account_of(sender, typed)
    one = HandedIn(account, sender, path.name, "", file, file, typed=typed, is_from_nbgrader=True)
    originals = {path.name: file} if file else {}
    return [
        one,
        _graded(record, assignment, marks, student, account),
        Shown(student, account, file, originals, originals, is_done=True),
    ]


def _graded(
    record: Record, assignment: Assignment, marks: Marks, student: str, account: str
) -> Graded:
    return Graded(
        account,
        _keep(record, assignment.file("submitted", student)),
        assignment.fingerprint(),
        marks=marks.automatic(student),
        autograded=_keep(record, assignment.file("autograded", student)),
    )


def _keep(record: Record, path: Path) -> str:
    return record.keep(path.read_bytes()) if path.is_file() else ""


def _from_release_1_1(record: Record, assignment: Assignment, marks: Marks) -> list[Entry]:
    folder = assignment.results / _FOLDER_OF_1_1
    entries: list[Entry] = []
    for path in sorted(folder.glob("*.json")):
        try:
            old = json.loads(path.read_bytes())
        except ValueError:
            continue  # The power failed while it was written. The gradebook still has the marks.
        entries += _student_of_1_1(record, assignment, marks, old)
    if (folder / "marks.csv").is_file():
        shown = {one.student: one for one in entries if isinstance(one, Shown)}
        entries += _sheet_of_1_1(folder / "marks.csv", shown)
    return entries


def _student_of_1_1(record: Record, assignment: Assignment, marks: Marks, old: Any) -> list[Entry]:
    sender, student, received = sender_from_json(old["sender"]), old["student"], old["received"]
    account = account_of(sender, old["typed"], received, assignment.notebook)
    path = assignment.file("submitted", student)
    file = _keep(record, path) if old["is_submitted"] else ""
    one = HandedIn(account, sender, old["file"], "", received, file, typed=old["typed"])
    one = replace(one, unreadable=old["unreadable"], notes=old["notes"])
    # It did not keep the roster, but an id that came from there is the name of the folder.
    is_an_id = "~" not in student and squashed(student) != squashed(sender.name)
    if is_an_id and id_key(unquote(student)) != id_key(old["typed"] or ""):
        one = replace(one, earlier_id=unquote(student))
    files = {path.name: _keep(record, path)} if path.is_file() else {}
    entries: list[Entry] = [one, Shown(student, account, received, files, files, is_done=True)]
    if file and file != old["written"]:
        entries.append(Repaired(account, received, path.name, file))
    if old["total_by_hand"] is not None:
        entries.append(Entered(account, received, "total", old["total_by_hand"]))
    if old["outcome"]["fingerprint"]:
        entries.append(_grading_of_1_1(record, assignment, marks, student, account, old["outcome"]))
    return entries


def _grading_of_1_1(
    record: Record, assignment: Assignment, marks: Marks, student: str, account: str, outcome: Any
) -> Graded:
    graded = replace(
        _graded(record, assignment, marks, student, account),
        failure=outcome["failure"],
        notes=outcome["notes"],
        causes={part: cause_from_json(cause) for part, cause in outcome["causes"].items()},
        page=_keep(record, assignment.file("feedback", student)),
        page_fingerprint=outcome["page_fingerprint"],
    )
    if graded.notebook:
        notebook = record.read(graded.notebook)
        as_now = [digest(graded.tests, student, no_id, notebook) for no_id in (False, True)]
        if outcome["fingerprint"] not in as_now:  # The tests or the notebook have changed since.
            return replace(graded, tests=outcome["fingerprint"])
    return graded


def _sheet_of_1_1(path: Path, shown: dict[str, Shown]) -> list[Entry]:
    """It kept a copy of marks.csv as written, so what has been typed since then is not lost."""
    sheet, rows = read_sheet(path, ["student", "name", "total", "note"]), []
    for student, name, *texts, note in sheet.rows.values():
        if one := shown.get(student):
            cells = dict(zip(sheet.heads[2:-1], map(number_in, texts), strict=True))
            rows.append(SheetRow(student, name, note, [one.account], one.received, cells, []))
    file = digest(path.read_bytes())
    return [SheetMade(file, rows), SheetWritten(file)]
