"""The entrants in a zip or folder of submissions, each with the code that they handed in."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from kkgames.classroom.submissions.delivery import File, LeftOver, open_submissions
from kkgames.classroom.submissions.senders import Sender
from kkgames.games.tournament.round_robin import distinct
from kkgames.games.tournament.seat import PLAYER
from kkgames.support.files import text_of

_MOST_LETTERS = 2_000_000
_DEFINES_PLAYER = re.compile(rf"def +{PLAYER}\b|\b{PLAYER} *=")


@dataclass(frozen=True)
class Entrant:
    """`cells` is a notebook's code, or a whole .py file. `fault` says why there is none."""

    name: str
    file: str
    cells: tuple[str, ...] = ()
    fault: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)  # handed in beside it


def read_entrants(source: Path, results: Path) -> tuple[list[Entrant], list[LeftOver]]:
    """An entrant for each student, whatever they handed in, and the files that are no entry.

    The folder of `results` may lie among the submissions, with a notebook from an earlier run.
    """
    ours = (results / "review.ipynb").resolve()
    found: dict[Sender, tuple[str, tuple[str, ...], str]] = {}
    with open_submissions(source, (".ipynb", ".py"), fits=_defines_player) as delivery:
        for submission in delivery.submissions:
            path = str(submission.file.path)
            if (source / path).resolve() == ours:
                continue
            try:
                found[submission.sender] = path, _cells_in(submission.file), ""
            except ValueError as error:
                found[submission.sender] = path, (), str(error)
    if not found:
        raise ValueError(f"{source} holds no notebook and no .py file")
    left_over = list(delivery.left_over)
    for sender, (first, *_) in delivery.empty_handed().items():
        found[sender] = str(first.path), (), f"{first.path.name} is {first.reason}"
        left_over.remove(first)
    names = _names(list(found))
    entrants = [Entrant(name, *entry) for name, entry in zip(names, found.values(), strict=True)]
    return entrants, left_over


def _names(senders: list[Sender]) -> list[str]:
    """Two students of one name are told apart by the platform's number for each."""
    counts = Counter(sender.name for sender in senders)
    return distinct(
        [f"{one.name} ({one.key})" if counts[one.name] > 1 else one.name for one in senders]
    )


def _defines_player(data: bytes) -> bool:
    return bool(_DEFINES_PLAYER.search(text_of(data)))


def _cells_in(file: File) -> tuple[str, ...]:
    text = text_of(file.read())
    # A notebook that was renamed to .py is a notebook still.
    if ".ipynb" in file.path.name.lower() or text.lstrip().startswith("{"):
        cells = _code_cells(text)
    else:
        cells = [text]
    if sum(map(len, cells)) > _MOST_LETTERS:
        raise ValueError(f"it has more than {_MOST_LETTERS:,} characters of code")
    return tuple(re.sub(r"\r\n?", "\n", cell).rstrip("\x1a") for cell in cells)


def _code_cells(text: str) -> list[str]:
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("it is not a whole notebook, as Jupyter saves one") from None
