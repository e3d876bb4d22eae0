"""The functions and boards of a lesson, without the cost of running all of it."""

import ast
from pathlib import Path
from types import SimpleNamespace

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def cells_of(number, folder=NOTEBOOKS / "solutions"):
    (path,) = folder.glob(f"{number}-*.ipynb")
    return nbformat.read(path, as_version=4).cells


def trip(board):
    return board.graph, board.start, board.goal


def _fills(statement, wanted):
    return ast.unparse(statement).startswith(tuple(f"{name}.add_" for name in wanted))


def defined_in(number, variables):
    """Run a lesson's imports and functions, and the statements that set these variables."""
    names, wanted = {}, set(variables.split())
    for cell in cells_of(number):
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else ():
            stored = {
                node.id
                for node in ast.walk(statement)
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            }
            declares = isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef)
            if declares or (stored and stored <= wanted) or _fills(statement, wanted):
                exec(ast.unparse(statement), names)
    return SimpleNamespace(**names)
