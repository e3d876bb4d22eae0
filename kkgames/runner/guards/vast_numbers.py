"""A number that is squared again and again takes hours for one line, long before memory ends."""

from itertools import islice
from types import FrameType

_MOST_BITS = 100_000


def has_a_vast_number(frame: FrameType) -> bool:
    """Whether any variable that the frame can use holds one."""
    values = [*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)]
    return any(map(_holds_a_vast_number, values))


def _holds_a_vast_number(value: object) -> bool:
    """A glance: at the value itself, or at the first and last things in it."""
    inside: list[object] = []
    if type(value) is list or type(value) is tuple:
        inside = [*value[:2], *value[-2:]]
    elif type(value) is dict:
        inside = [*islice(value.values(), 2), *islice(reversed(value.values()), 2)]
    return any(type(x) is int and x.bit_length() > _MOST_BITS for x in [value, *inside])
