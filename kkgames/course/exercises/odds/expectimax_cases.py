"""What expectimax is tried on: a game, a depth, and the side that moves at random."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from kkgames.checker.attempt import Attempt
from kkgames.checker.failure import Exhibit
from kkgames.course.exercises.games.minimax_cases import Spot, call_on, game_exhibit, score, simpler
from kkgames.drawing.games.tree_picture import TreePictures, TreeSize
from kkgames.games.maze import MazeGame, Move
from kkgames.games.minimax_tree import TreeNode, grow, searched
from kkgames.games.rules import Position, Side
from kkgames.games.shared_generators import shared_generators_seeded

Line = tuple[Move, ...]  # the moves from the root to a game that was scored

_MOST_LEAVES_DRAWN = 7


@dataclass(frozen=True)
class Bet:
    spot: Spot
    careless: Side
    divisor: int = 1  # of every score

    def score(self, position: Position) -> float:
        return score(position) / self.divisor if self.divisor > 1 else score(position)

    @cached_property
    def tree(self) -> TreeNode[Position]:
        spot = self.spot
        return grow(spot.maze, spot.game().position, spot.depth, self.score, self.careless)

    @property
    def leaves(self) -> int:
        return sum(not node.children for node in self.tree.walk())


def against_either(games: Iterable[Spot]) -> list[Bet]:
    return [Bet(spot, side) for spot in games for side in Side]


def against_the_other(games: Iterable[Spot]) -> list[Bet]:
    """The side to move chooses, and the other is careless."""
    return [Bet(spot, Side.THESEUS if len(spot.moves) % 2 else Side.MINOTAUR) for spot in games]


def simpler_value(bet: Bet) -> Iterator[Bet]:
    return (Bet(spot, bet.careless) for spot in simpler(bet.spot))


def simpler_choice(bet: Bet) -> Iterator[Bet]:
    for spot in simpler(bet.spot):
        yield from (replace(each, divisor=bet.divisor) for each in against_the_other([spot]))


def call_with_seed(attempt: Attempt, game: MazeGame, *args: Any) -> Any:
    """The answer, which is the same on every run even if the student calls `random.choice`."""
    with shared_generators_seeded(game.rng.random().hex()):
        return call_on(attempt, game, *args)


def search(attempt: Attempt, bet: Bet, scored: list[Line], *more: object) -> Any:
    """Call a search, and note in `scored` the line to each game that it evaluates."""

    def evaluate(game: MazeGame) -> float:
        scored.append(game.history[len(bet.spot.moves) :])
        return bet.score(game.position)

    return call_with_seed(attempt, bet.spot.game(), bet.spot.depth, evaluate, *more)


def exhibits(bet: Bet) -> list[Exhibit]:
    """The game, and its tree with the right values if that is small."""
    shown = [game_exhibit(bet.spot.game())]
    if bet.tree.children and bet.leaves <= _MOST_LEAVES_DRAWN:
        frame = TreeSize(250, 55 + 56 * bet.spot.depth, 13, has_row_names=False)
        pictures = TreePictures(searched(bet.tree, prune=False), frame)
        note = f"At the circles {bet.careless.label} is careless. The scores are the checker's own."
        shown.append(Exhibit("The right values", pictures.at(pictures.nodes, ()), note))
    return shown
