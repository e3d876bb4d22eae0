"""Every answer in tests/course/answers gets its verdict.

The quick run takes each exercise's first right answer and its first wrong one.
"""

import matplotlib.pyplot as plt
import pytest

from kkgames.course.exercises import EXERCISES
from tests.course.answers import every_answer
from tests.course.verdicts import Right, Wrong

ANSWERS = every_answer()
FIRST = {(type(answer), answer.exercise): answer for answer in reversed(ANSWERS)}


def is_first(answer):
    return FIRST[type(answer), answer.exercise] is answer


def each(kind):
    return pytest.mark.parametrize(
        "answer",
        [
            pytest.param(
                answer,
                id=f"{getattr(answer.exercise, 'name', answer.exercise)}: {answer.name}",
                marks=() if is_first(answer) else pytest.mark.slow,
            )
            for answer in ANSWERS
            if isinstance(answer, kind)
        ],
    )


@pytest.fixture(autouse=True)
def _nothing_is_printed_or_left_open(capfd):
    figures = plt.get_fignums()
    yield
    assert capfd.readouterr() == ("", "")
    assert plt.get_fignums() == figures


@pytest.mark.parametrize("kind", [Right, Wrong])
def test_every_exercise_has_an_answer_of_each_kind(kind):
    assert [name for name in EXERCISES if (kind, name) not in FIRST] == []


def test_no_answer_is_listed_twice():
    names = {}
    for answer in ANSWERS:
        names.setdefault((answer.exercise, answer.source), []).append(answer.name)
    assert [same for same in names.values() if len(same) > 1] == []


@each(Right)
def test_a_right_answer_passes(answer):
    answer.assert_judged_rightly()


@each(Wrong)
def test_a_wrong_answer_is_caught_and_its_mistake_named(answer):
    report = answer.assert_judged_rightly()
    if is_first(answer):  # Once for each exercise, all that a notebook shows, suspect included.
        assert report.message in report._repr_mimebundle_()["text/plain"]
