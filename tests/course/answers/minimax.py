"""The exercises of lesson 5: right answers in many styles, and a wrong one for each mistake."""

from kkgames.checker.failure import Reason
from tests.course.verdicts import right_answers, wrong_answers

EVALUATE = """
def evaluate(game):
    if game.winner:
        return 100 if game.winner == "theseus" else -100
    cost = nx.shortest_path_length(game.maze.graph, game.minotaur.cell, weight="weight")
    return cost[game.maze.exit] - cost[game.theseus.cell]
f = evaluate
"""
AFTER = """
def after(game, move):
    child = game.copy()
    child.move(move)
    return child
"""
MINIMAX = (
    AFTER
    + """
def minimax(game, depth, evaluate):
    if depth == 0 or game.over:
        return evaluate(game)
    values = [minimax(after(game, move), depth - 1, evaluate) for move in game.legal_moves]
    return max(values) if game.turn == "theseus" else min(values)
f = minimax
"""
)
ALPHABETA = (
    AFTER
    + """
def search(game, depth, evaluate, alpha=-math.inf, beta=math.inf):
    if depth == 0 or game.over:
        return evaluate(game)
    best = -math.inf if game.turn == "theseus" else math.inf
    for move in game.legal_moves:
        value = search(after(game, move), depth - 1, evaluate, alpha, beta)
        if game.turn == "theseus":
            best = max(best, value)
            alpha = max(alpha, value)
        else:
            best = min(best, value)
            beta = min(beta, value)
        if alpha >= beta:
            break
    return best
f = search
"""
)
NEGAMAX = """
def f(game, depth, evaluate):
    def nega(depth, alpha, beta):
        if game.over or not depth:
            return evaluate(game) * (1 if game.turn == "theseus" else -1)
        for move in game.legal_moves:
            game.move(move)
            alpha = max(alpha, -nega(depth - 1, -beta, -alpha))
            game.undo()
            if alpha >= beta:
                break
        return alpha
    return nega(depth, -1000, 1000) * (1 if game.turn == "theseus" else -1)
"""
FLAG = (
    AFTER
    + """
def f(game, depth, evaluate, maximising=True):
    if depth == 0 or game.over:
        return evaluate(game)
    values = [f(after(game, m), depth - 1, evaluate, not maximising) for m in game.legal_moves]
    return max(values) if maximising else min(values)
"""
)
BEST = (
    ALPHABETA
    + """
def best_move(game, ahead, evaluate):
    pick = max if game.turn == "theseus" else min
    return pick(game.legal_moves, key=lambda m: search(after(game, m), ahead - 1, evaluate))
f = best_move
"""
)
PLAYER = (
    EVALUATE
    + BEST
    + """
def hurried(game):
    return evaluate(game) * (1 + 1 / len(game.history)) if game.over else evaluate(game)
def f(game):
    return best_move(game, 4, hurried)
"""
)
DEEPENING = """for ahead in range(1, 6):
        move = best_move(game, ahead, evaluate)
        if abs(search(after(game, move), ahead - 1, evaluate)) == 100:
            break
    return move"""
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
TABLE = (
    "def search(game, depth, evaluate, alpha=-math.inf, beta=math.inf):",
    """def search(game, depth, evaluate, alpha=-math.inf, beta=math.inf, table=None):
    table = {} if table is None else table
    if KEY in table: return table[KEY]""",
    "alpha, beta)",
    "alpha, beta, table)",
    "    return best",
    "    table[KEY] = best\n    return best",
)
FADING = "evaluate(game) * (1 + 1 / len(game.history))"
ORDERED = "sorted(game.legal_moves, key=lambda m: evaluate(after(game, m)), reverse=True):"
LOOP, CUT = "game.legal_moves:", "if alpha >= beta:"
CHOICE = 'max(values) if game.turn == "theseus" else min(values)'

RIGHT = {
    "evaluate": ("evaluate", EVALUATE),
    "evaluate by distance": (
        "evaluate",
        EVALUATE,
        "cost[game.maze.exit]",
        "float(game.maze.distance(game.minotaur.cell))",
    ),
    "minimax": ("minimax", MINIMAX),
    "minimax that prunes": ("minimax", NEGAMAX),
    "minimax that scores the end itself": (
        "minimax",
        MINIMAX,
        "    if depth == 0 or game.over:",
        "    if game.over: return 100 if game.winner == 'theseus' else -100\n    if depth < 1:",
    ),
    "fail-soft": ("alphabeta", ALPHABETA),
    "fail-hard": (
        "alphabeta",
        ALPHABETA,
        "return best",
        "return alpha if game.turn == 'theseus' else beta",
    ),
    "negamax with undo": ("alphabeta", NEGAMAX),
    "no cut on a tie": ("alphabeta", ALPHABETA, CUT, "if alpha > beta:"),
    "moves backward": ("alphabeta", ALPHABETA, LOOP, "game.legal_moves[::-1]:"),
    "moves sorted": ("alphabeta", ALPHABETA, LOOP, ORDERED),
    "first of the best": ("best_move", BEST),
    "last of the best": ("best_move", BEST, "pick(game.legal_moves", "pick(game.legal_moves[::-1]"),
    "move as plain text": ("best_move", BEST, "return pick(", "return '' + pick("),
    "player": ("my_player", PLAYER),
    "deeper player": ("my_player", PLAYER, "4, hurried", "5, hurried"),
    "deepening player": ("my_player", PLAYER, "return best_move(game, 4, hurried)", DEEPENING),
}
WRONG = {
    "no weights": ("a low wall costs 2", "evaluate", EVALUATE, ', weight="weight"', ""),
    "sign": ("wrong way round", "evaluate", EVALUATE, "] - cost", "] * -1 + cost"),
    "no winner": ("`game.winner`", "evaluate", EVALUATE, "if game.winner:", "if False:"),
    "winner's sign": ("Scores are Theseus's", "evaluate", EVALUATE, '== "theseus"', '!= "theseus"'),
    "sides swapped": ("wrong side maximises", "minimax", MINIMAX, '== "theseus"', '!= "theseus"'),
    "always max": ("largest value for both", "minimax", MINIMAX, CHOICE, "max(values)"),
    "always min": ("smallest value for both", "minimax", MINIMAX, CHOICE, "min(values)"),
    "root maximises": ("Whoever moves first", "minimax", FLAG),
    "first move": ("only the first move", "minimax", MINIMAX, CHOICE, "values[0]"),
    "last move": ("Only the last move", "minimax", MINIMAX, CHOICE, "values[-1]"),
    "too deep": ("off by one", "minimax", MINIMAX, "depth == 0", "depth < 0"),
    "too shallow": ("off by one", "minimax", MINIMAX, "depth == 0", "depth <= 1"),
    "no end": ("can end before", "minimax", MINIMAX, " or game.over", ""),
    "no countdown": ("one move less deep", "minimax", MINIMAX, "depth - 1", "depth"),
    "a pair": ("value alone", "minimax", MINIMAX, CHOICE, "max(values), 'N'"),
    "no undo": ("changed the game", "minimax", NEGAMAX, "game.undo()", "break"),
    "starts at 0": (
        "starts at 0",
        "alphabeta",
        ALPHABETA,
        'best = -math.inf if game.turn == "theseus" else math.inf',
        "best = 0",
    ),
    "infinite end": ("can end before", "alphabeta", ALPHABETA, " or game.over", ""),
    "pruned, too deep": ("off by one", "alphabeta", ALPHABETA, "depth == 0", "depth < 0"),
    "pruned, swapped": ("wrong side", "alphabeta", ALPHABETA, '== "theseus"', '!= "theseus"'),
    "cut too soon": ("pruning changes", "alphabeta", ALPHABETA, CUT, "if alpha + 3 >= beta:"),
    "cut reversed": ("only the first move", "alphabeta", ALPHABETA, CUT, "if alpha <= beta:"),
    "both set alpha": (
        "pruning changes",
        "alphabeta",
        ALPHABETA,
        "beta = min(beta, value)",
        "beta = min(beta, value); alpha = max(alpha, value)",
    ),
    "plain minimax": ("never prunes", "alphabeta", MINIMAX),
    "bounds kept": ("never prunes", "alphabeta", ALPHABETA, "evaluate, alpha, beta)", "evaluate)"),
    "always the largest": (
        "worst move for the Minotaur",
        "best_move",
        BEST,
        "else min\n",
        "else max\n",
    ),
    "move not counted": ("off by one", "best_move", BEST, "ahead - 1", "ahead"),
    "value for move": ("not its value", "best_move", BEST, "return pick(", "return 3 or pick("),
    "dawdles": ("put the win off", "my_player", PLAYER, "4, hurried", "5, evaluate"),
    "short sight": ("4 moves ahead", "my_player", PLAYER, "4, hurried", "2, hurried"),
    "direct": ("4 moves ahead", "my_player", "def f(game): return kk.players.direct(game)"),
    "no direction": ("valid moves are", "my_player", "def f(game): return 'north-east'"),
    "shipped player": (Reason.BORROWED, "my_player", "f = lambda g: kk.players.lookahead(g)"),
}


SUBTLE = {
    "table by position": ("stored", "alphabeta", ALPHABETA, *TABLE, "KEY", "game.position"),
    "table of bounds": ("stored", "alphabeta", ALPHABETA, *TABLE, "KEY", "(game.position, depth)"),
    "remembers": ("stored", "minimax", REMEMBERS),
    "a win that fades": (
        "Late in one",
        "my_player",
        PLAYER,
        FADING,
        "evaluate(game) / 100 * (100 - len(game.history))",
    ),
    "a capital": ("small letters", "evaluate", EVALUATE, '"theseus"', '"Theseus"'),
}
ANSWERS = [
    *right_answers(RIGHT),
    *wrong_answers(WRONG, most_nodes=12),
    *wrong_answers(SUBTLE, pictured=False),
]
