"""What a course's `nbgrader_config.py` calls."""

import os
import sysconfig
from typing import Any, NoReturn

_USE_MARK = (
    "nbgrader's own autograder would run students' code with your rights, beside the hidden "
    "tests. Use `kkgames mark COURSE SUBMISSIONS.zip`; Formgrader then shows its marks."
)


def configure_nbgrader(config: Any) -> None:
    """Switch nbgrader's autograder off, and keep hidden tests out of its feedback.

    `config` is that file's `c`.
    """
    # Students have no nbgrader, so it is not imported at the top.
    from nbconvert.exporters import NotebookExporter
    from nbconvert.preprocessors import CSSHTMLHeaderPreprocessor
    from nbgrader.converters import NbGraderException
    from nbgrader.preprocessors import ClearHiddenTests, GetGrades

    class Refusal(NotebookExporter):
        """The autograder makes its exporter before it removes or runs anything."""

        def __init__(self, parent: Any, **options: Any) -> NoReturn:
            parent.log.error(_USE_MARK)
            raise NbGraderException(_USE_MARK)

    config.Autograde.exporter_class = Refusal
    if "preprocessors" not in config.GenerateFeedback:
        steps = [GetGrades, ClearHiddenTests, CSSHTMLHeaderPreprocessor]
        config.GenerateFeedback.preprocessors = steps
    find_nbgraders_helper()


def find_nbgraders_helper() -> None:
    """nbgrader runs alembic by name, and the environment that holds it may not be active."""
    if (scripts := sysconfig.get_path("scripts")) not in os.get_exec_path():
        os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
