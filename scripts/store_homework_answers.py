"""Write the answers that the homework's checks use where its solvers are left out.

Run `python -m scripts.store_homework_answers` after changing the boards of those checks.
"""

import json
from functools import partial
from itertools import islice, pairwise, product
from math import inf
from pathlib import Path
from random import Random

import networkx as nx

import kkgames as kk
from kkgames.course import homework
from kkgames.course.homework import lamp, stored
from kkgames.course.homework.solvers.routes import best_route

PRICES = range(7)  # A course draws its own from 1 to 6.
OTHER_RULES = 60
PLAIN_ROUTES = 12


def cases_of(exercise):
    """Those of the default seed."""
    cases = []
    kk.check(kk.Exercise(exercise.name, exercise.cases, lambda _, case: cases.append(case)), print)
    return cases


def moves_of(graph, route):
    return [(b[0] - a[0], b[1] - a[1], graph[a][b]["weight"]) for a, b in pairwise(route)]


def with_turns(left, right, graph, route):
    moves = moves_of(graph, route)
    cost = sum(weight for *_, weight in moves)
    for (down, across, _), (*following, _) in pairwise(moves):
        prices = {(-across, down): left, (across, -down): right, (-down, -across): left + right}
        cost += prices.get(tuple(following), 0)
    return cost


def random_rule(rng):
    """Stands for a lecturer's own rule: any price, or a ban, for each pair of moves."""
    prices = {}

    def rule(graph, route):
        moves = moves_of(graph, route)
        for pair in pairwise(moves):
            if pair not in prices:
                prices[pair] = (0, 0, 0, 1, 2, 4, 8, inf)[int(rng.random() * 8)]
        return sum(weight for *_, weight in moves) + sum(map(prices.get, pairwise(moves)))

    return rule


def stored_trip(trip):
    graph, ends = trip.board.graph, (trip.start, trip.goal)
    rules = [partial(with_turns, *prices) for prices in product(PRICES, PRICES)]
    rules += [random_rule(Random(number)) for number in range(OTHER_RULES)]
    routes = [best_route(rule, graph, *ends) for rule in rules]
    for weight in "weight", None:
        routes += islice(nx.shortest_simple_paths(graph, *ends, weight), PLAIN_ROUTES)
    texts = {" ".join(f"{row}{col}" for row, col in route) for route in routes if route}
    return {"maze": str(trip.board), "routes": sorted(texts)}


def stored_puzzle(puzzle):
    cave, jars = puzzle.cave, sorted(puzzle.cave.jars)
    numbers = {visit.situation: number for number, visit in enumerate(puzzle.visits)}
    table = []
    for visit in puzzle.visits:
        cell, oil, full = visit.situation
        onward = [numbers[following.situation] for following in puzzle.onward(visit).values()]
        table.append([*cell, oil, sorted(map(jars.index, full)), onward])
    about = {"maze": str(cave.maze), "jars": jars, "capacity": cave.capacity, "refill": cave.refill}
    return about | {"table": table}


def main():
    answers = {}
    for exercise in homework.any_route(None), homework.cheapest_route(None):
        trips = [trip for trip in cases_of(exercise) if isinstance(trip.board, kk.Maze)]
        answers[exercise.name] = [stored_trip(trip) for trip in trips if trip.start != trip.goal]
    for exercise in lamp.sound_state, lamp.lean_state, lamp.sound_space:
        answers[exercise.name] = list(map(stored_puzzle, cases_of(exercise)))
    text = json.dumps(answers, separators=(",", ":")).replace('{"maze"', '\n{"maze"')
    Path(stored.__file__).with_name(stored.FILE).write_text(f"{text}\n", "ascii")


if __name__ == "__main__":
    main()
