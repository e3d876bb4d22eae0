"""What the exercises on game search are tried on: a position, a depth, and the tree below it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import count, islice
from random import Random
from typing import Any
from zlib import crc32

from kkgames.boards.maze import Maze
from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import rough_maze
from kkgames.checker.failure import Exhibit, Failure
from kkgames.checker.shrinking import smaller
from kkgames.drawing import palette
from kkgames.drawing.games.maze_game import COLOURS, picture_of_game
from kkgames.drawing.marks import Discs, Labels, Lines, Mark, Picture, Point
from kkgames.games import lookahead, minimax_tree
from kkgames.games.maze import MazeGame
from kkgames.games.minimax_tree import WIN, TreeNode, grow
from kkgames.games.rules import Position, Side
from kkgames.games.solver import analysis, perfect_move
from kkgames.runner.borrowing import full_name

SOLVERS = tuple(map(full_name, [analysis, lookahead, perfect_move, minimax_tree]))
_MOST_LEAVES_DRAWN = 12
_MAZES_TRIED = 8  # the boldest of the smaller mazes; each try is a whole search


@dataclass(frozen=True)
class Fork:
    """A position in a game tree. `line` spells the moves from the root, as in "NES"."""

    line: str
    position: Position
    children: tuple["Fork", ...]
    value: int

    def leaves(self) -> list["Fork"]:
        return [leaf for child in self.children for leaf in child.leaves()] or [self]


@dataclass(frozen=True)
class Spot:
    """The game after `moves`, to be searched `depth` moves deep."""

    maze: Maze
    moves: str = ""
    depth: int = 0

    def game(self) -> MazeGame:
        game = MazeGame(self.maze, seed=0)
        for move in self.moves:
            game.move(move)
        return game

    @cached_property
    def tree(self) -> Fork:
        return _fork("", grow(self.maze, self.game().position, self.depth, score))


def _fork(line: str, node: TreeNode[Position]) -> Fork:
    children = tuple(_fork(line + child.move, child) for child in node.children)
    return Fork(line, node.position, children, int(node.minimax))


def score(position: Position) -> int:
    """An arbitrary evaluation. A sensible one would make many wrong searches look right."""
    if position.winner:
        return WIN if position.winner is Side.THESEUS else -WIN
    return crc32(str((*position.theseus, *position.minotaur, position.turn)).encode()) % 19 - 9


def wander(rng: Random, maze: Maze, most: int) -> str:
    """Up to `most` random moves that leave the game unfinished."""
    game = MazeGame(maze)
    for _ in range(chance.between(rng, 0, most)):
        game.move(chance.choice(rng, game.legal_moves))
        if game.over:
            game.undo()
    return "".join(move.direction for move in game.history)


def spots(rng: Random, depths: Collection[int], each: int) -> list[Spot]:
    """Unfinished games in small mazes, the shallowest first."""
    mazes = [rough_maze(rng, 3, cols, walls=0.3, obstacles=0.15) for cols in (3, 4, 4)]
    chosen = [(chance.choice(rng, mazes), depth) for depth in depths for _ in range(each)]
    return [Spot(maze, wander(rng, maze, 7), depth) for maze, depth in chosen]


@cache
def panel() -> list[Spot]:
    """The games on which a wrong answer is compared with the usual mistakes."""
    return spots(Random("panel"), (1, 2, 3), 8)


@cache
def wide_panel() -> list[Spot]:
    """A move tells less than a value, so it takes more trees, with more moves to choose from."""
    more = spots(Random("wide"), (2, 3), 60)
    return panel() + [spot for spot in more if len(spot.tree.children) > 2][:30]


def crowded_spots(rng: Random, count: int) -> list[Spot]:
    """Deep searches of tiny mazes, in which many lines of play come to the same position."""
    mazes = [rough_maze(rng, 2, 3, walls=0.1, obstacles=0) for _ in range(3)]
    chosen = [(chance.choice(rng, mazes), 5 + n % 2) for n in range(count)]
    return [Spot(maze, wander(rng, maze, 5), depth) for maze, depth in chosen]


def table_traps() -> list[Spot]:
    """Here a stored bound misleads, or a value from another depth, in either order of the moves."""
    ring = "\n|     |\n+ +-+ +\n|M    |\n+-+-+-+"
    return [
        Spot(Maze.parse("+-+-+ +" + ring), "SNNES", 5),
        Spot(Maze.parse("+ +-+-+" + ring), "EEWE", 6),
        Spot(Maze.parse("+-+ +-+\n| |   |\n+ + + +\n|   | |\n+-+-+ +\n|M    |\n+-+-+-+"), "", 6),
    ]


def endings(games: Iterable[Spot], winner: Side, depth: int = 0) -> Iterator[Spot]:
    """The leaves of these games' trees at which `winner` has won."""
    for spot in games:
        for leaf in spot.tree.leaves():
            if leaf.position.winner is winner:
                yield Spot(spot.maze, spot.moves + leaf.line, depth)


def simpler(spot: Spot) -> Iterator[Spot]:
    """A branch of the tree, a shallower tree, or the same moves in a smaller maze."""
    if spot.depth > 1:
        for child in spot.tree.children:
            if child.children:
                yield Spot(spot.maze, spot.moves + child.line, spot.depth - 1)
        yield replace(spot, depth=spot.depth - 1)
    for maze in islice(smaller(spot.maze), _MAZES_TRIED):
        yield replace(spot, maze=maze)


def call_on(attempt: Attempt, game: MazeGame, *args: Any) -> Any:
    """The student's answer for a game, which has to be left as it was found."""
    lent = game.copy()
    try:
        answer = attempt(lent, *args)
    finally:
        typed = ["game", *(getattr(arg, "__name__", None) or repr(arg) for arg in args)]
        attempt.call = f"{attempt.name}({', '.join(typed)})"
    if lent.history != game.history:
        raise Failure(
            "It changed the game that it was given.",
            "`game.move` changes the game itself. Move in a `game.copy()`, or `undo` every move.",
            kind="changed",
        )
    return answer


def search(attempt: Attempt, spot: Spot, scored: list[str]) -> Any:
    """Call a search, and note in `scored` the line that leads to each game that it evaluates."""

    def evaluate(game: MazeGame) -> int:
        scored.append("".join(move.direction for move in game.history[len(spot.moves) :]))
        return score(game.position)

    return call_on(attempt, spot.game(), spot.depth, evaluate)


def game_exhibit(game: MazeGame) -> Exhibit:
    mover = game.turn.label
    note = game.reason or f"{mover} is to move"
    return Exhibit("The game", picture_of_game(game), f"{note[0].upper()}{note[1:]}.")


def tree_exhibits(tree: Fork, scored: Collection[str]) -> list[Exhibit]:
    """The tree with its right values, if it is small enough to read."""
    leaves = tree.leaves()
    if not tree.children or len(leaves) > _MOST_LEAVES_DRAWN:
        return []
    width = max(len(leaves), 5)
    slots = count((width - len(leaves) + 1) / 2)
    marks: list[Mark] = []
    _draw(tree, lambda: next(slots), scored, marks)
    height = 1.5 * max(len(leaf.line) for leaf in leaves) + 1.4
    picture = Picture((-0.1, -0.7, width + 0.2, height), [marks], palette.PAPER)
    note = "Theseus moves at blue, the Minotaur at brown. The scores are the checker's own"
    skipped = any(leaf.line not in scored for leaf in leaves)
    note += "; yours never asked for the white ones." if skipped else "."
    return [Exhibit("The right values", picture, note)]


def _draw(
    fork: Fork, next_x: Callable[[], float], scored: Collection[str], marks: list[Mark]
) -> Point:
    below = [_draw(child, next_x, scored, marks) for child in fork.children]
    x, y = (below[0][0] + below[-1][0]) / 2 if below else next_x(), 1.5 * len(fork.line)
    marks.insert(0, Lines([[(x, y), point] for point in below], palette.MUTED, 0.04))
    moves = [
        ((x + u) / 2, (y + v) / 2, child.line[-1])
        for (u, v), child in zip(below, fork.children, strict=True)
    ]
    fill, ink = COLOURS[fork.position.turn], palette.WHITE
    if not below:
        fill, ink = (palette.BLOCK, ink) if fork.line in scored else (palette.WHITE, palette.INK)
    text = str(fork.value).replace("-", "−")
    marks += [
        Labels(moves, 0.34, palette.INK, halo=palette.PAPER),
        Discs([(x, y)], 0.45, fill, palette.BLOCK, 0.03),
        Labels([(x, y, text)], 0.48 if len(text) < 3 else 0.32, ink, bold=True),
    ]
    return x, y
