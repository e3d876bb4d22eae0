"""What holds of each exercise that the course lists."""

from random import Random

import pytest

import kkgames as kk
from kkgames.course.exercises import EXERCISES


def unwritten(*arguments):
    raise NotImplementedError


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_stub_gets_a_friendly_note_without_a_widget(exercise):
    report = kk.check(exercise, unwritten)
    assert (report.reason, bool(report), report.board) == ("not_written", False, None)
    assert set(report._repr_mimebundle_()) == {"text/plain", "text/html"}


@pytest.mark.parametrize("exercise", EXERCISES)
def test_no_exercise_passes_a_function_that_does_nothing(exercise):
    assert kk.check(exercise, lambda *arguments: None).reason in ("wrong", "crashed")


@pytest.mark.parametrize("name", EXERCISES)
def test_cases_use_only_the_chance_that_every_python_keeps(name, monkeypatch):
    for method in "getrandbits", "_randbelow", "choices":
        monkeypatch.setattr(Random, method, None)
    cases = EXERCISES[name].cases
    assert list(cases(Random(1)) if callable(cases) else cases)
