"""A well-known mistake that may be in the text, with the repair that would prove it."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple, TypeVar

from kkgames.checker.source.small_changes import Change, ChangeKind

Node = TypeVar("Node")
Loop = ast.For | ast.While
Replacement = str | Sequence[ast.stmt]  # source text, or statements


class Repair(NamedTuple):
    """`cause` is told, and the line `at` shown, only if the `edits` mend the function."""

    cause: str
    at: ast.expr | ast.stmt
    edits: Mapping[ast.expr | ast.stmt, Replacement]

    @contextmanager
    def made(self, root: ast.AST) -> Iterator[None]:
        """Raises `SyntaxError` where an edit makes no sense, as on `range(*bounds)`."""
        with ExitStack() as undoing:
            for old, new in self.edits.items():
                undoing.enter_context(_change(root, old, new).made())
            yield


def _change(root: ast.AST, old: ast.expr | ast.stmt, new: Replacement) -> Change:
    nodes = _parsed(new, old) if isinstance(new, str) else new
    for parent in ast.walk(root):
        for field, value in ast.iter_fields(parent):
            if value is old:
                return Change(ChangeKind.PLACE, old.lineno, parent, field, nodes[0])
            if isinstance(value, list) and old in value:
                index = value.index(old)
                items = [*value[:index], *nodes, *value[index + 1 :]]
                return Change(ChangeKind.PLACE, old.lineno, parent, field, items)
    raise LookupError(f"line {old.lineno} is not in this function")


def _parsed(text: str, old: ast.expr | ast.stmt) -> Sequence[ast.expr | ast.stmt]:
    is_statement = isinstance(old, ast.stmt)
    nodes = ast.parse(text).body if is_statement else [ast.parse(text, mode="eval").body]
    for node in nodes:
        for part in ast.walk(node):
            ast.copy_location(part, old)
    return nodes


def code(node: ast.AST) -> str:
    return ast.unparse(node)


def operand(node: ast.expr) -> str:
    """Its text in brackets, so that it keeps its meaning beside an operator."""
    return f"({code(node)})"


def every(kind: type[Node], root: ast.AST) -> list[Node]:
    return [node for node in ast.walk(root) if isinstance(node, kind)]


def loops(root: ast.AST) -> list[Loop]:
    return [node for node in ast.walk(root) if isinstance(node, Loop)]


def blocks(root: ast.AST) -> Iterator[list[ast.stmt]]:
    """Each run of statements that share an indent."""
    for node in ast.walk(root):
        for field in ("body", "orelse"):
            if isinstance(block := getattr(node, field, None), list) and block:
                yield block


def names_read(root: ast.AST) -> set[str]:
    return {name.id for name in every(ast.Name, root) if isinstance(name.ctx, ast.Load)}


def names_set(root: ast.AST) -> set[str]:
    return {name.id for name in every(ast.Name, root) if isinstance(name.ctx, ast.Store)}


def called(call: ast.Call) -> str:
    """The last word of what is called: `heappush` for `heapq.heappush(...)`."""
    return code(call.func).rpartition(".")[2]
