from itertools import product
from random import Random

import networkx as nx
import pytest

import kkgames as kk
from kkgames.checker.cases import rough_level, rough_maze
from kkgames.games.quest import BestRoutes, QuestGame

LEVEL = kk.Level.parse("k###.\n#####\n#####\n#E##K")


def cheapest_by_brute_force(quest):
    """On the whole graph of (cell, things picked up)."""
    things = [*quest.coins, quest.key]
    graph = nx.DiGraph()
    for (here, there), held in product(quest.graph.to_directed().edges, range(2 ** len(things))):
        if there != quest.door or held >> len(quest.coins):
            more = held | (1 << things.index(there) if there in things else 0)
            graph.add_edge((here, held), (there, more), **quest.graph[here][there])
    graph.add_node((quest.start, 0))
    costs, every = nx.single_source_dijkstra_path_length(graph, (quest.start, 0)), 2 ** len(things)
    wins = product(quest.board.goals, [every // 2 - 1, every - 1])
    return min((costs[win] for win in wins if win in costs), default=None)


@pytest.mark.parametrize("seed", range(60))
def test_the_best_route_can_be_played_and_no_route_is_cheaper(seed):
    rng = Random(seed)
    board = rough_maze(rng, 4, 4, walls=0.3) if seed % 2 else rough_level(rng, 4, 5, gaps=0.1)
    key, door, *coins = rng.sample(sorted(set(board.graph) - {board.start, board.goal}), 5)
    quest = kk.Quest(board, coins[: seed % 4], key=key, door=door)
    game, routes = QuestGame(quest), BestRoutes(quest)
    best, route = routes.cost(game.situation), routes.route(game.situation)
    assert best == cheapest_by_brute_force(quest)
    for cell in (route or [])[1:]:
        game.move(cell)
        assert game.cost + routes.cost(game.situation) == best
    assert game.over == (best is not None)


def test_the_exit_waits_for_the_coins_and_the_door_for_the_key():
    maze = kk.Maze.parse("+---+---+   +---+\n|     M         |\n+---+---+---+---+")
    game = QuestGame(kk.Quest(maze, [(0, 3)]))
    game.move((0, 2))
    assert not game.over
    game.move((0, 3))
    game.move((0, 2))
    assert game.over
    game.undo()
    assert game.hints == {(0, 2)}

    game = QuestGame(kk.Quest(LEVEL, key=(2, 1), door=(1, 2)))
    with pytest.raises(ValueError, match=r"no move leads to \(1, 2\)"):
        game.move((1, 2))
    game.move((2, 1))
    game.move((0, 0))
    assert (1, 2) in game.hints


@pytest.mark.parametrize(
    ("things", "words"),
    [
        ({"coins": [(0, 4)]}, "a gap"),
        ({"coins": [(2, 3)]}, "a king guards"),
        ({"coins": [(9, 0)]}, "off the 4×5 board"),
        ({"coins": [(0, 0)]}, "the start is there"),
        ({"coins": [(3, 1)]}, "the exit is there"),
        ({"coins": [(1, 1), [1, 1]]}, "a coin is there"),
        ({"coins": (1, 1)}, r"as in coins=\["),
        ({"key": (1, 1)}, "give both"),
        ({"key": (1, 1), "door": (1, 1)}, "the key is there"),
    ],
)
def test_a_thing_in_the_wrong_place_is_refused_with_the_reason(things, words):
    with pytest.raises(ValueError, match=words):
        kk.Quest(LEVEL, **things)


def test_twelve_coins_are_the_most():
    maze = kk.generate_maze(6, 6, seed=1)
    free = sorted(set(maze.graph) - {maze.start, maze.goal})
    assert len(kk.Quest(maze, free[:12]).coins) == 12
    with pytest.raises(ValueError, match="12 coins at most"):
        kk.Quest(maze, free[:13])


def test_a_quest_that_cannot_be_won_says_so_and_can_still_be_drawn():
    quest = kk.Quest(kk.Level.parse("k##\n###\n#E#"), [(1, 1)])
    assert "cannot be won" in kk.play(quest, route=True)._status.value
    assert "<svg" in kk.picture(quest, route=True)._repr_mimebundle_()["image/svg+xml"]
