"""Well-known mistakes in loops: what stands inside one, and what it keeps from round to round."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from kkgames.checker.source.repairs import (
    Loop,
    Repair,
    blocks,
    called,
    code,
    every,
    loops,
    names_read,
    names_set,
    operand,
)

_STARTS = {"0", "[]", "{}", "set()", "list()", "dict()", "deque()", "None", "False", "True"}
_STARTS |= {"nx.Graph()", "graph.copy()"}
_INFINITY = "float('inf')"


def one_round_only(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "A `return` stands inside a loop, and ends the function before the loop has finished. "
        "Which answer can be given at once, and which only after the last round?"
    )
    for outer in loops(root):
        for loop in loops(outer):
            match loop.body[-1]:
                case (ast.Return() as last) | ast.If(orelse=[ast.Return() as last]):
                    yield Repair(cause, last, {last: "pass", outer: [outer, last]})


def best_never_updated(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "It compares each value with the best so far, but never changes that best. So the last "
        "one that beats the starting value wins."
    )
    for loop in loops(root):
        unchanged = names_set(root) - names_set(loop)
        for branch in every(ast.If, loop):
            for best, new in _ranked_pairs(branch.test):
                if best in unchanged:
                    first = branch.body[0]
                    yield Repair(cause, branch, {first: f"{best} = {new}\n{code(first)}"})


def _ranked_pairs(test: ast.expr) -> Iterator[tuple[str, str]]:
    """The two sides of each `<` or `>`, both ways round."""
    for comparison in every(ast.Compare, test):
        if isinstance(comparison.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            left, right = code(comparison.left), code(comparison.comparators[0])
            yield from ((left, right), (right, left))


def ties_replace_the_best(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "A value that merely equals the best so far takes its place. Where a search is cut short, "
        "an equal value may be only a bound, and hide a worse one."
    )
    strict: dict[ast.expr | ast.stmt, str] = {}
    for branch in (branch for loop in loops(root) for branch in every(ast.If, loop)):
        for test in every(ast.Compare, branch.test):
            is_kept = names_read(test) & names_set(ast.Module(branch.body, []))
            if is_kept and isinstance(test.ops[0], ast.LtE | ast.GtE):
                strict[test] = code(test).replace("<=", "<").replace(">=", ">")
    if strict:
        yield Repair(cause, next(iter(strict)), strict)


def removes_while_looping(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "It removes items from a collection while a loop goes through it. A list then skips the "
        "next item, and the others raise an error. Loop over a copy."
    )
    for loop in every(ast.For, root):
        removals = {f"{code(loop.iter)}.{method}" for method in ("remove", "pop", "discard")}
        if any(code(call.func) in removals for call in every(ast.Call, loop)):
            yield Repair(cause, loop, {loop.iter: f"list({code(loop.iter)})"})


def never_moves_on(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "A variable is set once, before the loop, and stays the same in every round. It has to "
        "move on with the loop."
    )
    for loop, earlier in _loops_with_earlier_lines(root):
        if isinstance(loop, ast.For) and isinstance(loop.target, ast.Name):
            preset = {name for line in earlier for name in names_set(line)}
            for name in sorted(preset & names_read(loop) - names_set(loop)):
                last = loop.body[-1]
                yield Repair(cause, loop, {last: f"{code(last)}\n{name} = {loop.target.id}"})


def _loops_with_earlier_lines(root: ast.AST) -> Iterator[tuple[Loop, list[ast.stmt]]]:
    for block in blocks(root):
        for index, loop in enumerate(block):
            if isinstance(loop, Loop):
                yield loop, block[:index]


def _is_a_start(value: ast.expr) -> bool:
    """Whether it is what a total, a collection, a flag or a best so far begins as."""
    return code(value) in _STARTS or _is_infinity(value)


def _is_infinity(value: ast.expr) -> bool:
    return code(value).rstrip("')").endswith("inf")


def range_off_by_one(root: ast.AST) -> Iterator[Repair]:
    short = "`range` stops before its last number, so the loop ends one round too soon."
    long = "The loop goes one round too far. There is one move fewer than there are nodes."
    ranges = [call for call in every(ast.Call, root) if called(call) == "range" and call.args]
    ends = [call.args[:2][-1] for call in ranges if len(call.args) < 3]
    for end in ends:
        yield Repair(short, end, {end: f"{operand(end)} + 1"})
        if "len(" in code(end):
            yield Repair(long, end, {end: f"{operand(end)} - 1"})
    if len(ends) == 2 and ends[1] not in ast.walk(ends[0]):  # one for rows, and one for columns
        yield Repair(short, ends[0], {end: f"{operand(end)} + 1" for end in ends})


def loses_earlier_rounds(root: ast.AST) -> Iterator[Repair]:
    overwritten = "Each round of the loop overwrites the total, so only the last one counts."
    afresh = (
        "Each round of the loop starts a variable afresh, and so loses what the earlier rounds "
        "have put there."
    )
    for loop in loops(root):
        for line in every(ast.Assign, loop):
            name, value = code(line.targets[0]), code(line.value)
            if not name.isidentifier():
                continue
            if _is_a_start(line.value):
                yield Repair(afresh, line, {line: "pass", loop: [line, loop]})
            elif f"{name} = 0" in map(code, every(ast.Assign, root)):
                yield Repair(overwritten, line, {line: f"{name} += {value}"})


def never_emptied(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "A variable is started only once, before the loop, so each round finds what the last one "
        "left in it."
    )
    for loop, earlier in _loops_with_earlier_lines(root):
        for line in earlier:
            if isinstance(line, ast.Assign) and _is_a_start(line.value):
                yield Repair(cause, line, {loop.body[0]: [line, loop.body[0]]})


def wrong_starting_best(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "Its best so far starts at a value that real ones need not beat. Start with one that any "
        "real value beats."
    )
    choices = [call for call in every(ast.Call, root) if called(call) in ("min", "max")]
    compared = {name for test in (*every(ast.Compare, root), *choices) for name in names_read(test)}
    for line in every(ast.Assign, root):
        is_number = code(line.value).lstrip("-").isdigit() or _is_infinity(line.value)
        if is_number and code(line.targets[0]) in compared:
            for infinity in (_INFINITY, f"-{_INFINITY}"):
                yield Repair(cause, line, {line.value: infinity})


def leaves_too_much(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "It leaves the whole loop where it only has to pass over one item. The others still have "
        "to have their turn."
    )
    for loop in loops(root):
        for branch in every(ast.If, loop):
            for line in branch.body[-1:] + branch.orelse[-1:]:
                if code(line) in ("break", "return", "return None"):
                    yield Repair(cause, line, {line: "continue"})


def wrong_indent(root: ast.AST) -> Iterator[Repair]:
    after_loop = "A line stands after a loop, and so runs just once, with the last round's values."
    after_if = "A line stands outside its `if`, and so runs whether or not the condition holds."
    in_loop = "A line stands inside a loop, and so runs in every round, where once is meant."
    in_if = "A line stands inside an `if`, though it is needed whether or not the condition holds."
    for block in blocks(root):
        for head, line in pairwise([*block, None]):
            if not isinstance(head, ast.For | ast.While | ast.If):
                continue
            inner, is_if = head.orelse or head.body, isinstance(head, ast.If)
            last = inner[-1]
            if line and not isinstance(last, ast.Return | ast.Break | ast.Continue):
                cause = after_if if is_if else after_loop
                yield Repair(cause, line, {line: "pass", last: [last, line]})
            if len(inner) > 1:
                cause = in_if if is_if else in_loop
                yield Repair(cause, last, {last: "pass", head: [head, last]})
