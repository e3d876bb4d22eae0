"""The searches that work in rounds: iterative deepening, IDA* and Bellman–Ford."""

import random
from itertools import count, pairwise

import networkx as nx
import pytest

import kkgames as kk
from kkgames.search.steps import NegativeCycle
from kkgames.search.trace import record_of
from tests.search.graphs import weighted
from tests.search.test_recording import my_bfs

TREE = nx.relabel_nodes(nx.balanced_tree(3, 5), str)


def my_deepening(graph, start, goal):
    def within(path, moves):
        if path[-1] == goal:
            return path
        for near in graph[path[-1]] if moves else ():
            if near not in path and (route := within([*path, near], moves - 1)):
                return route
        return None

    return next(filter(None, (within([start], bound) for bound in count())))


@pytest.mark.parametrize("seed", range(150))
def test_bellman_ford_agrees_with_networkx_on_costs_and_on_negative_cycles(seed):
    rng = random.Random(seed)
    graph = nx.gnm_random_graph(rng.randint(2, 8), rng.randint(1, 14), seed=seed, directed=True)
    graph.add_edges_from([(1, 1)] if seed % 10 == 0 else [])
    nx.set_edge_attributes(graph, {edge: rng.randint(-3, 8) for edge in graph.edges}, "weight")
    within_reach = graph.subgraph(nx.descendants(graph, 0) | {0}).copy()
    if not nx.negative_edge_cycle(within_reach):
        trace = kk.search.bellman_ford(graph, 0, 1)
        assert trace.cost == nx.single_source_bellman_ford_path_length(within_reach, 0).get(1)
        assert all(trace.explain(step).endswith(".") for step in range(len(trace)))
        return
    with pytest.raises(NegativeCycle) as caught:
        kk.search.bellman_ford(graph, 0, 1)
    cycle = caught.value.cycle
    assert cycle[0] == cycle[-1]
    assert sum(graph[a][b]["weight"] for a, b in pairwise(cycle)) < 0
    assert " → ".join(map(str, cycle)) in str(caught.value)


def test_a_students_function_may_meet_negative_weights():
    tolls = weighted(("S", "G", 1), ("S", "A", 2), ("A", "G", -5), kind=nx.DiGraph)
    assert repr(kk.solve(tolls, goal="G")).startswith("<Trace of bellman_ford")
    assert record_of(kk.solve(tolls, my_bfs, goal="G")).fault.values["least"] == "-3"
    tolls.add_edge("G", "A", weight=1)
    assert "negative cycle" in kk.solve(tolls, my_bfs, goal="G").explain(-1)


def test_each_round_has_its_bound_in_the_table():
    roads = weighted(("S", "A", 1), ("S", "G", 5), ("A", "G", 2))
    rows = kk.solve(roads, "ida_star", goal="G").table().rows
    assert [row[1:3] for row in rows] == [
        *[("0", "S"), ("1", "S"), ("1", "A")],
        *[("3", "S"), ("3", "A"), ("3", "G")],
    ]
    assert rows[0][-1] == "empty"
    assert kk.solve(TREE, "deepening", goal="4").expanded == list("00123014")


def test_memory_is_what_a_search_really_holds_whoever_wrote_it():
    goal = str(len(TREE) - 1)
    held = {s: kk.solve(TREE, s, goal=goal).most_held for s in ("bfs", my_bfs, "deepening")}
    assert held == {"bfs": len(TREE), my_bfs: len(TREE), "deepening": 1 + 3 * 5}
    mine = kk.solve(TREE, my_deepening, goal=goal)
    assert mine.most_held == 6
    race = kk.race(TREE, "bfs", my_deepening, goal=goal)
    theirs, ours = (lane.snapshot(10**6).largest_frontier for lane in race._lanes)
    assert ours <= 5 < theirs == 3**5


def test_a_race_counts_every_repeat_of_a_students_deepening():
    grid, asked = nx.grid_2d_graph(6, 5), []

    class Counting(dict):
        def __getitem__(self, node):
            asked.append(node)
            return grid[node]

    my_deepening(Counting(), (0, 0), (5, 4))
    repeats = 1 + sum(a != b for a, b in pairwise(asked))
    assert len(kk.solve(grid, my_deepening, goal=(5, 4)).expanded) == repeats + 1 > 600
