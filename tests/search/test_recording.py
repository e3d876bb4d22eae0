import sys
from collections import deque
from copy import deepcopy

import networkx as nx
import pytest

from kkgames import heuristics
from kkgames.search.explain.sentences import sentence
from kkgames.search.problem import make_problem
from kkgames.search.record import Ending
from kkgames.search.student.recorder import record_function
from kkgames.search.student.variables import Sampler, as_text
from kkgames.search.student.watched_graph import watched_copy
from tests.search.graphs import weighted

GRID = nx.grid_2d_graph(3, 4)
WAYS = {
    "index": lambda graph, node: graph[node],
    "items": lambda graph, node: [near for near, _ in graph[node].items()],
    "adj": lambda graph, node: graph.adj[node].keys(),
    "neighbors": lambda graph, node: graph.neighbors(node),
    "function": nx.neighbors,
    "edges": lambda graph, node: [near for _, near in graph.edges(node)],
    "edge data": lambda graph, node: [near for _, near, _ in graph.edges(node, data="weight")],
    "adjacency": lambda graph, node: dict(graph.adjacency())[node],
    "dict": lambda graph, node: dict(graph[node]),
}


def my_bfs(graph, start, goal):
    queue, parent = deque([start]), {start: None}
    while queue:
        node = queue.popleft()
        if node == goal:
            route = []
            while node is not None:
                route.append(node)
                node = parent[node]
            return route[::-1]
        for near in graph[node]:
            if near not in parent:
                parent[near] = node
                queue.append(near)
    return None


def recorded(function, graph=GRID, start=(0, 0), goal=(2, 3)):
    recording = record_function(
        function, make_problem(graph, start, goal, heuristic=heuristics.zero)
    )
    return recording, [sentence(recording, step) for step in range(recording.length)]


def expanded(recording):
    return [recording.timeline.nodes[entry] for entry in recording.timeline.taken]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("way", WAYS.values(), ids=list(WAYS))
def test_every_way_to_list_neighbours_is_noted_and_keeps_their_order(way, kind):
    graph, noted = kind([(3, 1), (2, 0), (0, 3), (0, 1)]), set()
    copy = watched_copy(graph, lambda node, neighbours: noted.add(node))
    assert list(way(copy, 0)) == list(graph[0])
    assert noted == {0}


def test_predecessors_are_noted_but_looking_at_one_edge_is_not():
    noted = []
    graph = weighted((0, 1, 5), (2, 1, 1), kind=nx.DiGraph)
    copy = watched_copy(graph, lambda *ask: noted.append(ask))
    assert copy[0][1]["weight"] == copy.edges[0, 1]["weight"] == 5
    assert 1 in copy[0]
    assert noted == []
    assert list(copy.predecessors(1)) == [0, 2]
    assert noted == [(1, [0, 2])]


def test_a_right_search_is_played_back_with_its_lines_and_variables():
    recording, comments = recorded(my_bfs)
    assert expanded(recording) == list(nx.bfs_tree(GRID, (0, 0)))[:-1]
    first = my_bfs.__code__.co_firstlineno
    assert comments[3] == f"Line {first + 3} runs, and now queue = deque([]) and node = (0, 0)."
    assert comments[5] == f"Line {first + 10} asks for the neighbours of (0, 0): (1, 0), (0, 1)."
    assert recording.variables(1)[-1][:2] == ("parent", "{(0, 0): None}")
    assert comments[-1] == "It returned a route of 5 moves that costs 5. None is cheaper."


def test_a_wrong_route_is_kept_with_the_place_where_it_goes_wrong():
    recording, _ = recorded(lambda graph, start, goal: [start, (0, 1), goal])
    assert (recording.ending, recording.path) == (Ending.NOT_A_ROUTE, [(0, 0), (0, 1), (2, 3)])
    assert (recording.fault.kind, recording.fault.index) == ("jump", 2)


def test_the_sentence_on_a_dear_route_of_the_fewest_moves_says_both():
    recording, comments = recorded(my_bfs, weighted((0, 1, 1), (1, 2, 1), (0, 2, 5)), 0, 2)
    assert (recording.ending, recording.cost) == (Ending.DETOUR, 5)
    assert "costs 5, but the cheapest costs 2" in comments[-1]
    assert "No route has fewer moves" in comments[-1]


def test_a_crash_keeps_all_that_went_before_and_the_graph_is_unharmed():
    def crash(graph, start, goal):
        near = list(graph[start])
        graph.clear()
        return near[7]

    recording, _ = recorded(crash)
    assert expanded(recording) == [(0, 0)]
    assert (recording.ending, type(recording.result.error)) == (Ending.CRASHED, IndexError)
    assert recording.code(recording.length - 1).acting == crash.__code__.co_firstlineno + 3
    assert len(GRID) == 12


def test_an_endless_loop_is_stopped_and_only_its_first_rounds_are_kept():
    def pace(graph, node, goal):
        while True:
            node = min(graph[node])

    recording, _ = recorded(pace)
    assert recording.ending is Ending.ENDLESS
    assert expanded(recording).count((0, 0)) > 1
    assert recording.length < 400


def test_a_search_may_copy_and_extend_its_graph():
    def extend(graph, start, goal):
        graph = deepcopy(graph)
        graph.add_edge(goal, "beyond")
        return my_bfs(graph, start, "beyond")[:-1]

    recording, _ = recorded(extend)
    assert (recording.result.error, recording.fault) == (None, None)
    assert "beyond" not in recording.timeline.nodes


def test_a_search_that_keeps_no_visited_set_leaves_a_short_recording():
    def forgetful(graph, start, goal):
        routes = [[start]]
        for route in routes:
            routes += [[*route, near] for near in graph[route[-1]]]

    recording, comments = recorded(forgetful, nx.grid_2d_graph(9, 9), (4, 4), (0, 0))
    assert recording.result.endless
    # From Python 3.12 on, a comprehension has lines of its own.
    assert len(comments) < (2000 if sys.version_info < (3, 12) else 5000)


def test_a_fourth_argument_gets_the_heuristic_and_a_library_search_can_be_watched():
    recording, _ = recorded(lambda graph, start, goal, heuristic: heuristic)
    assert recording.result.value is heuristics.zero
    recording, _ = recorded(nx.dijkstra_path)
    assert (recording.fault, len(expanded(recording))) == (None, 11)


def test_a_sample_does_not_change_with_its_variable_and_calls_no_repr():
    class Item:
        def __init__(self):
            self.route = [1]

        def __repr__(self):
            raise AssertionError

    item, sample = Item(), Sampler()
    item.me = item
    variables = {"heap": [(2, item.route)], "item": item, "huge": 10**5000}
    before = sample(variables)
    item.route.append(2)
    assert as_text(before["heap"]) == "[(2, [1])]"
    assert as_text(sample(variables)["heap"]) == "[(2, [1, 2])]"
    assert as_text(before["item"]).startswith("Item(route=[1], me=Item(")
    assert as_text(before["huge"]) == "(a huge number)"


def test_a_sample_is_small_however_deep_or_long_the_value():
    linked = doubled = ()
    for step in range(5000):
        linked, doubled = (step, linked), (doubled, doubled)
    sample = Sampler()({"linked": linked, "doubled": doubled, "long": tuple(range(99))})
    assert as_text(sample["linked"]) == "(4999, (4998, (4997, …)))"
    assert len(as_text(sample["doubled"])) < 50
    assert as_text(sample["long"]) == "(0, 1, 2, 3, 4, 5, …, 97, 98)"


def test_a_sample_follows_every_change_of_a_collection():
    sample, costs = Sampler(), {}
    for step in range(40):
        costs[step % 3] = step // 2
        for _ in range(3):
            assert as_text(sample({"costs": costs})["costs"]) == str(costs)
