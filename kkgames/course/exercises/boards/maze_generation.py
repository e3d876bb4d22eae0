"""Making mazes: recognising a tree, digging a random one, and adding loops to it."""

from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

from kkgames.boards.cells import Cell
from kkgames.boards.generators import random_mazes
from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Exhibit, Explanation, Failure, explained_by, shown
from kkgames.drawing import palette
from kkgames.drawing.marks import Discs, Lines, Mark, Picture
from kkgames.drawing.shapes import centre, centres, frame, rulers
from kkgames.runner.borrowing import full_name
from kkgames.words.english import counted

Passages: TypeAlias = "nx.Graph[Cell]"

_READY_MADE = (
    "networkx.algorithms.tree.mst.",
    "networkx.algorithms.traversal.depth_first_search.",
    "networkx.algorithms.traversal.breadth_first_search.bfs_tree",
    full_name(random_mazes),
)
_SHAPES = (1, 2), (2, 2), (1, 1), (2, 3), (3, 3), (3, 4), (4, 4), (5, 6)
_TRIES = 5  # seeds, of which at least two have to give different mazes
_USE_RNG = "Make every random choice with `rng`, and none with the `random` module itself."


class _GridCase(NamedTuple):
    """A grid to dig in, with a seed, and the number of loops where some are wanted."""

    rows: int
    cols: int
    seed: int
    loops: int = 0

    def grid(self) -> Passages:
        grid: Passages = nx.grid_2d_graph(self.rows, self.cols)
        return grid

    def tree(self) -> Passages:
        grid, rng = self.grid(), Random(self.seed)
        nx.set_edge_attributes(grid, {edge: rng.random() for edge in grid.edges}, "weight")
        # A graph lists an edge from the end that it met first, and this one need not agree.
        tree: Passages = nx.empty_graph(chance.shuffled(rng, grid))
        tree.add_edges_from(nx.minimum_spanning_edges(grid, data=False))
        return tree


def _exhibit(
    heading: str, grid: Passages, graph: Passages, marked: Collection[tuple[Cell, Cell]] = ()
) -> Exhibit:
    """The passages on their grid, with `marked` edges in red and cells that are cut off hollow."""

    def lines(edges: Collection[Any], colour: str, width: float) -> Lines:
        drawn = sorted(sorted(edge) for edge in edges if all(cell in grid for cell in edge))
        return Lines([[centre(a), centre(b)] for a, b in drawn], colour, width)

    shape = max(grid)[0] + 1, max(grid)[1] + 1
    joined = set(max(nx.connected_components(graph), key=len, default=())) & set(grid)
    marks: list[Mark] = [
        lines(grid.edges(), palette.RULE, 0.04),
        lines(graph.edges(), palette.BLUE, 0.1),
        lines(marked, palette.RED, 0.16),
        Discs(centres(joined), 0.16, palette.BLUE),
        Discs(centres(set(grid) - joined), 0.16, palette.WHITE, palette.RED, 0.06),
    ]
    note = f"cells: {len(graph)}, passages: {len(graph.edges)}"
    return Exhibit(heading, Picture(frame(shape), [[rulers(shape), *marks]], palette.PAPER), note)


def _a_loop(graph: Passages) -> list[tuple[Cell, Cell]]:
    cells: list[Cell] = min(nx.cycle_basis(graph), key=len, default=[])
    return list(pairwise([*cells, *cells[:1]]))


def _grid_cases(rng: Random) -> Iterator[_GridCase]:
    for rows, cols in _SHAPES:
        yield from (_GridCase(rows, cols, chance.below(rng, 1000)) for _ in range(3))


def _graphs(rng: Random) -> Iterator[tuple[Passages, Passages]]:
    """Grids with some of their passages: trees, and graphs that only just fail to be trees."""
    loop_and_stray = _GridCase(2, 3, 0).grid()
    loop_and_stray.remove_edges_from([((0, 1), (0, 2)), ((1, 1), (1, 2))])
    for case in _grid_cases(rng):
        grid, tree = case.grid(), case.tree()
        yield grid, tree
        if case[:2] == (2, 3):
            yield grid, loop_and_stray
        for edges in len(tree) - 2, len(tree) - 1, len(tree):
            if 0 <= edges <= len(grid.edges):
                graph = nx.create_empty_copy(grid)
                graph.add_edges_from(chance.sample(rng, list(grid.edges), edges))
                yield grid, graph


def _test_is_tree(attempt: Attempt, case: tuple[Passages, Passages]) -> None:
    grid, graph = case
    with explained_by(lambda _: Explanation("", [_exhibit("The graph", *case, _a_loop(graph))])):
        answer = attempt(graph)
        if answer not in (True, False):
            raise Failure(f"It returned {shown(answer)}, not True or False.")
        if answer == nx.is_tree(graph):
            return
        if not answer:
            raise Failure("It says False, but this graph is in one piece and has no loop.")
        if nx.is_connected(graph):
            raise Failure(
                "It says True, but this graph has a loop.",
                "Being in one piece is not enough. How many edges does a tree have?",
            )
        cause = "Having no loop is not enough: a tree is in one piece."
        if len(graph.edges) == len(grid) - 1:
            cause = "The number of edges is not enough: a loop here makes up for a break there."
        raise Failure("It says True, but this graph is in several pieces.", cause)


def _passages(attempt: Attempt, grid: Passages, *args: Any, seed: int) -> Passages:
    """The student's graph, once it is known to hold every cell and to join only neighbours."""
    try:
        answer = attempt(*args, Random(seed))
    finally:
        typed = "grid" if len(args) == 1 else f"tree, grid, {args[-1]}"
        attempt.call = f"{attempt.name}({typed}, random.Random({seed}))"
    if not isinstance(answer, nx.Graph) or answer.is_directed() or answer.is_multigraph():
        cause = "A `return` is missing." if answer is None else ""
        raise Failure(f"It returned {shown(answer)}, not an `nx.Graph`.", cause)
    strays = [edge for edge in answer.edges() if not grid.has_edge(*edge)]
    with explained_by(lambda _: Explanation("", [_exhibit("Yours", grid, answer, strays)])):
        if extra := [node for node in answer if node not in grid]:
            raise Failure(f"Its graph has the node {shown(extra[0])}, which is no cell.")
        if strays:
            raise Failure(
                f"It joins {strays[0][0]} to {strays[0][1]}, which are not neighbours.",
                "A passage has to be an edge of `grid`.",
            )
        if missing := [cell for cell in grid if cell not in answer]:
            cause = "It stops at a dead end, where it has to go back and dig on from another cell."
            if len(answer) < 3:
                cause = ""
            if len(grid) == 1:
                cause = "It adds only edges, so a cell with no passage never becomes a node."
            raise Failure(f"Its graph lacks the cell {missing[0]}.", cause)
    return answer


def _require_seeded(dig: Callable[[int], Passages], seed: int) -> None:
    def edges(seed: int) -> frozenset[frozenset[Cell]]:
        return frozenset(map(frozenset, dig(seed).edges()))

    if len({edges(seed + n) for n in range(_TRIES)}) == 1:
        raise Failure(f"It gives the same maze for {_TRIES} different seeds.", _USE_RNG)
    if len({edges(seed) for _ in range(3)}) > 1:
        raise Failure("It gives different mazes for one seed.", _USE_RNG)


def _test_spanning_tree(attempt: Attempt, case: _GridCase) -> None:
    grid = case.grid()
    tree = _passages(attempt, grid, grid, seed=case.seed)
    loop = _a_loop(tree)
    with explained_by(lambda _: Explanation("", [_exhibit("Yours", grid, tree, loop)])):
        if loop:
            raise Failure(
                f"Its maze has a loop, through {min(min(loop))}.",
                "It opens a passage between two cells that were joined already.",
            )
        if not nx.is_connected(tree):
            raise Failure(
                f"Its maze is in {nx.number_connected_components(tree)} pieces.",
                f"It stops too soon: {len(grid)} cells need {counted(len(grid) - 1, 'passage')}.",
            )
    if case[:2] == (5, 6):
        _require_seeded(lambda seed: _passages(attempt, grid, grid, seed=seed), case.seed)


def _loop_sites(rng: Random) -> Iterator[_GridCase]:
    for case in _grid_cases(rng):
        walls = (case.rows - 1) * (case.cols - 1)
        yield from (case._replace(loops=loops) for loops in sorted({0, walls // 4, walls}))


def _sometimes_right(dig: Callable[[int], Passages], case: _GridCase, tree: Passages) -> bool:
    """Then it is its choice of walls that fails, and not its counting."""
    counts = {len(dig(case.seed + n).edges) - len(tree.edges) for n in range(40)}
    return case.loops in counts


def _test_add_loops(attempt: Attempt, case: _GridCase) -> None:
    grid, tree = case.grid(), case.tree()

    def dig(seed: int) -> Passages:
        return _passages(attempt, grid, tree, grid, case.loops, seed=seed)

    maze = dig(case.seed)
    if maze is attempt.handed[0]:
        raise Failure("It returned `tree` itself, not a new graph.", "Return a copy.")
    opened = [edge for edge in maze.edges() if not tree.has_edge(*edge)]
    exhibits = [("The tree", grid, tree, []), ("Yours", grid, maze, opened)]
    with explained_by(lambda _: Explanation("", [_exhibit(*parts) for parts in exhibits])):
        if closed := [edge for edge in tree.edges if not maze.has_edge(*edge)]:
            raise Failure(f"It has lost the tree's passage from {closed[0][0]} to {closed[0][1]}.")
        if len(opened) != case.loops:
            cause = (
                "It picks a passage that is open already, or picks one wall twice. `(a, b)` and "
                "`(b, a)` are the same edge."
            )
            raise Failure(
                f"It opens {counted(len(opened), 'wall')}, not {case.loops}.",
                cause if len(opened) < case.loops and _sometimes_right(dig, case, tree) else "",
            )
    if case[:2] == (5, 6) and case.loops == 5:
        _require_seeded(dig, case.seed)


EXERCISES = [
    Exercise("is_tree", _graphs, _test_is_tree, forbid="networkx.algorithms.tree.recognition."),
    Exercise("spanning_tree", _grid_cases, _test_spanning_tree, forbid=_READY_MADE),
    Exercise("add_loops", _loop_sites, _test_add_loops, forbid=()),
]
