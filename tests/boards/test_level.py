import json
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kkgames as kk
from kkgames.boards.formats.level_text import level_text
from tests.boards.samples import LEVEL, each_line, fault, level_signs, text_of, with_line

pytestmark = pytest.mark.filterwarnings("error")


def in_cells(text, separator, gap="", quote=""):
    return each_line(
        text, lambda row: separator.join(quote + sign.replace(".", gap) + quote for sign in row)
    )


def test_the_example_of_the_rules_has_its_stated_figures():
    level = kk.Level.parse(LEVEL)
    assert (len(level.graph), level.graph.number_of_edges(), level.distance()) == (23, 21, 10)
    assert (level.shape, level.start, level.goal, level.kings) == ((5, 7), (0, 0), (4, 6), {(2, 3)})


@given(level_signs())
def test_the_graph_is_the_knights_moves_between_safe_squares(signs):
    level = kk.Level.parse(text_of(signs))
    squares = {cell for cell, sign in signs.items() if sign != "."}
    kings = {cell for cell, sign in signs.items() if sign == "K"}
    zone = {(r, c) for r, c in squares for y, x in kings if abs(r - y) < 2 and abs(c - x) < 2}
    exits = {cell for cell, sign in signs.items() if sign == "E"}
    reference = nx.Graph()
    reference.add_nodes_from(squares - zone)
    for a, b in combinations(squares - zone, 2):
        if abs((a[0] - b[0]) * (a[1] - b[1])) == 2:
            reference.add_edge(a, b, weight=1)

    assert nx.utils.graphs_equal(level.graph, reference)
    assert (level.squares, level.kings, level.zone) == (squares, kings, zone)
    assert (level.exits, level.goals) == (exits, exits - zone)
    moves = nx.multi_source_dijkstra_path_length(reference, exits - zone) if exits - zone else {}
    assert {cell: level.distance(cell) for cell in signs} == {c: moves.get(c) for c in signs}


@given(level_signs())
def test_a_level_round_trips_through_its_text(load_bytes, signs):
    level = kk.Level.parse(text_of(signs))
    assert str(level) == text_of(signs)
    assert load_bytes(str(level)) == level
    parts = level.shape, level.squares, level.start, level.kings, level.exits
    assert level_text(*parts) == str(level)


@given(level_signs(), st.sampled_from([" ", "   ", "\t", ",", ";", ", "]))
def test_separators_between_the_cells_change_nothing(load_bytes, signs, separator):
    text = text_of(signs)
    assert load_bytes(in_cells(text, separator, gap=".")) == kk.Level.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        LEVEL.replace("E", "e"),
        in_cells(LEVEL, ";"),
        in_cells(LEVEL, "\t"),
        in_cells(LEVEL, ",", quote='"'),
        in_cells(LEVEL, " ", gap=".", quote='"'),
        each_line(LEVEL, '"{}",,'.format),
        f";;;;;;\n{in_cells(LEVEL, ';')}\n;;;;;;",
        f'sep=,\nWeek 1,,,,,,\n"// easy, short",,,,,,\n{in_cells(LEVEL, ",")}',
        in_cells(LEVEL, ",").replace("\n", "\r\r\n"),
    ],
)
def test_each_accepted_form_gives_the_clean_level(load_bytes, text):
    assert kk.Level.parse(text) == load_bytes(text) == kk.Level.parse(LEVEL)


@pytest.mark.parametrize("separator", ",;\t")
def test_empty_spreadsheet_cells_are_gaps_at_the_ends_and_in_whole_rows(separator):
    text = "k#..\n....\n.#.E"
    assert str(kk.Level.parse(in_cells(text, separator))) == text


def test_a_short_row_is_padded():
    assert str(kk.Level.parse("k###\n##\n#E")) == "k###\n##..\n#E.."


def test_a_long_row_is_cut_with_a_warning_only_if_a_square_is_lost():
    assert kk.Level.parse(with_line(LEVEL, 2, "#######..")) == kk.Level.parse(LEVEL)
    with pytest.warns(kk.BoardWarning) as caught:
        assert kk.Level.parse(with_line(LEVEL, 2, "#########")) == kk.Level.parse(LEVEL)
    assert (caught[0].message.line, caught[0].message.column) == (2, 8)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("title", ["Week 1", "## Keep", "Level #3", "Kôň", "Plan B", "Height 5"])
def test_a_line_with_a_word_that_touches_no_square_is_the_title(load_bytes, title):
    level = load_bytes(f"{title}\n// a map\n\n{LEVEL}")
    assert (level.title, level) == (title, kk.Level.parse(LEVEL))


@pytest.mark.parametrize("row", ["..oo..#", "#,xx,#"])
def test_a_title_that_looks_like_a_mistyped_row_gets_a_warning(row):
    with pytest.warns(kk.BoardWarning, match="read as a title") as caught:
        kk.Level.parse(f"{row}\n{LEVEL}")
    assert caught[0].message.line == 1


@pytest.mark.parametrize(
    ("text", "words", "line", "column", "cell"),
    [
        (LEVEL.upper(), "no knight: a small k is the knight", 1, 1, (0, 0)),
        (LEVEL.lower(), "a capital K is a king", 3, 4, (2, 3)),
        (LEVEL.replace("E", "#"), "no exit", 1, 1, None),
        (with_line(LEVEL, 2, "#K#####"), "zone of the king at (1, 1)", 1, 1, (0, 0)),
        (with_line(LEVEL, 4, "###x###"), "'x'", 4, 4, (3, 3)),
        (with_line(LEVEL, 4, "###\u041a###"), "cyrillic", 4, 4, (3, 3)),
        ("#oooo##\n" + LEVEL, "'o'", 1, 2, (0, 1)),
        ("Title\n\n  k##\n  #?E", "'?'", 4, 4, (1, 1)),
        ("k;#;#\n#;x;E", "'x'", 2, 3, (1, 1)),
        ("k # #\n# x E", "'x'", 2, 3, (1, 1)),
        ("k;#;#\n##E", "every row", 2, 2, None),
        (with_line(LEVEL, 5, "..#####E"), "an exit would be cut off", 5, 8, None),
        (with_line(LEVEL, 2, "#######.K"), "a king would be cut off", 2, 9, None),
        (with_line(LEVEL, 2, "#######\n"), "empty line", 3, 1, None),
        (with_line(LEVEL, 2, "// no"), "above or below", 2, 1, None),
        (LEVEL + "\n\nby me", "'b'", 7, 1, None),
        (LEVEL + "\nnotes", "start a note with //", 6, 1, (5, 0)),
        (LEVEL.replace(".", " "), "use . for a gap", 1, 6, None),
        (with_line(LEVEL, 5, "  ####E"), "use . for a gap", 5, 1, None),
        ("k # #\n#   E", "use . for a gap", 2, 3, None),
        ("k   #\n# # E", "use . for a gap", 1, 3, None),
        (" \n\n", "empty", 1, 1, None),
        ("Only a title", "no board", 1, 1, None),
    ],
)
def test_an_error_names_its_cause_and_place(text, words, line, column, cell):
    error = fault(kk.Level.parse, text)
    assert words in error.reason
    assert (error.line, error.column, error.cell) == (line, column, cell)
    assert str(error) == f"line {line}, column {column}: {error.reason}"


def test_an_exit_in_a_zone_or_out_of_reach_is_allowed():
    guarded, far = kk.Level.parse("k####\n###KE"), kk.Level.parse("k##\n#E#\n###")
    assert (guarded.goals, guarded.goal, guarded.distance()) == (set(), None, None)
    assert (far.goal, far.distance(), far.route()) == ((1, 1), None, None)


def open_board(side, knight):
    cells = {(row, col) for row in range(side) for col in range(side)}
    return kk.Level.parse(level_text((side, side), cells, knight, [], [(side - 1, side - 1)]))


def test_distances_on_an_open_board_are_those_of_the_oeis(reference_data):
    sequences = json.loads((reference_data / "oeis" / "knight.json").read_text("utf-8"))
    terms = {name: sequence["terms"] for name, sequence in sequences.items()}
    moves = nx.shortest_path_length(open_board(101, (50, 50)).graph, (50, 50))
    assert [moves[50, 50 + n] for n in range(45)] == terms["A018837"][:45]
    assert [moves[50 + n, 50 + n] for n in range(45)] == terms["A018838"][:45]
    table = [moves[50 + i, 50 + total - i] for total in range(14) for i in range(total + 1)]
    assert table == terms["A065775"]
    counts = list(moves.values())
    assert [counts.count(n) for n in range(24)] == terms["A018842"][:24]
    assert [sum(m <= n for m in counts) for n in range(24)] == terms["A018836"][:24]
    diameters = [nx.diameter(open_board(side, (0, 0)).graph) for side in range(4, 12)]
    assert diameters == terms["A232007"][3:11]
