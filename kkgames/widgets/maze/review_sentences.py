"""What the review of a maze game says of each move, and of each side's play."""

from collections.abc import Sequence

from kkgames.boards.cells import Boundary, Direction
from kkgames.drawing.games.move_values import Prospect, prospect_for
from kkgames.games.maze import MazeGame
from kkgames.games.mistakes import Mistake, replay
from kkgames.games.rules import Side, Value
from kkgames.widgets.maze.compass_words import going, point
from kkgames.words import Message, say, say_count

_MOST_LISTED = 8
_WENT = {
    Side.THESEUS: Message("Move {number}: Theseus went {way}."),
    Side.MINOTAUR: Message("Move {number}: the Minotaur went {way}."),
}
_BUMPED = {
    Side.THESEUS: Message("Move {number}: Theseus bumped into a wall to the {way}."),
    Side.MINOTAUR: Message("Move {number}: the Minotaur bumped into a wall to the {way}."),
}
_WAS_CROSSING = {
    (Side.THESEUS, Boundary.LOW_WALL): Message(
        "Move {number}: Theseus was crossing {way}, over a low wall."
    ),
    (Side.THESEUS, Boundary.HOLE): Message(
        "Move {number}: Theseus was crossing {way}, through a hole."
    ),
    (Side.MINOTAUR, Boundary.LOW_WALL): Message(
        "Move {number}: the Minotaur was crossing {way}, over a low wall."
    ),
    (Side.MINOTAUR, Boundary.HOLE): Message(
        "Move {number}: the Minotaur was crossing {way}, through a hole."
    ),
}
_NO_MISTAKE = {
    Prospect.WIN: Message("That kept the win."),
    Prospect.DRAW: Message("That kept the draw."),
    Prospect.LOSS: Message(
        "A perfect opponent wins from here whatever he does, but a weaker one may slip."
    ),
}
_CHANGES = {
    (Prospect.WIN, Prospect.DRAW): Message(
        "That was a mistake: against a perfect opponent it turned a win in {before} into a draw."
    ),
    (Prospect.WIN, Prospect.LOSS): Message(
        "That was a mistake: against a perfect opponent it turned a win in {before} "
        "into a loss in {after}."
    ),
    (Prospect.DRAW, Prospect.LOSS): Message(
        "That was a mistake: against a perfect opponent it turned a draw into a loss in {after}."
    ),
    (Prospect.LOSS, Prospect.LOSS): Message(
        "That cost most: against a perfect opponent it turned a loss in {before} "
        "into a loss in {after}."
    ),
}
_STOOD_TO_LOSE = {
    Side.THESEUS: Message("Theseus stood to lose, and move {number} cost him most."),
    Side.MINOTAUR: Message("The Minotaur stood to lose, and move {number} cost him most."),
}
_THREW_NOTHING_AWAY = {
    Side.THESEUS: Message("Theseus threw away no win or draw."),
    Side.MINOTAUR: Message("The Minotaur threw away no win or draw."),
}
_WRONG_ONCE = {
    Side.THESEUS: Message("Theseus went wrong at move {number}."),
    Side.MINOTAUR: Message("The Minotaur went wrong at move {number}."),
}
_WRONG_OFTEN = {
    Side.THESEUS: Message("Theseus went wrong at moves {numbers}."),
    Side.MINOTAUR: Message("The Minotaur went wrong at moves {numbers}."),
}


def played(game: MazeGame, index: int) -> str:
    """What a move of the history did."""
    side, direction, result = game.history[index]
    number, way = index + 1, going(direction)
    ahead = game.maze.boundary(replay(game, index).character(side).cell, direction)
    if result == "invalid" and ahead is Boundary.GAP:
        return say("Move {number}: Theseus tried to leave the maze.", number=number)
    if result == "invalid":
        return _BUMPED[side].say(number=number, way=way)
    if result == "crossing":
        return _WAS_CROSSING[side, ahead].say(number=number, way=way)
    return _WENT[side].say(number=number, way=way)


def no_mistake(side: Side, value: Value) -> str:
    return _NO_MISTAKE[prospect_for(side, value)].say()


def change(side: Side, before: Value, after: Value) -> str:
    """What a mistake did to the value of the game."""
    message = _CHANGES[prospect_for(side, before), prospect_for(side, after)]
    return message.say(before=before.moves, after=after.moves)


def better(side: Side, move: Direction | None, value: Value) -> str:
    """What should have been played, and its value. A `move` of None is a wasted turn."""
    match prospect_for(side, value), move:
        case Prospect.WIN, Direction():
            return say_count(
                "Better was {way}, which wins in {count}.",
                "Better was {way}, which wins in {count}.",
                value.moves or 0,
                way=point(move),
            )
        case Prospect.DRAW, Direction():
            return say("Better was {way}, which draws.", way=point(move))
        case Prospect.LOSS, Direction():
            return say("Better was {way}, which holds out longest.", way=point(move))
        case Prospect.WIN, None:
            return say_count(
                "Better was wasting the turn, which wins in {count}.",
                "Better was wasting the turn, which wins in {count}.",
                value.moves or 0,
            )
        case Prospect.DRAW, None:
            return say("Better was wasting the turn, which draws.")
    return say("Better was wasting the turn, which holds out longest.")


def of_side(side: Side, mistakes: Sequence[Mistake], slip: Mistake | None) -> str:
    """Where a side went wrong. Its `slip` is the move that cost most when it was lost anyway."""
    numbers = [str(mistake.index + 1) for mistake in mistakes if mistake.side is side]
    if len(numbers) == 1:
        return _WRONG_ONCE[side].say(number=numbers[0])
    if numbers:
        shown = numbers if len(numbers) <= _MOST_LISTED else [*numbers[:_MOST_LISTED], "…"]
        return _WRONG_OFTEN[side].say(numbers=", ".join(shown))
    if slip:
        return _STOOD_TO_LOSE[side].say(number=slip.index + 1)
    return _THREW_NOTHING_AWAY[side].say()
