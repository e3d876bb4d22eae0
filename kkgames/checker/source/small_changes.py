"""Small changes to a function, each the undoing of some slip of the pen."""

import ast
import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from enum import IntEnum
from itertools import combinations
from typing import Any, NamedTuple


class ChangeKind(IntEnum):
    """Modest kinds are tried first: a later one may work round a slip on another line."""

    SIGN = 0  # another operator, constant or method
    PLACE = 1  # another name, order or indent
    ADDITION = 2
    REMOVAL = 3


class Change(NamedTuple):
    """`value` takes the place of a field of a node of the syntax tree."""

    kind: ChangeKind
    line: int
    node: ast.AST
    field: str
    value: Any

    @contextmanager
    def made(self) -> Iterator[None]:
        before = getattr(self.node, self.field)
        setattr(self.node, self.field, self.value)
        try:
            yield
        finally:
            setattr(self.node, self.field, before)


_RIVAL_OPERATORS: list[list[type[Any]]] = [
    [ast.Lt, ast.Gt, ast.LtE, ast.GtE, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn],
    [ast.Is, ast.IsNot, ast.Eq, ast.NotEq],
    [ast.Add, ast.Sub],
    [ast.Div, ast.FloorDiv, ast.Mult, ast.Mod],
    [ast.BitOr, ast.BitAnd, ast.Sub],
    [ast.And, ast.Or],
]
_RIVAL_WORDS = [
    ["min", "max"],
    ["any", "all"],
    ["sum", "len"],
    ["ceil", "floor", "round", "int"],
    ["mean", "median"],
    ["list", "sorted", "set"],
    ["pop", "popleft"],
    ["append", "extend", "add", "update"],
    ["remove", "discard"],
    ["keys", "values", "items"],
    ["sample", "choices"],
    ["predecessors", "successors"],
    ["nodes", "edges"],
    ["theseus", "minotaur"],
    ["turn", "winner", "over"],
]
_WRAPPINGS = ["X + 1", "X - 1", "-X", "abs(X)", "[X]", "X[::-1]", "X[1:]", "X[:-1]", "X.copy()"]
_WRAPPINGS += ["list(X)", "sorted(X)", "X[0]", "X[1]", "X[-1]", "X()"]
_TEMPLATES = [ast.parse(text, mode="eval").body for text in _WRAPPINGS]
_BLOCKS = (ast.If, ast.For, ast.While)

Option = tuple[ChangeKind, Any]


def small_changes(root: ast.AST, unset: str | None = None) -> Iterator[Change]:
    """`unset` is a name that was read and has no value, as when another was set in its place."""
    names = _variables(root)
    if unset and unset not in names:
        names.append(unset)
    for node in ast.walk(root):
        for field, value in ast.iter_fields(node):
            if field in ("annotation", "returns", "decorator_list"):
                continue
            if isinstance(value, ast.expr):
                for kind, other in _other_expressions(value, node, names):
                    yield Change(kind, value.lineno, node, field, _placed(other, value))
            elif isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                for line, (kind, block) in _other_blocks(value):
                    yield Change(kind, line, node, field, block)
            elif isinstance(value, list):
                yield from _changes_in_list(node, field, names)


def _changes_in_list(node: ast.AST, field: str, names: Sequence[str]) -> Iterator[Change]:
    items = getattr(node, field)
    for index, item in enumerate(items):
        if isinstance(item, ast.expr):
            for kind, other in _other_expressions(item, node, names):
                changed = [*items[:index], _placed(other, item), *items[index + 1 :]]
                yield Change(kind, item.lineno, node, field, changed)
    if field in ("args", "elts", "defaults") and len(items) <= 5:
        for a, b in combinations(range(len(items)), 2):
            if isinstance(items[a], ast.expr):
                swapped = list(items)
                swapped[a], swapped[b] = items[b], items[a]
                yield Change(ChangeKind.PLACE, items[a].lineno, node, field, swapped)


def _other_expressions(node: ast.expr, parent: ast.AST, names: Sequence[str]) -> Iterator[Option]:
    if isinstance(parent, ast.Expr) and isinstance(node, ast.Constant):
        return  # a docstring
    is_called = isinstance(parent, ast.Call) and node is parent.func
    yield from ((ChangeKind.SIGN, other) for other in _with_another_sign(node))
    if isinstance(node, ast.Name):
        others = get_close_matches(node.id, names, 2) if is_called else names
        yield from (
            (ChangeKind.PLACE, ast.Name(name, node.ctx)) for name in others if name != node.id
        )
    if is_called or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return
    if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Mult):
        yield ChangeKind.PLACE, _with(node, left=node.right, right=node.left)
    if isinstance(node, ast.IfExp):
        yield ChangeKind.SIGN, _with(node, body=node.orelse, orelse=node.body)
    if isinstance(node, ast.Constant):
        yield from ((ChangeKind.ADDITION, ast.Name(name, ast.Load())) for name in names)
    yield from ((ChangeKind.REMOVAL, part) for part in _parts(node))
    is_condition = node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ())
    if is_condition or isinstance(parent, ast.BoolOp):
        yield ChangeKind.SIGN, ast.UnaryOp(ast.Not(), node)
    elif not isinstance(parent, ast.Expr | ast.Attribute) and not isinstance(node, ast.Constant):
        yield from ((ChangeKind.ADDITION, _filled(template, node)) for template in _TEMPLATES)
        if isinstance(parent, ast.Assign) and isinstance(node, ast.Subscript | ast.Call):
            for name in names:
                yield ChangeKind.ADDITION, ast.BinOp(ast.Name(name, ast.Load()), ast.Add(), node)


def _with_another_sign(node: ast.expr) -> Iterator[ast.expr]:
    match node:
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                for rival in _rival_operators(operator):
                    yield _with(node, ops=[*operators[:index], rival, *operators[index + 1 :]])
        case ast.BinOp(op=op) | ast.BoolOp(op=op):
            yield from (_with(node, op=rival) for rival in _rival_operators(op))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield from (ast.Constant(not value), ast.Constant(None))
        case ast.Constant(value=int(number) | float(number)):
            numbers = dict.fromkeys([number + 1, number - 1, -number, 0, 1, 1e999, -1e999, None])
            yield from (ast.Constant(other) for other in numbers if other != number)
        case ast.Constant(value=str(text)):
            texts = dict.fromkeys([text.lower(), *_rival_words(text), "weight"])
            yield from (ast.Constant(other) for other in texts if other != text)
        case ast.Constant(value=None):
            yield ast.Constant(0)
        case ast.Name(id=name, ctx=ast.Load()):
            yield from (_with(node, id=rival) for rival in _rival_words(name))
        case ast.Attribute(attr=name):
            yield from (_with(node, attr=rival) for rival in _rival_words(name))
        case ast.Call(func=ast.Attribute(attr="pop"), args=[]):
            yield _with(node, args=[ast.Constant(0)])
        case ast.List(elts=[], ctx=ast.Load()):
            yield ast.Constant(None)


def _parts(node: ast.expr) -> list[ast.expr]:
    """What is left of an expression when a piece of it is left out."""
    match node:
        case ast.BinOp(left=left, right=right):
            return [left, right]
        case ast.BoolOp(values=parts) | ast.Tuple(elts=parts) | ast.Call(args=[_] as parts):
            return list(parts)
        case ast.Subscript(value=value) | ast.List(elts=[value]):
            return [value]
    return []


def _other_blocks(block: list[ast.stmt]) -> Iterator[tuple[int, Option]]:
    for index, statement in enumerate(block):
        before, after = block[:index], block[index + 1 :]
        for kind, other in _other_statements(statement):
            yield statement.lineno, (kind, [*before, _placed(other, statement), *after])
        if isinstance(statement, _BLOCKS):
            last = "orelse" if statement.orelse else "body"
            inner = getattr(statement, last)
            if after:  # The next statement is indented, and then the block's last is not.
                longer = _with(statement, **{last: [*inner, after[0]]})
                yield after[0].lineno, (ChangeKind.PLACE, [*before, longer, *after[1:]])
            if len(inner) > 1:
                shorter = _with(statement, **{last: inner[:-1]})
                yield inner[-1].lineno, (ChangeKind.PLACE, [*before, shorter, inner[-1], *after])
            if len(inner) == 1 and last == "orelse":  # An `else` that should have waited.
                yield (
                    inner[0].lineno,
                    (ChangeKind.REMOVAL, [*before, _with(statement, orelse=[]), *after]),
                )
        if after and not isinstance(statement, _BLOCKS):
            yield statement.lineno, (ChangeKind.REMOVAL, [*before, after[0], statement, *after[1:]])


def _other_statements(statement: ast.stmt) -> Iterator[Option]:
    match statement:
        case ast.Break():
            yield ChangeKind.SIGN, ast.Continue()
        case ast.Continue():
            yield ChangeKind.SIGN, ast.Break()
        case ast.Pass():
            yield from ((ChangeKind.SIGN, jump) for jump in (ast.Continue(), ast.Break()))
        case ast.Return(value=value):
            yield ChangeKind.ADDITION, ast.Continue()
            if value:
                yield ChangeKind.ADDITION, ast.Return(None)
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[value])):
            yield ChangeKind.SIGN, ast.Return(value)
        case ast.Expr(value=value) if not isinstance(value, ast.Constant):
            yield ChangeKind.ADDITION, ast.Return(value)
        case ast.AugAssign(target=target, op=op, value=value):
            yield ChangeKind.SIGN, ast.Assign([target], value)
            yield from (
                (ChangeKind.SIGN, _with(statement, op=rival)) for rival in _rival_operators(op)
            )
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
            yield ChangeKind.ADDITION, ast.AugAssign(target, ast.Add(), value)
        case ast.If(test=test, body=body, orelse=[]):
            yield ChangeKind.ADDITION, ast.While(test, body, [])
    if isinstance(statement, ast.Expr | ast.Assign | ast.AugAssign | ast.Break | ast.Continue):
        yield ChangeKind.REMOVAL, ast.Pass()


def _variables(root: ast.AST) -> list[str]:
    names = [node.arg for node in ast.walk(root) if isinstance(node, ast.arg)]
    for node in ast.walk(root):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
    return list(dict.fromkeys(names))


def _rival_operators(operator: ast.AST) -> list[Any]:
    kinds = [kind for group in _RIVAL_OPERATORS if type(operator) in group for kind in group]
    if isinstance(operator, ast.Mult):
        kinds.append(ast.Add)  # The other way round makes vast numbers and lists.
    return [kind() for kind in dict.fromkeys(kinds) if kind is not type(operator)]


def _rival_words(word: str) -> list[str]:
    if word == "appendleft":
        return ["append"]  # The other way round would only work round a wrong `pop`.
    return [rival for group in _RIVAL_WORDS if word in group for rival in group if rival != word]


def _with(node: Any, **fields: Any) -> Any:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def _filled(template: Any, node: ast.expr) -> Any:
    """The template, with `node` in place of its X."""
    if isinstance(template, list):
        return [_filled(part, node) for part in template]
    if not isinstance(template, ast.AST):
        return template
    if isinstance(template, ast.Name) and template.id == "X":
        return node
    return type(template)(**{name: _filled(part, node) for name, part in ast.iter_fields(template)})


def _placed(new: Any, old: ast.AST) -> Any:
    """Python compiles only nodes that say where they stand."""
    if isinstance(new, ast.expr | ast.stmt) and not hasattr(new, "lineno"):
        ast.copy_location(new, old)
        for child in ast.iter_child_nodes(new):
            _placed(child, old)
    return new
