"""What the explorer, the race and the quiz share: their look, at a desk or on a projector."""

from kkgames.drawing.search.picture_choice import PictureChoice
from kkgames.search.problem import Problem
from kkgames.support.tables import NO_MATHEMATICS
from kkgames.widgets.base.view import View
from kkgames.words import say


def is_large(size: str) -> bool:
    if size not in ("normal", "large"):
        raise ValueError(say("size is 'normal' or 'large', not {size}", size=repr(size)))
    return size == "large"


class SearchView(View):
    def __init__(self, label: str, help: str, problem: Problem, large: bool) -> None:
        super().__init__(label, help)
        self._choice = PictureChoice(problem, large)
        for name in ("kk-search", *NO_MATHEMATICS.split()):
            self.add_class(name)
        if self._choice.stage and self._choice.stage.board is None:
            self.add_class("kk-graph")
        if large:
            self.add_class("kk-large")
