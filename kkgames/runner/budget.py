"""Running a student's function so that, whatever it does, the notebook carries on.

The budget is a count of lines and not a time, so that a busy machine gives the same verdict as
an idle one. This guards against mistakes, not against malice: it is no sandbox.
"""

import linecache
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, NamedTuple

from kkgames.runner.capture_io import capture_io
from kkgames.runner.stops import Endless, Stop, StopKind
from kkgames.runner.tracer import LineTracer

_LONGEST_ERROR = 300
_LINES_TO_DESCRIBE = 10_000


class SourceLine(NamedTuple):
    """A line of the student's own code. `text` is empty where Python kept no source."""

    filename: str
    number: int
    text: str
    function: str = ""  # the name of the one that it stands in


@dataclass(frozen=True)
class CallResult:
    """How a call ended. `stop` is None exactly when it returned, and `value` is then its result.

    Otherwise `stop` says why not, as plain data, and `error` is the exception itself.
    `work` counts the student's own lines, and `called` names the library functions that ran, as
    in "networkx.classes.graph.Graph.neighbors".
    """

    value: Any = None
    error: BaseException | None = None
    stop: Stop | None = None
    line: SourceLine | None = None
    work: int = 0
    printed: str = ""
    called: frozenset[str] = frozenset()
    library_calls: int = 0
    callers: tuple[SourceLine, ...] = ()  # the student's lines that led to `line`, outermost first
    late_lines: frozenset[tuple[str, int]] = frozenset()  # run in the second half of the budget

    @property
    def endless(self) -> bool:
        return self.stop is not None and self.stop.endless

    @property
    def why(self) -> str:
        """The stop in words, only to be shown."""
        return self.stop.why if self.stop else ""

    @property
    def error_text(self) -> str:
        """What Python said of a crash, as in "KeyError: 'N'". It is never translated."""
        return self.stop.error if self.stop else ""

    def stopped_by(self, *kinds: StopKind) -> bool:
        return self.stop is not None and self.stop.kind in kinds


class Remote:
    """A function that lives in another process, and keeps to its budget there."""

    def run_on_budget(self, args: tuple[object, ...], budget: int) -> CallResult:
        raise NotImplementedError


def run(
    function: Callable[..., object],
    *args: object,
    budget: int,
    on_line: Callable[[FrameType], object] | None = None,
) -> CallResult:
    """Call `function(*args)`, and stop it after `budget` of its own lines.

    What it prints is captured, and nothing is raised but `KeyboardInterrupt`. `on_line(frame)`
    is called before each line of the student's own code.

    >>> def forever():
    ...     while True:
    ...         pass
    >>> run(forever, budget=1000).stop
    Stop(kind='lines', limit=1000, error='')
    """
    if isinstance(function, Remote):
        if on_line:
            raise TypeError("frames can be watched only beside the function: see `remote.beside`")
        return function.run_on_budget(args, budget)
    tracer = LineTracer(function, budget, on_line)
    value, error, stop = None, None, None
    lines: list[SourceLine] = []
    with capture_io() as printed:
        try:
            value = tracer.call(*args)
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error, stop, lines = raised, _stop_for(raised), _own_lines(raised, tracer)
        if error and stop and stop.endless:
            # The traceback holds the function's variables, which may be what filled the memory.
            error.__traceback__ = error.__context__ = None
    return CallResult(
        value,
        error,
        stop,
        line=lines[-1] if lines else None,
        work=tracer.work,
        printed=printed.getvalue(),
        called=frozenset(tracer.called),
        library_calls=tracer.library_calls,
        callers=tuple(lines[:-1]),
        late_lines=frozenset(tracer.late_lines),
    )


def _stop_for(error: BaseException) -> Stop:
    match error:
        case Endless():
            return error.stop
        case RecursionError():
            return Stop(StopKind.RECURSION)
        case MemoryError():
            return Stop(StopKind.MEMORY)
        case SystemExit():
            return Stop(StopKind.EXIT)
    return Stop(StopKind.CRASH, error=_text_of(error))


def _text_of(error: BaseException) -> str:
    try:
        # An error may hold an object of the student's, whose `__repr__` need not end.
        detail = str(LineTracer(str, _LINES_TO_DESCRIBE, None).call(error))
    except (Exception, Endless, SystemExit):
        detail = ""
    words = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
    return words if len(words) <= _LONGEST_ERROR else words[: _LONGEST_ERROR - 1] + "…"


def _own_lines(error: BaseException, tracer: LineTracer) -> list[SourceLine]:
    """The lines of the student's own code that were running when things went wrong."""
    calls = tracer.stopped_at or [
        (frame.f_code, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if number and tracer.is_own(frame)
    ]
    return [source_line(code, number) for code, number in calls]


def source_line(code: CodeType, number: int) -> SourceLine:
    # A comprehension or a lambda counts as part of the function round it.
    names = [name for name in code.co_qualname.split(".") if not name.startswith("<")]
    text = linecache.getline(code.co_filename, number).strip()
    return SourceLine(code.co_filename, number, text, names[-1] if names else "")
