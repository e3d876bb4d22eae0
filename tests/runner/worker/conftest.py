import pytest

from kkgames.runner.worker import Limits, Worker, choose_python

HOST = b"""
class Anything:
    def __init__(self, ask_owner):
        self.names = {"ask_owner": ask_owner, "kept": []}

    def run(self, code, argument=None):
        self.names.update(result=None, argument=argument)
        exec(code, self.names)
        return self.names["result"]

    def attempt(self, code):
        try:
            return self.run(code)
        except Exception as error:
            return f"{type(error).__name__}: {error}"
"""
AMPLE = {"computing": 100, "waiting": 100}


@pytest.fixture(params=["unconfined", "confined"], scope="session")
def python(request):
    return choose_python(unconfined=request.param == "unconfined")


@pytest.fixture
def start(python):
    """Starts workers that run whatever code they are sent, and give back its `result`."""
    workers = []

    def started(cancel=None, **limits):
        files = {"anything.py": HOST}
        workers.append(Worker(python, "anything:Anything", Limits(**AMPLE | limits), cancel, files))
        return workers[-1]

    yield started
    for worker in workers:
        worker.close()
