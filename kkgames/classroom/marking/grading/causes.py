"""Noting why each check failed, inside the kernel that runs a submission. An IPython extension."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import wraps
from typing import Any

from IPython.display import publish_display_data

import kkgames
from kkgames.checker.failure import Reason
from kkgames.checker.report import Report
from kkgames.checker.report_html import HEADLINES
from kkgames.course import homework
from kkgames.course.check import check
from kkgames.drawing.boards.any_board import picture_of
from kkgames.drawing.marks import Picture
from kkgames.drawing.painters.svg import to_svg

MIME_TYPE = "application/vnd.kkgames.cause+json"


@dataclass(frozen=True)
class Cause:
    """Why a part lost marks. Students who made one mistake have the same `kind`."""

    kind: str
    title: str
    observed: str = ""
    pictures: Sequence[Sequence[str]] = ()  # heading, SVG and note
    cells: int = 0  # the size of the board, since the smallest is the one to show
    lacking: str = ""  # the error, where the answer imports a library that is not installed


def masked(sentence: str) -> str:
    """A sentence without what differs from one student to the next.

    >>> masked("It costs 12 from (0, 1), not [(2, 3), (1, 1)].")
    'It costs # from #, not #.'
    """
    return re.sub(r"\[.*\]|\([^()]*\)|-?\d+(?:[.,]\d+)*", "#", sentence)


def _cause_in(report: Report) -> Cause:
    card = report._content
    pictures = tuple((shown.heading, _svg(shown.picture), shown.note) for shown in card.exhibits)
    observed = card.observed
    if report.cause:
        kind = title = report.cause
    elif card.reason in (Reason.WRONG, Reason.CRASHED):
        kind, title, observed = masked(observed), observed, ""
    else:
        kind, title = "", f"{HEADLINES[card.reason].capitalize()}."
        if card.reason is Reason.NOT_WRITTEN:
            observed = ""
    cells = report.board.shape[0] * report.board.shape[1] if report.board else 0
    lacking = "".join(re.findall(r"No module named '[\w.]+'", card.observed)[:1])
    return Cause(f"{card.reason} {kind}", title, observed, pictures, cells, lacking)


def _svg(picture: Picture) -> str:
    _, _, width, height = picture.box
    return to_svg(picture, width=round(width * min(56, 220 / width, 220 / height)))


def load_ipython_extension(shell: Any) -> None:
    """Assignments that are already released only assert a report, so listen in on their calls."""
    failures: list[Report | Cause] = []
    mark_trace = homework.mark_trace

    @wraps(check)
    def noting_check(*args: Any, **options: Any) -> Report:
        report = check(*args, **options)
        if not report:
            failures.append(report)
        return report

    @wraps(mark_trace)
    def noting_mark_trace(function: Any, maze: Any) -> tuple[float, str]:
        share, comment = mark_trace(function, maze)
        if share < 1 and not failures:
            title = "The trace goes wrong, or stops, before the exit."
            picture = "One student's maze", _svg(picture_of(maze)), ""
            failures.append(Cause("trace", title, comment, (picture,)))
        return share, comment

    def publish(result: object) -> None:
        if failures:
            cause = failures[0] if isinstance(failures[0], Cause) else _cause_in(failures[0])
            publish_display_data({MIME_TYPE: asdict(cause)})
        failures.clear()

    vars(kkgames)["check"] = noting_check
    vars(homework)["mark_trace"] = noting_mark_trace
    shell.events.register("post_run_cell", publish)
