"""A search as an animated GIF."""

from io import BytesIO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from kkgames.drawing.composition import annotated
from kkgames.drawing.marks import Picture
from kkgames.drawing.painters.matplotlib_axes import to_figure
from kkgames.drawing.search.search_pictures import SearchPictures
from kkgames.search.explain.sentences import sentence
from kkgames.support.progress import progress
from kkgames.words import say_count, say_in

MOST_FRAMES = 48
_LAST_FRAME = 3000  # milliseconds


def gif_of(pictures: SearchPictures) -> bytes:
    """A frame for each expansion, or for every so many in a long search, and one for the end."""
    record, scale = pictures.record, pictures.scale
    timeline = record.timeline
    every = -(-len(timeline.take_steps) // (MOST_FRAMES - 2))
    steps = [0, *timeline.take_steps[::every], timeline.length - 1]
    frames = []
    for step in progress(steps, say_in("a progress bar", "Drawing")):
        snapshot = timeline.at(step)
        # Frames that skip expansions go by too quickly for a sentence to be read.
        detail = sentence(record, step) if every == 1 or step == steps[-1] else ""
        count = say_count(
            "{search}, {count:,} node expanded.",
            "{search}, {count:,} nodes expanded.",
            snapshot.expanded,
            search=record.shown_title,
        )
        caption = f"{count} {detail}"
        picture = annotated(pictures.at(snapshot), scale, pictures.legend(), caption)
        frames.append(_frame(picture, scale))
    # With one palette for all, a frame need only store what changed.
    sample = np.vstack([np.asarray(frames[index]) for index in (1, len(frames) // 2, -1)])
    colours = Image.fromarray(sample).quantize(method=Image.Quantize.FASTOCTREE)
    frames = [frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames]
    durations = [700 if every == 1 else 160] * (len(frames) - 1) + [_LAST_FRAME]
    gif = BytesIO()
    frames[0].save(gif, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return gif.getvalue()


def _frame(picture: Picture, scale: float) -> Image.Image:
    canvas = FigureCanvasAgg(to_figure(picture, width=picture.box[2] * scale / 100, dpi=130))
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
