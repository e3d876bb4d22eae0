"""Who each student is: by the roster, else by the file's name, else by the id that they typed."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from kkgames.classroom.submissions.roster import Roster, RosterEntry, id_key
from kkgames.classroom.submissions.senders import Platform, Sender
from kkgames.classroom.submissions.spreadsheets import squashed
from kkgames.course.homework.hidden import NO_ID
from kkgames.words import listed

_LONGEST_ID = 60


@dataclass
class Identity:
    name: str
    student_id: str = ""  # what the work is marked against, where anything is known
    is_certain: bool = False  # or merely typed
    entry: RosterEntry | None = None
    notes: list[str] = field(default_factory=list)


def identify(typed: Mapping[Sender, str | None], roster: Roster | None) -> dict[Sender, Identity]:
    """`typed` has the id in each sender's notebook, or None."""
    ids = {sender: "" if text in (None, NO_ID) else str(text) for sender, text in typed.items()}
    entries = {sender: _entry_of(sender, ids[sender], roster) for sender in ids}
    columns = _id_columns(ids, entries)
    names_are_ids = _plain_names_are_ids(ids)
    identities = {}
    for sender, own in ids.items():
        entry = entries[sender]
        identity = Identity(entry.name or sender.name if entry else sender.name, entry=entry)
        known = [_ids_of(entry)[title] for title in columns if title in _ids_of(entry)]
        source = "the roster" if known else "the file's name"
        if sender.student_id or (sender.platform == Platform.PLAIN and names_are_ids):
            known.append(sender.student_id or sender.key)
        identity.is_certain = bool(known)
        same = next((one for one in known if id_key(one) == id_key(own)), None)
        if same is not None:
            identity.student_id = own if len(own) > len(same) else same
        else:
            identity.student_id = known[0] if known else own
            if known and own:
                identity.notes.append(f"typed the id {own}, but {source} says {known[0]}")
        if typed[sender] is not None and not own:
            identity.notes.append("typed no id")
        if roster and entry is None:
            identity.notes.append("not on the roster")
        identities[sender] = identity
    return identities


def flag_shared_ids(typed: Mapping[Sender, str | None], who: dict[Sender, Identity]) -> None:
    users: dict[str, list[Sender]] = defaultdict(list)
    for sender, text in typed.items():
        if text and text != NO_ID:
            users[id_key(text)].append(sender)
    for senders in users.values():
        for sender in senders:
            if others := [who[other].name for other in senders if other != sender]:
                names = listed(others) if len(others) < 4 else f"{len(others)} others"
                who[sender].notes.append(f"typed the same id as {names}: {typed[sender]}")


def folder_names(who: dict[Sender, Identity], before: Mapping[Sender, str]) -> dict[Sender, str]:
    """A distinct name in nbgrader for each: the id, where that is nobody else's."""

    def claim(sender: Sender) -> tuple[bool, bool]:
        held = before.get(sender) == folder_name(who[sender].student_id)
        return not who[sender].is_certain, not held

    names: dict[Sender, str] = {}
    taken: set[str] = set()
    for sender in sorted(who, key=claim):
        student_id = who[sender].student_id
        name = folder_name(student_id)
        if not student_id or len(name.encode()) > _LONGEST_ID or name.casefold() in taken:
            # After a ~, the notebook is marked against whatever id it holds.
            number = "" if sender.platform == Platform.PLAIN else _safe(sender.key)
            name = f"{_safe(student_id or who[sender].name)}~{number}"
            if not student_id and not number and not who[sender].notes:
                name = name.removesuffix("~") or name  # There is no id to ask for.
            while name.casefold() in taken:
                name += "~"
        names[sender] = name
        taken.add(name.casefold())
    return names


def folder_name(student_id: str) -> str:
    """An id as the name of a folder, on any system.

    >>> folder_name("s123"), folder_name("2026/17"), folder_name("..")
    ('s123', '2026%2F17', '%2E%2E')
    """

    def quoted(match: re.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in match[0].encode())

    return re.sub(r"[^\w.@ -]|^[.@ -]+|[. ]+$", quoted, student_id)


def _safe(text: str) -> str:
    return re.sub(r"[^\w@-]+", " ", text[:30]).strip(" -@")


def _ids_of(entry: RosterEntry | None) -> dict[str, str]:
    if entry is None:
        return {}
    return entry.ids | ({"@": entry.email_name} if entry.email_name else {})


def _id_columns(
    ids: Mapping[Sender, str], entries: Mapping[Sender, RosterEntry | None]
) -> list[str]:
    """The roster's columns of ids, with the one that most students typed first."""
    votes: Counter[str] = Counter()
    for sender, entry in entries.items():
        for title, value in _ids_of(entry).items():
            votes[title] += id_key(value) == id_key(ids[sender])
    return [title for title, count in votes.most_common() if count or title != "@"]


def _plain_names_are_ids(ids: Mapping[Sender, str]) -> bool:
    """`jsmith_work.ipynb` holds an id if that is what the class types, and else a mere name."""
    agree = [
        id_key(sender.key) == id_key(own)
        for sender, own in ids.items()
        if sender.platform == Platform.PLAIN and not sender.student_id and own
    ]
    return 2 * sum(agree) > len(agree)


def _entry_of(sender: Sender, typed: str, roster: Roster | None) -> RosterEntry | None:
    if roster is None:
        return None
    if sender.platform == roster.platform != Platform.PLAIN:
        return next((e for e in roster.entries if id_key(e.key) == id_key(sender.key)), None)

    def having(student_id: str, entries: list[RosterEntry]) -> list[RosterEntry]:
        return [e for e in entries if id_key(student_id) in map(id_key, _ids_of(e).values())]

    found = having(sender.student_id or sender.name, roster.entries)
    if not found and sender.platform == Platform.PLAIN:
        found = having(sender.key, roster.entries)
    found = found or [e for e in roster.entries if squashed(sender.name) in _spellings(e.name)]
    if len(found) > 1:
        found = having(typed, found)
    elif not found and not sender.student_id:
        found = having(typed, roster.entries)
    return found[0] if len(found) == 1 else None


def _spellings(name: str) -> set[str]:
    """Canvas runs a name together with the surname first, wherever that may begin."""
    words = [squashed(word) for word in re.split(r"[\s,]+", name) if word]
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}
