"""What the exercises of lesson 10 do beyond a verdict and a cause."""

import networkx as nx
import pytest

import kkgames as kk
from tests.course.answers.little_memory import MISTAKES, edited
from tests.course.answers.little_memory_sources import DEEPENING_BY_SIZE
from tests.course.wrong import written


@pytest.mark.parametrize("name", ["visited set", "visited set, stack", "IDA*: highest f"])
def test_the_function_really_fails_on_the_reported_board(name):
    exercise, source, changes, _ = MISTAKES[name]
    function = written(*edited(source, changes))
    report = kk.check(exercise, function, seed="another")
    trip = report.board.graph, report.start, report.goal
    guesses = [[kk.heuristics.zero], [kk.heuristics.manhattan]] if exercise == "ida_star" else [[]]
    routes = [function(*trip, *guess) for guess in guesses]
    least = nx.dijkstra_path_length(*trip)
    assert any(not route or nx.path_weight(trip[0], route, "weight") > least for route in routes)


def test_an_answer_that_needs_the_size_of_the_graph_passes_with_a_warning_about_spaces():
    report = kk.check("deepening", written(*edited(DEEPENING_BY_SIZE)))
    assert report.passed
    assert "does not work on a space" in report.message


@pytest.mark.parametrize("name", ["deepening", "ida_star"])
def test_the_packages_own_search_is_borrowed(name):
    source = f"def f(*trip):\n    import kkgames\n    return kkgames.search.{name}(*trip).path"
    assert kk.check(name, written(source)).reason == "borrowed"
