"""The backward analysis of a maze, spreading round by round."""

from collections.abc import Iterable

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
from kkgames.words.english import capitalised, counted

_HELP = "Maze. The left and right arrows change the round. Shift with an arrow moves the figure."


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
        super().__init__("Backward analysis", _HELP)
        self.add_class("kk-rounds")
        if large:
            self.add_class("kk-large")
        self._analysis, maze = analysis, analysis.maze
        self._cells = {Side.THESEUS: maze.theseus_start, Side.MINOTAUR: maze.start}
        self._stepper = Stepper(self, "Round")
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
        movers = [(capitalised(side.label), side) for side in Side]
        self._mover = self.watch(controls.picker("To move", movers, Side.THESEUS))
        self._figures, self._chart = controls.html(), controls.html()
        self._note, self._legend = controls.html("kk-note"), controls.html()
        heading = controls.heading(name_of(maze, "Your maze"), "Working backward from the end")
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
            ("Theseus wins", f"{theseus:,}"),
            ("Minotaur wins", f"{minotaur:,}"),
            ("Draws" if done else "Not decided", f"{left:,}"),
        )
        chart = retrograde_rounds.chart(analysis.rounds[: self._stepper.last + 1], now, self._font)
        self._chart.value = to_svg(chart, width=chart.box[2])
        self._legend.value = controls.legend(
            retrograde_rounds.legend(self._letters, done, left > 0)
        )
        self._note.value = (
            f"Each cell shows the result if {mover.label} stands there and moves. "
            f"Click a cell to put {mover.other.label} elsewhere."
        )
        self.say(self._story(now, left if done else None), "good" if done else "plain")
        self._stepper.render()

    def _story(self, now: int, draws: int | None) -> str:
        new = sum(self._analysis.rounds[now])
        if draws == 0:
            return (
                f"Round {now} decides the last {counted(new, 'position')}. This maze has no draws."
            )
        if draws is not None:
            return (
                f"Round {now} decides {new:,} more, and the next none. From the other "
                f"{counted(draws, 'position')} neither side can force a win: they are draws."
            )
        if now == 0:
            return f"Round 0: in {new:,} positions both stand in one cell, so Theseus has won."
        return (
            f"Round {now} decides {new:,} more: those where the side to move has one move into "
            "a known win, or has only moves into known losses."
        )

    def __repr__(self) -> str:
        return f"<Backward analysis: round {self._stepper.index} of {self._stepper.last}>"


def _legible(marks: Layer, least_font: float) -> Layer:
    """Without the numbers of the rows and columns, where they would be too small to read."""
    return [mark for mark in marks if not isinstance(mark, Labels) or mark.size >= least_font]
