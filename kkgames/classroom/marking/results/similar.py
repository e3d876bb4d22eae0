"""`similar.html`, and the notes that point to it."""

from contextlib import suppress

from kkgames.classroom.marking.cells import code_of, read_notebook
from kkgames.classroom.marking.course_folder import Assignment
from kkgames.classroom.marking.record.students import Student
from kkgames.classroom.marking.results.marks_table import MarksRow
from kkgames.classroom.similarity import compare_class
from kkgames.support.files import text_of, write_file


def note_similar_work(assignment: Assignment, rows: list[MarksRow]) -> None:
    """Write the page, and add to the rows' notes. No mark changes. A team counts once."""
    code = {}
    for record in (row.record for row in rows if row.record.file and not row.record.unreadable):
        with suppress(OSError, ValueError):  # Such a notebook has a note already.
            notebook = read_notebook(assignment.file("submitted", record.student).read_bytes())
            modules = _modules(assignment, "submitted", record.student)
            code[_label(record)] = code_of(notebook) + modules
    given, model = (
        code_of(assignment.read(step)) + _modules(assignment, step)
        for step in ("release", "source")
    )
    found = compare_class(assignment.name, code, given=given, model=model)
    page = found.page.encode("utf-8", "replace")
    write_file(assignment.results / "similar.html", page, overwrite=True)
    for row in rows:
        if note := found.notes.get(_label(row.record)):
            row.notes.append(note)


def _label(record: Student) -> str:
    """The name, and the row of marks.csv, since two students may have one name."""
    name, student = record.identity.name, record.student
    return record.sender.team or (f"{name} ({student})" if name not in ("", student) else student)


def _modules(assignment: Assignment, step: str, student: str = ".") -> list[str]:
    files = assignment.files(step, student)
    return [text_of(data) for name, data in files.items() if name.endswith(".py") and data]
