"""Whatever an editor does to the cells of a right answer, it stays a right answer."""

import copy

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.nbgraderformat import MetadataValidator

from kkgames.classroom.marking.cells import grade_id, read_notebook, typed_id
from kkgames.classroom.marking.mending import mend
from tests.classroom.marking.classes import labelled

BLANK = "def f(x):\n    raise NotImplementedError()"
RIGHT = "def f(x):\n    y = x * FACTOR\n    return y"
RELEASED = new_notebook(
    cells=[
        labelled(new_code_cell("FACTOR = 2"), "rule", locked=True),
        new_code_cell('STUDENT_ID = "type your id here"'),
        labelled(new_code_cell(BLANK), "f", solution=True),
        labelled(new_code_cell("seen = f(2), STUDENT_ID"), "test", grade=True, points=1),
    ]
)


def answer_in(cells):
    return next(n for n, cell in enumerate(cells) if cell.source.startswith("def f(x):\n    y"))


def copy_any(cells, a, b):
    cells.insert(b % len(cells), copy.deepcopy(cells[a % len(cells)]))


def paste_the_blank(cells, a, b):
    cells.insert(b % (len(cells) + 1), copy.deepcopy(RELEASED.cells[2]))


def delete_one_of_the_lecturers(cells, a, b):
    cells[:] = [cell for cell in cells if grade_id(cell) != ["rule", "test"][a % 2]]


def move_the_answer(cells, a, b):
    cells.insert(b % len(cells), cells.pop(answer_in(cells)))


def lose_the_labels(cells, a, b):
    cells[a % len(cells)] = new_code_cell(cells[a % len(cells)].source)


def split_the_answer(cells):
    place = answer_in(cells)
    cells.insert(place + 1, copy.deepcopy(cells[place]))
    cells[place].source, _, cells[place + 1].source = RIGHT.rpartition("\n")


EDITS = copy_any, paste_the_blank, delete_one_of_the_lecturers, move_the_answer, lose_the_labels
PLACES = st.integers(0, 20)


def mended(notebook):
    notebook = read_notebook(nbformat.v4.writes(notebook).encode())
    mend(notebook, RELEASED)
    return notebook


@given(st.booleans(), st.lists(st.tuples(st.sampled_from(EDITS), PLACES, PLACES), max_size=5))
def test_a_right_answer_survives_any_shuffling_of_cells(is_split, edits):
    notebook = copy.deepcopy(RELEASED)
    notebook.cells[1].source, notebook.cells[2].source = "STUDENT_ID = s2", RIGHT
    for edit, a, b in edits:
        edit(notebook.cells, a, b)
    if is_split and grade_id(notebook.cells[answer_in(notebook.cells)]):
        split_the_answer(notebook.cells)
    once = mended(notebook)
    MetadataValidator().validate_nb(once)
    assert sorted(filter(None, map(grade_id, once.cells))) == ["f", "rule", "test"]
    names = {}
    for cell in once.cells:
        exec(cell.source, names)
    assert names["seen"] == (4, "s2")
    assert mended(once) == once


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("STUDENT_ID = s2", "s2"),
        ("STUDENT_ID=0012345  # mine", "0012345"),
        ("STUDENT_ID = \u201cs2\u201d", "s2"),
        ("STUDENT_ID = ' S2 ", "S2"),
        ('STUDENT_ID = "ana#7"  # it\'s "mine"', "ana#7"),
        ("STUDENT_ID = '#7 b'", "#7 b"),
        ("STUDENT_ID = ana#7 # mine", "ana#7"),
        ('STUDENT_ID = "s2"\nSTUDENT_ID = "type your id here"', "s2"),
        ('# STUDENT_ID = "s1"\nif STUDENT_ID == "s3": pass', None),
    ],
)
def test_an_id_as_students_type_it(line, typed):
    assert typed_id(new_notebook(cells=[new_code_cell(line)])) == typed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_that_a_text_editor_has_saved(encoding):
    text = nbformat.v4.writes(new_notebook(cells=[new_code_cell("name = 'Núñez'")]))
    assert read_notebook(text.encode(encoding)).cells[0].source == "name = 'Núñez'"
