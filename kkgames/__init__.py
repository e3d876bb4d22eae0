"""Learn shortest paths and game search by playing two games in Jupyter.

The public names are listed in `__init__.pyi`. Each is imported when it is first used, so that a
script that only loads a board never pays for widgets or plots.
"""

import lazy_loader

from kkgames.support import display as _display

__version__ = "2.0.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

_display.register(
    still="kkgames.drawing.stills:of_anything", plot="kkgames.drawing.games.standings:plot"
)
