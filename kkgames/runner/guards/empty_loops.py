"""A loop with nothing in it, as in `while True: pass`, for which Python reports no line."""

import dis
from functools import lru_cache
from types import CodeType

_SHORT_JUMPS_BACK = [bytes([dis.opmap["JUMP_BACKWARD"], length]) for length in (1, 2)]


@lru_cache(maxsize=256)
def empty_loops(code: CodeType) -> frozenset[int]:
    """The offsets of the instructions that jump to themselves."""
    if not any(jump in code.co_code for jump in _SHORT_JUMPS_BACK):
        return frozenset()  # Reading the instructions takes far longer than most calls.
    steps = dis.get_instructions(code)
    return frozenset(s.offset for s in steps if s.opcode in dis.hasjrel and s.argval == s.offset)
