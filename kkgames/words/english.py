"""Turns of phrase for text that stays in English, such as what the lecturer's commands print."""


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "move"), counted(1200, "node")
    ('1 move', '1,200 nodes')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalised(text: str) -> str:
    """With a capital first letter. `str.capitalize` would spoil "the Minotaur"."""
    return text[:1].upper() + text[1:]
