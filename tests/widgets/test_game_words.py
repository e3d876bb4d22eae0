"""In another language, the games' widgets show no English that came through no template."""

import asyncio
import random
import re
from html import unescape

import ipywidgets
import pytest

import kkgames as kk
from kkgames.drawing.marks import Labels
from tests.widgets.test_monkey import act, on_show
from tests.words.pseudo_language import untranslated

# These boards have no names, so that all the text in their widgets is the package's own.
LEVELS = [
    kk.Level.parse("k###.\n#####\n###E#\n####E"),
    kk.Level.parse("k####.#\n#######\n###K###\n#######\n..####E"),
]
MAZE = kk.Maze.parse("""
    +---+---+---+---+
        ~   ~   o   |
    +~~~+---+---+-o-+
    |   |           |
    +   +   +   +---+
    |   ~   |       |
    +---+---+---+---+""")
SMALL = kk.generate_maze(3, 3, seed=4)
LISTS = [[[3, 1], [12, 4, 2]], [[2, 1, 0], [4], [6]], [[14, 5], [5, 2]], [[1, 1], [20, 30]]]


def wanders(game):
    return game.rng.choice("NESW")


def fails(game):
    return [lambda: 1 / 0, lambda: "up", lambda: fails(game)][len(game.history) // 2 % 3]()


MAKERS = {
    "levels": lambda: kk.play(LEVELS),
    "as Theseus": lambda: kk.play([SMALL, MAZE], coach=True, seed=1),
    "as the Minotaur": lambda: kk.play([MAZE, SMALL], minotaur="human", coach=True, seed=1),
    "two people": lambda: kk.play([SMALL, MAZE], "human", "human", coach=True, seed=1),
    "own players": lambda: kk.play([MAZE, SMALL], wanders, fails, seed=1),
    "review": lambda: kk.review(kk.match(MAZE, wanders, wanders, seed=3)),
    "review of a forfeit": lambda: kk.review(kk.match(SMALL, "direct", fails)),
    "review of a draw": lambda: kk.review(kk.match(MAZE, lambda game: "W", lambda game: "N")),
    "quest on a level": lambda: kk.play(kk.Quest(LEVELS[0], [(1, 2)], key=(2, 1), door=(0, 2))),
    "quest in a maze": lambda: kk.play(kk.Quest(MAZE, [(1, 3)], key=(1, 1), door=(0, 2))),
    "tree": lambda: kk.game_tree(SMALL, 4),
    "tree with chance": lambda: kk.game_tree(MAZE, chance="minotaur"),
    "textbook tree": lambda: kk.game_tree(LISTS),
    "textbook tree with chance": lambda: kk.game_tree(LISTS, levels="max chance min"),
    "rounds": lambda: kk.retrograde(MAZE),
}


def texts_of(view):
    yield from (view.page.label, view.page.help)
    for widget in on_show(view):
        yield getattr(widget, "description", "")
        yield getattr(widget, "tooltip", None) or ""
        if isinstance(widget, ipywidgets.Dropdown):
            yield from (label for label, _ in widget.options)
        elif isinstance(widget, ipywidgets.HTML):
            yield from re.findall('aria-label="([^"]*)"', widget.value)
            yield unescape(re.sub("<[^>]*>", " ", widget.value))
    for surface in view._surfaces:
        for mark in (mark for layer in surface.picture.layers for mark in layer):
            if isinstance(mark, Labels):
                yield from (text for _, _, text in mark.items)


def texts_in_use(name, actions):
    """All that a widget shows while somebody clicks and types at random."""

    async def scenario():
        rng, view = random.Random(name), MAKERS[name]()
        seen = set(texts_of(view))
        for _ in range(actions):
            act(view, rng)
            for timer in list(view.timers._pending.values()):
                if not timer.cancelled():
                    timer._run()
                    timer.cancel()
            assert view.fault is None
            seen.update(texts_of(view))
        view.close()
        return seen

    return asyncio.run(scenario())


@pytest.mark.parametrize("name", MAKERS)
def test_all_that_a_game_shows_comes_from_the_catalogue(name, pseudo_language, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    monkeypatch.setattr("kkgames.widgets.maze.opening.load_mazes", lambda: [])
    seen = texts_in_use(name, 120)
    assert sum("⟦" in text for text in seen) > 10
    # Python's own text of an error is shown as it is.
    theirs = "ZeroDivisionError: division by zero"
    assert {text for text in seen if untranslated(text.replace(theirs, ""))} == set()


def test_a_tournaments_table_and_chart_come_from_the_catalogue(pseudo_language):
    results = kk.tournament({"1": "direct", "2": lambda game: "up"}, [SMALL], seed=1)
    assert untranslated(str(results)) == []
    ax = results.plot()
    assert (
        untranslated(" ".join([ax.get_xlabel(), *(t.get_text() for t in ax.get_legend().texts)]))
        == []
    )


@pytest.mark.parametrize(("gap", "moves", "form"), [(" ", 1, 1), ("~", 3, 2), ("o", 5, 3)])
def test_the_form_of_a_count_is_the_languages_own(pseudo_language, gap, moves, form):
    maze = kk.Maze.parse(f"+---+---+\n    {gap} M |\n+---+---+")
    view = kk.play(maze, "human", "human")
    while not view.game.over:
        view._guard(view._move)("E")
    assert f"⟦{form}|{moves} move" in view._turn.value
