"""The report on the class: a page to show in the next lecture, with all names folded away."""

import re
from base64 import b64encode
from collections import Counter, defaultdict
from html import escape
from importlib.resources import files
from math import ceil
from statistics import mean, median

from kkgames.classroom.marking.course_folder import Part
from kkgames.classroom.marking.grading.causes import Cause
from kkgames.classroom.marking.results.marks_table import Row
from kkgames.support import tables
from kkgames.words import listed
from kkgames.words.english import counted

_MOST_CAUSES = 12
_MOST_BARS = 20
_BAR_HEIGHT = 150


def class_report(name: str, rows: list[Row], parts: list[Part], left_over: tables.Rows) -> str:
    style = files(__package__).joinpath("class_report.css").read_text("utf-8")
    flagged = [
        [row.record.student, row.identity.name, _mark(row.total), "; ".join(row.notes)]
        for row in rows
        if row.notes
    ]
    sections = [
        f"<h1>The class's marks for {escape(name)}</h1>",
        _spread(rows, sum(part.points for part in parts)),
        f"<h2>By part</h2><div class=card>{_by_part(rows, parts)}</div>",
        f"<h2>The commonest causes of lost marks</h2>{_causes(rows, parts)}",
        "<h2>For the marker</h2>",
        _folded("student", "with a note", ["student", "name", "total", "note"], flagged),
        _folded("file", "not marked", ["file", "reason"], left_over),
    ]
    return (
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>Marks for {escape(name)}</title><style>{style}</style>"
        f"<main>{''.join(sections)}</main></html>\n"
    )


def _mark(mark: float | None) -> str:
    return "" if mark is None else f"{round(mark, 1):g}"


def _spread(rows: list[Row], full: float) -> str:
    totals = [row.total for row in rows if row.total is not None]
    waiting = sum(row.total is None and bool(row.record.file) for row in rows)
    figures: dict[str, object] = {"marked": len(totals)}
    if totals:
        figures[f"median, of {full:g}"] = _mark(median(totals))
        figures["mean"] = _mark(mean(totals))
        figures["with full marks"] = sum(total >= full for total in totals)
    if waiting:
        figures["to mark by hand"] = waiting
    if absent := len(rows) - len(totals) - waiting:
        figures["not handed in"] = absent
    step = max(1, ceil(full / _MOST_BARS))
    counts = Counter(int(min(total, full) // step) for total in totals)
    tallest = max(counts.values(), default=1)
    bars = "".join(
        f"<div>{counts[n] or ''}<div class=bar "
        f'style="height:{_BAR_HEIGHT * counts[n] / tallest:.0f}px"></div>'
        f"<div class=tick>{n * step}</div></div>"
        for n in range(int(full // step) + 1)
    )
    numbers = "".join(f"<div><b>{value}</b>{label}</div>" for label, value in figures.items())
    return (
        f"<div class=card><div class=figures>{numbers}</div><div class=spread>{bars}</div>"
        "<p class=quiet>Students by their total, rounded down.</p></div>"
    )


def _by_part(rows: list[Row], parts: list[Part]) -> str:
    table = []
    for part in parts:
        marks = [row.marks[part.name] for row in rows if part.name in row.marks]
        full = sum(mark >= part.points for mark in marks)
        some = sum(0 < mark < part.points for mark in marks)
        average = f"{_mark(mean(marks))} of {part.points:g}" if marks else "not marked"
        table.append([part.name, average, full, some, len(marks) - full - some])
    return tables.as_html(["part", "mean", "full marks", "some", "none"], table)


def _causes(rows: list[Row], parts: list[Part]) -> str:
    """A mistake that costs a student marks in two parts counts once."""
    groups: dict[str, list[tuple[Row, Part, Cause]]] = defaultdict(list)
    for row in rows:
        for part in parts:
            cause = row.record.outcome.causes.get(part.name)
            if cause and row.marks.get(part.name, part.points) < part.points:
                groups[cause.kind].append((row, part, cause))

    def count(group: list[tuple[Row, Part, Cause]]) -> int:
        return len({row.record.student for row, _, _ in group})

    cards = []
    for group in sorted(groups.values(), key=count, reverse=True)[:_MOST_CAUSES]:
        example = min((cause for _, _, cause in group), key=lambda cause: cause.cells)
        where = listed(list(dict.fromkeys(part.name for _, part, _ in group)))
        who = ", ".join(dict.fromkeys(row.record.student for row, _, _ in group))
        noun = "student" if count(group) == 1 else "students"
        observed = f"<p>For example: {_words(example.observed)}</p>" if example.observed else ""
        cards.append(
            f'<div class="card cause"><div class=count><b>{count(group)}</b> {noun}</div>'
            f"<div class=words><h3>{_words(example.title)}</h3>"
            f"<p class=quiet>In {escape(where)}</p>{observed}"
            f"<details><summary>Who</summary><p>{escape(who)}</p></details></div>"
            f"{''.join(_figure(*picture) for picture in example.pictures)}</div>"
        )
    if len(groups) > _MOST_CAUSES:
        cards.append(f"<p>And {counted(len(groups) - _MOST_CAUSES, 'rarer cause')}.</p>")
    return "".join(cards) or "<p>No check failed.</p>"


def _words(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text[:500]))


def _figure(heading: str, svg: str, note: str) -> str:
    # It was drawn where a student's code ran. As an image it can do nothing but show.
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    image = f'<img src="{source}" alt="{escape(heading)}">'
    return f"<figure><b>{escape(heading)}</b>{image}{_words(note)}</figure>"


def _folded(noun: str, what: str, heads: list[str], rows: tables.Rows) -> str:
    summary = f"{counted(len(rows), noun)} {what}"
    if not rows:
        return f"<p class=quiet>{summary}</p>"
    return (
        f"<details class=card><summary>{summary}</summary>{tables.as_html(heads, rows)}</details>"
    )
