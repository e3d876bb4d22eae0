"""How the explorer shares its room between the board and the panels that were chosen."""

from collections.abc import Set
from dataclasses import dataclass
from html import escape

from kkgames.drawing.search.search_pictures import SearchPictures
from kkgames.search.explain.listing import code_place
from kkgames.search.record import Record
from kkgames.search.storage.timeline import Snapshot
from kkgames.widgets.search import panels
from kkgames.widgets.search.code_panel import code_html
from kkgames.words import say


@dataclass(frozen=True)
class ExplorerLayout:
    """All of it fits a window of 1366×650, or if `large` a projector's 1280×720."""

    shown: Set[str]
    large: bool

    @property
    def _rows_taken(self) -> int:
        """The lines of a projector's text that go above and below the board."""
        rows = {"settings": 3, "legend": 2}
        return sum(count for panel, count in rows.items() if panel in self.shown)

    @property
    def board_room(self) -> tuple[int, int]:
        roomy = "code" not in self.shown
        if self.large:
            return 640 if roomy else 420, min(500, 560 - 33 * self._rows_taken)
        return 620 if roomy else 384, 366

    def _heights(self, has_frontier: bool) -> tuple[int, int]:
        """The rows of the frontier or of the variables, and the lines of code."""
        both = {"frontier", "code"} <= self.shown
        if not self.large:
            if has_frontier:
                return 13, 23
            return (6, 15) if both else (19, 21)
        lost = max(self._rows_taken - 2, 0)
        if both and has_frontier:  # which then takes one line
            return 1, 7 - lost if "counts" in self.shown else 9 - lost
        if both:  # one above the other
            return 3 - lost // 2, 6 - lost
        return (6 if has_frontier else 8) - lost, 9 - lost

    def html(self, pictures: SearchPictures, snapshot: Snapshot) -> str:
        record = pictures.record
        rows, lines = self._heights(record.algorithm is not None)
        counts = panels.counts(record, snapshot) if "counts" in self.shown else ""
        code = _code(record, snapshot.step, lines) if "code" in self.shown else ""
        if "legend" not in self.shown and (meaning := pictures.numbers_mean()):
            note = say("In the picture: {label}", label=meaning.label)
            counts += f'<div class="kk-note">{escape(note)}</div>'
        if "frontier" not in self.shown:
            return f"{code}{counts}"
        if record.algorithm is None:
            return f"{code}{panels.variables(record, snapshot.step, rows)}{counts}"
        if self.large and code:  # Side by side, the code would have too little width to be read.
            return f"{code}{panels.frontier_in_a_line(record, snapshot)}{counts}"
        frontier = panels.frontier(record, snapshot, rows)
        if self.large:
            return f'{counts}<div class="kk-abreast"><div>{frontier}</div></div>'
        return f'<div class="kk-abreast"><div>{counts}{frontier}</div>{code}</div>'


def _code(record: Record, step: int, height: int) -> str:
    if place := code_place(record, step):
        return code_html(place, height)
    note = say("The source of {function} is not known.", function=record.title)
    return f'<p class="kk-note">{escape(note)}</p>'
