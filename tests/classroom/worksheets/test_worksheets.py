"""Each key is worked again from the question's picture alone, as a student would have to."""

import math
import re
import shutil
import subprocess
from itertools import islice

import networkx as nx
import pytest

from kkgames.classroom.worksheets.writing import FILES, KINDS, questions
from kkgames.cli import main
from kkgames.drawing.marks import Labels, Lines
from tests.words.pseudo_language import untranslated


def some(kind):
    return list(islice(questions(kind, "exam"), 8))


def texts_of(picture):
    marks = [mark for mark in picture.marks() if isinstance(mark, Labels)]
    return [((x, y), text) for mark in marks for x, y, text in mark.items]


def graph_in(picture):
    texts = texts_of(picture)
    places = {text: place for place, text in texts if text.isalpha()}

    def node_at(point):
        return min(places, key=lambda node: math.dist(places[node], point))

    def detour(edge, point):
        one, other = (places[end] for end in edge)
        return math.dist(one, point) + math.dist(point, other) - math.dist(one, other)

    lines = next(mark for mark in picture.marks() if isinstance(mark, Lines))
    graph = nx.Graph([(node_at(line[0]), node_at(line[-1]), {"weight": 1}) for line in lines.paths])
    nx.set_node_attributes(graph, 0, "h")
    for place, text in texts:
        if text.isdigit():
            graph.edges[min(graph.edges, key=lambda edge: detour(edge, place))]["weight"] = int(
                text
            )
        elif text.startswith("h="):
            graph.nodes[node_at(place)]["h"] = int(text[2:])
    return graph


def test_a_breadth_first_key_is_networkxs_in_alphabetical_order():
    for question in some("bfs"):
        graph = graph_in(question.picture)
        parents = {"S": "–"} | dict(nx.bfs_predecessors(graph, "S", sort_neighbors=sorted))
        depths, order = nx.shortest_path_length(graph, "S"), list(parents)
        assert len(question.rows) == 9
        for index, (row, node) in enumerate(zip(question.rows, order, strict=True)):
            queue = [one for one in order[index + 1 :] if parents[one] in order[: index + 1]]
            waiting = "; ".join(f"{one}: {depths[one]}" for one in queue) or "empty"
            assert row == (str(index + 1), node, parents[node], str(depths[node]), waiting)
        route = nx.shortest_path(nx.bfs_tree(graph, "S", sort_neighbors=sorted), "S", "G")
        assert question.results == [("Route", " → ".join(route)), ("Cost", "4")]
        assert len(list(nx.all_shortest_paths(graph, "S", "G"))) > 1


@pytest.mark.parametrize(("kind", "rows", "lowerings"), [("dijkstra", 7, 2), ("astar", 6, 1)])
def test_a_key_is_networkxs_with_no_ties_and_a_lowered_cost(kind, rows, lowerings):
    for question in some(kind):
        graph = graph_in(question.picture)
        h = nx.get_node_attributes(graph, "h")
        g, routes = nx.single_source_dijkstra(graph, "S")
        order = sorted(
            (n for n in graph if g[n] + h[n] <= g["G"]), key=lambda n: (g[n] + h[n], g[n])
        )
        assert len(order) == rows
        lowered, before = 0, {}
        for index, (row, node) in enumerate(zip(question.rows, order, strict=True)):
            numbers = (g[node], h[node], g[node] + h[node]) if kind == "astar" else (g[node],)
            parent = routes[node][-2] if index else "–"
            assert row[:-1] == (str(index + 1), node, parent, *map(str, numbers))
            done = set(order[: index + 1]) - {"G"}
            waiting = {
                near: h[near]
                + min(g[n] + graph[n][near]["weight"] for n in done & set(graph[near]))
                for near in nx.node_boundary(graph, done) - {node}
            }
            assert len(set(waiting.values())) == len(waiting)
            listed = "; ".join(f"{n}: {waiting[n]}" for n in sorted(waiting, key=waiting.get))
            assert row[-1] == (listed or "empty")
            lowered += sum(waiting[n] < before[n] for n in waiting.keys() & before.keys())
            before = waiting
        assert lowered == lowerings
        assert question.results == [("Route", " → ".join(routes["G"])), ("Cost", str(g["G"]))]


def alpha_beta(tree, node, alpha, beta, rows):
    if tree.out_degree(node) == 0:
        return node
    row, values, children = [node, alpha, beta], [], list(tree[node])
    rows.append(row)
    while children and alpha < beta:
        values.append(alpha_beta(tree, children.pop(0), alpha, beta, rows))
        alpha, beta = (alpha, min(beta, *values)) if node in "BCD" else (max(alpha, *values), beta)
    row += [min(values) if node in "BCD" else max(values), children]
    return row[3]


def test_an_alpha_beta_key_is_that_of_the_textbooks_algorithm():
    for question in some("alphabeta"):
        leaves = [int(text) for _, text in sorted(texts_of(question.picture)) if text.isdigit()]
        assert len(set(leaves)) == 12
        below = {"A": "BCD", "B": "EF", "C": "GH", "D": "IJ"}
        below |= {node: leaves[2 * n : 2 * n + 2] for n, node in enumerate("EFGHIJ")}
        tree, rows = nx.DiGraph({node: list(children) for node, children in below.items()}), []
        value = alpha_beta(tree, "A", -math.inf, math.inf, rows)
        assert len(rows) == 9
        assert sum(len(cut) for *_, cut in rows) == 3
        for (_, *printed), (node, *numbers, cut) in zip(question.rows, rows, strict=True):
            signs = [str(number).replace("inf", "∞").replace("-", "−") for number in numbers]
            assert printed[:-1] == [node, *signs]
            assert printed[-1].removeprefix("the leaf ") == str(cut[0] if cut else "none")
        worth = {n: min(max(below[one]) for one in below[n]) for n in "BCD"}
        assert [answer for _, answer in question.results] == [max(worth, key=worth.get), str(value)]


def test_a_question_shows_nothing_of_its_key():
    page = some("astar")[0].blank_page(1)
    assert {cell for row in page.rows for cell in row[1:]} == {""}
    assert {answer for _, answer in page.results} == {""}


@pytest.mark.parametrize("kind", KINDS)
def test_another_language_has_the_same_variant_and_no_english(kind, request):
    english = next(questions(kind, "1"))
    request.getfixturevalue("pseudo_language")
    question = next(questions(kind, "1"))
    assert [row[:-1] for row in question.rows] == [row[:-1] for row in english.rows]
    for page in (question.blank_page(1), question.key_page(1, "1")):
        cells = [
            cell for row in (page.columns, page.corner, *page.rows, *page.results) for cell in row
        ]
        drawn = [text for _, text in texts_of(page.picture)]
        assert set(untranslated(" ".join([page.title, page.task, *cells, *drawn]))) <= {
            "MAX",
            "MIN",
        }


def write(kind, folder, *options):
    return main(["worksheet", kind, "-o", str(folder), "--variants", "2", *options])


def test_a_seed_fixes_the_files_and_nothing_is_replaced_unasked(tmp_path, capsys):
    assert write("bfs", tmp_path) == 0
    seed = re.search(r"--seed (\w+)", capsys.readouterr().out)[1]
    files = {name: (tmp_path / name).read_bytes() for name in FILES}
    assert b"/Type3" not in files["questions.pdf"]
    assert b"/FontFile2" in files["questions.pdf"]
    assert write("bfs", tmp_path) == 1
    assert "--force" in capsys.readouterr().err
    assert write("bfs", tmp_path, "--seed", seed, "--force") == 0
    assert files == {name: (tmp_path / name).read_bytes() for name in FILES}
    assert write("bfs", tmp_path / "none", "--variants", "0") == 1


def test_many_variants_are_printed_by_other_processes_to_the_same_files(tmp_path, monkeypatch):
    assert write("dijkstra", tmp_path / "here", "--seed", "1") == 0
    monkeypatch.setattr("kkgames.classroom.worksheets.writing._MANY", 1)
    assert write("dijkstra", tmp_path / "there", "--seed", "1") == 0
    for name in FILES:
        assert (tmp_path / "here" / name).read_bytes() == (tmp_path / "there" / name).read_bytes()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex (texlive-latex-base)")
@pytest.mark.parametrize("kind", KINDS)
def test_the_latex_compiles_to_a_page_for_each_variant(kind, tmp_path):
    assert write(kind, tmp_path, "--seed", "$%&\\Ω") == 0
    for name in ("questions-latex.tex", "key-latex.tex"):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", name]
        log = subprocess.check_output(command, cwd=tmp_path).decode(errors="replace")
        assert "(2 pages" in log
        assert "Overfull" not in log
