"""Theseus and the Minotaur as a widget."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kkgames.boards.cells import Direction
from kkgames.boards.maze import Maze
from kkgames.drawing import legends, palette
from kkgames.drawing.boards import any_board
from kkgames.drawing.games import maze_game
from kkgames.drawing.marks import Layer, Mark, Picture
from kkgames.drawing.shapes import cell_at, centre, frame
from kkgames.games.asking_players import Player
from kkgames.games.maze import MazeGame, Side, last_moves, move_count
from kkgames.games.rules import Position
from kkgames.widgets.base import controls
from kkgames.widgets.base.board_names import name_of
from kkgames.widgets.base.cursor import ARROWS
from kkgames.widgets.base.fold import Fold
from kkgames.widgets.base.random_board_row import fresh_board_row
from kkgames.widgets.base.saved_progress import SavedProgress
from kkgames.widgets.base.view import Tone, View
from kkgames.widgets.maze import sentences
from kkgames.widgets.maze.autoplay import Autoplay
from kkgames.widgets.maze.coach import Coach
from kkgames.widgets.maze.maze_choice import MazeChoice
from kkgames.widgets.maze.player_choice import PlayerChoice
from kkgames.widgets.maze.review import MazeReview
from kkgames.words import Message, say, say_in

_ROUTE_SWITCHES = {Side.THESEUS: Message("Theseus's"), Side.MINOTAUR: Message("Minotaur's")}


def _relative_moves() -> list[tuple[str, str, str]]:
    """Each move that depends on the heading, with its button's text and icon."""
    return [
        ("left", say_in("a move in a maze", "Left"), "reply"),
        ("forward", say_in("a move in a maze", "Forward"), "arrow-up"),
        ("right", say_in("a move in a maze", "Right"), "share"),
        ("back", say_in("a move in a maze", "Back"), "arrow-down"),
    ]


class MazeView(View):
    def __init__(
        self,
        game: MazeGame,
        mazes: Sequence[Maze],
        players: dict[Side, Player | None],
        *,
        seed: int | str | None = None,
        route: bool = False,
        coach: bool = False,
        review: bool = False,
    ) -> None:
        super().__init__(say("Theseus and the Minotaur"), sentences.keyboard_help())
        self._game, self._seed = game, seed
        self._maze_choice = MazeChoice(mazes)
        self._reviewing = False
        self._notice: tuple[tuple[int, Position], str, Tone] | None = None
        self._scenery: tuple[Maze, Layer, Layer] | None = None
        self._players = PlayerChoice(self, players, self._carry_on)
        self._autoplay = Autoplay(
            self, self._players, lambda: self._game, self._notify, self._forget_notice
        )
        self._coach = Coach(self, coach)
        self._review = MazeReview(self, self._play, partial(self._show_review, False))
        subject = f"{game.maze}{_moves_of(game)}"
        self._saved_progress = SavedProgress(
            self, subject, say("Bring back your last game"), self._pack, self._unpack
        )
        self._board = self._surface(480, 480)
        self._board.on_press(self._press)
        self._board.on_key(self._key)
        if review:
            self._show_review(True)
        self._build(route)
        self._follow_cells()

    @property
    def game(self) -> MazeGame:
        """The live game."""
        return self._game

    def _build(self, route: bool) -> None:
        self._heading, self._turn = controls.html(), controls.html()
        self._moves = [
            self.button(text, partial(self._move, way), icon=icon, repeats=True)
            for way, text, icon in _relative_moves()
        ]
        self._undo = self.button(say("Undo"), self._take_back, icon="undo", repeats=True)
        self._look_back = self.button(
            say_in("a button", "Review"), partial(self._show_review, True), icon="search"
        )
        new = self.button(say("New game"), lambda: self._begin(self._game.maze), icon="sync-alt")
        self._picker = self.watch(controls.picker(say("Maze"), [("", 0)], 0), self._pick)
        self._routes = {
            side: self.watch(controls.switch(_ROUTE_SWITCHES[side].say(), route)) for side in Side
        }
        self._more = Fold(
            self,
            say("More: mazes, routes, speed"),
            self._picker,
            fresh_board_row(self, self._random_maze),
            controls.row(controls.caption(say("Route")), *self._routes.values()),
            controls.row(*self._moves, classes="kk-even"),
        )
        self._playing = controls.column(
            self._saved_progress.box,
            controls.row(self._undo, new, self._look_back, classes="kk-even"),
            self._players.box,
            self._coach.switches,
            self._coach.note,
            self._more.box,
            self._autoplay.box,
            classes="kk-tight",
        )
        legend = controls.html(value=controls.legend(legends.maze()))
        board = controls.column(self._board.widget, legend, classes="kk-tight")
        panel = self._heading, self._turn, self._status, self._playing, self._review.box
        self._arrange(controls.beside(board, *panel))

    def _pack(self) -> object:
        game = self._game
        which = self._maze_choice.pack(game.maze)
        return which, str(game.maze), _moves_of(game), self._players.choices

    def _unpack(self, state: Any) -> None:
        which, text, moves, choices = state
        maze = self._maze_choice.unpack(which, Maze.parse(text))
        game = MazeGame(maze, self._seed)
        for direction in moves:
            game.move(direction)
        self._players.choose(choices)
        self._play(game)

    def _press(self, x: float, y: float) -> None:
        if not self._person_may_move():
            return
        cell = self._game.character(self._game.turn).cell
        (row, col), (from_x, from_y) = cell_at(x, y), centre(cell)
        right, down = x - from_x, y - from_y
        if (row != cell[0] and col != cell[1]) or max(abs(right), abs(down)) < 0.3:
            self._notify(sentences.CLICK_IN_LINE[self._game.turn].say())
        elif abs(right) > abs(down):
            self._move(Direction.E if right > 0 else Direction.W)
        else:
            self._move(Direction.S if down > 0 else Direction.N)

    def _key(self, key: str) -> None:
        if self._reviewing:
            self._review.stepper.press(key)
        elif key in ARROWS:
            self._move(ARROWS[key])
        elif key == " ":
            self._autoplay.toggle()
        elif key in ("Ctrl+z", "Backspace"):
            self._take_back()

    def _person_may_move(self) -> bool:
        if self._reviewing or not self._players.people:
            return False
        self._autoplay.catch_up()
        return not (self._game.over or self._autoplay.is_due)

    def _move(self, direction: str) -> None:
        if self._person_may_move():
            self._game.move(direction)

    def _moves_to_take_back(self) -> int:
        """Back to a person's last turn, or else the computer would only move again."""
        people = self._players.people or list(Side)
        latest = enumerate(reversed(last_moves(self._game)), start=1)
        return next((count for count, move in latest if move.side in people), 0)

    def _take_back(self) -> None:
        keep = move_count(self._game) - self._moves_to_take_back()
        while move_count(self._game) > keep:
            self._game.undo()
        self._carry_on()

    def _pick(self, index: int) -> None:
        self._begin(self._maze_choice.mazes[index])

    def _random_maze(self, side: int, seed: int) -> None:
        from kkgames.boards.generators.random_mazes import generate_maze

        self._begin(self._maze_choice.set_extra(generate_maze(side, side, seed=seed), seed))

    def _begin(self, maze: Maze) -> None:
        self._play(MazeGame(maze, self._seed))

    def _play(self, game: MazeGame) -> None:
        self._game = game
        if self._reviewing:
            self._show_review(False)
        self._carry_on()

    def _carry_on(self) -> None:
        self._notice = None
        self._autoplay.reset()

    def _show_review(self, shown: bool) -> None:
        self._review.stepper.pause()
        if shown:
            # In a game between programs, either may have spent turns on invalid moves.
            wasters = {move.side for move in self._game.history if move.result == "invalid"}
            analysis = self._coach.study(
                self._game.maze, {*self._players.people, *wasters}, asked=True
            )
            self._review.open(self._game, analysis, self._players.people)
        self._reviewing = shown
        if self.children:
            self._board.widget.focus()

    def _notify(self, text: str, tone: Tone = "warn") -> None:
        """Say `text` until the next move."""
        self._notice = (move_count(self._game), self._game.position), text, tone

    def _forget_notice(self) -> None:
        self._notice = None

    def _current_notice(self) -> tuple[str, Tone] | None:
        now = move_count(self._game), self._game.position
        return self._notice[1:] if self._notice and self._notice[0] == now else None

    def _news(self) -> tuple[str, Tone]:
        people = self._players.people
        text, tone = sentences.news(self._game, people)
        if len(people) == 1 and self._autoplay.is_paused and not self._game.over:
            paused = sentences.IS_PAUSED[people[0].other].say()
            if self._autoplay.is_due:
                return f"{text} {paused}", "warn"
            return f"{paused} {say('It is your move.')}", "warn"
        return text, tone

    def _paint(self) -> None:
        if self._reviewing:
            self._paint_game(self._review.position, [], [], self._review.marks())
            return
        game, coach, people = self._game, self._coach, self._players.people
        coach.study(game.maze, people, asked=False)
        shown = [side for side in Side if self._routes[side].value and not game.over]
        routes = [mark for side in shown for mark in maze_game.route_of(game, side)]
        self._paint_game(game, coach.floor(game, people), routes, coach.labels(game, people))

    def _render(self) -> None:
        people = self._players.people
        game = self._review.position if self._reviewing else self._game
        if self._reviewing:
            self._review.render()
        else:
            self._coach.render(game, people)
            self.say(*(self._current_notice() or self._news()))
        index = self._maze_choice.index_of(self._game.maze)
        controls.offer(self._picker, self._maze_choice.options(), index)
        above = (
            say("Theseus and the Minotaur · review")
            if self._reviewing
            else say("Theseus and the Minotaur")
        )
        self._heading.value = controls.heading(self._maze_choice.title(index), above)
        self._turn.value = sentences.turn_line(game, () if self._reviewing else people)
        self._autoplay.render(active=not self._reviewing)
        for button in self._moves:
            button.disabled = game.over or not people
        self._undo.disabled = not self._moves_to_take_back()
        self._look_back.disabled = not move_count(self._game)
        controls.emphasise(self._look_back, self._game.over)
        controls.show(self._playing, not self._reviewing)
        controls.show(self._review.box, self._reviewing)
        waits = self._autoplay.is_paused and len(people) < 2
        controls.show(self._autoplay.box, self._more.is_open or waits or not people)
        # A low wall or a hole takes several clicks on one cell, as quick as one likes.
        crossing = any(game.character(side).progress for side in people)
        controls.allow_repeats(self._board.widget, crossing and len(people) == 1)
        self._saved_progress.render()

    def _paint_game(self, game: MazeGame, floor: Layer, routes: Layer, advice: Layer) -> None:
        maze = game.maze
        if self._scenery is None or self._scenery[0] is not maze:
            self._scenery = maze, any_board.ground(maze), any_board.walls(maze)
        _, ground, walls = self._scenery
        top: list[Mark] = [*routes, *maze_game.characters(game), *maze_game.bumps(game), *advice]
        top += maze_game.result_banner(game)
        scene = [*ground, *floor, *walls]
        self._board.paint(Picture(frame(maze.shape), [scene, top], palette.PAPER))

    def __repr__(self) -> str:
        theseus, minotaur = map(self._players.name, Side)
        maze = name_of(self._game.maze, "a maze")
        return f"<Theseus ({theseus}) and the Minotaur ({minotaur}) in {maze}>"


def _moves_of(game: MazeGame) -> str:
    return "".join(move.direction for move in game.history)
