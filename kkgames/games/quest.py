"""The rules of a quest, a game of one, and its cheapest route."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import networkx as nx

from kkgames.boards.cells import Cell
from kkgames.boards.quest import Quest
from kkgames.words import say


class Situation(NamedTuple):
    """All that the rest of a game depends on."""

    cell: Cell
    coins: frozenset[Cell]  # those that are left
    has_key: bool

    @classmethod
    def first(cls, quest: Quest) -> "Situation":
        return cls(quest.start, quest.coins, False)

    def entering(self, quest: Quest, cell: Cell) -> "Situation":
        return Situation(cell, self.coins - {cell}, self.has_key or cell == quest.key)

    def moves(self, quest: Quest) -> dict["Situation", float]:
        """Each situation that one move leads to, with the cost of that move."""
        moves = quest.moves(self.cell, self.has_key)
        return {self.entering(quest, near): cost for near, cost in moves.items()}

    def is_won(self, quest: Quest) -> bool:
        return self.cell in quest.board.goals and not self.coins


def situation_after(quest: Quest, route: Sequence[Cell]) -> Situation:
    return Situation(route[-1], quest.coins - set(route), quest.key in route)


def cost_of(quest: Quest, route: Sequence[Cell]) -> float:
    cost: float = sum(quest.graph[here][there]["weight"] for here, there in pairwise(route))
    return cost


class QuestGame:
    """A walk through a quest, whose moves can be taken back.

    >>> from kkgames import Level
    >>> game = QuestGame(Quest(Level.parse("k###\\n####\\n###E"), coins=[(1, 2)]))
    >>> game.move((1, 2))
    >>> game.trail, game.cost, game.over
    (((0, 0), (1, 2)), 1, False)
    """

    def __init__(self, quest: Quest) -> None:
        self.quest = quest
        self.trail: tuple[Cell, ...] = (quest.start,)

    @property
    def situation(self) -> Situation:
        return situation_after(self.quest, self.trail)

    @property
    def cost(self) -> float:
        return cost_of(self.quest, self.trail)

    @property
    def over(self) -> bool:
        return self.situation.is_won(self.quest)

    @property
    def hints(self) -> set[Cell]:
        """The cells that can be entered next."""
        return set() if self.over else {near.cell for near in self.situation.moves(self.quest)}

    def move(self, cell: Cell) -> None:
        if self.over:
            raise ValueError(say("the game is over: restart() begins it again"))
        if cell not in self.hints:
            raise ValueError(
                say(
                    "no move leads to {cell}; choose from {cells}",
                    cell=cell,
                    cells=sorted(self.hints),
                )
            )
        self.trail += (cell,)

    def undo(self) -> None:
        self.trail = self.trail[:-1] or self.trail

    def restart(self) -> None:
        self.trail = self.trail[:1]

    def __repr__(self) -> str:
        return f"<QuestGame on {self.trail[-1]}, cost so far: {self.cost}>"


class BestRoutes:
    """The cheapest way to finish from any situation.

    Only the order of the coins and the key is searched; between two of them, the way is a
    cheapest one. So a large board costs little more than a small one.
    """

    def __init__(self, quest: Quest) -> None:
        self._quest = quest
        self._trees: dict[tuple[Cell, bool], tuple[dict[Cell, list[Cell]], dict[Cell, float]]] = {}
        self._plans: dict[Situation, tuple[float, Cell]] = {}

    def cost(self, situation: Situation) -> float | None:
        cost, _ = self._plan(situation)
        return None if cost == inf else cost

    def route(self, situation: Situation) -> list[Cell] | None:
        if self.cost(situation) is None:
            return None
        route = [situation.cell]
        while not situation.is_won(self._quest):
            _, stop = self._plan(situation)
            nearer, _ = self._tree(stop, situation.has_key)
            while route[-1] != stop:
                route.append(nearer[route[-1]][0])
                situation = situation.entering(self._quest, route[-1])
        return route

    def _plan(self, situation: Situation) -> tuple[float, Cell]:
        """The cost of finishing, and the cell to make for."""
        quest = self._quest
        if situation.is_won(quest):
            return 0, situation.cell
        if situation not in self._plans:
            stops = set(situation.coins or quest.board.goals)
            if quest.key is not None and not situation.has_key:
                stops.add(quest.key)
            plans = [(inf, situation.cell)]
            for stop in stops:
                _, costs = self._tree(stop, situation.has_key)
                if situation.cell in costs:
                    rest, _ = self._plan(situation.entering(quest, stop))
                    plans.append((costs[situation.cell] + rest, stop))
            self._plans[situation] = min(plans)
        return self._plans[situation]

    def _tree(self, stop: Cell, has_key: bool) -> tuple[dict[Cell, list[Cell]], dict[Cell, float]]:
        """For each cell, the neighbours that are nearer to `stop`, and the cost of going there."""

        def weight(_: Cell, there: Cell, edge: dict[str, Any]) -> Any:
            return None if there == self._quest.door and not has_key else edge["weight"]

        if (stop, has_key) not in self._trees:
            tree = nx.dijkstra_predecessor_and_distance(self._quest.graph, stop, weight=weight)
            self._trees[stop, has_key] = tree
        return self._trees[stop, has_key]
