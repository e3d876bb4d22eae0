"""What is said to a student: whole templates, looked up in a gettext catalogue when they are shown.

A template is a literal string at the call, which is where Babel finds it. Its placeholders have
names, and take values: numbers, cells, a user's own text. A translator may reorder them, so a
sentence is never put together from parts of sentences.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from gettext import NullTranslations

_catalogue = NullTranslations()  # English: each template stands for itself


def use_catalogue(catalogue: NullTranslations) -> None:
    """Take all that is said from now on from this catalogue."""
    global _catalogue
    _catalogue = catalogue


def translation(template: str) -> str:
    """The template in the language in use, with its placeholders still empty."""
    return _catalogue.gettext(template)


def say(template: str, /, **values: object) -> str:
    """
    >>> say("The knight jumps to {square}.", square=(2, 1))
    'The knight jumps to (2, 1).'
    """
    return translation(template).format(**values)


def say_count(one: str, many: str, count: int, /, **values: object) -> str:
    """The form of a template that goes with `count`. A language may have more than two.

    >>> say_count("{count:,} move is left.", "{count:,} moves are left.", 1200)
    '1,200 moves are left.'
    """
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def say_in(context: str, template: str, /, **values: object) -> str:
    """For a short text that English uses in two senses, which `context` tells apart.

    >>> say_in("a button that starts the steps", "Play")
    'Play'
    """
    return _catalogue.pgettext(context, template).format(**values)


@dataclass(frozen=True)
class Message:
    """A template that is kept to be said later, as in a table that is built on import.

    >>> Message("Level {number} is won.").say(number=3)
    'Level 3 is won.'
    """

    template: str

    def say(self, **values: object) -> str:
        return translation(self.template).format(**values)


def listed(names: Sequence[str]) -> str:
    """
    >>> listed(["a"]), listed(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    if len(names) < 2:
        return "".join(names)
    return say("{others} and {last}", others=", ".join(names[:-1]), last=names[-1])
