"""What holds for a worker in either Python."""

import os
import subprocess
import sys
import threading
import time

import psutil
import pytest

from kkgames.runner.worker import Cancelled, Stopped, Why, Worker, choose_python, run_all

pytestmark = pytest.mark.slow
only_unconfined = pytest.mark.parametrize("python", ["unconfined"], indirect=True)


def wait_until_gone(pid):
    deadline = time.monotonic() + 60
    try:
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.01)
    except psutil.NoSuchProcess:
        pass


@pytest.mark.parametrize(
    ("code", "limit", "why"),
    [
        ("import time; time.sleep(0.3)", {"waiting": 0.5}, Why.WAITING),
        ("any(x < 0 for x in range(10**9))", {"computing_per_call": 0.3}, Why.COMPUTING),
        ("sum(range(10**5))", {"computing": 0.3}, Why.COMPUTING_IN_ALL),
        ("kept.append(b'x' * 2_000_000)", {"megabytes": 300}, Why.MEMORY),
        ("while True: print('x' * 1000)", {"output_megabytes": 1}, Why.OUTPUT),
        ("import os; os._exit(3)", {}, Why.ENDED),
        ("raise SystemExit", {}, Why.CRASHED),
        ("result = {1, 2}", {}, Why.CRASHED),
        ("result = 'x' * 17_000_000", {}, Why.MALFORMED),
        ("for _ in range(300): result = [result]", {}, Why.MALFORMED),
        ("ask_owner('unasked')", {}, Why.MALFORMED),
        ("ask_owner.__self__._send('{]\\n')", {}, Why.MALFORMED),
        ("ask_owner.__self__._send('[' * 100_000 + '\\n')", {}, Why.MALFORMED),
    ],
)
def test_a_worker_that_breaks_a_rule_is_ended_with_the_reason(start, code, limit, why):
    worker = start(**limit)
    with pytest.raises(Stopped) as first:
        [worker.call("run", code) for _ in range(1000)]
    with pytest.raises(Stopped) as later:
        worker.call("run", "")
    assert first.value.why is later.value.why is why
    assert not psutil.pid_exists(worker.pid)
    if why is Why.ENDED:
        assert first.value.amount == 3


def test_files_without_end_are_stopped(start, python):
    code = "for n in range(10**4):\n with open(f'{n}', 'wb') as file: file.write(b'x' * 10**5)"
    worker = start(disk_megabytes=5, megabytes=400)
    with pytest.raises(Stopped) as stop:
        worker.call("run", f"{code}\nwhile True: pass")
    assert stop.value.why is (Why.MEMORY if python.confined else Why.DISK)


def test_values_and_prints_each_arrive_whole(start, capfd):
    worker = start()
    value = ["ž\n😀\ud800" * 30_000, {"a": [None, True, 2**70, float("inf")]}]
    code = "import os; print('ľ', end=''); result = argument"
    assert worker.call("run", code, value) == value
    worker.call("run", """os.write(1, b'["return", 0]\\n')""")
    assert worker.take_printed() == 'ľ["return", 0]\n'
    assert worker.take_printed() == ""
    assert worker.call("attempt", "input()").startswith("EOFError")
    assert capfd.readouterr() == ("", "")


def test_calls_go_to_and_fro_but_not_without_end(start):
    worker = start()

    def factorial(n):
        code = "result = argument * ask_owner(argument - 1)"
        return worker.call("run", code, n, on_question=factorial) if n else 1

    assert factorial(5) == 120
    with pytest.raises(Stopped) as stop:
        factorial(-1)
    assert stop.value.why is Why.MALFORMED


def test_the_owners_time_is_not_charged_to_the_worker(start):
    worker = start(waiting=0.2)
    assert (
        worker.call("run", "result = ask_owner(0)", on_question=lambda _: time.sleep(0.6)) is None
    )


def test_a_file_can_be_imported_but_hides_no_library(start):
    worker = start()
    worker.put_file("tools/mine.py", b"x = 7")
    worker.put_file("colorsys.py", b"raise ValueError")
    code = "import os, colorsys; os.chdir('..'); from tools.mine import x as result"
    assert worker.call("run", code) == 7
    for name in ("../up.py", "/top.py", "C:\\top.py", "a\\..\\..\\up.py", ""):
        with pytest.raises(ValueError, match="scratch"):
            worker.put_file(name, b"")


def test_workers_hash_alike_and_share_neither_files_nor_random_numbers(start):
    code = "import random; open('mine', 'x').close(); result = hash('text'), random.random()"
    one, other = start().call("run", code), start().call("run", code)
    assert one[0] == other[0]
    assert one[1] != other[1]


def test_an_error_in_one_job_ends_the_workers_of_the_others(start):
    cancel, ends = threading.Event(), []
    worker = start(cancel)

    def on_question(_):
        asked.set()

    def work(item):
        if item == "fails":
            asked.wait()
            raise KeyError
        with pytest.raises(Cancelled):
            worker.call("run", "ask_owner(0)\nwhile True: pass", on_question=on_question)
        ends.append(item)

    asked = threading.Event()
    with pytest.raises(KeyError):
        list(run_all(work, ["spins", "fails"], 2, cancel))
    assert ends == ["spins"]


@only_unconfined
def test_a_worker_leaves_no_file_and_no_process(start):
    worker = start()
    folder, child = worker.call(
        "run",
        "import os, subprocess, sys; child = subprocess.Popen([sys.executable, '-c', "
        "'import time; time.sleep(600)']); result = os.getcwd(), child.pid",
    )
    worker.close()
    wait_until_gone(child)
    assert not os.path.exists(folder)


def test_a_busy_worker_ends_when_its_owner_is_killed(python):
    owner = f"""
from kkgames.runner.worker import Python, Worker
code = b"def spin(ask):\\n  ask(0)\\n  while True: pass"
Worker._converse.__defaults__ = (lambda question: print("asked", flush=True),)
Worker(Python.from_json({python.to_json()!r}), "spinning:spin", files={{"spinning.py": code}})
"""
    with subprocess.Popen([sys.executable, "-c", owner], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"asked"
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert children
    for child in children:
        wait_until_gone(child.pid)


def test_a_host_that_cannot_be_made_is_an_error_of_the_program():
    with pytest.raises(OSError, match="No module named 'nowhere'"):
        Worker(choose_python(unconfined=True), "nowhere:Host")
