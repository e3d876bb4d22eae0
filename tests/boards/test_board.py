import copy
import gc
import pickle

import networkx as nx
import pytest

import kkgames as kk
from kkgames.boards.limits import require_playable
from tests.boards.samples import EVERY_FORMAT, LEVEL, fault


@pytest.fixture(params=EVERY_FORMAT)
def board(request, load_bytes):
    return load_bytes(EVERY_FORMAT[request.param])


def test_a_board_and_its_graph_cannot_be_changed(board):
    with pytest.raises(AttributeError):
        board.start = (1, 1)
    with pytest.raises(AttributeError):
        board.graph = nx.Graph()
    with pytest.raises(nx.NetworkXError):
        board.graph.add_node("x")
    board.graph.copy().clear()
    assert len(board.graph)


def test_a_board_reads_back_from_its_text_whatever_its_title(board, load_bytes):
    again = load_bytes(f"A title\n{board}")
    assert (again, hash(again), again.title) == (board, hash(board), "A title")


def test_a_board_is_pickled_without_its_graph(board):
    before = pickle.dumps(board)
    board.route()
    assert len(board.graph)
    assert pickle.dumps(board) == before
    for twin in pickle.loads(before), copy.deepcopy(board), copy.copy(board):
        assert (twin, twin.name, twin.distance()) == (board, "board", board.distance())


def test_nodes_and_neighbours_come_in_order_of_row_and_column(board):
    for graph in board.graph, board.graph.copy():
        assert list(graph) == sorted(graph)
        assert all(list(graph[cell]) == sorted(graph[cell]) for cell in graph)


def test_edges_do_not_share_their_attributes(board):
    assert len({id(data) for *_, data in board.graph.edges(data=True)}) == len(board.graph.edges)


def test_the_route_from_any_cell_costs_its_distance(board):
    for cell in board.graph:
        route = board.route(cell)
        if board.distance(cell) is None:
            assert route is None
        else:
            assert (route[0], route[-1] in board.goals) == (cell, True)
            assert nx.path_weight(board.graph, route, "weight") == board.distance(cell)
    assert board.distance((99, 99)) is board.route((99, 99)) is None


def test_the_goal_is_the_nearest_and_else_the_first():
    assert kk.Level.parse("kE##\n####\n#E##\n####").goal == (2, 1)
    assert kk.Level.parse("k###\n##E#\n#E##").goal == (1, 2)
    assert kk.Level.parse("k.EE").goal == (0, 2)


def test_a_repr_says_what_the_board_is():
    assert repr(kk.Level.parse("Moat\n" + LEVEL)) == "<Level 'Moat': 5×7, 1 king, 1 exit>"


def test_an_error_keeps_its_place_when_pickled():
    error = fault(kk.Level.parse, "k#\n#x")
    twin = pickle.loads(pickle.dumps(error))
    assert (str(twin), twin.cell, isinstance(twin, ValueError)) == (str(error), (1, 1), True)


def test_a_board_over_100_on_a_side_cannot_be_played():
    require_playable(kk.Level.parse("kE".ljust(100, "#")))
    with pytest.raises(ValueError, match=r"kk\.explore.*kk\.draw"):
        require_playable(kk.Level.parse("kE".ljust(101, "#")))


@pytest.mark.parametrize("switch", [gc.enable, gc.disable])
def test_building_a_large_graph_leaves_the_garbage_collector_as_it_was(switch):
    level = kk.Level.parse("\n".join(["k" + "#" * 198 + "E", *["#" * 200] * 199]))
    switch()
    try:
        assert len(level.graph) == 200 * 200
        assert gc.isenabled() == (switch is gc.enable)
    finally:
        gc.enable()
