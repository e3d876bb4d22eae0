"""Looking back over a won level: the jumps that did not bring the exit nearer."""

from collections.abc import Callable
from itertools import pairwise

from kkgames.drawing import palette
from kkgames.drawing.boards import levels
from kkgames.drawing.games import knight_game
from kkgames.drawing.legends import Entry
from kkgames.drawing.marks import Lines, Mark
from kkgames.drawing.shapes import centre, cross
from kkgames.games.knight import KnightGame, wasted_moves
from kkgames.widgets.base import controls
from kkgames.widgets.base.stepper import Stepper
from kkgames.widgets.base.view import View
from kkgames.widgets.knight.sentences import level_name
from kkgames.words import say, say_count, say_in


def _legend() -> list[Entry]:
    return [
        (name, [Lines([[(0.1, 0.5), (0.9, 0.5)]], colour, 0.2, dash, "butt")])
        for name, colour, dash in (
            (say_in("of a jump", "nearer"), palette.TRAIL, ()),
            (say_in("of a jump", "no nearer"), palette.RED, (0.3, 0.2)),
            (say_in("of a jump", "better"), palette.GREEN, ()),
        )
    ]


class KnightReview:
    """A panel of the game's widget, which draws its `marks` on the game's own board."""

    def __init__(self, host: View, leave: Callable[[], object]) -> None:
        self._host = host
        self.stepper = Stepper(host, say_in("a slider over the jumps", "Jump"), self._explain)
        self._picker = host.watch(
            controls.picker(say_in("a list of levels to look back on", "Review"), [("", 0)], 0),
            self._choose,
        )
        self.box = controls.column(
            self.stepper.short_row(),
            controls.row(
                host.button(say("Next wasted jump"), self._next_waste, icon="search"),
                host.button(say("Back to the game"), leave, primary=True),
            ),
            self._picker,
            controls.html(value=controls.legend(_legend())),
        )

    def open(self, game: KnightGame, index: int) -> None:
        self._game = game
        self._choose(index)

    def _choose(self, index: int) -> None:
        self.index, self.level = index, self._game.levels[index]
        self._route = self._game.routes[index]
        self._wasted = wasted_moves(self.level, self._route)
        self.stepper.last = len(self._route) - 1
        self.stepper.go(self._wasted[0] if self._wasted else self.stepper.last)

    def _next_waste(self) -> None:
        later = [move for move in self._wasted if move > self.stepper.index]
        self.stepper.go((later or self._wasted or [self.stepper.last])[0])

    def _explain(self) -> None:
        move = self.stepper.index
        if move == self.stepper.last:
            self._host.say(self._summary(), "good")
            return
        here, there = self._route[move : move + 2]
        text = say(
            "Jump {number}, {here} to {there}, took the distance to the exit "
            "from {before} to {after}.",
            number=move + 1,
            here=here,
            there=there,
            before=self.level.distance(here),
            after=self.level.distance(there),
        )
        if move in self._wasted:
            better = say("It was no nearer: {cell} was.", cell=self._better())
            self._host.say(f"{text} {better}", "warn")
        else:
            self._host.say(text)

    def _summary(self) -> str:
        if not self._wasted:
            return say("Every jump brought the exit nearer: a shortest route.")
        # A route with a wasted jump has several jumps, so it is the wasted ones that set the form.
        return say_count(
            "{count} of your {jumps:,} jumps did not bring the exit nearer.",
            "{count} of your {jumps:,} jumps did not bring the exit nearer.",
            len(self._wasted),
            jumps=self.stepper.last,
        )

    def _better(self) -> tuple[int, int]:
        return (self.level.route(self._route[self.stepper.index]) or self._route)[1]

    def figures(self) -> list[tuple[str, object]]:
        best = self.level.distance()
        return [
            (say("Your steps"), self.stepper.last),
            (say_in("the fewest steps", "Best"), best),
            (say_in("a count of jumps", "Wasted"), len(self._wasted)),
        ]

    def render(self) -> None:
        names = [(level_name(self._game.levels[i], i), i) for i in self._game.routes]
        controls.offer(self._picker, names, self.index)
        self.stepper.render()

    def marks(self) -> list[Mark]:
        move, wasted = self.stepper.index, set(self._wasted)
        jumps = [[centre(a), centre(b)] for a, b in pairwise(self._route)]
        marks: list[Mark] = [
            *levels.trail_marks(self._route[:1]),
            Lines([j for i, j in enumerate(jumps) if i not in wasted], palette.TRAIL, 0.06),
            Lines([jumps[i] for i in self._wasted], palette.RED, 0.06, (0.18, 0.12), "butt"),
        ]
        here = self._route[move]
        if move < self.stepper.last:
            colour = palette.RED if move in wasted else palette.TRAIL
            marks += knight_game.jump(here, self._route[move + 1], colour)
        if move in wasted:
            marks += cross(centre(self._route[move + 1]))
            marks += knight_game.jump(here, self._better(), palette.GREEN)
        return [*marks, *knight_game.knight_on(self.level, here)]
