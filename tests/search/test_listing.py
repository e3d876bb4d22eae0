import re

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kkgames as kk
from kkgames.search.catalogue import ALGORITHMS
from kkgames.search.explain.listing import code_place, listing_of
from kkgames.search.trace import record_of
from tests.search.graphs import problems, weighted


def heavier(g, h):
    return g + 2 * h


SEARCHES = [*ALGORITHMS.values(), kk.best_first("Weighted A*", heavier)]


def typed_in(algorithm, one_goal=True, weight="weight"):
    """The listing's function, as it would be in an empty notebook."""
    text, scope = "\n".join(listing_of(algorithm, weight, one_goal).listing.lines), {}
    exec(text, scope)
    return scope[re.search(r"def (\w+)", text)[1]]


@given(problems(), st.randoms(use_true_random=True))
def test_a_listing_run_by_itself_finds_the_same_route(problem, rng):
    graph, start, goals = problem
    graph = graph.copy()
    for *_, edge in graph.edges(data=True):
        edge["km"] = rng.randint(0, 4)
    guesses = {node: rng.randint(0, 5) * bool(goals) for node in graph}
    goal = next(iter(goals)) if len(goals) == 1 else [node for node in graph if node in goals]
    for algorithm in SEARCHES if graph.edges else ():
        if algorithm.forgets and graph.number_of_edges() > 10:
            continue
        extra = [lambda node, _: guesses[node]] if algorithm.guided else []
        if algorithm.two_sided:
            extra = [getattr(graph, "pred", graph)]
        if algorithm is SEARCHES[-1]:
            extra.append(heavier)
        route = typed_in(algorithm, len(goals) == 1, "km")(graph, start, goal, *extra)
        trace = kk.solve(graph, algorithm, start=start, goal=goals, heuristic=guesses, weight="km")
        assert route == trace.path


@pytest.mark.parametrize("name", ["bfs", "dijkstra", "astar"])
def test_a_student_who_copies_a_listing_passes_that_lessons_check(name):
    assert kk.check(name, typed_in(ALGORITHMS[name])).passed


@pytest.mark.parametrize("algorithm", SEARCHES, ids=repr)
def test_a_listing_holds_nothing_of_the_machinery(algorithm):
    text = "\n".join(listing_of(algorithm, "weight", True).listing.lines)
    assert not re.search(r'yield|is_cheaper|tie_key|->|"""|goals|\w: [A-Z]\w+ ?[=,)]', text)


@pytest.mark.parametrize("algorithm", SEARCHES, ids=repr)
@pytest.mark.parametrize("goal", ["G", "far"])
def test_every_step_has_a_line_that_acts_among_those_that_decide_it(algorithm, goal):
    roads = weighted(("S", "A", 1), ("S", "G", 5), ("A", "G", 2))
    roads.add_node("far")
    record = record_of(kk.solve(roads, algorithm, goal=goal))
    words = {
        "start": "start|end",
        "take": r"pop",
        "put": r"append|heappush|parents\[near\] =",
        "skip": r"^ *if ",
        "cut": "cut_off = True|next_bound =",
        "meet": "meeting, best =",
        "round": r"bound|rounds \+=",
        "end": "return None" if goal == "far" else "return (?!None)",
    }
    for step, (kind, *_) in enumerate(record.steps):
        listing, deciding, acting, _ = code_place(record, step)
        assert re.search(words[kind], listing.lines[acting - 1])
        assert acting in deciding
        assert len(deciding) <= 7  # as many as a projector shows


def test_the_listing_of_bellman_ford_names_a_negative_cycle_too():
    graph = weighted((0, 1, 1), (1, 2, -3), (2, 1, 1), kind=nx.DiGraph)
    with pytest.raises(ValueError, match=r"negative cycle.*\[(1, 2, 1|2, 1, 2)\]"):
        typed_in(ALGORITHMS["bellman_ford"])(graph, 0, 2)
