"""A page as one picture, in points, for the PDF. It is A4, with margins that suit US Letter too."""

from kkgames.classroom.worksheets.question import Page
from kkgames.drawing import palette
from kkgames.drawing.composition import placed
from kkgames.drawing.marks import Labels, Lines, Mark, Picture, fit
from kkgames.drawing.text_width import text_width, wrapped

WIDTH, _HEIGHT = 595.28, 841.89
_BLACK = "#000000"
_LEFT, _RIGHT = 56, WIDTH - 56
_FONT, _LINE, _ROW = 11, 15, 26
_PICTURE_HEIGHT = 270


def picture_of_page(page: Page) -> Picture:
    lines = wrapped(page.task, _RIGHT - _LEFT, _FONT)
    task = [(_LEFT, 96 + _LINE * index, line) for index, line in enumerate(lines)]
    marks: list[Mark] = [
        Labels([(_LEFT, 60, page.title)], 14, _BLACK, bold=True, align="left"),
        Labels([(_RIGHT, 61, _field(*page.corner, 28))], _FONT, _BLACK, align="right"),
        Lines([[(_LEFT, 76), (_RIGHT, 76)]], _BLACK, 0.8),
        Labels(task, _FONT, _BLACK, align="left"),
    ]
    top = 100 + _LINE * len(lines)
    zoom, x, y = fit(page.picture.box, _RIGHT - _LEFT, _PICTURE_HEIGHT)
    marks += [placed(mark, _LEFT + x, top + y, zoom) for mark in page.picture.marks()]
    top += _PICTURE_HEIGHT + 14
    marks += _table(page, top)
    marks += _results(page, top + _ROW * (len(page.rows) + 1) + 32)
    return Picture((0, 0, WIDTH, _HEIGHT), [marks], palette.WHITE)


def _table(page: Page, top: float) -> list[Mark]:
    """The last column takes the width that is left."""
    xs: list[float] = [_LEFT, _LEFT + 24]
    for name in page.columns[1:-1]:
        xs.append(xs[-1] + max(text_width(name, _FONT - 1) + 12, 36))
    ys = [top + _ROW * index for index in range(len(page.rows) + 2)]
    rules = [[(_LEFT, y), (_RIGHT, y)] for y in ys]
    rules += [[(x, ys[0]), (x, ys[-1])] for x in (*xs, _RIGHT)]
    heads, *cells = (
        [(x + 6, y + _ROW / 2, text) for x, text in zip(xs, row, strict=True) if text]
        for y, row in zip(ys, (page.columns, *page.rows), strict=False)
    )
    return [
        Lines(rules, _BLACK, 0.6),
        Labels(heads, _FONT - 1, _BLACK, align="left"),
        Labels([cell for row in cells for cell in row], _FONT, _BLACK, align="left"),
    ]


def _field(name: str, answer: str, blank: int) -> str:
    return f"{name}: {answer or '_' * blank}"


def _results(page: Page, y: float) -> list[Mark]:
    items = [
        (x, y, _field(name, answer, blank))
        for (name, answer), x, blank in zip(page.results, (_LEFT, 360), (30, 12), strict=True)
    ]
    return [Labels(items, _FONT, _BLACK, align="left")]
