"""Plain ipywidgets controls and snippets of HTML, in the look that `style.css` gives them."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import ipywidgets
from ipywidgets import Widget

from kkgames.drawing.legends import Entry, swatch
from kkgames.words import say, say_in


def _styled(widget: Widget, classes: str) -> Widget:
    widget._dom_classes = tuple(classes.split())
    return widget


def row(*children: Widget, classes: str = "") -> Widget:
    """Side by side, wrapping where the window is narrow."""
    return _styled(ipywidgets.Box(children), f"kk-row {classes}")


def column(*children: Widget, classes: str = "") -> Widget:
    return _styled(ipywidgets.Box(children), f"kk-column {classes}")


def beside(board: Widget, *panel: Widget) -> Widget:
    """A board with a panel on its right, or below it in a narrow window."""
    return row(board, column(*panel, classes="kk-panel"), classes="kk-main")


def set_class(widget: Widget, name: str, present: bool) -> None:
    if present:
        widget.add_class(name)
    else:
        widget.remove_class(name)


def show(widget: Widget, visible: bool) -> None:
    set_class(widget, "kk-hidden", not visible)


def allow_repeats(widget: Widget, allowed: bool = True) -> None:
    """Let a double click on a button or a canvas count twice, which otherwise it does not."""
    set_class(widget, "kk-repeats", allowed)


def emphasise(button: Widget, primary: bool) -> None:
    set_class(button, "kk-primary", primary)


def play_label() -> str:
    return say_in("a button that runs through the steps", "Play")


def show_playing(button: Widget, playing: bool) -> None:
    """Make a button offer Pause while something plays, and else Play."""
    with button.hold_sync():
        button.description = say("Pause") if playing else play_label()
        button.icon = "pause" if playing else "play"


def caption(text: str) -> Widget:
    return html("kk-caption", escape(text))


def html(classes: str = "", value: str = "") -> Widget:
    return _styled(ipywidgets.HTML(value), classes)


def button(
    text: str, *, icon: str = "", primary: bool = False, bare: bool = False, repeats: bool = False
) -> Widget:
    """`icon` is a name from Font Awesome 5. A `bare` button has its text as a tooltip only.

    One that `repeats`, such as Undo, takes a double click for two clicks.
    """
    # The classes go in with the rest, since each later change would be a message of its own.
    classes = ["kk-button"]
    if primary:
        classes.append("kk-primary")
    if repeats:
        classes.append("kk-repeats")
    if bare:
        return ipywidgets.Button(icon=icon, tooltip=text, _dom_classes=[*classes, "kk-icon"])
    return ipywidgets.Button(description=text, icon=icon, tooltip="", _dom_classes=classes)


def switch(text: str, value: bool) -> Widget:
    return _styled(ipywidgets.Checkbox(value, description=text, indent=False), "kk-switch")


def picker(text: str, options: Sequence[tuple[str, Any]], value: Any) -> Widget:
    return _styled(ipywidgets.Dropdown(options=options, value=value, description=text), "kk-picker")


def offer(picker: Widget, options: Sequence[tuple[str, Any]], value: Any) -> None:
    """Set a picker's options and its choice, sending nothing where they are as before."""
    if tuple(picker.options) != tuple(options):
        picker.options = tuple(options)
    picker.value = value


def number(text: str, value: int, least: int, most: int) -> Widget:
    made = ipywidgets.BoundedIntText(value, min=least, max=most, description=text)
    return _styled(made, "kk-field")


def text_field(text: str, value: str) -> Widget:
    # Sent once, on leaving the field: key by key, a click on a button could overtake the text.
    return _styled(ipywidgets.Text(value, description=text, continuous_update=False), "kk-field")


class _PromptSlider(ipywidgets.IntSlider):
    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Act on a new value before it is echoed, so that the frame does not wait behind that."""
        if "value" in sync_data:
            with self._lock_property(value=sync_data["value"]):
                self.value = sync_data["value"]
        super().set_state(sync_data)


def slider(text: str, last: int, value: int = 0) -> Widget:
    made = _PromptSlider(value, min=0, max=last, description=text, readout=False)
    return _styled(made, "kk-slider")


def heading(title: str, above: str = "") -> str:
    return f'<div class="kk-above">{escape(above)}</div><div class="kk-title">{escape(title)}</div>'


def tiles(*figures: tuple[str, object]) -> str:
    """Large figures in a row, each under its name."""
    inner = "".join(
        f'<div class="kk-tile"><span>{escape(name)}</span> <b>{escape(str(value))}</b></div>'
        for name, value in figures
    )
    return f'<div class="kk-tiles">{inner}</div>'


def bar(share: float) -> str:
    low = " kk-low" if share < 0.2 else ""
    return f'<div class="kk-bar{low}"><div style="width:{min(share, 1):.1%}"></div></div>'


def legend(entries: Iterable[Entry], title: str = "") -> str:
    inner = "".join(f"<span>{swatch(marks)}{escape(name)}</span> " for name, marks in entries)
    return f'<div class="kk-legend">{escape(title)} {inner}</div>'
