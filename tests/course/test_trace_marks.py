"""The marks for a trace by hand, against a simulated student who makes chosen slips."""

from functools import cache
from math import inf
from random import Random
from statistics import mean

import networkx as nx
import pytest

from kkgames.checker.listening import listening
from kkgames.course import homework
from kkgames.course.homework.solvers.traces import model_trace
from tests.words.pseudo_language import untranslated

MAZES = 40


@cache
def maze_of(number):
    return homework.own_maze(f"s{number}", "term")


def mark(rows, maze):
    return homework.mark_trace(lambda: rows, maze)


def by_hand(maze, rng, *, misread=None, by=0, overlooked=None):
    """Dijkstra's algorithm with ties broken at random. Each cost of `misread` is out `by` some."""
    frontier, rows = {maze.start: by if misread == maze.start else 0}, {}
    while frontier and maze.exit not in rows:
        here = min(frontier, key=lambda cell: (frontier[cell], rng.random()))
        rows[here] = frontier.pop(here)
        for near, edge in maze.graph[here].items():
            if near not in rows and near != overlooked:
                cost = rows[here] + edge["weight"] + (by if near == misread else 0)
                frontier[near] = min(frontier.get(near, inf), cost)
    return list(rows.items())


def put(rows, place, *instead):
    return [*rows[:place], *instead, *rows[place + 1 :]]


def cost_typed_wrongly(maze, rows, place, rng):
    return put(rows, place, (rows[place][0], rows[place][1] + rng.choice([-1, 1, 2, 10])))


def cost_too_high_and_carried(maze, rows, place, rng):
    return by_hand(maze, rng, misread=rows[place][0], by=rng.choice([1, 2]))


def cost_too_low_and_carried(maze, rows, place, rng):
    return by_hand(maze, rng, misread=rows[place][0], by=-1)


def cost_handed_down_in_the_right_order(maze, rows, place, rng):
    routes = nx.single_source_dijkstra_path(maze.graph, maze.start)
    return [(cell, cost + (rows[place][0] in routes[cell])) for cell, cost in rows]


def no_start_row(maze, rows, place, rng):
    return rows[1:]


def swapped_pair(maze, rows, place, rng):
    other, rows = rng.randrange(len(rows) - 1), rows.copy()
    rows[place], rows[other] = rows[other], rows[place]
    return rows


def moved_row(maze, rows, place, rng):
    rest = put(rows, place)
    rest.insert(rng.randrange(len(rest)), rows[place])
    return rest


def skipped_row(maze, rows, place, rng):
    return put(rows, place)


def overlooked_cell(maze, rows, place, rng):
    without = by_hand(maze, rng, overlooked=rows[place][0])
    return without if without[-1][0] == maze.exit else put(rows, place)


def extra_row(maze, rows, place, rng):
    cell = rng.choice(sorted(set(maze.graph) - {maze.exit}))
    return put(rows, place, rows[place], (cell, rows[place][1] + rng.randrange(2)))


def mistyped_cell(maze, rows, place, rng):
    return put(rows, place, ((rng.randrange(5), rng.randrange(5)), rows[place][1]))


def misplaced_bracket(maze, rows, place, rng):
    return put(rows, place, (*rows[place][0], rows[place][1]))


def column_first(maze, rows, place, rng):
    return [(cell[::-1], cost) for cell, cost in rows]


SLIPS = [
    cost_typed_wrongly,
    cost_too_high_and_carried,
    cost_too_low_and_carried,
    cost_handed_down_in_the_right_order,
    no_start_row,
    swapped_pair,
    moved_row,
    skipped_row,
    overlooked_cell,
    extra_row,
    mistyped_cell,
    misplaced_bracket,
    column_first,
]


def shares_with(slip, mazes):
    for number in range(mazes):
        maze, rng = maze_of(number), Random(number)
        rows = by_hand(maze, rng)
        for place in range(1, len(rows) - 1):
            yield mark(slip(maze, rows, place, rng), maze)[0]


def breadth_first(maze, rng, weighted=False):
    rows = {maze.start: 0}
    for here, near in nx.bfs_edges(maze.graph, maze.start):
        if maze.exit not in rows:
            rows[near] = rows[here] + (maze.graph[here][near]["weight"] if weighted else 1)
    return list(rows.items())


def breadth_first_with_costs(maze, rng):
    return breadth_first(maze, rng, weighted=True)


def at_random(maze, rng):
    cells = rng.sample(sorted(set(maze.graph) - {maze.start}), 10)
    return [(maze.start, 0), *zip(cells, sorted(rng.choices(range(1, 7), k=10)), strict=True)]


def someone_elses(maze, rng):
    return model_trace(maze_of(f"other {rng.randrange(20)}"))


def the_route_alone(maze, rng):
    costs, routes = nx.single_source_dijkstra(maze.graph, maze.start)
    return [(cell, costs[cell]) for cell in routes[maze.exit]]


NO_WORK = [breadth_first, breadth_first_with_costs, at_random, someone_elses, the_route_alone]


def shares_of(guess, mazes):
    return [mark(guess(maze_of(n), Random(n)), maze_of(n))[0] for n in range(mazes)]


def test_any_order_among_ties_is_right():
    for number in range(MAZES):
        maze = maze_of(number)
        for rows in by_hand(maze, Random(number)), model_trace(maze):
            assert mark(rows, maze)[0] == 1


@pytest.mark.parametrize("slip", SLIPS)
def test_one_slip_costs_a_quarter_at_most(slip):
    shares = list(shares_with(slip, MAZES))
    assert min(shares) == 0.75
    assert mean(shares) < 0.9


def test_each_further_slip_costs_another_quarter():
    maze = maze_of(0)
    rows = model_trace(maze)
    for place, share in (1, 0.75), (3, 0.5), (5, 0.25), (7, 0):
        rows = put(rows, place, (rows[place][0], 50 + place))
        assert mark(rows, maze)[0] == share


@pytest.mark.parametrize("guess", NO_WORK)
def test_a_trace_that_is_not_this_search_earns_little(guess):
    assert mean(shares_of(guess, MAZES)) < 0.25


def test_the_rows_before_the_first_slip_always_earn_their_share():
    maze = maze_of(0)
    rows = model_trace(maze)
    for rest in [], [((9, 9), 99)] * 8:
        assert mark(rows[:6] + rest, maze)[0] == 5 / (len(rows) - 1)


def test_no_rows_earn_nothing():
    maze = maze_of(0)
    start, *_, last = model_trace(maze)
    vast = [start, ((10**5000, 0), 10**5000), ((0, 0), float("nan"))]
    for worthless in [start], [start] * 2000, [last], [], "abc", [(1, 2)], [...], None, vast:
        assert mark(worthless, maze)[0] == 0


def test_the_comment_names_each_slip_in_the_students_language(pseudo_language):
    maze = maze_of(0)
    rows = model_trace(maze)
    cell, cost = rows[4]
    _, comment = mark(put(rows, 4, (cell, 77))[1:], maze)
    assert "(2, 2) at 0 is missing before row 1" in comment
    assert f"Row 4 gives {cell} the cost 77, but it should be {cost}." in comment
    assert not untranslated(comment)


def test_a_marker_hears_of_every_verdict():
    maze = maze_of(0)
    with listening() as heard:
        verdicts = [mark(rows, maze) for rows in (None, model_trace(maze))]
    assert [(one.share, one.comment) for one in heard] == verdicts


def test_two_ids_get_different_mazes_whatever_the_case_and_spaces():
    assert len({str(maze_of(number)) for number in range(MAZES)}) == MAZES
    assert homework.own_maze(" S1 ", "term") == maze_of(1) != homework.own_maze("s1", "next term")


if __name__ == "__main__":  # The figures in docs/homework.md
    found = {slip: list(shares_with(slip, 200)) for slip in SLIPS}
    for kind, shares in (found | {guess: shares_of(guess, 200) for guess in NO_WORK}).items():
        low, middle, high = (4 * of(shares) for of in (min, mean, max))
        half = mean(share >= 0.5 for share in shares)
        print(f"{kind.__name__:36} {low:.1f} {middle:.2f} {high:.1f}, 2 or more: {half:.0%}")
