"""Whatever is wrong with a file, the student is told in their own language."""

import warnings
from random import Random

import pytest

import kkgames as kk
from tests.boards.samples import EVERY_FORMAT
from tests.words.pseudo_language import untranslated

EDGES = "from;to;weight\nA;B;1,5\nB;C;2\nC;D;3\nD;A;4"
SLIPS = [*' \t\n#.kKE+-|~oTMSGPAB%@,;"x1–', "", "\n\n", "---"]


def faults_of(read, path):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", kk.BoardWarning)
        try:
            read(path)
        except kk.BoardError as error:
            return [error]
    return [warning.message for warning in caught]


@pytest.mark.parametrize(
    ("read", "text"),
    [*((kk.load, text) for text in EVERY_FORMAT.values()), (kk.load_graph, EDGES)],
    ids=[*EVERY_FORMAT, "edges"],
)
def test_the_fault_of_a_mistyped_file_is_translated(read, text, tmp_path, pseudo_language):
    rng, path, faults = Random(1), tmp_path / "file.txt", []
    for _ in range(150):
        at = rng.randrange(len(text))
        path.write_text(text[:at] + rng.choice(SLIPS) + text[at + rng.randrange(3) :], "utf-8")
        faults += faults_of(read, path)
    assert len(faults) > 20
    assert [fault for fault in faults if untranslated(str(fault).replace(str(path), ""))] == []
