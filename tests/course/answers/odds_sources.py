"""Right answers to the exercises of lesson 11, each written in several ways."""

AFTER = """
import random, statistics
from fractions import Fraction
def after(game, move):
    child = game.copy()
    child.move(move)
    return child
"""

EXPECTIMAX = (
    AFTER
    + """
def value(game, depth, evaluate, careless):
    if depth == 0 or game.over:
        return evaluate(game)
    values = [value(after(game, move), depth - 1, evaluate, careless) for move in game.legal_moves]
    if game.turn == careless:
        return sum(values) / len(values)
    return max(values) if game.turn == "theseus" else min(values)
f = value
"""
)
EXPECTIMAX_BY_UNDO = """
def f(game, depth, evaluate, careless):
    if game.over or depth < 1:
        return evaluate(game)
    side, moves = game.turn, game.legal_moves
    mean, best = 0, None
    for move in reversed(moves):
        game.move(move)
        worth = f(game, depth - 1, evaluate, careless)
        game.undo()
        mean += 1 / len(moves) * worth
        if best is None or (worth < best if side == "minotaur" else worth > best):
            best = worth
    return mean if side == careless else best
"""
EXPECTIMAX_IN_FRACTIONS = (
    AFTER
    + """
def f(game, depth, evaluate, careless):
    ways = {"theseus": max, "minotaur": min, careless: statistics.mean}
    known = {}
    def value(game, left):
        if left == 0 or not game.legal_moves:
            return Fraction(evaluate(game))
        key = game.position, left
        if key not in known:
            known[key] = ways[game.turn](value(after(game, m), left - 1) for m in game.legal_moves)
        return known[key]
    return value(game, depth)
"""
)

BEST_BET = (
    EXPECTIMAX
    + """
def f(game, depth, evaluate):
    other = game.turn.other
    worth = {way: value(after(game, way), depth - 1, evaluate, other) for way in game.legal_moves}
    choose = max if other == "minotaur" else min
    return choose(worth, key=worth.get)
"""
)
BEST_BET_BY_SIGN = (
    AFTER
    + """
def f(game, depth, evaluate):
    sign = 1 if game.turn == "theseus" else -1
    def mine(game, left):
        if left == 0 or game.over:
            return sign * evaluate(game)
        return max(theirs(after(game, move), left - 1) for move in game.legal_moves)
    def theirs(game, left):
        if left == 0 or game.over:
            return sign * evaluate(game)
        return statistics.fmean(mine(after(game, move), left - 1) for move in game.legal_moves)
    ranked = [(theirs(after(game, m), depth - 1), random.random(), m) for m in game.legal_moves]
    return str(max(ranked)[-1])
"""
)

PLAYOUT = (
    AFTER
    + """
def f(game, limit=20):
    end = game.copy()
    for _ in range(limit):
        if end.over:
            break
        end.move(end.rng.choice(end.legal_moves))
    return end
"""
)
PLAYOUT_BY_RECURSION = (
    AFTER
    + """
def f(game, limit):
    if game.over or limit == 0:
        return game
    return f(after(game, random.choice(game.legal_moves)), limit - 1)
"""
)
PLAYOUT_BY_SHUFFLING = """
import copy, numpy
def f(game, limit):
    stop, game = len(game.history) + limit, copy.deepcopy(game)
    while game.winner is None and len(game.history) < stop:
        game.move(next(way for way in numpy.random.permutation(list("NESW")).tolist()
                       if way in game.legal_moves))
    return game
"""

PLAYOUT_MOVE = (
    AFTER
    + """
def f(game, tries, playout):
    def total(move):
        winners = [playout(after(game, move)).winner for _ in range(tries)]
        return winners.count(game.turn) - winners.count(game.turn.other)
    return max(game.legal_moves, key=total)
"""
)
PLAYOUT_MOVE_IN_ROUNDS = (
    AFTER
    + """
def f(game, tries, playout):
    children = {move: after(game, move) for move in game.legal_moves}
    for move, child in children.items():
        if child.winner == game.turn or len(children) == 1:
            return move
    points = dict.fromkeys(children, 0)
    for _ in range(tries):
        for move, child in children.items():
            end = playout(child, limit=30)
            if not end.over:
                points[move] += 0.5
            elif end.winner == game.turn:
                points[move] += 1
    return sorted(points, key=points.get)[-1]
"""
)

MCTS = (
    AFTER
    + """
class Node:
    def __init__(self, game, parent=None, move=None):
        self.game, self.parent, self.move = game, parent, move
        self.untried, self.children = game.legal_moves, []
        self.visits = self.score = 0

def f(game, rounds, playout):
    root = Node(game)
    for _ in range(rounds):
        node = root
        while node.children and not node.untried:
            tries = math.log(node.visits)
            node = max(
                node.children, key=lambda c: c.score / c.visits + 1.4 * math.sqrt(tries / c.visits)
            )
        if node.untried:
            move = node.untried.pop()
            node.children.append(Node(after(node.game, move), node, move))
            node = node.children[-1]
        winner = playout(node.game).winner
        while node:
            node.visits += 1
            node.score += 0 if winner is None else -1 if winner == node.game.turn else 1
            node = node.parent
    return max(root.children, key=lambda child: child.visits).move
"""
)
MCTS_BY_RECURSION = (
    AFTER
    + """
def f(game, rounds, playout):
    def visit(game, node):
        if game.over:
            return game.winner
        new = [move for move in game.legal_moves if move not in node]
        if new:
            move = game.rng.choice(new)
            node[move] = [0, 0, {}]
            winner = playout(after(game, move)).winner
        else:
            total = sum(visits for _, visits, _ in node.values())
            def bound(move):
                points, visits, _ = node[move]
                return points / visits + math.sqrt(2 * math.log(total) / visits)
            move = max(node, key=bound)
            winner = visit(after(game, move), node[move][2])
        node[move][0] += {game.turn: 1, None: 0.5}.get(winner, 0)
        node[move][1] += 1
        return winner
    tree = {}
    for _ in range(rounds):
        visit(game, tree)
    return max(tree, key=lambda move: tree[move][1])
"""
)

RIGHT = {
    "expectimax": [EXPECTIMAX, EXPECTIMAX_BY_UNDO, EXPECTIMAX_IN_FRACTIONS],
    "best_bet": [BEST_BET, BEST_BET_BY_SIGN],
    "playout": [PLAYOUT, PLAYOUT_BY_RECURSION, PLAYOUT_BY_SHUFFLING],
    "playout_move": [PLAYOUT_MOVE, PLAYOUT_MOVE_IN_ROUNDS],
    "mcts": [MCTS, MCTS_BY_RECURSION],
}
