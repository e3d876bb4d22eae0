"""Whose file is whose, in the zips that platforms and people make."""

import pytest

from kkgames.classroom.submissions.companions import companions_of
from kkgames.classroom.submissions.delivery import open_submissions
from kkgames.classroom.submissions.same_student import account_of
from kkgames.classroom.submissions.senders import Platform, Sender
from tests.classroom.marking.classes import zipped


def taken(tmp_path, files, **options):
    """The content that is taken for each (key, name, id). No file may go unaccounted for."""
    (tmp_path / "all.zip").write_bytes(zipped(files))
    with open_submissions(tmp_path / "all.zip", (".ipynb", ".py"), **options) as delivery:
        assert len(delivery.submissions) + len(delivery.left_over) == len(files)
        return {
            (one.sender.key, one.sender.name, one.sender.student_id): one.file.read().decode()
            for one in delivery.submissions
        }


def test_moodle_tells_namesakes_apart_with_or_without_folders(tmp_path):
    assert taken(
        tmp_path,
        {
            "Zoe\u0308 Li_501_assignsubmission_file/homework (1).ipynb": "second",
            "Zoe\u0308 Li_501_assignsubmission_file/homework.ipynb": "first",
            "Zoë Li_502_assignsubmission_file_/homework.ipynb": "namesake",
            "Al B_503_assignsubmission_file_my_1_2_work.ipynb.txt": "flat",
            "Al B_503_assignsubmission_onlinetext/onlinetext.html": "",
            "Cy_504_assignsubmission_file/work.zip": zipped({"a/b.ipynb": "zipped"}),
            "__MACOSX/Al B_503_assignsubmission_file/._a.ipynb": "",
        },
    ) == {
        ("501", "Zoë Li", ""): "second",
        ("502", "Zoë Li", ""): "namesake",
        ("503", "Al B", ""): "flat",
        ("504", "Cy", ""): "zipped",
    }


def test_canvas_s_last_attempt_has_the_highest_file_number(tmp_path):
    assert taken(
        tmp_path,
        {
            "lizoë_LATE_71_1000_homework-1.ipynb": "second",
            "lizoë_71_999_homework.ipynb": "first",
            "lizoë_72_5_12_13_a.py": "namesake",
            "anon_aB3x9_6_a.ipynb": "anonymous",
            "bal_73_7_work.zip": zipped({"b.ipynb": "zipped"}),
        },
    ) == {
        ("71", "lizoë", ""): "second",
        ("72", "lizoë", ""): "namesake",
        ("anon_aB3x9", "anon_aB3x9", ""): "anonymous",
        ("73", "bal", ""): "zipped",
    }


def test_blackboard_s_titles_and_usernames_may_hold_underscores(tmp_path):
    assert taken(
        tmp_path,
        {
            "Work_1_s1_attempt_2026-03-02-09-00-00_a.ipynb": "second",
            "Work_1_s1_attempt_2026-03-01-10-00-00_z9.ipynb": "first",
            "Work_1_s1_attempt_2026-03-02-09-00-00.txt": "receipt",
            "Work_1_j_li_attempt_2026-03-01-10-00-00_a.ipynb": "other",
        },
    ) == {("s1", "s1", "s1"): "second", ("j_li", "j_li", "j_li"): "other"}


@pytest.mark.parametrize(
    ("names", "senders"),
    [
        (["s1_a.ipynb", "s2.ipynb", "s3/hw1.ipynb", "homework_s4.ipynb"], "s1 s2 s3 s4"),
        (["week 3/ann_my work (1).ipynb", "week 3/bo_my work.ipynb"], "ann bo"),
        (["ana_ruiz.py", "ana_silva.py", "bo_li.py"], "ana_ruiz ana_silva bo_li"),
        (["cs101_ann.py", "cs101_bo.py", "cs101_cy.py"], "ann bo cy"),
        (["cs101/s1.ipynb", "cs101/s2.ipynb"], "s1 s2"),
        (["all/ann/05-two-players.ipynb", "all/bo/05-two-players.ipynb"], "ann bo"),
        (["submitted/s1/homework/homework.ipynb"], "s1"),
        (["s1_2026_03_01.ipynb", "1234567_1_2_a.ipynb"], "1234567 s1"),
        (["team_1.py", "team_2.py", "entrant_008.ipynb"], "entrant_008 team_1 team_2"),
        (["player1.py", "player2.py", "player3.py"], "player1 player2 player3"),
    ],
)
def test_plain_names(tmp_path, names, senders):
    assert [name for _, name, _ in taken(tmp_path, dict.fromkeys(names, ""))] == senders.split()


def test_of_several_files_one_that_fits_is_taken(tmp_path):
    files = {"s1/a.ipynb": "homework", "s1/b2.ipynb": "lesson", "s2/a.ipynb": "other"}
    assert taken(tmp_path, files, fits=b"homework".__eq__)["s1", "s1", "s1"] == "homework"


def test_a_name_in_utf_8_that_the_zip_does_not_declare(tmp_path):
    data = zipped({"nuXXez_71_9_a.ipynb": ""}).replace(b"XX", "ñ".encode())
    (tmp_path / "all.zip").write_bytes(data)
    with open_submissions(tmp_path / "all.zip") as delivery:
        assert delivery.submissions[0].sender.name == "nuñez"


def test_a_student_without_a_notebook_is_not_lost(tmp_path):
    for name in "s1_work.pdf", "s2_work.pdf", "s2_work.ipynb", "notes.txt":
        (tmp_path / name).touch()
    with open_submissions(tmp_path) as delivery:
        assert [sender.name for sender in delivery.empty_handed()] == ["s1"]


def test_half_a_zip_is_refused(tmp_path):
    (tmp_path / "all.zip").write_bytes(zipped({"s1.ipynb": "x" * 100})[:80])
    with pytest.raises(ValueError, match="nor a whole zip"), open_submissions(tmp_path / "all.zip"):
        pass


@pytest.mark.parametrize(
    "names",
    [
        ["Al_5_assignsubmission_file/a.ipynb", "Al_5_assignsubmission_file/my_tools.py"],
        ["Al_5_assignsubmission_file_a.ipynb", "Al_5_assignsubmission_file_my_tools.py"],
        ["al_71_998_a.ipynb", "al_71_999_my_tools.py"],
        ["al_71_998_a-1.ipynb", "al_71_1000_my_tools-1.py"],
        [f"Work_1_al_attempt_2026-03-02-09-00-00_{name}" for name in ("a.ipynb", "my_tools.py")],
        ["a1_work.ipynb", "a1_my_tools.py"],
        ["a1/week/work.ipynb", "a1/week/my_tools.py"],
        ["Al Ruiz/work.ipynb", "Al Ruiz/my_tools (1).py"],
    ],
)
def test_a_file_beside_a_notebook_has_its_own_name_again_and_is_nobody_elses(tmp_path, names):
    others = {
        "z9.ipynb": "",
        "al_71_5_my_tools.py": "of an earlier attempt",
        "Work_1_al_attempt_2026-03-01-09-00-00_my_tools.py": "of an earlier attempt",
        "roster.csv": "",
    }
    (tmp_path / "all.zip").write_bytes(zipped(others | dict.fromkeys(names, "mine")))
    with open_submissions(tmp_path / "all.zip") as delivery:
        found = companions_of(delivery)
        own, other = (found[one.sender] for one in delivery.submissions)
        assert own["my_tools.py"].read() == b"mine"
        assert "roster.csv" not in own
        assert other == {}


def test_a_students_zip_keeps_its_folders_but_reaches_nothing_outside(tmp_path):
    inner = {"hw/a.ipynb": "", "hw/data/x.csv": "", "hw/../../up.py": "", "hw/c:x.py": ""}
    (tmp_path / "all.zip").write_bytes(zipped({"al_71_9_work.zip": zipped(inner)}))
    with open_submissions(tmp_path / "all.zip") as delivery:
        assert [list(files) for files in companions_of(delivery).values()] == [["data/x.csv"]]


def test_a_file_that_is_named_after_the_assignment_names_nobody():
    def accounts(name):
        sender = Sender(Platform.PLAIN, name.casefold(), name)
        return {account_of(sender, None, file, "states") for file in ("one", "another")}

    assert (len(accounts("States")), len(accounts("Ana Ruiz"))) == (2, 1)
