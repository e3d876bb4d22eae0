"""Every member of a team has handed in its file, and nobody else has."""

from dataclasses import replace

import pytest

from kkgames.classroom.submissions.companions import companions_of
from kkgames.classroom.submissions.delivery import open_submissions
from kkgames.classroom.submissions.roster import TITLES
from kkgames.classroom.submissions.spreadsheets import read_sheet
from kkgames.classroom.submissions.teams import by_member, marked_id
from tests.classroom.marking.classes import zipped
from tests.classroom.submissions.exports import roster_of, worksheet

CANVAS = """\
Student,ID,SIS User ID,Section,Homework (9)
    Points Possible,,,,10
"Ruiz, Ana",71,s1,Group 1,
"Li, Bo",72,s2,Group 1,
"Day, Cy",73,s3,Group 1,
"""
GROUPS = """\
name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
"Ruiz, Ana",71,,,A,Group 1,5,
"Li, Bo",72,,,A,,,
"Day, Cy",73,,,A,Group 1,5,
"""


def moodle(*folders):
    return [f"{folder}_assignsubmission_file/h.ipynb" for folder in folders]


def with_teams(roster, text):
    (roster.path.parent / "teams.csv").write_text(text, "utf-8")
    return replace(roster, teams=read_sheet(roster.path.parent / "teams.csv", TITLES))


def split(roster, names):
    (roster.path.parent / "all.zip").write_bytes(zipped(dict.fromkeys(names, "")))
    with open_submissions(roster.path.parent / "all.zip") as delivery:
        return by_member(delivery, roster)


def files_of(roster, names):
    """By each student's key, the number of their file."""
    return {
        one.sender.key: names.index(str(one.file.path)) for one in split(roster, names).submissions
    }


@pytest.mark.parametrize("language", ["en", "it", "sk"])
@pytest.mark.parametrize("without", ["marker", "", "name username id email"])
def test_a_group_s_number_on_moodle_is_no_participant_s(tmp_path, language, without):
    roster = roster_of(tmp_path, worksheet(language, without))
    assert files_of(roster, moodle("Team 1_503")) == {"501": 0, "502": 0}


@pytest.mark.parametrize(
    ("first", "second", "folders"),
    [
        ("Li & Neri", "R_2", ["Li amp; Neri_503", "R 2_7"]),
        ("1", "2", ["1_2", "2_1"]),
        ("A+", "A", ["A+_7", "A_8"]),
        ("Team 1", "Default group", ["Team 1_7", "Default group"]),
    ],
)
def test_teams_are_found_under_the_names_that_moodle_gives_their_folders(
    tmp_path, first, second, folders
):
    roster = roster_of(tmp_path, worksheet("de", "", teams=[first, first, second, second]))
    assert files_of(roster, moodle(*folders)) == {"501": 0, "502": 0, "503": 1, "504": 1}


def test_an_older_moodle_gives_each_member_a_folder(tmp_path):
    roster = roster_of(tmp_path, worksheet("en", "username"))
    names = moodle("Team 2-Bo Li_503", "Team 2-Ugo Neri_504")
    assert files_of(roster, names) == {"503": 0, "504": 1}
    assert split(roster, names).submissions[0].sender.team_ids[::2] == ("120047", "120048")


@pytest.mark.parametrize(
    ("without", "folders", "words"),
    [
        ("team", ["Team 1_503"], "503 is Team 1, but in roster.csv it is Bo Li"),
        ("team", ["Ugo Neri_503"], "this assignment's own worksheet"),
        ("", ["Team 1_7", "Team Li_503"], "nobody in roster.csv is in the team Team Li"),
        ("", ["Team 1_7", "Team 1_8"], "two submissions"),
    ],
)
def test_a_worksheet_that_does_not_fit_the_zip_stops_the_marking(tmp_path, without, folders, words):
    with pytest.raises(ValueError, match=words):
        split(roster_of(tmp_path, worksheet("en", without)), moodle(*folders))


def test_students_who_work_alone_stay_as_they_are(tmp_path):
    roster = roster_of(tmp_path, worksheet("it", "team"))
    names = moodle("Eva Malá_9", "Žofia Nová_502", "Partecipante_503")
    assert files_of(roster, names) == {"9": 0, "502": 1, "503": 2}


def test_canvas_s_members_come_from_the_list_of_groups(tmp_path):
    roster = with_teams(roster_of(tmp_path, CANVAS), GROUPS)
    names = ["group1_71_9001_h.ipynb", "libo_72_9002_h.ipynb", "group1_71_9003_tools.py"]
    assert files_of(roster, names) == {"71": 0, "72": 1, "73": 0}
    beside = companions_of(split(roster, names))
    assert {sender.key for sender, files in beside.items() if "tools.py" in files} == {"71", "73"}
    with pytest.raises(ValueError, match="Li, Bo handed in for the team group1"):
        split(roster, ["group1_72_9001_h.ipynb"])


def test_without_that_list_the_members_are_asked_for_and_not_guessed(tmp_path):
    with pytest.warns(UserWarning, match="group1 .* --teams"):
        assert files_of(roster_of(tmp_path, CANVAS), ["group1_71_9001_h.ipynb"]) == {"71": 0}


@pytest.mark.parametrize("text", [None, "id,name\ns1,Ana Ruiz\ns2,Bo Li"])
def test_teams_are_asked_about_without_the_platform_s_roster_too(tmp_path, text):
    (tmp_path / "all.zip").write_bytes(zipped(dict.fromkeys(moodle("Team 1_7"), "")))
    with open_submissions(tmp_path / "all.zip") as delivery, pytest.warns(match="Team 1 .*--teams"):
        assert by_member(delivery, text and roster_of(tmp_path, text)) == delivery


def test_a_list_of_teams_serves_plain_names_too(tmp_path):
    roster = roster_of(tmp_path, "id,name\ns1,Ana Ruiz\ns2,Bo Li\ns3,Cy Day")
    teams = "Squadra;Nome\nRossi;Ruiz Ana\nRossi;Cy Day\n"
    names = ["rossi.ipynb", "s2.ipynb"]
    assert files_of(with_teams(roster, teams), names) == {"s1": 0, "s2": 1, "s3": 0}
    with pytest.raises(ValueError, match="line 3"):
        split(with_teams(roster, teams.replace("Cy", "Al")), names)


def test_every_member_is_told_that_the_team_s_file_is_no_notebook(tmp_path):
    roster = roster_of(tmp_path, worksheet("en", ""))
    delivery = split(roster, ["Team 1_503_assignsubmission_file/h.pdf"])
    assert [sender.key for sender in delivery.empty_handed()] == ["501", "502"]


@pytest.mark.parametrize(
    ("typed", "marked"), [("120046", "120046"), ("120047", "120045"), (None, "120045")]
)
def test_a_team_s_own_task_is_that_of_one_member_for_all(tmp_path, typed, marked):
    delivery = split(roster_of(tmp_path, worksheet("en", "username")), moodle("Team 1_7"))
    assert [marked_id(one.sender, typed) for one in delivery.submissions] == [marked, marked]
