"""What the editor works on, undoes, saves and keeps: a draft with its title and comments."""

from typing import Any, NamedTuple

from kkgames.boards.board import notes_of
from kkgames.boards.cells import Boundary, Cell, Direction
from kkgames.boards.drafts import Draft, LevelDraft, MazeDraft, draft_of
from kkgames.boards.formats.document import Notes
from kkgames.boards.level import Level
from kkgames.boards.maze import Maze


class TitledDraft(NamedTuple):
    draft: Draft
    notes: Notes = Notes()

    @classmethod
    def of(cls, board: Level | Maze) -> "TitledDraft":
        return cls(draft_of(board), notes_of(board))

    def board(self) -> Level | Maze:
        kind = Level if isinstance(self.draft, LevelDraft) else Maze
        return kind.parse(self.notes.around(self.draft.text()))


def packed(titled: TitledDraft) -> dict[str, object]:
    """A form of it for JSON. Its text would not do, since a draft need not be valid."""
    draft = titled.draft
    state: dict[str, object] = {"notes": titled.notes, "shape": draft.shape}
    if isinstance(draft, LevelDraft):
        cells = {"gaps": draft.gaps, "kings": draft.kings, "exits": draft.exits}
        return state | {name: sorted(cells[name]) for name in cells} | {"knight": draft.knight}
    inner = [(cell, way, kind) for (cell, way), kind in draft.inner.items()]
    return state | {"inner": inner, "gap": draft.gap, "starts": (draft.theseus, draft.minotaur)}


def unpacked(state: dict[str, Any]) -> TitledDraft:
    title, above, below = state["notes"]
    notes, shape = Notes(title, tuple(above), tuple(below)), _cell(state["shape"])
    if "knight" in state:
        gaps, kings, exits = (frozenset(map(_cell, state[n])) for n in ("gaps", "kings", "exits"))
        knight = _cell(state["knight"]) if state["knight"] else None
        return TitledDraft(LevelDraft(shape, gaps, knight, kings, exits), notes)
    inner = {(_cell(cell), Direction(way)): Boundary(kind) for cell, way, kind in state["inner"]}
    gap = _cell(state["gap"][0]), Direction(state["gap"][1])
    theseus, minotaur = (_cell(start) if start else None for start in state["starts"])
    return TitledDraft(MazeDraft(shape, inner, gap, theseus, minotaur), notes)


def _cell(pair: list[int]) -> Cell:
    return pair[0], pair[1]
