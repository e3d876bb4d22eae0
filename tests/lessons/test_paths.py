"""What lessons 00 to 04 say in words, held against the boards and solutions in their own cells."""

import ast
import re
from functools import cache
from itertools import pairwise, permutations
from types import SimpleNamespace

import networkx as nx
import pytest

import kkgames as kk
from kkgames.boards.cells import Direction, knight_moves, step
from kkgames.search.heuristics import chebyshev, manhattan, zero
from tests.lessons.definitions import NOTEBOOKS, cells_of, trip

SHOWING = re.compile(r"\bkk\.(play|explore|race|quiz|draw|picture|check)\(|\bprint\(|\breport\b")
each_lesson = pytest.mark.parametrize("number", ["00", "01", "02", "03", "04"])


@cache
def lesson(number, old="", new=""):
    """The names that a lesson defines, perhaps after a slip. What only shows things is not run."""
    names = {}
    for cell in cells_of(number):
        if cell.cell_type == "code":
            for statement in ast.parse(cell.source.replace(old, new)).body:
                if not SHOWING.search(source := ast.unparse(statement)):
                    exec(source, names)
    return SimpleNamespace(**names)


def shortest_routes(board):
    return list(nx.all_shortest_paths(*trip(board)))


def offers(trace, node):
    """The costs that a node has on the frontier, as the table's last column shows them."""
    column = "; ".join(row[-1] for row in trace.table().rows)
    return list(dict.fromkeys(map(int, re.findall(rf"{re.escape(str(node))}: (\d+)", column))))


def winner_if_the_minotaur_takes(maze, route):
    moves = [
        direction
        for a, b in pairwise(route)
        for direction in Direction
        if step(a, direction) == b
        for _ in range(maze.graph[a][b]["weight"])
    ]
    game = kk.MazeGame(maze, seed=0)
    own = iter([*moves, maze.gap])
    while not game.over:
        game.move(kk.players.direct(game) if game.turn == "theseus" else next(own))
    return game.winner


@each_lesson
def test_a_lesson_opens_with_a_game_and_its_links_lead_somewhere(number):
    cells = cells_of(number, NOTEBOOKS)
    assert cells[1].source.splitlines()[-1].startswith("kk.play(")
    links = {link for cell in cells for link in re.findall(r"\]\((.+?\.ipynb)\)", cell.source)}
    assert links
    assert links <= {path.name for path in NOTEBOOKS.glob("*.ipynb")}


class TestPlay:
    def test_the_knight_beside_the_exit_needs_four_moves(self):
        level = lesson("00").level
        assert level == kk.load_levels()[1]
        assert (chebyshev(level.start, level.goal), level.distance()) == (1, 4)

    def test_theseus_can_win_but_not_by_chasing(self):
        maze = lesson("00").maze
        assert kk.analyse(maze).winner == "theseus"
        assert kk.match(maze, "direct", "lookahead", seed=0).winner == "minotaur"

    def test_the_key_has_one_shortest_route_of_nine_moves(self):
        level = kk.load_level(8)
        assert level.title == "The key"
        assert [len(route) - 1 for route in shortest_routes(level)] == [9]


class TestBoardsAreGraphs:
    def test_the_exit_is_two_moves_away_without_the_king_and_six_with_it(self):
        it = lesson("01")
        whole = it.knight_graph(it.level.squares)
        assert nx.shortest_path_length(whole, it.level.start, it.level.goal) == 2
        assert it.level.distance() == 6
        assert nx.utils.edges_equal(it.safe_graph(whole, it.level.kings).edges, it.graph.edges)
        assert (2, 2) in it.level.zone

    def test_the_tiny_board_is_a_ring_and_a_lone_centre(self):
        star = lesson("01").star
        assert list(nx.isolates(star)) == [(1, 1)]
        assert nx.is_isomorphic(star.subgraph(set(star) - {(1, 1)}), nx.cycle_graph(8))
        assert [len(route) - 1 for route in nx.all_simple_paths(star, (0, 0), (2, 2))] == [4, 4]
        assert set(star[0, 0]) == {(1, 2), (2, 1)}

    def test_the_corners_have_two_moves_and_the_middle_sixteen_have_eight(self):
        degrees = lesson("01").degrees
        assert {at for at in degrees if degrees[at] <= 2} == {(0, 0), (0, 7), (7, 0), (7, 7)}
        middle = {(row, col) for row in range(2, 6) for col in range(2, 6)}
        assert {at for at in degrees if degrees[at] == 8} == middle

    def test_the_knight_reaches_all_five_safe_islands_but_for_their_centres(self):
        level, (large, *lone) = lesson("01").islands, lesson("01").components
        land = nx.grid_2d_graph(*level.shape).subgraph(level.squares)
        islands = list(nx.connected_components(land))
        safe = [island for island in islands if not island <= level.zone]
        centres = {sorted(island)[4] for island in safe}
        assert (len(islands), len(safe), len(large)) == (6, 5, 40)
        assert set().union(*lone) == centres
        assert not any(level.squares.intersection(knight_moves(centre)) for centre in centres)
        assert level.start in large

    def test_the_even_distances_are_on_the_corners_own_colour(self):
        moves = lesson("01").moves
        assert len(moves) == 64
        assert all(moves[square] % 2 == sum(square) % 2 for square in moves)

    def test_the_four_knights_change_places_in_sixteen_moves(self):
        assert lesson("01").moves_to_swap() == 16


class TestBreadthFirstSearch:
    def test_every_shortest_route_on_the_horseshoe_begins_away_from_the_exit(self):
        level = lesson("02").horseshoe
        assert level.distance() == 7
        for start, first, *_, goal in shortest_routes(level):
            assert manhattan(first, goal) > manhattan(start, goal)

    def test_the_neighbours_of_layer_two_are_in_layers_one_and_three(self):
        it = lesson("02")
        neighbours = nx.node_boundary(it.horseshoe.graph, it.layers[2])
        assert neighbours <= {*it.layers[1], *it.layers[3]}
        assert not it.horseshoe.graph.subgraph(it.layers[2]).edges

    def test_the_town_is_expanded_in_the_order_that_the_answer_gives(self):
        town = lesson("02").town
        rows = kk.search.bfs(town, "S", "G").table().rows
        assert "".join(row[1] for row in rows) == "SABCDEFG"
        assert "".join(row[3] for row in rows) == "01122233"
        assert rows[4][1:3] == ("D", "A")

    def test_depth_first_arrives_sooner_by_a_longer_route(self):
        traces = [f(*trip(lesson("02").horseshoe)) for f in (kk.search.dfs, kk.search.bfs)]
        assert [(len(trace.expanded), trace.cost) for trace in traces] == [(19, 17), (42, 7)]

    def test_wander_finds_a_route_on_every_level_but_fails_the_check(self):
        wander = lesson("02").wander
        for level in kk.load_levels():
            route = wander(*trip(level))
            assert nx.is_path(level.graph, route)
            assert (route[0], route[-1]) == (level.start, level.goal)
        assert kk.check("bfs", wander).reason == "wrong"

    @pytest.mark.parametrize(
        ("old", "new", "reason"),
        [("popleft()", "pop()", "wrong"), ("if near not in parents:", "if True:", "endless")],
    )
    def test_the_suggested_slips_fail_as_foretold(self, old, new, reason):
        assert kk.check("bfs", lesson("02", old, new).bfs).reason == reason

    def test_searching_from_both_ends_is_right_on_graphs_with_odd_cycles_too(self):
        for seed in range(30):
            graph = nx.connected_watts_strogatz_graph(30, 4, 0.2, seed=seed)
            route = lesson("02").bfs_both_ways(graph, 0, 15)
            assert route in nx.all_shortest_paths(graph, 0, 15)

    def test_two_small_ripples_are_less_work_than_a_large_one(self):
        it, asked = lesson("02"), []

        class Watched(nx.Graph):
            def __getitem__(self, node):
                asked.append(node)
                return super().__getitem__(node)

        it.bfs_both_ways(Watched(it.field.graph), it.field.start, it.field.goal)
        assert 0 < len(asked) < len(kk.search.bfs(*trip(it.field)).expanded) / 2


class TestDijkstra:
    def test_breadth_first_goes_through_the_three_holes_and_pays_for_it(self):
        it = lesson("03")
        assert shortest_routes(it.maze) == [it.fewest.path]
        assert [it.maze.graph.edges[e]["kind"] for e in pairwise(it.fewest.path)] == ["hole"] * 3
        assert (it.fewest.cost, it.cheapest.cost, len(it.cheapest.path) - 1) == (9, 7, 7)
        assert (0, 0) in it.cheapest.path

    def test_the_minotaur_is_caught_at_the_holes_and_escapes_the_long_way_round(self):
        it = lesson("03")
        assert winner_if_the_minotaur_takes(it.maze, it.fewest.path) == "theseus"
        assert winner_if_the_minotaur_takes(it.maze, it.cheapest.path) == "minotaur"

    def test_three_offers_fall_on_the_road_map(self):
        trace = lesson("03").trace
        assert [offers(trace, node) for node in "ADG"] == [[5, 3], [9, 6], [11, 8]]

    def test_the_picture_of_the_argument_is_taken_just_after_a_is_expanded(self):
        trace = lesson("03").trace
        (shown,) = re.findall(r"step=(\d+)", "".join(cell.source for cell in cells_of("03")))
        assert trace.explain(int(shown)).startswith("From A")
        assert trace.explain(int(shown) + 1).startswith("Take C")
        assert trace.table().rows[2][-1] == "C: 5; D: 9"

    def test_the_exit_is_first_seen_through_the_holes(self):
        it = lesson("03")
        assert offers(it.cheapest, it.maze.exit) == [9, 7]
        assert it.cheapest.expanded.index((2, 1)) < it.cheapest.expanded.index((1, 0))

    def test_a_maze_defeats_the_patched_breadth_first_search(self):
        report = kk.check("dijkstra", lesson("03").patched_bfs)
        assert report.reason == "wrong"
        assert isinstance(report.board, kk.Maze)

    def test_a_negative_weight_defeats_a_correct_dijkstra(self):
        it = lesson("03")
        assert it.route_cost(it.tolls, it.dijkstra(it.tolls, "S", "G")) == 2
        assert nx.bellman_ford_path_length(it.tolls, "S", "G") == 1

    def test_breadth_first_loses_the_race_in_malia(self):
        malia = lesson("03").malia
        assert kk.search.bfs(*trip(malia)).cost > malia.distance()


class TestAStar:
    def test_manhattan_is_consistent_and_often_too_low_in_the_maze(self):
        maze, guess = lesson("04").maze, lesson("04").guesses
        assert all(abs(guess[a] - guess[b]) <= w for a, b, w in maze.graph.edges(data="weight"))
        assert all(guess[cell] <= maze.distance(cell) for cell in guess)
        assert sum(guess[cell] < maze.distance(cell) for cell in guess) >= len(guess) / 2

    def test_the_race_in_the_small_maze_ends_as_the_answer_says(self):
        graph, *ends = way = trip(lesson("04").maze)
        blind, guided = kk.search.dijkstra(*way), kk.search.astar(*way, manhattan)
        assert (len(graph), ends) == (20, [(2, 2), (0, 0)])
        assert [(len(trace.expanded), trace.cost) for trace in (blind, guided)] == [(19, 6), (6, 6)]
        assert kk.search.greedy(*way, manhattan).cost == 9

    def test_with_no_guess_it_is_dijkstra_and_not_breadth_first(self):
        way = trip(lesson("04").city)
        unguided = kk.search.astar(*way, zero)
        assert unguided.expanded == kk.search.dijkstra(*way).expanded
        assert unguided.cost < kk.search.bfs(*way).cost

    def test_manhattan_misleads_the_knight_in_all_three_versions_of_a_star(self):
        it = lesson("04")
        trace = kk.search.astar(*trip(it.trap), manhattan)
        others = [search(*trip(it.trap), manhattan) for search in (it.astar, nx.astar_path)]
        assert [len(route) - 1 for route in (trace.path, *others)] == [6, 6, 6]
        assert it.trap.distance() == 4
        assert (5, 5) in trace.path

    def test_the_knights_best_first_move_is_left_on_the_frontier(self):
        trap = lesson("04").trap
        squares = (4, 4), (5, 5), (0, 2)
        guess_and_truth = [(manhattan(at, trap.goal), trap.distance(at)) for at in squares]
        assert guess_and_truth == [(3, 1), (1, 3), (9, 3)]
        trace = kk.search.astar(*trip(trap), manhattan)
        assert offers(trace, (0, 2)) == [10]
        assert (0, 2) not in trace.expanded

    def test_manhattan_is_mostly_too_high_yet_wrong_on_only_one_level(self):
        chessboard = lesson("01").chessboard.graph
        moves = dict(nx.all_pairs_shortest_path_length(chessboard))
        assert sum(manhattan(a, b) > moves[a][b] for a, b in permutations(chessboard, 2)) == 3116
        misled = [
            level
            for level in kk.load_levels()
            if kk.search.astar(*trip(level), manhattan).cost > level.distance()
        ]
        assert misled == [lesson("04").spiral]
        assert misled[0].distance() == 15

    def test_the_hints_lead_to_a_heuristic_above_four_fifths(self):
        message = kk.check("knight_heuristic", lesson("04").knight_heuristic).message
        assert int(re.search(r"(\d+)%", message)[1]) > 80

    def test_a_better_heuristic_does_not_always_expand_fewer_nodes(self):
        gorge = lesson("04").gorge
        for cell in gorge.graph:
            assert chebyshev(cell, gorge.goal) <= manhattan(cell, gorge.goal)
            assert manhattan(cell, gorge.goal) <= gorge.distance(cell)
        worse, better = (kk.search.astar(*trip(gorge), h) for h in (chebyshev, manhattan))
        assert len(worse.expanded) < len(better.expanded)

    def test_the_patchy_guess_is_admissible_and_makes_a_star_reopen_a_node(self):
        it = lesson("04")
        truth = nx.single_source_dijkstra_path_length(it.roads, "G")
        assert all(it.patchy[node] <= truth[node] for node in it.roads)
        way = it.roads, "S", "G", lambda node, goal: it.patchy[node]
        assert "".join(kk.search.astar(*way).expanded) == "SBABG"
        assert nx.path_weight(it.roads, it.astar_reopening(*way), "weight") == truth["S"] == 5
        assert nx.path_weight(it.roads, it.astar(*way), "weight") == 6
        assert kk.check("astar_reopening", it.astar).reason == "wrong"
