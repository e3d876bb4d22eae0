"""Measuring: the plot of an experiment, judged by what is on its axes."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from statistics import mean, median, median_high, median_low
from typing import TYPE_CHECKING, Any

from kkgames.checker import chance
from kkgames.checker.attempt import Attempt
from kkgames.checker.exercise import Exercise
from kkgames.checker.failure import Exhibit, Explanation, Failure, explained_by
from kkgames.checker.showing.report_pictures import RIGHT, YOURS
from kkgames.drawing import palette
from kkgames.drawing.marks import Discs, Labels, Lines, Mark, Picture, Point

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Results = Mapping[int, Sequence[int]]

_LABEL = "A*"
_EFFORT_OF_A_FIGURE = 15_000  # lines that take as long


def _experiments(rng: Random) -> Iterator[Results]:
    yield {5: [4, 12, 5], 10: [9, 6, 21], 15: [28, 13, 10]}
    yield {20: [9, 30, 12, 14], 5: [3, 2, 11, 7], 10: [16, 4, 5, 7]}
    yield {size: [chance.below(rng, size**2) for _ in range(9)] for size in (5, 10, 20, 40)}


def _points(pairs: Any) -> list[Point]:
    return [(round(float(x), 6), round(float(y), 6)) for x, y in pairs]


def _strokes(ax: "Axes") -> list[list[Point]]:
    """Every line, outline of a band, error bar and dot, in the units of the data."""
    from matplotlib.collections import PathCollection

    strokes = [_points(line.get_xydata()) for line in ax.lines]
    for shapes in ax.collections:
        if isinstance(shapes, PathCollection):  # a scatter, whose paths are only its markers
            strokes += [[point] for point in _points(shapes.get_offsets())]
        else:
            strokes += [_points(path.vertices) for path in shapes.get_paths()]
    return [stroke for stroke in strokes if stroke]


def _sketch(strokes: Sequence[Sequence[Point]], results: Results, colour: str) -> Picture:
    """The strokes, over a grey dot for each measurement."""
    dots = [(x, y) for x in results for y in results[x]]
    every = [*dots, *(point for stroke in strokes for point in stroke)]
    right, top = (max(point[axis] for point in every) for axis in (0, 1))

    def placed(points: Sequence[Point]) -> list[Point]:
        return [(3.6 * x / right, 2.6 - 2.6 * y / top) for x, y in points]

    marks: list[Mark] = [
        Lines([[(0, 0), (0, 2.6), (3.7, 2.6)]], palette.MUTED, 0.02),
        Labels([(3.6 * x / right, 2.8, str(x)) for x in results], 0.2, palette.MUTED),
        Discs(placed(dots), 0.05, palette.MUTED),
        Lines([placed(stroke) for stroke in strokes if len(stroke) > 1], colour, 0.03),
        Discs(placed([stroke[0] for stroke in strokes if len(stroke) == 1]), 0.05, colour),
    ]
    return Picture((-0.2, -0.2, 4.1, 3.2), [marks], palette.PAPER)


@contextmanager
def _spare_figure() -> Iterator[None]:
    """Catch whatever is drawn with `plt.plot`, which would show up below the report."""
    plt = sys.modules.get("matplotlib.pyplot")
    if plt is None:
        yield
        return
    figure = plt.figure()
    try:
        yield
    finally:
        plt.close(figure)


def _line_cause(lines: Sequence[list[Point]], results: Results) -> str:
    if [(x, median(results[x])) for x in results] in lines:
        return "It joins the points in the dictionary's order. Sort the settings first."
    medians = [median(values) for values in results.values()]
    if _points(zip(sorted(results), medians, strict=True)) in lines:
        return "It sorts the settings, but takes the measurements in the dictionary's order."
    if sorted(_points((x, mean(results[x])) for x in results)) in map(sorted, lines):
        return "It plots the means, which one unlucky board can drag a long way."
    for middle in (median_low, median_high):
        if sorted(_points((x, middle(results[x])) for x in results)) in lines:
            return "The median of an even number of values lies halfway between the middle two."
    return ""


def _test_plot_results(attempt: Attempt, results: Results) -> None:
    from matplotlib.figure import Figure  # slow to import, and no other exercise needs it

    ax = Figure().add_subplot()
    attempt.effort += _EFFORT_OF_A_FIGURE
    settings = sorted(results)
    middle = _points((x, median(results[x])) for x in settings)
    low, high = (_points((x, end(results[x])) for x in settings) for end in (min, max))

    def explain(failure: Failure) -> Explanation:
        right = _sketch([middle, [*low, *high[::-1], low[0]]], results, RIGHT)
        yours = Exhibit("Yours, in outline", _sketch(_strokes(ax), results, YOURS))
        return Explanation("", [yours, Exhibit("A right plot", right, "A dot is a measurement.")])

    with explained_by(explain):
        try:
            with _spare_figure():
                attempt(ax, {x: list(values) for x, values in results.items()}, _LABEL)
        finally:
            attempt.call = f"{attempt.name}(ax, {results}, {_LABEL!r})"
        strokes, lines = _strokes(ax), [_points(line.get_xydata()) for line in ax.lines]
        if not strokes:
            raise Failure(
                "It draws nothing on `ax`.", "Call the methods of `ax`, not the functions of `plt`."
            )
        if middle not in lines:
            observed = "No line goes through the medians from left to right."
            raise Failure(observed, _line_cause(lines, results))
        drawn = {point for stroke in strokes for point in stroke}
        if missing := [point for point in low + high if point not in drawn]:
            x, y = missing[0]
            raise Failure(f"It does not show the whole spread: at {x:g} nothing reaches to {y:g}.")
        if _LABEL not in ax.get_legend_handles_labels()[1]:
            raise Failure(
                f"A legend would not show {_LABEL!r}.", "Pass `label=label` when you draw the line."
            )


EXERCISES = [Exercise("plot_results", _experiments, _test_plot_results, forbid=())]
