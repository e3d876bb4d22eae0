import io
import sys

import pytest

import kkgames as kk
from kkgames.support import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


def shown(monkeypatch, stdout, stderr, delay):
    monkeypatch.setattr(progress, "DELAY", delay)
    monkeypatch.setattr(sys, "stdout", stdout)
    monkeypatch.setattr(sys, "stderr", stderr)
    assert list(progress.progress(range(5), "Counting")) == [0, 1, 2, 3, 4]
    assert kk.generate_maze(20, 20, seed=1).graph
    return ["Building the graph" in stream.getvalue() for stream in (stdout, stderr)]


@pytest.mark.parametrize(
    ("stdout", "stderr", "delay", "expected"),
    [
        (Terminal, Terminal, 0, [False, True]),
        (Notebook, Terminal, 0, [True, False]),
        (io.StringIO, io.StringIO, 0, [False, False]),
        (Terminal, Terminal, 3600, [False, False]),
    ],
    ids=["terminal", "notebook", "pipe", "short work"],
)
def test_long_work_shows_progress_where_it_is_seen(monkeypatch, stdout, stderr, delay, expected):
    assert shown(monkeypatch, stdout(), stderr(), delay) == expected
