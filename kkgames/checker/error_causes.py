"""What one of Python's errors usually means, in more words than Python spends on it."""

import re
from collections import deque

import networkx as nx

from kkgames.runner.budget import CallResult

_METHODS = {"append", "add", "popleft", "appendleft", "push", "put", "empty", "extend", "get"}
_METHODS |= {"pop", "sort", "reverse", "remove", "items", "insert"}
_NUMBER_FROM_EDGE = '`graph[a][b]` is a dictionary. The number is `graph[a][b]["weight"]`.'
_NO_LIST = (
    "It treats a set, a view or an iterator as a list, but those have no order to index, shuffle "
    "or choose from. `list(...)` makes a list of one."
)

# Python's message is all that tells these errors apart.
_BY_MESSAGE = {
    r"TypeError: .*unhashable": (
        "It uses a list, a set or a dictionary as a key, or as a member of a set. Only what "
        "cannot change will do, such as a tuple."
    ),
    r"TypeError: .*'(method|builtin_function_or_method)' object": (
        "It names a method without calling it: the brackets are missing, or square."
    ),
    r"TypeError: .*object is not callable": (
        "It puts round brackets after something that is no function."
    ),
    r"TypeError: '(set|\w*iterator|dict_\w+|generator)' object is not subscriptable": _NO_LIST,
    r"TypeError: object of type '(\w*iterator|generator)' has no len": _NO_LIST,
    r"TypeError: Population must be a sequence": _NO_LIST,
    r"TypeError: can only concatenate (list|tuple) \(not .(list|tuple)": (
        "`+` joins two lists or two tuples, but not one of each. A node is a tuple: to add one to "
        "a route, put it in a list first."
    ),
    r"TypeError: .*(missing \d+ required|takes .* positional|multiple values for argument)": (
        "A call does not give a function the arguments that its `def` asks for."
    ),
    r"TypeError: '[<>]=?' not supported .*'NoneType'": (
        "It compares a value with `None`. Either a best so far starts as `None`, or a function "
        "that should give the value ends without a `return`."
    ),
    r"TypeError: '[<>]=?' not supported .*('tuple' and '(int|float)'|'(int|float)' and 'tuple')": (
        "It compares a number with a tuple: a pair or a node stands where a value is expected."
    ),
    r"(ValueError: .* values to unpack|TypeError: cannot unpack)": (
        "The names on the left do not match what is taken apart. Put in and take out entries of "
        "one shape, and mind that a node is itself a pair."
    ),
    r"RuntimeError: .*during iteration": (
        "It changes a collection while a loop goes through it. Loop over a copy."
    ),
    r"NetworkXError: The node .* is not in the graph": (
        "It removes or asks about a node that the graph does not have, or no longer has."
    ),
}


def error_cause(outcome: CallResult) -> str:
    error = outcome.error
    if isinstance(error, UnboundLocalError):
        return "It reads a variable before any line has given it a value in this call."
    if isinstance(error, NameError):
        return "It uses a name that nothing has defined: misspelt, or from a cell that has not run."
    if isinstance(error, AttributeError):
        return _why_no_attribute(error)
    if isinstance(error, TypeError) and _does_sums_with_an_edge(outcome):
        return _NUMBER_FROM_EDGE
    if isinstance(error, KeyError | TypeError) and _chooses_from_a_view(outcome):
        return _NO_LIST
    fitting = (cause for words, cause in _BY_MESSAGE.items() if re.match(words, outcome.error_text))
    return next(fitting, "")


def _why_no_attribute(error: AttributeError) -> str:
    if isinstance(error.obj, list | set | dict | deque) and error.name in _METHODS:
        return (
            "It calls a method of another kind of collection: a list has `append`, a set has "
            "`add`, and a `deque` has `popleft`. `{}` makes a dictionary."
        )
    if isinstance(error.obj, tuple) and error.name in _METHODS:
        return "It treats a tuple, such as a node, as if it were a list. A tuple cannot change."
    if isinstance(error.obj, nx.Graph) or type(error.obj).__module__.startswith("kkgames."):
        return "It asks a graph or a game for something by a name that it does not have."
    return ""


def _does_sums_with_an_edge(outcome: CallResult) -> bool:
    on_a_dictionary = "unsupported operand" in outcome.error_text and "'dict'" in outcome.error_text
    ways_to_an_edge = ("Graph.__getitem__", "get_edge_data", "EdgeView.__getitem__", "Graph.adj")
    return on_a_dictionary and any(name.endswith(ways_to_an_edge) for name in outcome.called)


def _chooses_from_a_view(outcome: CallResult) -> bool:
    """`rng.choice(graph.nodes)` looks up a number as if it were a node."""
    text = outcome.line.text if outcome.line else ""
    return bool(
        re.search(r"\.(choice|shuffle)\(\w+(\.nodes|\.edges|\[\w+\])?(\(\))?\)", text)
    ) and any(
        "View.__getitem__" in name or name.endswith("Graph.__getitem__") for name in outcome.called
    )
