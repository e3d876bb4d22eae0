"""One variant of a question, and what is printed of it for the student and for the marker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kkgames.drawing.marks import Picture
from kkgames.words import say, say_in


class Page(NamedTuple):
    """What the PDF and the LaTeX both set."""

    title: str
    corner: tuple[str, str]  # at the top right, like one of the results
    task: str
    picture: Picture
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    results: Sequence[tuple[str, str]]  # each a name and its answer, which may be empty


@dataclass(frozen=True)
class Question:
    subject: str
    task: str
    picture: Picture
    solved_picture: Picture
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]  # each begins with its number
    results: Sequence[tuple[str, str]]
    note_for_marker: str  # what this variant tests

    def blank_page(self, number: int) -> Page:
        rows = [(row[0], *[""] * (len(row) - 1)) for row in self.rows]
        results = [(name, "") for name, _ in self.results]
        title = say("{subject}: variant {number}", subject=self.subject, number=number)
        corner = say_in("of the student, on a worksheet", "Name"), ""
        return Page(title, corner, self.task, self.picture, self.columns, rows, results)

    def key_page(self, number: int, seed: str) -> Page:
        title = say("{subject}: key to variant {number}", subject=self.subject, number=number)
        corner, note = (say("Seed"), ascii(seed)[1:-1][:24]), self.note_for_marker
        return Page(title, corner, note, self.solved_picture, self.columns, self.rows, self.results)
