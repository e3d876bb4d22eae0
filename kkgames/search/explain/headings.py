"""The short labels that tables, panels and pictures of a search share."""

from kkgames.search.catalogue import Column, Frontier
from kkgames.words import Message, say_count, say_in

_COLUMNS = {
    Column.DEPTH: Message("depth"),
    Column.COST: Message("cost"),
    Column.PRIORITY: Message("priority"),
}
_FRONTIERS = {
    Frontier.QUEUE: Message("Queue"),
    Frontier.STACK: Message("Stack"),
    Frontier.HEAP: Message("Heap"),
}


def of_column(column: Column) -> str:
    """g, h and f are the same in every language."""
    return _COLUMNS[column].say() if column in _COLUMNS else column.value


def of_frontier(frontier: Frontier) -> str:
    return _FRONTIERS[frontier].say()


def empty_frontier() -> str:
    return say_in("a queue, stack or heap", "empty")


def more_nodes(count: int) -> str:
    return say_count("and {count:,} more", "and {count:,} more", count)
