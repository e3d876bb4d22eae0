"""Solving the game: one position's result, every position's, and the moves to the end."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from random import Random
from typing import Any, NamedTuple

import networkx as nx

from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import (
    Exhibit,
    Explanation,
    Failure,
    Reason,
    explained_by,
    shown,
)
from kkgames.course.exercises.games.game_graphs import (
    MOST_DRAWN,
    GameGraph,
    backward,
    game_graph,
    picture_of_graph,
    rough_game,
    simpler_games,
)
from kkgames.games.rules import Side, Value
from kkgames.words.english import counted

CauseOf = Callable[[GameGraph, dict[Any, Any], Mapping[Any, Value]], str]

_ONE_WIN = "One winning move is enough for the side to move: it need not play the others."
_ALL_LOSE = "A side has lost only when every move is known to lose. One bad move can be avoided."
_UNCOUNTED = "It leaves out the move itself, or uses a result in the very round that found it."
_CYCLES = (
    "The game has cycles, so following moves forward never ends, and draws are never decided. "
    "Work backward, and stop when a round decides nothing new."
)
_WAITS_FOR_DRAWS = "A draw is never decided. Stop when a round decides nothing new."
_GAMES = [
    "a=T",
    "a>b b=T",
    "b>a a=M",
    "a>bd b=M d=T",
    "a>bd b=M d=M",
    "b>ac a=T c=M",
    "b>ac a=T c=T",
    "a>b b>a",
    "a>bd b>a d=M",
    "b>ac a>b c=T",
    "a>b b>c c>d d=T",
    "d=T c>d b>c a>b",
    "a>bd b>c c>d d=T",
    "d=T c>d e=T b>ce a>b",
    "f=T e>f d>e c>d b>c a>bf",
    "f=T e>f d>e c>d g=T b>cg",
    "a>bd b>a c=M d>c",
    "b=T c>b d>c e>d f>e g>fh h>i i=T",
    "i=T h>i g>fh f>e e>d d>c c>b b=T",
]


class _Choice(NamedTuple):
    turn: Side
    results: tuple[Side | None, ...]


def _choices(rng: Random) -> Iterator[_Choice]:
    for moves in (1, 2, 3, 4):
        for results in product([*Side, None], repeat=moves):
            yield from (_Choice(side, results) for side in Side)


def _test_decide(attempt: Attempt, choice: _Choice) -> None:
    turn, results = choice
    answer = attempt(turn.value, [result and result.value for result in results])
    right = turn if turn in results else None if None in results else turn.other
    if answer == right:
        return
    cause = ""
    if right is None and answer == turn.other:
        cause = _ALL_LOSE + " A move whose result is `None` may yet save the game."
    elif right is turn and len(set(results)) > 1:
        cause = _ONE_WIN
    elif right is turn.other and answer is None:
        cause = "When every move is known to lose, the other side has won."
    raise Failure(f"It returned {shown(answer)}, but the answer is {right!r}.", cause)


def _games(rng: Random) -> Iterator[GameGraph]:
    yield from map(game_graph, _GAMES)
    for size in (6, 8, 10):
        yield from (rough_game(rng, size) for _ in range(15))
    yield from (rough_game(rng, 26) for _ in range(4))


def _decided(answer: Any, graph: GameGraph) -> dict[Any, Any]:
    """The answer without its draws, which may be left out or given as None."""
    if not isinstance(answer, Mapping):
        cause = "A `return` is missing." if answer is None else ""
        raise Failure(f"It returned {shown(answer)}, not a dictionary.", cause, kind="type")
    for key in answer:
        if key not in graph:
            raise Failure(f"Its answer has the key {shown(key)}, which is no position.", kind="key")
    return {node: value for node, value in answer.items() if value is not None}


def _winners(values: Mapping[Any, Value]) -> dict[Any, Any]:
    return {node: value.winner for node, value in values.items()}


def _winners_cause(graph: GameGraph, found: dict[Any, Any], values: Mapping[Any, Value]) -> str:
    right = _winners(values)
    missing = [values[node] for node in right if node not in found]
    if any(value.moves == 0 for value in missing):
        return "The finished positions belong in the answer: all the others are decided from them."
    if found == _winners(backward(graph, lose=any)):
        return _ALL_LOSE
    if found.items() > right.items():
        return "It gives a result to a draw. What the rounds never decide is left out."
    if not found.items() < right.items():
        return ""
    if found == _winners(backward(graph, win=all)):
        return _ONE_WIN
    if all(value.moves and value.moves > 1 for value in missing):
        return "It stops too soon. Each new result may decide more, so go on until none is new."
    return ""


def _moves_cause(graph: GameGraph, found: dict[Any, Any], values: Mapping[Any, Value]) -> str:
    if found.keys() != values.keys():
        winners = {node: values[node].winner if node in values else "?" for node in found}
        return _winners_cause(graph, winners, values)
    wrong = [node for node in values if found[node] != values[node].moves]
    node = wrong[0]
    winner, moves = values[node]
    if moves == 0:
        return "A finished position is 0 moves from the end."
    rivals = [values[to].moves for to in graph[node] if to in values and values[to][0] is winner]
    if not isinstance(found[node], int):
        return ""
    if found[node] - 1 not in rivals:
        return _UNCOUNTED if found[node] in rivals and any(found.values()) else ""
    if graph.nodes[node]["turn"] != winner:
        return "The loser delays: he picks the move that loses latest."
    return (
        "The winner hurries: he picks the move that wins soonest. Does it use a result in the "
        "very round in which that was found, before a quicker win has had its turn?"
    )


def _compare(
    attempt: Attempt,
    graph: GameGraph,
    part: Callable[[Value], Any],
    cause_of: CauseOf,
) -> None:
    """Fail unless the answer holds that `part` of each decided position's value."""
    values = backward(graph)
    right = {node: part(value) for node, value in values.items()}
    found: dict[Any, Any] | None = None

    def exhibit(heading: str, answer: Mapping[Any, Any], note: str = "") -> Exhibit:
        labels = {node: _label(value) for node, value in answer.items()}
        colours = {
            node: value if isinstance(value, str) else _winners(values).get(node)
            for node, value in answer.items()
        }
        wrong = [node for node in graph if answer.get(node) != right.get(node)]
        return Exhibit(heading, picture_of_graph(graph, colours, labels, wrong), note)

    def explain(failure: Failure) -> Explanation:
        exhibits = []
        if len(graph) <= MOST_DRAWN:
            exhibits += [] if found is None else [exhibit("Yours", found)]
            note = "Blue is a win for Theseus, brown for the Minotaur. At a ring the game is over."
            exhibits.append(exhibit("The right answer", right, note))
        if found is not None:
            cause = _usual_cause(attempt, part, cause_of)
            return Explanation(cause, exhibits, step=_wrong_step(graph, found, right))
        return Explanation(_why_endless(failure, graph, values), exhibits)

    with explained_by(explain):
        found = _decided(attempt(graph), graph)
        if wrong := [node for node in graph if found.get(node) != right.get(node)]:
            # The one nearest to the end, whose error no other has caused.
            node = next((node for node in values if node in wrong), wrong[0])
            said = f"gives {shown(found[node])} for" if node in found else "leaves out"
            raise Failure(f"It {said} `{node}`, {_in_words(values.get(node))}.")


def _why_endless(failure: Failure, graph: GameGraph, values: Mapping[Any, Value]) -> str:
    if failure.reason is not Reason.ENDLESS or nx.is_directed_acyclic_graph(graph):
        return ""
    if failure.outcome and isinstance(failure.outcome.error, RecursionError):
        return _CYCLES
    return _WAITS_FOR_DRAWS if len(values) < len(graph) else ""


def _usual_cause(attempt: Attempt, part: Callable[[Value], Any], cause_of: CauseOf) -> str:
    """On one small game many mistakes look alike, so a cause has to fit most that it fails."""
    causes = []
    for graph in _games(Random("panel")):
        values = backward(graph)
        try:
            found = _decided(attempt(graph), graph)
        except Failure:
            return ""
        if found != {node: part(value) for node, value in values.items()}:
            causes.append(cause_of(graph, found, values))
    cause = max(causes, key=causes.count, default="")
    return cause if causes.count(cause) >= 0.6 * len(causes) else ""


def _wrong_step(graph: GameGraph, found: Mapping[Any, Any], right: Mapping[Any, Any]) -> str:
    """A position that it gets wrong, though it is right about all that the moves lead to."""
    wrong = [node for node in graph if found.get(node) != right.get(node)]
    for node in wrong:
        if graph[node] and not any(to in wrong for to in graph[node]):
            known = ", ".join(f"{_entry(found, to)} for `{to}`" for to in graph[node])
            return (
                f"it has {known}, as it should. Yet with {Side(graph.nodes[node]['turn']).label} "
                f"to move there from `{node}`, it ends with {_entry(found, node)} for `{node}`."
            )
    return ""


def _entry(found: Mapping[Any, Any], node: Any) -> str:
    return shown(found[node]) if node in found else "no result"


def _label(value: object) -> str:
    return value[:1].upper() if isinstance(value, str) else shown(value)[:3]


def _in_words(value: Value | None) -> str:
    if value is None or value.winner is None:
        return "which is a draw"
    if not value.moves:
        return f"where {value.winner.label} has won"
    return f"where {value.winner.label} can force a win in {counted(value.moves, 'move')}"


def _test_winners(attempt: Attempt, graph: GameGraph) -> None:
    _compare(attempt, graph, lambda value: value.winner, _winners_cause)


def _test_moves_to_end(attempt: Attempt, graph: GameGraph) -> None:
    _compare(attempt, graph, lambda value: value.moves, _moves_cause)


EXERCISES = [
    Exercise("decide", _choices, _test_decide),
    Exercise("winners", _games, _test_winners, shrink=simpler_games, budget=100_000, forbid=()),
    Exercise(
        "moves_to_end", _games, _test_moves_to_end, shrink=simpler_games, budget=100_000, forbid=()
    ),
]
