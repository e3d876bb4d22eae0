"""`kk.picture`: a still that shows itself in a notebook, and needs no matplotlib."""

import os
from pathlib import Path

import networkx as nx

from kkgames.drawing import stills
from kkgames.drawing.composition import titled
from kkgames.drawing.painters.image_files import encoded
from kkgames.drawing.scenes import DistancesChoice, Drawable, Options, RouteChoice, Scene, scene_of
from kkgames.search.heuristic_choice import HeuristicChoice
from kkgames.search.steps import Node
from kkgames.search.trace import Trace
from kkgames.search.weights import Weight
from kkgames.support.files import write_file
from kkgames.words import say


class Still:
    """A picture, which is the last thing in a cell or is given to `display`."""

    def __init__(self, scene: Scene, name: str) -> None:
        self._scene, self._name = scene, name

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write it as SVG, PNG or PDF, by the name's ending. PNG and PDF need matplotlib."""
        data = encoded(self._scene.picture, self._scene.width, Path(path).suffix, self._name)
        try:
            write_file(path, data, overwrite=overwrite)
        except FileExistsError:
            raise FileExistsError(
                say("{path} exists already; overwrite=True replaces it", path=path)
            ) from None

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return stills.bundle(self._scene.picture, repr(self), self._scene.width)

    def __repr__(self) -> str:
        return f"<Picture of {self._name}>"


def picture(
    subject: Drawable,
    *,
    route: RouteChoice = None,
    distances: DistancesChoice = None,
    trace: Trace | None = None,
    step: int | None = None,
    title: str | None = None,
    start: Node | None = None,
    goal: object = None,
    heuristic: HeuristicChoice = None,
    weight: Weight = "weight",
    size: str = "normal",
    monochrome: bool = False,
) -> Still:
    """A picture of a board, a networkx graph, a space or a trace.

    `route` is a list of nodes, and `distances` maps nodes to numbers; `True` stands for the
    cheapest route and for the distances to the goal. `start` and `goal` get a badge, and a
    `heuristic` is written by each node. Or give a `trace` of a search, to be shown after its
    `step` (the last by default). `size="large"` is for a slide, and `monochrome` for print.

    >>> import kkgames as kk
    >>> picture(kk.load_maze("gournia"), route=True, title="The way out")
    <Picture of The way out>
    """
    options = Options(
        route=route,
        distances=distances,
        trace=trace,
        step=step,
        start=start,
        goal=goal,
        heuristic=heuristic,
        weight=weight,
        size=size,
        monochrome=monochrome,
    )
    scene = scene_of(subject, options)
    if title:
        scene = Scene(titled(scene.picture, scene.scale, str(title)), scene.scale)
    # A graph's repr has its address, which differs from run to run.
    name = str(subject) if isinstance(subject, nx.Graph) else repr(subject).strip("<>")
    return Still(scene, str(title or name))
