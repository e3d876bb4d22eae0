"""In another language, the explorer, the race and the quiz show no English."""

import html
import re

import pytest

import kkgames as kk
from kkgames.drawing.animations.web_page import page_of
from kkgames.search.catalogue import ALGORITHMS
from tests.search.graphs import weighted
from tests.search.test_recording import my_bfs
from tests.words.pseudo_language import untranslated

MAZE = kk.generate_maze(2, 3, seed=1)
SUBJECTS = {
    "board": MAZE,
    "graph": weighted(("S", "A", 1), ("S", "G", 5), ("A", "G", 2)),
    "space": kk.Space(1, lambda n: {n + 1: 1, 2 * n: 2}, 4),
    "space on a board": kk.Space(
        MAZE.start, lambda cell: dict.fromkeys(MAZE.graph[cell], 1), MAZE.goal, board=MAZE
    ),
}
OWN = kk.best_first("W", lambda g, h: g + 2 * h)
NAMES_IN_CODE = {*kk.heuristics.__all__, "my", "bfs"}
# A listing, a student's variables, a script, and the repr that is a picture's title.
CODE = r"<(code|script|style|title)\b.*?</\1>|<div class=\"kk-variables\">.*?</div></div>"


def text_of(markup):
    markup = re.sub(CODE, "", markup, flags=re.DOTALL)
    labels = re.findall(r'<(?!svg)[^>]*(?:aria-label|title)="([^"]*)"', markup)
    return html.unescape(" ".join([re.sub("<[^>]+>", "", markup.replace("><", "> <")), *labels]))


def texts_in(widget):
    yield from (getattr(widget, name, None) or "" for name in ("description", "tooltip"))
    yield from getattr(widget, "_options_labels", ())
    if type(widget).__name__ == "HTML":
        yield text_of(widget.value)
    for child in getattr(widget, "children", ()):
        yield from texts_in(child)


def english_in(view):
    view._refresh()
    assert view.fault is None
    drawn = [
        text
        for surface in view._surfaces
        for mark in surface.picture.marks()
        for *_, text in getattr(mark, "items", ())
    ]
    shown = " ".join([view.page.label, view.page.help, *texts_in(view), *drawn])
    assert "⟦" in shown
    return set(untranslated(shown)) - NAMES_IN_CODE


@pytest.fixture(params=SUBJECTS.values(), ids=list(SUBJECTS))
def subject(request, pseudo_language):
    return request.param


@pytest.mark.parametrize("search", ["bfs", "ida_star", "bellman_ford", OWN, my_bfs])
def test_the_explorer_shows_no_english(subject, search):
    view = kk.explore(subject, search)
    variables = {"node", "near"} if search is my_bfs else set()  # written beside their nodes
    for step in (0, 5, view._stepper.last):
        view._stepper.go(step)
        assert english_in(view) <= variables
    view._on_key("Shift+ArrowRight")
    assert english_in(view) <= variables


def test_the_explorers_notes_and_warning_show_no_english(pseudo_language):
    options = {"size": "large", "panels": ["frontier", "code"], "step": 4}
    assert english_in(kk.explore(MAZE, "bidirectional", **options)) == set()
    assert english_in(kk.explore(MAZE, "astar", heuristic=lambda *_: 99)) == set()


@pytest.mark.parametrize("search", ["bfs", "astar"])
def test_the_quiz_shows_no_english(subject, search):
    view = kk.quiz(subject, search)
    for act in (lambda: view._on_key("ArrowRight"), lambda: view._on_key("Enter"), view._finish):
        act()
        assert english_in(view) == set()


def test_the_race_shows_no_english(subject):
    view = kk.race(subject, "dfs", "astar", my_bfs)
    for step in (0, 2, view._stepper.last):
        view._stepper.go(step)
        assert english_in(view) == set()
    still = text_of(view._repr_mimebundle_()["image/svg+xml"])
    assert set(untranslated(still)) <= NAMES_IN_CODE


def test_the_page_of_a_search_shows_no_english(pseudo_language):
    page = page_of(kk.explore(MAZE, ALGORITHMS["dijkstra"])._pictures).decode()
    assert untranslated(text_of(page)) == []


def test_a_quiz_keeps_its_answers_under_the_same_subject_in_every_language(request, monkeypatch):
    subjects, made = [], kk.quiz.__globals__["SavedProgress"]

    def noted(host, subject, *rest):
        subjects.append(subject)
        return made(host, subject, *rest)

    monkeypatch.setitem(kk.quiz.__globals__, "SavedProgress", noted)
    kk.quiz(SUBJECTS["graph"], goal="G")
    request.getfixturevalue("pseudo_language")
    kk.quiz(SUBJECTS["graph"], goal="G")
    assert subjects == ["Dijkstra: ['S', 'A', 'G']"] * 2
