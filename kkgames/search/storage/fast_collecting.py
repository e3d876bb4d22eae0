"""`list(search)`, made quick and given limits. Nothing here changes what a search does.

Steps are taken in batches, so that no line of Python runs for each, and with the garbage collector
paused, since none of them is garbage.
"""

from collections.abc import Iterator
from itertools import islice
from math import inf
from operator import countOf, itemgetter

from kkgames.search.steps import END, TAKE, Step
from kkgames.search.storage import limits
from kkgames.search.storage.limits import Limit
from kkgames.support.collector import collector_paused
from kkgames.support.progress import progress_bar
from kkgames.words import say, say_in

_LARGEST_BATCH = 10_000  # steps between two looks at the limits


def collect(
    search: Iterator[Step], steps: list[Step], limit: int | None, watch_memory: bool
) -> Limit | None:
    """Add a search's steps to `steps`, up to its END. Return the limit that came first, if any."""
    most_expansions = inf if limit is None else limit
    expansions = used = 0
    unit = f" {say_in('the unit of a progress bar', 'steps')}"
    with collector_paused(), progress_bar(say("Searching"), unit=unit, unit_scale=True) as bar:
        while used <= limits.MOST_BYTES:
            before = len(steps)
            # A step is at most one expansion, so a batch can pass the limit only with its last.
            size = min(_LARGEST_BATCH, 100 + before // 10, most_expansions - expansions + 1)
            steps.extend(islice(search, int(size)))
            if steps[-1][0] == END:
                return None
            bar.update(size)
            if limit is not None:
                expansions += countOf(map(itemgetter(0), steps[before:]), TAKE)
            if expansions > most_expansions:
                steps.pop()
                return Limit.EXPANSIONS
            if watch_memory:
                used += limits.bytes_of(steps[before:], steps[0][1])
    return Limit.MEMORY
