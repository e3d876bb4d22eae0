"""Drawings of posts and walls, as our mazes and micromouse mazes are written.

However wide its cells were drawn, a drawing is kept as a *lattice*, with one character for each
post, boundary and cell. Cell (row, col) is `lattice[2 * row + 1][2 * col + 1]`:

    +---+-o-+        +-+o+
      T ~   |   ->    T~ |
    +---+---+        +-+-+
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise

from kkgames.boards.cells import Cell, Direction, Shape
from kkgames.boards.errors import BoardError, with_advice
from kkgames.boards.formats.document import Document, TextLine, describe
from kkgames.words import Message, say

Lattice = tuple[str, ...]
Spot = tuple[int, int]  # a row and a column of a lattice

BEGINS_WITH_BORDER = Message("a maze begins with a border such as +---+---+")
_WHERE_TO_LOOK = {
    Direction.N: Message("Look north of {cell}"),
    Direction.E: Message("Look east of {cell}"),
    Direction.S: Message("Look south of {cell}"),
    Direction.W: Message("Look west of {cell}"),
}
_UNREADABLE = "?"
_WORD = re.compile(r"(?![oOTMSG]{2})[^\W\d_]{2}")
_DRAWN = re.compile(r"\s*+(\+[^+]|\|)|.*?-\+-")
_BORDER = re.compile(r"\s*+(\+-+\+|o-+o)")
_WIDE = str.maketrans(
    {"-": "---", "~": "~~~", "o": "-o-"} | {sign: f" {sign} " for sign in " TMSG"}
)


@dataclass(frozen=True)
class AllowedSigns:
    """The signs that one kind of drawing may use, besides `-`, `|` and spaces."""

    obstacles: str
    marks: str
    advice: Message


@dataclass(frozen=True)
class ParsedLattice:
    """A lattice, and the text that it came from."""

    lattice: Lattice
    board: Document
    lines: list[TextLine]
    posts: list[int]

    @property
    def shape(self) -> Shape:
        return len(self.lines) // 2, len(self.posts) - 1

    def error(self, reason: str, spot: Spot) -> BoardError:
        """An error at a boundary or a cell of the lattice."""
        y, x = spot
        index = (self.posts[x // 2] + self.posts[(x + 1) // 2]) // 2
        rows, cols = self.shape
        cell = min(y // 2, rows - 1), min(x // 2, cols - 1)
        return self.board.error(reason, self.lines[y], index, cell)

    def border_error(self, reason: str, cell: Cell, direction: Direction) -> BoardError:
        where = _WHERE_TO_LOOK[direction].say(cell=cell)
        return self.error(f"{reason}. {where}", spot_of(cell, direction))

    def marked(self, mark: str) -> Iterator[Cell]:
        for row, signs in enumerate(self.lattice[1::2]):
            for found in re.finditer(mark, signs):
                yield row, found.start() // 2

    def only(self, mark: str, if_twice: Message) -> Cell | None:
        """The cell with a mark that may be used once at most."""
        cells = self.marked(mark)
        first = next(cells, None)
        if second := next(cells, None):
            raise self.error(if_twice.say(cell=second), spot_of(second))
        return first

    def border(self) -> Iterator[tuple[Cell, Direction, str]]:
        """Each boundary of the border that is no plain wall, in the order of the text."""
        rows, cols = self.shape
        sides = chain(
            (((0, col), Direction.N) for col in range(cols)),
            (
                side
                for row in range(rows)
                for side in (((row, 0), Direction.W), ((row, cols - 1), Direction.E))
            ),
            (((rows - 1, col), Direction.S) for col in range(cols)),
        )
        for cell, direction in sides:
            y, x = spot_of(cell, direction)
            if self.lattice[y][x] not in "-|":
                yield cell, direction, self.lattice[y][x]


def spot_of(cell: Cell, direction: Direction | None = None) -> Spot:
    """Where a cell, or one of its sides, is in a lattice."""
    down, right = direction.step if direction else (0, 0)
    return 2 * cell[0] + 1 + down, 2 * cell[1] + 1 + right


def widened(lattice: Sequence[Sequence[str]]) -> str:
    """The text of a lattice, with cells three characters wide."""
    lines = (
        "".join(sign.translate(_WIDE) if x % 2 else sign for x, sign in enumerate(signs))
        for signs in lattice
    )
    return "\n".join(line.rstrip() for line in lines)


def starts_drawing(text: str) -> bool:
    """Whether a line belongs to a drawing, even a faulty one, and so not to a title."""
    return bool(_BORDER.match(text) or (_DRAWN.match(text) and not _WORD.search(text)))


def read_drawing(board: Document, allowed: AllowedSigns, post: str = "+") -> ParsedLattice:
    board.check_size((board.height() // 2, board.lines[0].count(post) - 1))
    lines = board.pasted_rows()
    _check_characters(board, lines, allowed, post)
    board.check_spacing(lines)
    top, example = lines[0].text, f"{post}---{post}---{post}"
    posts = [found.start() for found in re.finditer(re.escape(post), top)]
    if len(posts) < 2 or post * 2 in top or top.lstrip()[0] != post:
        reason = say("the maze must begin with its top border, such as {border}", border=example)
        raise board.error(reason, lines[0], max(0, top.find(post * 2)))
    reader = _LineReader(board, allowed, post, posts)
    lattice = tuple(reader.read(line, y) for y, line in enumerate(lines))
    if len(lines) % 2 == 0 or len(lines) == 1:
        reason = say("the maze must end with its bottom border, such as {border}", border=example)
        raise board.error(reason, lines[-1])
    return ParsedLattice(lattice, board, lines, posts)


def _check_characters(
    board: Document, lines: list[TextLine], allowed: AllowedSigns, post: str
) -> None:
    strays = re.compile(f"[^-| {re.escape(post + allowed.obstacles + allowed.marks)}]")
    for line in lines:
        if stray := strays.search(line.text):
            sign, index = stray[0], stray.start()
            if sign == "\t":
                raise board.error(say("there is a tab inside the drawing: use spaces"), line, index)
            if unicodedata.category(sign) == "Pd" or sign == "−":
                reason = say(
                    "character {character} is a dash, as a word processor makes of ---. Type --- "
                    "again in a plain text editor",
                    character=describe(sign),
                )
                raise board.error(reason, line, index)
            raise board.stray(line, index, allowed.advice)


class _LineReader:
    """Turns each line of a drawing into a line of its lattice."""

    def __init__(self, board: Document, allowed: AllowedSigns, post: str, posts: list[int]) -> None:
        self.board, self.allowed, self.post, self.posts = board, allowed, post, posts
        self.spans = [slice(left + 1, right) for left, right in pairwise(posts)]
        # A drawing has few different pieces, so each is worked out once.
        self.on_post_lines = cache(self._post), cache(self._boundary)
        self.on_cell_lines = cache(self._side), cache(self._cell)

    def read(self, line: TextLine, y: int) -> str:
        posts = self.posts
        text = line.text.ljust(posts[-1] + 1)
        at_post, between = self.on_cell_lines if y % 2 else self.on_post_lines
        signs = [""] * (2 * len(posts) - 1)
        signs[::2] = map(at_post, map(text.__getitem__, posts))
        signs[1::2] = map(between, map(text.__getitem__, self.spans))
        if text[: posts[0]].strip():
            raise self._out_of_line(line, len(text) - len(text.lstrip()), y)
        if _UNREADABLE in signs:
            raise self._fault(line, text, y, signs.index(_UNREADABLE))
        if len(text) > posts[-1] + 1:
            raise self._out_of_line(line, len(text) - len(text[posts[-1] + 1 :].lstrip()), y)
        return "".join(signs)

    def _post(self, sign: str) -> str:
        return "+" if sign == self.post else _UNREADABLE

    def _side(self, sign: str) -> str:
        return sign.lower() if sign in "| " + self.allowed.obstacles else _UNREADABLE

    def _boundary(self, piece: str) -> str:
        signs = set(piece.lower())
        if len(signs) > 1 and len(signs - {"-", " "}) == 1:
            signs -= {"-", " "}
        is_known = len(signs) == 1 and signs <= set("- " + self.allowed.obstacles)
        return signs.pop() if is_known else _UNREADABLE

    def _cell(self, piece: str) -> str:
        mark = piece.strip() or " "
        return mark if len(mark) == 1 and mark in " " + self.allowed.marks else _UNREADABLE

    def _fault(self, line: TextLine, text: str, y: int, x: int) -> BoardError:
        """Why the piece at (y, x) of the lattice cannot be read."""
        if x % 2 == 0:
            return self._out_of_line(line, self.posts[x // 2], y)
        span = self.spans[x // 2]
        piece = text[span]
        fitting = " " + (self.allowed.marks if y % 2 else "-" + self.allowed.obstacles)
        if misfit := piece.lstrip(fitting):
            return self._out_of_line(line, span.stop - len(misfit), y)
        if y % 2 == 0:
            cause = say("the boundary {boundary} is not of one kind", boundary=repr(piece))
            reason = with_advice(cause, self.allowed.advice.say())
            return self.board.error(reason, line, span.start)
        cell = y // 2, x // 2
        one, other = list(piece.replace(" ", ""))[:2]
        reason = say(
            "both {one} and {other} are on one cell, {cell}: move one",
            one=one,
            other=other,
            cell=cell,
        )
        return self.board.error(reason, line, span.start + piece.index(piece.strip()), cell)

    def _out_of_line(self, line: TextLine, index: int, y: int) -> BoardError:
        if y % 2:
            rule = say(
                "a wall stands under a {post} of the top line, and a letter between two",
                post=self.post,
            )
        else:
            rule = say(
                "every second line has a {post} under each one of the top line", post=self.post
            )
        sign = line.text[index : index + 1].strip()
        if sign:
            cause = say("{sign} is out of line", sign=repr(sign))
        else:
            cause = say("a post is missing or out of line")
        return self.board.error(with_advice(cause, rule), line, index)
