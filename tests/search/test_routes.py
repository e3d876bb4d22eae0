import networkx as nx
import pytest
from hypothesis import given

from kkgames.search.routes import find_detour, find_fault
from tests.search.graphs import problems, same_cost, weighted

GRID = nx.grid_2d_graph(2, 3)
A, B, C, D = (0, 0), (0, 1), (0, 2), (1, 1)


@pytest.mark.parametrize(
    ("answer", "kind", "index"),
    [
        (None, "missing", None),
        (2, "not_a_list", None),
        (C, "not_a_list", None),
        ({A, B, C}, "not_a_list", None),
        ([], "empty", None),
        ([A, [0, 1], C], "not_a_node", 1),
        ([C, B, A], "reversed", 0),
        ([B, C], "start", 0),
        ([A, B, D, C], "jump", 3),
        ([A, B], "end", 1),
    ],
)
def test_a_wrong_answer_is_placed(answer, kind, index):
    fault = find_fault(GRID, A, C, answer)
    assert (fault.kind, fault.index) == (kind, index)


def test_any_route_as_a_list_or_tuple_and_a_true_none_are_right():
    assert find_fault(GRID, A, C, (A, B, D, B, C)) is None
    assert find_fault(GRID, A, A, [A]) is None
    assert find_fault(nx.DiGraph([(1, 0)]), 0, 1, None) is None


def test_a_detour_is_placed_at_the_move_that_commits_to_it():
    graph = weighted((0, 1, 1), (1, 2, 1), (2, 3, 1), (1, 3, 3))
    assert find_detour(graph, [0, 1, 3]).index == 2
    assert find_detour(graph, [0, 1, 3], weight=None) is None


@given(problems())
def test_exactly_the_dearer_routes_are_detours(problem):
    graph, start, goals = problem
    goal = next(node for node in graph if node in goals)
    for route, _ in zip(nx.all_simple_paths(graph, start, [goal]), range(10), strict=False):
        cost = sum(graph[a][b].get("weight", 1) for a, b in nx.utils.pairwise(route))
        cheapest = same_cost(cost, nx.dijkstra_path_length(graph, start, goal))
        assert (find_detour(graph, route) is None) == cheapest
