"""`kk.check` says the same of a function in a worker as of the same function here."""

import inspect

import pytest

import kkgames as kk
from kkgames.checker.remote import CannotCross
from kkgames.checker.report_html import html_of
from kkgames.runner.worker import Limits
from tests.course.test_answers import ANSWERS, is_first
from tests.course.wrong import cell_with
from tests.runner.remote.students import pieces, student_with

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def student():
    with student_with("") as student:
        yield student


def handle_of(student, answer):
    if callable(answer.source):
        name, cell = answer.source.__name__, inspect.getsource(inspect.getmodule(answer.source))
    else:
        name, cell = "f", cell_with(*answer.source)
    student.allow(Limits())
    assert student.load(pieces(cell, name)) == []
    return student.get(name)


def assert_same_report(student, answer):
    there = kk.check(answer.exercise, handle_of(student, answer))
    assert html_of(there._content) == html_of(answer.report()._content), str(there)


def name_of(answer):
    return f"{getattr(answer.exercise, 'name', answer.exercise)}: {answer.name}"


FIRST = [answer for answer in ANSWERS if is_first(answer)]


@pytest.mark.parametrize("answer", FIRST, ids=name_of)
def test_each_exercise_gives_the_same_report(student, answer):
    if answer.exercise == "plot_results":  # The lecturer's figure could write the judge's files.
        with pytest.raises(CannotCross):
            kk.check(answer.exercise, handle_of(student, answer))
    else:
        assert_same_report(student, answer)
