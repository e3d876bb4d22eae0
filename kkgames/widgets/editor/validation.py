"""What the editor makes of a draft: its picture, and its route or its fault."""

from typing import NamedTuple

from kkgames.boards.drafts import Draft, LevelDraft
from kkgames.boards.errors import BoardError
from kkgames.drawing import palette
from kkgames.drawing.boards import drafts
from kkgames.drawing.marks import Layer
from kkgames.drawing.shapes import centre, cross, outline, route_marks
from kkgames.widgets.base.view import Tone
from kkgames.words import say, say_count


class Validation(NamedTuple):
    draft: Draft
    ground: Layer  # with the route on it
    fault: Layer
    verdict: str
    tone: Tone

    @property
    def is_valid(self) -> bool:
        return self.tone != "bad"


def validate(draft: Draft) -> Validation:
    ground, width = drafts.ground(draft), max(0.07, max(draft.shape) / 160)
    if isinstance(draft, LevelDraft) and not (draft.knight and draft.exits):
        if draft.knight:  # The reader's advice is about letters, not tools.
            text = say("Not valid yet: the level has no exit. Choose Exit, and click a square.")
        else:
            text = say("Not valid yet: the level has no knight. Choose Knight, and click a square.")
        return Validation(draft, ground, [], text, "bad")
    try:
        board = draft.board()
    except BoardError as error:
        at = error.cell
        marks = [*outline(at, palette.RED), *cross(centre(at), width * 2.5)] if at else []
        text = say("Not valid yet: {reason}.", reason=error.reason)
        return Validation(draft, ground, marks, text, "bad")
    route = board.route()
    if route is None:
        return Validation(
            draft, ground, [], say("No path: the knight cannot reach a safe exit."), "warn"
        )
    verdict = (
        say_count(
            "The shortest route takes {count:,} jump.",
            "The shortest route takes {count:,} jumps.",
            len(route) - 1,
        )
        if isinstance(draft, LevelDraft)
        else say("The Minotaur's cheapest route costs {cost}.", cost=board.distance())
    )
    marks = route_marks([centre(cell) for cell in route], width=width)
    return Validation(draft, [*ground, *marks], [], verdict, "good")
