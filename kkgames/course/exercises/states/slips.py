"""The crashes that come of a state which can change."""

from kkgames.checker.failure import Failure
from kkgames.course.exercises.states.ledger import UNHASHABLE

IN_PLACE = (
    "It changes a state in place, but the search still needs the old one. Make a new value for "
    "each move: `things - {cell}` is a new set, and leaves `things` as it was."
)


def cause_of_crash(failure: Failure) -> str:
    error = failure.outcome.error if failure.outcome else None
    if isinstance(error, AttributeError) and isinstance(error.obj, frozenset | tuple):
        changers = "add", "append", "discard", "pop", "remove", "update"
        return IN_PLACE if error.name in changers else ""
    # Python has no type of error for this, only its wording.
    return UNHASHABLE if isinstance(error, TypeError) and "hashable" in str(error) else ""
