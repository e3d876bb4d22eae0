"""What the front page says of a notebook: its heading, its question and one of its pictures."""

import base64
import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from kkgames.boards.generators.random_mazes import generate_maze
from kkgames.classroom.site.contents import Notebook, sources
from kkgames.drawing import stills

_HEADING = re.compile(r"^ {0,3}#[^\S\n]+(?:(\d+)\.[^\S\n]+)?(.+)$", re.MULTILINE)
_QUESTION = re.compile(r"^\*(?!\*)((?:\\.|[^*\\])+\?)\*", re.MULTILINE)
_COLOUR = re.compile(rb"#[0-9a-f]{6}")


class Cover(NamedTuple):
    suffix: str
    data: bytes


@dataclass(frozen=True)
class NotebookSummary:
    number: str
    title: str
    question: str
    cover: Cover


def summarise(path: str, notebook: Notebook, pictured: Notebook) -> NotebookSummary:
    r"""`pictured` is the same notebook with outputs, such as its solution.

    >>> mine = {"cells": [{"cell_type": "markdown", "source": " #\xa0Trams\n\n*Which line?*"}]}
    >>> summarise("mine.ipynb", mine, mine).title
    'Trams'
    """
    opening = next(iter(sources(notebook, "markdown")), "")
    heading, question = _HEADING.search(opening), _QUESTION.search(opening)
    return NotebookSummary(
        number=heading[1] or "" if heading else "",
        title=_plain(heading[2]) if heading else PurePosixPath(path).stem,
        question=_plain(question[1]) if question else "",
        cover=_cover(pictured) or _any_maze(path),
    )


def _plain(markdown: str) -> str:
    r"""
    >>> _plain(r"When does A\* pay, in `solve`?")
    'When does A* pay, in solve?'
    """
    return re.sub(r"\\(\W)|`", r"\1", markdown).strip()


def _cover(notebook: Notebook) -> Cover | None:
    """The picture of the cell that is tagged `cover`, or else the most colourful one."""
    tagged = [c for c in notebook["cells"] if "cover" in c.get("metadata", {}).get("tags", ())]
    covers = []
    for cell in tagged or notebook["cells"]:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            if "image/svg+xml" in data:
                covers.append(Cover(".svg", "".join(data["image/svg+xml"]).encode()))
            elif "image/png" in data:
                covers.append(Cover(".png", base64.b64decode("".join(data["image/png"]))))
    return max(covers, key=lambda cover: len(set(_COLOUR.findall(cover.data))), default=None)


def _any_maze(path: str) -> Cover:
    maze = generate_maze(5, 7, seed=sum(path.encode()))
    return Cover(".svg", stills.of_board(maze)["image/svg+xml"].encode())
