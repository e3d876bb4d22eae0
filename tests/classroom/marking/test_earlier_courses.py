"""Course folders that earlier releases made and marked, and what is left of nbgrader's commands."""

import zipfile
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderAPI

from kkgames.classroom.marking.course_folder import Assignment
from kkgames.course.homework.folder import add
from tests.classroom.marking.classes import (
    PLAIN_BFS,
    Homework,
    course_of_version_1,
    hand_in,
    mark,
    nbgrader,
    page_of,
    table,
)


@pytest.fixture
def marked(tmp_path):
    """Version 1.1 marked it. Both students searched breadth first, but s1 redefined the rule."""
    return unpacked("marked_by_1_1.zip", tmp_path)


def totals(marks):
    return {student: row["total"] for student, row in marks.items()}


def test_a_mark_given_the_old_way_stays_until_again(marked, capsys):
    before = table(marked / "marks/homework/marks.csv")
    page = (marked / "feedback/s2/homework/homework.html").read_bytes()
    assert [row["total"] for row in before] == ["10", "6"]
    assert totals(mark(marked, marked / "all.zip")) == {"s1": "10", "s2": "6"}
    assert "--again" in capsys.readouterr().out
    assert (marked / "feedback/s2/homework/homework.html").read_bytes() == page

    with Gradebook(f"sqlite:///{marked / 'gradebook.db'}", "kkgames") as book:
        book.find_grade("cheapest", "homework", "homework", "s2").manual_score = 1
        book.db.commit()
    late = hand_in(marked, {"s3.ipynb": Homework(marked).by("s3", search=PLAIN_BFS)})
    assert totals(mark(marked, late)) == {"s1": "10", "s2": "7", "s3": "6"}
    assert "7 of 10" in page_of(marked, "s2")
    assert totals(mark(marked, late, "--again")) == {"s1": "6", "s2": "7", "s3": "6"}


def test_formgraders_button_runs_no_code_and_removes_nothing(marked):
    assignment = Assignment(marked, "homework")
    graded = assignment.file("autograded", "s1").read_bytes()
    result = NbGraderAPI(assignment.directory, config=assignment.config).autograde("homework", "s1")
    assert not result["success"]
    assert "kkgames mark" in result["log"]
    assert assignment.file("autograded", "s1").read_bytes() == graded


def test_nbgraders_own_marks_stay_and_its_other_commands_read_ours(tmp_path):
    course = course_of_version_1(tmp_path / "Algorithms é 1")
    nbgrader(course, "generate_assignment", "homework")
    work = Homework(course)
    cheat = work.by(
        "s1", search=f"{PLAIN_BFS}\ncost_with_turns = lambda graph, route: len(route) - 1"
    )
    (course / "submitted/s1/homework").mkdir(parents=True)
    (course / "submitted/s1/homework/homework.ipynb").write_text(nbformat.v4.writes(cheat), "utf-8")
    nbgrader(course, "autograde", "homework")
    archive = hand_in(course, {"s1.ipynb": cheat})
    assert totals(mark(course, archive)) == {"s1": "10"}
    assert totals(mark(course, archive, "--again")) == {"s1": "6"}

    add(course, "second")  # which brings the settings up to date
    assert "kkgames mark" in nbgrader(course, "autograde", "homework", "--force", succeeds=False)
    nbgrader(course, "generate_feedback", "homework", "--force")
    nbgrader(course, "export")
    assert table(course / "grades.csv")[0]["score"] == "6.0"
    page = (course / "feedback/s1/homework/homework.html").read_text("utf-8")
    assert "the cheapest route: not right yet" in page
    assert "hidden_seeds" not in page


def unpacked(name, tmp_path):
    """A course folder as that release made and marked it, without some of its pages."""
    with zipfile.ZipFile(Path(__file__).parent / name) as archive:
        archive.extractall(tmp_path / "course")
    return tmp_path / "course"


def test_a_course_of_1_0_opens_with_every_mark_whichever_zip_is_given(tmp_path, capsys):
    course = unpacked("marked_by_1_0.zip", tmp_path)
    exported = {row["student_id"]: float(row["score"]) for row in table(course / "grades.csv")}
    assert exported == {"s1": 4, "s2": 3.5, "s3": 3}
    due = {"s1": "4", "s2": "3.5", "s3": "3", "s4": ""}
    assert totals(mark(course, hand_in(course, {"s4.pdf": ""}))) == due
    assert totals(mark(course, course / "downloaded/homework/archive/all.zip")) == due
    assert capsys.readouterr().out.count("Graded in this run: 0.") == 2
    assert "Nearly." in page_of(course, "s2")


def test_a_course_of_1_1_opens_with_every_mark_even_without_its_roster(tmp_path, capsys):
    """s1's total was typed after the last run, s5's notebook is repaired, and s6 sent nothing."""
    course = unpacked("marked_by_hand_in_1_1.zip", tmp_path)
    due = {"s1": "3.5", "s2": "3.5", "s3": "2.5", "s4": "2", "s5": "4", "s6": "3"}
    assert totals(table_by_student(course)) == due
    with pytest.warns(UserWarning, match="upload.csv"):
        assert totals(mark(course, course / "all.zip")) == due
    assert totals(mark(course, course / "all.zip", "--roster", course / "class.csv")) == due
    assert capsys.readouterr().out.count("Graded in this run: 0.") == 2
    assert "Nearly." in page_of(course, "s2")
    assert totals(mark(course, course / "all.zip", "--again")) == due


def table_by_student(course):
    return {row["student"]: row for row in table(course / "marks/homework/marks.csv")}
