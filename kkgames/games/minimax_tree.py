"""Game trees as plain data: grown from a position, and then searched by alpha-beta.

In a maze, scores are from Theseus's side: he wants them high, and the Minotaur wants them low.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import fsum, inf
from typing import Generic, Literal, TypeVar

from kkgames.boards.maze import Maze
from kkgames.games.maze import MazeGame
from kkgames.games.routes import moves_to
from kkgames.games.rules import Position, Side, options
from kkgames.words import say

WIN = 100
MAX_DEPTH = 6

Bound = Literal["exact", "at_least", "at_most"]
Kind = Literal["max", "min", "chance"]
Place = TypeVar("Place")  # a position in a maze, or a name in a textbook's tree


@dataclass(frozen=True)
class TreeNode(Generic[Place]):
    """A position in the tree, reached by `move` ("" at the root).

    `kind` says how its value comes from its children's, and `minimax` is that value when every
    branch is searched. A chance node has a probability for each child, in `chances`.

    The rest is written in by `searched`. `value` is what the search backed up: where it cut a
    branch below, that may be only a bound, and `bound` says which kind. `alpha` and `beta` are
    those with which the search arrived, and `best` is the move that gave `value`. A node that the
    search never came to is `cut`, and has no `value`.
    """

    move: str
    position: Place
    kind: Kind
    children: tuple["TreeNode[Place]", ...]
    minimax: float
    chances: tuple[float, ...] = ()
    value: float | None = None
    bound: Bound = "exact"
    best: str | None = None
    alpha: float = -inf
    beta: float = inf

    @property
    def cut(self) -> bool:
        return self.value is None

    def walk(self) -> Iterator["TreeNode[Place]"]:
        """This node and all below it, in the order of the search."""
        yield self
        for child in self.children:
            yield from child.walk()

    def __repr__(self) -> str:
        sign = {"exact": "=", "at_least": "≥", "at_most": "≤"}[self.bound]
        return f"<Node {self.move or 'root'}: {'cut' if self.cut else f'{sign} {self.value}'}>"


def distances(maze: Maze, position: Position) -> tuple[int, int]:
    """The moves that the Minotaur needs to reach the exit, and Theseus to reach the Minotaur."""
    to_exit, to_minotaur = moves_to(maze, maze.exit), moves_to(maze, position.minotaur.cell)
    return to_exit(position.minotaur), to_minotaur(position.theseus)


def evaluate(maze: Maze, position: Position) -> int:
    """100 for a capture, -100 for an escape, and else the first of `distances` less the second."""
    if position.winner:
        return WIN if position.winner is Side.THESEUS else -WIN
    to_exit, to_minotaur = distances(maze, position)
    return max(1 - WIN, min(to_exit - to_minotaur, WIN - 1))  # no guess may outweigh a win


def minimax_tree(
    game: MazeGame, depth: int, *, prune: bool = True, chance: Side | None = None
) -> TreeNode[Position]:
    """The tree of all valid moves, `depth` deep, searched in the order N, E, S, W."""
    if not isinstance(depth, int) or not 0 <= depth <= MAX_DEPTH:
        raise ValueError(
            say(
                "depth must be a whole number from 0 to {most}, not {depth}: each level makes "
                "the tree two to four times as wide",
                most=MAX_DEPTH,
                depth=repr(depth),
            )
        )
    tree = grow(game.maze, game.position, depth, partial(evaluate, game.maze), chance)
    return searched(tree, prune=prune)


def grow(
    maze: Maze,
    position: Position,
    depth: int,
    score: Callable[[Position], float],
    chance: Side | None = None,
    move: str = "",
) -> TreeNode[Position]:
    """The whole tree, not yet searched. The side `chance` makes any valid move, at random."""
    kind: Kind = "max" if position.turn is Side.THESEUS else "min"
    if position.turn is chance:
        kind = "chance"
    below = options(maze, position) if depth else {}
    if not below:
        return TreeNode(move, position, kind, (), score(position))
    children = [grow(maze, after, depth - 1, score, chance, way) for way, after in below.items()]
    return joined(move, position, kind, children)


def joined(
    move: str,
    position: Place,
    kind: Kind,
    children: Sequence[TreeNode[Place]],
    chances: Sequence[float] = (),
) -> TreeNode[Place]:
    """The node above `children`. Without `chances`, those of a chance node are equally likely."""
    values = [child.minimax for child in children]
    if kind != "chance":
        value = max(values) if kind == "max" else min(values)
        return TreeNode(move, position, kind, tuple(children), value)
    chances = chances or [1 / len(children)] * len(children)
    mean = fsum(chance * value for chance, value in zip(chances, values, strict=True))
    # Rounded, so that means which are equal on paper are a tie here too.
    return TreeNode(move, position, kind, tuple(children), round(mean, 12), tuple(chances))


def searched(
    node: TreeNode[Place], alpha: float = -inf, beta: float = inf, *, prune: bool = True
) -> TreeNode[Place]:
    """The same tree, with what alpha-beta finds out written in. It cuts when alpha ≥ beta."""
    if node.kind == "chance":
        # A mean needs the exact value of every child, so no bound is handed down.
        exact = tuple(searched(child, prune=prune) for child in node.children)
        return replace(node, children=exact, value=node.minimax, alpha=alpha, beta=beta)
    children = list(node.children)
    value, best = node.minimax, None
    low, high = alpha, beta
    for index, unsearched in enumerate(node.children):
        child = children[index] = searched(unsearched, low, high, prune=prune)
        assert child.value is not None
        if best is None or (child.value > value if node.kind == "max" else child.value < value):
            value, best = child.value, child.move
        if prune:
            if node.kind == "max":
                low = max(low, value)
            else:
                high = min(high, value)
            if low >= high:
                break
    bound: Bound = "exact"
    if any(child.cut or child.bound != "exact" for child in children) and not alpha < value < beta:
        bound = "at_least" if value >= beta else "at_most"
    return replace(
        node, children=tuple(children), value=value, bound=bound, best=best, alpha=alpha, beta=beta
    )
