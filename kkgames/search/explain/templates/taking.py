"""Starting a search, and taking a node from its frontier."""

from kkgames.search.catalogue import Frontier
from kkgames.search.explain.node_numbers import Shown
from kkgames.words import Message

BEGIN = {
    (Frontier.QUEUE, Shown.DEPTH): Message(
        "To begin, the queue holds only the start, {node}, with depth {number}."
    ),
    (Frontier.QUEUE, Shown.COST): Message(
        "To begin, the queue holds only the start, {node}, with cost {number}."
    ),
    (Frontier.STACK, Shown.DEPTH): Message(
        "To begin, the stack holds only the start, {node}, with depth {number}."
    ),
    (Frontier.STACK, Shown.FORMULA): Message(
        "To begin, the stack holds only the start, {node}, with {formula}."
    ),
    (Frontier.HEAP, Shown.COST): Message(
        "To begin, the heap holds only the start, {node}, with cost {number}."
    ),
    (Frontier.HEAP, Shown.FROM_START): Message(
        "To begin, the heap holds only the start, {node}, with cost {number} from the start."
    ),
    (Frontier.HEAP, Shown.FORMULA): Message(
        "To begin, the heap holds only the start, {node}, with {formula}."
    ),
    (Frontier.HEAP, Shown.PRIORITY): Message(
        "To begin, the heap holds only the start, {node}, with priority {number} (g = {g}, h = "
        "{h})."
    ),
    (Frontier.HEAP, Shown.FROM_GOAL): Message(
        "A second search will work backwards, so the goal {node} joins the heap at cost 0."
    ),
}

BEGIN_AGAIN = {
    Shown.DEPTH: Message("Once more, the stack holds only the start, {node}, with depth {number}."),
    Shown.FORMULA: Message("Once more, the stack holds only the start, {node}, with {formula}."),
}

THE_ONLY_ONE = {
    (Frontier.QUEUE, Shown.DEPTH): Message(
        "Take {node}, with depth {number}: it is the only node in the queue."
    ),
    (Frontier.QUEUE, Shown.COST): Message(
        "Take {node}, with cost {number}: it is the only node in the queue."
    ),
    (Frontier.STACK, Shown.DEPTH): Message(
        "Take {node}, with depth {number}: it is the only node in the stack."
    ),
    (Frontier.STACK, Shown.FORMULA): Message(
        "Take {node}, with {formula}: it is the only node in the stack."
    ),
    (Frontier.HEAP, Shown.COST): Message(
        "Take {node}, with cost {number}: it is the only node in the heap."
    ),
    (Frontier.HEAP, Shown.FROM_START): Message(
        "Take {node}, with cost {number} from the start: it is the only node in the heap."
    ),
    (Frontier.HEAP, Shown.FROM_GOAL): Message(
        "Take {node}, with cost {number} from the goal: it is the only node in the heap."
    ),
    (Frontier.HEAP, Shown.FORMULA): Message(
        "Take {node}, with {formula}: it is the only node in the heap."
    ),
    (Frontier.HEAP, Shown.PRIORITY): Message(
        "Take {node}, with priority {number} (g = {g}, h = {h}): it is the only node in the heap."
    ),
}

NEXT_IN_LINE = {
    (Frontier.QUEUE, Shown.DEPTH): Message(
        "Take {node}, with depth {number}: it has waited longest in the queue."
    ),
    (Frontier.QUEUE, Shown.COST): Message(
        "Take {node}, with cost {number}: it has waited longest in the queue."
    ),
    (Frontier.STACK, Shown.DEPTH): Message(
        "Take {node}, with depth {number}: it went on the stack last."
    ),
    (Frontier.STACK, Shown.FORMULA): Message(
        "Take {node}, with {formula}: it went on the stack last."
    ),
}

LOWEST = {
    Shown.COST: Message(
        "Take {node}, with cost {number}: no cost in the heap is lower; the next is {next}."
    ),
    Shown.FROM_START: Message(
        "Take {node}, with cost {number} from the start: no cost in the heap is lower; the next "
        "is {next}."
    ),
    Shown.FROM_GOAL: Message(
        "Take {node}, with cost {number} from the goal: no cost in the heap is lower; the next is "
        "{next}."
    ),
    Shown.FORMULA: Message(
        "Take {node}, with {formula}: no {symbol} in the heap is lower; the next is {next}."
    ),
    Shown.PRIORITY: Message(
        "Take {node}, with priority {number} (g = {g}, h = {h}): no priority in the heap is "
        "lower; the next is {next}."
    ),
}

TIED = {
    Shown.COST: Message(
        "Take {node}, with cost {number}: no cost in the heap is lower; {rival} ties with it."
    ),
    Shown.FROM_START: Message(
        "Take {node}, with cost {number} from the start: no cost in the heap is lower; {rival} "
        "ties with it."
    ),
    Shown.FROM_GOAL: Message(
        "Take {node}, with cost {number} from the goal: no cost in the heap is lower; {rival} "
        "ties with it."
    ),
    Shown.FORMULA: Message(
        "Take {node}, with {formula}: no {symbol} in the heap is lower; {rival} ties with it."
    ),
    Shown.PRIORITY: Message(
        "Take {node}, with priority {number} (g = {g}, h = {h}): no priority in the heap is "
        "lower; {rival} ties with it."
    ),
}

TIED_BUT_OLDER = {
    Shown.COST: Message(
        "Take {node}, with cost {number}: no cost in the heap is lower; {rival} ties with it, but "
        "came later."
    ),
    Shown.FROM_START: Message(
        "Take {node}, with cost {number} from the start: no cost in the heap is lower; {rival} "
        "ties with it, but came later."
    ),
    Shown.FROM_GOAL: Message(
        "Take {node}, with cost {number} from the goal: no cost in the heap is lower; {rival} "
        "ties with it, but came later."
    ),
    Shown.FORMULA: Message(
        "Take {node}, with {formula}: no {symbol} in the heap is lower; {rival} ties with it, but "
        "came later."
    ),
    Shown.PRIORITY: Message(
        "Take {node}, with priority {number} (g = {g}, h = {h}): no priority in the heap is "
        "lower; {rival} ties with it, but came later."
    ),
}
