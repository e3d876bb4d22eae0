"""Code as runs of tokens, which stay the same through new names, comments and layout."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import partial
from typing import NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, String, is_token_subtype

RUN = 14  # tokens: a line of code, or two
_MOST_CHARACTERS = 50_000  # of one student

Run = int  # the hash of so many tokens
Places = int  # a set of tokens, with one bit for each: a class has 20,000 pairs to compare


class Token(NamedTuple):
    text: str
    is_variable: bool  # a name that the author chose
    is_word: bool
    start: int
    end: int


class Code:
    """Someone's cells as one text, with the places of each run that is not `given`.

    A block is a function or a class, or else a cell's code before the first of those.
    """

    def __init__(self, cells: Iterable[str], given: Set[Run] = frozenset()) -> None:
        self.text = ""
        self.tokens: list[Token] = []
        self.runs: dict[Run, Places] = {}
        self.blocks: list[Places] = []  # without their given tokens
        for cell in cells:
            if (room := _MOST_CHARACTERS - len(self.text)) > 0:
                self._add(cell[:room], given)

    def places_of(self, runs: Iterable[Run]) -> Places:
        places = 0
        for run in runs:
            places |= self.runs[run]
        return places

    def _add(self, cell: str, given: Set[Run]) -> None:
        first = len(self.tokens)
        self.tokens += _tokens(cell, len(self.text))
        self.text += f"{cell}\n\n"
        not_own: Places = 0
        for start in range(first, len(self.tokens) - RUN + 1):
            tokens, places = self.tokens[start : start + RUN], (2**RUN - 1) << start
            # Traces and tables of numbers agree in places by chance.
            if (run := _run_of(tokens)) in given or not any(token.is_word for token in tokens):
                not_own |= places
            else:
                self.runs[run] = self.runs.get(run, 0) | places
        for place, token in enumerate(self.tokens[first:], first):
            begins_a_line = self.text[token.start - 1] == "\n"
            if place == first or (token.text in ("def", "class") and begins_a_line):
                self.blocks.append(0)
            self.blocks[-1] |= (1 << place) & ~not_own


def _tokens(cell: str, offset: int) -> Iterator[Token]:
    """Pygments reads broken code too, and IPython's own lines."""
    before, is_in_string = "", False
    for start, kind, text in PythonLexer().get_tokens_unprocessed(cell):
        is_a = partial(is_token_subtype, kind)
        was_in_string, is_in_string = is_in_string, is_a(String)
        is_docstring = is_a(String.Doc) or is_a(String.Affix)
        if not text.strip() or is_a(Comment) or is_docstring or (was_in_string and is_in_string):
            continue
        is_variable = is_a(Name) and not is_a(Name.Builtin) and before != "."
        before = '"' if is_in_string else text
        start += offset
        yield Token(before, is_variable, is_a(Name) or is_a(Keyword), start, start + len(text))


def _run_of(tokens: Sequence[Token]) -> Run:
    """Variables are numbered as they appear: `a[b] = a` is like `x[y] = x`, unlike `x[y] = y`."""
    numbers: dict[str, int] = {}
    return hash(
        tuple(
            numbers.setdefault(token.text, len(numbers)) if token.is_variable else token.text
            for token in tokens
        )
    )
