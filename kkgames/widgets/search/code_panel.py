"""A listing in colour, with the lines of one step marked and scrolled into view."""

from functools import lru_cache
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from kkgames.search.record import CodePlace, Listing
from kkgames.words import say

_MOST_LINES = 60  # above and below the step, of a very long function


def code_html(place: CodePlace, height: int) -> str:
    """A box at most `height` lines high. search.css scrolls it to the element `kk-step`."""
    listing, deciding, acting, failed = place
    before, during, after = [], [], []
    for number, row in enumerate(_coloured(listing), listing.first):
        if abs(number - (acting or listing.first)) > _MOST_LINES:
            continue
        current = ' aria-current="step"' if number == acting else ""
        line = f"<div{current}><i>{number}</i>{row}</div>"
        if number in deciding:
            during.append(line)
        elif number < deciding.start:
            before.append(line)
        else:
            after.append(line)
    look = "kk-failed" if failed else "kk-ran"
    step = f'<section class="kk-step {look}">{"".join(during)}</section>' if during else ""
    label = escape(say("The code"))
    return (
        f'<div class="kk-code" style="max-height:{height}lh" tabindex="0" role="group" '
        f'aria-label="{label}">{"".join(before)}{step}{"".join(after)}</div>'
    )


@lru_cache(maxsize=32)
def _coloured(listing: Listing) -> list[str]:
    """Each line as HTML. A line that has to wrap hangs under its own start, and copies whole."""
    lines = [line.expandtabs(4) for line in listing.lines]
    indents = [len(line) - len(line.lstrip(" ")) for line in lines]
    text = "\n".join(line.lstrip(" ") for line in lines)
    rows = highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)).split("\n")
    html = []
    for indent, row in zip(indents, rows, strict=False):
        spaces = max(indent - indents[0], 0)
        # A long call may break after its bracket, which is between two names.
        row = row.replace('<span class="p">(</span>', '<span class="p">(</span><wbr>')
        html.append(f'<code style="--indent:{spaces / 2}ch"><s>{" " * spaces}</s>{row}</code>')
    return html
