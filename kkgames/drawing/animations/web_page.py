"""A search as one HTML file, which steps through it with no Python and no network."""

import json
from html import escape
from pathlib import Path
from string import Template

from kkgames.drawing.legends import swatch
from kkgames.drawing.painters.svg import svg_pieces
from kkgames.drawing.search.search_pictures import SearchPictures
from kkgames.search.costs import format_cost
from kkgames.search.explain import headings
from kkgames.search.explain.sentences import sentence
from kkgames.search.record import Record
from kkgames.search.storage.timeline import Snapshot
from kkgames.support.progress import progress
from kkgames.words import say, say_count, say_in

_MOST_FRAMES = 1000
_MOST_NODES_IN_ALL_FRAMES = 400_000  # which keeps the file to a few megabytes
_WAITING_SHOWN = 12


def page_of(pictures: SearchPictures) -> bytes:
    record = pictures.record
    steps = _steps_to_show(record)
    # Frames are much alike, so each piece of SVG is stored once, and a frame lists its pieces.
    numbers: dict[str, int] = {}
    frames = []
    for step in progress(steps, say_in("a progress bar", "Drawing")):
        snapshot = record.timeline.at(step)
        picture = pictures.at(snapshot)
        pieces = svg_pieces(
            picture, width=picture.box[2] * pictures.scale, title=record.shown_title
        )
        frames.append(
            {
                "count": say("Step {step} of {last}", step=step, last=steps[-1]),
                "sentence": sentence(record, step),
                "frontier": _frontier(record, snapshot),
                "pieces": [numbers.setdefault(piece, len(numbers)) for piece in pieces],
            }
        )
    data = json.dumps({"pieces": list(numbers), "frames": frames}, separators=(",", ":"))
    legend = (f"<li>{swatch(marks)}{escape(name)}</li>" for name, marks in pictures.legend())
    skipping = say_count(
        "This page shows {shown:,} of the {count:,} step.",
        "This page shows {shown:,} of the {count:,} steps.",
        record.length,
        shown=len(steps),
    )
    template = Template(Path(__file__).with_suffix(".html").read_text("utf-8"))
    page = template.substitute(
        {name: escape(label) for name, label in _labels(record).items()},
        last=len(frames) - 1,
        legend="".join(legend),
        note=escape(skipping) if len(steps) < record.length else "",
        data=data.replace("<", r"\u003c"),  # so that no name can end the script
    )
    return page.encode(errors="replace")


def _labels(record: Record) -> dict[str, str]:
    start = record.problem.name(record.problem.start)
    return {
        "title": say("{search} from {start}", search=record.shown_title, start=start),
        "steps": say("Steps"),
        "step": say("Step"),
        "start": say_in("a button that goes to the first step", "Start"),
        "back": say_in("one step earlier", "Back"),
        "play": say_in("a button that runs through the steps", "Play"),
        "pause": say("Pause"),
        "next": say_in("a button that goes to the next step", "Next"),
        "end": say_in("a button that goes to the last step", "End"),
        "no_script": say("This page needs JavaScript."),
    }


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
        waiting.append(headings.more_nodes(len(snapshot.frontier) - len(waiting)))
    return say(
        "{heading}, next first: {nodes}",
        heading=headings.of_frontier(record.algorithm.frontier),
        nodes="; ".join(waiting) or headings.empty_frontier(),
    )
