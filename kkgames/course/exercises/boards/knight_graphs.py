"""Boards are graphs: a knight's moves, a king's zone, the knight's graph and its safe part."""

from collections.abc import Callable, Iterable, Iterator, Set
from random import Random
from typing import Any

import networkx as nx

from kkgames import boards
from kkgames.boards.cells import Cell, guarded_by, knight_moves
from kkgames.boards.level import Level
from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import level, rough_level
from kkgames.checker.exercise import SEARCHES, Exercise
from kkgames.checker.failure import Explanation, Failure, explained_by, shown
from kkgames.checker.showing.report_pictures import RIGHT, YOURS, cells_on, is_cell, side_by_side
from kkgames.drawing.marks import Discs, Lines, Mark
from kkgames.drawing.shapes import centre, centres
from kkgames.runner.borrowing import full_name

_READY_MADE = (*SEARCHES, full_name(boards))
_ROWS_FOR_COLUMNS = "It mixes up rows and columns: a square is `(row, col)`."


def _open_levels(rng: Random) -> Iterator[Level]:
    yield from map(level, ["####E/#####/##k##/#####/#####", "k##/###/##E", "k##/##./##E", "kE"])
    for _ in range(40):
        yield rough_level(rng, chance.between(rng, 3, 8), chance.between(rng, 3, 8))


def _guarded_levels(rng: Random) -> Iterator[Level]:
    yield from map(level, ["k####/###K#/E####", "k#K/###/E##", "k##./##K#/E#.#", "k##/###/##E"])
    yield from map(level, ["K###K/#####/#k#E#", "k#KK/####/E###"])
    for _ in range(40):
        yield rough_level(
            rng,
            chance.between(rng, 5, 8),
            chance.between(rng, 5, 8),
            kings=chance.between(rng, 1, 3),
        )


def _squares_in(answer: Any) -> list[Any]:
    if not isinstance(answer, Iterable) or isinstance(answer, str):
        cause = "A `return` is missing." if answer is None else ""
        raise Failure(f"It returned {shown(answer)}, not a collection of squares.", cause)
    found = list(answer)
    for item in found:
        if not (isinstance(item, tuple) and len(item) == 2):
            raise Failure(f"Its answer holds {shown(item)}, but a square is a tuple (row, col).")
    return found


def _compare(
    board: Level, found: Set[Cell], right: Set[Cell], cause: str, knight: Cell | None = None
) -> None:
    """Fail unless the two sets of squares are equal, and show them side by side."""
    extra, missing = sorted(found - right), sorted(right - found)
    yours, correct = cells_on(board, found, YOURS, extra), cells_on(board, right, RIGHT, ())
    exhibits = side_by_side(board, yours, correct, start=knight) if extra or missing else []
    with explained_by(lambda failure: Explanation(exhibits=exhibits)):
        if extra:
            raise Failure(f"It includes {extra[0]}, which does not belong.", cause, kind="extra")
        if missing:
            raise Failure(f"It leaves out {', '.join(map(str, missing))}.", cause, kind="missing")


def _unchecked(board: Level, found: Set[Cell], reach: Set[Cell]) -> str:
    if found - board.squares and found == reach:
        return "It does not check that each square is in `squares`: a board has edges and gaps."
    if found - board.squares and found < reach:
        return "It keeps some places that are not in `squares`: its check of them has a hole."
    return ""


def _test_knight_moves(attempt: Attempt, board: Level) -> None:
    listed = _squares_in(attempt(board.start, set(board.squares)))
    found, reach = set(listed), set(knight_moves(board.start))
    right = reach & board.squares
    cause = _unchecked(board, found, reach)
    if board.start != (0, 0) and found == set(knight_moves((0, 0))):
        cause = "It returns the jumps themselves, and not the squares on which they land."
    elif found != right and found == set(knight_moves(board.start[::-1])) & board.squares:
        cause = _ROWS_FOR_COLUMNS
    elif found - reach:
        cause = "One of its jumps is not two squares one way and one square the other."
    elif len(found) > 1 and found < right and len(right) == 8:
        cause = "A knight has eight jumps: two along either axis, with both signs of each number."
    _compare(board, found, right, cause, board.start)
    if len(listed) > len(found):
        raise Failure(f"It lists {max(listed, key=listed.count)} more than once.", kind="twice")


def _test_king_zone(attempt: Attempt, board: Level) -> None:
    for king in sorted(board.kings):
        found = set(_squares_in(attempt(king, set(board.squares))))
        reach = set(guarded_by(king))
        right = reach & board.squares
        cause = _unchecked(board, found, reach)
        if right - found == {king}:
            cause = "It forgets that a king guards its own square too."
        elif right - found and all(r != king[0] and c != king[1] for r, c in right - found):
            cause = "It forgets that a king guards the diagonals too."
        elif king[0] != king[1] and found == set(guarded_by(king[::-1])) & board.squares:
            cause = _ROWS_FOR_COLUMNS
        elif found > right and found - reach:
            cause = "It reaches too far: a king guards only one step in each direction."
        _compare(board, found, right, cause)


def _graph_on(squares: Set[Cell]) -> "nx.Graph[Cell]":
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(sorted(squares))
    graph.add_edges_from((a, b) for a in sorted(squares) for b in knight_moves(a) if b in squares)
    return graph


def _graph_marks(board: Level, graph: "nx.Graph[Any]", colour: str) -> list[Mark]:
    nodes = {node for node in graph if is_cell(board, node)}
    edges = sorted((min(edge), max(edge)) for edge in graph.edges() if set(edge) <= nodes)
    return [
        Lines([[centre(a), centre(b)] for a, b in edges], colour, 0.04),
        Discs(centres(nodes), 0.13, colour, "#ffffff", 0.03),
    ]


def _compare_graphs(
    board: Level, answer: Any, right: "nx.Graph[Cell]", cause_of: Callable[[Any], str]
) -> None:
    if not isinstance(answer, nx.Graph) or answer.is_directed():
        cause = "A `return` is missing; networkx's methods that change a graph return None."
        observed = f"It returned {shown(answer)}, not an `nx.Graph`."
        raise Failure(observed, cause if answer is None else "")

    def explain(failure: Failure) -> Explanation:
        marks = _graph_marks(board, answer, YOURS), _graph_marks(board, right, RIGHT)
        yours, correct = (f"nodes: {len(g)}, edges: {len(g.edges)}" for g in (answer, right))
        return Explanation("", side_by_side(board, *marks, (yours, correct)))

    faults = [
        *(f"has the node {shown(n)}, which does not belong" for n in answer if n not in right),
        *(f"lacks the node {node}" for node in right if node not in answer),
        *(f"joins {a} to {b}, wrongly" for a, b in answer.edges() if not right.has_edge(a, b)),
        *(f"does not join {a} to {b}" for a, b in right.edges if not answer.has_edge(a, b)),
    ]
    if faults:
        with explained_by(explain):
            raise Failure(f"Its graph {faults[0]}.", cause_of(answer))


def _test_knight_graph(attempt: Attempt, board: Level) -> None:
    right = _graph_on(board.squares)

    def cause_of(answer: "nx.Graph[Any]") -> str:
        if set(answer) == set(right) - set(nx.isolates(right)) != set(right):
            return "It adds only edges, so a square that has no move never becomes a node."
        landings = {near for square in right for near in knight_moves(square)}
        if set(answer) > set(right) and set(answer) - set(right) <= landings:
            return "`add_edge` also adds a node that was missing: join only squares of the board."
        return ""

    _compare_graphs(board, attempt(set(board.squares)), right, cause_of)


def _test_safe_graph(attempt: Attempt, board: Level) -> None:
    def cause_of(answer: "nx.Graph[Any]") -> str:
        left = set(answer) & board.zone
        if left and left == board.zone - board.kings:
            return "It removes the kings, but not the squares round them."
        if left and left == board.kings:
            return "It removes the squares round each king, but not the king's own."
        if left == board.zone and left and not any(answer.degree(cell) for cell in left):
            return "It removes the edges into a zone, but leaves the squares as nodes."
        if set(answer) == set(board.graph) - set(nx.isolates(board.graph)) != set(board.graph):
            return "It keeps only edges, so a safe square that has no move never becomes a node."
        cleared = [king for king in board.kings if not left & set(guarded_by(king))]
        if left and len(cleared) == 1:
            return "It removes the zone of one king only."
        return ""

    answer = attempt(_graph_on(board.squares), set(board.kings))
    _compare_graphs(board, answer, board.graph, cause_of)
    if answer is attempt.handed[0]:
        raise Failure("It returned `graph` itself, not a new graph.", "Return a copy.")


EXERCISES = [
    Exercise("knight_moves", _open_levels, _test_knight_moves, forbid=_READY_MADE),
    Exercise("king_zone", _guarded_levels, _test_king_zone, forbid=_READY_MADE),
    Exercise("knight_graph", _open_levels, _test_knight_graph, forbid=_READY_MADE),
    Exercise("safe_graph", _guarded_levels, _test_safe_graph, forbid=_READY_MADE),
]
