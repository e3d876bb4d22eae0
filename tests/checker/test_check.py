import os
import subprocess
import sys
import warnings
from html.parser import HTMLParser

import networkx as nx
import pytest

import kkgames as kk
from tests.course.wrong import BFS, FOUND, MISTAKES, written

WIDGET = "application/vnd.jupyter.widget-view+json"


def count_moves(function, level):
    answer, right = function(level.graph, level.start), level.graph.degree(level.start)
    assert answer == right, f"It counts {answer}, not {right}."


def test_a_stub_that_is_a_helper_is_named():
    function = written(
        BFS, FOUND, "return helper()", "def f", "def helper(): raise NotImplementedError\ndef f"
    )
    assert "`helper`" in kk.check("bfs", function).message


def test_a_crash_is_shown_at_the_students_own_line():
    report = kk.check("bfs", written(BFS, "graph[node]", "graph[node, 1]"))
    assert report.reason == "crashed"
    assert "KeyError" in report._content.observed
    assert report._content.line.text == "for near in graph[node, 1]:"


def test_an_endless_run_is_shown_at_its_loop():
    report = kk.check("bfs", written(BFS, "waiting.popleft()", "waiting[0]"))
    assert report.reason == "endless"
    assert report._content.line.text == "while waiting:"


@pytest.mark.parametrize(
    ("loops", "stuck"),
    [
        ("while start:\n        while goal:\n            n = 1", "while goal:"),
        ("for n in graph:\n        while True:\n            n = 1", "while True:"),
        ("while True:\n        for n in range(500):\n            n = 1", "while True:"),
        ("while goal:\n        count_to(500)", "while goal:"),
        ("while goal:\n        count_to(-1)", "while n != limit:"),
    ],
)
def test_of_several_loops_the_one_that_never_ends_is_shown(loops, stuck):
    helper = "def count_to(limit):\n    n = 0\n    while n != limit:\n        n += 1\n"
    report = kk.check("bfs", written(f"{helper}def f(graph, start, goal):\n    {loops}\n"))
    assert report._content.line.text == stuck


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("sys.exit()", "crashed"),
        ("input()", "crashed"),
        ("f(graph, start, goal)", "endless"),
        ("while True: print('x' * 99, file=sys.stderr)", "endless"),
        ("while True:\n        try: order = 1\n        except: pass", "endless"),
        ("order = 'ab'\n    while True: order += order", "endless"),
        ("return (start for _ in iter(int, 1))", "endless"),
    ],
)
def test_the_checker_outlives_the_function_and_writes_nothing(line, reason, capfd):
    assert kk.check("bfs", written(BFS, "order = []", line)).reason == reason
    assert capfd.readouterr() == ("", "")


def test_a_warning_neither_fails_nor_shows():
    function = written(BFS, "order = []", "order = []; import warnings; warnings.warn('hm')")
    with warnings.catch_warnings(action="error"):
        assert kk.check("bfs", function).passed


def test_wrong_parameters_are_answered_with_the_call():
    report = kk.check("bfs", lambda graph, start: None)
    assert report.reason == "crashed"
    assert "it is called as `<lambda>(graph, (0, 0), (2, 4))`" in report.message


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (("dijsktra", len), ValueError, "Did you mean 'dijkstra'"),
        (("bfs", [(0, 0)]), TypeError, "without brackets"),
        ((len, "bfs"), TypeError, "comes first"),
        ((kk.Exercise("empty", [], count_moves), len), ValueError, "no cases"),
    ],
)
def test_a_bad_request_says_what_to_do(arguments, error, words):
    with pytest.raises(error, match=words):
        kk.check(*arguments)


def test_a_lecturers_exercise_is_shrunk_and_can_be_used_again():
    boards = (kk.Level.parse(text) for text in ["#######\n#####K#\n##k####\n#######\n######E"])
    exercise = kk.Exercise("options", boards, count_moves)
    assert kk.check(exercise, lambda graph, square: len(graph[square]))
    report = kk.check(exercise, lambda graph, square: min(2, len(graph[square])))
    assert report.message.startswith("It counts 2, not 3.")
    assert len(report.board.squares) == 5  # the knight, three moves and the exit
    assert report.start == report.board.start


def test_a_lecturers_failure_names_its_cause_and_draws_both_routes():
    def test(function, level):
        answer = function(level.graph, level.start)
        cause = "It stays put." if len(level.route()) > 2 else "Another cause."
        raise kk.Failure("Not there.", cause, yours=answer, right=level.route())

    exercise = kk.Exercise("walk", [kk.generate_level(6, 6, seed=1)], test)
    report = kk.check(exercise, lambda graph, start: [start, "anything"])
    assert report.cause == "It stays put."
    assert len(report.board.route()) > 2
    html = report._repr_mimebundle_()["text/html"]
    assert 'alt="Yours"' in html
    assert 'alt="A right answer"' in html


def test_cases_need_not_be_boards_and_may_shrink_in_their_own_way():
    exercise = kk.Exercise(
        "double",
        lambda rng: [rng.randrange(500, 1000)],
        lambda function, number: function(number) == 2 * number,
        shrink=lambda number: [number // 2, number - 1],
    )
    report = kk.check(exercise, lambda number: min(number, 9) * 2)
    assert "<lambda>(10)" in str(report)
    assert report.board is None


def test_a_test_cannot_swallow_a_crash():
    def lenient(function, case):
        with pytest.raises(Exception, match="ZeroDivisionError"):
            function(case)

    assert kk.check(kk.Exercise("x", [0], lenient), lambda n: 1 / n).reason == "crashed"


def test_a_fault_in_the_exercise_is_not_blamed_on_the_student():
    with pytest.raises(AttributeError):
        kk.check(kk.Exercise("x", [3], count_moves), len)


def test_a_students_text_stays_text():
    function = written(BFS, "order = []", "print('<b>'); raise ValueError('<img src=x> `<i>`')")
    function.__name__ = "<script>"
    tags = set()

    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)

    html = kk.check("bfs", function)._repr_mimebundle_()["text/html"]
    Tags().feed(html)
    assert "&lt;img src=x&gt;" in html
    assert tags == {"div", "span", "img"}
    assert html.count("<img") == 1  # the board


def test_only_a_failed_search_has_a_widget():
    assert WIDGET in kk.check("bfs", written(*MISTAKES["stack"].source))._repr_mimebundle_()
    assert WIDGET not in kk.check("bfs", written(BFS))._repr_mimebundle_()


def test_a_report_is_the_same_in_every_process():
    script = (
        "import kkgames as kk\n"
        "from tests.course.wrong import MISTAKES, written\n"
        "for name in 'stack', 'an iterator', 'lone squares lost', 'no visited set':\n"
        "    wrong = MISTAKES[name]\n"
        "    shown = kk.check(wrong.exercise, written(*wrong.source))._repr_mimebundle_()\n"
        "    print(ascii([shown['text/plain'], shown['text/html']]))\n"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second


@pytest.mark.parametrize(
    "call",
    [
        "nx.shortest_path(graph, start, goal)",
        "nx.has_path(graph, start, goal)",
        "list(nx.bfs_edges(graph, start))",
        "kk.search.bfs(graph, start, goal)",
    ],
)
def test_a_librarys_search_is_borrowed(call):
    function = written(BFS, "order = []", f"order = [{call}]")
    assert kk.check("bfs", function).reason == "borrowed"


@pytest.mark.parametrize(
    ("exercise", "function"),
    [("bfs", nx.shortest_path), ("knight_heuristic", kk.heuristics.knight)],
)
def test_handing_in_the_librarys_function_is_borrowed(exercise, function):
    assert kk.check(exercise, function).reason == "borrowed"


@pytest.mark.parametrize(
    "answer",
    ["[[0, 0]]", "[start, {}]", "{start}", "'abc'", "[start] * 10**5", "graph", "[(1.5, 'a')]"],
)
def test_any_answer_at_all_gets_a_report_that_shows(answer):
    report = kk.check("bfs", written(BFS, FOUND, f"return {answer}"))
    assert report.reason == "wrong"
    assert len(report._repr_mimebundle_()["text/html"]) < 100_000
