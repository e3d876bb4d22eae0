"""No wrong answer passes, and a failure says where to look: a cause, a step or a line."""

import itertools

import networkx as nx
import pytest

import kkgames as kk
from kkgames.search.student.watched_graph import watched_copy
from tests.course import mutants
from tests.course.brute_force import is_right
from tests.course.test_making import LOOPS
from tests.course.test_measuring import FRACTION, SHARE
from tests.course.test_minimax import ALPHABETA, EVALUATE, MINIMAX, PLAYER
from tests.course.verdicts import assert_passes
from tests.course.wrong import APART, ASTAR, BFS, DIJKSTRA, FOUND, LAZY_ASTAR, written

LOWERS_IN_PLACE = """
def f(graph, start, goal, heuristic):
    entries = {start: [0, start, 0]}
    parents, heap = {start: None}, [entries[start]]
    while heap:
        _, node, cost = heapq.heappop(heap)
        if node == goal:
            return trail(parents, goal)
        for near, edge in graph[node].items():
            new = cost + edge["weight"]
            if near not in entries:
                entries[near], parents[near] = [new + heuristic(near, goal), near, new], node
                heapq.heappush(heap, entries[near])
            elif new < entries[near][2]:
                entries[near][:], parents[near] = [new + heuristic(near, goal), near, new], node
"""
NODE_BY_NODE = """
def f(graph, start, goal):
    if start == goal:
        return [start]
    out, back = {start: None}, {goal: None}
    sides = [(deque([start]), out, back), (deque([goal]), back, out)]
    while sides[0][0] and sides[1][0]:
        for waiting, mine, theirs in sides:
            node = waiting.popleft()
            for near in graph[node]:
                if near not in mine:
                    mine[near] = node
                    waiting.append(near)
                    if near in theirs:
                        return trail(out, near) + trail(back, near)[-2::-1]
"""
BY_HAND = "node = None\n        for entry in heap:\n            if node is None or entry < node:"
BY_HAND += "\n                node = entry\n        heap.remove(node)\n        node = node[1]"
SKIPS = "closed.add(node)", "if node in closed: continue\n        closed.add(node)"
TABLE = (
    "def search(game, depth, evaluate, alpha=-math.inf, beta=math.inf):",
    """def search(game, depth, evaluate, alpha=-math.inf, beta=math.inf, table=None):
    table = {} if table is None else table
    if KEY in table: return table[KEY]""",
    "alpha, beta)",
    "alpha, beta, table)",
    "    return best",
    "    table[KEY] = best\n    return best",
)
ENDLESS = "class Node:\n        def {}(self):\n            while True: pass\n    "
H = "heuristic(near, goal)"
FADING = "evaluate(game) * (1 + 1 / len(game.history))"
NO_ROUTE = "    return None"
QUEUE = ("deque([start])", "KIND(); waiting.put(start)", "popleft", "get")
QUEUE += ("waiting.append", "waiting.put")
OWN_FORM = "    while heap:", "    graph = {n: dict(graph[n]) for n in graph}\n    while heap:"

NAMED = {
    "f lowered in place": ("First wrong step", "astar", LOWERS_IN_PLACE),
    "guess to the start": ("from the start", "astar", ASTAR, H, "heuristic(near, start)"),
    "guess from the start": ("gets the same", "astar", ASTAR, H, "heuristic(start, goal)"),
    "guess subtracted": ("subtracts", "astar", ASTAR, "+ heuristic", "- heuristic"),
    "guess ignored": ("not A*", "astar", ASTAR, "+ heuristic", "+ 0 * heuristic"),
    "guess ignored, unseen": ("no work", "astar", ASTAR, *OWN_FORM, "+ heur", "+ 0 * heur"),
    "the parent's guess": ("neighbour's own", "astar", ASTAR, H, "heuristic(node, goal)"),
    "f against g": ("f with the old way's g", "astar", ASTAR, "or new <", f"or new + {H} <"),
    "moves for weights": ("counts moves", "astar", ASTAR, 'edge["weight"]', "1"),
    "guess of one node": ("two arguments", "astar", ASTAR, H, "heuristic(near)"),
    "node by node": ("whole layer", "bfs_both_ways", NODE_BY_NODE),
    "one end only": ("by turns", "bfs_both_ways", BFS),
    "a heap": ("no heap", "dijkstra_buckets", DIJKSTRA),
    "min by hand": (
        "times the work",
        "dijkstra_buckets",
        DIJKSTRA,
        *SKIPS,
        "_, node = heapq.heappop(heap)",
        BY_HAND,
        "heapq.heappush(",
        "list.append(",
    ),
    "stale entries": ("stale entries", "astar_reopening", ASTAR),
    "table by position": ("stored", "alphabeta", ALPHABETA, *TABLE, "KEY", "game.position"),
    "table of bounds": ("stored", "alphabeta", ALPHABETA, *TABLE, "KEY", "(game.position, depth)"),
    "a list of pairs": (
        "the same edge",
        "add_loops",
        LOOPS,
        "not tree.has_edge(*edge)",
        "edge not in list(tree.edges)",
    ),
    "a win that fades": (
        "Late in one",
        "my_player",
        PLAYER,
        FADING,
        "evaluate(game) / 100 * (100 - len(game.history))",
    ),
    "a search for a guess": (
        "Use arithmetic",
        "knight_heuristic",
        """def f(a, b):
    layer, moves = {a}, 0
    while b not in layer and moves < 6:
        layer, moves = {(r + x, c + y) for r, c in layer for x in (-2, -1, 1, 2)
                        for y in (-2, -1, 1, 2) if abs(x) != abs(y)}, moves + 1
    return moves""",
    ),
    "none": ("with a capital", "bfs", BFS, NO_ROUTE, "    return none"),
    "a true queue": ("even when it is empty", "bfs", BFS, *QUEUE, "KIND", "queue.Queue"),
    "a simple queue": ("even when it is empty", "bfs", BFS, *QUEUE, "KIND", "queue.SimpleQueue"),
    "a sentence": ("It notices", "bfs", BFS, NO_ROUTE, "    return 'No route'"),
    "its own error": ("It notices", "bfs", BFS, NO_ROUTE, "    raise ValueError('no route')"),
    "a capital": ("small letters", "evaluate", EVALUATE, '"theseus"', '"Theseus"'),
    "rounded": ("rounds the share", "astar_share", SHARE, FRACTION, f"round({FRACTION}, 3)"),
    "reverse()": ("returns `None`", "bfs", BFS, FOUND, FOUND + ".reverse()"),
    "deque(start)": ("take the tuple apart", "bfs", BFS, "deque([start])", "deque(start)"),
    "its own parent": ("its own parent", "bfs", BFS, "start: None", "start: start"),
}


@pytest.mark.parametrize("mistake", NAMED.values(), ids=NAMED)
def test_a_mistake_is_caught_and_named(mistake):
    words, exercise, *source = mistake
    report = kk.check(exercise, written(*source))
    assert not report
    assert words in report.message, str(report)
    assert "takes for granted" not in report.message
    assert "<locals>" not in report.message


@pytest.mark.parametrize(
    "answer",
    [
        (
            "bfs",
            BFS,
            "order = []",
            "order = []; import copy; graph = copy.deepcopy(graph); graph.add_node(1)",
        ),
        ("astar", ASTAR, "    while heap:", "    graph = graph.copy()\n    while heap:"),
        ("astar", ASTAR, *OWN_FORM),
        ("astar", ASTAR, H, "heuristic(goal, near)"),
        ("astar", LOWERS_IN_PLACE + "                heapq.heapify(heap)"),
        ("astar", LAZY_ASTAR),
    ],
)
def test_an_unusual_right_answer_passes(answer):
    assert_passes(*answer)


def test_taking_the_largest_f_is_not_called_subtracting_the_guess():
    report = kk.check("astar", written(LAZY_ASTAR, "(new + " + H, "(-new - " + H))
    assert report.reason == "wrong"
    assert "subtracts" not in report.message


def test_a_feeble_guess_passes_and_is_told_how_little_it_saves():
    assert (
        "next to nothing"
        in assert_passes("knight_heuristic", APART + "(rows + cols) / 1000").message
    )


@pytest.mark.parametrize(
    ("exercise", "source", "slip"),
    [
        ("bfs", (BFS, "parents[near] = node", "parents[node] = near"), None),
        ("bfs", (BFS, "popleft", "pop"), "node = waiting.pop()"),
        ("bfs", (BFS, "node == goal", "node != goal"), "if node != goal:"),
        (
            "dijkstra",
            (DIJKSTRA, "new < cost", "new > cost"),
            "if near not in cost or new > cost[near]:",
        ),
        ("minimax", (MINIMAX, "depth == 0", "depth == 1"), "if depth == 1 or game.over:"),
    ],
)
def test_the_suspect_is_the_line_with_the_slip_or_nothing(exercise, source, slip):
    assert kk.check(exercise, written(*source)).suspect == slip


def test_a_lecturers_exercise_gets_a_suspect_and_the_students_data_is_left_alone():
    function = written("seen = []\ndef f(n):\n    seen.append(n)\n    return n - n")
    report = kk.check(kk.Exercise("double", [1, 5], lambda f, n: f(n) == 2 * n), function)
    assert report.suspect == "return n - n"
    assert "n + n" not in str(report) + report._repr_mimebundle_()["text/html"]
    assert function.__globals__["seen"] == [1]


def test_a_fault_in_a_helper_names_the_helper():
    report = kk.check("bfs", written(BFS, FOUND, "return trail({}, goal)"))
    assert "in trail: node = parents[node]" in report.message


def test_a_helper_of_the_lessons_is_never_the_place_to_look():
    docstring = '    """A new game, in which the side to move has made `move`."""\n    child ='
    function = written(
        MINIMAX, "    child =", docstring, "after(game, move), d", "after(move, game), d"
    )
    report = kk.check("minimax", function)
    assert "child" not in report.message
    assert "after(move, game)" in report.suspect


def test_the_button_opens_the_explorer_at_the_first_wrong_step():
    report = kk.check("bfs", written(BFS, "popleft", "pop"))
    node = report.message.partition("First wrong step: it expands ")[2][:6]
    explorer = report._action.open()
    assert f"neighbours of {node}" in explorer._record.sentence(explorer._stepper.index)


def test_a_mistake_that_needs_a_triangle_is_shown_on_a_graph_that_counts_moves():
    report = kk.check("bfs", written(BFS, "near not in parents", "near not in order"))
    assert {weight for *_, weight in report.board.graph.edges(data="weight")} == {1}
    assert len(report.board.graph) <= 4
    assert "it changes the parent" in report.message
    explorer = report._action.open()
    assert "and now parents" in explorer._record.sentence(explorer._stepper.index)


@pytest.mark.parametrize(
    "line",
    [
        "x = 3\n    while True: x = x * x",
        "return [start, 10**5000]",
        ENDLESS.format("__repr__") + "return [Node()]",
        ENDLESS.format("__repr__") + "{}[Node()]",
        ENDLESS.format("__hash__") + "return [Node()]",
    ],
)
def test_what_could_hang_the_checker_gets_a_verdict(line):
    report = kk.check("bfs", written(BFS, "order = []", line))
    assert not report
    assert report._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(
    ("look", "expanded"),
    [
        ("graph.copy(), nx.get_edge_attributes(graph, 'weight'), list(graph.edges)", set()),
        ("copy.deepcopy(graph), nx.to_dict_of_lists(graph)", set()),
        ("graph.has_edge(0, 1), graph.has_edge(1, 2), graph[2][3]", set()),
        ("list(graph.copy()[1]), list(graph.edges(2, data=True))", {1, 2}),
        ("[graph.has_edge(1, other) for other in graph]", {1}),
        ("[graph.has_edge(other, 2) for other in graph]", {2}),
        ("[other in graph[0] for other in graph]", {0}),
    ],
)
def test_only_going_through_one_nodes_neighbours_counts_as_expanding_it(look, expanded):
    noted = set()
    function = written(f"import copy\ndef f(graph): return {look}")
    function(watched_copy(nx.path_graph(5), lambda node, _: noted.add(node)))
    assert noted == expanded


def test_no_mutant_that_brute_force_finds_wrong_passes():
    verdicts = []
    for mutant in itertools.islice(mutants.sampled("quick"), 56):
        exercise = mutant.answer.exercise
        verdicts.append(kk.check(exercise, mutant.answer.function()).passed)
        assert not verdicts[-1] or is_right(exercise, mutant.answer.function()), mutant
    assert verdicts.count(False) > 30
