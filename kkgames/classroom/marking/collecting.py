"""Putting each student's notebook where nbgrader looks for it, under the right name."""

from collections import Counter
from datetime import datetime
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from kkgames.classroom.marking import records
from kkgames.classroom.marking.cells import answers, read_notebook, typed_id
from kkgames.classroom.marking.course_folder import TIMESTAMP_FILE, Assignment, digest
from kkgames.classroom.marking.gradebook import Marks
from kkgames.classroom.marking.mending import mend
from kkgames.classroom.marking.records import BY_NBGRADER, LastGrading, StudentRecord
from kkgames.classroom.submissions.delivery import MAX_MEGABYTES, Delivery, File, Submission
from kkgames.classroom.submissions.identities import (
    Identity,
    flag_shared_ids,
    folder_names,
    identify,
)
from kkgames.classroom.submissions.roster import Roster, id_key
from kkgames.classroom.submissions.senders import Platform, Sender
from kkgames.course.homework.hidden import NO_ID
from kkgames.support.files import write_file

_MOST_COMPANIONS = 200


def collect(
    assignment: Assignment,
    marks: Marks,
    delivery: Delivery,
    companions: dict[Sender, dict[str, File]],
    roster: Roster | None,
    earlier: dict[Sender, StudentRecord],
) -> list[tuple[StudentRecord, Identity]]:
    """Those in the delivery, those who have marks already, and the rest of the roster."""
    released = assignment.read("release")
    present: dict[Sender, StudentRecord] = {}
    notebooks: dict[Sender, bytes] = {}
    for submission in delivery.submissions:
        sender = submission.sender
        present[sender], notebooks[sender] = _receive(submission, released, earlier.get(sender))
    for sender, files in delivery.empty_handed().items():
        names = ", ".join(left.path.name for left in files)
        present[sender] = StudentRecord(sender, file=str(files[0].path))
        present[sender].unreadable = f"no notebook was handed in, only {names}"
    for sender, record in present.items():
        if before := earlier.get(sender):
            record.student, record.total_by_hand = before.student, before.total_by_hand
            record.companions = before.companions
    everyone = present | {
        sender: record
        for sender, record in earlier.items()
        if sender not in present and (marks.of(record.student) or record.total_by_hand is not None)
    }
    who = _identify(everyone, present, roster)
    for sender in earlier.keys() - everyone.keys():
        records.forget(assignment.results, earlier[sender])
    _adopt_earlier_marks(assignment, marks, present, {r.student for r in earlier.values()})
    _rename(assignment, marks, everyone, who)
    for sender, record in everyone.items():
        if notebooks.get(sender):
            _submit_companions(assignment, record, companions[sender])
            _submit(assignment, record, notebooks[sender])
        if record.unreadable:
            record.outcome = LastGrading()
            marks.withdraw(record.student)
        records.save(assignment.results, record)
    return [(record, who[sender]) for sender, record in everyone.items()]


def _receive(
    submission: Submission, released: NotebookNode, before: StudentRecord | None
) -> tuple[StudentRecord, bytes]:
    """A record of the file, and the mended notebook, if it is one."""
    record = StudentRecord(submission.sender, file=str(submission.file.path))
    try:
        data = submission.file.read()
        notebook = read_notebook(data)
    except ValueError as error:
        record.unreadable = str(error)
        return record, b""
    if not answers(notebook, released):
        record.unreadable = "the notebook is not this assignment"
        return record, b""
    record.received = digest(data)
    if typed_id(released) is not None:
        record.typed = typed_id(notebook) or NO_ID
    record.notes += mend(notebook, released)
    if before:
        record.outcome = before.outcome
        record.written = before.written
        if record.received in (before.received, before.written):
            record.received, record.notes = before.received, before.notes
            record.is_submitted = before.is_submitted
    return record, nbformat.v4.writes(notebook).encode()


def _identify(
    everyone: dict[Sender, StudentRecord],
    present: dict[Sender, StudentRecord],
    roster: Roster | None,
) -> dict[Sender, Identity]:
    """Also drops from `everyone` who has now come by another way, and adds who has not come."""
    who = identify({sender: record.typed for sender, record in everyone.items()}, roster)
    for old in everyone.keys() - present.keys():
        for new, record in present.items():
            is_another_way = old.platform != new.platform or not everyone[old].file
            if is_another_way and _is_same(who[old], who[new]) and not record.student:
                record.student = everyone[old].student
                record.total_by_hand = everyone.pop(old).total_by_hand
                del who[old]
                break
    flag_shared_ids({sender: record.typed for sender, record in everyone.items()}, who)
    lines = Counter(identity.entry.line for identity in who.values() if identity.entry)
    for identity in who.values():
        if identity.entry and lines[identity.entry.line] > 1:
            identity.notes.append("another submission belongs to the same row of the roster")
    for entry in roster.entries if roster else []:
        if roster and entry.line not in lines:
            own = next(iter(entry.ids.values()), entry.email_name)
            if roster.platform == Platform.PLAIN:
                sender = Sender(Platform.PLAIN, own.casefold(), entry.name, own)
            else:
                sender = Sender(roster.platform, entry.key, entry.name)
            if sender not in everyone:
                everyone[sender] = StudentRecord(sender)
                who[sender] = Identity(entry.name, own, is_certain=bool(own), entry=entry)
    return who


def _is_same(one: Identity, other: Identity) -> bool:
    if one.entry and other.entry:
        return one.entry == other.entry
    return bool(one.student_id) and id_key(one.student_id) == id_key(other.student_id)


def _adopt_earlier_marks(
    assignment: Assignment,
    marks: Marks,
    present: dict[Sender, StudentRecord],
    known: set[str],
) -> None:
    """Find who was collected by nbgrader's own commands, under whatever name, by their file."""
    pattern = assignment.file("submitted", "*").relative_to(assignment.course)
    depth = pattern.parts.index("*") - len(pattern.parts)
    collected = {
        path.parts[depth]: digest(path.read_bytes())
        for path in assignment.course.glob(pattern.as_posix())
        if path.parts[depth] not in known
        and (marks.of(path.parts[depth]) or marks.by_hand(path.parts[depth]))
    }
    for record in present.values():
        names = [name for name, received in collected.items() if received == record.received]
        twins = [other for other in present.values() if other.received == record.received]
        if not record.student and len(names) == len(twins) == 1:
            record.student, record.outcome = names[0], LastGrading(fingerprint=BY_NBGRADER)


def _rename(
    assignment: Assignment,
    marks: Marks,
    everyone: dict[Sender, StudentRecord],
    who: dict[Sender, Identity],
) -> None:
    """A roster, or a corrected id, may change a student's name. What is theirs goes with them."""
    names = folder_names(who, {sender: record.student for sender, record in everyone.items()})
    moving = [r for sender, r in everyone.items() if r.student and r.student != names[sender]]
    belongings = []
    for record in moving:
        file = assignment.file("submitted", record.student)
        paths = filter(Path.is_file, [file, *(file.parent / name for name in record.companions)])
        files = {path.relative_to(file.parent): path.read_bytes() for path in paths}
        belongings.append((marks.by_hand(record.student), files))
    for record, (_, files) in zip(moving, belongings, strict=True):
        marks.remove(record.student)
        for step in "submitted", "autograded", "feedback":
            folder = assignment.folder(step, record.student)
            if step == "submitted":  # Whatever else is in there is not ours to remove.
                for name in files:
                    (folder / name).unlink()
            else:
                assignment.clear(step, record.student)
            for empty in folder, folder.parent:
                if empty.is_dir() and not any(empty.iterdir()):
                    empty.rmdir()
    for sender, record in everyone.items():
        record.student = names[sender]
    for record, (by_hand, files) in zip(moving, belongings, strict=True):
        if by_hand:
            marks.enter(record.student, by_hand)
        for name, data in files.items():
            _write_keeping(assignment.folder("submitted", record.student) / name, data, "")
        records.save(assignment.results, record)


def _submit(assignment: Assignment, record: StudentRecord, notebook: bytes) -> None:
    """While the zip has the same file, a lecturer's repair of the copy in submitted/ stands."""
    path = assignment.file("submitted", record.student)
    if record.is_submitted and path.is_file():
        return
    _write_keeping(path, notebook, record.written)
    record.written, record.is_submitted = digest(notebook), True


def _submit_companions(
    assignment: Assignment, record: StudentRecord, files: dict[str, File]
) -> None:
    """A lecturer's repair of one of these stands too, while the zip has the same file."""
    folder, room = assignment.folder("submitted", record.student), MAX_MEGABYTES * 1_000_000
    before = record.companions
    # The same notebook may come again without its files, but a new attempt brings its own.
    record.companions = dict(before) if record.is_submitted else {}
    names = sorted(files, key=lambda name: (name.count("/"), files[name].size))
    if len(names) > _MOST_COMPANIONS:  # as when a whole environment was zipped
        _note(record, f"only {_MOST_COMPANIONS} of the files beside the notebook were taken")
    for name in names[:_MOST_COMPANIONS]:
        if name.casefold().startswith(TIMESTAMP_FILE):  # nbgrader would believe it.
            continue
        file = files[name]
        try:
            if file.size > room:
                raise ValueError(f"the files are larger than {MAX_MEGABYTES} MB together")
            data, room = file.read(), room - file.size
            if before.get(name) != digest(data) or not (folder / name).is_file():
                _write_keeping(folder / name, data, before.get(name, ""))
            record.companions[name] = digest(data)
        except (ValueError, FileExistsError, NotADirectoryError, IsADirectoryError) as error:
            _note(record, f"{name} was left out: {error}")
    for name in before.keys() - record.companions.keys():
        if (folder / name).is_file():
            _put_aside(folder / name)


def _note(record: StudentRecord, note: str) -> None:
    record.notes = list(dict.fromkeys([*record.notes, note]))


def _put_aside(path: Path) -> None:
    path.replace(f"{path}.{datetime.now():%Y-%m-%d-%H%M%S}.bak")


def _write_keeping(path: Path, data: bytes, replaceable: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_file() and digest(path.read_bytes()) not in (replaceable, digest(data)):
        _put_aside(path)
    write_file(path, data, overwrite=True)
