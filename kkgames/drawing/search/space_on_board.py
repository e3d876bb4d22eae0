"""A search of a space, drawn on its board: how many states each cell holds, and the current one."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np

from kkgames.boards.cells import Cell, Direction
from kkgames.drawing import palette
from kkgames.drawing.games.quest import small_things
from kkgames.drawing.legends import Entry
from kkgames.drawing.marks import Discs, Labels, Layer, Lines, Mark, Picture, Point, fit
from kkgames.drawing.search import numbers_and_routes
from kkgames.drawing.search.number_meanings import NumberMeaning
from kkgames.drawing.search.search_pictures import CURRENT, FRONTIER, TREE, SearchPictures, rings
from kkgames.drawing.search.stage import LABELS_FROM, Stage
from kkgames.drawing.shapes import arrow, centre, cross, outline, towards
from kkgames.drawing.text_width import wrapped
from kkgames.search.record import Record
from kkgames.search.spaces.space_problem import SpaceProblem
from kkgames.search.steps import Node
from kkgames.search.storage.timeline import Snapshot
from kkgames.words import say

CAPTION_HEIGHT = 2.7  # lines of text, below the board


def caption_size(large: bool) -> int:
    """In pixels."""
    return 20 if large else 13


class SpaceOnBoard(SearchPictures):
    def __init__(self, stage: Stage, record: Record, size: tuple[int, int]) -> None:
        self._font = caption_size(stage.large)
        width, height = size
        super().__init__(record, fit(stage.box, width, height - CAPTION_HEIGHT * self._font)[0])
        assert isinstance(record.problem, SpaceProblem)
        self._stage, self._space, self._width = stage, record.problem.space, width
        self._cells = list(stage.graph)
        number_of = {cell: number for number, cell in enumerate(self._cells)}
        self._points = stage.places(self._cells)
        # For each entry, the number of its cell.
        self._cell_numbers = np.array(
            [number_of[self._cell_of(state)] for state in record.timeline.nodes], dtype=np.intp
        )

    def _cell_of(self, state: Any) -> Cell:
        cell: Cell = self._space.cell(state) if self._space.cell else state
        if cell not in self._stage.graph:
            raise ValueError(
                say(
                    "cell() gave {cell} for the state {state}, but that is no (row, col) that one "
                    "can stand on in the space's board",
                    cell=repr(cell),
                    state=self.record.problem.name(state),
                )
            )
        return cell

    def at(self, snapshot: Snapshot, extra: Layer = (), *, action: bool = True) -> Picture:
        stage, points, labelled = self._stage, self._points, self.scale >= LABELS_FROM
        waiting, done = (
            np.bincount(self._cell_numbers[entries], minlength=len(points))
            for entries in (snapshot.frontier, snapshot.finished)
        )
        counts = waiting + done
        current = points[self._cell_numbers[[] if snapshot.current is None else [snapshot.current]]]
        shades = numbers_and_routes.bands(counts.tolist())
        under = [
            stage.fill(points[(counts > 0) & (shades == shade)], blue)
            for shade, blue in enumerate(numbers_and_routes.BLUES)
        ]
        under += [stage.fill(points[waiting > 0], FRONTIER), stage.fill(current, CURRENT)]
        if stage.board is not None:  # The colours would hide its exits.
            under += [m for cell in sorted(stage.board.goals) for m in outline(cell, palette.EXIT)]
        line, ended = self._line(snapshot), snapshot.step == self.record.length - 1
        way = [centre(self._cell_of(state)) for state in line]
        width = max(0.08, 2 / self.scale)
        colour = palette.ROUTE if ended else TREE
        under += (
            [Lines([way], palette.WHITE, width * 1.7), Lines([way], colour, width)] if way else []
        )
        if labelled:
            token = numbers_and_routes.TOKEN
            under.append(Discs(points[counts > 0], token, palette.faded(palette.WHITE, 0.85)))
            under += rings(points[waiting > 0], current, token)
            if ended:
                under.append(Discs(way, token, palette.WHITE, palette.ROUTE, 0.07))
            numbers = zip(points[counts > 0].tolist(), counts[counts > 0].tolist(), strict=True)
            texts = [(x, y, _brief_count(count)) for (x, y), count in numbers]
            under += numbers_and_routes.number_marks(stage, texts)
        start = self.record.problem.start
        over = [
            *extra,
            *(self._looks(snapshot) if action and labelled else ()),
            *numbers_and_routes.end_marks(stage, self._cell_of(start), (), self.scale),
            *self._things_held(line if line and not ended else [start]),
        ]
        picture = stage.picture(under, over, self.scale)
        state = self.record.problem.name((line or [start])[-1])
        if not line:
            return self._captioned(picture, say("Start: {state}", state=state))
        if ended:
            return self._captioned(picture, say("Goal: {state}", state=state))
        return self._captioned(picture, say("Now: {state}", state=state))

    def _line(self, snapshot: Snapshot) -> list[Any]:
        """The states from the start to the current one, or at the end the route."""
        timeline = self.record.timeline
        if snapshot.step == self.record.length - 1:
            return self.record.path or []
        entries = [] if snapshot.current is None else timeline.line_to(snapshot.current)
        return [timeline.nodes[entry] for entry in entries]

    def _looks(self, snapshot: Snapshot) -> list[Mark]:
        marks: list[Mark] = []
        for look in self.record.focus(snapshot.step).looks:
            here, there = centre(self._cell_of(look.node)), centre(self._cell_of(look.near))
            if here != there:
                colour = palette.RED if look.useful else palette.MUTED
                marks += arrow(towards(here, there, 0.27), towards(there, here, 0.25), colour)
        return marks

    def _things_held(self, line: list[Any]) -> list[Mark]:
        """A quest's things as this way leaves them, or else the cells that its last state holds."""
        if self._space.quest:
            return small_things(self._space.quest, [self._cell_of(state) for state in line])
        return _coins(self._other_cells(line[-1]), self.scale)

    def _other_cells(self, state: Any) -> list[Cell]:
        """The cells that a state holds besides its own, such as the coins that are left."""
        cells = list(self._cells_in(state))
        if self._cell_of(state) in cells:
            cells.remove(self._cell_of(state))
        return sorted(set(cells))

    def _cells_in(self, value: Any) -> Iterator[Cell]:
        if is_dataclass(value):
            value = tuple(getattr(value, part.name) for part in fields(value) if part.compare)
        if isinstance(value, tuple) and value in self._stage.graph:
            if not any(isinstance(part, bool) for part in value):  # (True, False) equals (1, 0)
                yield value
        elif isinstance(value, tuple | frozenset):
            for part in value:
                yield from self._cells_in(part)

    def _captioned(self, picture: Picture, text: str) -> Picture:
        left, top, width, height = picture.box
        size, full_width = self._font / self.scale, self._width / self.scale
        lines = wrapped(text, self._width, self._font, most_lines=2)
        middle = left + width / 2
        items = [(middle, top + height + (0.5 + 1.2 * n) * size, t) for n, t in enumerate(lines)]
        *layers, last = picture.layers
        return replace(
            picture,
            box=(middle - full_width / 2, top, full_width, height + CAPTION_HEIGHT * size),
            layers=[*layers, [*last, Labels(items, size, palette.INK)]],
        )

    def spot_at(self, point: Point, snapshot: Snapshot) -> Node | None:
        return self._state_in(self._stage.spot_at(*point), snapshot)

    def _state_in(self, cell: Any, snapshot: Snapshot) -> Node | None:
        """The newest of a cell's states, or else the first that it will get."""
        if cell not in self._stage.graph:
            return None
        timeline = self.record.timeline
        entries = np.flatnonzero(self._cell_numbers == self._cells.index(cell)).tolist()
        born = [entry for entry in entries if timeline.put_at[entry] <= snapshot.step]
        state: Node = timeline.nodes[born[-1] if born else entries[0]] if entries else None
        return state

    def beside(self, spot: Node, direction: Direction, snapshot: Snapshot) -> Node:
        cell: Any = self._cell_of(spot)
        while (following := self._stage.beside(cell, direction)) != cell:
            cell = following
            if (state := self._state_in(cell, snapshot)) is not None:
                return state
        return spot

    def ring(self, spot: Node, colour: str, snapshot: Snapshot) -> list[Mark]:
        return self._stage.ring(self._cell_of(spot), colour)

    def cross_out(self, spot: Node, snapshot: Snapshot) -> list[Mark]:
        return cross(centre(self._cell_of(spot)), 0.2)

    def numbers_mean(self) -> NumberMeaning | None:
        if self.scale < LABELS_FROM:
            return None
        return NumberMeaning(say("states in the cell"), say("showing states in the cell"))

    def legend(self) -> list[Entry]:
        entries = self.short_legend()
        entries.append((say("way here"), [Lines([[(0, 0.5), (1, 0.5)]], TREE, 0.2)]))
        if not self._space.quest and self._other_cells(self.record.problem.start):
            entries.append((say("held in the state"), [_coin((0.5, 0.5), 0.36)]))
        return entries + self.legend_of_numbers()


def _coins(cells: list[Cell], scale: float) -> list[Mark]:
    """In a corner, clear of the cell's number."""
    corner = 0.27 if scale >= LABELS_FROM else 0
    return [_coin((x + corner, y + corner), max(0.19, 4 / scale)) for x, y in map(centre, cells)]


def _coin(at: Point, radius: float) -> Mark:
    return Discs([at], radius, palette.GOLD, palette.BROWN, radius / 3.5)


def _brief_count(count: int) -> str:
    return str(count) if count < 1000 else f"{count // 1000}k"
