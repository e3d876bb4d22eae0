import re
from html.parser import HTMLParser
from itertools import combinations
from pathlib import Path
from random import Random

import nbformat
import pytest

from kkgames.classroom.similarity import compare_class
from kkgames.classroom.similarity.known_code import runs_of_the_lessons
from kkgames.classroom.similarity.matching import Comparison
from kkgames.classroom.similarity.tokens import Code
from kkgames.course.homework.solvers import routes
from kkgames.support.data import data_folder
from tests.classroom.similarity.copies import ANSWERS, edited, renamed
from tests.course import right

SOURCE = nbformat.read(data_folder("notebooks") / "homework" / "homework.ipynb", as_version=4)
CELLS = {cell.id: cell.source for cell in SOURCE.cells if cell.cell_type == "code"}
GIVEN = [
    re.sub(r"### BEGIN.*### END [A-Z ]+", "raise NotImplementedError()", cell, flags=re.S)
    for cell in CELLS.values()
]
SEARCHES = "dijkstra", "astar", "bfs", "alphabeta", "minimax", "distances"
DIJKSTRAS = ANSWERS["dijkstra"]
HONEST = {f"s{number}": [source] for number, source in enumerate(DIJKSTRAS[:20])}
ORIGINAL = DIJKSTRAS[3]


def compared(submissions):
    notebooks = {student: [*GIVEN, *cells] for student, cells in submissions.items()}
    return compare_class("homework", notebooks, given=GIVEN, model=list(CELLS.values()))


def flagged_pairs(codes, lessons):
    pairs = Comparison(dict(enumerate(codes)), lessons).pairs()
    return {(pair.student.name, pair.other.name) for pair in pairs if pair.is_flagged}


def test_independent_answers_and_the_given_code_are_not_flagged():
    touched = {student: [f"{CELLS['rule']}\nprint(1)", *own] for student, own in HONEST.items()}
    assert compared(HONEST | {"idle": [], "idle too": []}).notes == {}
    assert compared({student: touched[student] for student in ("s0", "s1", "s2")}).notes == {}


@pytest.mark.parametrize("disguise", [renamed, edited])
@pytest.mark.parametrize("size", [3, 21])
def test_a_disguised_copy_flags_both_students_and_no_other(disguise, size):
    others = dict(list(HONEST.items())[4 : 2 + size])
    padding = Path(right.__file__).read_text("utf-8")[-3000:]
    copy = [padding, disguise(ORIGINAL, Random(0))]
    notes = compared(others | {"ana": [ORIGINAL], "ben": copy}).notes
    assert notes.keys() == {"ana", "ben"}
    assert "ben" in notes["ana"]


def test_a_ring_of_copies_stands_out_but_what_most_of_the_class_wrote_does_not():
    honest = {f"s{number}": [source] for number, source in enumerate(DIJKSTRAS[4:28])}
    copies = [(f"copy{number}", [renamed(ORIGINAL, Random(number))]) for number in range(30)]
    assert compared(honest | dict(copies[:7])).notes.keys() >= dict(copies[:7]).keys()
    found = compared(honest | dict(copies))
    assert not found.notes.keys() & dict(copies).keys()
    assert all(student in found.page for student, _ in copies)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (CELLS["cheapest_route"], "shipped answer to homework"),
        (Path(routes.__file__).read_text("utf-8"), "routes.py"),
    ],
    ids=["answer", "solver"],
)
def test_a_public_answer_is_flagged_however_many_copy_it(source, name):
    notes = compared({f"s{number}": [renamed(source, Random(number))] for number in range(9)}).notes
    assert len(notes) == 9
    assert all(name in note for note in notes.values())


def test_the_lecturers_own_model_answer_is_known():
    submissions = {"ana": [renamed(ORIGINAL, Random(0))], "ben": [DIJKSTRAS[0]]}
    assert compare_class("own", submissions, given=[], model=[ORIGINAL]).notes.keys() == {"ana"}


def test_code_from_the_lessons_is_no_copy():
    lesson = nbformat.read(data_folder("notebooks") / "solutions" / "03-dijkstra.ipynb", 4)
    cells = [cell.source for cell in lesson.cells if cell.cell_type == "code"]
    assert compared({"ana": cells, "ben": cells}).notes == {}


def test_students_text_stays_text_and_broken_code_is_read():
    attack = "</pre><script>alert(1)</script>"
    broken = f"%time\n{ORIGINAL}\n# {attack}\ndef (:\n'''\0"
    found = compared({attack: [broken], "ben": [broken], "long": ["x = (" * 20_000]})
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.handle_data = texts.append
    parser.feed(found.page)
    assert found.notes.keys() == {attack, "ben"}
    assert "mark" in tags
    assert "script" not in tags
    assert broken in "".join(texts)


def test_a_class_of_none_or_one_has_a_page():
    for submissions in {}, {"ana": [ORIGINAL]}:
        found = compared(submissions)
        assert found.notes == {}
        assert "</html>" in found.page


def test_few_independent_pairs_are_flagged():
    lessons = runs_of_the_lessons()
    for exercise in "bfs", "dijkstra", "astar":
        assert len(flagged_pairs([Code([one]) for one in ANSWERS[exercise]], lessons)) <= 2


if __name__ == "__main__":  # The figures in docs/similarity.md
    lessons, rng = runs_of_the_lessons(), Random(0)
    for exercise in SEARCHES:
        codes = [Code([source]) for source in ANSWERS[exercise]]
        pairs = list(combinations(codes, 2))
        row = [len(codes), len(pairs), len(flagged_pairs(codes, lessons))]
        row.append(sum(len(flagged_pairs(pair, lessons)) for pair in pairs))
        for disguise in renamed, edited:
            copies = enumerate(Code([disguise(source, rng)]) for source in ANSWERS[exercise])
            row.append(
                sum((n, len(codes)) in flagged_pairs([*codes, copy], lessons) for n, copy in copies)
            )
        print(exercise, "answers, pairs, false flags, the same in twos, renamed, edited:", row)
    codes = [Code([source]) for exercise in SEARCHES for source in ANSWERS[exercise]]
    pairs = flagged_pairs(codes, lessons)
    print(f"{len(codes)} as one class: {len(pairs)} pairs, {len(set().union(*pairs))} students")
