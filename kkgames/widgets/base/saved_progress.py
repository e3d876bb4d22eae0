"""A player's progress, kept in their browser and offered back when the cell has run again."""

import json
from collections.abc import Callable
from typing import Any

from kkgames.widgets.base import controls, lifetime
from kkgames.widgets.base.view import View


class SavedProgress:
    """The host shows `box`, and calls `render` last in its own.

    `pack()` gives the host's state as lists, dictionaries, text and numbers, and `unpack(state)`
    returns to it. A state is offered only to a widget in the same cell with the same `subject`.
    """

    def __init__(
        self,
        host: View,
        subject: str,
        offer: str,
        pack: Callable[[], object],
        unpack: Callable[[Any], object],
    ) -> None:
        self._page, self._pack, self._unpack = host.page, pack, unpack
        self._at_first: str | None = None
        self.box = controls.row(host.button(offer, self._bring_back, icon="history"))
        self.box.add_class("kk-offer")
        host.watch(host.page, name="earlier")
        if host.page.place:
            host.page.storage_key = f"kkgames-{lifetime.digest(host.page.place, subject)}"

    def _bring_back(self) -> None:
        earlier, self._page.earlier = self._page.earlier, ""
        if earlier:
            self._unpack(json.loads(earlier))

    def render(self) -> None:
        page = self._page
        if page.storage_key:
            state = json.dumps(self._pack())
            self._at_first = self._at_first or state
            page.progress = "" if state == self._at_first else state
        controls.show(self.box, bool(page.earlier) and page.earlier != self._at_first)
