"""Choosing the variants, and writing their files."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import count
from pathlib import Path

import loky

from kkgames.classroom.worksheets import latex, printed_page
from kkgames.classroom.worksheets.alpha_beta import alpha_beta_question
from kkgames.classroom.worksheets.question import Page, Question
from kkgames.classroom.worksheets.searches import astar_question, bfs_question, dijkstra_question
from kkgames.drawing.painters.image_files import pdf_of
from kkgames.support.files import write_together
from kkgames.support.private_files import PRIVATE_MARK, ignore_in_git
from kkgames.support.progress import progress

KINDS = {
    "bfs": bfs_question,
    "dijkstra": dijkstra_question,
    "astar": astar_question,
    "alphabeta": alpha_beta_question,
}
MOST_VARIANTS = 1000
FILES = [
    f"{part}{ending}"
    for part in ("questions", "key")
    for ending in (".pdf", "-latex.tex", "-pictures.pdf")
]
_MANY = 20  # variants
_POINTS_TO_AN_INCH = 72


def questions(kind: str, seed: str) -> Iterator[Question]:
    """Endless variants, no two with one key. Asking for more leaves the first ones as they were."""
    keys = set()
    for attempt in count():
        question = KINDS[kind](f"{seed}/{attempt}")
        if question is not None and tuple(question.rows) not in keys:
            keys.add(tuple(question.rows))
            yield question


def write_worksheets(kind: str, folder: Path, variants: int, seed: str, overwrite: bool) -> None:
    if not 1 <= variants <= MOST_VARIANTS:
        raise ValueError(f"--variants is from 1 to {MOST_VARIANTS:,}, not {variants}")
    for name in FILES:
        if (folder / name).exists() and not overwrite:
            raise ValueError(
                f"{folder / name} exists already; choose another folder, or add --force"
            )
    if folder.is_file():
        raise ValueError(f"{folder} is a file; -o names a folder")
    folder.mkdir(parents=True, exist_ok=True)
    numbers = progress(range(1, variants + 1), "Choosing", unit="variant")
    chosen = list(zip(numbers, questions(kind, seed), strict=False))
    parts = {
        "questions": [question.blank_page(number) for number, question in chosen],
        "key": [question.key_page(number, seed) for number, question in chosen],
    }
    files, printing = {}, {}
    with _printer(variants) as printer:
        for part, pages in parts.items():
            mark = PRIVATE_MARK if part == "key" else ""
            # It is not called questions.tex, since compiling that would replace questions.pdf.
            files[f"{part}-latex.tex"] = latex.document(
                pages, f"{part}-pictures.pdf", mark
            ).encode()
            printing[f"{part}.pdf"] = printer.submit(_pdf_of_pages, pages, mark)
            printing[f"{part}-pictures.pdf"] = printer.submit(_pdf_of_pictures, pages, mark)
        for name in progress(list(printing), "Printing", unit="file"):
            files[name] = printing[name].result()
    ignore_in_git(folder, FILES)
    write_together(folder, files, overwrite=overwrite)


def _printer(variants: int) -> Executor:
    """Setting type takes most of the time, so many variants are worth a process for each file."""
    if variants < _MANY:
        return ThreadPoolExecutor(max_workers=1)
    processes: Executor = loky.ProcessPoolExecutor(max_workers=min(loky.cpu_count(), 4))
    return processes


def _pdf_of_pages(pages: list[Page], keywords: str) -> bytes:
    width = printed_page.WIDTH / _POINTS_TO_AN_INCH
    return pdf_of(((printed_page.picture_of_page(page), width) for page in pages), keywords)


def _pdf_of_pictures(pages: list[Page], keywords: str) -> bytes:
    return pdf_of(((page.picture, 6) for page in pages), keywords)
