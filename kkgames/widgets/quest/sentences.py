"""What a quest says."""

from kkgames.boards.cells import Cell, knight_moves
from kkgames.boards.level import Level
from kkgames.games.quest import QuestGame, situation_after
from kkgames.widgets.base.view import Tone
from kkgames.words.english import counted

LEVEL_HELP = "Chessboard. Move the frame with the arrow keys, and press Enter to jump there."
MAZE_HELP = "Maze. Walk with the arrow keys, and take a move back with Backspace."


def welcome(game: QuestGame, best: float | None) -> tuple[str, Tone]:
    quest = game.quest
    if best is None:
        return "This quest cannot be won: a coin or the exit is out of reach.", "warn"
    task = "Collect every coin, then reach the exit." if quest.coins else "Reach the exit."
    if quest.key is not None:
        task += " The door opens only with the key."
    if isinstance(quest.board, Level):
        return (
            f"{task} Click a blue dot or ring. After a click, the arrow keys and Enter work too.",
            "plain",
        )
    return f"{task} Click a cell in line with the Minotaur. Then the arrow keys work too.", "plain"


def arrival(game: QuestGame, best: float | None) -> tuple[str, Tone]:
    """What the latest move did."""
    quest, now, earlier = game.quest, game.situation, game.trail[:-1]
    if game.over:
        done = f"You finished in {counted(int(game.cost), 'move')}"
        if game.cost == best:
            return f"{done}: the best there is!", "good"
        return f"{done}, but it can be done in {best}. Restart, and try another way.", "warn"
    if now.cell in quest.coins and now.cell not in earlier:
        rest = f"{len(now.coins)} to go." if now.coins else "That is the last: now for the exit."
        return f"A coin! {rest}", "good"
    if now.cell == quest.key and now.cell not in earlier:
        return f"The key! The door on {quest.door} is open to you now.", "good"
    if now.cell in quest.board.goals:
        return f"This is the exit, but you have {counted(len(now.coins), 'coin')} to go.", "warn"
    if now.cell not in earlier:
        return where(game), "plain"
    last_visit = len(earlier) - earlier[::-1].index(now.cell)
    if situation_after(quest, earlier[:last_visit]) == now:
        return f"Back on {now.cell}, with nothing gained since you were last here.", "warn"
    return f"Back on {now.cell}, but with more than you had last time.", "plain"


def where(game: QuestGame) -> str:
    return f"You are on {game.trail[-1]}. {_choices(game)}"


def _choices(game: QuestGame) -> str:
    return f"You can go to {', '.join(map(str, sorted(game.hints))) or 'no other cell'}."


def why_not(game: QuestGame, cell: Cell) -> str:
    """Why no move leads to `cell`."""
    quest, here = game.quest, game.trail[-1]
    board, (rows, cols) = quest.board, quest.board.shape
    if cell in quest.graph[here]:
        return f"The door is locked. Its key lies on {quest.key}."
    if not (0 <= cell[0] < rows and 0 <= cell[1] < cols):
        return "That is off the board."
    if not isinstance(board, Level):
        return "A wall is in the way."
    if cell not in board.squares:
        return f"{cell} is a gap: there is no square to land on."
    if cell in knight_moves(here):
        return f"A king guards {cell}."
    return f"{cell} is not a knight's move away: go two squares one way and one to the side."


def square(game: QuestGame, cell: Cell) -> str:
    """What is on a square, for someone who moves the frame and may not see the board."""
    quest, now = game.quest, game.situation
    facts = {
        "no safe square": cell not in quest.graph,
        "the knight": cell == now.cell,
        "a coin": cell in now.coins,
        "the key": cell == quest.key and not now.has_key,
        "the door": cell == quest.door,
        "an exit": cell in quest.board.goals,
        "a safe jump (Enter)": cell in game.hints,
    }
    found = ", ".join(fact for fact, holds in facts.items() if holds)
    return f"{cell}: {found or 'an empty square'}. {_choices(game)}"


def still_to_find(game: QuestGame) -> str:
    """Where things lie, in words."""
    quest, now = game.quest, game.situation
    parts = [f"Coins: {', '.join(map(str, sorted(now.coins)))}."] if now.coins else []
    if quest.key is not None and not now.has_key:
        parts.append(f"Key: {quest.key}. Door: {quest.door}.")
    return " ".join([*parts, f"Exit: {', '.join(map(str, sorted(quest.board.goals))) or 'none'}."])
