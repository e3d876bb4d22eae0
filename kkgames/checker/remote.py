"""A student's code in a worker, for `kk.check` and a lecturer's tests to judge from outside."""

import threading
from collections.abc import Mapping
from typing import Any

from kkgames.games import crossing
from kkgames.runner.remote.forms import CannotCross
from kkgames.runner.remote.student import Student
from kkgames.runner.worker import Limits, Python

__all__ = ["CannotCross", "Student", "load_student"]


def load_student(
    python: Python,
    pieces: Any,
    limits: Limits,
    *,
    namespace: dict[str, Any] | None = None,
    files: Mapping[str, bytes] | None = None,
    cancel: threading.Event | None = None,
) -> Student:
    """A `Student` that knows boards and games, with `pieces` loaded if there are any."""
    student = Student(python, limits, crossing.__name__, namespace, files, cancel)
    if pieces:
        student.problems = student.load(pieces)
    return student
