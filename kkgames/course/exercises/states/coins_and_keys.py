"""A state for the knight who collects coins, and for the Minotaur behind a locked door."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from kkgames.boards.cells import Cell
from kkgames.boards.maze import Maze
from kkgames.boards.quest import Quest
from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.cases import level, rough_level, rough_maze
from kkgames.checker.exercise import Exercise
from kkgames.course.exercises.states.judging_a_space import judge_space, remark_on_space
from kkgames.course.exercises.states.judging_a_state import judge_state, remark_on_state
from kkgames.course.exercises.states.puzzle import Puzzle
from kkgames.drawing.games.quest import things, walker_after
from kkgames.drawing.marks import Mark
from kkgames.games import quest as rules
from kkgames.games.quest import BestRoutes, Situation
from kkgames.runner.borrowing import full_name
from kkgames.words.english import counted

THE_RULES = (full_name(rules),)

_HALL = """
    +---+---+---+   +
    |     M         |
    +---+---+---+---+
"""
_TWO_WAYS = """
    +---+---+---+---+   +
    |   ~     M         |
    +---+---+   +---+-o-+
    |           o       |
    +---+---+---+---+---+
"""


class QuestPuzzle(Puzzle):
    def __init__(self, quest: Quest) -> None:
        super().__init__(quest, quest.board, Situation.first(quest))
        self.quest = quest

    def moves(self, situation: Situation) -> Mapping[Situation, float]:
        return situation.moves(self.quest)

    def is_won(self, situation: Situation) -> bool:
        return situation.is_won(self.quest)

    def describe(self, situation: Situation) -> str:
        if self.quest.key is not None:
            return f"on {situation.cell}, {'with' if situation.has_key else 'without'} the key"
        if not situation.coins:
            return f"on {situation.cell}, with no coin left"
        places = ", ".join(map(str, sorted(situation.coins)))
        return f"on {situation.cell}, with {counted(len(situation.coins), 'coin')} left: {places}"

    def forgotten(self, one: Situation, other: Situation) -> str:
        if one.has_key != other.has_key:
            return "The state does not keep track of whether the key has been picked up."
        if len(one.coins) == len(other.coins):
            return "The state has to say which coins are left, and not only how many."
        return "The state does not keep track of the coins: it omits them, or gets them wrong."

    def why_barred(self) -> str:
        return "The graph knows nothing of the door. Leave out the move into it, without the key."

    def marks(self, route: Sequence[Cell]) -> list[Mark]:
        return [*things(self.quest, route), *walker_after(self.quest, route)]


def can_be_won(quest: Quest) -> bool:
    return BestRoutes(quest).cost(Situation.first(quest)) is not None


def coin_quest(rng: Random, rows: int, cols: int, coins: int, kings: int = 0) -> Quest:
    while True:
        board = rough_level(rng, rows, cols, gaps=0.1, kings=kings)
        free = sorted(set(board.graph) - {board.start, board.goal})
        if len(free) >= coins and can_be_won(
            quest := Quest(board, chance.sample(rng, free, coins))
        ):
            return quest


def small_coin_quests() -> list[Quest]:
    """Small enough for a mistake to be seen at a glance."""
    return [
        Quest(level("k##/###/#E#"), [(1, 2)]),
        Quest(level("k##E/####/####"), [(1, 2), (2, 1)]),
        Quest(level("k##/##E/###"), [(2, 0)]),  # The way to the coin is through the exit.
        Quest(level("k.#/###/#E#"), [(1, 2), (2, 0)]),  # One coin lies behind the other.
        Quest(level("k###/####/###E"), []),
    ]


def _coin_puzzles(rng: Random) -> Iterator[Puzzle]:
    yield from map(QuestPuzzle, small_coin_quests())
    for size in (3, 4, 2), (3, 4, 3), (4, 4, 3), (5, 5, 2, 1):
        yield QuestPuzzle(coin_quest(rng, *size))
    yield QuestPuzzle(Quest(level("k###/####/###E"), [(0, 1), (0, 3), (1, 0), (2, 0), (2, 2)]))


def _door_puzzles(rng: Random) -> Iterator[Puzzle]:
    ways = Maze.parse(_TWO_WAYS)
    yield QuestPuzzle(Quest(Maze.parse(_HALL), key=(0, 0), door=(0, 2)))
    yield QuestPuzzle(Quest(ways, key=(0, 1), door=(0, 3)))  # The key is worth fetching,
    yield QuestPuzzle(Quest(ways, key=(1, 0), door=(0, 3)))
    yield QuestPuzzle(Quest(ways, key=(0, 0), door=(1, 1)))  # or not worth it,
    yield QuestPuzzle(Quest(ways, key=(0, 0), door=(0, 1)))  # or behind its own door.
    for rows, cols in [(3, 3)] * 4 + [(3, 4)] * 4 + [(5, 5)] * 4:
        maze = rough_maze(rng, rows, cols, walls=0.3)
        while not (on_the_way := (maze.route() or [])[1:-1]):
            maze = rough_maze(rng, rows, cols, walls=0.3)
        door = chance.choice(rng, on_the_way)
        key = chance.choice(rng, sorted(set(maze.graph) - {maze.start, maze.goal, door}))
        yield QuestPuzzle(Quest(maze, key=key, door=door))


def _remark_on_coin_state(attempt: Attempt) -> str:
    return remark_on_state(_coins_to_count_on(), attempt)


def _remark_on_coin_space(attempt: Attempt) -> str:
    return remark_on_space(_coins_to_count_on(), attempt)


def _remark_on_door_space(attempt: Attempt) -> str:
    quest = Quest(Maze.parse(_TWO_WAYS), key=(0, 1), door=(0, 3))
    return remark_on_space(QuestPuzzle(quest), attempt)


def _coins_to_count_on() -> Puzzle:
    return QuestPuzzle(Quest(level("k###/####/###E"), [(0, 2), (1, 1), (2, 0)]))


EXERCISES = [
    Exercise(name, puzzles, judge, forbid=THE_RULES, remark=remark)
    for name, puzzles, judge, remark in [
        ("coin_state", _coin_puzzles, judge_state, _remark_on_coin_state),
        ("coin_space", _coin_puzzles, judge_space, _remark_on_coin_space),
        ("door_space", _door_puzzles, judge_space, _remark_on_door_space),
    ]
]
