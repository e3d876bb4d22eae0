import networkx as nx

import kkgames as kk
from kkgames.search.choosing import choose_problem
from kkgames.search.heuristic_choice import default_heuristic, overestimate
from kkgames.search.problem import make_problem

KNIGHT = kk.Level.parse("k####\n#####\n#####\n####E").graph


def test_the_default_heuristic_is_the_strongest_that_the_moves_allow():
    straight = nx.grid_2d_graph(3, 3)
    diagonal, king, cheap = straight.copy(), straight.copy(), straight.copy()
    diagonal.add_edge((0, 0), (1, 1), weight=2**0.5)
    king.add_edge((0, 0), (1, 1))
    cheap.add_edge((0, 0), (0, 1), weight=0.5)
    graphs = [straight, diagonal, king, KNIGHT, cheap, nx.path_graph(3)]
    names = [default_heuristic(choose_problem(graph)).__name__ for graph in graphs]
    assert names == ["manhattan", "octile", "chebyshev", "knight", "zero", "zero"]


def test_an_overestimate_is_flagged_with_a_witness():
    assert (
        overestimate(make_problem(KNIGHT, (0, 0), (3, 4), heuristic=kk.heuristics.knight)) is None
    )
    flag = overestimate(make_problem(KNIGHT, (0, 0), (3, 4), heuristic=kk.heuristics.manhattan))
    assert (flag.node, flag.guess, flag.true_cost) == ((0, 0), 7, 3)
