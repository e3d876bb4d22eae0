"""What stands beside the board in the explorer: the frontier, the variables and the counts."""

import re
from html import escape

from kkgames.search.catalogue import Rounds
from kkgames.search.costs import format_cost
from kkgames.search.explain import headings
from kkgames.search.explain.listing import code_place
from kkgames.search.record import Record
from kkgames.search.steps import BACK
from kkgames.search.storage.timeline import Snapshot
from kkgames.words import Message, say, say_count, say_in

_LONG = 3  # items, past which a collection's size is given
_IN_A_LINE = 8
_ROUNDS = {Rounds.BOUND: Message("Bound"), Rounds.NUMBER: Message("Round")}


def counts(record: Record, snapshot: Snapshot) -> str:
    algorithm = record.algorithm
    work = say_in("a count of nodes", "Expanded") if algorithm else say("Asked about")
    figures = [(work, f"{record.expanded_by(snapshot.step):,}")]
    if algorithm and algorithm.rounds and snapshot.round is not None:
        figures.append((_ROUNDS[algorithm.rounds].say(), format_cost(snapshot.round)))
    if algorithm and algorithm.forgets:
        figures.append((say("Nodes on the path"), f"{len(snapshot.finished):,}"))
        figures.append((say("Most nodes held"), f"{snapshot.most_held:,}"))
    else:
        figures.append((say("Largest frontier"), f"{snapshot.largest_frontier:,}"))
    spans = "".join(f"<span>{escape(name)} <b>{value}</b></span> " for name, value in figures)
    return f'<div class="kk-counts">{spans}</div>'


def frontier(record: Record, snapshot: Snapshot, height: int) -> str:
    """The frontier in the order in which it will be emptied. What has just come is marked."""
    timeline, algorithm = record.timeline, record.algorithm
    assert algorithm is not None
    shown = snapshot.frontier[: height if len(snapshot.frontier) <= height else height - 1].tolist()
    rows = []
    for entry in shown:
        look = "kk-fresh" if timeline.put_at[entry] == snapshot.step else ""
        name = _name(record, entry)
        cells = "".join(f"<td>{format_cost(number)}</td>" for number in timeline.numbers[entry])
        rows.append(f'<tr class="{look}"><td title="{name}">{name}</td>{cells}</tr>')
    left = len(snapshot.frontier) - len(shown)
    if left or not shown:
        rest = escape(headings.more_nodes(left) if left else headings.empty_frontier())
        rows.append(f'<tr><td class="kk-note" colspan="4">{rest}</td></tr>')
    columns = say("node"), *map(headings.of_column, algorithm.columns)
    head = "".join(f"<th>{escape(column)}</th>" for column in columns)
    title = f"<b>{escape(headings.of_frontier(algorithm.frontier))}</b>"
    caption = f"{title}, {escape(say_in('a list of the frontier', 'next on top'))}"
    return (
        f'<table class="kk-table kk-frontier"><caption>{caption}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    )


def frontier_in_a_line(record: Record, snapshot: Snapshot) -> str:
    assert record.algorithm is not None
    waiting = "; ".join(
        f"{_name(record, entry)}: {format_cost(record.timeline.numbers[entry][-1])}"
        for entry in snapshot.frontier[:_IN_A_LINE].tolist()
    )
    title, empty = headings.of_frontier(record.algorithm.frontier), headings.empty_frontier()
    return f'<div class="kk-frontier-line"><b>{escape(title)}</b> {waiting or escape(empty)}</div>'


def _name(record: Record, entry: int) -> str:
    name = escape(record.node_name(entry))
    return f"{name}’" if record.timeline.sides[entry] == BACK else name


def variables(record: Record, step: int, height: int) -> str:
    """The function's local variables. Where not all fit, those of the current line come first."""
    place, used = code_place(record, step), []
    if place and place.acting:
        line = place.listing.lines[place.acting - place.listing.first :][:1]
        used = re.findall(r"\w+", "".join(line))
    fixed = ("start", "goal")  # They never change, and the board shows them.
    every = record.variables(step)
    kept = sorted(every, key=lambda one: (not one.changed, one.name in fixed, one.name not in used))
    rows = []
    for variable in (one for one in every if one in kept[:height]):
        size = ""
        if variable.size and variable.size > _LONG:
            size = (
                f"<i>{escape(say_count('{count:,} item', '{count:,} items', variable.size))}</i> "
            )
        look, text = "kk-fresh" if variable.changed else "", escape(variable.text)
        rows.append(
            f'<div class="{look}"><b>{escape(variable.name)}</b>'
            f'<span title="{text}">{size}{text}</span></div>'
        )
    printed = record.printed().strip().splitlines()
    if printed and step == record.length - 1:
        text, whole = escape(printed[-1][:200]), escape("\n".join(printed[-30:])[-2000:])
        name = escape(say("last printed"))
        rows[height - 1 :] = [f'<div><b>{name}</b><span title="{whole}">{text}</span></div>']
    return f'<div class="kk-variables">{"".join(rows)}</div>'
