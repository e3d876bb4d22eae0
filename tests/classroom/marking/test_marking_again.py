"""Submissions that go wrong, runs that are cut short, and marks given by hand."""

import csv
import os
import signal
import subprocess
import sys
import time
import zipfile
from functools import partial

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook

from kkgames.classroom.marking.record.entries import Graded
from kkgames.classroom.marking.record.log import Record
from kkgames.course.homework.folder import add, set_up
from tests.classroom.marking.classes import hand_in, labelled, mark, page_of, read

RIGHT, WRONG = "def double(x):\n    return 2 * x", "def double(x):\n    return x"


def notebook(answer, *more, student="type your id here"):
    """A small assignment, which is quick to mark."""
    return new_notebook(
        cells=[
            new_code_cell(f'STUDENT_ID = "{student}"'),
            labelled(new_code_cell(answer), "double", solution=True),
            *map(new_code_cell, more),
            labelled(new_code_cell("assert double(0) == 0"), "zero", grade=True, points=1),
            labelled(new_code_cell("assert double(2) == 4"), "two", grade=True, points=3),
        ]
    )


@pytest.fixture
def course(tmp_path):
    set_up(tmp_path / "course")
    source = notebook("def double(x):\n    ### BEGIN SOLUTION\n    pass\n    ### END SOLUTION")
    nbformat.write(source, tmp_path / "course/source/homework/homework.ipynb")
    return tmp_path / "course"


def type_in(course, written, edits):
    """Edit marks.csv, and save it as a spreadsheet does in much of Europe."""
    path = course / "marks/homework/marks.csv"
    rows = [row | edits.get(row["student"], {}) for row in written]
    with path.open("w", encoding="cp1252", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)


def test_a_0_never_stands_for_could_not_be_marked(course):
    grows = "kept = []\nwhile True:\n    kept.append(b'x' * 10**7)"
    files = {
        "s1.ipynb": notebook(f"{RIGHT}\nimport os\nos._exit(1)", grows),
        "s3.ipynb": notebook(
            "from not_installed_here import twice\ndef double(x): return twice(x)"
        ),
        "s2.ipynb": notebook(f"def grow():\n    x = b'x' * 10**9\nK = grow()\n{RIGHT} + (K or 0)"),
        "s4.ipynb": notebook("def double(x) return 2 * x"),
        "s5.ipynb": new_notebook(cells=[new_markdown_cell("Lesson 3")]),
        "s6.pdf": "",
        "s7.ipynb": "",
    }
    marks = mark(course, hand_in(course, files), "--megabytes", 250)
    assert {student: (row["total"], row["zero"], row["two"]) for student, row in marks.items()} == {
        "s1": ("4", "1", "3"),
        "s4": ("0", "0", "0"),
    } | dict.fromkeys(["s2", "s3", "s5", "s6", "s7"], ("", "", ""))
    for student, words in [
        ("s2", "memory"),
        ("s3", "not_installed_here"),
        ("s4", "the cell double raised SyntaxError"),
        ("s5", "not this assignment"),
        ("s6", "only s6.pdf"),
        ("s7", "empty"),
    ]:
        assert words in marks[student]["note"]
    with zipfile.ZipFile(course / "marks/homework/feedback.zip") as pages:
        assert pages.namelist() == ["s1_feedback.html", "s4_feedback.html"]


def test_a_part_that_hangs_waits_for_a_mark_and_the_rest_is_marked(course):
    hangs_on_two = "def double(x):\n    return x and __import__('time').sleep(1e6)"
    [row] = mark(
        course, hand_in(course, {"s1.ipynb": notebook(hangs_on_two)}), "--seconds", 2
    ).values()
    assert (row["total"], row["zero"], row["two"]) == ("", "1", "")
    assert "two is not marked: it hung" in row["note"]


def test_another_assignment_s_zip_is_refused(course):
    add(course, "second")
    archive = hand_in(course, {"s1.ipynb": read(course / "source/second/second.ipynb")})
    with pytest.raises(ValueError, match="add --assignment second"):
        mark(course, archive)


def test_marks_by_hand_outlast_a_new_attempt_a_new_id_and_a_late_zip(course, capsys):
    ana, bo = "Ána_501_assignsubmission_file/a.ipynb", "Bo_502_assignsubmission_file/a.ipynb"
    files = {ana: notebook(WRONG, student="s2"), bo: notebook(WRONG, student="s2")}
    files["Cy_503_assignsubmission_file/a.pdf"] = ""
    marks = mark(course, hand_in(course, files))
    assert list(marks) == ["s2", "s2~502", "Cy~503"]
    assert "typed the same id as Bo" in marks["s2"]["note"]
    assert "typed the same id as Ána" in marks["s2~502"]["note"]

    type_in(course, marks.values(), {"s2~502": {"two": "30"}})
    with pytest.raises(ValueError, match="line 3: two is '30', not a number from 0 to 3"):
        mark(course, hand_in(course, files))
    type_in(course, marks.values(), {"s2~502": {"two": "1,5"}, "Cy~503": {"total": "2"}})
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "kkgames") as book:
        book.find_grade("two", "homework", "homework", "s2").manual_score = 2
        book.find_comment("double", "homework", "homework", "s2").manual_comment = "Nearly."
        book.db.commit()
    marks = mark(course, hand_in(course, {ana: notebook(WRONG, student="s1")}))
    totals = {row["name"]: (student, row["total"]) for student, row in marks.items()}
    assert totals == {"Ána": ("s1", "3"), "Bo": ("s2", "2.5"), "Cy": ("Cy~503", "2")}
    with zipfile.ZipFile(course / "marks/homework/feedback.zip") as pages:
        page = pages.read("Ána_501_assignsubmission_file_feedback.html")
    assert page == (course / "feedback/s1/homework/homework.html").read_bytes()
    assert "3 of 4" in page_of(course, "s1")
    assert "Two 2 of 3 Your marker gave this mark by hand." in page_of(course, "s1")
    assert "Nearly." in page_of(course, "s1")

    type_in(course, marks.values(), {"s1": {"two": ""}})
    capsys.readouterr()
    assert mark(course, course.parent / "all.zip")["s1"]["total"] == "1"
    assert "Graded in this run: 0." in capsys.readouterr().out


def is_saved(course, student):
    return any(
        one.account == f"id {student}" for one in Record(course / "marks/homework").all(Graded)
    )


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process there")
def test_an_interrupted_run_leaves_no_process_and_goes_on_where_it_stopped(course, capsys):
    waiting, gate = course / "waiting", course / "gate"
    waits = (
        f"import os, time\ndef double(x):\n    open({str(waiting)!r}, 'w').close()\n"
        f"    while not os.path.exists({str(gate)!r}): time.sleep(0.1)\n    return 2 * x"
    )
    archive = hand_in(course, {"s1.ipynb": notebook(RIGHT), "s2.ipynb": notebook(waits)})
    words = [
        sys.executable,
        "-m",
        "kkgames",
        "mark",
        course,
        archive,
        "--jobs",
        "1",
        "--unconfined",
    ]
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    options = {"stderr": subprocess.PIPE, "start_new_session": True, "preexec_fn": hear}
    with subprocess.Popen(words, **options) as run:
        while not (waiting.exists() and is_saved(course, "s1")):
            assert run.poll() is None, run.stderr.read()
            time.sleep(0.05)
        helpers = psutil.Process(run.pid).children(recursive=True)
        with pytest.raises(ValueError, match="marking this assignment already"):
            mark(course, archive)
        os.killpg(run.pid, signal.SIGINT)
        assert run.stderr.read() == b"Stopped. The same command goes on from here.\n"
    assert run.returncode == 130
    deadline = time.monotonic() + 60
    while any(map(is_alive, helpers)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    gate.touch()
    assert [row["total"] for row in mark(course, archive).values()] == ["4", "4"]
    assert "Graded in this run: 1." in capsys.readouterr().out
