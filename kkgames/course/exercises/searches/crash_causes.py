"""Why a search crashed, told from the error and from what the search was doing."""

import dis
import traceback

from kkgames.checker.cases import Trip
from kkgames.course.exercises.searches.following import Followed
from kkgames.runner.budget import CallResult
from kkgames.search.costs import is_number


def is_raised_on_purpose(outcome: CallResult) -> bool:
    """Whether the error comes from a `raise` or an `assert` of the student's own."""
    place = outcome.error.__traceback__ if outcome.error else None
    if place is None or outcome.line is None:
        return False
    while place.tb_next:
        place = place.tb_next
    code = place.tb_frame.f_code
    raises = dis.opname[code.co_code[place.tb_lasti]] == "RAISE_VARARGS"
    return raises and code.co_filename == outcome.line.filename


def why_it_crashed(trip: Trip, outcome: CallResult, run: Followed) -> str:
    error = outcome.error
    if isinstance(error, KeyError) and error.args:
        return _why_this_key(trip, error.args[0], _is_from_networkx(error), run)
    if not isinstance(error, TypeError | ValueError):
        return ""
    # Python's message is all that tells these errors apart.
    if trip.guess and "heuristic()" in outcome.error_text:
        return "The heuristic takes two arguments: `heuristic(node, goal)`."
    if "not supported between instances" in outcome.error_text and "heap" in _text_of(outcome):
        return (
            "The heap has to compare two entries, and cannot. Where their costs tie it goes on to "
            "the next item, so that has to be something that `<` works on, such as a node."
        )
    return ""


def _text_of(outcome: CallResult) -> str:
    return outcome.line.text if outcome.line else ""


def _is_from_networkx(error: BaseException) -> bool:
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return str(frame.f_globals.get("__name__")).startswith("networkx.")


def _why_this_key(trip: Trip, key: object, in_graph: bool, run: Followed) -> str:
    graph = trip.board.graph
    if key is None and run.parents.get(trip.start, trip.start) is None and not in_graph:
        return "It follows the parents one step too far: `None` only marks the start."
    if is_number(key) and in_graph:
        return (
            "It takes a number for a node. A node is a tuple, so unpacking one, or taking an "
            "entry of the frontier apart in the wrong order, leaves a number."
        )
    if type(key) is tuple and key not in graph and any(part in graph for part in key):
        return "It takes a whole entry of the frontier for a node. Take the entry apart first."
    if key == trip.start and not in_graph:
        return "It looks the start up in a dictionary that has no entry for it."
    expanded = [expansion.node for expansion in run.expansions]
    if expanded and key in graph and key in graph[expanded[-1]] and not in_graph:
        return (
            "It looks a node up in a dictionary that has no entry for it yet. Either that is "
            "never written, or a new node has to be told from a known one first."
        )
    return ""
