"""The functions that the lessons hand to a student ready-made. They are never the place to look."""

import ast
import json
from contextlib import suppress
from functools import cache

from kkgames.support.data import data_folder


def is_given(definition: ast.AST) -> bool:
    """Whether it is one of them, and unchanged."""
    return ast.dump(definition) in _given()


@cache
def _given() -> frozenset[str]:
    given: set[str] = set()
    for lesson in data_folder("notebooks").glob("[0-9][0-9]-*.ipynb"):
        for cell in json.loads(lesson.read_bytes())["cells"]:
            if cell["cell_type"] == "code" and "def " in (source := "".join(cell["source"])):
                with suppress(SyntaxError):  # a cell with one of IPython's own commands
                    statements = ast.parse(source).body
                    given.update(ast.dump(s) for s in statements if isinstance(s, ast.FunctionDef))
    return frozenset(given)
