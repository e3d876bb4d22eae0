"""A search's words follow from its values, and nothing follows from its words."""

import random

import networkx as nx
import pytest

import kkgames as kk
from kkgames.search.catalogue import ALGORITHMS
from kkgames.search.choosing import choose_problem, record_search
from kkgames.search.explain.about_nodes import about
from kkgames.search.explain.listing import code_place
from kkgames.search.explain.quiz import Quiz
from kkgames.search.explain.race import placings, summary
from kkgames.search.explain.sentences import sentence
from kkgames.search.explain.table import Table
from kkgames.search.trace import record_of
from tests.search.graphs import weighted
from tests.search.test_recording import my_bfs
from tests.words.pseudo_language import untranslated

ROADS = weighted(("S", "A", 1), ("S", "G", 5), ("A", "G", 2))
SEARCHES = [*ALGORITHMS.values(), kk.best_first("W", lambda g, h: g + 2 * h)]


def random_problem(seed):
    """Some are spaces, some have no route or no goal, and the guesses are often too high."""
    rng = random.Random(seed)
    graph = nx.gnm_random_graph(6, rng.randint(3, 11), seed=seed, directed=seed % 2 == 0)
    for *_, edge in graph.edges(data=True):
        edge.update(weight=rng.choice([1, 1, 2, 7]), kind=rng.choice(["free", "hole", "low_wall"]))
    guesses, goal = {node: rng.choice([0, 1, 6]) for node in graph}, rng.choice([*graph, set()])
    space = kk.Space(0, lambda node: {n: e["weight"] for n, e in graph[node].items()}, goal)
    return choose_problem(space if seed % 3 == 0 else graph, 0, goal, guesses)


def all_said_of(record, rng):
    yield from (sentence(record, step) for step in range(record.length))
    yield from (about(record, node, rng.randrange(record.length)) for node in range(6))
    yield str(Table(record))
    quiz = Quiz(record)
    while not quiz.over:
        yield quiz.choose(rng.randrange(6)).message
        if quiz.chosen is not None:
            yield quiz.give_cost(rng.randrange(4)).message
        if not quiz.over:
            yield quiz.reveal().message


def test_every_case_of_every_search_has_a_template(pseudo_language):
    for seed in range(24):
        problem, rng = random_problem(seed), random.Random(seed)
        searches = [search for search in SEARCHES if seed % 3 or not search.two_sided]
        records = [record_search(search, problem, limit=12) for search in searches]
        said = [text for record in records for text in all_said_of(record, rng)]
        said.append(summary(placings([(record, None) for record in records])))
        assert [text for text in said if untranslated(text)] == []


def test_a_sentence_of_a_search_has_no_other_message_inside_it(pseudo_language):
    for search in SEARCHES:
        trace = kk.solve(ROADS, search, goal="G")
        assert {trace.explain(step).count("⟦") for step in range(len(trace))} == {1}


def endless(graph, start, goal):
    while True:
        list(graph[start])


def unwritten(graph, start, goal):
    raise NotImplementedError


@pytest.mark.parametrize(
    "search",
    [my_bfs, endless, unwritten, lambda *_: 1 / 0, lambda *_: None, lambda *_: ["S", 7]],
)
def test_every_step_of_a_students_search_has_a_template(search, pseudo_language):
    record = record_search(search, choose_problem(ROADS, goal="G"), budget=500)
    assert untranslated(" ".join(sentence(record, step) for step in range(record.length))) == []


@pytest.mark.parametrize(("moves", "form"), [(1, "⟦1|"), (3, "⟦2|"), (5, "⟦3|")])
def test_a_count_of_moves_takes_the_languages_own_plural(moves, form, pseudo_language):
    assert kk.solve(nx.path_graph(moves + 1)).explain(-1).startswith(form)


def for_programs():
    traces = [kk.solve(ROADS, search, goal="G") for search in SEARCHES]
    return [(repr(trace), trace.table().columns, trace.table().rows) for trace in traces]


def test_what_a_program_reads_is_the_same_in_every_language(request):
    in_english = for_programs()
    request.getfixturevalue("pseudo_language")
    assert for_programs() == in_english


@pytest.mark.parametrize("title", ["astar", "A*", "f", "priority", "", "{x} 50%"])
def test_a_search_of_ones_own_is_that_whatever_its_title(title):
    own = kk.best_first(title, lambda g, h: g + 2 * h)
    record = record_of(kk.solve(ROADS, own, goal="G", heuristic={"S": 3, "A": 1}))
    assert (own.name, own.shown_title, own.adds_up) == (title, title, False)
    assert record.timeline.numbers[0] == (0, 3, 6)
    assert "def best_first" in "".join(code_place(record, 0).listing.lines)
    assert f"{title} takes" in Quiz(record).choose("G").message


BAD_REQUESTS = {
    "search": lambda: kk.solve(ROADS, "fastest"),
    "start": lambda: kk.solve(ROADS, start="s"),
    "goal": lambda: kk.solve(ROADS, goal=["G"]),
    "weight": lambda: kk.solve(weighted(("S", "G", -1)), "dijkstra"),
    "guess": lambda: kk.solve(ROADS, "astar", heuristic=lambda node, goal: None),
    "table": lambda: kk.solve(ROADS, "astar", goal="G", heuristic={"G": 0}),
    "state": lambda: kk.Space(None, lambda state: {}, 1),
    "cost": lambda: kk.solve(kk.Space(0, lambda state: {1: "far"}, 1), "dijkstra"),
    "step": lambda: kk.solve(ROADS).explain(99),
}


@pytest.mark.parametrize("request_name", BAD_REQUESTS)
def test_a_request_is_refused_in_the_students_language(pseudo_language, request_name):
    with pytest.raises(ValueError, match="⟦") as refusal:
        BAD_REQUESTS[request_name]()
    assert untranslated(str(refusal.value)) == []
