"""A team's submission, as that of each of its members.

Moodle names it by the group's name and number, and Canvas by the group's name and one member's
number. Only the roster, or a list of the teams, says who else is in it.
"""

import html
import re
import warnings
from collections import Counter, defaultdict
from dataclasses import replace

from kkgames.classroom.submissions.columns import whole_id
from kkgames.classroom.submissions.delivery import Delivery, Submission
from kkgames.classroom.submissions.roster import Roster, RosterEntry, id_key, ids_of
from kkgames.classroom.submissions.senders import Platform, Sender
from kkgames.classroom.submissions.spreadsheets import Spreadsheet, number_in, squashed
from kkgames.words import listed

Teams = dict[str, list[RosterEntry]]

_WITH_TEAMS = (Platform.MOODLE, Platform.CANVAS)
_LIST_OF_TEAMS = (
    "give --teams with a table of who is in which (in Canvas: People, the group set, Download "
    "Course Roster CSV)"
)


def marked_id(member: Sender, typed: str | None) -> str:
    """A team's own task is that of the member whose id it typed, or else that of its first."""
    is_a_members = id_key(typed or "") in map(id_key, member.team_ids)
    return (typed or "") if is_a_members or not member.team_ids else member.team_ids[0]


def by_member(delivery: Delivery, roster: Roster | None) -> Delivery:
    """The same files, where each member of a team has handed in the team's."""
    empty_handed = delivery.empty_handed()
    senders = [one.sender for one in delivery.submissions] + list(empty_handed)
    members: dict[Sender, list[Sender]] = {}
    if roster:
        members, rest, teams = _members_by_sender(senders, roster)
        _ask_about_the_rest(rest, teams, roster)
    if not members:
        _ask_if_they_are_teams(senders, roster)
        return delivery
    served = {sender for sender in senders if sender not in members}
    submissions = [
        Submission(member, one.file)
        for one in delivery.submissions
        for member in members.get(one.sender, [one.sender])
    ]
    left_over = []
    for left in delivery.left_over:
        if left.sender is None or left.sender not in members:
            left_over.append(left)
        else:  # A file is listed once, unless it is all that the members have.
            owners = members[left.sender][: None if left.sender in empty_handed else 1]
            left_over += [replace(left, sender=member) for member in owners]
    everyone = Counter([*served, *(member for team in members.values() for member in team)])
    if twice := [sender.name for sender, count in everyone.items() if count > 1]:
        raise ValueError(
            f"{twice[0]} would have the marks of two submissions. Put them in one team only, or "
            "leave one submission out of the zip"
        )
    return Delivery(submissions, left_over, delivery.other_files)


def members_of(senders: list[Sender], roster: Roster) -> dict[Sender, list[Sender]]:
    """Of those senders that are teams which the roster knows."""
    return _members_by_sender(senders, roster)[0]


def _members_by_sender(
    senders: list[Sender], roster: Roster
) -> tuple[dict[Sender, list[Sender]], dict[Sender, RosterEntry | None], Teams]:
    """The members; the senders who are neither a student nor a known team; and the teams."""
    by_key = {id_key(entry.key): entry for entry in roster.entries}
    entries = {
        sender: by_key.get(id_key(sender.key)) if sender.platform == roster.platform else None
        for sender in senders
    }
    doubtful = {
        sender: entry
        for sender, entry in entries.items()
        if (roster.teams or sender.platform in _WITH_TEAMS)
        and not _is_a_persons(sender, entry, roster)
    }
    # Moodle's zip is all of teams or all of students, and its worksheet also names the markers.
    is_of_students = roster.platform == Platform.MOODLE and any(
        entry and sender not in doubtful for sender, entry in entries.items()
    )
    teams = {} if is_of_students and not roster.teams else _teams(doubtful, roster)
    members = {}
    for sender, entry in doubtful.items():
        if team := _team_of(sender, entry, teams):
            has_own_folder = entry and squashed(sender.name) == squashed(team + entry.name)
            own = [entry] if entry and has_own_folder else teams[team]
            members[sender] = [_member(sender, one, team, teams[team], roster) for one in own]
    return members, {s: e for s, e in doubtful.items() if s not in members}, teams


def _is_a_persons(sender: Sender, entry: RosterEntry | None, roster: Roster) -> bool:
    """Whether the file's name is the name of a student, or Moodle's word for a hidden one."""
    if entry and roster.layout.key is not None:
        number = roster.sheet.rows[entry.line][roster.layout.key]
        return _spells(sender.name, entry.name) or squashed(number) == squashed(
            sender.name + sender.key
        )
    return any(
        _spells(sender.name, one.name)
        or id_key(sender.student_id) in map(id_key, ids_of(one).values())
        for one in roster.entries
    )


def _spells(text: str, name: str) -> bool:
    """Whether it is the words of the name, run together from any of them on."""
    letters = squashed(name)
    return len(squashed(text)) == len(letters) > 0 and squashed(text) in letters * 2


def _is_called(sender: Sender, entry: RosterEntry | None, team: str) -> bool:
    """Moodle leaves "amp;" of an &. Before 4.1 each member had a folder, "Team-Name"."""
    ends = ["", entry.name] if entry and sender.platform == Platform.MOODLE else [""]
    spellings = {squashed(one + end) for one in (team, html.escape(team, False)) for end in ends}
    return sender.name == team or squashed(sender.name) in spellings - {""}


def _teams(senders: dict[Sender, RosterEntry | None], roster: Roster) -> Teams:
    """By the column that holds most of the senders' names."""
    sheet = roster.teams or roster.sheet

    def merit(place: int) -> tuple[int, int]:
        names = set(filter(None, sheet.cells(place)))
        found = sum(any(_is_called(*pair, name) for name in names) for pair in senders.items())
        return found, -len(names)

    place = max(_columns_of_teams(roster), key=merit, default=None)
    if place is None or not merit(place)[0]:
        return {}
    teams: Teams = defaultdict(list)
    by_line = {entry.line: entry for entry in roster.entries}
    for line, row in sheet.rows.items():
        if row[place]:
            entry = _listed_on(line, sheet, roster) if roster.teams else by_line.get(line)
            if entry and entry not in teams[row[place]]:
                teams[row[place]].append(entry)
    return {team: entries for team, entries in teams.items() if entries}


def _columns_of_teams(roster: Roster) -> list[int]:
    """Those that may name teams. A team called A or 7 is not section A, nor all who scored 7."""
    if roster.teams:
        return list(range(len(roster.teams.heads)))
    sheet, layout = roster.sheet, roster.layout
    places = [p for p in range(len(sheet.heads)) if p not in (layout.key, *layout.names)]
    if roster.platform == Platform.MOODLE:
        return [place for place in places if place < (layout.grade or len(sheet.heads))]
    return [
        place
        for place in places
        if place not in (*layout.ids, sheet.column("Section", "Sections"))
        and any(cell and number_in(cell) is None for cell in sheet.cells(place))
    ]


def _listed_on(line: int, teams: Spreadsheet, roster: Roster) -> RosterEntry:
    """The student on a line of the list of teams: by Canvas's number, an id, or the name."""
    row, number = teams.rows[line], teams.column("canvas_user_id")
    cells = {id_key(whole_id(cell).partition("@")[0]) for cell in row if cell}
    if number is not None and roster.platform == Platform.CANVAS:
        found = [entry for entry in roster.entries if entry.key == row[number]]
    else:
        found = [e for e in roster.entries if cells & set(map(id_key, ids_of(e).values()))]
        found = found or [e for e in roster.entries if any(_spells(c, e.name) for c in row)]
    if len(found) != 1:
        raise ValueError(
            f"--teams, line {line}: {len(found) or 'none'} of the students of {roster.path.name} "
            f"may be {', '.join(filter(None, row))[:80]}. Give the id there, or remove the line"
        )
    return found[0]


def _team_of(sender: Sender, entry: RosterEntry | None, teams: Teams) -> str | None:
    found = [team for team in teams if _is_called(sender, entry, team)]
    if found and entry and sender.platform == Platform.CANVAS:
        found = [team for team in found if entry in teams[team]]
        if not found:
            raise ValueError(
                f"{entry.name} handed in for the team {sender.name}, but is not listed in it. "
                "Give --teams the list of this assignment's teams"
            )
    if len(found) > 1:
        exact = [team for team in found if team.replace("_", " ") == sender.name]
        if len(exact) != 1:
            raise ValueError(f"{sender.name} may be {listed(found)}: rename one of these teams")
        return exact[0]
    return found[0] if found else None


def _member(
    sender: Sender, entry: RosterEntry, team: str, everyone: list[RosterEntry], roster: Roster
) -> Sender:
    own_id = next(iter(ids_of(entry).values()), "")
    has_key = sender.platform == roster.platform != Platform.PLAIN
    return replace(
        sender,
        key=entry.key if has_key else (own_id or entry.name).casefold(),
        name=entry.name or own_id,
        student_id="" if has_key else own_id,
        team=team,
        team_ids=tuple(
            one
            for member in everyone
            if member.ids or not has_key
            for one in ids_of(member).values()
        ),
    )


def _ask_about_the_rest(
    senders: dict[Sender, RosterEntry | None], teams: Teams, roster: Roster
) -> None:
    """Of those that have the name neither of their student nor of a known team."""
    if roster.teams and senders and not teams:
        raise ValueError("no team of --teams has its name on a submission; is it the right list?")
    unknown = []
    for sender, entry in senders.items():
        is_strange = entry is not None and not _shares_a_word(sender.name, entry.name)
        if sender.platform == roster.platform == Platform.MOODLE and teams and not roster.teams:
            raise ValueError(
                f"nobody in {roster.path.name} is in the team {sender.name}. Download the "
                "worksheet again, with all participants"
            )
        if entry and is_strange and sender.platform == Platform.MOODLE:
            raise ValueError(
                f"in the zip {sender.key} is {sender.name}, but in {roster.path.name} it is "
                f"{entry.name}. Give this assignment's own worksheet, which for teams has a column "
                "of groups. If the name is only misspelt, give --encoding"
            )
        if entry and is_strange and sender.platform == Platform.CANVAS:
            unknown.append(f"{sender.name} ({entry.name})")
    if unknown:
        warnings.warn(
            f"{listed(unknown[:3])}{' and others' * (len(unknown) > 3)}: the file is not named "
            "after the student, so it may be a team's. Only that student gets its mark. For the "
            f"other members, {_LIST_OF_TEAMS}",
            stacklevel=1,
        )


def _ask_if_they_are_teams(senders: list[Sender], roster: Roster | None) -> None:
    """Where most names in a platform's zip have a digit, or are nobody's on the roster."""
    entries = roster.entries if roster else []
    keys = {entry.key for entry in entries}

    def is_no_persons(sender: Sender) -> bool:
        if sender.platform not in _WITH_TEAMS or sender.key in keys or sender.name == sender.key:
            return False
        if not entries:
            return any(map(str.isdigit, sender.name))
        return not any(_shares_a_word(sender.name, entry.name) for entry in entries)

    names = [sender.name for sender in senders if is_no_persons(sender)]
    if 2 * len(names) > len(senders):
        warnings.warn(
            f"{names[0]} looks like a team, whose members are not known. For each to get the "
            f"mark, give Moodle's worksheet as --roster; or beside a roster, {_LIST_OF_TEAMS}",
            stacklevel=1,
        )


def _shares_a_word(text: str, name: str) -> bool:
    """A name may have changed a little, or have lost its letters in a spreadsheet."""
    words = [squashed(word) for word in re.split(r"[\s,-]+", name)]
    return "?" in name or not any(words) or any(word and word in squashed(text) for word in words)
