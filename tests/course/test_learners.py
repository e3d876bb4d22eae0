"""Of the answers in the style of learners' code, the right ones pass and the others fail."""

import pytest

import kkgames as kk
from tests.course.learners import ordinary, rare, subtle, whole_course
from tests.course.mutants import Answer

# These are within the limits that docs/testing.md states.
OUT_OF_REACH = "a node named 0", "runs out of stack", "order in which the coins were collected"


@pytest.mark.parametrize(
    "sample", [ordinary, rare, subtle, whole_course], ids=lambda module: module.__name__
)
def test_every_verdict_agrees_with_its_label(sample):
    for exercise, mistake, source in sample.SAMPLES:
        report = kk.check(exercise, Answer(exercise, source, exercise).function())
        should_pass = mistake is None or any(words in mistake for words in OUT_OF_REACH)
        assert report.passed == should_pass, f"{mistake}\n{source}\n{report}"
