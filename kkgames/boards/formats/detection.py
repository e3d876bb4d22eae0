"""Telling the formats apart by content."""

import re
from enum import Enum, auto

from kkgames.boards.formats import grid_text
from kkgames.boards.formats.document import Document
from kkgames.boards.formats.lattice import starts_drawing


class Format(Enum):
    LEVEL = auto()
    MAZE = auto()
    PACMAN = auto()
    CS50 = auto()
    MOVING_AI = auto()
    MICROMOUSE = auto()
    SCENARIO = auto()  # Moving AI's list of searches, which holds no board


_LEVEL_ROW = re.compile(r'[#.kKEe\s,;"]++$')
_PROSE = re.compile(r"(?m)^[ \t]*+//.*|^.*?[^\W\d_]{3}.*")
_MAP_LINE = re.compile(r"(?i)\s*+(type\s+octile|map)\s*+$")
_MAP_SIZE = re.compile(r"(?im)^[ \t]*+(height|width)[ \t]+-?\d+\s*$")
_SCENARIO = re.compile(r"version \d[.\d]*\s+\d+\s+\S+\.map\s")


def format_of(document: Document) -> Format | None:
    """The format that a text is written in, with or without faults; `None` if it is like none."""
    if _SCENARIO.match("\n".join(document.lines[:2])):
        return Format.SCENARIO
    # A title may hold a rule of # or %, so the surer signs of a format are looked for first.
    text = "\n".join(document.lines)
    if document.find(_MAP_LINE.match) is not None and _MAP_SIZE.search(text):
        return Format.MOVING_AI
    top = document.find(lambda line: starts_drawing(line) and line.count("+") + line.count("o") > 1)
    if top is not None:
        return Format.MICROMOUSE if _is_micromouse(document.lines[top:]) else Format.MAZE
    if document.find(grid_text.PACMAN_ROW.match) is not None and text.count("%") > text.count("#"):
        return Format.PACMAN
    if document.find(lambda line: _LEVEL_ROW.match(line) or grid_text.CS50_ROW.match(line)) is None:
        return None
    return Format.CS50 if _is_cs50(text) else Format.LEVEL


def _is_cs50(text: str) -> bool:
    """Both a CS50 maze and a level are made of #, so their letters have to tell them apart."""
    if "A" not in text and "B" not in text:
        return False
    rows = _PROSE.sub("", text)
    return ("A" in rows or "B" in rows) and "k" not in rows and "E" not in rows


def _is_micromouse(lines: list[str]) -> bool:
    """Posts of o settle it. With posts of +, it takes that format's signs and none of ours."""
    if lines[0].lstrip().startswith("o"):
        return True
    drawing = "\n".join(lines)
    if "//" in drawing:
        drawing = _PROSE.sub("", drawing)
    if any(sign in drawing for sign in "~OoTM") or not any(sign in drawing for sign in "SG."):
        return False
    rows = [row for line in drawing.split("\n") if (row := line.strip()).startswith(("+", "|"))]
    is_closed = (
        len(rows) % 2 == 1
        and " " not in rows[0] + rows[-1]
        and all(len(row) == len(rows[0]) for row in rows)
    )
    return is_closed or ("S" in drawing and "G" in drawing)
