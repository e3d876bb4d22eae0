"""What Formgrader shows: nbgrader's gradebook, and the graded notebooks.

A mark given by hand outranks the automatic one.
"""

import copy
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.api import MissingEntry
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import compute_checksum

from kkgames.classroom.marking.cells import grade_id, is_answer, is_lecturers, read_notebook
from kkgames.classroom.marking.course_folder import Assignment, digest
from kkgames.classroom.marking.grading import Grading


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
        self._cells = {grade_id(cell) for cell in assignment.read("release").cells}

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

    def automatic(self, student: str) -> dict[str, float]:
        return {g.name: g.auto_score for g in self._grades(student) if g.auto_score is not None}

    def students(self) -> list[str]:
        """Those who have any mark or comment."""
        submissions = self._book.assignment_submissions(self._assignment.name)
        names = sorted(one.student_id for one in submissions)
        return [name for name in names if self.of(name) or self.by_hand(name)]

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

    def entered(self, student: str) -> dict[str, float | str | None]:
        """The same, as "mark PART", "extra PART" and "comment CELL"."""
        by_hand = self.by_hand(student)
        return {
            **{f"mark {name}": mark for name, mark in by_hand.marks.items()},
            **{f"extra {name}": mark for name, mark in by_hand.extra_credit.items()},
            **{f"comment {name}": text for name, text in by_hand.comments.items()},
        }

    def _places(self, student: str) -> dict[str, tuple[Any, str]]:
        """The row and the column of each thing that can be entered."""
        notebook = self._notebook(student)
        grades, comments = (notebook.grades, notebook.comments) if notebook else ([], [])
        return {
            **{f"mark {grade.name}": (grade, "manual_score") for grade in grades},
            **{f"extra {grade.name}": (grade, "extra_credit") for grade in grades},
            **{f"comment {one.name}": (one, "manual_comment") for one in comments},
        }

    def has_place_for(self, student: str, what: str) -> bool:
        return what in self._places(student)

    def knows(self, what: str) -> bool:
        """Whether the assignment still has that cell."""
        return what.partition(" ")[2] in self._cells

    def enter(self, student: str, changes: Mapping[str, float | str | None]) -> None:
        if changes:
            self._admit(student)
            for what, (row, column) in self._places(student).items():
                if what in changes:
                    setattr(row, column, changes[what])
            self._book.db.commit()

    def enter_grading(self, student: str, marks: dict[str, float], *, is_graded: bool) -> None:
        """As `nbgrader autograde` would leave it. What was entered by hand stays."""
        if not (is_graded or marks or self._notebook(student)):
            return
        folder = self._assignment.folder("submitted", student)
        timestamp = self._assignment.directory.get_existing_timestamp(str(folder))
        notebook = self._admit(student, **{"timestamp": timestamp} if timestamp else {})
        for grade in notebook.grades:
            grade.auto_score = marks.get(grade.name)
            grade.needs_manual_grade = grade.auto_score is None or grade.manual_score is not None
        path = self._assignment.file("autograded", student)
        cells = read_notebook(path.read_bytes()).cells if is_graded else []
        untouched = {grade_id(cell) for cell in cells if is_untouched(cell)}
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

    def autograded(self, submitted: NotebookNode, grading: Grading) -> bytes:
        """The notebook with each test's result."""
        notebook = copy.deepcopy(submitted)
        for cell in filter(is_lecturers, notebook.cells):
            cell.source = self._whole_cells.get(grade_id(cell), cell.source)
            if cell.cell_type == "code":
                cell.outputs = nbformat.from_dict(grading.outputs.get(grade_id(cell), []))
        return str(nbformat.v4.writes(notebook)).encode("utf-8", "replace")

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

    def remove(self, student: str) -> None:
        if self._notebook(student):
            self._book.remove_submission(self._assignment.name, student)
            if not self._book.find_student(student).submissions:
                self._book.remove_student(student)
