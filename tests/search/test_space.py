import tracemalloc
from dataclasses import dataclass
from heapq import heappop, heappush

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kkgames as kk
from kkgames.search.catalogue import ALGORITHMS
from kkgames.search.choosing import choose_problem, record_search
from kkgames.search.storage import limits
from tests.lessons.definitions import defined_in
from tests.search.graphs import problems
from tests.search.puzzle import HARDEST, SOLVED, manhattan, puzzle, slides

ONE_WAY = [name for name in ALGORITHMS if name != "bidirectional"]
ENDLESS = kk.Space(0, lambda n: {n + 1: 1, n + 2: 3}, -1)


def coins_on(board, coins):
    def moves(state):
        cell, left = state
        return {(near, left - {near}): edge["weight"] for near, edge in board.graph[cell].items()}

    start = board.start, frozenset(coins)
    return kk.Space(start, moves, lambda state: not state[1], board=board, cell=lambda s: s[0])


@given(problems(), st.randoms(use_true_random=True))
def test_a_graph_as_a_space_is_searched_step_for_step_alike(problem, rng):
    graph, start, goals = problem
    guesses, asked = {node: rng.randint(0, 3) * bool(goals) for node in graph}, []

    def successors(node):
        asked.append(node)
        return {near: edge.get("weight", 1) for near, edge in graph[node].items()}

    space = kk.Space(start, successors, lambda node: node in goals, heuristic=guesses.get)
    for name in ONE_WAY:
        if ALGORITHMS[name].forgets and graph.number_of_edges() > 10:
            continue
        asked.clear()
        ours = kk.solve(space, name)
        known = kk.solve(graph, name, start=start, goal=goals, heuristic=guesses)
        assert (ours.path, ours.cost, ours.expanded) == (known.path, known.cost, known.expanded)
        assert len(ours) == len(known)
        assert len(asked) == len(set(asked))
        assert set(asked) <= set(ours.expanded)


def test_the_8_puzzle_has_181440_states_of_which_two_are_31_moves_out():
    everything = kk.solve(puzzle(SOLVED), "bfs", goal=set()).expanded
    assert len(set(everything)) == len(everything) == 181_440
    assert set(everything[-2:]) == set(HARDEST)
    costs = [kk.solve(puzzle(state), "ida_star").cost for state in everything[-3:]]
    assert costs == [30, 31, 31]


@pytest.mark.parametrize(
    ("name", "moves"), [("tinyCorners", 28), ("mediumCorners", 106), ("trickySearch", 60)]
)
def test_the_tours_of_pac_man_have_their_known_lengths(reference_data, name, moves):
    grid = kk.load(reference_data / "pacman-tours" / f"{name}.lay")
    assert kk.solve(coins_on(grid, grid.goals), "bfs").cost == moves


def test_a_layout_with_one_wall_too_many_loads(reference_data):
    assert kk.load(reference_data / "pacman-tours" / "capsuleClassic.lay").shape == (7, 19)


@pytest.mark.parametrize("name", ONE_WAY)
def test_an_endless_space_stops_at_the_limit_and_names_it(name):
    with pytest.raises(ValueError, match="limit of 1,000 expansions"):
        kk.solve(ENDLESS, name, limit=1000)


def test_a_limit_allows_just_that_many_expansions():
    line = nx.path_graph(500)
    assert len(kk.solve(line, limit=500).expanded) == 500
    with pytest.raises(ValueError, match="limit of 499"):
        kk.solve(line, limit=499)


@pytest.mark.parametrize(
    "space",
    [ENDLESS, kk.Space((), lambda route: {(*route, 300): 1, (*route, 301): 1}, (0,))],
    ids=["small states", "growing states"],
)
@pytest.mark.parametrize("name", ["bfs", "dfs"])
def test_without_a_limit_an_endless_space_stops_within_its_memory(monkeypatch, space, name):
    monkeypatch.setattr(limits, "MOST_BYTES", 5_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="fits in 5 MB"):
            kk.solve(space, name)
        assert 500_000 < tracemalloc.get_traced_memory()[1] < 6_500_000
    finally:
        tracemalloc.stop()


@dataclass(frozen=True)
class Jugs:
    """States that cannot be compared with `<`."""

    small: int
    large: int


def pours(jugs):
    to_large, to_small = min(jugs.small, 5 - jugs.large), min(jugs.large, 3 - jugs.small)
    amounts = [(3, jugs.large), (jugs.small, 5), (0, jugs.large), (jugs.small, 0)]
    amounts.append((jugs.small - to_large, jugs.large + to_large))
    amounts.append((jugs.small + to_small, jugs.large - to_small))
    return {Jugs(*pair): 1 for pair in amounts}


def with_all_nodes(graph, start, goal):
    costs, parents, heap = dict.fromkeys(graph.nodes, float("inf")), {start: None}, [(0, start)]
    while heap:
        cost, node = heappop(heap)
        if node == goal:
            route = [node]
            while parents[route[0]] is not None:
                route.insert(0, parents[route[0]])
            return route
        for _, near, weight in graph.edges(node, data="weight"):
            if near != start and cost + weight < costs[near]:
                costs[near], parents[near] = cost + weight, node
                heappush(heap, (cost + weight, near))
    return None


@pytest.mark.parametrize(("lesson", "name"), [("02", "bfs"), ("03", "dijkstra"), ("04", "astar")])
def test_the_lessons_functions_run_on_a_space_unchanged(lesson, name):
    function = getattr(defined_in(lesson, ""), name)
    spaces = [
        coins_on(kk.load_maze("gournia"), [(0, 0), (4, 4)]),
        puzzle((4, 1, 3, 7, 2, 6, 0, 5, 8)),
        kk.Space(Jugs(0, 0), pours, lambda jugs: jugs.large == 4),
        kk.Space(Jugs(0, 0), pours, Jugs(1, 1)),
        kk.Space(1, lambda n: {n + 1: 1, 2 * n: 1}, {37, 50}),
    ]
    for space in spaces:
        theirs, ours = kk.solve(space, function), kk.solve(space, name)
        if name == "bfs":
            assert len(theirs.path or ()) == len(ours.path or ())
        else:
            assert theirs.cost == ours.cost
        assert all(theirs.explain(step) for step in range(min(len(theirs), 200)))
        assert not theirs.path or type(theirs.path[-1]) is type(space.start)


def test_a_function_that_lists_every_node_works_where_they_are_few():
    assert kk.solve(kk.Space(Jugs(0, 0), pours, Jugs(3, 4)), with_all_nodes).cost == 6
    with pytest.raises(ValueError, match="goes through every node"):
        kk.solve(ENDLESS, with_all_nodes)


def test_a_students_function_is_stopped_and_judged_on_a_space():
    with pytest.raises(ValueError, match="limit of 50 "):
        kk.solve(ENDLESS, defined_in("02", "").bfs, limit=50)
    with pytest.raises(ValueError, match="before it had ruled out"):
        kk.solve(ENDLESS, lambda graph, start, goal: None)
    with pytest.raises(ValueError, match="ends at 1, which is no goal"):
        kk.solve(ENDLESS, lambda graph, start, goal: [start, min(graph[start])])


class Textbook:
    initial = (1, 2, 3, 0, 4, 6, 7, 5, 8)

    def actions(self, state):
        return list(slides(state)) * 2

    def result(self, state, action):
        return action

    def goal_test(self, state):
        return state == SOLVED

    def path_cost(self, so_far, state, action, after):
        return so_far + 2

    def h(self, node):
        return 2 * manhattan(node.state)


class Berkeley:
    def getStartState(self):
        return "A"

    def isGoalState(self, state):
        return state == "B"

    def getSuccessors(self, state):
        return [("B", "slow", 9), ("B", "quick", 4), ("B", "slower", 12)]


def test_a_lecturers_problem_becomes_a_space():
    trace = kk.solve(kk.Space.from_problem(Textbook()))
    assert (trace.cost, len(trace.expanded)) == (6, 4)
    assert kk.solve(kk.Space.from_problem(Berkeley())).cost == 4
    with pytest.raises(TypeError, match="getSuccessors"):
        kk.Space.from_problem({})


@pytest.mark.parametrize("moves", [[1, 2], [(1, 1)], {1, 2}, None, iter([1]), {None: 1}])
def test_successors_of_another_form_are_shown_the_right_one(moves):
    with pytest.raises(TypeError, match=r"successors\(0\) returned.*\{next_state: 1"):
        kk.solve(kk.Space(0, lambda _: moves, 5))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: kk.Space([0], slides, 1), "use a tuple for a list"),
        (lambda: kk.Space(0, {0: {1: 1}}, 1), "successors has to be a function"),
        (lambda: kk.Space(0, slides, 1, board=kk.load_level(1)), "give cell= too"),
        (lambda: kk.solve(kk.Space(0, lambda _: {1: "north"}, 1)), "0 to 1 has cost 'north'"),
        (lambda: kk.solve(kk.Space(0, lambda _: {1: -1}, 1)), "bellman_ford"),
        (lambda: kk.solve(puzzle(), "bidirectional"), "backwards"),
        (lambda: kk.solve(puzzle(), heuristic=kk.heuristics.manhattan), "of the state alone"),
        (lambda: kk.solve(puzzle(), heuristic=lambda _: None), "heuristic gave None"),
        (lambda: kk.solve(puzzle(), limit="9"), "number of expansions"),
        (lambda: kk.search.bfs(puzzle(), SOLVED, SOLVED), "kk.solve"),
    ],
)
def test_a_bad_space_is_explained(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_a_space_and_its_trace_have_stable_names_and_pictures():
    space = coins_on(kk.load_level(1), [])
    assert repr(puzzle()) == "<Space from 867/254/3_1>"
    for thing in (space, puzzle(), kk.solve(space), kk.solve(puzzle((1, 2, 3, 4, 5, 6, 0, 7, 8)))):
        assert "<svg" in thing._repr_mimebundle_()["image/svg+xml"]
    hostile = kk.Space("<b>", lambda _: {"$x$": 1}, "$x$")
    assert "<b>" not in kk.picture(kk.solve(hostile), step=2)._repr_mimebundle_()["image/svg+xml"]


def test_a_record_says_which_limit_stopped_it(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 100_000)
    bfs, endless = ALGORITHMS["bfs"], choose_problem(ENDLESS)
    assert record_search(bfs, endless, limit=2000).stopped_by is limits.Limit.EXPANSIONS
    assert record_search(bfs, endless).stopped_by is limits.Limit.MEMORY
    assert record_search(bfs, choose_problem(kk.load_level(1))).stopped_by is None
