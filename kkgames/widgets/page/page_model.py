"""Carries the style sheets and the scripts to the page. Every widget has one, with no view."""

from pathlib import Path

from anywidget import AnyWidget
from traitlets import Bool, Int, Unicode, default, observe

from kkgames.widgets.page.still_copy import advice_to_run

_HERE = Path(__file__).parent
_SCRIPTS = [_HERE / "mounting.js", _HERE / "page.js"]
_BASE_STYLE = _HERE / "style.css"
_STYLES = [_BASE_STYLE, *sorted(set(_HERE.parent.rglob("*.css")) - {_BASE_STYLE})]


class Page(AnyWidget):
    """`label` names the widget to a screen reader, and `help` tells how its board is worked."""

    _esm = "\n".join(script.read_text(encoding="utf-8") for script in _SCRIPTS)
    _css = "\n".join(style.read_text(encoding="utf-8") for style in _STYLES)
    root = Unicode().tag(sync=True)  # the CSS class by which the script finds its widget
    view_id = Unicode().tag(sync=True)
    place = Unicode().tag(sync=True)  # the CSS class of the widget's still copies, if it has any
    # The browser stores `progress` under `storage_key`. What was there before is `earlier`.
    storage_key = Unicode().tag(sync=True)
    progress = Unicode().tag(sync=True)
    earlier = Unicode(None, allow_none=True).tag(sync=True)
    label = Unicode().tag(sync=True)
    help = Unicode().tag(sync=True)
    advice = Unicode().tag(sync=True)  # shown when the kernel has gone
    autofocus = Bool(False).tag(sync=True)
    density = Int(min=1, max=2).tag(sync=True)  # the page sets it to suit its screen
    # A receipt: the page, which handles messages in order, copies `sent` once it has drawn.
    sent = Int().tag(sync=True)
    seen = Int().tag(sync=True, echo_update=False)
    _latest_density = 2

    @default("advice")
    def _in_the_language_in_use(self) -> str:
        return advice_to_run()

    @default("density")
    def _as_on_the_last_page(self) -> int:
        return Page._latest_density

    @observe("density")
    def _remember_density(self, _: object) -> None:
        Page._latest_density = self.density
