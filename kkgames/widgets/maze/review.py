"""Looking back over a maze game: the move that threw the result away, and the better one."""

from collections.abc import Callable, Collection
from html import escape

from kkgames.drawing import palette
from kkgames.drawing.games import move_values
from kkgames.drawing.legends import Entry
from kkgames.drawing.marks import Mark
from kkgames.drawing.shapes import arrow, centre, cross, towards
from kkgames.games.maze import MazeGame, move_count
from kkgames.games.mistakes import Mistake, costliest_slip, mistakes, replay
from kkgames.games.rules import Side
from kkgames.games.solver.analysis import Analysis
from kkgames.widgets.base import controls
from kkgames.widgets.base.stepper import Stepper
from kkgames.widgets.base.view import View
from kkgames.widgets.maze import review_sentences, sentences
from kkgames.words import say, say_in


def _legend() -> list[Entry]:
    return [
        (say_in("of a move", "played"), arrow((0.1, 0.5), (0.95, 0.5), palette.MUTED, 0.17)),
        (say("mistake"), cross((0.5, 0.5), 0.28)),
        (say_in("of a move", "better"), arrow((0.1, 0.5), (0.95, 0.5), palette.GREEN, 0.17)),
    ]


class MazeReview:
    """A panel of the game's widget, which shows `position` and `marks` on the game's own board."""

    def __init__(
        self, host: View, play_on: Callable[[MazeGame], object], leave: Callable[[], object]
    ) -> None:
        self._host = host
        self.stepper = Stepper(host, say_in("a slider over the moves", "Move"), self._explain)
        self._summary = controls.html("kk-note")
        self._find = host.button(say("Next mistake"), self._next_mistake, icon="search")
        self._play_on = host.button(
            say("Play on from here"), lambda: play_on(self.position), icon="play", primary=True
        )
        self.box = controls.column(
            self.stepper.short_row(),
            controls.row(self._find, self._play_on, host.button(say("Back to the game"), leave)),
            controls.html(value=controls.legend(_legend())),
            self._summary,
        )

    def open(self, game: MazeGame, analysis: Analysis | None, people: Collection[Side]) -> None:
        """Begin at the move that matters most: a person's, or else the loser's."""
        self._game, self._analysis = game.copy(), analysis
        found = mistakes(game, analysis) if analysis else []
        slips = [costliest_slip(game, analysis, side) for side in Side] if analysis else []
        self._slips = {slip.side: slip for slip in slips if slip}
        self._mistakes = {one.index: one for one in (*found, *self._slips.values())}
        self._summary.value = (
            _summary(found, self._slips)
            if analysis
            else escape(say("This maze is too large to solve."))
        )
        self.stepper.last = move_count(game)
        self.stepper.go(self._decisive_move(found, people))

    def _decisive_move(self, found: list[Mistake], people: Collection[Side]) -> int:
        losers = [side for side in Side if side is not self._game.winner]
        for sides in ([side for side in losers if side in people], people, losers):
            # Whatever came before a side's last mistake could still have been put right.
            if own := [mistake for mistake in found if mistake.side in sides]:
                return own[-1].index
            for side in sides:
                if side in self._slips:
                    return self._slips[side].index
        return 0

    def _next_mistake(self) -> None:
        later = [index for index in self._mistakes if index > self.stepper.index]
        self.stepper.go(min(later or self._mistakes))

    def _explain(self) -> None:
        index = self.stepper.index
        self.position = replay(self._game, index)
        if index == self.stepper.last:
            self._host.say(*sentences.news(self._game, ()))
            return
        side, direction, _ = self._game.history[index]
        played = review_sentences.played(self._game, index)
        if self._analysis is None:
            self._host.say(played)
        elif mistake := self._mistakes.get(index):
            best, values = mistake.better[0], self._analysis.move_values(self.position)
            after = values.get(direction, mistake.after)
            change = review_sentences.change(side, mistake.before, after)
            valid = best if best in self.position.legal_moves else None
            better = review_sentences.better(side, valid, values[best])
            was_lost = mistake is self._slips.get(side)
            self._host.say(f"{played} {change} {better}", "warn" if was_lost else "bad")
        else:
            value = self._analysis.value(self.position)
            self._host.say(f"{played} {review_sentences.no_mistake(side, value)}")

    def render(self) -> None:
        self._find.disabled = not self._mistakes
        self._play_on.disabled = self.position.over
        self.stepper.render()

    def marks(self) -> list[Mark]:
        index, game = self.stepper.index, self.position
        if index == self.stepper.last:
            return []
        side, direction, _ = self._game.history[index]
        marks = move_values.move_arrow(game, direction, palette.MUTED)
        if mistake := self._mistakes.get(index):
            (x, y), (down, right) = centre(game.character(side).cell), direction.step
            size = max(0.15, max(game.maze.shape) / 70)
            marks += cross(towards((x, y), (x + right, y + down), 1.1 + size), size)
            marks += move_values.move_arrow(game, mistake.better[0], palette.GREEN)
        return marks


def _summary(found: list[Mistake], slips: dict[Side, Mistake]) -> str:
    lines = [review_sentences.of_side(side, found, slips.get(side)) for side in Side]
    assumption = say(
        "The review assumes a perfect opponent. A weaker one can be beaten from a lost position, "
        "so it pays to hold out."
    )
    return "<br>".join(map(escape, [*lines, assumption]))
