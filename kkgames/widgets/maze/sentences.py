"""What Theseus and the Minotaur says."""

from collections.abc import Collection
from html import escape

from kkgames.boards.cells import Boundary, step
from kkgames.drawing.games.maze_game import PIECES, headline
from kkgames.drawing.legends import swatch
from kkgames.games.endings import Ending, EndingKind
from kkgames.games.forfeits import Fault, FaultKind
from kkgames.games.maze import MazeGame, Side, ending_of, last_moves, move_count
from kkgames.games.mistakes import replay
from kkgames.widgets.base.view import Tone
from kkgames.widgets.maze.compass_words import going
from kkgames.words import Message, say, say_count

_AIMS = {
    (Side.THESEUS,): Message(
        "You are Theseus: catch the Minotaur before he escapes through the exit."
    ),
    (Side.MINOTAUR,): Message(
        "You are the Minotaur: escape through the exit, and do not meet Theseus."
    ),
    tuple(Side): Message("Take turns: Theseus must catch the Minotaur before he escapes."),
}
_WENT = {
    (Side.THESEUS, Boundary.FREE): Message("Theseus went {way} to {cell}."),
    (Side.THESEUS, Boundary.LOW_WALL): Message("Theseus went {way} over a low wall to {cell}."),
    (Side.THESEUS, Boundary.HOLE): Message("Theseus went {way} through a hole to {cell}."),
    (Side.MINOTAUR, Boundary.FREE): Message("The Minotaur went {way} to {cell}."),
    (Side.MINOTAUR, Boundary.LOW_WALL): Message(
        "The Minotaur went {way} over a low wall to {cell}."
    ),
    (Side.MINOTAUR, Boundary.HOLE): Message("The Minotaur went {way} through a hole to {cell}."),
}
_CROSSING = {
    (Side.THESEUS, Boundary.LOW_WALL): Message(
        "Theseus is crossing {way}, over a low wall: {done} of {cost}."
    ),
    (Side.THESEUS, Boundary.HOLE): Message(
        "Theseus is crossing {way}, through a hole: {done} of {cost}."
    ),
    (Side.MINOTAUR, Boundary.LOW_WALL): Message(
        "The Minotaur is crossing {way}, over a low wall: {done} of {cost}."
    ),
    (Side.MINOTAUR, Boundary.HOLE): Message(
        "The Minotaur is crossing {way}, through a hole: {done} of {cost}."
    ),
}
_HIT_A_WALL = {
    Side.THESEUS: Message("Invalid move: Theseus hit a wall to the {way}, and loses the turn."),
    Side.MINOTAUR: Message(
        "Invalid move: the Minotaur hit a wall to the {way}, and loses the turn."
    ),
}
_TO_MOVE = {
    Side.THESEUS: Message("Theseus to move"),
    Side.MINOTAUR: Message("The Minotaur to move"),
}
_YOU_TO_MOVE = {
    Side.THESEUS: Message("Theseus to move (you)"),
    Side.MINOTAUR: Message("The Minotaur to move (you)"),
}
CLICK_IN_LINE = {
    Side.THESEUS: Message("Click a cell north, east, south or west of Theseus."),
    Side.MINOTAUR: Message("Click a cell north, east, south or west of the Minotaur."),
}
IS_PAUSED = {
    Side.THESEUS: Message("Theseus is paused: press Play or Space."),
    Side.MINOTAUR: Message("The Minotaur is paused: press Play or Space."),
}


def keyboard_help() -> str:
    return say("Maze. The arrow keys move, Space plays or pauses, and Ctrl+Z takes a move back.")


def news(game: MazeGame, people: Collection[Side]) -> tuple[str, Tone]:
    """What has just happened, for the status line."""
    if ending := ending_of(game):
        lost = game.winner not in people and len(people) == 1
        return _ending(game, ending), "bad" if lost else "good"
    moves = game.history
    if not people and not moves:
        return say("Two computer players. Press Play to watch, or Step for one move."), "plain"
    if not any(move.side in people for move in moves) and people:
        aim = _AIMS[tuple(side for side in Side if side in people)].say()
        how = say("Click a cell. From then on, the arrow keys work too.")
        return f"{aim} {how}", "plain"
    # A person's own move stays on show beside the reply to it.
    recent = range(len(moves) - (1 if moves[-1].side in people else 2), len(moves))
    told = [_move(replay(game, index + 1)) for index in recent if index >= 0]
    bumped = any(moves[index].result == "invalid" for index in recent if index >= 0)
    return " ".join(told), "warn" if bumped else "plain"


def _move(game: MazeGame) -> str:
    """The latest move of a game."""
    side, direction, result = last_moves(game)[-1]
    cell, _, progress = game.character(side)
    way, ahead = going(direction), game.maze.boundary(cell, direction)
    if result == "invalid" and ahead is Boundary.GAP:
        return say("Invalid move: Theseus may not leave the maze, and loses the turn.")
    if result == "invalid":
        return _HIT_A_WALL[side].say(way=way)
    if result == "crossing":
        return _CROSSING[side, ahead].say(way=way, done=progress, cost=ahead.cost)
    behind = game.maze.boundary(step(cell, direction.opposite), direction)
    return _WENT[side, behind].say(way=way, cell=cell)


def _ending(game: MazeGame, ending: Ending) -> str:
    moves = move_count(game)
    match ending.kind:
        case EndingKind.CAUGHT if last_moves(game)[-1].side is Side.THESEUS:
            return say_count(
                "Theseus wins: he caught the Minotaur in {cell} after {count:,} move.",
                "Theseus wins: he caught the Minotaur in {cell} after {count:,} moves.",
                moves,
                cell=ending.cell,
            )
        case EndingKind.CAUGHT:
            return say_count(
                "Theseus wins: the Minotaur ran into him in {cell} after {count:,} move.",
                "Theseus wins: the Minotaur ran into him in {cell} after {count:,} moves.",
                moves,
                cell=ending.cell,
            )
        case EndingKind.ESCAPED:
            return say_count(
                "The Minotaur wins: he escaped through the exit after {count:,} move.",
                "The Minotaur wins: he escaped through the exit after {count:,} moves.",
                moves,
            )
        case EndingKind.CYCLE:
            return say("A draw: the players went round one cycle five times.")
        case EndingKind.MOVE_LIMIT:
            return say_count(
                "A draw: nobody had won after {count:,} move.",
                "A draw: nobody had won after {count:,} moves.",
                ending.moves,
            )
    if ending.winner is Side.THESEUS:
        return say("Theseus wins: {reason}.", reason=ending.reason)
    return say("The Minotaur wins: {reason}.", reason=ending.reason)


def no_move(player: str, fault: Fault) -> str:
    """Why one's own player, which is called `player`, gave no move."""
    if fault.kind is FaultKind.NO_DIRECTION:
        what = say("{player} returned no direction", player=player)
    elif fault.kind is FaultKind.CRASHED and fault.line:
        what = say("{player} crashed at line {line}", player=player, line=fault.place)
    elif fault.kind is FaultKind.CRASHED:
        what = say("{player} crashed", player=player)
    elif fault.line:
        what = say(
            "{player} did not finish its move at line {line}", player=player, line=fault.place
        )
    else:
        what = say("{player} did not finish its move", player=player)
    return f"{what}: {fault.cause}"


def turn_line(game: MazeGame, people: Collection[Side]) -> str:
    """HTML that says whose turn it is."""
    side, moves = game.winner or game.turn, move_count(game)
    if game.over:
        text, count = headline(game), say_count("{count:,} move", "{count:,} moves", moves)
    else:
        text = (_YOU_TO_MOVE if side in people else _TO_MOVE)[side].say()
        count = say("move {number}", number=moves + 1)
    icon = swatch(PIECES[side]((0.5, 0.5), None, 0.95), 26, background=None)
    return (
        f'<div class="kk-turn">{icon}<b>{escape(text)}</b> '
        f'<span class="kk-note">{escape(count)}</span></div>'
    )
