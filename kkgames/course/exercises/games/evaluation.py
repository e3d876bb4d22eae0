"""Two players: the evaluation of a position."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

import networkx as nx

from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, explained_by, shown
from kkgames.course.exercises.games.minimax import require_number
from kkgames.course.exercises.games.minimax_cases import (
    SOLVERS,
    Spot,
    call_on,
    endings,
    game_exhibit,
    panel,
    score,
    simpler,
    spots,
)
from kkgames.games.maze import MazeGame
from kkgames.games.rules import Side
from kkgames.search.heuristics import manhattan


def _positions(rng: Random) -> Iterator[Spot]:
    games = spots(rng, (4,), 30)
    yield from (Spot(spot.maze, spot.moves) for spot in games)
    for side in Side:
        yield from islice(endings(games, side), 2)


def _distances(game: MazeGame, weight: str | None = "weight") -> tuple[int, int]:
    costs = nx.shortest_path_length(game.maze.graph, game.minotaur.cell, weight=weight)
    return int(costs[game.maze.exit]), int(costs[game.theseus.cell])


def _guess(game: MazeGame, weight: str | None = "weight") -> int:
    to_exit, to_minotaur = _distances(game, weight)
    return to_exit - to_minotaur


def _as_the_crow_flies(game: MazeGame) -> float:
    minotaur = game.minotaur.cell
    return manhattan(minotaur, game.maze.exit) - manhattan(minotaur, game.theseus.cell)


def _from_theseus(game: MazeGame) -> float:
    return game.maze.distance(game.theseus.cell) or 0


_SUBTRACT = "The score is the Minotaur's way to the exit, less Theseus's way to the Minotaur."
# Each is given the game, the cost from the Minotaur to the exit, and that between the two.
_WRONG_FORMULAS: list[tuple[str, Callable[[MazeGame, int, int], float]]] = [
    (
        "It counts boundaries, but a low wall costs 2 and a hole 3.",
        lambda game, out, gap: _guess(game, weight=None),
    ),
    ("The sign is the wrong way round: high is good for Theseus.", lambda _, out, gap: gap - out),
    (
        "It counts rows and columns, as if there were no walls. Measure the ways through the maze.",
        lambda game, out, gap: _as_the_crow_flies(game),
    ),
    (
        "It scores for the side to move. Scores are always Theseus's, whoever is to move.",
        lambda game, out, gap: out - gap if game.turn is Side.THESEUS else gap - out,
    ),
    (
        f"It measures from Theseus to the exit. {_SUBTRACT}",
        lambda game, out, gap: _from_theseus(game) - gap,
    ),
    (
        f"It measures from Theseus to the exit. {_SUBTRACT}",
        lambda game, out, gap: out - _from_theseus(game),
    ),
    (f"It adds the two costs. {_SUBTRACT}", lambda _, out, gap: out + gap),
    (f"It uses one of the two costs only. {_SUBTRACT}", lambda _, out, gap: out),
    (f"It uses one of the two costs only. {_SUBTRACT}", lambda _, out, gap: -gap),
    (
        "It loses the sign, but a position that favours the Minotaur has a negative score.",
        lambda _, out, gap: abs(out - gap),
    ),
]


def _wrong_guess(attempt: Attempt) -> str:
    """The mistaken formula, if any, that gives the very same answers in two dozen games."""
    games = [spot.game() for spot in panel()]
    try:
        answers = [call_on(attempt, game) for game in games]
    except Failure:
        return ""
    for cause, formula in _WRONG_FORMULAS:
        if answers == [formula(game, *_distances(game)) for game in games]:
            return cause
    return ""


def _mentions_the_end(attempt: Attempt) -> bool:
    return any(name.endswith((".winner", ".over")) for name in attempt.outcome.called)


def _test_evaluate(attempt: Attempt, spot: Spot) -> None:
    game = spot.game()

    def explain(failure: Failure) -> Explanation:
        return Explanation("" if game.over else _wrong_guess(attempt), [game_exhibit(game)])

    with explained_by(explain):
        answer = call_on(attempt, game)
        require_number(answer)
        if game.winner and answer != (right := score(game.position)):
            causes = {-right: "Scores are Theseus's: high is good for him."}
            if not _mentions_the_end(attempt):
                causes[_guess(game)] = "It does not look at `game.winner` before it measures."
            raise Failure(
                f"It returned {shown(answer)}, but {game.winner.label} has won: that is {right}.",
                causes.get(answer, ""),
                kind="over",
            )
        if not game.winner and answer != _guess(game):
            to_exit, to_minotaur = _distances(game)
            raise Failure(
                f"It returned {shown(answer)}, but the Minotaur is {to_exit} from the exit and "
                f"Theseus is {to_minotaur} from him, which scores {_guess(game)}."
            )


EXERCISES = [Exercise("evaluate", _positions, _test_evaluate, shrink=simpler, forbid=SOLVERS)]
