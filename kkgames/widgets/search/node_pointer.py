"""Pointing at a node of a search by mouse, finger or keyboard."""

from collections.abc import Callable

from kkgames.drawing import palette
from kkgames.drawing.marks import Mark
from kkgames.drawing.search.search_pictures import SearchPictures
from kkgames.search.steps import Node
from kkgames.search.storage.timeline import Snapshot
from kkgames.widgets.base.cursor import ARROWS


class Pointer:
    """Like a `Cursor`, but for the nodes of any graph as well as the cells of a board."""

    def __init__(self, announce: Callable[[Node], object]) -> None:
        self.spot: Node | None = None
        self._announce = announce

    def move(self, arrow: str, home: Node, pictures: SearchPictures, snapshot: Snapshot) -> None:
        """Act on an arrow key. An unseen pointer sets out from `home`."""
        here = home if self.spot is None else self.spot
        self.spot = pictures.beside(here, ARROWS[arrow], snapshot)
        self._announce(self.spot)

    def marks(self, pictures: SearchPictures, snapshot: Snapshot) -> list[Mark]:
        return [] if self.spot is None else pictures.ring(self.spot, palette.BLUE, snapshot)
