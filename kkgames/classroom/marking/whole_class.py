"""Marking a whole class, step by step."""

import os
import warnings
from collections.abc import Iterator
from concurrent.futures import as_completed
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from nbformat import NotebookNode

from kkgames.classroom.marking import records
from kkgames.classroom.marking.collecting import collect
from kkgames.classroom.marking.course_folder import Assignment, Part, digest
from kkgames.classroom.marking.gradebook import Marks
from kkgames.classroom.marking.grading import worker
from kkgames.classroom.marking.grading.limits import Limits
from kkgames.classroom.marking.grading.pool import workers
from kkgames.classroom.marking.mending import answers, read_notebook
from kkgames.classroom.marking.records import Outcome, Record
from kkgames.classroom.marking.results import marks_table, uploads
from kkgames.classroom.marking.results.class_report import class_report
from kkgames.classroom.marking.results.marks_table import Row
from kkgames.classroom.submissions.delivery import Delivery, open_submissions
from kkgames.classroom.submissions.identities import Identity
from kkgames.classroom.submissions.roster import Roster
from kkgames.classroom.submissions.spreadsheets import squashed
from kkgames.support.files import write_file
from kkgames.support.progress import progress

_ENOUGH_TO_TELL = 3  # students, before "nobody" says anything about the assignment


@dataclass(frozen=True)
class Options:
    roster: Roster | None
    column: str | None
    jobs: int
    limits: Limits
    again: bool


@dataclass(frozen=True)
class Summary:
    rows: list[Row]
    left_over: list[tuple[str, str]]  # each file that was not marked, and why
    full: float
    graded: int  # in this run
    target: uploads.Target | None


def mark_class(assignment: Assignment, source: Path, options: Options) -> Summary:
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
        target = None
        if options.roster:
            titles = [one.sender.title for one in delivery.submissions[:1]] + [assignment.name]
            target = uploads.find_target(options.roster, options.column, titles)
        marks, earlier = Marks(book, assignment), records.load_all(results)
        marks_table.take_edits(results, list(earlier.values()), parts, marks)
        everyone = collect(assignment, marks, delivery, options.roster, earlier)
        book.db.rollback()  # Hold nothing while the workers write.
        graded = _grade(assignment, parts, everyone, options)
        book.db.expire_all()
        rows = [marks_table.row_for(record, who, parts, marks) for record, who in everyone]
        rows.sort(key=lambda row: (squashed(row.identity.name), row.record.student))
        left_over = [(str(left.path), left.reason) for left in delivery.left_over]
        delivered = {one.sender for one in delivery.submissions}
        for record, _ in everyone:
            reason = record.unreadable or record.outcome.failure
            if reason and record.sender in delivered:
                left_over.append((record.file, reason))
        summary = Summary(rows, sorted(left_over), sum(p.points for p in parts), graded, target)
        _write(assignment, parts, summary, options.roster)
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
    lock = results / records.FOLDER / "running"
    lock.parent.mkdir(parents=True, exist_ok=True)
    is_running = False
    with suppress(OSError, ValueError, psutil.Error):
        pid, started = lock.read_text("ascii").split()
        other = psutil.Process(int(pid))
        is_running = str(other.create_time()) == started and other.status() != psutil.STATUS_ZOMBIE
    if is_running:
        raise ValueError(f"process {pid} is marking this assignment already; wait until it ends")
    lock.write_text(f"{os.getpid()} {psutil.Process().create_time()}", "ascii")
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)


def _grade(
    assignment: Assignment,
    parts: list[Part],
    everyone: list[tuple[Record, Identity]],
    options: Options,
) -> int:
    """Grade whoever is not up to date, and bring every feedback page up to date."""
    course = assignment.fingerprint()
    graded = 0
    with workers(options.jobs, options.limits) as pool, assignment.gradebook() as book:
        marks, jobs = Marks(book, assignment), {}
        for record, identity in everyone:
            submitted = assignment.file("submitted", record.student)
            if record.unreadable or not record.file or not submitted.is_file():
                continue
            id_is_lost = record.typed is not None and not identity.student_id
            fingerprint = digest(course, record.student, id_is_lost, submitted.read_bytes())
            job = worker.Job(assignment.course, assignment.name, record.student, parts, id_is_lost)
            if options.again or not _is_graded(assignment, record, fingerprint, options, marks):
                record.outcome = Outcome()
                records.save(assignment.results, record)
                jobs[pool.submit(worker.grade, job)] = record, fingerprint
                graded += 1
            elif not record.outcome.failure and not _has_page(assignment, record, marks):
                jobs[pool.submit(worker.write_feedback, job, record.outcome)] = record, fingerprint
        book.db.rollback()
        for done in progress(as_completed(jobs), "Marking", total=len(jobs), unit="notebook"):
            record, fingerprint = jobs[done]
            record.outcome = done.result()
            record.outcome.fingerprint = fingerprint
            records.save(assignment.results, record)
    return graded


def _is_graded(
    assignment: Assignment, record: Record, fingerprint: str, options: Options, marks: Marks
) -> bool:
    outcome = record.outcome
    if outcome.fingerprint != fingerprint or outcome.stopped_at not in ("", repr(options.limits)):
        return False
    if outcome.failure:
        return True
    return assignment.file("autograded", record.student).is_file() and marks.has(record.student)


def _has_page(assignment: Assignment, record: Record, marks: Marks) -> bool:
    is_current = record.outcome.page_fingerprint == marks.fingerprint(record.student)
    return is_current and assignment.file("feedback", record.student).is_file()


def _write(
    assignment: Assignment, parts: list[Part], summary: Summary, roster: Roster | None
) -> None:
    results, rows = assignment.results, summary.rows
    marks_table.write_marks(results, rows, parts)
    marks_table.write_csv(results / "not-marked.csv", ["file", "reason"], summary.left_over)
    if roster and summary.target:
        uploads.write_upload(results / "upload.csv", roster, summary.target, rows, summary.full)
    elif (results / "upload.csv").exists():
        warnings.warn("upload.csv is from an earlier run; --roster renews it", stacklevel=1)
    uploads.write_feedback_zip(results / "feedback.zip", assignment, rows)
    page = class_report(assignment.name, rows, parts, summary.left_over)
    write_file(results / "report.html", page.encode("utf-8", "replace"), overwrite=True)


def _warn_of_a_broken_test(rows: list[Row], parts: list[Part]) -> None:
    for part in parts:
        marks = [row.marks[part.name] for row in rows if part.name in row.marks]
        if len(marks) >= _ENOUGH_TO_TELL and part.points and not any(marks):
            warnings.warn(
                f"nobody has a mark for {part.name}: see in report.html whether its test is sound",
                stacklevel=1,
            )
