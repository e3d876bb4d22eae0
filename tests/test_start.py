"""start.py, with pip and venv mocked. CI runs the real thing, since it starts the tests."""

import hashlib
import importlib.util
import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def load(folder):
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.did, start.pip_ends_with = [], 0

    def run(command, folder=None):
        if "venv" in command:
            start.did.append("venv")
            shutil.rmtree(start.VENV, ignore_errors=True)
            start.PYTHON.parent.mkdir(parents=True)
            start.PYTHON.touch()
        elif "install" in command:
            flag = "-e " if "--editable" in command else ""
            start.did.append(f"pip {flag}{command[-1]}")
            if start.pip_ends_with is KeyboardInterrupt:
                raise KeyboardInterrupt
            return start.pip_ends_with
        return 0

    start.run, start.hand_over = run, lambda arguments: start.did.append(" ".join(arguments))
    return start


@pytest.fixture
def start(tmp_path):
    folder = tmp_path / "Zoë's course work"
    folder.mkdir()
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return load(folder)


def steps(start, *arguments):
    start.did.clear()
    start.main(list(arguments))
    return start.did


def test_the_first_start_installs_and_the_next_does_not(start):
    assert steps(start, "--port=9") == ["venv", "pip .", "-m kkgames lab --port=9"]
    assert steps(start) == ["-m kkgames lab"]


def test_the_tests_get_an_editable_install_once_and_a_student_never_does(start, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("PYTHONPATH", "")
    steps(start)
    run_tests = " ".join(["-m pytest", *start.ON_EVERY_CORE])
    assert steps(start, "test", "--quick") == ["pip -e .[test,lint]", f"{run_tests} --quick"]
    assert os.environ["PYTHONPATH"] == str(start.ROOT)
    assert steps(start, "test") == [run_tests]
    assert steps(start) == ["pip .", "-m kkgames lab"]


def test_the_site_installs_its_extra_once_and_is_served(start):
    served = "-m kkgames site --serve"
    assert steps(start, "--site", "out") == ["venv", "pip .[site]", f"{served} out"]
    assert steps(start, "--solutions", "--site") == [f"{served} --solutions"]
    assert steps(start) == ["-m kkgames lab"]


def test_a_changed_source_is_copied_again_and_a_cache_is_no_change(start):
    for name in ("levels/Level1.txt", "kkgames/__pycache__/a.pyc", "notebooks/.checkpoints/a"):
        steps(start)
        (start.ROOT / name).parent.mkdir(parents=True)
        (start.ROOT / name).write_text("new")
        assert ("pip ." in steps(start)) == name.startswith("levels")


def test_an_update_that_fails_leaves_the_environment_standing(start):
    steps(start)
    start.pip_ends_with = 1
    with pytest.raises(SystemExit, match="Run this again"):
        steps(start, "--site")
    start.pip_ends_with = 0
    assert steps(start) == ["pip .", "-m kkgames lab"]


def test_the_stamp_of_release_1_0_gets_a_copy_in_place_of_its_editable_install(start):
    steps(start)
    place = start.STAMP.read_text().split()[0]
    project = hashlib.sha256((start.ROOT / "pyproject.toml").read_bytes()).hexdigest()
    start.STAMP.write_text(f"{place} {project} ")
    assert steps(start) == ["pip .", "-m kkgames lab"]


def test_a_changed_pyproject_is_installed_again(start):
    steps(start)
    with (start.ROOT / "pyproject.toml").open("a") as file:
        file.write("# changed\n")
    assert steps(start) == ["pip .", "-m kkgames lab"]


@pytest.mark.parametrize("ending", [1, KeyboardInterrupt])
def test_an_unfinished_install_is_begun_afresh(start, ending):
    start.pip_ends_with = ending
    with pytest.raises(SystemExit, match="Run this again"):
        steps(start)
    start.pip_ends_with = 0
    assert steps(start) == ["venv", "pip .", "-m kkgames lab"]


def test_a_folder_that_has_moved_is_installed_afresh(start, tmp_path):
    steps(start)
    moved = load(start.ROOT.rename(tmp_path / "elsewhere"))
    assert steps(moved) == ["venv", "pip .", "-m kkgames lab"]


def test_an_old_python_is_told_so(start, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 1))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later, and this is 3\.9"):
        start.main([])
    assert start.did == []
