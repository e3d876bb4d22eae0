"""What is said of each node of a game tree, when the search settles it."""

from typing import Any

from kkgames.boards.cells import Direction
from kkgames.boards.maze import Maze
from kkgames.drawing.games.tree_layout import MovePath, Nodes
from kkgames.drawing.games.tree_words import chance_text, number_text, value_text
from kkgames.games.minimax_tree import TreeNode, distances
from kkgames.games.rules import Position
from kkgames.words import listed
from kkgames.words.english import capitalised, counted

_EXTREMES = {"max": "largest", "min": "smallest"}


def in_maze(nodes: Nodes, line: MovePath, maze: Maze) -> str:
    where = f"After {', '.join(line)}: " if line else ""
    return capitalised(where + _of_position(nodes[line], maze))


def _of_position(node: TreeNode[Position], maze: Maze) -> str:
    value, mover = value_text(node), node.position.turn
    if node.position.winner:
        return f"{node.position.winner.label} has won, which scores {value}."
    if not node.children:
        to_exit, to_minotaur = distances(maze, node.position)
        return (
            f"the search stops and guesses. The Minotaur needs {counted(to_exit, 'move')} to reach "
            f"the exit, and Theseus {to_minotaur} to reach him: "
            f"{to_exit} − {to_minotaur} = {value}."
        )
    if len(node.children) == 1:
        only = Direction(node.children[0].move)
        return f"{mover.label} can only go {only.word}, so the value is {value}."
    if node.best is None:
        moves = listed([child.move for child in node.children])
        return (
            f"{mover.label} moves at random, and {moves} are equally likely. "
            f"The value is the mean: {_mean(node)}."
        )
    seen = ", ".join(f"{value_text(c)} ({c.move})" for c in node.children if not c.cut)
    way = Direction(node.best).word
    text = f"{mover.label} takes the {_EXTREMES[node.kind]} of {seen}, and goes {way}."
    if node.children[1].cut:
        text = f"{mover.label} tries {way}, and gets {value_text(node.children[0])}."
    if skipped := [str(child.move) for child in node.children if child.cut]:
        text += (
            f" {capitalised(mover.other.label)} can already get {_held(node)} by another move, so "
            f"he gains nothing by coming here: {listed(skipped)} need not be searched."
        )
    return text


def in_textbook(nodes: Nodes, line: MovePath) -> str:
    node, value = nodes[line], value_text(nodes[line])
    if not node.children:
        return f"Branch {node.move} of {nodes[line[:-1]].position} is a leaf, which scores {value}."
    if node.kind == "chance":
        return f"At {node.position}, chance decides. The value is the mean: {_mean(node)}."
    seen = [value_text(child) for child in node.children if not child.cut]
    mover, other = ("MAX", "MIN") if node.kind == "max" else ("MIN", "MAX")
    if len(seen) == 1:
        text = f"At {node.position}, {mover} has found {seen[0]}."
    else:
        extreme = _EXTREMES[node.kind]
        text = f"At {node.position}, {mover} takes the {extreme} of {listed(seen)}: {value}."
    if skipped := len(node.children) - len(seen):
        letter = "beta" if node.kind == "max" else "alpha"
        rest = "branch is" if skipped == 1 else f"{skipped} branches are"
        text += (
            f" {other} can already get {letter} = {_held(node)} elsewhere, and gains nothing by "
            f"coming here, so the other {rest} cut."
        )
    return text


def _held(node: TreeNode[Any]) -> str:
    """What the other side is already sure of."""
    return number_text(node.beta if node.kind == "max" else node.alpha)


def _mean(node: TreeNode[Any]) -> str:
    values = [value_text(c) if c.minimax >= 0 else f"({value_text(c)})" for c in node.children]
    if len(set(node.chances)) == 1:
        return f"({' + '.join(values)}) / {len(values)} = {value_text(node)}"
    terms = [f"{chance_text(p)} × {v}" for p, v in zip(node.chances, values, strict=True)]
    return f"{' + '.join(terms)} = {value_text(node)}"
