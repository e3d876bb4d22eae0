import itertools

import kkgames as kk
from tests.course import mutants
from tests.course.brute_force import is_right


def test_no_mutant_that_brute_force_finds_wrong_passes():
    verdicts = []
    for mutant in itertools.islice(mutants.sampled("quick"), 56):
        exercise = mutant.answer.exercise
        verdicts.append(kk.check(exercise, mutant.answer.function()).passed)
        assert not verdicts[-1] or is_right(exercise, mutant.answer.function()), mutant
    assert verdicts.count(False) > 30
