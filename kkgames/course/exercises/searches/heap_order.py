"""A heap that has lost its order spoils a route only now and then, so it is watched for itself."""

import re
from types import FrameType
from typing import Any

from kkgames.checker.cases import Trip
from kkgames.checker.failure import Failure, shown
from kkgames.course.exercises.searches.probes import Search
from kkgames.runner.budget import SourceLine, source_line
from kkgames.search.costs import is_cheaper, is_number
from kkgames.search.heuristics import zero

_SPOILED = (
    "Its heap is out of order. A list stays a heap only while it is changed by `heappush` and "
    "`heappop` alone. Leave an old entry where it is and push a new one, or call `heapify`."
)


def keeps_heap_in_order(search: Search, trip: Trip) -> None:
    found: list[tuple[Any, Any, SourceLine]] = []

    def on_line(frame: FrameType) -> None:
        if found or "heappop" not in frame.f_code.co_names:
            return
        line = source_line(frame.f_code, frame.f_lineno)
        pop = re.search(r"heappop\((\w+)\)", line.text)
        if pop and "heapify" not in line.text:
            priorities = _priorities(frame.f_locals.get(pop[1]))
            if priorities and is_cheaper(min(priorities), priorities[0]):
                found.append((priorities[0], min(priorities), line))

    guess = trip.guess(trip.board) if trip.guess else zero
    search.on(trip.board.graph.copy(), trip.start, trip.goal, guess, on_line)
    if found:
        taken, least, line = found[0]
        observed = (
            f"Its route is right only by luck: `heappop` hands it an entry at {shown(taken)}, "
            f"while one at {shown(least)} waits."
        )
        raise Failure(observed, _SPOILED, suspect=line)


def _priorities(heap: object) -> list[float]:
    """The number that each entry begins with. Nothing for entries of any other form."""
    if type(heap) is not list:
        return []
    firsts = [entry[0] if type(entry) in (tuple, list) and entry else None for entry in heap]
    numbers = [first for first in firsts if first is not None and is_number(first)]
    return numbers if len(numbers) == len(heap) else []
