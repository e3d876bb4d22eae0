"""The list of a class: Moodle's grading worksheet, Canvas's or Blackboard's marks, or any list."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from kkgames.classroom.submissions.senders import Platform
from kkgames.classroom.submissions.spreadsheets import Spreadsheet, read_sheet, squashed

_IDS = (
    *("ID number", "SIS User ID", "Student ID", "Student number", "Matriculation number"),
    *("Username", "SIS Login ID", "Login", "User ID"),
)
_PLAIN_IDS = ("ID", "Student")
_FIRST_NAMES = ("First name", "Given name", "Forename")
_LAST_NAMES = ("Last name", "Surname", "Family name")
_FULL_NAMES = ("Full name", "Name", "Student name")
_TITLES = (*_IDS, *_PLAIN_IDS, *_FIRST_NAMES, *_LAST_NAMES, *_FULL_NAMES, "Identifier")
_MOODLE_IDENTIFIER = re.compile(r"\D{5,}(\d+)")  # "Participant 501", in any language


@dataclass(frozen=True)
class RosterEntry:
    line: int
    key: str  # as `Sender.key` has it, or "" in a plain list
    name: str
    ids: dict[str, str] = field(compare=False)  # by the title of the column
    email_name: str  # what comes before the @, which at many places is the id


@dataclass(frozen=True)
class Roster:
    path: Path
    platform: Platform
    sheet: Spreadsheet
    entries: list[RosterEntry]


def id_key(student_id: str) -> str:
    """What two spellings of one id share. A spreadsheet drops the zeros in front of a number."""
    return re.sub(r"^0+(?=\d+$)", "", student_id.strip().casefold())


def read_roster(path: Path) -> Roster:
    sheet = read_sheet(path, _TITLES)
    platform = _platform_of(sheet)
    id_columns = [place for title in _IDS if (place := sheet.column(title)) is not None]
    if platform == Platform.PLAIN and not id_columns:
        id_columns = [p for title in _PLAIN_IDS if (p := sheet.column(title)) is not None][:1]
    entries = []
    for line, row in sheet.rows.items():
        ids = {sheet.heads[p]: _whole_id(row[p], path, line) for p in id_columns if row[p]}
        emails = [cell for cell in row if re.fullmatch(r"[^@\s]+@[^@\s]+", cell)]
        key = _whole_id(_key(platform, sheet, row), path, line)
        name = _name(platform, sheet, row)
        if platform == Platform.CANVAS and name in ("Student, Test", "Test Student"):
            continue  # Canvas's view as a student
        if key or (platform == Platform.PLAIN and (ids or emails)):
            entries.append(RosterEntry(line, key, name, ids, "".join(emails[:1]).partition("@")[0]))
    if not entries:
        raise ValueError(
            f"{path} lists no students. Give the platform's own export, or a table with the "
            f'columns "id" and "name"; its first row has: {", ".join(sheet.heads[:8])[:200]}'
        )
    _require_distinct(path, entries)
    return Roster(path, platform, sheet, entries)


def _platform_of(sheet: Spreadsheet) -> Platform:
    def has(*titles: str) -> bool:
        return all(sheet.column(title) is not None for title in titles)

    if has("ID", "Section") or has("ID", "SIS User ID") or has("ID", "SIS Login ID"):
        return Platform.CANVAS
    firsts = [row[0] for row in sheet.rows.values() if row]
    is_translated = sheet.column(*_IDS, *_FULL_NAMES) is None and len(sheet.heads) > 5
    if has("Identifier") or (is_translated and all(map(_MOODLE_IDENTIFIER.fullmatch, firsts))):
        return Platform.MOODLE
    if has("Username") and (has("Last Name", "First Name") or any("|" in h for h in sheet.heads)):
        return Platform.PLAIN if has("Email address") else Platform.BLACKBOARD
    return Platform.PLAIN


def _key(platform: Platform, sheet: Spreadsheet, row: list[str]) -> str:
    if platform == Platform.MOODLE:
        match = re.search(r"\d+$", row[sheet.column("Identifier") or 0])
        return match[0] if match else ""
    if platform == Platform.CANVAS:
        return row[sheet.column("ID") or 0]
    if platform == Platform.BLACKBOARD:
        return row[sheet.column("Username") or 0].casefold()
    return ""


def _name(platform: Platform, sheet: Spreadsheet, row: list[str]) -> str:
    full = sheet.column(*_FULL_NAMES)
    if full is None and sheet.column("ID", *_IDS) is not None:
        full = sheet.column("Student")
    if full is not None:
        return row[full]
    places = [sheet.column(*_FIRST_NAMES), sheet.column(*_LAST_NAMES)]
    if places == [None, None] and platform == Platform.MOODLE:
        return "".join(row[1:2])
    return " ".join(row[place] for place in places if place is not None).strip()


def _whole_id(text: str, path: Path, line: int) -> str:
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text):
        raise ValueError(
            f"{path}, line {line}: a spreadsheet has rounded an id to {text}; export the list "
            "again, and give it unopened"
        )
    if re.fullmatch(r"\d{1,3}([,. \u00a0\u202f]\d{3})+", text):
        return re.sub(r"\D", "", text)
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)


def _require_distinct(path: Path, entries: list[RosterEntry]) -> None:
    seen: dict[str, RosterEntry] = {}
    for entry in list(entries):
        key = entry.key or id_key(next(iter(entry.ids.values()), entry.email_name))
        first = seen.setdefault(key, entry)
        if squashed(first.name) != squashed(entry.name):
            raise ValueError(f"{path}: lines {first.line} and {entry.line} have one id, {key}")
        if first is not entry:
            entries.remove(entry)  # a student in two sections
