"""Marks in nbgrader's gradebook, where a mark given by hand outranks the automatic one."""

import warnings
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from nbgrader.api import MissingEntry

from kkgames.classroom.marking.course_folder import Assignment, digest


@dataclass(frozen=True)
class ByHand:
    """All that a person has entered on one submission, by the name of the cell."""

    marks: dict[str, float]
    extra_credit: dict[str, float]
    comments: dict[str, str]

    def __bool__(self) -> bool:
        return bool(self.marks or self.extra_credit or self.comments)


class Marks:
    """The open gradebook, as far as it concerns one assignment."""

    def __init__(self, book: Any, assignment: Assignment) -> None:
        self._book, self._assignment = book, assignment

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
        self._book.update_or_create_student(student)
        with warnings.catch_warnings(action="ignore"):  # SQLAlchemy's, about nbgrader's own code
            self._book.update_or_create_submission(self._assignment.name, student)
        notebook = self._notebook(student)
        for grade in notebook.grades:
            grade.manual_score = by_hand.marks.get(grade.name)
            grade.extra_credit = by_hand.extra_credit.get(grade.name)
        for comment in notebook.comments:
            comment.manual_comment = by_hand.comments.get(comment.name)
        self._book.db.commit()

    def withdraw(self, student: str, parts: Collection[str] | None = None) -> None:
        """Take back the automatic marks of these parts, or of all."""
        for grade in self._grades(student):
            if parts is None or grade.name in parts:
                grade.auto_score, grade.needs_manual_grade = None, True
        self._book.db.commit()

    def remove(self, student: str) -> None:
        if self._notebook(student):
            self._book.remove_submission(self._assignment.name, student)
            if not self._book.find_student(student).submissions:
                self._book.remove_student(student)
