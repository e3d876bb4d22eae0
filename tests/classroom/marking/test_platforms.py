"""A zip of each platform, through to the marks, the file to upload, the feedback and the report."""

import re
import zipfile
from base64 import b64decode

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from kkgames.classroom.marking.course_folder import Assignment
from kkgames.course.homework.folder import add, set_up
from tests.classroom.marking.classes import (
    PLAIN_BFS,
    Homework,
    course_of_version_1,
    hand_in,
    mark,
    read,
    table,
    zipped,
)
from tests.classroom.submissions.exports import worksheet

# Two of them share a name. The last hands in nothing, and the one before it half a file.
NAMES = ["Zoë Núñez", "Zoë Núñez", "=Łukasz <b>", "Åsa Öst", "李明", "Bo Day"]


def canvas_name(name):
    return re.sub(r"\W", "", "".join(reversed(name.split()))).lower()


def moodle(n, attempt):
    name = NAMES[n].replace("<b>", "b")
    return f"{name}_{501 + n}_assignsubmission_file/homework{' (1)' if attempt else ''}.ipynb"


def canvas(n, attempt):
    late = "_LATE" if n == 3 else ""
    return f"{canvas_name(NAMES[n])}{late}_{71 + n}_{999 + attempt}_homework.ipynb"


def blackboard(n, attempt):
    return f"Week_3 é_s{n}_attempt_2026-03-0{1 + attempt}-10-00-00_my homework.ipynb"


MOODLE = "".join(
    [
        "Identifier;Full name;ID number;Status;Grade;Maximum grade;Last modified (grade)\r\n",
        *(
            f"Participant {501 + n};{name};s{n};Submitted;;100,00;-\r\n"
            for n, name in enumerate(NAMES)
        ),
    ]
).encode("utf-8-sig")
CANVAS = "".join(
    [
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (8),Homework (9),Current Score\n",
        "    Points Possible,,,,,5.00,10.00,(read only)\n",
        *(f"{name},{71 + n},s{n},login{n},A,4.00,,80\n" for n, name in enumerate(NAMES)),
    ]
).encode()
BLACKBOARD = "".join(
    [
        "Last Name\tFirst Name\tUsername\tQuiz [Total Pts: 5 Score] |8\t",
        "Week_3 é [Total Pts: 20 Score] |9\n",
        *(f'"{name}"\t""\t"s{n}"\t"4"\t"Needs Grading"\n' for n, name in enumerate(NAMES)),
    ]
).encode("utf-16")


@pytest.mark.parametrize(
    ("path_of", "roster", "column", "uploaded", "page"),
    [
        (moodle, MOODLE, "Grade", "100 100 100 60  ", "Åsa Öst_504_assignsubmission_file"),
        (canvas, CANVAS, "Homework (9)", "10.00 10 10 10 6  ", "öståsa_LATE_74_999"),
        (
            blackboard,
            BLACKBOARD,
            "Week_3 é [Total Pts: 20 Score] |9",
            "20 20 20 12 Needs Grading Needs Grading",
            "Week_3 é_s3_attempt_2026-03-01-10-00-00",
        ),
    ],
    ids=["Moodle", "Canvas", "Blackboard"],
)
def test_from_the_zip_to_the_upload(tmp_path, path_of, roster, column, uploaded, page):
    course = tmp_path / "Algorithms é 1"
    if path_of is moodle:
        course_of_version_1(course)
    else:
        set_up(course)
    Assignment(course, "homework").generate()
    work = Homework(course)
    files = {
        path_of(0, 0): work.with_copied_cell("s0"),
        path_of(1, 1): work.with_split_cell("s1"),
        path_of(1, 0): work.released,
        path_of(2, 0): work.by("s2", typed="s2"),
        path_of(3, 0): work.by("s3", search=PLAIN_BFS),
        path_of(4, 0): '{"cells": [{"cell_',
    }
    files[path_of(3, 0)].cells.append(new_code_cell("# <script>alert('mine')</script>"))
    (tmp_path / "all.zip").write_bytes(zipped(files))
    results = course / "marks/homework"

    marks = mark(course, tmp_path / "all.zip")
    assert [marks[f"s{n}"]["total"] for n in range(4)] == ["10", "10", "10", "6"]
    assert list(marks["s3"].values())[2:6] == ["6", "2", "0", "4"]
    assert ",".join(marks["s3"]) == "student,name,total,any_route,cheapest,trace,note"
    assert [row["total"] for row in marks.values() if "cut short" in row["note"]] == [""]
    assert {row["file"] for row in table(results / "not-marked.csv")} == {
        path_of(1, 0),
        path_of(4, 0),
    }

    (tmp_path / "roster.csv").write_bytes(roster)
    marks = mark(course, tmp_path / "all.zip", "--roster", tmp_path / "roster.csv")
    assert [marks[f"s{n}"]["total"] for n in range(6)] == ["10", "10", "10", "6", "", ""]
    assert [marks[f"s{n}"]["name"].lstrip("'") for n in range(6)] == NAMES
    assert marks["s2"]["name"].startswith("'=")
    assert marks["s5"]["note"] == "nothing was handed in"
    dialect = {moodle: ("utf-8-sig", ";"), blackboard: ("utf-16", "\t")}
    upload = table(results / "upload.csv", *dialect.get(path_of, ()))
    assert " ".join(row[column] for row in upload) == uploaded
    assert not [head for head in upload[0] if head.startswith("Quiz")]

    with zipfile.ZipFile(results / "feedback.zip") as pages:
        assert len(pages.namelist()) == 4
        if path_of is canvas:
            notebook = nbformat.reads(pages.read(f"{page}_feedback.ipynb"), 4)
            nbformat.validate(notebook)
            feedback = notebook.cells[0].source
        else:
            feedback = pages.read(f"{page}_feedback.html").decode()
    assert ">6 of 10<" in feedback
    assert "the cheapest route: not right yet" in feedback
    assert "&lt;script&gt;alert" in feedback
    assert "<script>alert" not in feedback
    assert "hidden_seeds" not in feedback

    report = (results / "report.html").read_text("utf-8")
    assert "<b>3</b>with full marks" in report
    assert report.count("<b>1</b> student") == 1
    assert "fewest moves" in report
    assert b64decode(re.search(r'base64,(.*?)"', report)[1]).startswith(b"<svg")

    add(course, "second")
    answer = read(course / "source/second/second.ipynb")
    (tmp_path / "all.zip").write_bytes(zipped({path_of(0, 0): answer}))
    second = mark(course, tmp_path / "all.zip", assignment="second")
    assert [row["total"] for row in second.values()] == ["10"]


def test_every_member_of_a_team_gets_its_mark_and_nobody_else_does(tmp_path, capsys):
    course = tmp_path / "course"
    set_up(course)
    Assignment(course, "homework").generate()
    # The group's number is that of Bo Li, who is in the other team.
    folder = "Team 1_503_assignsubmission_file"
    files = hand_in(course, {f"{folder}/homework.ipynb": Homework(course).by("120046")})

    def saved(*grades):
        text = worksheet("sk", "username marker", most="30,00", grades=grades, delimiter=";")
        return text.encode("cp1250")

    (tmp_path / "roster.csv").write_bytes(saved("", "", "", ""))
    marks = mark(course, files, "--roster", tmp_path / "roster.csv", "--encoding", "cp1250")
    assert {student: (row["name"], row["total"]) for student, row in marks.items()} == {
        "120045": ("Ján Kráľ", "10"),
        "120046": ("Žofia Kováčová", "10"),
        "120047": ("Bo Li", ""),
        "120048": ("Ugo Neri", ""),
    }
    assert "typed" not in marks["120045"]["note"]
    assert (course / "marks/homework/upload.csv").read_bytes() == saved("30", "30", "", "")
    with zipfile.ZipFile(course / "marks/homework/feedback.zip") as pages:
        assert pages.namelist() == [f"{folder}_feedback.html"]
    said = capsys.readouterr().out
    assert 'ids in "ID číslo"' in said
    assert "Allow updating records" in " ".join(said.split())
