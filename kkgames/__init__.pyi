# The public interface: each name, and where it is defined.

from . import search as search
from .boards.errors import BoardError as BoardError
from .boards.errors import BoardWarning as BoardWarning
from .boards.generators.random_graphs import generate_graph as generate_graph
from .boards.generators.random_levels import generate_level as generate_level
from .boards.generators.random_mazes import generate_maze as generate_maze
from .boards.graph_files.loading import load_graph as load_graph
from .boards.grid import Grid as Grid
from .boards.level import Level as Level
from .boards.loading import load as load
from .boards.loading import load_level as load_level
from .boards.loading import load_levels as load_levels
from .boards.loading import load_maze as load_maze
from .boards.loading import load_mazes as load_mazes
from .boards.maze import Maze as Maze
from .boards.quest import Quest as Quest
from .checker.exercise import Exercise as Exercise
from .checker.failure import Failure as Failure
from .checker.report import Report as Report
from .course.check import check as check
from .drawing.draw import draw as draw
from .drawing.picture import picture as picture
from .games import players as players
from .games.knight import KnightGame as KnightGame
from .games.matches import match as match
from .games.maze import MazeGame as MazeGame
from .games.solver.analysis import analyse as analyse
from .games.tournament.round_robin import tournament as tournament
from .games.tournament.saving import load_tournament as load_tournament
from .search import heuristics as heuristics
from .search.catalogue import best_first as best_first
from .search.choosing import solve as solve
from .search.spaces.space import Space as Space
from .search.trace import Trace as Trace
from .widgets.editor.editor_view import edit as edit
from .widgets.maze.game_tree_view import game_tree as game_tree
from .widgets.maze.opening import review as review
from .widgets.maze.retrograde_view import retrograde as retrograde
from .widgets.play import play as play
from .widgets.search.explorer import explore as explore
from .widgets.search.quiz import quiz as quiz
from .widgets.search.race import race as race

__version__: str
