"""A board's cells and moves are its graph, however that graph is built."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kkgames as kk
from kkgames.boards.formats import grid_text
from kkgames.boards.formats.document import Document
from kkgames.boards.graphs import costs_from
from kkgames.boards.grid import grid_from
from tests.boards.samples import level_signs, text_of

sides = st.integers(1, 6)
levels = level_signs().map(text_of).map(kk.Level.parse)
mazes = st.builds(
    kk.generate_maze, sides, st.integers(2, 6), seed=st.integers(), loops=st.floats(0, 1)
)


@st.composite
def block_rows(draw, signs):
    width = draw(sides)
    return draw(st.lists(st.text(signs, min_size=width, max_size=width), min_size=1, max_size=6))


def moving_ai_map(rows):
    text = "\n".join(["type octile", f"height {len(rows)}", f"width {len(rows[0])}", "map", *rows])
    return grid_from(grid_text.read_moving_ai(Document.of(text)))


def pacman_layout(rows):
    border = "%" * (len(rows[0]) + 2)
    text = "\n".join([border, *(f"%{row}%" for row in rows), border])
    return grid_from(grid_text.read_pacman(Document.of(text)))


@st.composite
def micromouse_mazes(draw):
    rows, cols = draw(sides), draw(sides)
    border = "o" + "-o" * cols
    lines = [border]
    for _ in range(rows):
        lines.append(
            "| " + "".join(draw(st.sampled_from("|  ")) + " " for _ in range(cols - 1)) + "|"
        )
        lines.append("o" + "".join(draw(st.sampled_from("-  ")) + "o" for _ in range(cols)))
    return grid_from(grid_text.read_micromouse(Document.of("\n".join([*lines[:-1], border]))))


BOARDS = {
    "level": levels,
    "maze": mazes,
    "moving-ai": block_rows("...@").map(moving_ai_map),
    "pacman": block_rows("  .%").map(pacman_layout),
    "micromouse": micromouse_mazes(),
}
each_kind = pytest.mark.parametrize("boards", BOARDS.values(), ids=BOARDS)


def in_order(graph):
    return repr([(cell, list(near.items())) for cell, near in graph.adjacency()])


@each_kind
@given(data=st.data())
def test_the_fast_graph_is_the_plain_one_in_the_same_order(boards, data):
    board = data.draw(boards)
    fast, plain = board._fast_graph(), board._plain_graph()
    assert in_order(fast) == in_order(plain)
    assert nx.is_frozen(fast)
    assert nx.is_frozen(plain)


@each_kind
@given(data=st.data())
def test_costs_along_the_moves_are_those_that_networkx_finds(boards, data):
    board = data.draw(boards)
    sources = {cell for cell in board.cells()[::7] if data.draw(st.booleans())}
    expected = nx.multi_source_dijkstra_path_length(board._fast_graph(), sources) if sources else {}
    assert costs_from(sources, board.moves) == expected
