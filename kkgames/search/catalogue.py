"""What sets each search apart, said once. Sentences, tables, pictures and quizzes read it here."""

import operator
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum

from kkgames.search import algorithms
from kkgames.search.costs import is_number
from kkgames.search.steps import Priority, Steps
from kkgames.words import Message, say


class Frontier(Enum):
    """Where nodes wait. Each value is the name of that variable in the algorithm's source."""

    QUEUE = "queue"  # first in, first out
    STACK = "stack"  # last in, first out
    HEAP = "heap"  # the lowest priority first; among equals, first in, first out


class Column(Enum):
    """A number that a search keeps for each node. The value is its name in `Table.columns`."""

    DEPTH = "depth"
    COST = "cost"
    G = "g"  # the cost so far
    H = "h"  # the heuristic's guess
    F = "f"  # g + h
    PRIORITY = "priority"  # what a user's own rule makes of g and h


class Rounds(Enum):
    """What each round of a search reports. The value is its name in `Table.columns`."""

    BOUND = "bound"
    NUMBER = "round"


@dataclass(frozen=True, repr=False)
class Algorithm:
    steps: Callable[..., Steps]
    label: Message
    frontier: Frontier
    columns: tuple[Column, ...]  # a heap goes by the last
    rule: Message  # what a quiz says to someone who has chosen the wrong node
    _: KW_ONLY
    weighted: bool = False  # its first column is the cost so far
    negative_weights: bool = False  # it is right even with those
    ties: bool = True  # nodes that are equal in the last column may be taken in any order
    two_sided: bool = False
    forgets: bool = False  # it keeps only the path that it is on
    rounds: Rounds | None = None
    priority: Priority | None = None
    own_title: str | None = None  # which a user gave to a search from `best_first`

    @property
    def guided(self) -> bool:
        """Whether it needs a heuristic."""
        return Column.H in self.columns

    @property
    def adds_up(self) -> bool:
        """Whether its last column is f = g + h."""
        return self.columns[-1] is Column.F

    @property
    def name(self) -> str:
        """What a program calls it, such as "bfs"."""
        return self.steps.__name__ if self.own_title is None else self.own_title

    @property
    def title(self) -> str:
        """What a repr calls it, such as "Breadth-first". It is the same in every language."""
        return self.label.template if self.own_title is None else self.own_title

    @property
    def shown_title(self) -> str:
        return self.label.say() if self.own_title is None else self.own_title

    def __repr__(self) -> str:
        return f"<Search {self.title!r}>"


_SHIPPED = [
    Algorithm(
        algorithms.bfs,
        Message("Breadth-first"),
        Frontier.QUEUE,
        (Column.DEPTH,),
        Message("Breadth-first search finishes one depth before it starts the next."),
    ),
    Algorithm(
        algorithms.dfs,
        Message("Depth-first"),
        Frontier.STACK,
        (Column.DEPTH,),
        Message("Depth-first search goes on from the deepest node."),
    ),
    Algorithm(
        algorithms.dijkstra,
        Message("Dijkstra"),
        Frontier.HEAP,
        (Column.COST,),
        Message("Dijkstra's algorithm takes the cheapest node."),
        weighted=True,
    ),
    Algorithm(
        algorithms.greedy,
        Message("Greedy"),
        Frontier.HEAP,
        (Column.H,),
        Message("Greedy search takes the lowest h."),
    ),
    Algorithm(
        algorithms.astar,
        Message("A*"),
        Frontier.HEAP,
        (Column.G, Column.H, Column.F),
        Message("A* takes the lowest f."),
        weighted=True,
        priority=operator.add,
    ),
    Algorithm(
        algorithms.bidirectional,
        Message("Bidirectional"),
        Frontier.HEAP,
        (Column.COST,),
        Message("The search takes the cheapest node, from either end."),
        weighted=True,
        two_sided=True,
    ),
    Algorithm(
        algorithms.deepening,
        Message("Iterative deepening"),
        Frontier.STACK,
        (Column.DEPTH,),
        Message("Iterative deepening takes the node that went on the stack last."),
        ties=False,
        forgets=True,
        rounds=Rounds.BOUND,
    ),
    Algorithm(
        algorithms.ida_star,
        Message("IDA*"),
        Frontier.STACK,
        (Column.G, Column.H, Column.F),
        Message("IDA* takes the node that went on the stack last, whatever its f."),
        weighted=True,
        ties=False,
        forgets=True,
        rounds=Rounds.BOUND,
    ),
    Algorithm(
        algorithms.bellman_ford,
        Message("Bellman–Ford"),
        Frontier.QUEUE,
        (Column.COST,),
        Message("Bellman–Ford takes the node that has waited longest, whatever its cost."),
        weighted=True,
        negative_weights=True,
        ties=False,
        rounds=Rounds.NUMBER,
    ),
]
ALGORITHMS = {algorithm.name: algorithm for algorithm in _SHIPPED}
_OTHER_NAMES = {
    "a*": "astar",
    "ida*": "ida_star",
    "ucs": "dijkstra",
    "uniform_cost": "dijkstra",
    "iterative_deepening": "deepening",
}


def algorithm_named(name: str) -> Algorithm:
    """The search called `name`, in any letter case; "A*" will do for "astar"."""
    key = name.lower().replace("-", "_").replace("–", "_").replace(" ", "_")
    key = _OTHER_NAMES.get(key, key)
    if key not in ALGORITHMS:
        raise ValueError(
            say(
                "there is no search called {name}; choose from {names}",
                name=repr(name),
                names=", ".join(ALGORITHMS),
            )
        )
    return ALGORITHMS[key]


def best_first(title: str, priority: Priority) -> Algorithm:
    """A search that takes the lowest `priority(g, h)` next. It goes wherever a search's name does.

    Like A*, it takes equals first in, first out, and reopens a node that it finds a cheaper way to.

    >>> best_first("Weighted A*", lambda g, h: g + 2 * h)
    <Search 'Weighted A*'>
    """
    if not isinstance(title, str) or not callable(priority):
        raise TypeError(
            "best_first takes a title and a function of g and h, as in "
            'kk.best_first("Weighted A*", lambda g, h: g + 2 * h)'
        )

    def checked_priority(g: float, h: float) -> float:
        value = priority(g, h)
        if not is_number(value):
            raise ValueError(
                say(
                    "the priority of {title} gave {value} for g = {g} and h = {h}; "
                    "it has to return a number",
                    title=repr(title),
                    value=repr(value),
                    g=g,
                    h=h,
                )
            )
        return value

    return replace(
        ALGORITHMS["astar"],
        own_title=title,
        columns=(Column.G, Column.H, Column.PRIORITY),
        rule=Message("{title} takes the lowest priority."),
        priority=checked_priority,
    )
