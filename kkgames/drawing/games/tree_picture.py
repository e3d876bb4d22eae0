"""A game tree on the screen, part of the way through its search.

Text never shrinks: a tree that is too wide has some of its branches folded.
"""

import math
from collections.abc import Collection
from typing import Any, NamedTuple

from kkgames.drawing import palette
from kkgames.drawing.games import tree_layout
from kkgames.drawing.games.maze_game import COLOURS, NAMES
from kkgames.drawing.games.tree_layout import MovePath
from kkgames.drawing.games.tree_shapes import outline, shape
from kkgames.drawing.games.tree_words import chance_text, row_name, value_text
from kkgames.drawing.legends import Entry
from kkgames.drawing.marks import Discs, Labels, Lines, Mark, Picture, Point, Polygons, Rects
from kkgames.drawing.shapes import cross
from kkgames.drawing.text_width import text_width
from kkgames.games.minimax_tree import Kind, TreeNode
from kkgames.games.rules import Position, Side
from kkgames.words import Message, say, say_in

_FAINT = "#aab0b8"
_FOLD = "#e9e4d6"
_COLOURS = {"max": palette.THESEUS, "min": palette.MINOTAUR, "chance": palette.GREEN}
_AIMS = {
    "max": Message("takes the max"),
    "min": Message("takes the min"),
    "chance": Message("the mean"),
}
_WON = {Side.THESEUS: Message("Theseus won"), Side.MINOTAUR: Message("Minotaur won")}


class TreeSize(NamedTuple):
    """The size of the picture and of its text, in pixels."""

    width: int
    height: int
    font: float
    has_row_names: bool = True


class TreePictures:
    """The pictures of one searched tree. They keep their folds until `reveal` needs others."""

    def __init__(self, root: TreeNode[Any], size: TreeSize) -> None:
        self.nodes = tree_layout.nodes_of(root)
        self._size, self._font = size, size.font
        self._in_maze = isinstance(root.position, Position)
        self._left = self._font * (7.2 if size.has_row_names else 1)
        self._room = size.width - self._left - self._font
        self._depth = max(map(len, self.nodes))
        self._drop = (size.height - 3.2 * self._font) / max(1, self._depth)
        self._half_height = min(1.5 * self._font, 0.32 * self._drop)
        self._widths = {line: self._width(line) for line in self.nodes}
        self.unfold(())

    def unfold(self, focus: MovePath) -> None:
        """Show `focus` and its children, and as much round them as fits."""
        self._opened = tree_layout.unfold(self.nodes, self._widths, focus, self._room)
        self._span = max(self._room, tree_layout.span(self.nodes, self._widths, self._opened))
        xs = tree_layout.across(self.nodes, self._widths, self._opened, self._left, self._span)
        self.places = {line: (x, 2 * self._font + self._drop * len(line)) for line, x in xs.items()}

    def reveal(self, line: MovePath) -> None:
        if line not in self.places or self.is_folded(line):
            self.unfold(line)

    def is_folded(self, line: MovePath) -> bool:
        return bool(self.nodes[line].children) and line not in self._opened

    def nearest(self, point: Point) -> MovePath:
        """The node that a click is on. A fold counts as its node."""

        def distance(line: MovePath) -> float:
            spots = [self.places[line]]
            if self.is_folded(line):
                spots.append(self._fold_at(line))
            return min(math.dist(spot, point) for spot in spots)

        return min(self.places, key=distance)

    def cut_at(self, line: MovePath) -> MovePath:
        """The node at which the search decided not to come to `line`; else `line` itself."""
        while self.nodes[line].cut:
            line = line[:-1]
        return line

    def at(self, settled: Collection[MovePath], now: MovePath) -> Picture:
        """The tree once the search has `settled` some nodes, the last of them `now`."""
        nodes, places = self.nodes, self.places
        cut = {line for line in places if nodes[line].cut and self.cut_at(line) in settled}
        best = {(*line, nodes[line].best) for line in settled}
        seen = {line[:depth] for line in settled for depth in range(len(line) + 1)}
        edges = {line: [places[line[:-1]], self._top(line)] for line in places if line}
        thin = self._font / 10
        marks: list[Mark] = [
            *(self._row_names() if self._size.has_row_names else ()),
            Discs(
                [places[now]],
                min(1.5 * self._half_height, 1.9 * self._font),
                palette.GOLD,
                palette.INK,
                1,
            ),
            Lines([edges[line] for line in edges if line not in seen | cut], palette.RULE, thin),
            Lines([edges[line] for line in edges if line in cut], _FAINT, thin, (3, 4), "butt"),
            Lines([edges[line] for line in edges if line in seen], palette.MUTED, thin),
            Lines([edges[line] for line in edges if line in best], palette.INK, 2.5 * thin),
        ]
        for line in places:
            if self.is_folded(line):
                marks += self._fold(line)
            marks += self._node(line, line in seen, line in settled)
        for line in edges:
            marks += self._on_edge(line, line in cut and line[:-1] not in cut)
        width = self._size.width + self._span - self._room
        return Picture((0, 0, width, self._size.height), [marks], palette.PAPER)

    def legend(self) -> list[Entry]:
        """Only what this tree has."""
        nodes = self.nodes.values()
        entries: list[Entry] = []
        if self._in_maze:
            winners = {node.position.winner for node in nodes}
            entries += [
                (_WON[side].say(), [Rects([(0.1, 0.2, 0.8, 0.6)], COLOURS[side])])
                for side in Side
                if side in winners
            ]
        entries.append((say("best move"), [Lines([[(0.2, 0.8), (0.8, 0.2)]], palette.INK, 0.2)]))
        if any(node.cut for node in nodes):
            entries.append((say_in("of a branch", "cut"), cross((0.5, 0.5), 0.28)))
        if any(map(self.is_folded, self.places)):
            wedge = shape("max", (0.5, 0.5), 0.45, 0.4)[0]
            entries.append((say("folded: click to open"), [Polygons([wedge], _FOLD)]))
        return entries

    def _half_width(self, node: TreeNode[Any]) -> float:
        text = text_width(value_text(node), self._font) / 2
        if not node.children:
            return max(text + 0.25 * self._font, 0.8 * self._font)
        if node.kind == "chance":
            return max(text + 0.45 * self._font, self._half_height)
        return max(text + 0.7 * self._font, self._half_height * 1.2)

    def _width(self, line: MovePath) -> float:
        node = self.nodes[line]
        width = max(2 * self._half_width(node), text_width(self._edge_text(line), self._font))
        if node.children and not self._in_maze:
            width += 1.2 * self._font  # for its name
        return width + 0.3 * self._font

    def _height(self, node: TreeNode[Any]) -> float:
        return self._half_height if node.children else 0.8 * self._font

    def _top(self, line: MovePath) -> Point:
        x, y = self.places[line]
        return x, y - self._height(self.nodes[line])

    def _colour(self, node: TreeNode[Any]) -> str:
        if node.children:
            return COLOURS[node.position.turn] if self._in_maze else _COLOURS[node.kind]
        if self._in_maze and node.position.winner:
            return COLOURS[node.position.winner]
        return palette.BLOCK

    def _node(self, line: MovePath, is_seen: bool, is_settled: bool) -> list[Mark]:
        node, (x, y) = self.nodes[line], self.places[line]
        colour = self._colour(node) if is_seen else _FAINT
        half_width = self._half_width(node)
        corners, middle = outline(node, (x, y), half_width, self._height(node))
        marks: list[Mark] = [Polygons([corners], colour)]
        if is_settled:
            marks.append(
                Labels([(*middle, value_text(node))], self._font, palette.WHITE, True, colour)
            )
        elif not node.children and not self._in_maze:  # A question gives all its leaves.
            marks.append(Labels([(*middle, value_text(node))], self._font, palette.INK))
        if node.children and not self._in_maze:
            rise = -0.6 if node.kind == "min" else 0.6  # beside the triangle's point
            name = (
                x - half_width * (1.1 if node.kind == "chance" else 0.6),
                y - rise * self._half_height,
            )
            label = *name, node.position
            marks.append(Labels([label], self._font, palette.INK, True, palette.PAPER, "right"))
        return marks

    def _fold_at(self, line: MovePath) -> Point:
        x, y = self.places[line]
        return x, y + self._half_height + 0.95 * self._font

    def _fold(self, line: MovePath) -> list[Mark]:
        """A wedge below the node, with the number of positions that it hides."""
        (x, y), (_, middle) = self.places[line], self._fold_at(line)
        half, bottom = self._widths[line] / 2 - 1, middle + 0.65 * self._font
        hidden = sum(1 for _ in self.nodes[line].walk()) - 1
        return [
            Polygons([[(x, y), (x + half, bottom), (x - half, bottom)]], _FOLD),
            Labels([(x, middle, f"+{hidden}")], self._font, palette.MUTED, halo=_FOLD),
        ]

    def _edge_text(self, line: MovePath) -> str:
        if not line:
            return ""
        if self._in_maze:
            return str(line[-1])
        parent = self.nodes[line[:-1]]
        return chance_text(parent.chances[int(line[-1]) - 1]) if parent.chances else ""

    def _on_edge(self, line: MovePath, is_struck_out: bool) -> list[Mark]:
        """The move or its probability, just above the node that it leads to; or a cross."""
        (x0, y0), (x1, y1) = self.places[line[:-1]], self._top(line)
        rise = max(0.55 * self._font, 0.22 * (y1 - y0))
        lean = min(max((x0 - x1) * rise / (y1 - y0), -self._font), self._font)
        at = x1 + lean, y1 - rise
        if abs(lean) == self._font:  # The edge is nearly level.
            at = x1 + lean / 2, y1 - 0.55 * self._font
        if is_struck_out:
            return cross(at, 0.4 * self._font)
        return [Labels([(*at, self._edge_text(line))], self._font, palette.INK, halo=palette.PAPER)]

    def _row_names(self) -> list[Mark]:
        inner = {len(line): node for line, node in self.nodes.items() if node.children}
        marks: list[Mark] = []
        for depth in range(self._depth + 1):
            name, aim, colour = say("Score"), "", palette.BLOCK
            if node := inner.get(depth):
                name, aim, colour = *self._row_name(node), self._colour(node)
            x, y = 0.7 * self._font, 2 * self._font + self._drop * depth
            rise = 0.6 * self._font if aim else 0
            marks.append(Labels([(x, y - rise, name)], self._font, colour, True, align="left"))
            marks.append(Labels([(x, y + rise, aim)], self._font, palette.MUTED, align="left"))
        return marks

    def _row_name(self, node: TreeNode[Any]) -> tuple[str, str]:
        kind: Kind = node.kind
        if self._in_maze:
            return NAMES[node.position.turn].say(), _AIMS[kind].say()
        return row_name(kind), ""
