"""Well-known mistakes about Python's values: what is shared, what is new, and what is equal."""

import ast
from collections.abc import Iterator

from kkgames.checker.source.repairs import Repair, called, code, every, names_set, operand

_EMPTY = {"[]", "{}", "set()", "list()", "deque()"}
_MAKE_A_VALUE = {"reversed", "sorted", "max", "min", "abs", "union", "difference", "copy"}


def one_list_many_times(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "`[[]] * n` and `dict.fromkeys(keys, [])` make one list, and put that same list in every "
        "place. A comprehension makes a new one for each."
    )
    for node in every(ast.expr, root):
        match node:
            case ast.BinOp(ast.List([item]), ast.Mult(), count) if code(item) in _EMPTY:
                yield Repair(cause, node, {node: f"[{code(item)} for _ in range({code(count)})]"})
            case ast.Call(ast.Attribute(attr="fromkeys"), [keys, item]) if code(item) in _EMPTY:
                yield Repair(cause, node, {node: f"{{_: {code(item)} for _ in {code(keys)}}}"})


def result_thrown_away(root: ast.AST) -> Iterator[Repair]:
    new_value = (
        "A line works out a new value and then drops it. `reversed`, `sorted`, `max`, `+` and the "
        "like change nothing: their result has to be kept."
    )
    unreturned = "It calls a function for an answer, and then does not `return` that answer."
    uncalled = "It names a method without calling it: the brackets are missing."
    compares = "A line compares with `==`, where it has to assign with `=`."
    for line in every(ast.Expr, root):
        text = code(line)
        match line.value:
            case ast.Attribute():
                yield Repair(uncalled, line, {line: f"{text}()"})
            case ast.Compare(ast.Name() | ast.Subscript() as left, [ast.Eq()], [right]):
                yield Repair(compares, line, {line: f"{code(left)} = {code(right)}"})
            case ast.BinOp(ast.Name(name)) | ast.Subscript(ast.Name(name)):
                yield Repair(new_value, line, {line: f"{name} = {text}"})
            case ast.Call() as call if called(call) in _MAKE_A_VALUE:
                kept = f"list({text})" if called(call) == "reversed" else text
                for variable in every(ast.Name, call):
                    yield Repair(new_value, line, {line: f"{variable.id} = {kept}"})
            case ast.Call(ast.Name(name)) if name != "print":
                yield Repair(unreturned, line, {line: f"return {text}"})


def identity_for_equality(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "`is` asks whether two things are one object. Equal nodes or texts need not be: use `==`."
    )
    for test in every(ast.Compare, root):
        left, right = test.left, test.comparators[0]
        is_unique = code(right) in ("None", "True", "False")
        if isinstance(test.ops[0], ast.Is | ast.IsNot) and not is_unique:
            sign = "==" if isinstance(test.ops[0], ast.Is) else "!="
            yield Repair(cause, test, {test: f"{operand(left)} {sign} {operand(right)}"})


def or_of_a_constant(root: ast.AST) -> Iterator[Repair]:
    cause = "`x == a or b` means `(x == a) or b`, and `b` by itself is true. Compare `x` with each."
    for node in every(ast.BoolOp, root):
        match node.values:
            case [ast.Compare(left, [ast.Eq()]), ast.Constant() | ast.UnaryOp() as other]:
                yield Repair(cause, node, {other: f"{operand(left)} == {operand(other)}"})


def heap_used_as_a_list(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "A list is a heap only as long as everything goes in by `heappush`, and comes out by "
        "`heappop`. Its own `append` and `pop` spoil the order."
    )
    calls, heapq = every(ast.Call, root), "__import__('heapq')"
    heaps = {code(call.args[0]) for call in calls if called(call).startswith("heap") and call.args}
    for call in calls:
        match call:
            case ast.Call(ast.Attribute(heap, "append"), [entry]) if code(heap) in heaps:
                yield Repair(cause, call, {call: f"{heapq}.heappush({code(heap)}, {code(entry)})"})
            case ast.Call(ast.Attribute(heap, "pop")) if code(heap) in heaps:
                yield Repair(cause, call, {call: f"{heapq}.heappop({code(heap)})"})


def least_without_a_key(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "Without a `key`, `min`, `max` and `sort` compare the items themselves, such as nodes by "
        "their coordinates, and not their costs or values."
    )
    for call in _rankings_without_a_key(root):
        for table in sorted(names_set(root)):
            yield Repair(cause, call, {call: _with_key(call, f"{table}.__getitem__")})


def _rankings_without_a_key(root: ast.AST) -> Iterator[ast.Call]:
    either = ("max if ", "min if ")
    lines = every(ast.Assign, root)
    aliases = {code(line.targets[0]) for line in lines if code(line.value).startswith(either)}
    for call in every(ast.Call, root):
        takes = {"min": 1, "max": 1, "sorted": 1, "sort": 0}.get(called(call))
        if code(call.func).startswith(either) or code(call.func) in aliases:
            takes = 1
        if takes == len(call.args) and not call.keywords:
            yield call


def _with_key(call: ast.Call, key: str) -> str:
    return f"{operand(call.func)}({', '.join([*map(code, call.args), f'key={key}'])})"


def second_name_for_a_copy(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "`b = a` makes no copy. Both names mean the same object, so a change through one shows "
        "through the other."
    )
    for line in every(ast.Assign, root):
        if isinstance(line.value, ast.Name | ast.Subscript):
            yield Repair(cause, line, {line.value: f"{code(line.value)}.copy()"})


def node_taken_apart(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "`+=`, `extend`, `update`, `list(node)` and `set(node)` take a node apart, into its row "
        "and its column. To keep it whole, put it in a list first: `[node]`."
    )
    for node in ast.walk(root):
        match node:
            case ast.AugAssign(op=ast.Add() | ast.BitOr(), value=ast.Name() | ast.Tuple() as item):
                yield Repair(cause, item, {item: f"[{code(item)}]"})
            case ast.Call(args=[ast.Name() | ast.Tuple() as item]):
                if called(node) in ("extend", "update", "list", "set", "deque"):
                    yield Repair(cause, item, {item: f"[{code(item)}]"})


def zero_taken_for_nothing(root: ast.AST) -> Iterator[Repair]:
    cause = "0 counts as false, just as `None` does. To tell the two apart, ask `is None`."
    tests = [node.test for node in ast.walk(root) if isinstance(node, ast.If | ast.While)]
    tests += [part for test in every(ast.BoolOp, root) for part in test.values]
    for test in tests:
        value = test.operand if isinstance(test, ast.UnaryOp) else test
        is_looked_up = isinstance(value, ast.Call) and called(value) == "get"
        if is_looked_up or isinstance(value, ast.Name | ast.Subscript):
            # True for 0 and for nothing else that was false, such as an empty list.
            is_zero = f"{code(value)} == 0 and {code(value)} is not False"
            yield Repair(cause, test, {value: f"({code(value)} or {is_zero})"})


def edges_one_way(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "`graph.edges` lists each edge once, from one of its ends. An edge can be walked both "
        "ways, so it belongs to both."
    )
    for loop in every(ast.For, root):
        if ".edges" in code(loop.iter) and isinstance(loop.target, ast.Tuple):
            turned = "(edge, (edge[1], edge[0], *edge[2:]))"
            both = f"[way for edge in {code(loop.iter)} for way in {turned}]"
            yield Repair(cause, loop, {loop.iter: both})


def weights_not_named(root: ast.AST) -> Iterator[Repair]:
    cause = "It asks for a weight by a name that the edges do not have. The name is `'weight'`."
    for call in every(ast.Call, root):
        match call:
            case ast.Call(ast.Attribute(attr="get"), [ast.Constant(str()) as name, *_]):
                yield Repair(cause, call, {name: "'weight'"})


def pairs_by_their_first(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "`min`, `max` and `sort` compare tuples by their first items, and its tuples do not begin "
        "with the cost or the value."
    )
    calls = list(_rankings_without_a_key(root))
    by_last = {call: _with_key(call, "lambda item: item[-1]") for call in calls}
    yield from (Repair(cause, call, {call: by_last[call]}) for call in calls)
    if len(calls) == 2 and calls[1] not in ast.walk(calls[0]):  # a `max` and a `min`
        yield Repair(cause, calls[0], {call: by_last[call] for call in calls})


def missing_cost_is_zero(root: ast.AST) -> Iterator[Repair]:
    cause = "What it has not seen yet counts as 0, which no real cost beats. It has to be infinity."
    for call in every(ast.Call, root):
        match call:
            case ast.Call(args=[ast.Name("int" | "float") as kind]) if (
                called(call) == "defaultdict"
            ):
                yield Repair(cause, call, {kind: "lambda: float('inf')"})
            case ast.Call(ast.Attribute(attr="get"), [_, ast.Constant(0) as zero]):
                yield Repair(cause, call, {zero: "float('inf')"})


def iterator_used_up(root: ast.AST) -> Iterator[Repair]:
    cause = (
        "`graph.neighbors`, `zip`, `map` and the like give an iterator, which is empty once it has "
        "been gone through. `list(...)` keeps the items."
    )
    makers = {"neighbors", "successors", "predecessors", "zip", "map", "filter", "reversed"}
    for value in (line.value for line in every(ast.Assign, root)):
        is_made = isinstance(value, ast.Call) and called(value) in makers
        if is_made or isinstance(value, ast.GeneratorExp):
            yield Repair(cause, value, {value: f"list({code(value)})"})


def method_as_a_condition(root: ast.AST) -> Iterator[Repair]:
    cause = "It names a method without calling it. Without its brackets, a method is always true."
    callees = [call.func for call in every(ast.Call, root)]
    for node in every(ast.Attribute, root):
        if node.attr.lower().endswith("empty") and node not in callees:
            yield Repair(cause, node, {node: f"{code(node)}()"})


def one_object_two_names(root: ast.AST) -> Iterator[Repair]:
    cause = "`a = b = []` makes one collection with two names. Each needs a line of its own."
    for line in every(ast.Assign, root):
        if len(line.targets) > 1:
            apart = "\n".join(f"{code(name)} = {code(line.value)}" for name in line.targets)
            yield Repair(cause, line, {line: apart})
