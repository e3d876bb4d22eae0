import json
import math
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kkgames as kk
from tests.boards.samples import CS50, MICROMOUSE, MOVING_AI, PACMAN, each_line, fault, with_line


def test_pacman_food_is_a_goal_and_ghosts_and_capsules_are_floor(load_bytes):
    grid = load_bytes(PACMAN)
    assert (grid.start, grid.goals, grid.goal) == ((1, 1), {(1, 4), (3, 1)}, (3, 1))
    assert (len(grid.graph), grid.thin_walls, grid.diagonal) == (10, False, False)


def test_a_pacman_row_that_ends_in_floor_reads_back(load_bytes):
    grid = load_bytes("%%%%\n%P.o\n%%%%")
    assert ((1, 3) in grid.graph, load_bytes(str(grid))) == (True, grid)


def test_a_cs50_maze_keeps_leading_spaces_and_pads_short_rows_with_floor(load_bytes):
    assert (load_bytes(CS50).start, load_bytes(CS50).distance()) == ((2, 0), 6)
    grid = load_bytes("A#B\n #\n \n###")
    assert (grid.shape, grid.distance()) == ((4, 3), 6)
    assert load_bytes(str(grid)) == grid


@pytest.mark.parametrize(
    ("text", "side"),
    [(" A#\n ##\n B#", "left"), ("#A \n## \n#B ", "right"), ("   \nA#B\n###", "top")],
)
def test_a_whole_side_of_cs50_floor_is_not_dropped_in_silence(load_bytes, text, side):
    with pytest.warns(kk.BoardWarning, match=side):
        load_bytes(text)


def test_a_moving_ai_map_has_no_start_and_its_letters_are_terrain(load_bytes):
    grid = load_bytes(MOVING_AI)
    assert (grid.start, grid.goals, grid.goal, grid.distance()) == (None, set(), None, None)
    assert set(grid.graph) == {(0, 0), (0, 1), (0, 3), (1, 0), (1, 1), (1, 2), (2, 1), (2, 3)}


@given(st.lists(st.text("...@", min_size=5, max_size=5), min_size=1, max_size=5))
def test_a_diagonal_step_cuts_no_corner(load_bytes, rows):
    grid = load_bytes("\n".join(["type octile", f"height {len(rows)}", "width 5", "map", *rows]))
    floor = {(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign == "."}
    reference = nx.empty_graph(floor)
    for a, b in combinations(floor, 2):
        if math.dist(a, b) < 2 and {(a[0], b[1]), (b[0], a[1])} <= floor:
            reference.add_edge(a, b, weight=math.dist(a, b))
    assert nx.utils.graphs_equal(grid.graph, reference)


def test_an_unknown_micromouse_wall_is_closed_in_both_dialects(load_bytes):
    grid = load_bytes(MICROMOUSE)
    assert (grid.start, grid.goals, grid.thin_walls) == ((1, 0), {(0, 2), (1, 2)}, True)
    assert (grid.distance(), grid.graph.degree[0, 2]) == (4, 0)
    assert load_bytes(MICROMOUSE.replace("+", "o")) == grid


@pytest.mark.parametrize("post", "+o")
def test_a_micromouse_maze_may_name_no_start_and_no_goal(load_bytes, post):
    grid = load_bytes(MICROMOUSE.replace("+", post).replace("S", " ").replace("G", " "))
    assert (grid.start, grid.goals, len(grid.graph)) == (None, set(), 6)
    assert load_bytes(str(grid)) == grid


@pytest.mark.parametrize(
    ("text", "words", "line"),
    [
        (with_line(PACMAN, 3, "% %%"), "this row is 4", 3),
        (with_line(PACMAN, 3, "%P%% %"), "second P", 3),
        (with_line(PACMAN, 1, "%%xx%%"), "'x'", 1),
        (with_line(CS50, 1, "  x B"), "'x'", 1),
        (with_line(CS50, 2, "#B# #"), "second B", 2),
        (with_line(CS50, 2, "# # #\n"), "empty line", 3),
        ("AB x\n####", "no A and no B", 2),
        (MOVING_AI.replace("height 3", "height 4"), "has 3 rows", 1),
        (MOVING_AI.replace("width 4", "width 5"), "header says 5", 5),
        (MOVING_AI.replace("width 4", "width -4"), "four lines", 3),
        (MOVING_AI.replace("map\n", ""), "four lines", 4),
        (MOVING_AI.replace("W", "?"), "'?'", 7),
        (with_line(MICROMOUSE, 1, "+---+   +---+"), "border is open", 1),
        (each_line(MICROMOUSE, lambda line: line.replace("G", "S")), "second S", 4),
        ("version 1\n0\tarena.map\t49\t49\t1\t11\t1\t12\t1", "scenario file", 1),
    ],
)
def test_an_error_names_its_cause_and_line(load_bytes, text, words, line):
    error = fault(load_bytes, text)
    assert (words in error.reason, error.line) == (True, line), error


def published(folder):
    answers = json.loads((folder / "expected.json").read_text("utf-8"))
    assert answers
    return [(kk.load(folder / name), answer) for name, answer in answers.items()]


@pytest.mark.parametrize("course", ["pacman", "cs50"])
def test_the_courses_own_mazes_give_the_known_answers(reference_data, load_bytes, course):
    for grid, answer in published(reference_data / course):
        places = [list(reversed(place)) for place in (grid.shape, grid.start, grid.goal)]
        assert places == [answer["size"], answer["start"], answer["goal"]]
        counts = len(grid.graph), grid.graph.number_of_edges(), grid.distance()
        assert counts == (answer["open_cells"], answer["edges"], answer["steps"])
        assert load_bytes(str(grid)) == grid


def test_contest_mazes_give_the_known_answers(reference_data, load_bytes):
    for grid, answer in published(reference_data / "micromouse"):
        side = answer["size"][0]
        assert (grid.start, grid.distance()) == ((side - 1, 0), answer["steps"])
        assert grid.goals == {(side - 1 - y, x) for x, y in answer["goals"]}
        reached = nx.node_connected_component(grid.graph, grid.start)
        assert len(grid.graph) - len(reached) == answer["unreachable_cells"]
        assert nx.number_of_isolates(grid.graph) == answer["sealed_cells"]
        assert load_bytes(str(grid)) == grid


@pytest.mark.parametrize(
    ("name", "nodes", "edges", "every"),
    [
        ("lak110d", 168, 536, 1),
        ("arena", 2054, 7749, 4),
        ("den312d", 2445, 8277, 8),
        ("den520d", 28178, 107002, 44),
        ("Berlin_0_256", 48147, 182429, 46),
        ("AR0011SR", 120458, 470137, 16),
    ],
)
def test_costs_are_those_of_the_published_scenarios(reference_data, name, nodes, edges, every):
    graph = kk.load(reference_data / "movingai" / f"{name}.map").graph
    assert (len(graph), graph.number_of_edges()) == (nodes, edges)
    text = (reference_data / "movingai" / f"{name}.map.scen").read_text("utf-8")
    for scenario in text.strip().split("\n")[1::every]:
        *_, x, y, goal_x, goal_y, cost = scenario.split()
        ends = (int(y), int(x)), (int(goal_y), int(goal_x))
        found = nx.astar_path_length(graph, *ends, math.dist)
        assert found == pytest.approx(float(cost), abs=0.01)
