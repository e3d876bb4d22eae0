"""Right and wrong answers to the exercises. Each module here lists its own as `ANSWERS`."""

from importlib import import_module
from pkgutil import iter_modules


def every_answer():
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    return [answer for module in modules for answer in getattr(module, "ANSWERS", ())]
