"""Grading those whose notebook, files, id or tests have changed since they were last graded."""

import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from nbformat import NotebookNode

from kkgames.classroom.marking import records
from kkgames.classroom.marking.cells import read_notebook
from kkgames.classroom.marking.course_folder import Assignment, digest
from kkgames.classroom.marking.gradebook import Marks
from kkgames.classroom.marking.grading import Grading
from kkgames.classroom.marking.judge.bench import Bench, Work
from kkgames.classroom.marking.mending import mend
from kkgames.classroom.marking.records import BY_NBGRADER, LastGrading, StudentRecord
from kkgames.classroom.submissions.identities import Identity
from kkgames.classroom.submissions.roster import id_key
from kkgames.runner.worker import Limits, Python, run_all
from kkgames.support.progress import progress

Everyone = list[tuple[StudentRecord, Identity]]


@dataclass(frozen=True)
class GradingOptions:
    python: Python  # for students' code
    limits: Limits
    jobs: int | None
    again: bool

    @property
    def conditions(self) -> str:
        return repr((self.limits, self.python.confined))


@dataclass(frozen=True)
class _Job:
    record: StudentRecord
    student_id: str
    typed_anothers_id: bool
    fingerprint: str
    judged_on: str


def grade_what_has_changed(
    assignment: Assignment, marks: Marks, everyone: Everyone, options: GradingOptions
) -> int:
    """Returns how many were graded. Each is saved as it comes, so a run can be interrupted."""
    released, cancel = assignment.read("release"), threading.Event()

    def grade(job: _Job) -> tuple[NotebookNode | None, Grading]:
        student = job.record.student
        try:
            notebook = read_notebook(assignment.file("submitted", student).read_bytes())
        except ValueError as error:  # after a repair that went wrong
            return None, Grading(failure=f"in the folder submitted, {error}")
        mend(notebook, released)
        files = assignment.files("submitted", student)
        return notebook, bench.grade(Work(notebook, files, job.student_id, job.typed_anothers_id))

    with Bench(assignment, options.python, options.limits, cancel) as bench:
        jobs = [
            job
            for job in _jobs(assignment, everyone, bench.fingerprint())
            if options.again or not _is_graded(assignment, marks, job, options)
        ]
        marks.let_go()
        with closing(run_all(grade, jobs, options.jobs, cancel)) as done:
            for job, (notebook, grading) in progress(
                done, "Marking", total=len(jobs), unit="notebook"
            ):
                marks.enter_grading(job.record.student, notebook, grading)
                job.record.outcome = LastGrading(
                    job.fingerprint,
                    grading.failure,
                    grading.notes,
                    {name: part.cause for name, part in grading.parts.items() if part.cause},
                    stopped_at=options.conditions if grading.met_a_limit else "",
                    judged_on=job.judged_on,
                )
                records.save(assignment.results, job.record)
    return len(jobs)


def _jobs(assignment: Assignment, everyone: Everyone, script: str) -> Iterator[_Job]:
    tests = assignment.fingerprint()
    ids_in_use = {
        id_key(record.typed)
        for record, identity in everyone
        if record.typed and id_key(record.typed) == id_key(identity.student_id)
    }
    for record, identity in everyone:
        submitted = assignment.file("submitted", record.student)
        if record.unreadable or not record.file or not submitted.is_file():
            continue
        id_is_lost = record.typed is not None and not identity.student_id
        fingerprint = digest(tests, record.student, id_is_lost, submitted.read_bytes())
        if record.outcome.fingerprint == BY_NBGRADER:
            record.outcome.fingerprint = fingerprint
            records.save(assignment.results, record)
        # After a ~ the notebook's own id counts, so that the lecturer can put one in.
        student_id = identity.student_id if identity.is_certain or "~" not in record.student else ""
        is_anothers = id_key(record.typed or "") in ids_in_use - {id_key(identity.student_id)}
        files = assignment.files("submitted", record.student)
        judged_on = digest(script, student_id, is_anothers, files)
        yield _Job(record, student_id, is_anothers, fingerprint, judged_on)


def _is_graded(assignment: Assignment, marks: Marks, job: _Job, options: GradingOptions) -> bool:
    outcome, student = job.record.outcome, job.record.student
    if outcome.fingerprint != job.fingerprint:
        return False
    if not outcome.is_from_version_1 and (
        outcome.judged_on != job.judged_on or outcome.stopped_at not in ("", options.conditions)
    ):
        return False
    if outcome.failure:
        return True
    return assignment.file("autograded", student).is_file() and marks.has(student)
