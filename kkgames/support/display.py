"""How boards, searches and games get their pictures, though they know nothing of drawing.

`kkgames/__init__.py` registers the functions that draw, each by its name, as "module:function".
A function is imported when it is first needed, so a script that shows nothing never loads it.
"""

from pkgutil import resolve_name
from typing import Any

_registered: dict[str, str] = {}


def register(*, still: str, plot: str) -> None:
    _registered.update(still=still, plot=plot)


def still(thing: object) -> dict[str, str]:
    """The MIME bundle with which a notebook shows `thing`."""
    bundle: dict[str, str] = resolve_name(_registered["still"])(thing)
    return bundle


def plot(*arguments: object) -> Any:
    """The matplotlib axes with a tournament's standings on them."""
    return resolve_name(_registered["plot"])(*arguments)
