"""What Knight's Odyssey says."""

from kkgames.boards.cells import Cell, knight_moves
from kkgames.boards.level import Level
from kkgames.drawing.games.knight_game import guards
from kkgames.games.knight import KnightGame
from kkgames.support.tables import as_html
from kkgames.widgets.base.board_names import name_of
from kkgames.words.english import counted

HELP = "Chessboard. Move the frame with the arrow keys, and press Enter to jump there."
WELCOME = (
    "Jump to the green exit, and keep out of the king's zone. "
    "Click a gold dot. From then on, the arrow keys and Enter work too."
)


def level_name(level: Level, index: int) -> str:
    return name_of(level, f"Level {index + 1}")


def why_illegal(level: Level, knight: Cell, cell: Cell) -> str:
    rows, cols = level.shape
    if not (0 <= cell[0] < rows and 0 <= cell[1] < cols):
        return "That is off the board."
    if cell == knight:
        return "The knight is already there. Choose a square with a gold dot."
    if cell not in level.squares:
        return f"{cell} is a gap: there is no square to land on."
    return f"{cell} is not a knight's move away: go two squares one way and one to the side."


def why_captured(level: Level, cell: Cell) -> str:
    cause = (
        f"A king stands on {cell}"
        if cell in level.kings
        else f"{cell} is in the zone of the king on {guards(level, cell)[0]}"
    )
    return f"Captured! {cause}. The level starts again."


def won(level: Level, steps: int) -> str:
    best = level.distance()
    verdict = "the shortest route there is!" if steps == best else f"the shortest takes {best}."
    return f"You reached the exit in {counted(steps, 'step')}: {verdict}"


def safe_jumps(game: KnightGame) -> str:
    return f"Safe jumps: {', '.join(map(str, sorted(game.hints))) or 'none'}."


def square(game: KnightGame, cell: Cell, zones_shown: bool) -> str:
    """What is on a square, for someone who moves the frame and may not see the board."""
    level = game.level
    facts = {
        "a gap": cell not in level.squares,
        "the knight": cell == game.knight,
        "a king": cell in level.kings,
        "an exit": cell in level.exits,
        "in a king's zone": zones_shown and cell in level.zone and cell not in level.kings,
        "visited": cell in game.visited and cell != game.knight,
        "a safe jump (Enter)": cell in game.hints,
        "not a safe jump": cell in knight_moves(game.knight) and cell not in game.hints,
    }
    found = ", ".join(fact for fact, holds in facts.items() if holds)
    return f"{cell}: {found or 'an empty square'}. {safe_jumps(game)}"


def results(game: KnightGame) -> str:
    """An HTML table of the player's steps against the best, level by level."""
    routes, rows = game.routes, []
    for index, level in enumerate(game.levels):
        name, best = f"{index + 1}. {level_name(level, index)}", level.distance()
        if index not in routes or best is None:
            rows.append((name, "–", str(best or "no path"), "skipped"))
            continue
        steps = len(routes[index]) - 1
        verdict = "perfect" if steps == best else f"+{steps - best:g}"
        rows.append((name, str(steps), str(best), verdict))
    table = as_html(("Level", "Your steps", "Best", "Result"), rows, "kk-table")
    region = 'tabindex="0" role="region" aria-label="Your results"'
    return f'<div class="kk-results" {region}>{table}</div>'
