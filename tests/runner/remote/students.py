"""A student's code in a worker, and a lecturer's cells that test it."""

from contextlib import contextmanager
from textwrap import dedent

from kkgames.checker.remote import load_student
from kkgames.classroom.student_code import needed_code, python_cells
from kkgames.runner.worker import Limits, choose_python


def pieces(source, *names):
    return needed_code(python_cells([dedent(source)]), names)


@contextmanager
def student_with(source, *names, given="", limits=Limits(), confined=False):  # noqa: B008
    """`given` runs at both ends. The names are bound in the student's `namespace`."""
    namespace = {"__name__": "__main__"}
    exec(dedent(given), namespace)
    code = pieces(dedent(given) + "\n" + dedent(source), *names)
    python = choose_python(unconfined=not confined)
    with load_student(python, code, limits, namespace=namespace) as student:
        assert student.problems == []
        assert student.bind(names) == []
        yield student
