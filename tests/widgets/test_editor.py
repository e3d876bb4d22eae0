import re

import ipywidgets
import pytest

import kkgames as kk
from tests.words.pseudo_language import untranslated


def texts_in(widget):
    yield getattr(widget, "description", "")
    if isinstance(widget, ipywidgets.HTML):
        yield re.sub(r"(?s)<style.*?</style>|<[^>]*>|&\w+;", " ", widget.value)
    for child in getattr(widget, "children", ()):
        yield from texts_in(child)


@pytest.mark.parametrize("kind", ["level", "maze"])
def test_all_that_the_editor_says_is_translated(kind, pseudo_language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor = kk.edit(kind)
    seen = set(texts_in(editor))
    keys = [
        "ArrowDown",
        "ArrowRight",
        "2",
        "Enter",
        *(f"Shift+Arrow{way}" for way in ("Up", "Left", "Right", "Down")),
    ]
    for key in keys:
        editor._guard(editor._key)(key)
        seen.update(texts_in(editor))
    for action in editor._save_load._load, editor._save_load._try_to_save:
        editor._guard(action)()
        seen.update(texts_in(editor))
    assert len(seen) > 20
    assert [text for text in seen if untranslated(text)] == []
