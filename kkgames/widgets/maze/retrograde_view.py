"""The backward analysis of a maze, spreading round by round."""

from collections.abc import Iterable
from html import escape

from kkgames.boards.cells import Cell, step
from kkgames.boards.maze import Maze
from kkgames.drawing import palette
from kkgames.drawing.boards import any_board
from kkgames.drawing.games import maze_game, retrograde_rounds
from kkgames.drawing.marks import Labels, Layer, Picture, fit
from kkgames.drawing.painters.svg import to_svg
from kkgames.drawing.shapes import cell_at, centre, frame
from kkgames.games.rules import Position, Side, Stance
from kkgames.games.solver.analysis import Analysis, analyse
from kkgames.widgets.base import controls
from kkgames.widgets.base.board_names import name_of
from kkgames.widgets.base.cursor import ARROWS
from kkgames.widgets.base.stepper import Stepper
from kkgames.widgets.base.view import View
from kkgames.widgets.search.search_view import is_large
from kkgames.words import Message, say, say_count, say_in

_HELP = Message(
    "Maze. The left and right arrows change the round. Shift with an arrow moves the figure."
)
_MOVERS = {
    Side.THESEUS: Message("Theseus"),
    Side.MINOTAUR: Message("The Minotaur"),
}
_NOTES = {
    Side.THESEUS: Message(
        "Each cell shows the result if Theseus stands there and moves. "
        "Click a cell to put the Minotaur elsewhere."
    ),
    Side.MINOTAUR: Message(
        "Each cell shows the result if the Minotaur stands there and moves. "
        "Click a cell to put Theseus elsewhere."
    ),
}


def retrograde(
    maze: Maze, may_waste: str | Iterable[str] = (), *, size: str = "normal"
) -> "RoundsView":
    """Watch `analyse` work backward from the finished positions, one round at a time.

    `size="large"` is for a projector.
    """
    large = is_large(size)
    return RoundsView(analyse(maze, may_waste), large)


class RoundsView(View):
    """A position has two cells, so the board shows a slice: one figure, and the other anywhere."""

    def __init__(self, analysis: Analysis, large: bool) -> None:
        super().__init__(say("Backward analysis"), _HELP.say())
        self.add_class("kk-rounds")
        if large:
            self.add_class("kk-large")
        self._analysis, maze = analysis, analysis.maze
        self._cells = {Side.THESEUS: maze.theseus_start, Side.MINOTAUR: maze.start}
        self._stepper = Stepper(self, say_in("of the backward analysis", "Round"))
        self._stepper.last = max(n for n, counts in enumerate(analysis.rounds) if any(counts))
        side, self._font = (540, 19) if large else (470, 13)  # pixels
        scale = fit(frame(maze.shape), side, side)[0]
        self._letters = retrograde_rounds.lettering(self._stepper.last, self._font / scale)
        self._ground, self._walls = (
            _legible(marks, (self._font - 1) / scale)
            for marks in (any_board.ground(maze, quiet=True), any_board.walls(maze))
        )
        self._board = self._surface(side, side)
        self._board.on_press(lambda x, y: self._place(cell_at(x, y)))
        self._board.on_key(self._key)
        movers = [(_MOVERS[side].say(), side) for side in Side]
        self._mover = self.watch(controls.picker(say("To move"), movers, Side.THESEUS))
        self._figures, self._chart = controls.html(), controls.html()
        self._note, self._legend = controls.html("kk-note"), controls.html()
        heading = controls.heading(
            name_of(maze, say("Your maze")), say("Working backward from the end")
        )
        self._arrange(
            controls.beside(
                self._board.widget,
                controls.html(value=heading),
                self._figures,
                self._status,
                controls.row(self._stepper.short_row(), self._mover, classes="kk-tree-controls"),
                self._chart,
                self._note,
                self._legend,
            )
        )

    def _place(self, cell: Cell) -> None:
        if cell in self._analysis.maze.graph:
            self._cells[self._mover.value.other] = cell

    def _key(self, key: str) -> None:
        if key.startswith("Shift+") and key[6:] in ARROWS:
            self._place(step(self._cells[self._mover.value.other], ARROWS[key[6:]]))
        else:
            self._stepper.press(key)

    def _paint(self) -> None:
        analysis, now, mover = self._analysis, self._stepper.index, self._mover.value
        shape = analysis.maze.shape
        position = Position(
            Stance(self._cells[Side.THESEUS]), Stance(self._cells[Side.MINOTAUR]), mover
        )
        values = analysis.outcome_map(position, mover)
        cells = retrograde_rounds.decided(values, now, self._letters)
        if now == self._stepper.last:
            cells += retrograde_rounds.drawn(values, self._letters)
        figure = maze_game.PIECES[mover.other](centre(self._cells[mover.other]))
        marks = [*self._ground, *cells, *self._walls, *figure]
        self._board.paint(Picture(frame(shape), [marks], palette.PAPER))

    def _render(self) -> None:
        analysis, now, mover = self._analysis, self._stepper.index, self._mover.value
        theseus, minotaur = map(sum, zip(*analysis.rounds[: now + 1], strict=True))
        left, done = analysis.positions - theseus - minotaur, now == self._stepper.last
        self._figures.value = controls.tiles(
            (say_in("a count of positions", "Theseus wins"), f"{theseus:,}"),
            (say_in("a count of positions", "Minotaur wins"), f"{minotaur:,}"),
            (say_in("a count of positions", "Draws") if done else say("Not decided"), f"{left:,}"),
        )
        chart = retrograde_rounds.chart(analysis.rounds[: self._stepper.last + 1], now, self._font)
        self._chart.value = to_svg(chart, width=chart.box[2])
        self._legend.value = controls.legend(
            retrograde_rounds.legend(self._letters, done, left > 0)
        )
        self._note.value = escape(_NOTES[mover].say())
        self.say(self._story(now, left if done else None), "good" if done else "plain")
        self._stepper.render()

    def _story(self, now: int, draws: int | None) -> str:
        new = sum(self._analysis.rounds[now])
        if draws == 0:
            return say_count(
                "Round {number} decides the last {count:,} position. This maze has no draws.",
                "Round {number} decides the last {count:,} positions. This maze has no draws.",
                new,
                number=now,
            )
        if draws is not None:
            last = say_count(
                "Round {number} decides {count:,} more, and the next none.",
                "Round {number} decides {count:,} more, and the next none.",
                new,
                number=now,
            )
            rest = say_count(
                "From the other {count:,} position neither side can force a win: it is a draw.",
                "From the other {count:,} positions neither side can force a win: they are draws.",
                draws,
            )
            return f"{last} {rest}"
        if now == 0:
            return say_count(
                "Round 0: in {count:,} position both stand in one cell, so Theseus has won.",
                "Round 0: in {count:,} positions both stand in one cell, so Theseus has won.",
                new,
            )
        return say_count(
            "Round {number} decides {count:,} more: one where the side to move has one move into "
            "a known win, or has only moves into known losses.",
            "Round {number} decides {count:,} more: those where the side to move has one move into "
            "a known win, or has only moves into known losses.",
            new,
            number=now,
        )

    def __repr__(self) -> str:
        return f"<Backward analysis: round {self._stepper.index} of {self._stepper.last}>"


def _legible(marks: Layer, least_font: float) -> Layer:
    """Without the numbers of the rows and columns, where they would be too small to read."""
    return [mark for mark in marks if not isinstance(mark, Labels) or mark.size >= least_font]
