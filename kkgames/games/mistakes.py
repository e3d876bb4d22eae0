"""Looking back over a game for the moves that threw a result away."""

from dataclasses import dataclass
from itertools import pairwise

from kkgames.boards.cells import Direction
from kkgames.games.maze import MazeGame, is_adjudicated, move_count, positions
from kkgames.games.rules import Position, Side, Value, valid_moves, worth
from kkgames.games.solver.analysis import Analysis
from kkgames.words import say_count


@dataclass(frozen=True)
class Mistake:
    """Move number `index` of the history, from 0, turned the value `before` into `after`.

    `better` has every move that would have kept the result, the best first.
    """

    index: int
    side: Side
    played: Direction
    before: Value
    after: Value
    better: list[Direction]


def mistakes(game: MazeGame, analysis: Analysis) -> list[Mistake]:
    """The moves that turned a win into a draw or a loss, or a draw into a loss."""
    found = []
    rerun = replay(game, 0)
    for index, (side, played, _) in enumerate(game.history):
        earlier = rerun.copy()
        rerun.move(played)
        before, after = analysis.value(earlier), analysis.value(rerun)
        if worth(after, side).result < worth(before, side).result:
            values = analysis.move_values(earlier)
            ranked = _ranked(earlier.position, analysis)
            better = [move for move in ranked if values[move].winner is before.winner]
            found.append(Mistake(index, side, played, before, after, better))
    return found


def costliest_slip(game: MazeGame, analysis: Analysis, side: Side) -> Mistake | None:
    """Of the moves that `side` made when already lost, the one that most hastened the end.

    Its `better` has the moves that would have held out longest. Of equals, it is the first.
    """
    worst, most = None, 0
    pairs = pairwise(positions(game))
    for index, (move, (earlier, later)) in enumerate(zip(game.history, pairs, strict=True)):
        if move.side is not side:
            continue
        before, after = analysis.value(earlier), analysis.value(later)
        if before.winner is side.other and before.moves and after.moves is not None:
            cost = before.moves - (after.moves + 1)
            if cost > most:
                best = analysis.best_moves(earlier)
                better = [way for way in _ranked(earlier, analysis) if way in best]
                worst, most = Mistake(index, side, move.direction, before, after, better), cost
    return worst


def _ranked(position: Position, analysis: Analysis) -> list[Direction]:
    """The moves, the best first. Of equally good ones, a valid move comes before a wasted turn."""
    values, valid = analysis.move_values(position), valid_moves(analysis.maze, position)
    return sorted(
        values, key=lambda move: (worth(values[move], position.turn), move in valid), reverse=True
    )


def replay(game: MazeGame, moves: int) -> MazeGame:
    """The game as it was after its first `moves` moves, ready to be played on from there."""
    if not 0 <= moves <= move_count(game):
        raise ValueError(
            say_count(
                "the game has {count} move, so it has no move {number}",
                "the game has {count} moves, so it has no move {number}",
                move_count(game),
                number=moves,
            )
        )
    earlier = game.copy()
    while move_count(earlier) > moves or is_adjudicated(earlier):
        earlier.undo()
    return earlier
