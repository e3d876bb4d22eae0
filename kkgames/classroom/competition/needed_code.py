"""Picking out of a notebook the statements that one name needs.

The rest of lesson 5 plays games, draws and runs checks. That is slow, and it calls the solver.
"""

import ast
import re
import symtable
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

_MAGIC_BEFORE_CODE = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
_MAGIC_LINE = re.compile(r"^([ \t]*)(%%?[a-z].*|!(?!=).*|\?.*|[\w.]+\?\??[ \t]*)$", re.MULTILINE)
_CHANGE_THEIR_ARGUMENT = {"shuffle", "heapify", "heappush", "insort", "setattr"}
_TRIALS = {f"kk.{name}" for name in ("check", "match", "play", "review", "tournament")}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass(frozen=True)
class Statement:
    """One statement at the top level of the cell numbered `cell`, from 0."""

    cell: int
    node: ast.stmt


@dataclass
class _Names:
    """What a statement does with global names, now or, in a function, when that is called."""

    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)
    changes_later: set[str] = field(default_factory=set)


def statements_in(cells: Sequence[str]) -> tuple[list[Statement], dict[int, SyntaxError]]:
    """The statements of the cells that are Python, and what is wrong with each other cell."""
    statements, errors = [], {}
    for number, cell in enumerate(cells):
        try:
            statements += [Statement(number, node) for node in _parsed(cell).body]
        except SyntaxError as error:
            errors[number] = error
        except (ValueError, RecursionError, MemoryError) as error:
            errors[number] = SyntaxError(str(error))
    return statements, errors


def _parsed(cell: str) -> ast.Module:
    try:
        compile(cell, "<cell>", "exec", dont_inherit=True)  # finds more than parsing does
    except SyntaxError:
        cell = _MAGIC_BEFORE_CODE.sub(r"\1", textwrap.dedent(cell))
        cell = _MAGIC_LINE.sub(r"\1pass", cell)
        compile(cell, "<cell>", "exec", dont_inherit=True)
    return ast.parse(cell)


def needed_for(name: str, statements: Sequence[Statement]) -> list[Statement]:
    """Those of the statements that give `name`, and all that it uses, their last values.

    >>> statements, _ = statements_in(["a = 1; b = 2; print(a)", "def f(b): return a + b"])
    >>> [ast.unparse(statement.node).split()[0] for statement in needed_for("f", statements)]
    ['a', 'def']
    """
    nodes = [statement.node for statement in statements]
    uses, end = _uses(nodes, name), len(nodes)
    chosen = {index for index, node in enumerate(nodes) if _is_always_needed(node)}
    wanted, seen = [(name, end)], set()  # a name, and the statement before which it is read
    while wanted:
        if (want := wanted.pop()) in seen:
            continue
        seen.add(want)
        one, before = want
        for index in reversed(range(before)):
            use = uses[index]
            if one in use.binds or one in use.changes:
                chosen.add(index)
                wanted += [(read, index) for read in use.reads]
                wanted += [(read, at) for read in use.reads_later for at in (before, end)]
                if one in use.binds and _replaces_the_value(nodes[index]):
                    break
    return [statements[index] for index in sorted(chosen)]


def _is_always_needed(node: ast.stmt) -> bool:
    """Nothing says which names `from math import *` binds."""
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _replaces_the_value(node: ast.stmt) -> bool:
    if isinstance(node, ast.Import):  # `import os.path` adds to an earlier `import os`.
        return not any("." in alias.name for alias in node.names)
    if isinstance(node, ast.AnnAssign):
        return node.value is not None
    return isinstance(node, (*_DEFINITIONS, ast.ImportFrom, ast.Assign))


def _uses(nodes: Sequence[ast.stmt], goal: str) -> list[_Names]:
    uses = [_names_in(node) for node in nodes]
    imported = {
        (alias.asname or alias.name).partition(".")[0]
        for node in nodes
        for inner in _run_at_once(node)
        if isinstance(inner, _IMPORTS)
        for alias in inner.names
    }
    functions: dict[str, _Names] = {}
    trials = set(_TRIALS)
    for node, use in zip(nodes, uses, strict=True):
        parts = list(_run_at_once(node))
        if _calls_any(parts, trials) and goal not in use.binds:
            use.binds.clear()  # as in a loop that plays a tournament for each value of DEPTH
            continue
        use.changes = _stored_into(parts)
        if goal not in use.reads:  # One that tries the player out is no part of it.
            use.changes |= _changed_by_calls(parts, functions) - imported
        if isinstance(node, ast.For) and use.changes & _names_under(node.target):
            use.changes |= _names_under(node.iter) - imported
        if isinstance(node, _DEFINITIONS):
            body = list(ast.walk(node))
            changed = _stored_into(body) | _changed_by_calls(body, {})
            use.changes_later |= changed & use.reads_later
            functions[node.name] = use
            if _calls_any(body, trials):
                trials.add(node.name)
    return uses


def _calls_any(parts: Sequence[ast.AST], names: set[str]) -> bool:
    return any(isinstance(part, ast.Call) and ast.unparse(part.func) in names for part in parts)


def _names_in(node: ast.stmt) -> _Names:
    """Python's own table of symbols knows which names are a function's locals."""
    table = symtable.symtable(ast.unparse(node), "<cell>", "exec")
    names = _Names()
    for symbol in table.get_symbols():
        if symbol.is_assigned() or symbol.is_imported():
            names.binds.add(symbol.get_name())
        if symbol.is_referenced():
            names.reads.add(symbol.get_name())
    scopes = table.get_children()
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if symbol.is_global():
                names.reads_later.add(symbol.get_name())
                if symbol.is_assigned():
                    names.changes_later.add(symbol.get_name())
    if not isinstance(node, ast.FunctionDef):  # A comprehension or a class's body runs at once.
        names.reads |= names.reads_later
    return names


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all below it, less the bodies of functions."""
    yield node
    if isinstance(node, _DEFINITIONS):
        for decorator in node.decorator_list:
            yield from _run_at_once(ast.Call(decorator, [], []))
    elif not isinstance(node, ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _run_at_once(child)


def _stored_into(parts: Sequence[ast.AST]) -> set[str]:
    """`table` in `table[key] = value`, and `player` in `player.depth = 4`."""
    return {
        _root(part)
        for part in parts
        if isinstance(part, ast.Subscript | ast.Attribute) and not isinstance(part.ctx, ast.Load)
    }


def _changed_by_calls(parts: Sequence[ast.AST], functions: dict[str, _Names]) -> set[str]:
    """`table` in `table.update(more)` and `fill(table)`, and the globals that `fill` changes."""
    changed = set()
    for part in parts:
        if isinstance(part, ast.Call):
            changed |= _changed_by_function(_root(part.func), functions)
        # A call whose result is not kept is made for its effect.
        if isinstance(part, ast.Expr) and isinstance(call := part.value, ast.Call):
            if isinstance(call.func, ast.Attribute):
                changed.add(_root(call.func))
            called = ast.unparse(call.func).rpartition(".")[2]
            if called in functions or called in _CHANGE_THEIR_ARGUMENT:
                arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
                changed |= set(map(_root, arguments)) - set(functions)
    return changed


def _changed_by_function(name: str, functions: dict[str, _Names]) -> set[str]:
    changed: set[str] = set()
    called, seen = [name], set()
    while called:
        if (one := called.pop()) in functions and one not in seen:
            seen.add(one)
            changed |= functions[one].changes_later
            called += functions[one].reads_later
    return changed


def _root(node: ast.AST) -> str:
    """The name that `a.b[c].d()` starts from; empty if it starts from none."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _names_under(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
