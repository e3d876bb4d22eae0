"""The "new random board" row of both games."""

import secrets
from collections.abc import Callable

from ipywidgets import Widget

from kkgames.widgets.base import controls
from kkgames.widgets.base.view import View
from kkgames.words import say

_SIDES = (5, 7, 9, 12, 15, 21, 30)


def fresh_board_row(host: View, make: Callable[[int, int], object]) -> Widget:
    """A size and a button, which calls `make(side, seed)`. The seed is short enough to pass on."""
    size = controls.picker(say("Size"), [(f"{side} × {side}", side) for side in _SIDES], 9)
    button = host.button(
        say("New random board"), lambda: make(size.value, secrets.randbelow(100_000)), icon="dice"
    )
    return controls.row(size, button)
