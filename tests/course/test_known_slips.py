"""Mistakes that show only off the usual boards, and mistakes that are named by their repair."""

import networkx as nx
import pytest

import kkgames as kk
from tests.course.test_minimax import MINIMAX
from tests.course.verdicts import assert_caught, assert_passes
from tests.course.wrong import ASTAR, BFS, DIJKSTRA, written

BETTER = "near not in cost or new < cost[near]"
PUSH = "heapq.heappush(heap, (new, near))"
NOTE = "cost[near], parents[near] = new, node"
NEIGHBOURS = "for near in graph[node]:"
RING_OF_BUCKETS = """
def f(graph, start, goal):
    cost, parents, ring, now = {start: 0}, {start: None}, [[start], [], [], []], 0
    while any(ring):
        while ring[now % 4]:
            node = ring[now % 4].pop()
            if node == goal:
                return trail(parents, goal)
            for near, edge in graph[node].items():
                new = cost[node] + edge["weight"]
                if near not in cost or new < cost[near]:
                    cost[near], parents[near] = new, node
                    ring[new % 4].append(near)
        now += 1
"""
SCANS_BY_HAND = """
def f(graph, start, goal):
    cost, parents, waiting = {start: 0}, {start: None}, [start]
    while waiting:
        node = waiting[0]
        for other in waiting:
            if cost[other] < cost[node]:
                node = other
        waiting.remove(node)
        if node == goal:
            return trail(parents, goal)
        for near, edge in graph[node].items():
            new = cost[node] + edge["weight"]
            if near not in cost or new < cost[near]:
                cost[near], parents[near] = new, node
                waiting.append(near)
"""
DISTANCES = """
def f(graph, start):
    moves, waiting = {start: 0}, [start]
    for node in waiting:
        for near in graph[node]:
            if near not in moves:
                moves[near] = moves[node] + 1
                waiting.append(near)
    return moves
"""
COST = """
def f(graph, route):
    total = 0
    for i in range(len(route) - 1):
        total += graph[route[i]][route[i + 1]]["weight"]
    return total
"""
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
REMEMBERS = """
def f(game, depth, evaluate, table=None):
    table = {} if table is None else table
    if depth == 0 or game.over:
        return evaluate(game)
    if game.position not in table:
        children = [game.copy() for _ in game.legal_moves]
        for child, move in zip(children, game.legal_moves):
            child.move(move)
        values = [f(child, depth - 1, evaluate, table) for child in children]
        table[game.position] = max(values) if game.turn == "theseus" else min(values)
    return table[game.position]
"""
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

OFF_THE_USUAL_BOARDS = {
    "999 for infinity": ("infinity", "dijkstra", DIJKSTRA, BETTER, "new < cost.get(near, 999)"),
    "999 in A*": ("infinity", "astar", ASTAR, BETTER, "new < cost.get(near, 999)"),
    "9999 for infinity": ("infinity", "dijkstra", DIJKSTRA, BETTER, "new < cost.get(near, 9999)"),
    "10000 in A*": ("infinity", "astar", ASTAR, BETTER, "new < cost.get(near, 10000)"),
    "few rounds": (
        "fixed number", "bfs", BFS, "while waiting", "while len(order) < 300 and waiting",
    ),
    "short queue": ("120 neighbours", "bfs", BFS, "deque([start])", "deque([start], 100)"),
    "keys that collide": (
        "share a key", "bfs", BFS, "near not in parents",
        "'%d%d' % near not in ['%d%d' % seen for seen in parents if min(near) > 0 or seen == near]",
    ),
    "no second push": (
        "(1, 1) waits at 2", "dijkstra", DIJKSTRA, NOTE, f"is_new = near not in cost; {NOTE}",
        PUSH, f"if is_new: {PUSH}",
    ),
    "filtered heap": (
        "out of order", "dijkstra", DIJKSTRA,
        PUSH, f"heap = [entry for entry in heap if entry[1] != near]; {PUSH}",
    ),
    "whole weights": ("4.25", "dijkstra", DIJKSTRA, 'edge["weight"]', 'int(edge["weight"])'),
    "rounded weights": ("4.75", "astar", ASTAR, 'edge["weight"]', 'round(edge["weight"])'),
    "the direct edge": (
        "before it has even", "dijkstra", DIJKSTRA,
        "while heap:", "if graph.has_edge(start, goal): return [start, goal]\n    while heap:",
    ),
    "a guess of 0": ("guess of 0", "astar", ASTAR, "node == goal", "heuristic(node, goal) == 0"),
    "weights in distances": (
        "counts as one", "distances", DISTANCES, "+ 1", '+ graph[node][near]["weight"]',
    ),
    "chords": ("costs 6", "route_cost", "f = lambda g, route: g.subgraph(route).size('weight')"),
    "a node twice": ("costs 11", "route_cost", COST, "i + 1", "route.index(route[i]) + 1"),
    "table by position": ("stored", "minimax", REMEMBERS),
}  # fmt: skip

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
    "newest first": ("First wrong step", "distances", DISTANCES, "for node in waiting:",
                     "while waiting and (node := waiting.pop()):"),
}  # fmt: skip


@pytest.mark.parametrize("mistake", OFF_THE_USUAL_BOARDS.values(), ids=OFF_THE_USUAL_BOARDS)
def test_a_mistake_that_the_usual_boards_hide_is_caught(mistake):
    assert_caught(*mistake, picture=False)


@pytest.mark.parametrize("mistake", NAMED.values(), ids=NAMED)
def test_a_well_known_slip_is_named(mistake):
    assert_caught(*mistake, picture=False)


@pytest.mark.parametrize(
    "answer", [("distances", DISTANCES), ("route_cost", COST), ("best_move", NARROWING)]
)
def test_the_answers_pass_without_their_slips(answer):
    assert_passes(*answer)


def test_buckets_for_weights_up_to_3_are_no_answer_to_dijkstra():
    assert kk.check("dijkstra", written(RING_OF_BUCKETS)).reason == "wrong"


def test_a_dijkstra_that_scans_by_hand_is_given_fractions_like_any_other():
    assert_passes("dijkstra", SCANS_BY_HAND)
    truncating = written(SCANS_BY_HAND, 'edge["weight"]', 'int(edge["weight"])')
    report = kk.check("dijkstra", truncating)
    assert report.reason == "wrong"
    graph, ends = report.board.graph, (report.start, report.goal)
    cost = nx.path_weight(graph, truncating(graph, *ends), "weight")
    assert cost > nx.dijkstra_path_length(graph, *ends)


def test_a_dijkstra_that_scans_by_hand_is_given_dear_moves_like_any_other():
    finite = written(SCANS_BY_HAND, BETTER, "new < cost.get(near, 9999)")
    assert kk.check("dijkstra", finite).reason == "wrong"


def test_dijkstra_is_right_where_every_weight_is_1_and_is_told_where_it_would_not_do():
    assert "goes by the weights" in assert_passes("bfs", DIJKSTRA).message
    assert "weights" not in assert_passes("bfs", BFS).message


def test_a_failure_on_a_graph_too_large_to_draw_shows_no_other_board():
    report = kk.check("dijkstra", written(DIJKSTRA, BETTER, "new < cost.get(near, 999)"))
    assert report.board is None
    assert "<img" not in report._repr_mimebundle_()["text/html"]


def test_false_is_not_taken_for_0():
    slips = NOTE, f"is_new = near not in cost; {NOTE}", PUSH, f"if is_new: {PUSH}"
    assert "counts as false" not in kk.check("dijkstra", written(DIJKSTRA, *slips)).message
