"""Making Interrupt end a run even where the student's function has a bare `except:`."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType


@contextmanager
def noting_interrupts(note: Callable[[], None], tracer_call: CodeType) -> Iterator[None]:
    """Call `note()` on Interrupt. `tracer_call` is the tracer's method that starts the run."""

    def on_interrupt(number: int, frame: FrameType | None) -> None:
        note()
        while frame and frame.f_code is not tracer_call:
            if frame.f_code.co_filename in (tracer_call.co_filename, __file__):
                return  # raising inside a trace function would switch it off
            frame = frame.f_back
        raise KeyboardInterrupt

    if (
        threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGINT) is not signal.default_int_handler
    ):
        yield
        return
    signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
