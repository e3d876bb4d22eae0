"""Running a notebook so that no cell of it can hang, or fill the memory of, the whole run."""

import ast
import copy
import itertools
import os
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import nbformat
import psutil
from jupyter_client.kernelspec import KernelSpecManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute

from kkgames.classroom.marking.grading import causes
from kkgames.classroom.marking.mending import grade_id, is_lecturers, is_test

STOPPED = "StoppedInMarking"  # the name of the error that is left in a cell that was stopped

_MOST_STOPS = 4
_CELLS_IN_ALL = 5  # A whole run may take as long as so many cells may.
_MOST_OUTPUT = 2_000_000  # characters in one cell
_LOOK_EVERY = 0.1  # seconds
_LOOKS_PER_LIST = 20  # Listing the processes costs far more than looking at them.


@dataclass(frozen=True)
class Limits:
    seconds: float = 60  # for one cell
    megabytes: int = 2000


class CannotMark(Exception):
    """The submission gets no mark, for the reason given."""


def kill_children(process: psutil.Process) -> None:
    with suppress(psutil.Error):
        for child in process.children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


class LimitedExecute(Execute):
    """A cell that passes a limit or ends the kernel is set aside, and the notebook starts again.

    Of a student's cell, the definitions are kept: what hangs is nearly always a trial call.
    """

    limits = Limits()

    def preprocess(self, notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        self.timeout, self.shutdown_kernel = None, "immediate"
        self.extra_arguments = [f"--ext={causes.__name__}"]
        self._stopped: dict[int, str] = {}
        while len(self._stopped) <= _MOST_STOPS:
            try:
                return self._run(copy.deepcopy(notebook), resources)
            except DeadKernelError:
                why = self._passed or "ended Python"
                cell = notebook.cells[self._running]
                if self._running in self._stopped or (is_lecturers(cell) and not is_test(cell)):
                    raise CannotMark(f"{describe(cell)} {why}") from None
                self._stopped[self._running] = why
        raise CannotMark(f"cell after cell had to be stopped; the last {why}")

    def _run(self, notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        self._running, self._passed, self._output_size = 0, "", 0
        self._began: float | None = None
        self._cell_began: float | None = None
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[done], daemon=True)
        watcher.start()
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as self._sockets:
                super().preprocess(notebook, resources)
        except RuntimeError as error:
            if self._began is None:
                raise OSError(f"Python's kernel did not start: {error}") from None
            raise
        finally:
            done.set()
            watcher.join()
            kill_children(psutil.Process())
        return notebook, resources

    def create_kernel_manager(self) -> Any:
        """Always this Python, which has kkgames, whatever kernel is installed as "python3"."""
        self.km = self.kernel_manager_class(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if sys.platform != "win32" and len(self._sockets) < 80:
            # Two kernels that start at once may choose the same free port.
            self.km.transport, self.km.ip = "ipc", os.path.join(self._sockets, "kernel")
        return self.km

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        self._running, self._output_size, self._cell_began = index, 0, time.monotonic()
        self._began = self._began or self._cell_began
        source = cell.source
        if index in self._stopped:
            cell.source = "" if is_test(cell) else definitions_in(source)
        super().preprocess_cell(cell, resources, index)
        cell.source, self._cell_began = source, None
        if why := self._stopped.get(index):
            lines = [f"This cell {why}, and was stopped."]
            error = nbformat.v4.new_output("error", ename=STOPPED, evalue=why, traceback=lines)
            cell.outputs.append(error)
        return cell, resources

    def output(self, outputs: Any, message: Any, display_id: Any, index: int) -> Any:
        if message["msg_type"] in ("stream", "display_data"):
            if self._output_size > _MOST_OUTPUT:
                return None
            self._output_size += len(str(message["content"]))
        return super().output(outputs, message, display_id, index)

    def _watch(self, done: threading.Event) -> None:
        processes: list[psutil.Process] = []
        for look in itertools.count():
            if done.wait(_LOOK_EVERY):
                return
            if not processes or look % _LOOKS_PER_LIST == 0:
                processes = psutil.Process().children(recursive=True)
            self._passed = self._limit_passed(processes)
            if self._passed:
                kill_children(psutil.Process())
                return

    def _limit_passed(self, processes: list[psutil.Process]) -> str:
        seconds, megabytes = self.limits.seconds, self.limits.megabytes
        began, cell_began = self._began, self._cell_began
        if began is None or cell_began is None:
            return ""
        if time.monotonic() - cell_began > seconds:
            return f"ran for more than {seconds:g} seconds"
        if time.monotonic() - began > seconds * _CELLS_IN_ALL:
            return f"took the notebook past {seconds * _CELLS_IN_ALL:g} seconds"
        used = 0
        for child in processes:
            with suppress(psutil.Error):
                used += child.memory_info().rss
        return f"took more than {megabytes} MB" if used > megabytes * 1_000_000 else ""


def describe(cell: NotebookNode) -> str:
    if grade_id(cell):
        return f"the cell {grade_id(cell)}"
    return f"the cell that begins `{cell.source.strip().partition(chr(10))[0][:40]}`"


def definitions_in(source: str) -> str:
    r"""The imports, functions, classes and plain constants of a cell, on their own lines.

    >>> definitions_in("N = 3\ndef f(): pass\nx = f()\nwhile True: pass")
    'N = 3\ndef f(): pass\n\n'
    """
    lines = ["" if line.startswith(("%", "!")) else line for line in source.split("\n")]
    try:
        statements = ast.parse("\n".join(lines)).body
    except (SyntaxError, ValueError):
        return ""
    defined = {s.name for s in statements if isinstance(s, ast.FunctionDef | ast.ClassDef)}
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef):
            continue
        if isinstance(statement, ast.Assign | ast.AnnAssign) and not _calls(statement, defined):
            continue
        for number in range(statement.lineno - 1, statement.end_lineno or 0):
            lines[number] = ""
    return "\n".join(lines)


def _calls(statement: ast.stmt, defined: set[str]) -> bool:
    """Whether it calls anything but a plain constructor, such as `float("inf")` or `set()`."""
    harmless = {"float", "int", "set", "dict", "frozenset", "defaultdict", "namedtuple"} - defined
    calls = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
    return any(not isinstance(call, ast.Name) or call.id not in harmless for call in calls)
