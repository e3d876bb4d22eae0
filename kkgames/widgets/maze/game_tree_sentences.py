"""What is said of each node of a game tree, when the search settles it."""

from typing import Any

from kkgames.boards.cells import Direction
from kkgames.boards.maze import Maze
from kkgames.drawing.games.tree_layout import MovePath, Nodes
from kkgames.drawing.games.tree_words import chance_text, number_text, value_text
from kkgames.games.minimax_tree import TreeNode, distances
from kkgames.games.rules import Position, Side
from kkgames.widgets.maze.compass_words import going
from kkgames.words import Message, listed, say, say_count

_HAS_WON = {
    Side.THESEUS: Message("Theseus has won, which scores {value}."),
    Side.MINOTAUR: Message("The Minotaur has won, which scores {value}."),
}
_ONLY_MOVE = {
    Side.THESEUS: Message("Theseus can only go {way}, so the value is {value}."),
    Side.MINOTAUR: Message("The Minotaur can only go {way}, so the value is {value}."),
}
_AT_RANDOM = {
    Side.THESEUS: Message(
        "Theseus moves at random, and {moves} are equally likely. The value is the mean: {sum}."
    ),
    Side.MINOTAUR: Message(
        "The Minotaur moves at random, and {moves} are equally likely. "
        "The value is the mean: {sum}."
    ),
}
_CHOOSES = {
    Side.THESEUS: Message("Theseus takes the largest of {values}, and goes {way}."),
    Side.MINOTAUR: Message("The Minotaur takes the smallest of {values}, and goes {way}."),
}
_TRIES = {
    Side.THESEUS: Message("Theseus tries {way}, and gets {value}."),
    Side.MINOTAUR: Message("The Minotaur tries {way}, and gets {value}."),
}
_HAS_FOUND = {
    "max": Message("At {node}, MAX has found {value}."),
    "min": Message("At {node}, MIN has found {value}."),
}
_TAKES = {
    "max": Message("At {node}, MAX takes the largest of {values}: {value}."),
    "min": Message("At {node}, MIN takes the smallest of {values}: {value}."),
}


def in_maze(nodes: Nodes, line: MovePath, maze: Maze) -> str:
    text = _of_position(nodes[line], maze)
    return f"{say('After {moves}:', moves=', '.join(line))} {text}" if line else text


def _of_position(node: TreeNode[Position], maze: Maze) -> str:
    value, mover = value_text(node), node.position.turn
    if node.position.winner:
        return _HAS_WON[node.position.winner].say(value=value)
    if not node.children:
        to_exit, to_minotaur = distances(maze, node.position)
        return say_count(
            "The search stops and guesses. The Minotaur needs {count:,} move to reach the exit, "
            "and Theseus {chase} to reach him: {count} − {chase} = {value}.",
            "The search stops and guesses. The Minotaur needs {count:,} moves to reach the exit, "
            "and Theseus {chase} to reach him: {count} − {chase} = {value}.",
            to_exit,
            chase=to_minotaur,
            value=value,
        )
    if len(node.children) == 1:
        return _ONLY_MOVE[mover].say(way=going(Direction(node.children[0].move)), value=value)
    if node.best is None:
        moves = listed([child.move for child in node.children])
        return _AT_RANDOM[mover].say(moves=moves, sum=_mean(node))
    way = going(Direction(node.best))
    if node.children[1].cut:
        text = _TRIES[mover].say(way=way, value=value_text(node.children[0]))
    else:
        seen = ", ".join(f"{value_text(c)} ({c.move})" for c in node.children if not c.cut)
        text = _CHOOSES[mover].say(values=seen, way=way)
    skipped = [str(child.move) for child in node.children if child.cut]
    return f"{text} {_cut_in_maze(node, skipped)}" if skipped else text


def _cut_in_maze(node: TreeNode[Position], skipped: list[str]) -> str:
    if node.position.turn is Side.THESEUS:
        return say_count(
            "The Minotaur can already get {held} by another move, "
            "so he gains nothing by coming here: {moves} need not be searched.",
            "The Minotaur can already get {held} by another move, "
            "so he gains nothing by coming here: {moves} need not be searched.",
            len(skipped),
            held=_held(node),
            moves=listed(skipped),
        )
    return say_count(
        "Theseus can already get {held} by another move, "
        "so he gains nothing by coming here: {moves} need not be searched.",
        "Theseus can already get {held} by another move, "
        "so he gains nothing by coming here: {moves} need not be searched.",
        len(skipped),
        held=_held(node),
        moves=listed(skipped),
    )


def in_textbook(nodes: Nodes, line: MovePath) -> str:
    node, value = nodes[line], value_text(nodes[line])
    if not node.children:
        return say(
            "Branch {number} of {node} is a leaf, which scores {value}.",
            number=node.move,
            node=nodes[line[:-1]].position,
            value=value,
        )
    if node.kind == "chance":
        return say(
            "At {node}, chance decides. The value is the mean: {sum}.",
            node=node.position,
            sum=_mean(node),
        )
    seen = [value_text(child) for child in node.children if not child.cut]
    if len(seen) == 1:
        text = _HAS_FOUND[node.kind].say(node=node.position, value=seen[0])
    else:
        text = _TAKES[node.kind].say(node=node.position, values=listed(seen), value=value)
    skipped = len(node.children) - len(seen)
    return f"{text} {_cut_in_textbook(node, skipped)}" if skipped else text


def _cut_in_textbook(node: TreeNode[Any], skipped: int) -> str:
    if node.kind == "max":
        return say_count(
            "MIN can already get beta = {held} elsewhere, and gains nothing by coming here, "
            "so the other branch is cut.",
            "MIN can already get beta = {held} elsewhere, and gains nothing by coming here, "
            "so the other {count} branches are cut.",
            skipped,
            held=_held(node),
        )
    return say_count(
        "MAX can already get alpha = {held} elsewhere, and gains nothing by coming here, "
        "so the other branch is cut.",
        "MAX can already get alpha = {held} elsewhere, and gains nothing by coming here, "
        "so the other {count} branches are cut.",
        skipped,
        held=_held(node),
    )


def _held(node: TreeNode[Any]) -> str:
    """What the other side is already sure of."""
    return number_text(node.beta if node.kind == "max" else node.alpha)


def _mean(node: TreeNode[Any]) -> str:
    values = [value_text(c) if c.minimax >= 0 else f"({value_text(c)})" for c in node.children]
    if len(set(node.chances)) == 1:
        return f"({' + '.join(values)}) / {len(values)} = {value_text(node)}"
    terms = [f"{chance_text(p)} × {v}" for p, v in zip(node.chances, values, strict=True)]
    return f"{' + '.join(terms)} = {value_text(node)}"
