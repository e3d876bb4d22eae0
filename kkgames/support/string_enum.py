"""Results that a student compares with a string."""

from enum import StrEnum


class StringEnum(StrEnum):
    """Equal to its string, and shown as that string: `'N'` and not `<Direction.N: 'N'>`."""

    def __repr__(self) -> str:
        return repr(self.value)
