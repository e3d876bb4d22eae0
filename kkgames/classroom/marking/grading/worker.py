"""A worker process: it has nbgrader grade one student after another, and write their feedback."""

import multiprocessing
import os
import signal
import threading
import warnings
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import psutil
from nbformat import NotebookNode
from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.preprocessors import Execute
from nbgrader.utils import has_failed, rmtree
from sqlalchemy.exc import OperationalError

from kkgames.classroom.marking.course_folder import Assignment, Part
from kkgames.classroom.marking.gradebook import Marks
from kkgames.classroom.marking.grading.causes import MIME_TYPE, Cause, masked
from kkgames.classroom.marking.grading.limits import (
    STOPPED,
    CannotMark,
    LimitedExecute,
    Limits,
    describe,
    kill_children,
)
from kkgames.classroom.marking.mending import grade_id, is_answer, is_lecturers, is_test
from kkgames.classroom.marking.records import Outcome

_NO_SCRIPTS = b'<meta http-equiv="Content-Security-Policy" content="script-src \'none\'">'


@dataclass(frozen=True)
class Job:
    course: Path
    assignment: str
    student: str
    parts: list[Part]
    id_is_lost: bool


def start(limits: Limits) -> None:
    LimitedExecute.limits = limits
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it, and ends the workers.
    warnings.simplefilter("ignore")
    with open(os.devnull, "wb") as nowhere:  # What a kernel writes would spoil the progress bar.
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    # The same marks on every run, and one core for each submission.
    os.environ.update(PYTHONHASHSEED="0", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        kill_children(psutil.Process())
        os._exit(1)


@cache
def _open(course: Path, name: str) -> tuple[Assignment, Any, Any]:
    """The assignment and nbgrader's two converters, which are slow to set up."""
    assignment = Assignment(course, name)
    os.chdir(assignment.course)
    options = {"config": assignment.config, "log": assignment.log}
    grader = Autograde(assignment.directory, **options)
    grader.autograde_preprocessors = [
        LimitedExecute if step is Execute else step for step in grader.autograde_preprocessors
    ]
    writer = GenerateFeedback(assignment.directory, **options)
    for converter in grader, writer:
        # With nothing to convert, start() only makes the exporter. Its own loop over students
        # would turn every error into a line in a log.
        converter.init_notebooks = lambda: None
        converter.start()
    return assignment, grader, writer


def _convert(converter: Any, assignment: Assignment, student: str, source: str, to: str) -> None:
    remove(assignment.folder(to, student))
    notebook = str(assignment.file(source, student))
    converter.notebooks = [notebook]
    converter.init_assignment(assignment.name, student)
    converter.convert_single_notebook(notebook)
    converter.set_permissions(assignment.name, student)


def remove(folder: Path) -> None:
    if folder.exists():
        rmtree(str(folder))  # nbgrader's, which copes with its read-only files on Windows


def grade(job: Job) -> Outcome:
    assignment, grader, _ = _open(job.course, job.assignment)
    with assignment.gradebook() as book:
        marks = Marks(book, assignment)
        try:
            _convert(grader, assignment, job.student, "submitted", "autograded")
            notebook = assignment.read("autograded", job.student)
            outcome, doubtful = _look_over(notebook, job, marks.of(job.student))
        except OSError:
            raise  # A full disk is not the student's failure, and would be everybody's.
        except OperationalError as error:
            raise OSError(f"the gradebook cannot be written: {error.orig}") from None
        except Exception as error:
            marks.withdraw(job.student)
            for step in "autograded", "feedback":
                remove(assignment.folder(step, job.student))
            failure = str(error)
            if not isinstance(error, CannotMark):
                failure = f"nbgrader failed with {type(error).__name__}: {_short(error)}"
            return Outcome(failure=failure, stopped_at=repr(LimitedExecute.limits))
        marks.withdraw(job.student, doubtful)
    return write_feedback(job, outcome)


def write_feedback(job: Job, outcome: Outcome) -> Outcome:
    assignment, _, writer = _open(job.course, job.assignment)
    with assignment.gradebook() as book:
        outcome.page_fingerprint = Marks(book, assignment).fingerprint(job.student)
    try:
        _convert(writer, assignment, job.student, "autograded", "feedback")
    except OSError:
        raise
    except Exception as error:
        outcome.page_fingerprint = ""
        note = f"no feedback page could be made: {_short(error)}"
        outcome.notes = list(dict.fromkeys([*outcome.notes, note]))
        return outcome
    page = assignment.file("feedback", job.student)
    page.write_bytes(page.read_bytes().replace(b"<head>", b"<head>" + _NO_SCRIPTS, 1))
    return outcome


def _look_over(
    notebook: NotebookNode, job: Job, marks: dict[str, float]
) -> tuple[Outcome, list[str]]:
    """Notes and causes, and the parts whose lost marks may be no fault of the answer."""
    outcome, doubts = Outcome(), {}
    lost = {part.name for part in job.parts if marks.get(part.name, part.points) < part.points}
    lacking = ""  # a library that the student has and this machine has not
    for cell in notebook.cells:
        error = next((out for out in cell.get("outputs", []) if out.output_type == "error"), None)
        name = grade_id(cell)
        if error and is_lecturers(cell) and not is_test(cell):
            raise CannotMark(f"{describe(cell)} raised {error.ename}: {_short(error.evalue)}")
        if error and error.ename == STOPPED:
            outcome.stopped_at = repr(LimitedExecute.limits)
        if error and error.ename == "ModuleNotFoundError":
            lacking = _short(error.evalue)
        if error and not is_test(cell):
            if error.ename == STOPPED:
                outcome.notes.append(f"{describe(cell)} {error.evalue}, and was stopped")
            elif is_answer(cell) and error.ename != "NotImplementedError" and lost:
                outcome.notes.append(f"{describe(cell)} raised {error.ename}")
        if name not in lost or not is_test(cell):
            continue
        cause = _cause_in(cell, error)
        if error and error.ename == STOPPED:
            doubts[name] = f"it {error.evalue}"
        elif cause.lacking or (lacking and error and error.ename != "AssertionError"):
            doubts[name] = f"this machine lacks a library ({cause.lacking or lacking})"
        elif job.id_is_lost and cause.kind == "trace":
            doubts[name] = "the student's id is not known"
        elif cause.kind == "stderr":
            doubts[name] = "it wrote a warning, for which nbgrader would give 0"
        else:
            outcome.causes[name] = cause
    outcome.notes += [f"{name} is not marked: {why}" for name, why in doubts.items()]
    return outcome, list(doubts)


def _cause_in(cell: NotebookNode, error: NotebookNode | None) -> Cause:
    for output in cell.outputs:
        if noted := output.get("data", {}).get(MIME_TYPE):
            return Cause(**noted)
    if error:
        observed = f"{error.ename}: {_short(error.evalue)}".removesuffix(": ")
        return Cause(masked(observed), "The test ended with an error.", observed)
    if has_failed(cell):
        return Cause("stderr", "The cell wrote a warning.")
    return Cause("partly", "It earned some of the marks, or none, without a fault.")


def _short(text: object) -> str:
    return str(text).strip().partition("\n")[0][:200]
