"""The two kinds of player that the referee asks for moves: an entrant's, and the panel's."""

import threading
from dataclasses import replace

from kkgames.boards.cells import Direction
from kkgames.classroom.competition.entrants import Entrant
from kkgames.classroom.competition.seat import Reply
from kkgames.games.asking_players import Player, ask
from kkgames.games.forfeits import Fault, FaultKind, Forfeit
from kkgames.games.maze import MazeGame, last_moves
from kkgames.runner.worker import Limits, Stopped, Worker, choose_python

# Counted work runs out sooner than these, so they only stop what cannot be counted.
LOADING = Limits(computing_per_call=30, computing=30, waiting=10, megabytes=500)
EACH_GAME = Limits(computing_per_call=10, computing=120, waiting=5, megabytes=500)
MOST_STOPS = 2

_SHARED_SOLUTIONS = threading.Lock()  # The solver's cache is for one thread at a time.


class PanelPlayer:
    """A shipped player, which is trusted to run in the referee's process."""

    def __init__(self, name: str, player: Player) -> None:
        self.name, self._player = name, player

    def move(self, game: MazeGame, seed: str) -> Direction:
        with _SHARED_SOLUTIONS:
            return ask(self._player, game)


class Contestant:
    """An entrant's player in a worker, for one stage. It keeps its variables from game to game.

    A worker that had to be stopped is started afresh once. After that the player forfeits unasked,
    so that one hang does not cost its time again in every game.
    """

    def __init__(self, entrant: Entrant, cancel: threading.Event) -> None:
        self.name = entrant.name
        self.fault = entrant.fault  # why it cannot play at all
        self._cells, self._cancel = entrant.cells, cancel
        self._worker: Worker | None = None
        self._game: MazeGame | None = None
        self._stops: list[Fault] = []

    def move(self, game: MazeGame, seed: str) -> Direction:
        """The player's move. Raises `Forfeit`, with the reason, if it gives none."""
        if len(self._stops) >= MOST_STOPS:
            raise Forfeit(replace(self._stops[-1], in_earlier_game=True))
        worker = self._loaded()
        try:
            if game is not self._game:
                self._game = game
                worker.allow(EACH_GAME)
                worker.call("new_game", str(game.maze), game.maze.name, seed)
            way, fault = worker.call("answer", "".join(m.direction for m in last_moves(game)))
            reply = Reply(way, fault and Fault.from_dict(fault))
        except Stopped as stop:
            raise self._stop(Fault(FaultKind.PROCESS_STOPPED, str(stop))) from None
        if (
            reply.fault and reply.fault.kind is FaultKind.BORROWED
        ):  # It may have kept what it learnt.
            raise self._stop(reply.fault)
        if reply.fault:
            raise Forfeit(reply.fault)
        return Direction(reply.direction)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def _loaded(self) -> Worker:
        if self._worker is None and not self.fault:
            self._worker = Worker(
                choose_python(True),
                "kkgames.classroom.competition.seat:Seat",
                LOADING,
                self._cancel,
            )
            try:
                self.fault = self._worker.call("load", self._cells)
            except Stopped as stop:
                self.fault = f"it was stopped as it loaded: {stop}"
        if self.fault or self._worker is None:
            self.close()
            raise Forfeit(Fault(FaultKind.CANNOT_PLAY, self.fault))
        return self._worker

    def _stop(self, fault: Fault) -> Forfeit:
        self.close()
        self._stops.append(fault)
        return Forfeit(fault)
