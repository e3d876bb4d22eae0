"""Two players: a whole player."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from random import Random

from kkgames.boards.cells import Direction
from kkgames.boards.maze import Maze
from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import rough_maze
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Explanation, Failure, Reason, explained_by
from kkgames.checker.watching.calls import game_lengths
from kkgames.course.exercises.games.minimax import require_legal
from kkgames.course.exercises.games.minimax_cases import (
    SOLVERS,
    Spot,
    call_on,
    game_exhibit,
    panel,
    wander,
)
from kkgames.course.exercises.games.minimax_causes import too_deep
from kkgames.games import players
from kkgames.games.asking_players import LINES_PER_MOVE
from kkgames.games.maze import MazeGame
from kkgames.games.rules import Side
from kkgames.games.solver.analysis import analyse
from kkgames.runner.borrowing import borrowed, full_name
from kkgames.words.english import counted

Kinds = dict[tuple[bool, int, Side], list[Spot]]  # by whether the mover wins, how soon, and who

_SIGHT = 4  # moves of both sides, within which a player has to see a win or a loss coming
_PATIENCE = 8  # moves of its own, in which it has to finish a game that it could win in two
_LONG_GAME = 160  # moves
_SHORT_SIGHT = f"It does not look {_SIGHT} moves ahead, counting both sides'."
_FADES = (
    "It is right in this position early in a game. Late in one, the number of moves outweighs "
    "the win itself. A win has to count for more than any guess, however long the game has been."
)
_DAWDLES = (
    "A win later scores at least as well as a win now, so it can put the win off for ever. Make a "
    "quick win worth more than a slow one, for both sides."
)
# A player that looks three moves ahead walks into this.
_TRAP = """
    +---+---+---+   +
    |           ~   |
    +   +   +-o-+   +
    |   o           |
    +   +   +   +   +
    |     M         |
    +---+---+---+---+"""
# In these, one that is in no hurry steps away from a win, since it can always come back. Between
# them they catch either side, whether a tie goes to its first move or to its last.
_EASY_WINS = {
    "NWESEWE": """
    +---+---+---+---+
    |               |
    +   +---+   +   +
        |       |   |
    +   +   +---+~~~+
    |               |
    +---+---+---+---+""",
    "SW": """
    +---+   +---+
    |       ~   |
    +~~~+~~~+   +
    |       o   |
    +---+   +---+
    |         M |
    +---+---+---+""",
    "WNWSEN": """
    +---+---+   +
    |       ~   |
    +   +   +-o-+
    |   o       |
    +   +~~~+   +
    |   |   | M |
    +---+---+---+""",
    "EWENWNS": """
    +---+   +---+
    |   o   ~   |
    +   +   +   +
    |   |       |
    +~~~+   +   +
    |         M |
    +---+---+---+""",
    "SNSWNWE": """
    +---+---+---+
    |       ~   |
    +-o-+---+   +
                |
    +~~~+   +   +
    |         M |
    +---+---+---+""",
}


def _kinds_of_puzzle(rng: Random) -> Kinds:
    """For each side, games with a quick win to take, and games with a quick loss to avoid."""
    kinds: Kinds = {}
    for _ in range(4):
        maze = rough_maze(rng, 3, 4, walls=0.2, obstacles=0.1)
        for moves in sorted({wander(rng, maze, 12) for _ in range(20)}):
            game = Spot(maze, moves).game()
            values = analyse(maze).move_values(game).values()
            quick = {value for value in values if value.moves and value.moves <= _SIGHT}
            if any(value.winner is not game.turn.other for value in values):
                for winner, length in quick:
                    kind = winner is game.turn, length or 0, game.turn
                    kinds.setdefault(kind, []).append(Spot(maze, moves))
    return kinds


def _quick_ends(kinds: Kinds, rng: Random) -> Iterator[Spot]:
    for kind in sorted(kinds):
        yield from chance.sample(rng, kinds[kind], 2)
    yield Spot(Maze.parse(_TRAP), "SENESWW")


def _puzzles(rng: Random) -> Iterator[Spot]:
    kinds = _kinds_of_puzzle(rng)
    yield from _quick_ends(kinds, rng)
    yield from (Spot(Maze.parse(text), moves) for moves, text in _EASY_WINS.items())
    yield from _late_puzzles(kinds)


def _late_puzzles(kinds: Kinds) -> Iterator[Spot]:
    """Some of the same positions, after a long time spent going to and fro."""
    for kind in sorted(kinds):
        late = (longer for spot in kinds[kind] if (longer := _dragged_out(spot)))
        yield from islice(late, 1)


def _dragged_out(spot: Spot) -> Spot | None:
    """Each side steps away and back, if some such round of four moves ends no game."""
    for away in product(Direction, repeat=2):
        round_trip = "".join([*away, *(move.opposite for move in away)])
        game, positions = spot.game(), []
        for move in round_trip * 2:
            if move not in game.legal_moves:
                break
            game.move(move)
            positions.append(game.position)
        if len(positions) == 8 and positions[-1] == spot.game().position:
            return Spot(spot.maze, spot.moves + round_trip * (_LONG_GAME // 4))
    return None


def _ask(attempt: Attempt, game: MazeGame) -> Direction:
    move = call_on(attempt, game)
    require_legal(move, game.legal_moves)
    return Direction(move)


def _test_player(attempt: Attempt, spot: Spot) -> None:
    if len(spot.moves) < _LONG_GAME:
        return _test_move(attempt, spot)
    _test_move(attempt, Spot(spot.maze, spot.moves[:-_LONG_GAME]))
    try:
        return _test_move(attempt, spot)
    except Failure as failure:
        if failure.reason is Reason.WRONG:
            failure.observed = f"The game has lasted {len(spot.moves)} moves. {failure.observed}"
            failure.cause = _FADES
        raise


def _remark(attempt: Attempt) -> str:
    for spot in panel()[::4]:
        _ask(attempt, spot.game())
        if borrowed(attempt.outcome.called, [full_name(players)]):
            return (
                "It calls a player of `kk.players`, which a class tournament counts as borrowing."
            )
    return ""


def _test_move(attempt: Attempt, spot: Spot) -> None:
    game, analysis = spot.game(), analyse(spot.maze)
    side, (winner, length) = game.turn, analysis.value(game)

    def explain(failure: Failure) -> Explanation:
        misjudges = failure.kind in ("blunder", "missed") and not failure.cause
        cause = _why_it_misjudges(attempt) if misjudges else too_deep(failure)
        return Explanation(cause, [game_exhibit(game)])

    with explained_by(explain):
        move = _ask(attempt, game)
        after = analysis.move_values(game)[move]
        best = analysis.best_moves(game)[0]
        if after.winner is side.other and after.moves and after.moves <= _SIGHT:
            raise Failure(
                f"It moves {side.label} {move}, which loses in {counted(after.moves, 'move')}, "
                f"counting both sides'. {best} is safe.",
                kind="blunder",
            )
        if winner is side and length and length <= _SIGHT:
            if after.winner is not side:
                raise Failure(
                    f"It moves {side.label} {move}, and throws away a win in "
                    f"{counted(length, 'move')} that begins with {best}.",
                    kind="missed",
                )
            _finish(attempt, game.copy(), length)


def _why_it_misjudges(attempt: Attempt) -> str:
    """Told from the side that it errs for, and from how far off the end is when it does."""
    if _is_short_sighted(attempt):
        return _SHORT_SIGHT
    errors: list[tuple[Side, int]] = []
    for spot in _quick_ends(_kinds_of_puzzle(Random("panel")), Random("panel")):
        game, analysis = spot.game(), analyse(spot.maze)
        try:
            after = analysis.move_values(game)[_ask(attempt, game)]
        except Failure:
            return ""
        for value, winner in (after, game.turn.other), (analysis.value(game), game.turn):
            is_near = value.winner is winner and value.moves and value.moves <= _SIGHT
            if is_near and after.winner is not game.turn:
                errors.append((game.turn, value.moves or 0))
    sides, nearest = {side for side, _ in errors}, min((n for _, n in errors), default=0)
    if len(sides) == 1 and len(errors) > 2 and nearest <= 2:
        return (
            f"It plays well for one side, but not for {sides.pop().label}. Theseus wants the "
            "largest value, and the Minotaur the smallest."
        )
    return ""


def _is_short_sighted(attempt: Attempt) -> bool:
    """Told from the games that it makes, or else from its having next to no work."""
    watched = Attempt(attempt.function, LINES_PER_MOVE, (), look=game_lengths)
    with suppress(Failure):
        _ask(watched, Spot(Maze.parse(_TRAP)).game())
    return max(watched.seen) < _SIGHT if any(watched.seen) else watched.work < 100


def _finish(attempt: Attempt, game: MazeGame, length: int) -> None:
    """Play a won game out against the best defence."""
    side, analysis = game.turn, analyse(game.maze)
    played: list[Direction] = []
    while not game.over and len(played) < _PATIENCE:
        if game.turn is side:
            played.append(_ask(attempt, game))
        game.move(played[-1] if game.turn is side else analysis.best_moves(game)[0])
    if game.winner is not side:
        raise Failure(
            f"As {side.label} it could win in {counted(length, 'move')}, but it plays "
            f"{', '.join(played)} and has not won.",
            _DAWDLES if analysis.value(game).winner is side else "",
            kind="unfinished",
        )


EXERCISES = [
    Exercise(
        "my_player",
        _puzzles,
        _test_player,
        budget=LINES_PER_MOVE,
        remark=_remark,
        forbid=(*SOLVERS, full_name(players.lookahead), full_name(players.perfect)),
    ),
]
