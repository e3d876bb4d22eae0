"""Random levels: a landscape with lakes for gaps, kings on it, and a knight far from its exit.

Where that route is shorter than was asked for, it is lengthened at its ends, and the landscape is
laid again around it, square by square, leaving out whatever would be a short cut.
"""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from kkgames.boards.cells import KNIGHT_JUMPS, Cell, Shape, guarded_by, knight_moves
from kkgames.boards.formats.document import Document
from kkgames.boards.formats.level_text import level_text
from kkgames.boards.generators.seeded_random import (
    Seed,
    SeededRandom,
    board_shape,
    share,
    whole_number,
)
from kkgames.boards.level import Level, level_from
from kkgames.support.progress import progress
from kkgames.words import say

_CELLS_PER_KING = 45
# Effort is counted in cells and not timed, so that a seed gives one answer on any machine.
_EFFORT = 30_000
_MOST_TRIES = 400
_EFFORT_TO_CHOOSE = 800


class _Candidate(NamedTuple):
    squares: set[Cell]
    kings: list[Cell]
    route: list[Cell]
    reach: int = 0  # how many squares the knight can get to


def generate_level(
    rows: int,
    cols: int,
    *,
    seed: Seed = None,
    kings: int | None = None,
    gaps: float = 0.2,
    min_distance: int = 1,
) -> Level:
    """A new level that can be won. The same arguments and `seed` give the same on every machine.

    `kings` is their number, by default about one for 45 cells. `gaps` is the share of cells that
    have no square. The shortest route is as long as the board readily allows, and never shorter
    than `min_distance`. A `ValueError` says why a request cannot be met.

    >>> level = generate_level(8, 8, seed="s1234567", kings=2, min_distance=9)
    >>> len(level.kings), level.distance() >= 9
    (2, True)
    """
    shape = rows, cols = board_shape(rows, cols)
    cells = rows * cols
    squares = cells - round(share("gaps", gaps) * cells)
    kings = round(cells / _CELLS_PER_KING) if kings is None else whole_number("kings", kings, 0)
    min_distance = whole_number("min_distance", min_distance, 1)
    _check_request(shape, squares, kings, min_distance)

    chance = SeededRandom(seed)
    tries = range(min(_MOST_TRIES, max(2, _EFFORT // cells)))
    candidates = (
        _candidate(
            shape, squares, kings, min_distance, chance, in_a_corner=2 * number >= len(tries)
        )
        for number in progress(tries, say("Looking for a level"))
    )
    choices = islice(filter(None, candidates), min(12, max(1, _EFFORT_TO_CHOOSE // cells)))
    # A long route is dull where it is the only way to go, so room to stray counts as much.
    best = max(choices, key=lambda candidate: len(candidate.route) * candidate.reach, default=None)
    if best is None:
        raise ValueError(
            say(
                "found no {rows}×{cols} level with kings={kings}, gaps={gaps:g} and "
                "min_distance={min_distance}: ask for a shorter route, fewer kings or a larger "
                "board. A long route needs many gaps, to block the short cuts",
                rows=rows,
                cols=cols,
                kings=kings,
                gaps=gaps,
                min_distance=min_distance,
            )
        )
    text = level_text(shape, best.squares, best.route[0], best.kings, best.route[-1:])
    return level_from(Document.of(text))


def _check_request(shape: Shape, squares: int, kings: int, min_distance: int) -> None:
    rows, cols = shape
    if min(shape) < 2 or max(shape) < 3:
        raise ValueError(
            say(
                "a knight cannot move on a {rows}×{cols} board: it needs 2×3 or more",
                rows=rows,
                cols=cols,
            )
        )
    if squares < kings + min_distance + 1:
        raise ValueError(
            say(
                "the gaps leave {squares} of the {rows}×{cols} board's squares, but kings={kings} "
                "and min_distance={min_distance} need {needed} or more",
                squares=squares,
                rows=rows,
                cols=cols,
                kings=kings,
                min_distance=min_distance,
                needed=kings + min_distance + 1,
            )
        )


def _candidate(
    shape: Shape,
    count: int,
    king_count: int,
    min_distance: int,
    chance: SeededRandom,
    *,
    in_a_corner: bool,
) -> _Candidate | None:
    """One try at a level of `count` squares."""
    ground = _highest_first(shape, chance)
    squares = ground[:count]
    # Kings together in a corner leave more room, for a request that cannot be met otherwise.
    kings = (
        sorted(squares, key=max)[:king_count]
        if in_a_corner
        else _spread(squares, king_count, chance)
    )
    zone = {cell for king in kings for cell in guarded_by(king)}
    safe = [cell for cell in squares if cell not in zone]
    if not safe:
        return None
    route, reach = _long_route(safe, chance)
    if len(route) > min_distance:
        return _Candidate(set(squares), kings, route, reach)

    # A route lengthened at one end is turned round and lengthened at the other.
    allowed = set(ground) - zone
    for length in (len(route) + min_distance + 1) // 2, min_distance + 1:
        route = _lengthened(route[::-1], length, allowed, chance)
    if len(route) <= min_distance:
        return None
    laid = {*route, *kings}
    others = _without_short_cuts([cell for cell in ground if cell not in laid], route, zone)
    laid.update(islice(others, count - len(laid)))
    if len(laid) < count:
        return None
    return _Candidate(laid, kings, route, len(_parents(route[0], laid - zone)))


def _highest_first(shape: Shape, chance: SeededRandom) -> list[Cell]:
    """The cells of a hilly landscape whose left mirrors its right. The low ground is the gaps."""
    rows, cols = shape
    half = (cols + 1) // 2
    heights = [[chance.below(500) for _ in range(half)] for _ in range(rows)]
    for scale in sorted({2, max(2, min(shape) // 8)}):
        knots = [
            [chance.below(1000) for _ in range(half // scale + 2)] for _ in range(rows // scale + 2)
        ]
        for row in progress(range(rows), say("Shaping the board")):
            index, down = divmod(row, scale)
            pairs = zip(knots[index], knots[index + 1], strict=True)
            line = [upper * (scale - down) + lower * down for upper, lower in pairs]
            for col in range(half):
                index, right = divmod(col, scale)
                blend = line[index] * (scale - right) + line[index + 1] * right
                heights[row][col] += blend // scale**2
    cells = ((row, col) for row in range(rows) for col in range(cols))
    return sorted(cells, key=lambda cell: -heights[cell[0]][min(cell[1], cols - 1 - cell[1])])


def _spread(squares: list[Cell], count: int, chance: SeededRandom) -> list[Cell]:
    """Squares for kings, with zones that do not overlap for as long as there is room."""
    apart: list[Cell] = []
    spare: list[Cell] = []
    guarded: set[Cell] = set()
    for square in chance.shuffled(squares):
        if len(apart) == count:
            break
        if guarded.isdisjoint(zone := guarded_by(square)):
            apart.append(square)
            guarded.update(zone)
        else:
            spare.append(square)
    return (apart + spare)[:count]


def _parents(start: Cell, safe: Collection[Cell]) -> dict[Cell, Cell]:
    """Breadth-first search. The keys are the squares in reach, from the nearest to the furthest."""
    parents, queue = {start: start}, [start]
    for cell in progress(queue, say("Finding a route"), total=len(safe)):
        for down, right in KNIGHT_JUMPS:
            there = cell[0] + down, cell[1] + right
            if there in safe and there not in parents:
                parents[there] = cell
                queue.append(there)
    return parents


def _long_route(safe: list[Cell], chance: SeededRandom) -> tuple[list[Cell], int]:
    """A shortest route between two squares far apart, and the number of squares in its reach."""
    allowed = set(safe)
    unseen = set(safe)
    largest: list[Cell] = []
    for cell in chance.shuffled(safe):
        if len(unseen) <= len(largest):
            break
        if cell in unseen:
            component = list(_parents(cell, allowed))
            unseen.difference_update(component)
            largest = max(largest, component, key=len)
    # The square furthest from any other is near one end of the longest route there is.
    exit = largest[-1]
    parents = _parents(exit, allowed)
    route = [next(reversed(parents))]
    while route[-1] != exit:
        route.append(parents[route[-1]])
    return route, len(largest)


def _lengthened(
    route: list[Cell], length: int, allowed: set[Cell], chance: SeededRandom
) -> list[Cell]:
    """The route grown at its end towards `length` squares, never coming within a move of itself."""
    route, longest = list(route), route
    fixed, taken, dead = len(route), set(route), set()
    while fixed <= len(route) < length:
        onward = [
            cell
            for cell in knight_moves(route[-1])
            if cell in allowed
            and cell not in taken
            and cell not in dead
            and sum(there in taken for there in knight_moves(cell)) == 1
        ]
        if onward:
            # A square with few neighbours has few short cuts to block.
            cell = min(chance.shuffled(onward)[:3], key=lambda cell: _degree(cell, allowed))
            route.append(cell)
            taken.add(cell)
        else:
            if len(route) > len(longest):
                longest = list(route)
            dead.add(route[-1])
            taken.remove(route.pop())
    return max(route, longest, key=len)


def _degree(cell: Cell, allowed: set[Cell]) -> int:
    return sum(there in allowed for there in knight_moves(cell))


def _without_short_cuts(cells: list[Cell], route: list[Cell], zone: set[Cell]) -> Iterator[Cell]:
    """Lay `cells` in turn, and yield those that leave `route` a shortest one."""
    length = len(route) - 1
    from_start = {cell: moves for moves, cell in enumerate(route)}
    from_exit = {cell: length - moves for cell, moves in from_start.items()}
    for cell in progress(cells, say("Laying squares")):
        if cell not in zone:
            around = [there for there in knight_moves(cell) if there in from_start]
            # Any distance of `length` or more is too far to matter, so it may stand for "no way".
            before = 1 + min(map(from_start.__getitem__, around), default=length)
            after = 1 + min(map(from_exit.__getitem__, around), default=length)
            if before + after < length:
                continue
            _lower(from_start, cell, before)
            _lower(from_exit, cell, after)
        yield cell


def _lower(distances: dict[Cell, int], cell: Cell, distance: int) -> None:
    """Give a new square its distance, and pass on what that saves the others."""
    distances[cell] = distance
    queue = [cell]
    for here in queue:
        for there in knight_moves(here):
            if distances.get(there, 0) > distances[here] + 1:
                distances[there] = distances[here] + 1
                queue.append(there)
