"""Which of a student's attempts counts: the last by the platform's evidence, in any order."""

from collections import defaultdict
from dataclasses import replace

from kkgames.classroom.marking.record.entries import HandedIn
from kkgames.classroom.submissions.senders import Platform


def last_attempt(handed_in: list[HandedIn]) -> tuple[HandedIn, list[str]]:
    """The attempt, and notes on the choice. `handed_in` is in the order of the record."""
    same_file = defaultdict(list)
    for one in handed_in:
        same_file[one.sender.platform, one.sender.attempt, one.received or one.path].append(one)
    attempts = list(map(_as_one, same_file.values()))

    def lateness(one: HandedIn) -> tuple[str, bool, int]:
        return _date(one), not one.is_passed_over, attempts.index(one)

    lasts = []
    for platform in {one.sender.platform for one in attempts}:
        there = [one for one in attempts if one.sender.platform == platform]
        if platform == Platform.BLACKBOARD:  # which alone says what an attempt was
            date = max(one.sender.attempt for one in there)
            there = [one for one in there if one.sender.attempt == date]
        lasts.append(max(_readable(there), key=lambda one: (one.sender.attempt, lateness(one))))
    last = max(_readable(lasts), key=lateness)

    notes = []
    readable = {one.received for one in attempts if one.received and not one.unreadable}
    others = [one for one in attempts if one.received != last.received and not one.is_passed_over]
    if len(readable) > 1 and not last.unreadable:
        notes.append(f"the last of {len(readable)} attempts")
        if any(_date(one) == _date(last) and one.sender.attempt == "" for one in others):
            notes.append("their dates are the same, so the one that came last counts")
        if any(one.received and not _date(one) and not one.sender.attempt for one in others):
            notes.append("the one that version 1 marked has no date: if it is later, give its zip")
    elif readable and last.unreadable:
        notes.append("an earlier attempt can be marked, and is in the record")
    for one in sorted(others, key=lateness)[-1:]:
        if one.unreadable and not last.unreadable and lateness(one) > lateness(last):
            notes.append(f"a later file is not marked: {one.unreadable}")
    copies = (one.notebook for one in handed_in if one.received == last.received and one.notebook)
    return replace(last, notebook=next(copies, "")), notes


def _as_one(sightings: list[HandedIn]) -> HandedIn:
    """One file that came in several zips, perhaps without the files beside it.

    Copying a file may give it a new date, so the first one holds. But Moodle's zip has only what
    stands at the time, so there a student has gone back to this file.
    """
    sightings = sorted(sightings, key=lambda one: one.saved)
    dates = [one.saved for one in sightings if one.saved] or [""]
    return replace(
        sightings[-1],
        saved=dates[-1] if sightings[-1].sender.platform == Platform.MOODLE else dates[0],
        files={name: file for one in sightings for name, file in one.files.items()},
        is_passed_over=all(one.is_passed_over for one in sightings),
    )


def _readable(attempts: list[HandedIn]) -> list[HandedIn]:
    return [one for one in attempts if one.received and not one.unreadable] or attempts


def _date(one: HandedIn) -> str:
    """Digits from the year down, which sort as the dates do."""
    text = one.sender.attempt if one.sender.platform == Platform.BLACKBOARD else one.saved
    return "".join(filter(str.isdigit, text))
