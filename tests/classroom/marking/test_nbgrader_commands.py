"""The lecturer's whole way with nbgrader's own commands, and on from there with `kkgames mark`."""

import nbformat
from nbgrader.api import Gradebook

from kkgames.course.homework.folder import add
from tests.classroom.marking.classes import (
    Homework,
    course_of_version_1,
    mark,
    nbgrader,
    read,
    table,
    zipped,
)

ENDLESS = """
def cheapest_route(graph, start, goal):
    while True:
        try:
            print("still looking")
        except:
            pass
"""


def test_from_release_to_the_marks(tmp_path):
    course = course_of_version_1(tmp_path / "Algorithms é 1")
    add(course, "second")
    nbgrader(course, "generate_assignment", "homework")
    work = Homework(course)
    friend = work.stranger_to("copier")
    files = {
        "Zoë_501_assignsubmission_file/homework.ipynb": work.with_copied_cell("s1"),
        "lizoë_71_8_homework.ipynb": work.released,
        "lizoë_71_9_homework.ipynb": work.by("s2", typed="s2", search=ENDLESS),
        "week 3/copier_my homework (1).ipynb": work.by(friend),
        "__MACOSX/week 3/._copier_my homework (1).ipynb": "",
    }
    archive = course / "downloaded/homework/archive/all.zip"
    archive.parent.mkdir(parents=True)
    archive.write_bytes(zipped(files))

    nbgrader(course, "zip_collect", "homework")
    nbgrader(course, "autograde", "homework")
    nbgrader(course, "generate_feedback", "homework")
    nbgrader(course, "export")

    marks = {row["student_id"]: row["score"] for row in table(course / "grades.csv")}
    assert marks == {"s1": "10.0", "s2": "4.0", "copier": "6.0"}
    feedback = (course / "feedback/s2/homework/homework.html").read_text("utf-8")
    assert "a route: it does not finish" in feedback
    seeds = (course / "hidden-seeds.txt").read_text("utf-8").splitlines()[1:]
    assert len(seeds) == 3
    assert not [seed for seed in seeds if seed in feedback + nbformat.writes(work.released)]
    assert "heapq" not in nbformat.writes(work.released)

    # A mark by hand follows the student, though `kkgames mark` knows them by another id.
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "kkgames") as book:
        book.find_grade("cheapest", "homework", "homework", "copier").manual_score = 1
        book.db.commit()
    archive.write_bytes(zipped({"Al_502_assignsubmission_file/a.ipynb": work.by(friend)}))
    assert mark(course, archive)[friend]["total"] == "7"

    nbgrader(course, "generate_assignment", "second")
    answer = read(course / "source/second/second.ipynb")
    (course / "downloaded/second/archive/all.zip").write_bytes(zipped({"s1_any.ipynb": answer}))
    nbgrader(course, "zip_collect", "second")
    assert [path.name for path in (course / "submitted/s1/second").iterdir()] == ["second.ipynb"]
