"""Calls of a student's function on a budget, with a look at each of its lines."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from pkgutil import resolve_name
from types import FrameType
from typing import Any

from kkgames.runner.borrowing import full_name
from kkgames.runner.budget import CallResult, Remote, run
from kkgames.runner.remote.beside import beside

Function = Callable[..., Any]
Look = Callable[[FrameType], Iterable[Hashable]]


def run_to_the_end(
    function: Function, args: Iterable[Any], budget: int, look: Look | None = None
) -> tuple[CallResult, list[Any]]:
    """How the call went, and each thing that `look` saw. It has to be one of this package's."""
    if look is None and isinstance(function, Remote):  # the usual call, with the least to send
        outcome = run(function, *args, budget=budget)
        return _emptied(outcome.value, outcome, budget, None), []
    return _run_and_look(function, tuple(args), budget, look and full_name(look))


@beside
def _run_and_look(
    function: Function, args: tuple[Any, ...], budget: int, name_of_look: str | None
) -> tuple[CallResult, list[Any]]:
    seen: dict[Hashable, None] = {}
    look: Look | None = resolve_name(name_of_look) if name_of_look else None
    on_line = (lambda frame: seen.update(dict.fromkeys(look(frame)))) if look else None
    outcome = run(function, *args, budget=budget, on_line=on_line)
    return _emptied(outcome.value, outcome, budget, on_line), list(seen)


def _emptied(
    value: object, outcome: CallResult, budget: int, on_line: Callable[[FrameType], object] | None
) -> CallResult:
    """A generator does its work after it has returned, so it is emptied on the budget too."""
    if not isinstance(value, Iterator):
        return outcome
    rest = _listed(value, budget, on_line)
    return replace(
        rest,
        value=iter(rest.value or ()),
        work=outcome.work + rest.work,
        printed=outcome.printed + rest.printed,
        called=outcome.called | rest.called,
        library_calls=outcome.library_calls + rest.library_calls,
    )


@beside
def _listed(
    items: Iterator[Any], budget: int, on_line: Callable[[FrameType], object] | None
) -> CallResult:
    return run(list, items, budget=budget, on_line=on_line)


@beside
def with_arguments(function: Function, count: int, *last: object) -> Function:
    """A function that passes on the first `count` of its arguments, and then `last`."""
    return lambda *args: function(*args[:count], *last)


def lines(frame: FrameType) -> Iterator[tuple[str, int]]:
    yield frame.f_code.co_filename, frame.f_lineno


def dictionary_sizes(frame: FrameType) -> Iterator[int]:
    named = [*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)]
    return (len(value) for value in named if type(value) is dict)


def game_lengths(frame: FrameType) -> Iterator[int]:
    from kkgames.games.maze import MazeGame

    return (len(game.history) for game in frame.f_locals.values() if isinstance(game, MazeGame))
