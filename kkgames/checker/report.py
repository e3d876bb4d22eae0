"""What `kk.check` returns."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from kkgames.boards.board import Board
from kkgames.checker.error_causes import error_cause
from kkgames.checker.failure import (
    Action,
    Exhibit,
    Explanation,
    Failure,
    FailureElsewhere,
    Reason,
)
from kkgames.checker.networks import Network
from kkgames.checker.odd_answers import UnusableAnswer
from kkgames.checker.showing.report_html import HEADLINES, ReportContent, html_of
from kkgames.checker.showing.report_pictures import RIGHT, YOURS, on_board, route_on, side_by_side
from kkgames.checker.source.own_code import OwnCode
from kkgames.checker.source.place_to_look import place_to_look
from kkgames.checker.source.python_slips import Slip, python_slip
from kkgames.checker.trying import Found
from kkgames.drawing.boards.any_board import picture_of
from kkgames.runner.budget import CallResult, SourceLine
from kkgames.runner.stops import StopKind, WorkerGone


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """A verdict, true if it passed. `board`, `start` and `goal` are the smallest failing case.

    `reason` is "passed", "not_written", "borrowed", "crashed", "endless" or "wrong". `message`
    says what was observed, and then where to look, as far as there is evidence.
    """

    _content: ReportContent
    board: Board | None = None
    start: Any = None
    goal: Any = None
    _action: Action | None = field(default=None, kw_only=True)
    _find_suspect: Callable[[], SourceLine | None] | None = field(default=None, kw_only=True)

    @cached_property
    def _content_with_suspect(self) -> ReportContent:
        """Looking for the suspect line takes a moment, which `if kk.check(...)` need not spend."""
        if self._find_suspect is None:
            return self._content
        return replace(self._content, suspect=self._find_suspect(), suspect_is_tried=True)

    @property
    def reason(self) -> Reason:
        return self._content.reason

    @property
    def passed(self) -> bool:
        return self.reason is Reason.PASSED

    @property
    def cause(self) -> str | None:
        """The likely cause, worded alike for all who make that mistake. None without evidence."""
        return self._content.cause or None

    @property
    def suspect(self) -> str | None:
        """The text of the student's line that the evidence points to, if there is one."""
        line = self._content_with_suspect.suspect
        return line.text if line else None

    @property
    def message(self) -> str:
        content = (
            self._content if self.cause else self._content_with_suspect
        )  # A cause says more than a line.
        parts = [content.observed, content.remark] if content.remark else [content.observed]
        if content.line:
            parts.append(
                f"See {content.place_of(content.line)}: {content.line.text}".removesuffix(": ")
            )
        if content.step:
            parts.append(f"First wrong step: {content.step}")
        if content.cause:
            parts.append(f"Likely cause: {content.cause}")
        if content.suspect:
            parts.append(f"Suspect: {content.place_of(content.suspect)}: {content.suspect.text}")
        return "\n".join(parts)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<Report on {self._content.exercise!r}: {self.reason}>"

    def __str__(self) -> str:
        content = self._content
        parts = [
            f"{content.exercise}: {HEADLINES[self.reason]}",
            self.board,
            content.call,
            self.message,
        ]
        return "\n".join(str(part) for part in parts if part)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = {"text/plain": str(self), "text/html": html_of(self._content_with_suspect)}
        # nbgrader's feedback is a page without a kernel, where a widget would show nothing.
        if self._action is None or "NBGRADER_EXECUTION" in os.environ:
            return bundle
        from kkgames.checker.showing.report_view import ReportView  # ipywidgets is slow to import

        shown = ReportView(bundle["text/html"], self._action)._repr_mimebundle_(**options)
        return bundle | shown | {"text/plain": bundle["text/plain"]}


def passed(exercise: str, cases: int, remark: str) -> Report:
    observed = f"It is right in all {cases:,} cases." if cases > 1 else "It passes the test."
    return Report(ReportContent(exercise, Reason.PASSED, observed, remark=remark))


def failed(
    exercise: str,
    found: Found,
    code: OwnCode,
    find_slip: Callable[[bool], Slip | None],
    find_suspect: Callable[[bool], SourceLine | None] | None,
) -> Report:
    """Each of the two searches is told whether a cause is known already."""
    case, failure, call = found
    if failure.reason in (Reason.NOT_WRITTEN, Reason.BORROWED):
        return Report(ReportContent(exercise, failure.reason, failure.observed))
    if isinstance(failure, FailureElsewhere):
        case, call = None, ""
    board = _board_of(case)
    explanation = _explanation(failure)
    start, goal = getattr(case, "start", None), getattr(case, "goal", None)
    exhibits = explanation.exhibits
    if board and not exhibits:
        exhibits = _plain_exhibits(board, failure, start, goal)
    line = place_to_look(failure.outcome, code) if failure.outcome else None
    cause = failure.cause or explanation.cause
    slip = python_slip(code, failure) or find_slip(bool(cause))
    cause, suspect = slip or (cause, failure.suspect)
    content = ReportContent(
        exercise,
        failure.reason,
        failure.observed,
        cause=cause or error_cause(failure.outcome or CallResult()),
        step=explanation.step,
        suspect=suspect,
        function=code.name,
        call=call,
        line=line,
        printed=failure.outcome.printed if failure.outcome else "",
        exhibits=exhibits,
    )
    search = None if suspect or not find_suspect else partial(find_suspect, bool(content.cause))
    return Report(content, board, start, goal, _action=explanation.action, _find_suspect=search)


def _explanation(failure: Failure) -> Explanation:
    is_gone = failure.outcome and failure.outcome.stopped_by(StopKind.WORKER_STOPPED)
    if is_gone or isinstance(failure, UnusableAnswer):
        return Explanation()
    try:
        return failure.explain(failure)
    except (TypeError, ValueError, OverflowError):  # An answer too odd even to be compared.
        return Explanation()
    except WorkerGone:
        return Explanation()


def _plain_exhibits(board: Board, failure: Failure, start: Any, goal: Any) -> list[Exhibit]:
    if failure.yours is None and failure.right is None:
        if isinstance(board, Network):
            return [Exhibit("The graph", on_board(board, start=start, goal=goal))]
        return [Exhibit("The board", picture_of(board))]
    yours, right = route_on(board, failure.yours, YOURS), route_on(board, failure.right, RIGHT)
    return side_by_side(board, yours, right, start=start, goal=goal)


def _board_of(case: Any) -> Board | None:
    held = case, getattr(case, "board", None), getattr(case, "maze", None)
    return next((board for board in held if isinstance(board, Board)), None)
