"""What Formgrader shows: nbgrader's gradebook, and the graded notebooks.

A mark given by hand outranks the automatic one.
"""

import copy
import warnings
from dataclasses import dataclass
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.api import MissingEntry
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import compute_checksum

from kkgames.classroom.marking.cells import grade_id, is_answer, is_lecturers
from kkgames.classroom.marking.course_folder import Assignment, digest
from kkgames.classroom.marking.grading import Grading
from kkgames.support.files import write_file


@dataclass(frozen=True)
class ByHand:
    """All that a person has entered on one submission, by the name of the cell."""

    marks: dict[str, float]
    extra_credit: dict[str, float]
    comments: dict[str, str]

    def __bool__(self) -> bool:
        return bool(self.marks or self.extra_credit or self.comments)


def is_untouched(cell: NotebookNode) -> bool:
    """Whether it is an answer that is still as it was released."""
    return is_answer(cell) and cell.metadata.nbgrader.get("checksum") == compute_checksum(cell)


class Marks:
    """The open gradebook, as far as it concerns one assignment."""

    def __init__(self, book: Any, assignment: Assignment) -> None:
        self._book, self._assignment = book, assignment
        self._whole_cells = assignment.whole_cells()

    def _notebook(self, student: str) -> Any:
        names = self._assignment.notebook, self._assignment.name
        try:
            return self._book.find_submission_notebook(*names, student)
        except MissingEntry:
            return None

    def _grades(self, student: str) -> list[Any]:
        notebook = self._notebook(student)
        return notebook.grades if notebook else []

    def of(self, student: str) -> dict[str, float]:
        """The parts that have a mark. nbgrader itself counts the others as 0."""
        return {
            grade.name: grade.score
            for grade in self._grades(student)
            if grade.manual_score is not None or grade.auto_score is not None
        }

    def has(self, student: str) -> bool:
        return self._notebook(student) is not None

    def fingerprint(self, student: str) -> str:
        """Changes with whatever the student's feedback page shows from the gradebook."""
        comments = sorted(self.by_hand(student).comments.items())
        return digest(sorted(self.of(student).items()), comments, self.late_penalty(student))

    def late_penalty(self, student: str) -> float:
        notebook = self._notebook(student)
        return float(notebook.late_submission_penalty or 0) if notebook else 0.0

    def by_hand(self, student: str) -> ByHand:
        notebook = self._notebook(student)
        grades, comments = (notebook.grades, notebook.comments) if notebook else ([], [])
        return ByHand(
            {g.name: g.manual_score for g in grades if g.manual_score is not None},
            {g.name: g.extra_credit for g in grades if g.extra_credit is not None},
            {c.name: c.manual_comment for c in comments if c.manual_comment},
        )

    def enter(self, student: str, by_hand: ByHand) -> None:
        notebook = self._admit(student)
        for grade in notebook.grades:
            grade.manual_score = by_hand.marks.get(grade.name)
            grade.extra_credit = by_hand.extra_credit.get(grade.name)
        for comment in notebook.comments:
            comment.manual_comment = by_hand.comments.get(comment.name)
        self._book.db.commit()

    def enter_grading(self, student: str, submitted: NotebookNode | None, grading: Grading) -> None:
        """As `nbgrader autograde` would leave it. What was entered by hand stays."""
        self._assignment.clear("autograded", student)
        if grading.failure or submitted is None:
            self.withdraw(student)
            return
        self._write_notebook(student, submitted, grading)
        folder = self._assignment.folder("submitted", student)
        timestamp = self._assignment.directory.get_existing_timestamp(str(folder))
        notebook = self._admit(student, **{"timestamp": timestamp} if timestamp else {})
        for grade in notebook.grades:
            part = grading.parts.get(grade.name)
            grade.auto_score = part.mark if part else None
            grade.needs_manual_grade = grade.auto_score is None or grade.manual_score is not None
        untouched = {grade_id(cell) for cell in submitted.cells if is_untouched(cell)}
        for comment in notebook.comments:
            comment.auto_comment = "No response." if comment.name in untouched else None
        self._book.db.commit()
        if timestamp:
            self._charge_for_lateness(student)

    def _admit(self, student: str, **details: object) -> Any:
        self._book.update_or_create_student(student)
        with warnings.catch_warnings(action="ignore"):  # SQLAlchemy's, about nbgrader's own code
            self._book.update_or_create_submission(self._assignment.name, student, **details)
        return self._notebook(student)

    def _write_notebook(self, student: str, submitted: NotebookNode, grading: Grading) -> None:
        notebook = copy.deepcopy(submitted)
        for cell in filter(is_lecturers, notebook.cells):
            cell.source = self._whole_cells.get(grade_id(cell), cell.source)
            if cell.cell_type == "code":
                cell.outputs = nbformat.from_dict(grading.outputs.get(grade_id(cell), []))
        path = self._assignment.file("autograded", student)
        path.parent.mkdir(parents=True)
        write_file(path, nbformat.v4.writes(notebook).encode("utf-8", "replace"))

    def _charge_for_lateness(self, student: str) -> None:
        assignment = self._assignment
        names = {"notebook": assignment.notebook, "assignment": assignment.name, "student": student}
        resources = {"nbgrader": names | {"db_url": assignment.directory.db_url}}
        step = AssignLatePenalties(config=assignment.config, log=assignment.log)
        step.preprocess(nbformat.v4.new_notebook(), resources)
        self._book.db.expire_all()

    def let_go(self) -> None:
        """Hold no lock during a long wait, since Formgrader may be open."""
        self._book.db.rollback()

    def withdraw(self, student: str) -> None:
        """Take back the automatic marks."""
        for grade in self._grades(student):
            grade.auto_score, grade.needs_manual_grade = None, True
        self._book.db.commit()

    def remove(self, student: str) -> None:
        if self._notebook(student):
            self._book.remove_submission(self._assignment.name, student)
            if not self._book.find_student(student).submissions:
                self._book.remove_student(student)
