"""Random mazes: a spanning tree, a few more openings for loops, then low walls and holes.

The work is done on the maze's lattice laid out as one list, so that a cell or a boundary is an
index, and the boundary between two cells is the mean of theirs.
"""

from collections.abc import Iterator

from kkgames.boards.cells import centre_of
from kkgames.boards.formats.document import Document
from kkgames.boards.formats.lattice import spot_of
from kkgames.boards.generators.seeded_random import Seed, SeededRandom, board_shape, share
from kkgames.boards.maze import Maze, maze_from
from kkgames.support.progress import progress
from kkgames.words import say

# A random walk needs about n² steps to get n cells far.
_MAX_UNIFORM_SIDE = 2000


def generate_maze(
    rows: int,
    cols: int,
    *,
    seed: Seed = None,
    loops: float = 0.15,
    low_walls: float = 0.12,
    holes: float = 0.08,
    texture: str = "corridors",
) -> Maze:
    """A new maze. The same arguments and `seed` give the same maze on every machine.

    `loops` is the share of a spanning tree's inner walls that are opened: 0 leaves a tree.
    `low_walls` and `holes` are shares of the boundaries that can be crossed. The `texture` is
    "corridors" (long and winding) or "uniform" (every spanning tree is as likely as any other).

    >>> maze = generate_maze(5, 8, seed="s1234567", loops=0)
    >>> len(maze.graph), maze.graph.number_of_edges()
    (40, 39)
    """
    rows, cols = board_shape(rows, cols)
    loops, low_walls = share("loops", loops), share("low_walls", low_walls)
    holes = share("holes", holes)
    _check_request(rows, cols, low_walls + holes, texture)
    chance, lattice = SeededRandom(seed), _FlatLattice(rows, cols)

    tree = _TEXTURES[texture](lattice, chance)
    openings = list(progress(tree, say("Digging the maze"), total=rows * cols - 1))
    for opening in openings:
        lattice.signs[opening] = " "
    openings += _open_loops(lattice, chance, loops)
    low, holed = round(low_walls * len(openings)), round(holes * len(openings))
    for opening, sign in zip(chance.shuffled(openings), "~" * low + "o" * holed, strict=False):
        lattice.signs[opening] = sign
    lattice.signs[_choose_gap(lattice, chance)] = " "
    return maze_from(Document(lattice.lines()))


def _check_request(rows: int, cols: int, obstacles: float, texture: str) -> None:
    if rows * cols < 2:
        raise ValueError(
            say("a maze needs two cells or more: one each for Theseus and the Minotaur")
        )
    if round(obstacles, 9) > 1:
        raise ValueError(
            say("low_walls and holes add up to {total:g}, but can share at most 1", total=obstacles)
        )
    if texture not in _TEXTURES:
        raise ValueError(
            say("texture is 'corridors' or 'uniform', not {given}", given=repr(texture))
        )
    if texture == "uniform" and max(rows, cols) > _MAX_UNIFORM_SIDE:
        raise ValueError(
            say(
                "a uniform maze with a side of over {side} takes too long to make: "
                "use texture='corridors'",
                side=_MAX_UNIFORM_SIDE,
            )
        )


class _FlatLattice:
    """A lattice with every wall standing."""

    def __init__(self, rows: int, cols: int) -> None:
        self.width = width = 2 * cols + 1
        self.signs = list(("+-" * cols + "+" + "| " * cols + "|") * rows + "+-" * cols + "+")
        self.cells = [y * width + x for y in range(1, 2 * rows, 2) for x in range(1, width, 2)]
        self.offsets = -width, -1, 1, width
        y, x = spot_of(centre_of((rows, cols)))
        self.centre = y * width + x
        self._inside = set(self.cells)

    def neighbours(self, cell: int) -> list[int]:
        return [there for offset in self.offsets if (there := cell + 2 * offset) in self._inside]

    def is_wall(self, spot: int) -> bool:
        return self.signs[spot] in "-|"

    def lines(self) -> list[str]:
        text = "".join(self.signs)
        return [text[start : start + self.width] for start in range(0, len(text), self.width)]


def _corridors(lattice: _FlatLattice, chance: SeededRandom) -> Iterator[int]:
    """Depth-first search: dig on for as long as there is somewhere new, then back up."""
    trail = [chance.choice(lattice.cells)]
    seen = set(trail)
    while trail:
        if fresh := [cell for cell in lattice.neighbours(trail[-1]) if cell not in seen]:
            there = chance.choice(fresh)
            yield (trail[-1] + there) // 2
            seen.add(there)
            trail.append(there)
        else:
            trail.pop()


def _uniform(lattice: _FlatLattice, chance: SeededRandom) -> Iterator[int]:
    """Wilson's algorithm: walk at random until the tree is met, and add the walk less its loops."""
    tree = {lattice.centre}
    for first in lattice.cells:
        left_for, cell = {}, first
        while cell not in tree:
            left_for[cell] = chance.choice(
                lattice.neighbours(cell)
            )  # a later visit erases the loop
            cell = left_for[cell]
        cell = first
        while cell not in tree:
            tree.add(cell)
            yield (cell + left_for[cell]) // 2
            cell = left_for[cell]


_TEXTURES = {"corridors": _corridors, "uniform": _uniform}


def _open_loops(lattice: _FlatLattice, chance: SeededRandom, loops: float) -> list[int]:
    """Open more walls, by preference where each loop goes round a wall and not a bare post."""
    walls = chance.shuffled(
        wall
        for cell in lattice.cells
        for there in lattice.neighbours(cell)
        if there > cell and lattice.is_wall(wall := (cell + there) // 2)
    )
    wanted = max(1, round(loops * len(walls))) if loops else 0

    def leaves_a_bare_post(wall: int) -> bool:
        along = 1 if lattice.signs[wall] == "-" else lattice.width
        return any(
            sum(
                lattice.is_wall(spot)
                for offset in lattice.offsets
                if 0 <= (spot := post + offset) < end
            )
            == 1
            for post in (wall - along, wall + along)
        )

    opened: list[int] = []
    end = len(lattice.signs)
    for avoids_bare_posts in True, False:
        for wall in walls:
            if len(opened) == wanted:
                break
            if lattice.is_wall(wall) and not (avoids_bare_posts and leaves_a_bare_post(wall)):
                lattice.signs[wall] = " "
                opened.append(wall)
    return opened


def _choose_gap(lattice: _FlatLattice, chance: SeededRandom) -> int:
    """A boundary of the border, from the half that is the most steps from the centre."""
    reached, seen, border = [lattice.centre], {lattice.centre}, []
    for cell in reached:
        around = lattice.neighbours(cell)
        for offset in lattice.offsets:
            if (there := cell + 2 * offset) not in around:
                if cell != lattice.centre:
                    border.append(cell + offset)
            elif there not in seen and not lattice.is_wall(cell + offset):
                seen.add(there)
                reached.append(there)
    return chance.choice(border[len(border) // 2 :])
