"""A search as one HTML file, which steps through it with no Python and no network."""

import json
from html import escape
from pathlib import Path
from string import Template

from kkgames.drawing.legends import swatch
from kkgames.drawing.painters.svg import svg_pieces
from kkgames.drawing.search.search_pictures import SearchPictures
from kkgames.search.costs import format_cost
from kkgames.search.record import Record
from kkgames.search.storage.timeline import Snapshot
from kkgames.support.progress import progress

_MOST_FRAMES = 1000
_MOST_NODES_IN_ALL_FRAMES = 400_000  # which keeps the file to a few megabytes
_WAITING_SHOWN = 12


def page_of(pictures: SearchPictures) -> bytes:
    record = pictures.record
    steps = _steps_to_show(record)
    # Frames are much alike, so each piece of SVG is stored once, and a frame lists its pieces.
    numbers: dict[str, int] = {}
    frames = []
    for step in progress(steps, "Drawing", unit="frame"):
        snapshot = record.timeline.at(step)
        picture = pictures.at(snapshot)
        pieces = svg_pieces(picture, width=picture.box[2] * pictures.scale, title=record.title)
        frames.append(
            {
                "step": step,
                "sentence": record.sentence(step),
                "frontier": _frontier(record, snapshot),
                "pieces": [numbers.setdefault(piece, len(numbers)) for piece in pieces],
            }
        )
    data = json.dumps({"pieces": list(numbers), "frames": frames}, separators=(",", ":"))
    legend = (f"<li>{swatch(marks)}{escape(name)}</li>" for name, marks in pictures.legend())
    skipping = f"This page shows {len(steps):,} of the {record.length:,} steps."
    template = Template(Path(__file__).with_suffix(".html").read_text("utf-8"))
    page = template.substitute(
        title=escape(f"{record.title} from {record.problem.name(record.problem.start)}"),
        last=len(frames) - 1,
        legend="".join(legend),
        note=skipping if len(steps) < record.length else "",
        data=data.replace("<", r"\u003c"),  # so that no name can end the script
    )
    return page.encode(errors="replace")


def _steps_to_show(record: Record) -> list[int]:
    """Every step, or in a long search the end of every so many expansions."""
    most = min(max(_MOST_NODES_IN_ALL_FRAMES // len(record.problem.graph), 20), _MOST_FRAMES)
    if record.length <= most:
        return list(range(record.length))
    expansions = len(record.timeline.taken)
    ends = map(record.step_after, range(1, expansions, expansions // most + 1))
    return sorted({0, *ends, record.length - 1})


def _frontier(record: Record, snapshot: Snapshot) -> str:
    assert record.algorithm is not None
    waiting = [
        f"{record.node_name(entry)}: {format_cost(record.timeline.numbers[entry][-1])}"
        for entry in snapshot.frontier[:_WAITING_SHOWN].tolist()
    ]
    if len(snapshot.frontier) > len(waiting):
        waiting.append(f"and {len(snapshot.frontier) - len(waiting):,} more")
    return f"{record.algorithm.frontier.title()}, next first: {'; '.join(waiting) or 'empty'}"
