"""Judging a race: whose route is as cheap as can be, and who did least work for it."""

from math import inf
from typing import NamedTuple

from kkgames.search.catalogue import ALGORITHMS
from kkgames.search.costs import format_cost, is_cheaper
from kkgames.search.problem import GraphProblem
from kkgames.search.record import Ending, Record
from kkgames.search.routes import costs_to
from kkgames.search.run import run_search
from kkgames.words import listed
from kkgames.words.english import counted

_CHECKING_LIMIT = 200_000  # expansions, of the search that finds the true cost in a space
_WITHOUT_ROUTE = {
    Ending.NOT_A_ROUTE: "not a route",
    Ending.LIMIT: "stopped at its limit",
    Ending.ENDLESS: "never ended",
    Ending.CRASHED: "crashed",
}


class Placing(NamedTuple):
    name: str
    record: Record
    verdict: str
    optimal: bool

    @property
    def work(self) -> int:
        return len(self.record.expanded)


def placings(entrants: list[tuple[str, Record]]) -> list[Placing]:
    best, is_certain = _least_cost([record for _, record in entrants])
    return [Placing(name, record, *_judge(record, best, is_certain)) for name, record in entrants]


def _least_cost(records: list[Record]) -> tuple[float, bool]:
    """The cost of a cheapest route, and whether that is certain or only the least in this race."""
    problem = records[0].problem
    if isinstance(problem, GraphProblem):
        return costs_to(problem.graph, problem.goals, problem.weight).get(problem.start, inf), True
    least = min((record.cost for record in records if record.cost is not None), default=inf)
    if least == inf:
        return least, False
    for record in records:
        if record.algorithm in (ALGORITHMS["dijkstra"], ALGORITHMS["bellman_ford"]):
            return least, record.ending in (Ending.ROUTE, Ending.NO_ROUTE)
    try:
        check = run_search(ALGORITHMS["dijkstra"], problem, limit=_CHECKING_LIMIT)
    except ValueError:  # A move has a negative cost.
        return least, False
    return (least, False) if check.cost is None else (check.cost, True)


def _judge(record: Record, best: float, is_certain: bool) -> tuple[str, bool]:
    """A few words on a search's result, and whether it is as good as can be."""
    if record.ending in _WITHOUT_ROUTE:
        return _WITHOUT_ROUTE[record.ending], False
    if record.ending is Ending.NEGATIVE_CYCLE:
        return "found a negative cycle", True
    if record.ending is Ending.NO_ROUTE:
        return ("no route exists", True) if best == inf else ("missed the route", False)
    if record.cost is None:
        return "not a route", False
    if best == -inf:
        return "missed a negative cycle", False
    if is_cheaper(best, record.cost):
        return f"not optimal (+{format_cost(record.cost - best)})", False
    return "optimal" if is_certain else "cheapest in this race", True


def summary(entrants: list[Placing]) -> str:
    good = [placing for placing in entrants if placing.optimal]
    stopped = [placing for placing in entrants if placing.record.ending is Ending.LIMIT]
    bad = [placing for placing in entrants if placing not in good and placing not in stopped]
    sentences = [_winners(good, min(placing.work for placing in entrants))] if good else []
    for words, group in (("Not optimal", bad), ("Stopped at the limit", stopped)):
        if group:
            sentences.append(f"{words}: {listed([placing.name for placing in group])}.")
    return " ".join(sentences)


def _winners(good: list[Placing], least_of_all: int) -> str:
    least = min(placing.work for placing in good)
    winners = [placing for placing in good if placing.work == least]
    results = {Ending.NO_ROUTE: "that there is no route", Ending.NEGATIVE_CYCLE: "a negative cycle"}
    result = results.get(winners[0].record.ending, "a cheapest route")
    # A search that went wrong may well have done less.
    how = "with the least work," if least == least_of_all else "after"
    return f"{listed([one.name for one in winners])} found {result} {how} {counted(least, 'node')}."
