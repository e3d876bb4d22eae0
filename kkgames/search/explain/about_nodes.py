"""Sentences on one node: how things stand with it, or that the heuristic overestimates there."""

from kkgames.search.costs import format_cost
from kkgames.search.explain.node_numbers import numbers_of
from kkgames.search.explain.templates import nodes
from kkgames.search.heuristic_choice import Overestimate
from kkgames.search.record import Record
from kkgames.search.steps import Node
from kkgames.words import say, say_count


def about(record: Record, node: Node, step: int) -> str:
    """How things stand with one node at a step, and when the search reaches it."""
    timeline, name = record.timeline, record.problem.name(node)
    reached = timeline.reached_at(node)
    if reached is None:
        return say("{node} is never reached by this search.", node=name)
    if reached > step:
        return f"{say('{node} is unseen so far.', node=name)} {_future(record, node, reached)}"
    states = [_state(record, entry, step) for entry in timeline.entries(node, step)]
    states = states or [say("{node} has been forgotten.", node=name)]
    return " ".join([*states, say("It was first reached at step {step}.", step=reached)])


def _future(record: Record, node: Node, reached: int) -> str:
    last = record.timeline.entries(node, record.length)
    if record.algorithm is None or not last:
        return say("It is reached at step {step}.", step=reached)
    shown, numbers = numbers_of(record, last[0])
    return nodes.WILL_END_WITH[shown].say(step=reached, **numbers)


def _state(record: Record, entry: int, step: int) -> str:
    node, taken = record.node_name(entry), record.timeline.taken_at[entry]
    if record.algorithm is None:
        if taken > step:
            return say("{node} waits in the frontier.", node=node)
        return say("{node} was expanded at step {step}.", node=node, step=taken)
    parent = record.timeline.parents[entry]
    if parent == entry:
        templates = nodes.START_WAITS if taken > step else nodes.START_WAS_EXPANDED
    else:
        templates = nodes.WAITS if taken > step else nodes.WAS_EXPANDED
    shown, numbers = numbers_of(record, entry)
    return templates[shown].say(node=node, step=taken, parent=record.node_name(parent), **numbers)


def about_overestimate(worst: Overestimate) -> str:
    return say_count(
        "The heuristic overestimates at {too_high:,} of {count:,} node: from {node} it guesses "
        "{guess}, but the true cost is {cost}.",
        "The heuristic overestimates at {too_high:,} of {count:,} nodes: from {node} it guesses "
        "{guess}, but the true cost is {cost}.",
        worst.nodes_tested,
        too_high=worst.nodes_too_high,
        node=worst.node,
        guess=format_cost(worst.guess),
        cost=format_cost(worst.true_cost),
    )
