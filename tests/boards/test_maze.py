import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kkgames as kk
from kkgames.boards.cells import Boundary, Direction, step
from kkgames.boards.formats.maze_text import maze_text
from tests.boards.samples import MAZE, each_line, fault, with_line

WEIGHTS = {"free": 1, "low_wall": 2, "hole": 3}


@st.composite
def drawings(draw):
    """A shape, its inner boundaries, a gap and two starts. Some cells may be sealed off."""
    shape = rows, cols = draw(st.integers(1, 4)), draw(st.integers(2, 5))
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    sides = [(cell, way) for cell in cells for way in Direction]
    kinds = st.sampled_from([Boundary.FREE, Boundary.LOW_WALL, Boundary.HOLE, Boundary.WALL])
    inner = {side: draw(kinds) for side in sides if side[1] in "ES" and step(*side) in cells}
    gap = draw(st.sampled_from([side for side in sides if step(*side) not in cells]))
    return shape, inner, gap, draw(st.permutations(cells))[:2]


def test_the_example_of_the_rules_has_its_stated_figures():
    maze = kk.Maze.parse(MAZE)
    assert (len(maze.graph), maze.graph.number_of_edges(), maze.distance()) == (12, 12, 7)
    assert (maze.exit, maze.gap, maze.centre) == ((0, 0), "W", (1, 2))
    assert (maze.theseus_start, maze.start, maze.goals) == ((0, 0), (1, 2), {(0, 0)})
    assert [maze.boundary((0, 3), way) for way in "NESW"] == ["wall", "wall", "hole", "hole"]
    assert str(maze) == MAZE


@given(drawings())
def test_a_drawing_gives_its_graph_or_names_a_sealed_cell(load_bytes, drawing):
    shape, inner, gap, starts = drawing
    reference = nx.empty_graph(nx.grid_2d_graph(*shape).nodes)
    for (cell, way), kind in inner.items():
        if kind != "wall":
            reference.add_edge(cell, step(cell, way), weight=WEIGHTS[kind], kind=kind)
    costs = nx.shortest_path_length(reference, gap[0], weight="weight")
    text = maze_text(shape, inner | {gap: Boundary.GAP}, *starts)
    if sealed := set(reference) - set(costs):
        assert fault(kk.Maze.parse, text).cell == min(sealed)
        return
    maze = kk.Maze.parse(text)
    assert nx.utils.graphs_equal(maze.graph, reference)
    assert {cell: maze.distance(cell) for cell in reference} == costs
    assert [maze.theseus_start, maze.start] == starts
    assert (maze.exit, maze.gap, maze.boundary(*gap)) == (*gap, "gap")
    for (cell, way), kind in inner.items():
        assert maze.boundary(cell, way) == maze.boundary(step(cell, way), way.opposite) == kind
    assert load_bytes(str(maze)) == maze


@pytest.mark.parametrize(
    "text",
    [
        each_line(MAZE, lambda line: line[::2]),
        each_line(MAZE, lambda line: line[:1] + line[1] * 3 + line[1:]),
        MAZE.replace("o", "O"),
        MAZE.replace("~~~", "-~-").replace("-o-", " o "),
        MAZE.replace(" ", "\u00a0"),
        with_line(MAZE, 2, "  T ~   ~   o   |"),
        "+++ 1 +++\n=======\nk####\nMy maze | its exit is west\n" + MAZE,
    ],
)
def test_each_accepted_form_gives_the_clean_maze(load_bytes, text):
    assert load_bytes(text) == kk.Maze.parse(MAZE)


def test_a_gap_in_the_east_may_have_lost_its_spaces():
    maze = kk.Maze.parse("+-+-+\n|\n+ +-+\n|   |\n+-+-+")
    assert (maze.exit, maze.gap) == ((0, 1), "E")


def test_a_moved_start_counts_for_equality():
    moved = kk.Maze.parse(with_line(MAZE, 6, "|M  ~   |       |"))
    assert (moved.start, moved.centre) == ((2, 0), (1, 2))
    assert moved != kk.Maze.parse(MAZE)


@pytest.mark.parametrize(
    ("number", "line", "words", "place", "cell"),
    [
        (2, "|   ~   ~   o   |", "no gap", (1, 1), None),
        (7, "+---+   +---+---+", "south of (2, 1)", (7, 7), (2, 1)),
        (1, "+---+~~~+---+---+", "low wall in the border", (1, 7), (0, 1)),
        (4, "|   |           o", "hole in the border", (4, 17), (1, 3)),
        (6, "|   ~   |   |   |", "(2, 3) cannot reach the exit", (6, 15), (2, 3)),
        (2, "  M ~   ~   o   |", "one cell", (2, 3), (0, 0)),
        (6, "|T M~   |       |", "one cell", (6, 2), (2, 0)),
        (6, "| T ~ T |       |", "second T", (6, 7), (2, 1)),
        (3, "+~~~+--+----+-o-+", "out of line", (3, 8), None),
        (5, "+   +       +---+", "post is missing", (5, 9), None),
        (4, "|  |            |", "out of line", (4, 4), None),
        (4, "|   |           | |", "out of line", (4, 19), None),
        (3, "+~o~+---+---+-o-+", "not of one kind", (3, 2), None),
        (3, "+~~~+- -+---+-o-+", "not of one kind", (3, 6), None),
        (4, "|\t|           |", "tab", (4, 2), None),
        (1, "+\u2014+\u2014+\u2014+\u2014+", "dash", (1, 2), None),
        (1, "+---+-x-+---+---+", "'x'", (1, 7), None),
        (4, "| S |           |", "'S'", (4, 3), None),
        (4, "|   |           |\n", "empty line", (5, 1), None),
        (7, "", "bottom border", (6, 1), None),
        (1, "|   |   |   |   |", "top border", (1, 1), None),
    ],
)
def test_an_error_names_its_cause_and_place(load_bytes, number, line, words, place, cell):
    error = fault(load_bytes, with_line(MAZE, number, line))
    assert words in error.reason
    assert ((error.line, error.column), error.cell) == (place, cell)


def test_a_centre_that_is_the_exit_puts_both_on_one_cell():
    assert fault(kk.Maze.parse, "+-+-+\n|\n+-+-+").cell == (0, 1)


def test_an_unfinished_drawing_with_both_on_one_cell_keeps_that_fault_in_its_text():
    text = maze_text((2, 2), {((0, 0), Direction.N): Boundary.GAP}, (1, 0), (1, 0))
    assert fault(kk.Maze.parse, text).cell == (1, 0)


def test_a_cell_off_the_maze_has_no_boundary():
    with pytest.raises(ValueError, match="no cell"):
        kk.Maze.parse(MAZE).boundary((-1, 0), "S")
