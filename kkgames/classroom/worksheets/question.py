"""One variant of a question, and what is printed of it for the student and for the marker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kkgames.drawing.marks import Picture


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
    point: str  # what this variant tests, for the marker

    def blank_page(self, number: int) -> Page:
        rows = [(row[0], *[""] * (len(row) - 1)) for row in self.rows]
        results = [(name, "") for name, _ in self.results]
        title = f"{self.subject}: variant {number}"
        return Page(title, ("Name", ""), self.task, self.picture, self.columns, rows, results)

    def key_page(self, number: int, seed: str) -> Page:
        title, corner = f"{self.subject}: key to variant {number}", ("Seed", ascii(seed)[1:-1][:24])
        picture = self.solved_picture
        return Page(title, corner, self.point, picture, self.columns, self.rows, self.results)
