"""A folder of the cache appears whole or not at all."""

from pathlib import PureWindowsPath

import pytest

from kkgames.runner.confinement import setting_up


def write(text):
    return lambda folder: [(folder / name).write_text(text) for name in "ab"]


def test_what_another_command_has_just_made_is_left_for_it_to_use(tmp_path, monkeypatch):
    def other_command(*words, **options):
        (tmp_path / "made").mkdir()
        write("theirs")(tmp_path / "made")

    monkeypatch.setattr(setting_up, "print", other_command, raising=False)
    setting_up._make_once(tmp_path / "made", "ab", write("ours"), "Making")
    assert (tmp_path / "made/a").read_text() == "theirs"


@pytest.mark.parametrize("folder", ["//server/staff/cache", "C:/Ruiz, Ana/cache"])
def test_a_folder_that_deno_cannot_be_granted_is_refused(folder):
    setting_up._require_grantable(PureWindowsPath("C:/Ana Ruiz/cache"))
    with pytest.raises(OSError, match="KKGAMES_CACHE"):
        setting_up._require_grantable(PureWindowsPath(folder))


def test_half_a_folder_is_replaced_only_once_there_is_a_whole_one(tmp_path):
    def no_network(folder):
        raise OSError("no network")

    (tmp_path / "made").mkdir()
    (tmp_path / "made/a").write_text("copied")
    with pytest.raises(OSError, match="no network"):
        setting_up._make_once(tmp_path / "made", "ab", no_network, "Making")
    assert (tmp_path / "made/a").read_text() == "copied"
    setting_up._make_once(tmp_path / "made", "ab", write("new"), "Making")
    assert [file.read_text() for file in tmp_path.glob("*/*")] == ["new", "new"]
