"""The likely cause of a wrong value or move from a minimax search."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import isinf

from kkgames.checker.attempt import Attempt
from kkgames.checker.failure import Failure, Reason, shown
from kkgames.checker.watching.calls import dictionary_sizes
from kkgames.course.exercises.games.minimax_cases import Fork, Spot, panel, search, wide_panel
from kkgames.games.rules import Side

# A way to back up the values of a position's children, given who moves there and at the root.
Rule = Callable[[Sequence[int], bool, bool], int]

_WRONG_RULES: dict[str, Rule] = {
    "The wrong side maximises. Scores are Theseus's: he takes the largest, and the Minotaur the "
    "smallest.": lambda values, theseus, root: (min if theseus else max)(values),
    "It takes the largest value for both sides, as if the Minotaur wanted to be "
    "caught.": lambda values, theseus, root: max(values),
    "It takes the smallest value for both sides, as if Theseus wanted to "
    "lose.": lambda values, theseus, root: min(values),
    "Whoever moves first maximises, even the Minotaur. Ask `game.turn` whose move it "
    "is.": lambda values, theseus, root: (max if theseus == root else min)(values),
    "Its best value starts at 0, which can beat every real move. Start with one that any move "
    "beats.": lambda values, theseus, root: (max if theseus else min)(0, *values),
    "The sides do not take turns in its search: whoever moves first makes every "
    "choice.": lambda values, theseus, root: (max if root else min)(values),
    "It tries only the first move: a `return` or a `break` comes too "
    "early.": lambda values, theseus, root: values[0],
    "Only the last move counts: each value replaces the best so far, better or "
    "not.": lambda values, theseus, root: values[-1],
}
_GAME_OVER = "A game can end before the depth runs out. It then has no moves, and has to be scored."
_NO_END = "Each call has to search one move less deep than its caller, and stop at depth 0."
_PILES_UP = (
    "Its first line of play is as long as `depth` says, but later ones are longer. Each move has "
    "to be tried from the same game and at the same depth, with the one before it taken back."
)
_TABLE = (
    "It reuses values that it has stored. A position's value depends on the depth that is left, "
    "and after a cut it is only a bound, which holds for that `alpha` and `beta` alone."
)
_MOST_CALLS = 24  # inside one another: three for each move of the deepest search, and more
_LINES_WATCHED = 5_000
_BAD_CUT = (
    "It skips a move that matters: its pruning changes the value, or a `return` comes too early. "
    "Only Theseus raises `alpha`, only the Minotaur lowers `beta`, and the rest may be skipped "
    "only once the two have met."
)


def _by_rule(rule: Rule, fork: Fork, root: bool) -> int:
    values = [_by_rule(rule, child, root) for child in fork.children]
    return rule(values, fork.position.turn is Side.THESEUS, root) if values else fork.value


def _wrong_rule(attempt: Attempt) -> str:
    """The mistaken rule, if any, that gives the very same answers on two dozen trees."""
    try:
        answers = [search(attempt, spot, []) for spot in panel()]
    except Failure:
        return ""
    roots = [(spot.tree, spot.tree.position.turn is Side.THESEUS) for spot in panel()]
    for cause, rule in _WRONG_RULES.items():
        if all(a == _by_rule(rule, *root) for a, root in zip(answers, roots, strict=True)):
            return cause
    return ""


def wrong_depth(spot: Spot, scored: Sequence[str]) -> str:
    reached = max(map(len, scored), default=None)
    if reached == 0 and len(scored) > 1:
        return "For every move it scores the game as it stands, and not the game after the move."
    wanted = max(len(leaf.line) for leaf in spot.tree.leaves())
    if reached is None or reached in (wanted, spot.depth):
        return ""
    if reached < wanted and any(leaf.line in scored for leaf in spot.tree.leaves()):
        return ""  # It may have stopped at the end of the game, and pruned the rest.
    unfinished = [leaf.line for leaf in spot.tree.leaves() if not leaf.position.winner]
    if scored[0] in unfinished:
        return _PILES_UP if reached > spot.depth else ""
    way = "more" if reached > spot.depth else "fewer"
    if abs(reached - spot.depth) > 1:
        return f"It looks {way} moves ahead than `depth` says."
    return f"The depth is off by one: it looks one move {way} ahead than `depth` says."


def too_deep(failure: Failure) -> str:
    calls = len(failure.outcome.callers) if failure.outcome else 0
    return _NO_END if failure.reason is Reason.ENDLESS and calls > _MOST_CALLS else ""


def own_evaluation(spot: Spot, scored: Sequence[str]) -> str:
    if scored or all(leaf.position.winner for leaf in spot.tree.leaves()):
        return ""
    return "It never calls the `evaluate` that it is handed, which need not be the lesson's."


def wrong_backup(attempt: Attempt, spot: Spot, failure: Failure) -> str:
    """The first wrong step, where it is right about the game after every move."""
    answer, moves = failure.outcome and failure.outcome.value, spot.tree.children
    if failure.reason is not Reason.WRONG or failure.kind or not moves:
        return ""
    for child in moves:
        try:
            if (
                search(attempt, Spot(spot.maze, spot.moves + child.line, spot.depth - 1), [])
                != child.value
            ):
                return ""
        except Failure:
            return ""
    worth = ", ".join(f"{child.line} is worth {child.value}" for child in moves)
    return (
        f"asked about each move by itself, it finds that {worth}. Yet with "
        f"{spot.tree.position.turn.label} to choose among them, it comes to {shown(answer)}."
    )


def stored_values(attempt: Attempt, spot: Spot) -> str:
    """The cause, if a dictionary of the search grows to hold more than one position's moves."""
    watched = Attempt(attempt.function, _LINES_WATCHED, (), look=dictionary_sizes)
    with suppress(Failure):
        search(watched, spot, [])
    return _TABLE if sum(size > 4 for size in watched.seen) > 1 else ""


def value_cause(
    attempt: Attempt, spot: Spot, failure: Failure, scored: Sequence[str], prunes: bool
) -> str:
    answer, leaves = failure.outcome and failure.outcome.value, spot.tree.leaves()
    if failure.reason is Reason.ENDLESS:
        return too_deep(failure)
    unscored_end = any(len(leaf.line) < spot.depth and leaf.line not in scored for leaf in leaves)
    if failure.reason is Reason.CRASHED:
        error = failure.outcome and failure.outcome.error  # as from `max([])`
        return _GAME_OVER if unscored_end and type(error) is ValueError else ""
    if failure.kind:  # It is no number, or the game is changed.
        return ""
    if cause := own_evaluation(spot, scored) or wrong_depth(spot, scored):
        return cause
    if unscored_end and isinstance(answer, float) and isinf(answer):
        return _GAME_OVER
    if cause := _wrong_rule(attempt) or stored_values(attempt, spot):
        return cause
    return _BAD_CUT if prunes and _value_of_scored(spot.tree, scored) == answer else ""


def _value_of_scored(fork: Fork, scored: Sequence[str]) -> int | None:
    """The value of the tree without the leaves that were skipped."""
    if not fork.children:
        return fork.value if fork.line in scored else None
    values = [_value_of_scored(child, scored) for child in fork.children]
    choose = max if fork.position.turn is Side.THESEUS else min
    return choose((value for value in values if value is not None), default=None)


def wrong_choice(attempt: Attempt) -> str:
    """The mistaken way of choosing, if any, that fits its move in every tree of a panel."""
    try:
        picks = [(spot.tree, str(search(attempt, spot, []))) for spot in wide_panel()]
    except Failure:
        return ""

    def always(choose: Callable[[list[int]], int], side: Side) -> bool:
        for tree, move in picks:
            values = {child.line: child.value for child in tree.children}
            if tree.position.turn is side and values.get(move) != choose(list(values.values())):
                return False
        return True

    if always(max, Side.THESEUS) and always(min, Side.MINOTAUR):
        return ""  # These trees do not show its mistake.
    worst = {Side.THESEUS: always(min, Side.THESEUS), Side.MINOTAUR: always(max, Side.MINOTAUR)}
    if sides := [side.label for side in Side if worst[side]]:
        return (
            f"The wrong side maximises: it picks the worst move for {' and for '.join(sides)}. "
            "Theseus wants the largest value, and the Minotaur the smallest."
        )
    for index, place in (0, "first"), (-1, "last"):
        if all(move == tree.children[index].line for tree, move in picks):
            return f"It always picks the {place} move, whatever the values are."
    moves = [move for _, move in picks]
    for cause, rule in _WRONG_RULES.items():
        for order in (1, -1):
            if moves == [_choice_by_rule(rule, tree, order) for tree, _ in picks]:
                return cause
    return ""


def _choice_by_rule(rule: Rule, tree: Fork, order: int) -> str:
    """A tie goes to the first move, or with an `order` of -1 to the last."""
    root = tree.position.turn is Side.THESEUS
    choose = max if root else min
    return choose(tree.children[::order], key=lambda child: _by_rule(rule, child, root)).line
