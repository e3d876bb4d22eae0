"""What stands beside the board in the explorer: the frontier, the variables and the counts."""

import re
from html import escape

from kkgames.search.costs import format_cost
from kkgames.search.explain.sentences import standing
from kkgames.search.record import Record
from kkgames.search.steps import BACK, Node
from kkgames.search.storage.timeline import Snapshot

_LONG = 3  # items, past which a collection's size is given
_IN_A_LINE = 8


def counts(record: Record, snapshot: Snapshot) -> str:
    algorithm = record.algorithm
    figures = {"Expanded" if algorithm else "Asked about": f"{record.expanded_by(snapshot.step):,}"}
    if algorithm and algorithm.rounds and snapshot.round is not None:
        figures[algorithm.rounds.title()] = format_cost(snapshot.round)
    if algorithm and algorithm.forgets:
        figures["Nodes on the path"] = f"{len(snapshot.finished):,}"
        figures["Most nodes held"] = f"{snapshot.most_held:,}"
    else:
        figures["Largest frontier"] = f"{snapshot.largest_frontier:,}"
    spans = "".join(f"<span>{name} <b>{value}</b></span> " for name, value in figures.items())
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
        rest = f"and {left:,} more" if left else "empty"
        rows.append(f'<tr><td class="kk-note" colspan="4">{rest}</td></tr>')
    head = "".join(f"<th>{name}</th>" for name in algorithm.columns)
    return (
        f'<table class="kk-table kk-frontier"><caption><b>{algorithm.frontier.title()}</b>, '
        f"next on top</caption><thead><tr><th>node</th>{head}</tr></thead>"
        f"<tbody>{''.join(rows)}</tbody></table>"
    )


def frontier_in_a_line(record: Record, snapshot: Snapshot) -> str:
    assert record.algorithm is not None
    waiting = "; ".join(
        f"{_name(record, entry)}: {format_cost(record.timeline.numbers[entry][-1])}"
        for entry in snapshot.frontier[:_IN_A_LINE].tolist()
    )
    title = record.algorithm.frontier.title()
    return f'<div class="kk-frontier-line"><b>{title}</b> {waiting or "empty"}</div>'


def _name(record: Record, entry: int) -> str:
    name = escape(record.node_name(entry))
    return f"{name}’" if record.timeline.sides[entry] == BACK else name


def variables(record: Record, step: int, height: int) -> str:
    """The function's local variables. Where not all fit, those of the current line come first."""
    place, used = record.code(step), []
    if place and place.acting:
        line = place.listing.lines[place.acting - place.listing.first :][:1]
        used = re.findall(r"\w+", "".join(line))
    fixed = ("start", "goal")  # They never change, and the board shows them.
    every = record.variables(step)
    kept = sorted(every, key=lambda one: (not one.changed, one.name in fixed, one.name not in used))
    rows = []
    for variable in (one for one in every if one in kept[:height]):
        size = f"<i>{variable.size:,} items</i> " if (variable.size or 0) > _LONG else ""
        look, text = "kk-fresh" if variable.changed else "", escape(variable.text)
        rows.append(
            f'<div class="{look}"><b>{escape(variable.name)}</b>'
            f'<span title="{text}">{size}{text}</span></div>'
        )
    printed = record.printed().strip().splitlines()
    if printed and step == record.length - 1:
        text, whole = escape(printed[-1][:200]), escape("\n".join(printed[-30:])[-2000:])
        rows[height - 1 :] = [f'<div><b>last printed</b><span title="{whole}">{text}</span></div>']
    return f'<div class="kk-variables">{"".join(rows)}</div>'


def about(record: Record, node: Node, step: int) -> str:
    """How things stand with one node at a step, and when the search reaches it."""
    timeline, name = record.timeline, record.problem.name(node)
    reached = timeline.reached_at(node)
    if reached is None:
        return f"{name} is never reached by this search."
    states = []
    for entry in timeline.entries(node, step):
        taken, parent = timeline.taken_at[entry], timeline.parents[entry]
        state = f"was expanded at step {taken}" if taken <= step else "waits in the frontier"
        if record.algorithm:
            state += f", with {standing(record, entry)}"
        if record.algorithm and parent != entry:
            state += f", by way of {record.node_name(parent)}"
        states.append(state)
    if states:
        return f"{name} {', and '.join(states)}. It was first reached at step {reached}."
    if reached <= step:
        return f"{name} has been forgotten. It was first reached at step {reached}."
    last = timeline.entries(node, record.length)
    ending = f", and ends with {standing(record, last[0])}" if record.algorithm and last else ""
    return f"{name} is unseen so far. It is reached at step {reached}{ending}."
