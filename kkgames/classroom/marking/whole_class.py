"""Marking a whole class, step by step."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from nbformat import NotebookNode

from kkgames.classroom.marking import records
from kkgames.classroom.marking.cells import answers, read_notebook
from kkgames.classroom.marking.collecting import collect
from kkgames.classroom.marking.course_folder import Assignment, Part
from kkgames.classroom.marking.gradebook import Marks
from kkgames.classroom.marking.keeping_up import GradingOptions, grade_what_has_changed
from kkgames.classroom.marking.results import marks_table, uploads
from kkgames.classroom.marking.results.class_report import class_report
from kkgames.classroom.marking.results.feedback import write_feedback
from kkgames.classroom.marking.results.feedback_zip import write_feedback_zip
from kkgames.classroom.marking.results.marks_table import MarksRow
from kkgames.classroom.marking.results.similar import note_similar_work
from kkgames.classroom.submissions.companions import companions_of
from kkgames.classroom.submissions.delivery import Delivery, open_submissions
from kkgames.classroom.submissions.roster import Roster
from kkgames.classroom.submissions.spreadsheets import squashed
from kkgames.classroom.submissions.teams import by_member
from kkgames.support.files import write_file

_ENOUGH_TO_TELL = 3  # students, before "nobody" says anything about the assignment
_BESIDE = "not marked itself, but the notebook beside it could use it"


@dataclass(frozen=True)
class MarkingOptions:
    roster: Roster | None
    target: uploads.MarksColumn | None
    grading: GradingOptions


@dataclass(frozen=True)
class MarkingSummary:
    rows: list[MarksRow]
    left_over: list[tuple[str, str]]  # each file that was not marked, and why
    full: float
    graded: int  # in this run
    target: uploads.MarksColumn | None


def mark_class(assignment: Assignment, source: Path, options: MarkingOptions) -> MarkingSummary:
    source.stat()
    assignment.generate()
    parts, released, results = assignment.parts(), assignment.read("release"), assignment.results
    with (
        open_submissions(source, fits=lambda data: _fits(data, released)) as delivery,
        assignment.gradebook() as book,
        _only_run(results),
    ):
        if not delivery.submissions and not delivery.empty_handed():
            raise ValueError(f"{source} holds no notebook, so nothing was marked")
        _require_this_assignment(assignment, delivery)
        delivery = by_member(delivery, options.roster)
        marks, earlier = Marks(book, assignment), records.load_all(results)
        marks_table.take_edits(results, list(earlier.values()), parts, marks)
        companions = companions_of(delivery)
        everyone = collect(assignment, marks, delivery, companions, options.roster, earlier)
        graded = grade_what_has_changed(assignment, marks, everyone, options.grading)
        book.db.expire_all()
        rows = [marks_table.row_for(record, who, parts, marks) for record, who in everyone]
        rows.sort(key=lambda row: (squashed(row.identity.name), row.record.student))
        note_similar_work(assignment, rows)
        beside = {file.path for files in companions.values() for file in files.values()}
        left_over = [
            (str(left.path), _BESIDE if left.path in beside else left.reason)
            for left in delivery.left_over
        ]
        delivered = {one.sender for one in delivery.submissions}
        for record, _ in everyone:
            reason = record.unreadable or record.outcome.failure
            if reason and record.sender in delivered:
                left_over.append((record.file, reason))
        summary = MarkingSummary(
            rows, sorted(left_over), sum(p.points for p in parts), graded, options.target
        )
        pages = write_feedback(assignment, rows, marks)
        _write(assignment, parts, summary, pages, options.roster)
    _warn_of_a_broken_test(rows, parts)
    return summary


def _fits(data: bytes, released: NotebookNode) -> bool:
    return answers(read_notebook(data), released)


def _require_this_assignment(assignment: Assignment, delivery: Delivery) -> None:
    """Or a forgotten --assignment would take the first homework's marks from everybody."""

    def answered(notebook: NotebookNode) -> bool:
        return any(
            one.file.fits(lambda data: _fits(data, notebook)) for one in delivery.submissions
        )

    if not answered(assignment.read("release")):
        for path in assignment.folder("source").parent.glob("*/*.ipynb"):
            if answered(read_notebook(path.read_bytes())):
                raise ValueError(
                    f"these notebooks answer {path.parent.name}, not {assignment.name}: "
                    f"add --assignment {path.parent.name}"
                )


@contextmanager
def _only_run(results: Path) -> Iterator[None]:
    lock = FileLock(results / records.FOLDER / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise ValueError("another run is marking this assignment already; let it end") from None
    try:
        yield
    finally:
        lock.release()


def _write(
    assignment: Assignment,
    parts: list[Part],
    summary: MarkingSummary,
    pages: dict[str, bytes],
    roster: Roster | None,
) -> None:
    results, rows = assignment.results, summary.rows
    marks_table.write_marks(results, rows, parts)
    marks_table.write_csv(results / "not-marked.csv", ["file", "reason"], summary.left_over)
    if roster and summary.target:
        uploads.write_upload(results / "upload.csv", roster, summary.target, rows, summary.full)
    elif (results / "upload.csv").exists():
        warnings.warn("upload.csv is from an earlier run; --roster renews it", stacklevel=1)
    write_feedback_zip(results / "feedback.zip", rows, pages)
    page = class_report(assignment, rows, summary.left_over)
    write_file(results / "report.html", page, overwrite=True)


def _warn_of_a_broken_test(rows: list[MarksRow], parts: list[Part]) -> None:
    for part in parts:
        marks = [row.marks[part.name] for row in rows if part.name in row.marks]
        if len(marks) >= _ENOUGH_TO_TELL and part.points and not any(marks):
            warnings.warn(
                f"nobody has a mark for {part.name}: see in report.html whether its test is sound",
                stacklevel=1,
            )
