"""What is remembered of each student between runs, so that a run can go on where it stopped."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from kkgames.classroom.marking.course_folder import digest
from kkgames.classroom.marking.grading import Cause, cause_from_json
from kkgames.classroom.submissions.senders import Platform, Sender
from kkgames.support.files import write_file

FOLDER = ".records"
BY_NBGRADER = "nbgrader autograde"  # in place of a fingerprint, for marks that it gave


@dataclass
class LastGrading:
    """What came of grading. The marks themselves are in nbgrader's gradebook."""

    fingerprint: str = ""  # of the tests and the notebook
    failure: str = ""  # why there are no marks
    notes: list[str] = field(default_factory=list)
    causes: dict[str, Cause] = field(default_factory=dict)  # by part
    stopped_at: str = ""  # the limits and the Python, where others may give another result
    page_fingerprint: str = ""  # of the marks and comments on a page that version 1 wrote
    judged_on: str = ""  # a digest of all else that the judge had; "" where no judge gave the marks

    @property
    def is_from_version_1(self) -> bool:
        return bool(self.fingerprint) and not self.judged_on


@dataclass
class StudentRecord:
    sender: Sender
    student: str = ""  # the name in nbgrader, and in marks.csv
    file: str = ""  # within the zip; "" where nothing was handed in
    received: str = ""  # the digest of that file
    written: str = ""  # the digest of the mended copy that was last put in submitted/
    is_submitted: bool = False  # whether that was a copy of this very file
    companions: dict[str, str] = field(default_factory=dict)  # the digest of each file beside it
    typed: str | None = None
    unreadable: str = ""  # why the file cannot be graded
    notes: list[str] = field(default_factory=list)  # on the file
    outcome: LastGrading = field(default_factory=LastGrading)
    total_by_hand: float | None = None


def _path(results: Path, sender: Sender) -> Path:
    return results / FOLDER / f"{digest(sender.platform, sender.key)}.json"


def save(results: Path, record: StudentRecord) -> None:
    write_file(_path(results, record.sender), json.dumps(asdict(record)).encode(), overwrite=True)


def forget(results: Path, record: StudentRecord) -> None:
    _path(results, record.sender).unlink(missing_ok=True)


def load_all(results: Path) -> dict[Sender, StudentRecord]:
    records = {}
    for path in sorted((results / FOLDER).glob("*.json")):
        try:
            fields = json.loads(path.read_bytes())
        except ValueError:
            continue  # The power failed while it was written, so this student is marked again.
        sender, outcome = fields.pop("sender"), fields.pop("outcome")
        sender = Sender(**sender | {"platform": Platform(sender["platform"])})
        causes = {part: cause_from_json(cause) for part, cause in outcome.pop("causes").items()}
        records[sender] = StudentRecord(
            sender, outcome=LastGrading(**outcome, causes=causes), **fields
        )
    return records
