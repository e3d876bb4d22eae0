"""A tournament's table as a bar chart."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from kkgames.drawing import palette
from kkgames.games.tournament.results import Standing
from kkgames.words import say, say_count, say_in

_LONGEST_NAME = 28


def plot(standings: Sequence[Standing], ax: Axes | None, top: int | None) -> Axes:
    """One bar for each of the `top` players, split by how its games ended, with its points."""
    rows = standings[:top]
    if ax is None:
        _, ax = plt.subplots(figsize=(7.5, 1.2 + 0.3 * len(rows)), layout="constrained")
    parts = [
        (say_in("a count of games", "won"), palette.BLUE, "", [row.won for row in rows]),
        (say_in("a count of games", "drawn"), palette.SEA, "..", [row.drawn for row in rows]),
        (
            say_in("a count of games", "lost"),
            palette.RULE,
            "",
            [row.lost - row.forfeited for row in rows],
        ),
        (
            say_in("a count of games", "forfeited"),
            palette.RED,
            "///",
            [row.forfeited for row in rows],
        ),
    ]
    places, left, legend = np.arange(len(rows)), np.zeros(len(rows)), []
    for label, colour, hatch, games in parts:
        if any(games):
            ax.barh(places, games, 0.72, left, color=colour, hatch=hatch, edgecolor=palette.WHITE)
            legend.append(
                Patch(facecolor=colour, hatch=hatch, edgecolor=palette.WHITE, label=label)
            )
            left += games

    # Without parse_math=False, a name with two dollar signs would be read as a formula.
    ax.set_yticks(places, [f"{row.rank}. {_short(row.player)}" for row in rows], parse_math=False)
    points = ax.secondary_yaxis("right")
    points.set_ticks(places, [f"{row.points:g}" for row in rows])
    points.set_ylabel(say("points"))
    ax.set(xlabel=say("games"), xlim=(0, max(1, left.max())), ylim=(len(rows) - 0.5, -0.5))
    if len(rows) < len(standings):
        ax.set_xlabel(
            say_count(
                "games of the best {count} of {players} players",
                "games of the best {count} of {players} players",
                len(rows),
                players=len(standings),
            )
        )
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in (ax, points):
        axes.tick_params(axis="y", length=0)
        axes.spines[["left", "right", "top"]].set_visible(False)
    ax.legend(handles=legend, loc="lower left", bbox_to_anchor=(0, 1), ncols=4, frameon=False)
    return ax


def _short(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
