"""Running code that is not trusted in a process of its own: confined, limited, and on all cores."""

from kkgames.runner.worker.limits import Cancelled, Limits, Stopped, Why
from kkgames.runner.worker.pythons import CannotConfine, Python, choose_python
from kkgames.runner.worker.scheduler import count_jobs, run_all
from kkgames.runner.worker.worker import Worker

__all__ = [
    "Cancelled",
    "CannotConfine",
    "Limits",
    "Python",
    "Stopped",
    "Why",
    "Worker",
    "choose_python",
    "count_jobs",
    "run_all",
]
