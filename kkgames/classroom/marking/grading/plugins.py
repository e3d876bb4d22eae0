"""What a course's `nbgrader_config.py` adds to nbgrader's own commands."""

import os
import re
import sysconfig
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.preprocessors import CSSHTMLHeaderPreprocessor
from nbformat import NotebookNode
from nbgrader.converters import Autograde
from nbgrader.plugins import FileNameCollectorPlugin
from nbgrader.preprocessors import ClearHiddenTests, GetGrades, NbGraderPreprocessor

from kkgames.classroom.marking.mending import is_lecturers, is_test, mend, read_notebook, typed_id
from kkgames.classroom.submissions.delivery import Submission, open_submissions
from kkgames.classroom.submissions.identities import folder_names, identify
from kkgames.classroom.submissions.senders import Platform

_SAFE_OUTPUTS = {"text/plain", "image/png", "image/jpeg", "image/svg+xml"}  # all shown as images


def configure(config: Any) -> None:
    """Mend notebooks, keep hidden tests out of feedback, and know the platforms' names."""
    # nbgrader runs its helper, alembic, by name, and the environment may not be active.
    if (scripts := sysconfig.get_path("scripts")) not in os.get_exec_path():
        os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
    steps = config.Autograde.get("sanitize_preprocessors")
    if not isinstance(steps, list):
        steps = Autograde.sanitize_preprocessors.default()
    if MendCells not in steps:
        config.Autograde.sanitize_preprocessors = [MendCells, *steps]
    if "preprocessors" not in config.GenerateFeedback:
        steps = [GetGrades, ClearHiddenTests, KeepAsText, CSSHTMLHeaderPreprocessor]
        config.GenerateFeedback.preprocessors = steps
    config.ZipCollectApp.collector_plugin = Collector


def _released(coursedir: Any) -> list[Path]:
    folder = coursedir.format_path(coursedir.release_directory, ".", coursedir.assignment_id)
    return sorted(Path(folder).glob("*.ipynb"))


def _released_notebook(preprocessor: Any, resources: Any) -> NotebookNode | None:
    coursedir = preprocessor.parent.parent.coursedir  # that of the exporter's converter
    names = resources["nbgrader"]
    folder = coursedir.format_path(coursedir.release_directory, ".", names["assignment"])
    path = Path(folder, f"{names['notebook']}.ipynb")
    return NotebookNode(nbformat.read(path, as_version=4)) if path.is_file() else None


class MendCells(NbGraderPreprocessor):
    def preprocess(self, notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if released := _released_notebook(self, resources):
            notebook = read_notebook(nbformat.v4.writes(notebook).encode("utf-8", "replace"))
            mend(notebook, released)
        return notebook, resources


class KeepAsText(NbGraderPreprocessor):
    """On a feedback page, nothing of a student's is HTML, and no traceback quotes a hidden test."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        released = _released_notebook(self, resources)
        given = {cell.source for cell in released.cells} if released else set()
        for cell in notebook.cells:
            if cell.cell_type == "code":
                self._tidy_outputs(cell, given)
            elif cell.source not in given and re.search(r"<[A-Za-z/!?]|\]\(\s*java", cell.source):
                cell.source = f"<pre>{escape(cell.source).replace(chr(10), '&#10;')}</pre>"
        return notebook, resources

    def _tidy_outputs(self, cell: NotebookNode, given: set[str]) -> None:
        safe = _SAFE_OUTPUTS | (
            {"text/html"} if is_lecturers(cell) or cell.source in given else set()
        )
        for output in cell.outputs:
            if output.output_type == "error" and is_test(cell):
                output.traceback = [f"{output.ename}: {output.evalue}"]
            elif "data" in output:
                output.data = {kind: data for kind, data in output.data.items() if kind in safe}
        cell.outputs = [output for output in cell.outputs if output.get("data", True)]


class Collector(FileNameCollectorPlugin):
    """For `nbgrader zip_collect`: each student's last notebook, whatever they have called it."""

    def collect(self, submitted_file: str) -> dict[str, str] | None:
        student = self._students.get(Path(submitted_file))
        released = _released(self.parent.coursedir)
        if student is None:
            return None
        name = released[0].stem if len(released) == 1 else Path(submitted_file).stem
        return {"student_id": student, "file_id": name}

    @cached_property
    def _students(self) -> dict[Path, str]:
        folder = Path(self.parent._format_collect_path(self.parent.extracted_directory))
        with open_submissions(folder) as delivery:
            typed = {one.sender: _typed_in(one) for one in delivery.submissions}
        names = folder_names(identify(typed, None), {})
        students, by_pattern = {}, {}
        for one in delivery.submissions:
            if (path := one.file.on_disk) and path.suffix == ".ipynb":
                students[path] = names[one.sender]
                found = re.match(self.named_regexp or "$", path.as_posix())
                if found and one.sender.platform == Platform.PLAIN:
                    by_pattern[path] = found["student_id"]
        is_clear = len(set((students | by_pattern).values())) == len(students)
        return students | by_pattern if is_clear else students


def _typed_in(submission: Submission) -> str | None:
    try:
        return typed_id(read_notebook(submission.file.read()))
    except ValueError:
        return None
