"""What Theseus and the Minotaur says."""

from collections.abc import Collection

from kkgames.boards.cells import Boundary, step
from kkgames.drawing.games.maze_game import PIECES, headline
from kkgames.drawing.legends import swatch
from kkgames.games.forfeits import Fault, FaultKind
from kkgames.games.maze import MazeGame, Side, is_adjudicated, last_moves, move_count
from kkgames.games.mistakes import replay
from kkgames.widgets.base.view import Tone
from kkgames.words import say
from kkgames.words.english import capitalised, counted

HELP = "Maze. The arrow keys move, Space plays or pauses, and Ctrl+Z takes a move back."
_OBSTACLES = {Boundary.LOW_WALL: "over a low wall", Boundary.HOLE: "through a hole"}
_AIMS = {
    (Side.THESEUS,): "You are Theseus: catch the Minotaur before he escapes through the exit.",
    (Side.MINOTAUR,): "You are the Minotaur: escape through the exit, and do not meet Theseus.",
    tuple(Side): "Take turns: Theseus must catch the Minotaur before he escapes.",
}


def news(game: MazeGame, people: Collection[Side]) -> tuple[str, Tone]:
    """What has just happened, for the status line."""
    if game.over:
        lost = game.winner not in people and len(people) == 1
        return _ending(game), "bad" if lost else "good"
    moves = game.history
    if not people and not moves:
        return "Two computer players. Press Play to watch, or Step for one move.", "plain"
    if not any(move.side in people for move in moves) and people:
        aim = _AIMS[tuple(side for side in Side if side in people)]
        return f"{aim} Click a cell. From then on, the arrow keys work too.", "plain"
    # A person's own move stays on show beside the reply to it.
    recent = range(len(moves) - (1 if moves[-1].side in people else 2), len(moves))
    told = [_move(replay(game, index + 1)) for index in recent if index >= 0]
    bumped = any(moves[index].result == "invalid" for index in recent if index >= 0)
    return " ".join(told), "warn" if bumped else "plain"


def _move(game: MazeGame) -> str:
    """The latest move of a game."""
    side, direction, result = last_moves(game)[-1]
    cell, _, progress = game.character(side)
    who, way, ahead = capitalised(side.label), direction.word, game.maze.boundary(cell, direction)
    if result == "invalid":
        why = "may not leave the maze" if ahead is Boundary.GAP else f"hit a wall to the {way}"
        return f"Invalid move: {side.label} {why}, and loses the turn."
    if result == "crossing":
        return f"{who} is crossing {way}, {_OBSTACLES[ahead]}: {progress} of {ahead.cost}."
    behind = game.maze.boundary(step(cell, direction.opposite), direction)
    how = f" {_OBSTACLES[behind]}" if behind in _OBSTACLES else ""
    return f"{who} went {way}{how} to {cell}."


def _ending(game: MazeGame) -> str:
    after = f"after {counted(move_count(game), 'move')}"
    if game.winner is None:
        return f"{capitalised(game.reason)}."
    if is_adjudicated(game):
        how = game.reason
    elif game.winner is Side.MINOTAUR:
        how = f"he escaped through the exit {after}"
    elif last_moves(game)[-1].side is Side.THESEUS:
        how = f"he caught the Minotaur in {game.minotaur.cell} {after}"
    else:
        how = f"the Minotaur ran into him in {game.minotaur.cell} {after}"
    return f"{capitalised(game.winner.label)} wins: {how}."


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


def deed(game: MazeGame, index: int) -> str:
    """What a move of the history did, in a few words, such as "went west"."""
    _, direction, result = game.history[index]
    before, way = replay(game, index), direction.word
    ahead = game.maze.boundary(before.character(before.turn).cell, direction)
    if result == "invalid":
        return "tried to leave the maze" if ahead is Boundary.GAP else f"bumped into the {way} wall"
    if result == "crossing":
        return f"was crossing {way}, {_OBSTACLES[ahead]}"
    return f"went {way}"


def turn_line(game: MazeGame, people: Collection[Side]) -> str:
    """HTML that says whose turn it is."""
    side = game.winner or game.turn
    text = f"{capitalised(side.label)} to move"
    if side in people:
        text += " (you)"
    icon = swatch(PIECES[side]((0.5, 0.5), None, 0.95), 26, background=None)
    count = counted(move_count(game), "move") if game.over else f"move {move_count(game) + 1}"
    return (
        f'<div class="kk-turn">{icon}<b>{headline(game) if game.over else text}</b> '
        f'<span class="kk-note">{count}</span></div>'
    )
