"""What runs inside an entrant's worker process: their player, and its copy of the game."""

import __future__

import ast
import linecache
import re
import sys
import warnings
from collections.abc import Sequence
from dataclasses import asdict, replace
from types import ModuleType
from typing import NamedTuple

from kkgames.boards.maze import Maze
from kkgames.classroom.competition.needed_code import needed_for, statements_in
from kkgames.games import lookahead, minimax_tree, players
from kkgames.games.asking_players import call_player, move_from
from kkgames.games.forfeits import Fault, FaultKind, Forfeit
from kkgames.games.matches import seed_shared_generators
from kkgames.games.maze import MazeGame
from kkgames.games.solver import analysis, perfect_move, retrograde
from kkgames.runner.borrowing import borrowed, full_name
from kkgames.runner.budget import CallResult, run

PLAYER = "my_player"
LINES_TO_LOAD = 5_000_000
# The first of these that was called is the one to name: the rest may only be its helpers.
_FORBIDDEN = {
    full_name(players.perfect): "the shipped player kk.players.perfect",
    full_name(players.lookahead): "the shipped player kk.players.lookahead",
    full_name(players.direct): "the shipped player kk.players.direct",
    full_name(players.random): "the shipped player kk.players.random",
    full_name(analysis): "the solver, kk.analyse",
    full_name(perfect_move): "the solver",
    full_name(retrograde): "the solver",
    full_name(lookahead): "the search of kk.players.lookahead",
    full_name(minimax_tree): "the search of kk.game_tree",
}
_ADDRESS = re.compile(r" at 0x[0-9A-Fa-f]+")  # which differs from run to run


class Reply(NamedTuple):
    """A direction, or else the `fault` that forfeits the game."""

    direction: str = ""
    fault: Fault | None = None


class Seat:
    def __init__(self, ask_owner: object = None) -> None:
        self._module = sys.modules["entrant"] = ModuleType("entrant")
        self._troubles: list[str] = []

    def load(self, cells: Sequence[str]) -> str:
        """Run what the player needs. Returns why there is no player, or nothing if there is."""
        warnings.simplefilter("ignore")
        seed_shared_generators("loading")
        statements, errors = statements_in(cells)
        for number in sorted(errors, key=lambda number: PLAYER not in cells[number]):
            self._troubles.append(_syntax_trouble(errors[number]))
        for number, cell in enumerate(cells):
            linecache.cache[f"<cell {number}>"] = len(cell), None, cell.split("\n"), ""
        try:
            needed = needed_for(PLAYER, statements)
        except (RecursionError, SyntaxError):
            return "its code is nested too deeply to read"
        # Annotations are left unread, so that one with a missing name does no harm.
        flags = __future__.annotations.compiler_flag
        failures = []
        for statement in needed:
            tree = ast.Module([statement.node], [])
            code = compile(tree, f"<cell {statement.cell}>", "exec", flags, dont_inherit=True)
            result = run(exec, code, vars(self._module), budget=LINES_TO_LOAD)
            if loan := _loan(result):
                return f"it borrowed {loan} as it loaded, at line {statement.node.lineno}"
            if result.endless:
                return f"it did not finish loading{_place_of(result)}: {result.why}"
            if result.error:  # As in a notebook, the rest may work without it.
                failures.append(f"loading failed{_place_of(result)}: {result.why}")
        self._troubles[:0] = failures
        if not hasattr(self._module, PLAYER):
            cause = f", and {self._troubles[0]}" if self._troubles else ""
            return f"it defines no {PLAYER}{cause}"
        if not callable(getattr(self._module, PLAYER)):
            return f"its {PLAYER} is not a function"
        return ""

    def new_game(self, maze: str, name: str, seed: str) -> None:
        self._game = MazeGame(replace(Maze.parse(maze), name=name), seed)
        seed_shared_generators(seed)

    def answer(self, moves_since: str) -> object:
        way, fault = self.move(moves_since)
        return way, fault and asdict(fault)

    def move(self, moves_since: str) -> Reply:
        """The player's answer, after the moves of both sides since it was last asked."""
        for direction in moves_since:
            self._game.move(direction)
        result = call_player(getattr(self._module, PLAYER), self._game)
        if loan := _loan(result):
            return Reply(fault=Fault(FaultKind.BORROWED, loan))
        try:
            return Reply(move_from(result, self._game).value)
        except Forfeit as forfeit:
            fault = _without_addresses(forfeit.fault)
            if isinstance(result.error, NameError) and self._troubles:
                fault = replace(fault, loading_trouble=self._troubles[0])
            return Reply(fault=fault)


def _without_addresses(fault: Fault) -> Fault:
    stop = fault.stop and replace(fault.stop, error=_ADDRESS.sub("", fault.stop.error))
    return replace(fault, detail=_ADDRESS.sub("", fault.detail), stop=stop)


def _place_of(result: CallResult) -> str:
    """Where a call failed, as in " at line 3 (return 1 / 0)"; nothing if that is not known."""
    if result.line is None:
        return ""
    source = f" ({result.line.text})" if result.line.text else ""
    return f" at line {result.line.number}{source}"


def _loan(result: CallResult) -> str:
    """What the call borrowed from kkgames, in words; empty if nothing."""
    names = borrowed(result.called, list(_FORBIDDEN))
    return next((words for name, words in _FORBIDDEN.items() if borrowed(names, [name])), "")


def _syntax_trouble(error: SyntaxError) -> str:
    place = f" at line {error.lineno}" if error.lineno else ""
    source = f" ({error.text.strip()[:80]})" if error.text else ""
    return f"there is a {type(error).__name__}{place}{source}: {error.msg}"
