"""The exercises of lesson 11: right answers pass, and each small slip is caught with its cause."""

from tests.course.answers.odds_sources import (
    BEST_BET,
    EXPECTIMAX,
    MCTS,
    PLAYOUT,
    PLAYOUT_MOVE,
    RIGHT,
)
from tests.course.verdicts import Right, Wrong

MEAN = "sum(values) / len(values)"
BEST = 'max(values) if game.turn == "theseus" else min(values)'
DRAW = "end.rng.choice(end.legal_moves)"
MARGIN = "winners.count(game.turn) - winners.count(game.turn.other)"

SLIPS_IN_THE_VALUE = [
    ("still minimax", MEAN, BEST),
    ("least value", MEAN, "min(values)"),
    ("careless side's worst", MEAN, 'min(values) if game.turn == "theseus" else max(values)'),
    ("divides by 4", MEAN, "sum(values) / 4"),
    ("moves into walls", "for move in game.legal_moves]", 'for move in "NESW"]'),
    ("wrong side", "game.turn == careless", "game.turn != careless"),
    ("mean for both", "game.turn == careless", "True"),
    ("does not divide", MEAN, "sum(values)"),
    ("takes its worst", 'if game.turn == "theseus" else', 'if game.turn != "theseus" else'),
    ("can end before", "depth == 0 or game.over", "depth == 0"),
]
SLIPS = {
    ("expectimax", EXPECTIMAX): [
        *SLIPS_IN_THE_VALUE,
        ("rounds down", MEAN, "sum(values) // len(values)"),
        ("Minotaur wants the smallest", BEST, "max(values)"),
        ("whatever `careless` says", "game.turn == careless", 'game.turn == "minotaur"'),
        ("further ahead", "depth == 0", "depth < 0"),
        ("stops short", "depth == 0", "depth <= 1"),
        ("further ahead", "depth - 1,", "depth - (game.turn == careless),"),
        ("leaves some moves out", "in game.legal_moves]", "in [random.choice(game.legal_moves)]]"),
        ("changed the game", "child = game.copy()", "child = game"),
        ("`return` is missing", f"return {MEAN}", f"return print({MEAN})"),
    ],
    ("best_bet", BEST_BET): [
        *SLIPS_IN_THE_VALUE,
        ("wrong side", "evaluate, other)", "evaluate, game.turn)"),
        ("further ahead", "way), depth - 1", "way), depth"),
        ("Minotaur wants the smallest", "choose(worth,", "max(worth,"),
        ("`//`", "sum(values) / len", "sum(values) // len"),
        ("not its value", "choose(worth, key=worth.get)", "choose(worth.values())"),
    ],
    ("playout", PLAYOUT): [
        ("changed the game", "end = game.copy()", "end = game"),
        ("not with a new game", "end = game.copy()", "end = type(game)(game.maze)"),
        ("Return the copy", "return end", "return end.winner"),
        ("as they are at that turn", DRAW, 'end.rng.choice("NESW")'),
        ("as they are at that turn", DRAW, "end.rng.choice(game.legal_moves)"),
        ("goes past `limit`", "range(limit)", "range(limit + 1)"),
        ("stops early", "range(limit)", "range(len(game.history), limit)"),
        ("can end before", "if end.over", "if game.over"),
        ("not random", DRAW, "end.legal_moves[0]"),
        ("seeds its generator again", "end = game.copy()", "end = game.copy(); end.rng.seed(1)"),
        ("not equally likely", DRAW, "end.rng.choice(end.legal_moves[:-1] or end.legal_moves)"),
        ("not equally likely", DRAW, f"{DRAW} if end.turn == game.turn else end.legal_moves[0]"),
    ],
    ("playout_move", PLAYOUT_MOVE): [
        ("best for the opponent", "max(", "min("),
        ("plays for Theseus", MARGIN, 'winners.count("theseus") - winners.count("minotaur")'),
        ("wins only", MARGIN, "winners.count(game.turn)"),
        ("losses only", MARGIN, "-winners.count(game.turn.other)"),
        ("last playout", "range(tries)]", "range(tries)][-1:]"),
        ("fresh copy", "playout(after(game, move))", "playout(game)"),
        ("needs `tries` calls", "winner for _ in range(tries)]", "winner] * tries"),
    ],
    ("mcts", MCTS): [
        ("side that moved", "winner == node.game.turn", "winner != game.turn"),
        ("side that moved", "winner == node.game.turn", "winner != node.game.turn"),
        ("needs its bonus", "+ 1.4 *", "+ 0 *"),
        ("never grows", "if node.untried:", "if node is root:"),
        ("one playout", "playout(node.game)", "[playout(node.game) for _ in range(3)][0]"),
    ],
}


ANSWERS = [
    *(
        Right(f"style {number}", exercise, (source,))
        for exercise, sources in RIGHT.items()
        for number, source in enumerate(sources, start=1)
    ),
    *(
        Wrong(words, exercise, (source, old, new), words)
        for (exercise, source), slips in SLIPS.items()
        for words, old, new in slips
    ),
]
