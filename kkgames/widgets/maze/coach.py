"""The coach of the maze game: what best play can reach, and what each move is worth."""

from collections.abc import Collection
from html import escape

from kkgames.boards.cells import Direction
from kkgames.boards.maze import Maze
from kkgames.drawing.games import move_values
from kkgames.drawing.marks import Mark
from kkgames.games.maze import MazeGame
from kkgames.games.mistakes import costliest_slip, mistakes
from kkgames.games.rules import Side, Value
from kkgames.games.solver.analysis import Analysis, analyse, is_solvable, position_count
from kkgames.widgets.base import controls
from kkgames.widgets.base.view import View
from kkgames.widgets.maze.compass_words import point
from kkgames.words import Message, say, say_count

_SOLVED_UNASKED = 2_000_000  # positions: few enough that nobody notices the wait
_MAP_TITLES = {
    Side.THESEUS: Message("If Theseus were to move from there, with best play:"),
    Side.MINOTAUR: Message("If the Minotaur were to move from there, with best play:"),
}


class Coach:
    """Two switches and a note. A person may waste a turn, so the solution depends on who plays."""

    def __init__(self, host: View, labels: bool) -> None:
        self._labels = host.watch(controls.switch(say("Rate my moves"), labels))
        self._map = host.watch(controls.switch(say("Win map"), False))
        self._studied: tuple[Maze, frozenset[Side]] | None = None
        self._analysis: Analysis | None = None
        self._too_large = False
        self.switches = controls.row(controls.caption(say("Coach")), self._labels, self._map)
        self.note = controls.html("kk-note kk-coach")

    def study(self, maze: Maze, people: Collection[Side], *, asked: bool) -> Analysis | None:
        """The solution; None where the maze is too large, or large and nobody has `asked`."""
        if self._studied != (maze, frozenset(people)):
            self._studied, self._analysis = (maze, frozenset(people)), None
            self._too_large = not is_solvable(maze)
        wanted = asked or self._labels.value or self._map.value
        if not (self._analysis or self._too_large) and (
            wanted or position_count(maze) <= _SOLVED_UNASKED
        ):
            self._analysis = analyse(maze, people)
        self._labels.disabled = self._map.disabled = self._too_large
        return self._analysis

    def floor(self, game: MazeGame, people: Collection[Side]) -> list[Mark]:
        if not (self._analysis and self._map.value) or game.over:
            return []
        side = _coached_side(game, people)
        values = self._analysis.outcome_map(game, side)
        del values[game.character(side.other).cell]
        return move_values.outcome_marks(values, side, lettered=max(game.maze.shape) <= 32)

    def labels(self, game: MazeGame, people: Collection[Side]) -> list[Mark]:
        if not (self._analysis and self._rates_moves(game, people)):
            return []
        values = self._analysis.move_values(game)
        return move_values.move_labels(game, {move: values[move] for move in game.legal_moves})

    def _rates_moves(self, game: MazeGame, people: Collection[Side]) -> bool:
        return self._labels.value and not game.over and game.turn is _coached_side(game, people)

    def render(self, game: MazeGame, people: Collection[Side]) -> None:
        self.note.value = self._advice(game, people)

    def _advice(self, game: MazeGame, people: Collection[Side]) -> str:
        if self._too_large:
            return escape(say("This maze is too large to solve exactly, so there is no coach."))
        if self._analysis is None:
            return escape(say("Switch the coach on to solve this maze. It takes a moment."))
        told = []
        if self._rates_moves(game, people):
            told.append(_ratings(game, self._analysis))
            if self._analysis.value(game).winner is game.turn.other:
                told += _in_a_lost_position(game, self._analysis)
        html = "".join(f"{escape(sentence)} " for sentence in told)
        if self._map.value and not game.over:
            title = _MAP_TITLES[_coached_side(game, people)].say()
            html += controls.legend(move_values.map_legend(), title)
        return html or escape(f"{_result(self._analysis)} {_assumption(self._analysis, people)}")


def _coached_side(game: MazeGame, people: Collection[Side]) -> Side:
    return next(iter(people)) if len(people) == 1 else game.turn


def _ratings(game: MazeGame, analysis: Analysis) -> str:
    values, valid, best = analysis.move_values(game), game.legal_moves, analysis.best_moves(game)
    ratings = [_rating(game.turn, move, values[move]) for move in valid]
    if not set(best) & set(valid):
        ratings.append(_rating_of_a_wasted_turn(game.turn, values[best[0]]))
    return say("Against a perfect opponent, {ratings}.", ratings=", ".join(ratings))


def _rating(side: Side, move: Direction, value: Value) -> str:
    way = point(move)
    if value.moves is None:
        return say("{way} draws", way=way)
    if value.winner is side:
        return say_count("{way} wins in {count}", "{way} wins in {count}", value.moves, way=way)
    return say_count("{way} loses in {count}", "{way} loses in {count}", value.moves, way=way)


def _rating_of_a_wasted_turn(side: Side, value: Value) -> str:
    if value.moves is None:
        return say("wasting the turn draws")
    if value.winner is side:
        return say_count(
            "wasting the turn wins in {count}", "wasting the turn wins in {count}", value.moves
        )
    return say_count(
        "wasting the turn loses in {count}", "wasting the turn loses in {count}", value.moves
    )


def _in_a_lost_position(game: MazeGame, analysis: Analysis) -> list[str]:
    told = [say("A weaker one may slip, so hold out.")]
    own = [mistake for mistake in mistakes(game, analysis) if mistake.side is game.turn]
    if worst := own[-1] if own else costliest_slip(game, analysis, game.turn):
        told.append(say("Move {number} cost you most.", number=worst.index + 1))
    return told


def _result(analysis: Analysis) -> str:
    if analysis.moves is None:
        return say("With best play this maze is a draw.")
    if analysis.winner is Side.THESEUS:
        return say_count(
            "With best play Theseus wins this maze in {count} move.",
            "With best play Theseus wins this maze in {count} moves.",
            analysis.moves,
        )
    return say_count(
        "With best play the Minotaur wins this maze in {count} move.",
        "With best play the Minotaur wins this maze in {count} moves.",
        analysis.moves,
    )


def _assumption(analysis: Analysis, people: Collection[Side]) -> str:
    if len(people) == 1 and analysis.winner not in people:
        return say("That assumes a perfect opponent: a weaker one may be beaten.")
    return say("That assumes a perfect opponent.")
