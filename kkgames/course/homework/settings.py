"""What a course's `nbgrader_config.py` calls."""

from typing import Any


def configure_nbgrader(config: Any) -> None:
    """Add what `kkgames mark` does to nbgrader's own commands. `config` is that file's `c`."""
    from kkgames.classroom.marking.grading.plugins import configure  # Students have no nbgrader.

    configure(config)
