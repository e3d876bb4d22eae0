"""Who each student is: by the roster, else by the file's name, else by the id that they typed."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol

from kkgames.classroom.submissions.roster import RosterEntry, id_key, ids_of
from kkgames.classroom.submissions.senders import Platform, Sender
from kkgames.classroom.submissions.spreadsheets import squashed
from kkgames.course.homework.hidden import NO_ID
from kkgames.support.files import is_a_device
from kkgames.words import listed

_LONGEST_ID = 60


class ClassList(Protocol):
    """A roster, or what is remembered of one."""

    @property
    def platform(self) -> Platform: ...
    @property
    def entries(self) -> list[RosterEntry]: ...


@dataclass
class Identity:
    name: str
    student_id: str = ""  # what the work is marked against, where anything is known
    is_certain: bool = False  # or merely typed
    entry: RosterEntry | None = None
    notes: list[str] = field(default_factory=list)
    is_guessed: bool = False  # from a part of the file's name, or from what was typed


def identify(
    typed: Mapping[Sender, str | None], roster: ClassList | None
) -> dict[Sender, Identity]:
    """`typed` has the id in each sender's notebook, or None."""
    ids = {sender: "" if text in (None, NO_ID) else str(text) for sender, text in typed.items()}
    sure = {sender: _entry_of(sender, ids[sender], roster) for sender in ids}
    entries = dict(sure)
    for sender in (sender for sender in ids if not sure[sender]):
        guess = _guess_entry(sender, ids[sender], roster)
        entries[sender] = None if guess in sure.values() else guess
    columns = _id_columns(ids, entries)
    names_are_ids = _plain_names_are_ids(ids)
    identities = {}
    for sender, own in ids.items():
        entry = entries[sender]
        identity = Identity(entry.name or sender.name if entry else sender.name, entry=entry)
        known = [ids_of(entry)[title] for title in columns if title in ids_of(entry)]
        source = "the roster" if known else "the file's name"
        if sender.student_id:
            known.append(sender.student_id)
        elif sender.platform == Platform.PLAIN and names_are_ids:
            known += dict.fromkeys([_first_word(sender), sender.name.casefold()])
            identity.is_guessed = not entry and len(known) > 1
        identity.is_certain = bool(known)
        same = next((one for one in known if id_key(one) == id_key(own)), None)
        if same is not None:
            identity.student_id = own if len(own) > len(same) else same
        elif sender.team:
            identity.student_id = known[0] if known else ""
        else:
            identity.student_id = known[0] if known else own
            if known and own:
                identity.notes.append(f"typed the id {own}, but {source} says {known[0]}")
        if sender.team:
            identity.notes.append(f"team {sender.team}")
        if typed[sender] is not None and not own:
            identity.notes.append("typed no id")
        if roster and entry is None:
            identity.notes.append("not on the roster")
        elif entry and not sure[sender]:
            identity.is_guessed = True
            if same is None or not _shares_a_word(sender, entry):
                identity.notes.append(f"check that the file {sender.name} is this student's")
        identities[sender] = identity
    return identities


def listed_on(roster: ClassList) -> list[tuple[Sender, Identity]]:
    """Each student of the roster, as the sender that they would be."""
    found = []
    for entry in roster.entries:
        own = next(iter(entry.ids.values()), entry.email_name)
        if roster.platform == Platform.PLAIN:
            sender = Sender(Platform.PLAIN, own.casefold(), entry.name, own)
        else:
            sender = Sender(roster.platform, entry.key, entry.name)
        found.append((sender, Identity(entry.name, own, is_certain=bool(own), entry=entry)))
    return found


def flag_shared_ids(typed: Mapping[Sender, str | None], who: dict[Sender, Identity]) -> None:
    users: dict[str, list[Sender]] = defaultdict(list)
    for sender, text in typed.items():
        if text and text != NO_ID:
            users[id_key(text)].append(sender)
    for senders in users.values():
        for sender in senders:
            team = [one for one in senders if one == sender or one.team == sender.team != ""]
            if others := sorted(who[other].name for other in senders if other not in team):
                names = listed(others) if len(others) < 4 else f"{len(others)} others"
                who[sender].notes.append(f"typed the same id as {names}: {typed[sender]}")


def folder_names(who: dict[Sender, Identity]) -> dict[Sender, str]:
    """A distinct name in nbgrader for each: the id, where that is nobody else's."""

    def claim(sender: Sender) -> tuple[bool, bool, str, int, str]:
        identity, key = who[sender], sender.key
        return not identity.is_certain, identity.is_guessed, sender.platform, len(key), key

    names: dict[Sender, str] = {}
    taken: set[str] = set()
    for sender in sorted(who, key=claim):
        student_id = who[sender].student_id
        name = folder_name(student_id)
        if not student_id or len(name.encode()) > _LONGEST_ID or id_key(name) in taken:
            # After a ~, the notebook is marked against whatever id it holds.
            number = "" if sender.platform == Platform.PLAIN else _safe(sender.key)
            name = f"{_safe(student_id or who[sender].name)}~{number}"
            if not (student_id or number or who[sender].notes or is_a_device(name[:-1])):
                name = name.removesuffix("~") or name  # There is no id to ask for.
            while id_key(name) in taken:
                name += "~"
        names[sender] = name
        taken.add(id_key(name))
    return names


def folder_name(student_id: str) -> str:
    """An id as the name of a folder, on any system.

    >>> folder_name("s123"), folder_name("2026/17"), folder_name("..")
    ('s123', '2026%2F17', '%2E%2E')
    """

    def quoted(match: re.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in match[0].encode())

    name = re.sub(r"[^\w.@ -]|^[.@ -]+|[. ]+$", quoted, student_id)
    return re.sub("^.", quoted, name) if is_a_device(name) else name


def _safe(text: str) -> str:
    return re.sub(r"[^\w@-]+", " ", text[:30]).strip(" -@")


def _id_columns(
    ids: Mapping[Sender, str], entries: Mapping[Sender, RosterEntry | None]
) -> list[str]:
    """The roster's columns of ids, with the one that most students typed first."""
    votes: Counter[str] = Counter()
    for sender, entry in entries.items():
        for title, value in ids_of(entry).items():
            votes[title] += id_key(value) == id_key(ids[sender])
    return [title for title, count in votes.most_common() if count or title != "@"]


def _plain_names_are_ids(ids: Mapping[Sender, str]) -> bool:
    """`jsmith_work.ipynb` holds an id if that is what the class types, and else a mere name."""
    agree = [
        id_key(own) in (id_key(_first_word(sender)), id_key(sender.name))
        for sender, own in ids.items()
        if sender.platform == Platform.PLAIN and not sender.student_id and own
    ]
    return 2 * sum(agree) > len(agree)


def _first_word(sender: Sender) -> str:
    return sender.name.partition("_")[0].casefold()


def _having(student_id: str, entries: list[RosterEntry]) -> list[RosterEntry]:
    return [e for e in entries if id_key(student_id) in map(id_key, ids_of(e).values())]


def _entry_of(sender: Sender, typed: str, roster: ClassList | None) -> RosterEntry | None:
    """By the platform's number, an id in the file's name, or the whole name."""
    if roster is None:
        return None
    if sender.platform == roster.platform != Platform.PLAIN:
        return next((e for e in roster.entries if id_key(e.key) == id_key(sender.key)), None)
    name = squashed(sender.name)
    found = _having(sender.student_id or sender.name, roster.entries)
    found = found or [e for e in roster.entries if name in _spellings(e.name)]
    if len(found) > 1:
        found = _having(typed, found)
    elif not found and not sender.student_id:
        found = [e for e in _having(typed, roster.entries) if _is_part_of_name(sender, e)]
    return found[0] if len(found) == 1 else None


def _guess_entry(sender: Sender, typed: str, roster: ClassList | None) -> RosterEntry | None:
    """`ana_silva` may be the work of the login `ana`, and a typed id may be a friend's."""
    if roster is None or sender.student_id or sender.platform == roster.platform != Platform.PLAIN:
        return None
    if any(squashed(sender.name) in _spellings(entry.name) for entry in roster.entries):
        return None  # It is one of several with this name.
    found = (
        _having(_first_word(sender), roster.entries) if sender.platform == Platform.PLAIN else []
    )
    by_typed = _having(typed, roster.entries)
    found = [entry for entry in by_typed if _shares_a_word(sender, entry)] or found or by_typed
    return found[0] if len(found) == 1 else None


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())


def _words_of_entry(entry: RosterEntry) -> set[str]:
    return set(map(squashed, words_of(" ".join([entry.name, *ids_of(entry).values()]))))


def _is_part_of_name(sender: Sender, entry: RosterEntry) -> bool:
    words = set(map(squashed, words_of(sender.name)))
    return bool(words) and words <= _words_of_entry(entry)


def _shares_a_word(sender: Sender, entry: RosterEntry) -> bool:
    return any(word in squashed(sender.name) for word in _words_of_entry(entry) if len(word) > 1)


@cache
def _spellings(name: str) -> set[str]:
    """Canvas runs a name together with the surname first, wherever that may begin."""
    words = [squashed(word) for word in re.split(r"[\s,]+", name) if word]
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}
