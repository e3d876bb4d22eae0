"""Which tests the quick run takes, and how the tests are shared among the cores."""

import os

import pytest

QUICK = [
    "kkgames",
    "docs",
    "tests/boards",
    "tests/search",
    "tests/games",
    "tests/drawing",
    "tests/runner",
    "tests/support",
    "tests/words",
    "tests/course/test_answers.py",
    "tests/course/test_every_exercise.py",
    "tests/test_public_interface.py",
]
# Each of these goes to one worker, so that the site is built, or JupyterLab started, only once.
KEPT_WHOLE = ["tests/classroom/site", "tests/browser"]
# The run ends when its last worker does, so what takes long begins first.
LONGEST_FIRST = [*KEPT_WHOLE, "tests/course", "tests/classroom", "notebooks", "tests/checker"]


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="leave out the tests marked slow and, if no path is given, the slow folders",
    )


def pytest_configure(config):
    if config.getoption("quick") and config.args_source is pytest.Config.ArgsSource.TESTPATHS:
        config.args = [str(config.rootpath / path) for path in QUICK]


def file_of(item):
    return item.nodeid.partition("::")[0]


def folder_among(folders, item):
    return next((folder for folder in folders if file_of(item).startswith(f"{folder}/")), None)


@pytest.hookimpl(tryfirst=True)  # before pytest-xdist reads the groups
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    if hasattr(config, "workerinput"):
        # A notebook's cells share a kernel, so a file is never split, and keeps its order.
        for item in items:
            item.add_marker(
                pytest.mark.xdist_group(folder_among(KEPT_WHOLE, item) or file_of(item))
            )
        items.sort(key=lambda item: [*LONGEST_FIRST, None].index(folder_among(LONGEST_FIRST, item)))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Set the scene for the kernel that nbval is about to start."""
    if item.path.suffix == ".ipynb":
        os.environ["TQDM_DISABLE"] = "1"  # nbval would take a slow run's bar for new output.
        os.environ.pop("MPLBACKEND", None)  # A kernel shows plots only if it may choose.
    else:
        os.environ.pop("TQDM_DISABLE", None)
