"""Running the lecturer's cells as a notebook would, with `display` and magics, but no kernel."""

import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from traceback import walk_stack
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from kkgames.classroom.marking.grading import Output

# An object that is shown may be a student's, so its HTML is not kept.
_KEPT_TYPES = ["text/plain", "image/png", "image/jpeg", "image/svg+xml"]
_MOST_PRINTED = 20_000  # characters of one cell
_MOST_SHOWN = 2_000_000


@dataclass
class CellRun:
    error: BaseException | None = None
    value: object = None  # of its last line
    printed: str = ""
    complained: str = ""  # what it wrote to stderr
    shown: list[Output] = field(default_factory=list)


class _LecturersText(io.StringIO):
    """What a student's function prints may give a hidden test away, so it is dropped.

    That text is passed on by kkgames, while the lecturer's comes from a cell. What IPython's own
    magics print, such as the table of `%whos`, goes too.
    """

    def write(self, text: str) -> int:
        callers = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(sys._getframe(1)))
        writer = next(name for name in callers if name != InteractiveShell.__module__)
        if not writer.startswith(("kkgames.", "IPython.")) and self.tell() < _MOST_PRINTED:
            super().write(text[:_MOST_PRINTED])
        return len(text)


class _Publisher(DisplayPublisher):
    def publish(self, data: Any, *details: Any, **options: Any) -> None:
        assert isinstance(self.shell, Shell)
        self.shell.show(data)

    def clear_output(self, wait: bool = False) -> None:
        pass


class _LastLine(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        assert isinstance(self.shell, Shell)
        self.shell.show(format_dict)


class Shell(InteractiveShell):
    _run: CellRun

    def run(self, source: str) -> CellRun:
        self._run = run = CellRun()
        with redirect_stdout(_LecturersText()) as out, redirect_stderr(_LecturersText()) as err:
            result = self.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
        run.error, run.value = result.error_before_exec or result.error_in_exec, result.result
        run.printed, run.complained = out.getvalue().strip("\n"), err.getvalue().strip()
        return run

    def show(self, data: dict[str, Any]) -> None:
        kept = {kind: data[kind] for kind in _KEPT_TYPES if isinstance(data.get(kind), str)}
        if kept and len(str([self._run.shown, kept])) < _MOST_SHOWN:
            self._run.shown.append({"output_type": "display_data", "data": kept, "metadata": {}})

    def showtraceback(self, *details: Any, **options: Any) -> None:
        """It would quote hidden tests, and takes long to make."""

    def showsyntaxerror(self, *details: Any, **options: Any) -> None:
        pass

    def enable_gui(self, gui: object = None) -> None:
        """`%matplotlib inline` asks for this."""


def start_shell() -> Shell:
    # Hidden tests would otherwise be saved in the lecturer's own history.
    config = Config({"HistoryManager": {"enabled": False}})
    os.environ["NBGRADER_EXECUTION"] = "autograde"  # as nbgrader tells a notebook
    shell: Shell = Shell.instance(
        config=config, display_pub_class=_Publisher, displayhook_class=_LastLine, cache_size=0
    )
    return shell
