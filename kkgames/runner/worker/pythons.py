"""The two Pythons that a worker can be: the confined one, and the one that runs this program."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from kkgames.runner.confinement.setting_up import confined_command, confined_environment

_SERVE = (
    "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:];"
    "from kkgames.runner.inside.serving import serve_on_pipes; serve_on_pipes()"
)
_SETTINGS = {
    "PYTHONHASHSEED": "0",  # The order of a set of strings is then the same in every run.
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
}


class CannotConfine(OSError):
    """The confined Python could not be set up. The message says why."""


@dataclass(frozen=True)
class Python:
    """How to start a worker."""

    command: tuple[str, ...]
    confined: bool

    def environment(self, folder: Path) -> dict[str, str]:
        """The variables of a process that is to keep all its files in `folder`."""
        if self.confined:
            return confined_environment(folder)
        own = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))
        if sys.platform == "win32":
            own["__PYVENV_LAUNCHER__"] = sys.executable
        return {**os.environ, **_SETTINGS, **own}

    def to_json(self) -> list[object]:
        return [self.confined, *self.command]

    @classmethod
    def from_json(cls, data: list[object]) -> "Python":
        return cls(tuple(map(str, data[1:])), confined=bool(data[0]))


def choose_python(unconfined: bool = False) -> Python:
    """Sets the confined Python up when it is first wanted, or raises `CannotConfine`."""
    if not unconfined:
        try:
            return Python(confined_command(), confined=True)
        except OSError as error:
            raise CannotConfine(
                f"students' code cannot be confined, so none was run: {error}\n"
                "docs/confinement.md says what is needed."
            ) from error
    # On Windows an environment's python.exe only starts the real one, which is the one to measure.
    program = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
    folders = [os.path.abspath(folder) for folder in sys.path]
    return Python((program, "-P", "-c", _SERVE, *folders), confined=False)
