import _thread
import dataclasses
import itertools
import json
import queue
import signal
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import psutil
import pytest

from kkgames.runner.budget import run
from kkgames.runner.capture_io import MOST_PRINTED
from kkgames.runner.guards.memory_watch import ALLOWANCE
from kkgames.runner.stops import Stop, StopKind

ENDLESS = {
    "one line": "while True: pass",
    "only continue": "while True: continue",
    "comprehension": "[0 for _ in itertools.count() if False]",
    "bare except": "while True:\n try: x = 1\n except: pass",
    "loop inside bare except": "while True:\n try:\n  while True: x = 1\n except: pass",
    "loop in the handler": "try:\n while True: pass\nexcept BaseException:\n while True: pass",
    "finally continue": "while True:\n try:\n  while True: pass\n finally: continue",
    "finally return": "try:\n while True: pass\nfinally: return 1",
    "suppress": "while True:\n with contextlib.suppress(BaseException):\n  while True: pass",
    "helper": "def g():\n while True: pass\nwhile True:\n try: g()\n except: pass",
    "generator": "def g():\n while True: yield 1\nsum(g())",
    "recursion": "f()",
    "recursion through a builtin": "max(f() for _ in 'ab')",
    "recursion that is caught": "while True:\n try: f()\n except: pass",
    "recursion with a raised limit": "sys.setrecursionlimit(10**7)\nf()",
    "library": "max(nx.all_simple_paths(nx.complete_graph(30), 0, 1))",
    "library, caught": "while True:\n try: max(nx.all_simple_paths(nx.complete_graph(30), 0, 1))"
    "\n except: pass",
    "empty queue": "queue.PriorityQueue().get()",
    "print flood": "while True: print('x' * 1000)",
}


def function_with(body):
    names = {"itertools": itertools, "nx": nx, "queue": queue, "sys": sys}
    source = "import contextlib\ndef f():\n " + body.replace("\n", "\n ")
    with warnings.catch_warnings(action="ignore"):
        exec(compile(source, "<cell>", "exec"), names)
    return names["f"]


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_what_never_ends_is_stopped_silently(body, capfd):
    before = sys.gettrace(), sys.getrecursionlimit(), sys.stdout, signal.getsignal(signal.SIGINT)
    outcome = run(function_with(body), budget=5000)
    assert outcome.endless
    assert outcome.value is None
    assert outcome.line.filename == "<cell>"
    assert len(outcome.printed) <= MOST_PRINTED
    assert capfd.readouterr() == ("", "")
    after = sys.gettrace(), sys.getrecursionlimit(), sys.stdout, signal.getsignal(signal.SIGINT)
    assert after == before


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (ENDLESS["one line"], "lines"),
        (ENDLESS["library"], "library_calls"),
        (ENDLESS["recursion"], "recursion"),
        (ENDLESS["empty queue"], "empty_queue"),
        ("queue.SimpleQueue().get()", "empty_queue"),
        ("x = 3\nwhile True: x *= x", "vast_number"),
        ("sys.exit()", "exit"),
        ("1 / 0", "crash"),
    ],
)
def test_why_a_run_stopped_is_a_value_that_survives_json(body, kind):
    stop = run(function_with(body), budget=5000).stop
    assert stop.kind == kind
    assert Stop.from_dict(json.loads(json.dumps(dataclasses.asdict(stop)))) == stop


def test_it_stops_a_loop_on_another_thread():
    with ThreadPoolExecutor(1) as pool:
        stubborn = function_with(ENDLESS["loop inside bare except"])
        assert pool.submit(run, stubborn, budget=1000).result(timeout=60).endless


@pytest.mark.parametrize(
    "body",
    [
        "x = [0]\nwhile True: x += x",
        "x = 'ab'\nwhile True:\n try: x = x + x\n except: pass",
        pytest.param(
            "list(itertools.repeat(0))",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit"),
        ),
    ],
)
def test_runaway_memory_is_stopped_and_given_back(body):
    before = psutil.Process().memory_info().rss
    outcome = run(function_with(body), budget=10**6)
    assert outcome.stop == Stop(StopKind.MEMORY)
    assert psutil.Process().memory_info().rss - before < ALLOWANCE / 2


def test_work_is_the_students_own_lines_without_libraries_or_imports():
    @dataclasses.dataclass
    class Point:
        row: int

    def three_lines(size):
        import this  # noqa: F401

        Point(size)
        return len(nx.path_graph(size))

    sys.modules.pop("this", None)
    seen = []
    outcome = run(three_lines, 50, budget=3, on_line=lambda frame: seen.append(frame.f_code))
    assert (outcome.value, outcome.error, outcome.work) == (50, None, 3)
    assert seen == [three_lines.__code__] * 3
    assert "networkx.generators.classic.path_graph" in outcome.called
    assert run(three_lines, 50, budget=2).endless


def test_deep_recursion_that_ends_is_allowed_however_deep_the_caller_is():
    def down(levels, then):
        return down(levels - 1, then) if levels else then()

    assert down(500, lambda: run(down, 900, lambda: "bottom", budget=5000)).value == "bottom"


def test_a_crash_is_shown_at_the_students_line_not_the_librarys():
    def crash():
        print("before")
        return nx.Graph()["nowhere"]

    outcome = run(crash, budget=100)
    assert outcome.stop == Stop(StopKind.CRASH, error="KeyError: 'nowhere'")
    assert outcome.line.text == 'return nx.Graph()["nowhere"]'
    assert outcome.printed == "before\n"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("input('Which? ')", "input()"),
        ("raise ValueError('x' * 10**6)", "ValueError: xxx"),
        ("raise GeneratorExit", "GeneratorExit"),
    ],
)
def test_other_ways_out_are_errors_in_a_few_words(body, words):
    outcome = run(function_with(body), budget=100)
    assert words in outcome.error_text
    assert len(outcome.error_text) <= 300
    assert not outcome.endless


def test_a_notebooks_exit_does_not_shut_the_kernel_down():
    autocall = pytest.importorskip("IPython.core.autocall")
    asked = []
    shell = type("Shell", (), {"ask_exit": lambda self: asked.append(True)})()
    outcome = run(lambda: autocall.ZMQExitAutocall(shell)(), budget=100)
    assert isinstance(outcome.error, SystemExit)
    assert not asked


def test_stderr_is_captured_and_a_breakpoint_is_passed_over(capfd):
    outcome = run(function_with("breakpoint()\nprint('oh', file=sys.stderr)"), budget=100)
    assert (outcome.error, outcome.printed) == (None, "oh\n")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["one line", "loop inside bare except", "library, caught"])
def test_interrupt_gets_through_any_handler(name):
    running = threading.Event()
    interrupter = threading.Thread(target=lambda: running.wait() and _thread.interrupt_main())
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    interrupter.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            run(function_with(ENDLESS[name]), budget=10**9, on_line=lambda frame: running.set())
    finally:
        interrupter.join()
        signal.signal(signal.SIGINT, earlier)


def test_an_earlier_trace_function_is_put_back():
    def debugger(frame, event, arg):
        return None

    earlier = sys.gettrace()
    sys.settrace(debugger)
    try:
        run(function_with(ENDLESS["bare except"]), budget=100)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(earlier)


def test_a_run_inside_a_run_leaves_the_outer_budget_working():
    def outer():
        run(lambda: 1, budget=10)
        while True:
            pass

    assert run(outer, budget=1000).stop == Stop(StopKind.LINES, limit=1000)
