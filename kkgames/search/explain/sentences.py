"""One plain sentence for each step of an algorithm, with the real numbers."""

from typing import TYPE_CHECKING

from kkgames.search.catalogue import Frontier
from kkgames.search.costs import format_cost
from kkgames.search.problem import GraphProblem
from kkgames.search.record import Ending, Record
from kkgames.search.routes import route_cost
from kkgames.search.steps import AHEAD, BACK, CUT, END, MEET, PUT, ROUND, START, TAKE, Node
from kkgames.search.storage.limits import stopped_sentence
from kkgames.words.english import counted

if TYPE_CHECKING:
    from kkgames.search.run import Run

_WAYS = {"hole": "Through the hole, ", "low_wall": "Over the low wall, "}
_ENDS = {AHEAD: "the start", BACK: "the goal"}
_JOINS = {
    Frontier.QUEUE: "joins the back of the queue",
    Frontier.STACK: "goes on top of the stack",
    Frontier.HEAP: "joins the heap",
}
_CYCLE_SHOWN = 12


def sentence(run: "Run", step: int) -> str:
    kind, subject, *_ = run.steps[step]
    if kind == END:
        return _ending(run)
    if kind == ROUND:
        return _new_round(run, step)
    if run.algorithm.forgets and kind not in (START, TAKE):
        return _trying(run, step)
    side, node = subject if run.algorithm.two_sided else (AHEAD, subject)
    entry = run.timeline.last_taken(step) if kind == TAKE else run.timeline.entry(node, step, side)
    assert entry is not None
    if kind == START:
        return _beginning(run, entry)
    if kind == TAKE:
        return _taking(run, step, entry)
    if kind == MEET:
        here, total = run.timeline.costs[entry], run.steps[step][2]
        return (
            f"The two searches meet at {run.node_name(entry)}, which makes a route of "
            f"{_sum(here, total)}, the best so far."
        )
    if run.algorithm.weighted:
        return _weighing(run, step, entry)
    return _adding(run, entry) if kind == PUT else _passing(run, step, entry)


def standing(record: Record, entry: int) -> str:
    """An entry's numbers in words, such as "cost 4" or "f = 4 + 3 = 7"."""
    algorithm = record.algorithm
    assert algorithm is not None
    numbers = [format_cost(number) for number in record.timeline.numbers[entry]]
    if algorithm.adds_up:
        return "f = {} + {} = {}".format(*numbers)
    if algorithm.guided and algorithm.weighted:
        return "priority {2} (g = {0}, h = {1})".format(*numbers)
    if algorithm.guided:
        return f"h = {numbers[0]}"
    end = f" from {_ENDS[record.timeline.sides[entry]]}" if algorithm.two_sided else ""
    return f"{algorithm.columns[0]} {numbers[0]}{end}"


def _sum(so_far: float, total: float) -> str:
    """
    >>> _sum(4, 7), _sum(4, 1)
    ('4 + 3 = 7', '4 − 3 = 1')
    """
    sign = "−" if total < so_far else "+"
    return f"{format_cost(so_far)} {sign} {format_cost(abs(total - so_far))} = {format_cost(total)}"


def _beginning(run: "Run", entry: int) -> str:
    node, frontier = run.node_name(entry), run.algorithm.frontier
    if run.timeline.sides[entry] == BACK:
        return f"A second search will work backwards, so the goal {node} joins the heap at cost 0."
    when = "To begin" if entry == 0 else "Once more"
    return f"{when}, the {frontier} holds only the start, {node}, with {standing(run, entry)}."


def _new_round(run: "Run", step: int) -> str:
    value = format_cost(run.steps[step][1])
    if not run.algorithm.forgets:
        waiting = counted(len(run.timeline.at(step).frontier), "node")
        return (
            f"Round {value} tries the edges out of the {waiting} in the queue: "
            "no other has a new cost."
        )
    if run.algorithm.guided and step == 0:
        return f"The first bound is the start's own f, {value}. No node with a higher f is kept."
    if run.algorithm.guided:
        return (
            f"The goal was not within that bound. All is forgotten, and the bound rises to {value}"
            ", the lowest f that was cut off."
        )
    if step == 0:
        return "The first bound is 0: this round looks at the start alone."
    return (
        "The goal was not within that bound. All is forgotten, and the search begins again, "
        f"down to depth {value}."
    )


def _taking(run: "Run", step: int, entry: int) -> str:
    timeline, frontier = run.timeline, run.algorithm.frontier
    take = f"Take {run.node_name(entry)}, with {standing(run, entry)}"
    rest = timeline.at(step).frontier
    if not len(rest):
        return f"{take}: it is the only node in the {frontier}."
    if frontier is Frontier.QUEUE:
        return f"{take}: it has waited longest in the queue."
    if frontier is Frontier.STACK:
        return f"{take}: it went on the stack last."
    rival, measure = int(rest[0]), run.algorithm.columns[-1]
    lowest = f"{take}: no {measure} in the heap is lower"
    if timeline.priority(rival) != timeline.priority(entry):
        return f"{lowest}; the next is {format_cost(timeline.numbers[rival][-1])}."
    reason = ", but came later" if rival > entry else ""
    return f"{lowest}; {run.node_name(rival)} ties with it{reason}."


def _weighing(run: "Run", step: int, entry: int) -> str:
    """A neighbour's turn in Dijkstra's algorithm and its kin."""
    timeline, frontier = run.timeline, run.algorithm.frontier
    kind, _, new, *_ = run.steps[step]
    current = timeline.last_taken(step)
    assert current is not None
    node, near = timeline.nodes[current], timeline.nodes[entry]
    way = _way(run, near, node) if timeline.sides[entry] == BACK else _way(run, node, near)
    cost = _sum(timeline.costs[current], new)
    offer = f"{way or _from(run, current)}{run.node_name(entry)} would cost {cost}"
    if kind != PUT:
        known = format_cost(timeline.costs[entry])
        return f"{offer}; we already know a way for {known}, so nothing changes."
    with_f = f" with {standing(run, entry)}" if run.algorithm.guided else ""
    old = timeline.earlier[entry]
    if old is None:
        return f"{offer}; it is new, so it {_JOINS[frontier]}{with_f}."
    better = f"{offer}; that beats the {format_cost(timeline.costs[old])} we knew"
    was_taken = timeline.taken_at[old] < step
    if frontier is Frontier.QUEUE and was_taken:
        return f"{better}, so it joins the queue again, to pass the news on."
    if frontier is Frontier.QUEUE:
        return f"{better}, so it gets a new parent, and keeps its place in the queue."
    if was_taken:
        return f"{better}, so although it was finished it goes back in the heap{with_f}."
    return f"{better}, so it gets a new parent and a new place in the heap{with_f}."


def _from(run: "Run", entry: int) -> str:
    """A state's name is long, and the picture shows which one is being expanded."""
    return f"From {run.node_name(entry)}, " if isinstance(run.problem, GraphProblem) else "Next, "


def _way(run: "Run", node: Node, near: Node) -> str:
    edge = run.problem.graph.get_edge_data(node, near, default={})
    return _WAYS.get(str(edge.get("kind")), "")


def _adding(run: "Run", entry: int) -> str:
    near, parent = run.node_name(entry), run.timeline.parents[entry]
    if run.timeline.earlier[entry] is not None:
        node = run.node_name(parent)
        return f"{near} is on the stack already; it moves to the top, now by way of {node}."
    joins = _JOINS[run.algorithm.frontier]
    return f"{_from(run, parent)}{near} is new, so it {joins} with {standing(run, entry)}."


def _passing(run: "Run", step: int, entry: int) -> str:
    waiting = run.timeline.taken_at[entry] > step
    state = f"is already in the {run.algorithm.frontier}" if waiting else "is already finished"
    return f"{run.node_name(entry)} {state}, with {standing(run, entry)}, so nothing changes."


def _trying(run: "Run", step: int) -> str:
    """A neighbour's turn in a search that knows only its path and its bound."""
    kind, subject, *numbers = run.steps[step]
    near, current = run.problem.name(subject), run.timeline.last_taken(step)
    assert current is not None
    if kind not in (PUT, CUT):
        return f"{near} is on the current path already: going there would make a loop."
    if numbers:
        has = "has f = {} + {} = {}".format(*map(format_cost, numbers))
    else:
        has = f"has depth {format_cost(run.timeline.costs[current] + 1)}"
    found = f"{_from(run, current)}{near} {has}"
    bound = format_cost(run.timeline.rounds.at(step))
    if kind == CUT:
        return f"{found}, which is beyond the bound of {bound}, so it is cut off."
    return f"{found}, which is within the bound of {bound}, so it goes on top of the stack."


def _ending(run: "Run") -> str:
    timeline, algorithm = run.timeline, run.algorithm
    if run.ending is Ending.LIMIT:
        return stopped_sentence(len(run.expanded), run.limit)
    if run.cycle:
        return cycle_sentence(run)
    if run.path is None:
        return _no_route(run)
    goal = run.problem.name(run.path[-1])
    route = f"a route of {counted(len(run.path) - 1, 'move')}"
    if run.cost is not None and run.cost != len(run.path) - 1:
        route += f" that costs {format_cost(run.cost)}"
    if algorithm.forgets:
        return f"{goal} is the goal, and the current path leads to it: {route}."
    if algorithm.rounds:
        return f"No cost falls any more, so all are final. The parents of {goal} give {route}."
    if not algorithm.two_sided:
        return f"{goal} is the goal. Its parents lead back to the start: {route}."
    reach = timeline.costs[timeline.taken[-1]]
    if run.cost is None or 2 * reach < run.cost:
        return f"The heap is empty, so the best meeting stands: {route}."
    return (
        f"Any route not yet found costs at least {format_cost(reach)} + {format_cost(reach)} = "
        f"{format_cost(2 * reach)}, so the best meeting stands: {route}."
    )


def _no_route(run: "Run") -> str:
    frontier, seeks_goal = run.algorithm.frontier, bool(run.problem.goal_test())
    if run.algorithm.forgets:
        result = "there is no route" if seeks_goal else "every node within reach has been seen"
        return f"This round cut nothing off, so a higher bound would see no more: {result}."
    if not seeks_goal:
        return f"The {frontier} is empty: every node within reach is finished."
    return f"The {frontier} is empty and no goal was reached, so there is no route."


def cycle_sentence(run: "Run") -> str:
    assert run.cycle is not None
    problem = run.problem
    names = [problem.name(node) for node in run.cycle]
    if len(names) > _CYCLE_SHOWN:
        names[_CYCLE_SHOWN - 2 : -1] = ["…"]
    cost = format_cost(route_cost(problem.graph, run.cycle, problem.weight) or 0)
    both_ways = "" if problem.graph.is_directed() else " An edge without an arrow runs both ways."
    return (
        f"There is a negative cycle: {' → '.join(names)} costs {cost}, so each trip round it makes "
        f"a route cheaper, and none is the cheapest.{both_ways}"
    )
