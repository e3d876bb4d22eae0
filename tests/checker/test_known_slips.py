"""Slips that the checker names for any exercise, by their repair or by Python's error."""

import pytest

import kkgames as kk
from tests.course.answers.minimax import MINIMAX
from tests.course.answers.searches import BETTER, COST, DISTANCES, NOTE, PUSH
from tests.course.verdicts import A_WRONG_STEP, assert_caught, assert_passes
from tests.course.wrong import ASTAR, BFS, DIJKSTRA, written

NEIGHBOURS = "for near in graph[node]:"
SEARCH = """
def after(game, move):
    child = game.copy()
    child.move(move)
    return child

def value(game, depth, evaluate, alpha, beta):
    if depth == 0 or game.over:
        return evaluate(game)
    for move in game.legal_moves:
        found = value(after(game, move), depth - 1, evaluate, alpha, beta)
        if game.turn == "theseus":
            alpha = max(alpha, found)
        else:
            beta = min(beta, found)
        if alpha >= beta:
            break
    return alpha if game.turn == "theseus" else beta
"""
NARROWING = (
    SEARCH
    + """
def f(game, depth, evaluate):
    alpha, beta, best = -math.inf, math.inf, None
    for move in game.legal_moves:
        found = value(after(game, move), depth - 1, evaluate, alpha, beta)
        if game.turn == "theseus" and found > alpha:
            alpha, best = found, move
        elif game.turn == "minotaur" and found < beta:
            beta, best = found, move
    return best
"""
)
PAIRS = (
    SEARCH
    + """
def f(game, depth, evaluate):
    pairs = [(move, value(after(game, move), depth - 1, evaluate, -math.inf, math.inf))
             for move in game.legal_moves]
    choose = max if game.turn == "theseus" else min
    return choose(pairs)[0]
"""
)
ONE_COPY = """
def f(game, depth, evaluate):
    if depth == 0 or game.over:
        return evaluate(game)
    values, child = [], game.copy()
    for move in game.legal_moves:
        if not child.over:
            child.move(move)
        values.append(f(child, depth - 1, evaluate))
    return max(values) if game.turn == "theseus" else min(values)
"""


NAMED = {
    "one round": ("inside a loop", "route_cost", COST, "    return", "        return"),
    "total overwritten": ("overwrites the total", "route_cost", COST, "+=", "="),
    "is": ("one object", "bfs", BFS, "node == goal", "node is goal"),
    "append to a heap": ("`heappush`", "dijkstra", DIJKSTRA, PUSH, "heap.append((new, near))"),
    "break for continue": (
        "whole loop", "bfs", BFS, "if near not in parents:",
        "if near in parents: break\n            else:",
    ),
    "unseen costs 0": ("counts as 0", "dijkstra", DIJKSTRA, BETTER, "new < cost.get(near, 0)"),
    "iterator": (
        "iterator", "bfs", BFS, NEIGHBOURS,
        "nears = graph.neighbors(node); len(list(nears))\n        for near in nears:",
    ),
    "empty uncalled": (
        "without calling", "bfs", BFS, "deque([start])", "queue.Queue(); waiting.put(start)",
        "popleft", "get", "waiting.append", "waiting.put",
        "while waiting", "while not waiting.empty",
    ),
    "two names": (
        "two names", "dijkstra", DIJKSTRA,
        "cost, parents, heap, closed = {start: 0}, {start: None}, [(0, start)], set()",
        "cost = parents = {}; cost[start] = 0; parents[start] = None; heap = [(0, start)]",
        "closed.add(node)", "pass",
    ),
    "guesses kept": (
        "outlives the call", "astar", "kept = {}" + ASTAR,
        "heuristic(near, goal)", "kept.setdefault(near, heuristic(near, goal))",
    ),
    "old parent": (
        "not its parent", "dijkstra", DIJKSTRA,
        NOTE, "cost[near] = new; parents.setdefault(near, node)",
    ),
    "any parent": (
        "even if it is dearer", "dijkstra", DIJKSTRA, "closed.add(node)",
        "if node in closed: continue\n        closed.add(node)",
        "if near not in cost",
        "if near not in closed: parents[near] = node\n            if near not in cost",
    ),
    "g before f": (
        "break ties", "astar", ASTAR, "new + heuristic(near, goal)", "(new, heuristic(near, goal))",
    ),
    "pairs": ("first items", "best_move", PAIRS),
    "ties": ("only a bound", "best_move", NARROWING, "> alpha", ">= alpha", "< beta", "<= beta"),
    "one copy": ("taken back", "minimax", ONE_COPY),
    "unknown name": ("nothing has defined", "bfs", BFS, "order.append(node)", "order.append(nod)"),
    "add to a list": ("another kind", "bfs", BFS, "order.append", "order.add"),
    "edge for weight": ("is a dictionary", "route_cost", COST, '["weight"]', ""),
    "a property called": ("round brackets", "minimax", MINIMAX, "game.over", "game.over()"),
    "newest first": (A_WRONG_STEP, "distances", DISTANCES, "for node in waiting:",
                     "while waiting and (node := waiting.pop()):"),
}  # fmt: skip


@pytest.mark.parametrize("mistake", NAMED.values(), ids=NAMED)
def test_a_well_known_slip_is_named(mistake):
    assert_caught(*mistake, pictured=False)


def test_the_answer_that_narrows_its_window_passes_without_its_slip():
    assert_passes("best_move", NARROWING)


def test_false_is_not_taken_for_0():
    slips = NOTE, f"is_new = near not in cost; {NOTE}", PUSH, f"if is_new: {PUSH}"
    assert kk.check("dijkstra", written(DIJKSTRA, *slips)).cause is None
