"""Who plays each side of a maze game, and the pickers that choose them."""

from collections.abc import Callable

from kkgames.drawing.games.maze_game import NAMES
from kkgames.games.asking_players import SHIPPED, Player, player_name, resolve_player
from kkgames.games.rules import Side
from kkgames.widgets.base import controls
from kkgames.widgets.base.view import View
from kkgames.words import Message, say

HUMAN = "human"
DEFAULT_OPPONENTS = {Side.THESEUS: "direct", Side.MINOTAUR: "lookahead"}
_SHIPPED_LABELS = {
    "random": Message("Easy: {player}"),
    "direct": Message("Medium: {player}"),
    "lookahead": Message("Hard: {player}"),
    "perfect": Message("Expert: {player}"),
}


def choose_players(
    theseus: str | Player | None, minotaur: str | Player | None
) -> dict[Side, Player | None]:
    """Each side's player, None for a person. A side left out is a person, unless the other is."""
    if theseus is None:
        theseus = DEFAULT_OPPONENTS[Side.THESEUS] if minotaur == HUMAN else HUMAN
    if minotaur is None:
        minotaur = DEFAULT_OPPONENTS[Side.MINOTAUR] if theseus == HUMAN else HUMAN
    return {Side.THESEUS: _player(theseus), Side.MINOTAUR: _player(minotaur)}


def _player(given: str | Player) -> Player | None:
    return None if given == HUMAN else resolve_player(given, other_names=[HUMAN])


class PlayerChoice:
    def __init__(
        self, host: View, players: dict[Side, Player | None], on_change: Callable[[], object]
    ) -> None:
        self._pickers = {}
        self._players: dict[str, Player | None] = {HUMAN: None, **SHIPPED}
        options = [(say("Human"), HUMAN)]
        options += [(_SHIPPED_LABELS[name].say(player=name), name) for name in SHIPPED]
        own_names: list[str] = []
        for side, player in players.items():  # One's own player can take either side.
            if player not in self._players.values() and player is not None:
                name = player_name(player)[:30]
                own_names.append(f"{name} (2)" if name in own_names else name)
                self._players[f"own {side}"] = player
                options.append((say("Yours: {player}", player=own_names[-1]), f"own {side}"))
        for side, player in players.items():
            choice = next(key for key, known in self._players.items() if known == player)
            picker = controls.picker(NAMES[side].say(), options, choice)
            picker.add_class("kk-stacked")
            self._pickers[side] = host.watch(picker, lambda _: on_change())
        self.box = controls.row(*self._pickers.values())

    def player(self, side: Side) -> Player | None:
        return self._players[self._pickers[side].value]

    @property
    def choices(self) -> list[str]:
        """What each side's picker is set to."""
        return [self._pickers[side].value for side in Side]

    def choose(self, choices: list[str]) -> None:
        for side, choice in zip(Side, choices, strict=True):
            if choice in self._players:
                self._pickers[side].value = choice

    @property
    def people(self) -> list[Side]:
        return [side for side in Side if self.player(side) is None]

    def name(self, side: Side) -> str:
        player = self.player(side)
        return HUMAN if player is None else player_name(player)
