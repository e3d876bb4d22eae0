"""Stepping, scrubbing and playing, which the explorer and the race share."""

import time

from anywidget import AnyWidget
from ipywidgets import Widget
from traitlets import Int

from kkgames.widgets import controls
from kkgames.widgets.view import View

SIZES = ("normal", "large")
_SPEEDS = (1, 2, 4, 8, 15, 30, 100, 300, 1000, 3000, 10_000, 100_000)  # steps a second
_WHOLE_PLAY = 60  # seconds, at most, at the speed that is chosen at first
_LEAST_TICK = 0.04
_LONGEST_WAIT = 2.0  # for a receipt, which a reloading page may never send
_KEYS = {"ArrowRight": 1, "PageDown": 1, "ArrowLeft": -1, "PageUp": -1}


class _Receipt(AnyWidget):
    """The page's word that it has caught up, since it handles messages in order."""

    _esm = """export default { initialize({ model }) {
      model.on("change:sent", () => {
        const sent = model.get("sent");
        requestAnimationFrame(() => { model.set("seen", sent); model.save_changes(); });
      });
    }};"""
    sent = Int().tag(sync=True)
    seen = Int().tag(sync=True, echo_update=False)


def is_large(size: str) -> bool:
    if size not in SIZES:
        raise ValueError(f"size is 'normal' or 'large', not {size!r}")
    return size == "large"


class Playback(View):
    """A view of one step out of many. A subclass says what each step is, and draws it."""

    def __init__(self, label: str, help: str, large: bool) -> None:
        super().__init__(label, help)
        self.add_class("kk-search")
        if large:
            self.add_class("kk-large")
        self._step, self._last, self._playing = 0, 0, False
        self._ticked = self._asked = 0.0
        self._receipt = _Receipt()
        self._spare.append(self._receipt)
        self._play = self._button("Play", self._toggle, icon="play", primary=True)
        self._play.add_class("kk-play")
        self._slider = self._watch(controls.slider("Step", 0), self._seek)
        self._slider.readout = True
        speeds = [(f"{speed:,} a second", speed) for speed in _SPEEDS]
        self._speed = self._watch(controls.picker("Speed", speeds, 2), lambda _: self._retime())

    def _transport(self, *options: Widget) -> Widget:
        return controls.row(
            self._button("First step", lambda: self._seek(0), icon="fast-backward", bare=True),
            self._button("Back", lambda: self._move(-1), icon="step-backward", bare=True),
            self._play,
            self._button("Forward", lambda: self._move(1), icon="step-forward", bare=True),
            self._button(
                "Last step", lambda: self._seek(self._last), icon="fast-forward", bare=True
            ),
            self._slider,
            *options,
            classes="kk-transport",
        )

    def _narrate(self) -> None:
        """Say what happens at the step that has just been reached."""
        raise NotImplementedError

    def _after(self, strides: int) -> int:
        """The step that lies so many strides on, or back."""
        return self._step + strides

    def _fitting_speed(self, strides: int) -> int:
        return next((s for s in _SPEEDS[1:] if strides <= s * _WHOLE_PLAY), _SPEEDS[-1])

    def _go(self, step: int) -> None:
        self._step = min(max(step, 0), self._last)
        self._narrate()

    def _seek(self, step: int) -> None:
        self._pause()
        self._go(step)

    def _move(self, strides: int) -> None:
        self._seek(self._after(strides))

    def _on_key(self, key: str) -> None:
        if key in _KEYS:
            self._move(_KEYS[key])
        elif key in ("Home", "End"):
            self._seek(0 if key == "Home" else self._last)
        elif key == " ":
            self._toggle()

    def _toggle(self) -> None:
        if self._playing:
            self._pause()
            return
        self._playing, self._asked = True, 0.0
        self._go(0 if self._step == self._last else self._after(1))
        self._retime()

    def _pause(self) -> None:
        self._playing = False
        self._timers.cancel("play")

    def _retime(self) -> None:
        self._ticked = time.monotonic()
        self._await_tick()

    def _await_tick(self) -> None:
        if self._step == self._last:
            self._pause()
        elif self._playing:
            due = self._ticked + 1 / self._speed.value - time.monotonic()
            self._later("play", max(due, _LEAST_TICK), self._tick)

    def _tick(self) -> None:
        """Go to where the clock has got to, unless the page is still drawing the last frame.

        So frames are dropped and never queued, and Pause has nothing to wait behind.
        """
        now, speed = time.monotonic(), self._speed.value
        behind = self._receipt.seen != self._receipt.sent and now < self._asked + _LONGEST_WAIT
        strides = int((now - self._ticked) * speed)
        if strides and not behind:
            # After a stall, such as another cell running, go on from here and do not leap.
            strides = min(strides, speed)
            self._ticked = max(self._ticked + strides / speed, now - 1 / speed)
            self._go(self._after(strides))
        self._await_tick()

    def _show_transport(self) -> None:
        """To be called last in `_render`, since the receipt vouches for all that went before."""
        self._playing = self._playing and "play" in self._timers  # a fault stops the timers
        with self._slider.hold_sync():
            moved = self._slider.value != self._step
            self._slider.max, self._slider.value = self._last, self._step
        with self._play.hold_sync():
            self._play.description = "Pause" if self._playing else "Play"
            self._play.icon = "pause" if self._playing else "play"
        if self._playing and moved:
            self._asked = time.monotonic()
            self._receipt.sent += 1
