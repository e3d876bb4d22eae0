"""Learn shortest paths and game search by playing two games in Jupyter.

The names listed here are the public interface. Each is imported when it is first used, so that
a script that only loads a board never pays for widgets or plots.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from kkgames.support import display as _display

__version__ = "2.0.0"

_display.register(
    still="kkgames.drawing.stills:of_anything", plot="kkgames.drawing.games.standings:plot"
)

_HOMES = {
    "BoardError": "boards.errors",
    "BoardWarning": "boards.errors",
    "Grid": "boards.grid",
    "Level": "boards.level",
    "Maze": "boards.maze",
    "Quest": "boards.quest",
    "generate_graph": "boards.generators.random_graphs",
    "generate_level": "boards.generators.random_levels",
    "generate_maze": "boards.generators.random_mazes",
    "load": "boards.loading",
    "load_graph": "boards.graph_files.loading",
    "load_level": "boards.loading",
    "load_levels": "boards.loading",
    "load_maze": "boards.loading",
    "load_mazes": "boards.loading",
    "Trace": "search.trace",
    "Space": "search.spaces.space",
    "best_first": "search.catalogue",
    "solve": "search.choosing",
    "picture": "drawing.picture",
    "KnightGame": "games.knight",
    "MazeGame": "games.maze",
    "analyse": "games.solver.analysis",
    "match": "games.matches",
    "tournament": "games.tournament.round_robin",
    "load_tournament": "games.tournament.saving",
    "draw": "drawing.draw",
    "edit": "widgets.editor.editor_view",
    "explore": "widgets.search.explorer",
    "game_tree": "widgets.maze.game_tree_view",
    "play": "widgets.play",
    "quiz": "widgets.search.quiz",
    "race": "widgets.search.race",
    "retrograde": "widgets.maze.retrograde_view",
    "review": "widgets.maze.opening",
    "Exercise": "checker.exercise",
    "Failure": "checker.failure",
    "Report": "checker.report",
    "check": "course.check",
}
_MODULES = {"search": "search", "heuristics": "search.heuristics", "players": "games.players"}

__all__ = [
    "BoardError",
    "BoardWarning",
    "Exercise",
    "Failure",
    "Grid",
    "KnightGame",
    "Level",
    "Maze",
    "MazeGame",
    "Quest",
    "Report",
    "Space",
    "Trace",
    "analyse",
    "best_first",
    "check",
    "draw",
    "edit",
    "explore",
    "game_tree",
    "generate_graph",
    "generate_level",
    "generate_maze",
    "heuristics",
    "load",
    "load_graph",
    "load_level",
    "load_levels",
    "load_maze",
    "load_mazes",
    "load_tournament",
    "match",
    "picture",
    "play",
    "players",
    "quiz",
    "race",
    "retrograde",
    "review",
    "search",
    "solve",
    "tournament",
]

if _TYPE_CHECKING:
    from kkgames import search
    from kkgames.boards.errors import BoardError, BoardWarning
    from kkgames.boards.generators.random_graphs import generate_graph
    from kkgames.boards.generators.random_levels import generate_level
    from kkgames.boards.generators.random_mazes import generate_maze
    from kkgames.boards.graph_files.loading import load_graph
    from kkgames.boards.grid import Grid
    from kkgames.boards.level import Level
    from kkgames.boards.loading import load, load_level, load_levels, load_maze, load_mazes
    from kkgames.boards.maze import Maze
    from kkgames.boards.quest import Quest
    from kkgames.checker.exercise import Exercise
    from kkgames.checker.failure import Failure
    from kkgames.checker.report import Report
    from kkgames.course.check import check
    from kkgames.drawing.draw import draw
    from kkgames.drawing.picture import picture
    from kkgames.games import players
    from kkgames.games.knight import KnightGame
    from kkgames.games.matches import match
    from kkgames.games.maze import MazeGame
    from kkgames.games.solver.analysis import analyse
    from kkgames.games.tournament.round_robin import tournament
    from kkgames.games.tournament.saving import load_tournament
    from kkgames.search import heuristics
    from kkgames.search.catalogue import best_first
    from kkgames.search.choosing import solve
    from kkgames.search.spaces.space import Space
    from kkgames.search.trace import Trace
    from kkgames.widgets.editor.editor_view import edit
    from kkgames.widgets.maze.game_tree_view import game_tree
    from kkgames.widgets.maze.opening import review
    from kkgames.widgets.maze.retrograde_view import retrograde
    from kkgames.widgets.play import play
    from kkgames.widgets.search.explorer import explore
    from kkgames.widgets.search.quiz import quiz
    from kkgames.widgets.search.race import race
else:

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return _import_module(f"kkgames.{_MODULES[name]}")
        if name in _HOMES:
            return getattr(_import_module(f"kkgames.{_HOMES[name]}"), name)
        raise AttributeError(f"module 'kkgames' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
