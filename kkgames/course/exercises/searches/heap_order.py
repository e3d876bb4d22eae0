"""A heap that has lost its order spoils a route only now and then, so it is watched for itself."""

from kkgames.checker.cases import Trip
from kkgames.checker.failure import Failure, shown
from kkgames.checker.watching import searches
from kkgames.course.exercises.searches.probes import Search
from kkgames.search.heuristics import zero

_SPOILED = (
    "Its heap is out of order. A list stays a heap only while it is changed by `heappush` and "
    "`heappop` alone. Leave an old entry where it is and push a new one, or call `heapify`."
)


def keeps_heap_in_order(search: Search, trip: Trip) -> None:
    guess = trip.guess(trip.board) if trip.guess else zero
    graph = trip.board.graph.copy()
    _, found = search.watched_by(searches.spoiled_heap, graph, trip.start, trip.goal, guess)
    if found:
        taken, least, line = found[0]
        observed = (
            f"Its route is right only by luck: `heappop` hands it an entry at {shown(taken)}, "
            f"while one at {shown(least)} waits."
        )
        raise Failure(observed, _SPOILED, suspect=line)
