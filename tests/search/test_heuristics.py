import json
from collections import Counter
from itertools import accumulate, product

import networkx as nx
import pytest

from kkgames import Level, heuristics, search


@pytest.fixture
def oeis(reference_data):
    sequences = json.loads((reference_data / "oeis" / "knight.json").read_text(encoding="utf-8"))
    return {name: sequence["terms"] for name, sequence in sequences.items()}


def open_board(side):
    rows = ["#" * side] * side
    return Level.parse("\n".join(["k" + rows[0][1:], *rows[1:-1], rows[-1][1:] + "E"])).graph


def test_the_knight_heuristic_gives_the_published_distances(oeis):
    cells = {
        "A018837": [(n, 0) for n in range(100)],
        "A018838": [(n, n) for n in range(100)],
        "A065775": [(i, total - i) for total in range(20) for i in range(total + 1)],
    }
    for name, targets in cells.items():
        moves = [heuristics.knight((0, 0), cell) for cell in targets]
        assert moves[: len(oeis[name])] == oeis[name]
    counts = Counter(heuristics.knight(cell, (0, 0)) for cell in product(range(-86, 87), repeat=2))
    layers = [counts[moves] for moves in range(43)]
    assert layers == oeis["A018842"]
    assert list(accumulate(layers))[:41] == oeis["A018836"]


def test_the_knights_graph_has_the_published_diameters(oeis):
    graphs = [open_board(side) for side in range(2, 13)]
    diameters = [nx.diameter(graph) if nx.is_connected(graph) else -1 for graph in graphs]
    assert diameters == oeis["A232007"][1:12]


def test_the_knight_heuristic_is_exact_away_from_the_edges():
    lengths = nx.single_source_shortest_path_length(open_board(31), (15, 15))
    for cell in product(range(4, 27), repeat=2):
        assert heuristics.knight(cell, (15, 15)) == lengths[cell]


def test_the_grid_heuristics_are_exact_on_their_own_open_boards():
    straight = nx.grid_2d_graph(6, 6)
    king = nx.strong_product(nx.path_graph(6), nx.path_graph(6))
    for heuristic, graph, weight in [
        (heuristics.manhattan, straight, None),
        (heuristics.chebyshev, king, None),
        (heuristics.octile, king, lambda a, b, _: heuristics.euclidean(a, b)),
    ]:
        lengths = nx.single_source_dijkstra_path_length(graph, (1, 4), weight=weight)
        assert {cell: heuristic(cell, (1, 4)) for cell in graph} == pytest.approx(lengths)


@pytest.mark.parametrize("name", sorted(set(heuristics.__all__) - {"zero"}))
@pytest.mark.parametrize("nodes", [(1, 2), ("S", "G"), ("AB", "CD"), ((0,), (1, 2))])
def test_a_heuristic_for_cells_says_so_on_other_nodes(name, nodes):
    with pytest.raises(ValueError, match=r"between \(row, col\) cells"):
        search.astar(nx.path_graph(nodes), *nodes, getattr(heuristics, name))
