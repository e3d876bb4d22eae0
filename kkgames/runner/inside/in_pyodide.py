"""The Python half of `confinement/main.mjs`."""

import errno
import gc
import json
import os
import random
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from kkgames.runner.guards import memory_watch
from kkgames.runner.inside import placeholders
from kkgames.runner.inside.serving import Server

_SITE_PACKAGES = Path(__file__).parents[3]
# What students and numpy often import. The standard library comes as source, slow to compile.
_STANDARD = """
    bisect collections.abc contextvars copy csv dataclasses datetime decimal fractions functools
    heapq hmac itertools math numbers operator pickle platform pprint queue secrets statistics
    string textwrap timeit typing
""".split()  # noqa: SIM905


class _NotInASnapshot(BaseException):
    """numpy is compiled code, of which the interpreter's memory holds only a part."""


class _RefusingNumpy:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "numpy":
            raise _NotInASnapshot


def compile_library(*left_out: Sequence[str]) -> str:
    """Write a .pyc file for all that is likely to be imported, and return their names as JSON."""
    placeholders.install(*left_out)
    sys.dont_write_bytecode = False
    for name in ("networkx", "numpy", "numpy.random", "numpy.typing", *_our_modules()):
        with suppress(ImportError):
            import_module(name)
    files = _SITE_PACKAGES.rglob("*.pyc")
    return json.dumps([file.relative_to(_SITE_PACKAGES).as_posix() for file in files])


def warm_up(*left_out: Sequence[str]) -> None:
    """Import what every worker would otherwise have to."""
    placeholders.install(*left_out)
    sys.meta_path.insert(0, _RefusingNumpy())
    for name in (*_STANDARD, "networkx", *_our_modules()):
        with suppress(_NotInASnapshot, ImportError):
            import_module(name)
    del sys.meta_path[0]
    bars = import_module("tqdm")
    bars.tqdm.monitor_interval = 0  # There are no threads.
    sys.modules["tqdm.auto"] = sys.modules["tqdm.notebook"] = bars
    gc.collect()
    gc.freeze()


def serve(
    receive: Callable[[], str],
    send: Callable[[str], object],
    sleep: Callable[[float], None],
    memory_size: Callable[[], int],
) -> None:
    random.seed()  # or every worker would draw the snapshot's numbers
    sys.path[:] = filter(None, sys.path)  # Pyodide puts the current folder first.
    vars(time)["sleep"] = sleep  # Pyodide's own keeps a core busy.
    vars(os)["system"] = _no_programs  # Deno's refusal would end Python.
    memory_watch.measure_with(memory_size)
    Server(receive, send).serve()


def _no_programs(command: object) -> NoReturn:
    raise OSError(errno.EPERM, "the confined Python cannot start programs")


def _our_modules() -> list[str]:
    files = sorted(_SITE_PACKAGES.glob("kkgames/**/*.py"))
    names = (".".join(file.relative_to(_SITE_PACKAGES).with_suffix("").parts) for file in files)
    return [name.removesuffix(".__init__") for name in names]
