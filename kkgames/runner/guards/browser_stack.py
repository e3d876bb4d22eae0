"""Noticing that the browser's own stack is nearly full, which would end Python for good.

A recursion through C, as through `functools.cache`, fills it well within Python's limit. That
stack cannot be measured, but the C stack grows in step with it, and plain recursion uses neither.
"""

import sys
from importlib import import_module

_LEVELS_BETWEEN_LOOKS = 8
_MOST_BYTES = 200_000  # Chromium gives out at about 320,000.
_PYODIDE = import_module("pyodide_js")._module if sys.platform == "emscripten" else None


def browser_stack_is_full(depth: int) -> bool:
    """Whether a recursion that has reached `depth` has to stop here. Never, outside a browser."""
    if _PYODIDE is None or depth % _LEVELS_BETWEEN_LOOKS:
        return False
    used: int = _PYODIDE._emscripten_stack_get_base() - _PYODIDE._emscripten_stack_get_current()
    return used > _MOST_BYTES
