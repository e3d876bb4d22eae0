"""A game tree: values backed up step by step, and what alpha-beta cuts."""

import reprlib
from collections.abc import Sequence
from html import escape
from typing import Any

from ipywidgets import Widget

from kkgames.boards.limits import require_playable
from kkgames.boards.maze import Maze
from kkgames.drawing.games import maze_game
from kkgames.drawing.games.tree_layout import MovePath
from kkgames.drawing.games.tree_picture import TreePictures, TreeSize
from kkgames.drawing.games.tree_words import value_text
from kkgames.drawing.marks import Labels, Mark, Picture
from kkgames.games.maze import MazeGame, Side, move_count
from kkgames.games.minimax_tree import MAX_DEPTH, TreeNode, minimax_tree, searched
from kkgames.games.textbook_tree import textbook_tree
from kkgames.widgets.base import controls
from kkgames.widgets.base.stepper import Stepper
from kkgames.widgets.base.view import View
from kkgames.widgets.maze import game_tree_sentences
from kkgames.widgets.search.search_view import is_large
from kkgames.words import Message, say, say_count

_HELP = Message("Game tree. The left and right arrows step through the search, and Space plays it.")
NORMAL_SIZE, LARGE_SIZE = TreeSize(900, 315, 13), TreeSize(1090, 365, 19)
_MAZE_SIDE = 180
_USUAL_DEPTH = 3


def game_tree(
    game: MazeGame | Maze | Sequence[Any],
    depth: int = _USUAL_DEPTH,
    *,
    prune: bool = True,
    chance: str | None = None,
    levels: str | Sequence[str] | None = None,
    size: str = "normal",
) -> "TreeView":
    """Show the minimax tree from a game's position, or a maze's start, `depth` moves deep.

    With `prune`, the branches that alpha-beta never looks at are struck out. The side named by
    `chance` moves at random, which makes it the tree of expectimax.

    Nested lists, such as `[[3, 12, 8], [2, 4, 6], [14, 5, 2]]`, give a textbook's tree. Its rows
    are max and min by turns, unless `levels` names others, such as `("max", "chance", "min")`.
    `size="large"` is for a projector.
    """
    large = is_large(size)
    if isinstance(game, MazeGame | Maze):
        if levels is not None:
            raise ValueError(say("levels= is for nested lists. In a maze, give chance='minotaur'"))
        root = game.copy() if isinstance(game, MazeGame) else MazeGame(game)
        require_playable(root.maze)
        return MazeTreeView(root, depth, prune, None if chance is None else Side(chance), large)
    if not isinstance(game, list | tuple) and not hasattr(game, "tolist"):
        raise TypeError(
            "game_tree takes a maze, a game in one, or nested lists such as [[3, 12], [2, 4]], "
            f"not {reprlib.repr(game)}"
        )
    if chance is not None:
        raise ValueError(say("chance= is for a maze. With lists, give levels=('max', 'chance')"))
    if depth != _USUAL_DEPTH:
        raise ValueError(say("depth is for a maze. Nested lists are shown down to their leaves"))
    tree = textbook_tree(game) if levels is None else textbook_tree(game, levels)
    return TextbookTreeView(tree, prune, large)


class TreeView(View):
    """What both kinds of tree share. A subclass writes `_search` and `_explain`."""

    def __init__(self, tree: TreeNode[Any], prune: bool, large: bool) -> None:
        kinds = {node.kind for node in tree.walk()}
        self._has_chance = "chance" in kinds
        name = say("Expectimax tree") if self._has_chance else say("Minimax tree")
        super().__init__(name, _HELP.say())
        self.add_class("kk-tree")
        if large:
            self.add_class("kk-large")
        self._size = LARGE_SIZE if large else NORMAL_SIZE
        self._stepper = Stepper(
            self,
            say("Step"),
            lambda: self._pictures.reveal(self._now),
        )
        self._tree = self._surface(self._size.width, self._size.height)
        self._tree.on_press(self._press)
        self._tree.on_key(self._stepper.press)
        self._prune = self.watch(controls.switch(say("Alpha-beta"), prune), self._search_again)
        # Without both a maximiser and a minimiser there is nothing to cut.
        controls.show(self._prune, "chance" not in kinds or {"max", "min"} <= kinds)
        self._count, self._legend = controls.html("kk-note"), controls.html()
        self._show_tree(tree)

    def _search(self) -> TreeNode[Any]:
        """The tree that the controls ask for."""
        raise NotImplementedError

    def _explain(self) -> str:
        raise NotImplementedError

    def _panel(self, *options: Widget) -> Widget:
        return controls.column(
            self._status,
            controls.row(self._stepper.short_row(), self._count, classes="kk-tree-controls"),
            controls.row(*options, classes="kk-tree-controls"),
            self._legend,
            classes="kk-wide",
        )

    @property
    def _now(self) -> MovePath:
        return self._order[self._stepper.index]

    def _show_tree(self, tree: TreeNode[Any]) -> None:
        self._pictures = TreePictures(tree, self._size)
        self._nodes = self._pictures.nodes
        self._order = [line for line, node in self._nodes.items() if not node.cut]
        self._stepper.last = len(self._order) - 1
        self._stepper.go(self._stepper.last)

    def _search_again(self, _: object = None) -> None:
        self._show_tree(self._search())

    def _press(self, x: float, y: float) -> None:
        line = self._pictures.nearest((x, y))
        # For a node that was cut, show the step that explains why.
        self._stepper.go(self._order.index(self._pictures.cut_at(line)))
        self._pictures.reveal(line)

    def _paint(self) -> None:
        settled = set(self._order[: self._stepper.index + 1])
        self._tree.paint(self._pictures.at(settled, self._now))

    def _render(self) -> None:
        self.say(self._explain())
        count = say_count(
            "The search looks at {searched:,} of {count:,} position.",
            "The search looks at {searched:,} of {count:,} positions.",
            len(self._nodes),
            searched=len(self._order),
        )
        self._count.value = escape(count)
        self._legend.value = controls.legend(self._pictures.legend())
        self._stepper.render()

    def _still(self) -> tuple[Picture, float] | None:
        """At full size, since its text is as small as text should be."""
        picture = self._tree.picture
        return None if picture is None else (picture, picture.box[2])

    def __repr__(self) -> str:
        method = "Expectimax" if self._has_chance else "Minimax"
        return (
            f"<{method} tree of depth {max(map(len, self._nodes))}: "
            f"value {value_text(self._nodes[()]).replace('−', '-')}, "
            f"{len(self._order)} of {len(self._nodes)} positions searched>"
        )


class TextbookTreeView(TreeView):
    def __init__(self, tree: TreeNode[str], prune: bool, large: bool) -> None:
        super().__init__(searched(tree, prune=prune), prune, large)
        self._unsearched = tree
        self._arrange(self._tree.widget, controls.row(self._panel(self._prune)))

    def _search(self) -> TreeNode[str]:
        return searched(self._unsearched, prune=self._prune.value)

    def _explain(self) -> str:
        return game_tree_sentences.in_textbook(self._nodes, self._now)


class MazeTreeView(TreeView):
    """With the maze as it stands at the node in hand."""

    def __init__(
        self, game: MazeGame, depth: int, prune: bool, chance: Side | None, large: bool
    ) -> None:
        super().__init__(minimax_tree(game, depth, prune=prune, chance=chance), prune, large)
        controls.show(self._prune, chance is None)
        self._game, self._chance = game, chance
        self._maze = self._surface(_MAZE_SIDE, _MAZE_SIDE)
        self._maze.on_key(self._stepper.press)
        depths = [(str(n), n) for n in range(min(depth, 1), MAX_DEPTH + 1)]
        self._depth = self.watch(controls.picker(say("Depth"), depths, depth), self._search_again)
        self._down = self.button(say("Start from here"), self._descend, icon="level-down-alt")
        self._up = self.button(say("One move back"), self._ascend, icon="level-up-alt")
        panel = self._panel(self._depth, self._prune, self._down, self._up)
        self._arrange(self._tree.widget, controls.row(self._maze.widget, panel, classes="kk-main"))

    def _search(self) -> TreeNode[Any]:
        depth, prune = self._depth.value, self._prune.value
        return minimax_tree(self._game, depth, prune=prune, chance=self._chance)

    def _explain(self) -> str:
        return game_tree_sentences.in_maze(self._nodes, self._now, self._game.maze)

    def _at_step(self) -> MazeGame:
        game = self._game.copy()
        for direction in self._now:
            game.move(direction)
        return game

    def _descend(self) -> None:
        self._game = self._at_step()
        self._search_again()

    def _ascend(self) -> None:
        if move_count(self._game):
            self._game.undo()
            self._search_again()

    def _paint(self) -> None:
        super()._paint()
        self._maze.paint(_without_coordinates(maze_game.picture_of_game(self._at_step())))

    def _render(self) -> None:
        self._down.disabled = not self._now or self._at_step().over
        self._up.disabled = not move_count(self._game)
        super()._render()


def _without_coordinates(maze: Picture) -> Picture:
    """The numbers of its rows and columns would be too small to read."""

    def is_in_margin(mark: Mark) -> bool:
        return isinstance(mark, Labels) and all(x < 0 or y < 0 for x, y, _ in mark.items)

    layers = [[mark for mark in layer if not is_in_margin(mark)] for layer in maze.layers]
    return Picture(maze.box, layers, maze.background, maze.scenery)
