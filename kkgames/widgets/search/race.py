"""`kk.race`: several searches side by side, on one clock."""

from dataclasses import dataclass
from html import escape

from kkgames.drawing.composition import side_by_side
from kkgames.drawing.marks import Picture
from kkgames.drawing.search.search_pictures import SearchPictures
from kkgames.search import choosing
from kkgames.search.choosing import Method, Subject
from kkgames.search.costs import format_cost
from kkgames.search.explain.race import Placing, placings, summary
from kkgames.search.heuristic_choice import HeuristicChoice
from kkgames.search.steps import Node
from kkgames.search.storage.timeline import Snapshot
from kkgames.search.weights import Weight
from kkgames.support import tables
from kkgames.widgets.base import controls
from kkgames.widgets.base.stepper import Stepper
from kkgames.widgets.search.search_view import SearchView, is_large
from kkgames.words import Message, say, say_count, say_in

Entrant = str | Method | tuple[str | Method, HeuristicChoice]
_HELP = Message("One search of the race. Right and left arrows step, and Space plays.")


def race(
    board: Subject,
    *searches: Entrant,
    start: Node | None = None,
    goal: object = None,
    heuristic: HeuristicChoice = None,
    weight: Weight = "weight",
    size: str = "normal",
    limit: int | None = None,
) -> "Race":
    """Race two to four searches. At each tick of the clock, each expands one node.

    A search is a name, a function of your own, or a pair such as `("astar", "manhattan")` that
    gives it a heuristic of its own. With none named, breadth-first, Dijkstra and A* race.
    """
    searches = searches or ("bfs", "dijkstra", "astar")
    if not 2 <= len(searches) <= 4:
        raise ValueError(
            say(
                "a race takes two to four searches, not {given}, as in kk.race(board, 'bfs', "
                "'dijkstra')",
                given=len(searches),
            )
        )
    large, entrants = is_large(size), []
    for entrant in searches:
        if isinstance(entrant, tuple) and len(entrant) != 2:
            raise ValueError(
                say("{entrant} is not a pair of a search and its heuristic", entrant=repr(entrant))
            )
        search, guide = entrant if isinstance(entrant, tuple) else (entrant, heuristic)
        problem = choosing.choose_problem(board, start, goal, guide, weight)
        method = choosing.choose_method(search, problem)
        its_limit = choosing.limit_for_showing(method, problem, limit)
        record = choosing.record_search(method, problem, limit=its_limit)
        guide_name = getattr(record.problem.heuristic, "__name__", "heuristic")
        entrants.append((record, guide_name if choosing.is_guided(method) else None))
    return Race(placings(entrants), large)


def _columns() -> list[str]:
    return [
        say_in("a noun", "search"),
        say_in("a count of nodes", "expanded"),
        say("most nodes held"),
        say("largest frontier"),
        say_in("the heading over a count", "moves"),
        say("cost"),
        say("result"),
    ]


@dataclass(frozen=True)
class _Lane:
    placing: Placing
    pictures: SearchPictures

    def snapshot(self, tick: int) -> Snapshot:
        record = self.placing.record
        step = record.length - 1 if tick >= self.placing.work else record.step_after(tick)
        return record.timeline.at(step)

    def row(self, tick: int) -> list[str]:
        placing, snapshot = self.placing, self.snapshot(tick)
        record, moves, cost, verdict = placing.record, "", "", say("searching…")
        if tick >= placing.work:
            verdict = f"{'✓' if placing.optimal else '✗'} {placing.shown_result}"
            if record.path and record.cost is not None:
                moves, cost = f"{len(record.path) - 1:,}", format_cost(record.cost)
        counts = min(tick, placing.work), snapshot.most_held, snapshot.largest_frontier
        return [placing.shown_name, *(f"{count:,}" for count in counts), moves, cost, verdict]


class Race(SearchView):
    def __init__(self, entrants: list[Placing], large: bool) -> None:
        super().__init__(say("Race of searches"), _HELP.say(), entrants[0].record.problem, large)
        count = len(entrants)
        width = ((1080 if large else 920) - 12 * count) / count
        size = self._choice.size(width, (365 - 34 * count) if large else (365 - 22 * count))
        self._placings = entrants
        self._lanes = [_Lane(one, self._choice.pictures(one.record, size)) for one in entrants]
        self._stepper = stepper = Stepper(self, say("Step"), self._narrate)
        stepper.last = max(placing.work for placing in entrants)
        transport = stepper.long_row(stepper.speed_picker(4 * stepper.last))
        columns = []
        for lane in self._lanes:
            surface = self._surface(*size)
            surface.on_key(stepper.press)
            title = escape(lane.placing.shown_name)
            if meaning := lane.pictures.numbers_mean():
                title += f' <span class="kk-note">{escape(meaning.showing)}</span>'
            name = controls.html("kk-lane-name", title)
            columns.append(controls.column(name, surface.widget, classes="kk-lane"))
        self._table = controls.html("kk-results-box")
        ours = [lane for lane in self._lanes if lane.placing.record.algorithm] or self._lanes
        legend = controls.html(value=controls.legend(ours[0].pictures.short_legend()))
        controls.show(legend, not large)
        stepper.go(0)
        lanes = controls.row(*columns, classes="kk-lanes")
        self._arrange(transport, self._status, lanes, self._table, legend)

    def _narrate(self) -> None:
        step, entrants = self._stepper.index, self._placings
        if step == self._stepper.last:
            self.say(summary(entrants), "good" if all(one.optimal for one in entrants) else "warn")
        elif step == 0:
            self.say(say("At each step, every search expands one node. Which will finish first?"))
        else:
            text = say_count(
                "{count:,} node expanded by each that is running.",
                "{count:,} nodes expanded by each that is running.",
                step,
            )
            if done := [placing.shown_name for placing in entrants if placing.work <= step]:
                text += " " + say_count(
                    "Finished: {searches}.",
                    "Finished: {searches}.",
                    len(done),
                    searches=", ".join(done),
                )
            self.say(text)

    def _paint(self) -> None:
        step = self._stepper.index
        for lane, surface in zip(self._lanes, self._surfaces, strict=True):
            surface.paint(lane.pictures.at(lane.snapshot(step), action=step >= lane.placing.work))

    def _render(self) -> None:
        rows = [lane.row(self._stepper.index) for lane in self._lanes]
        self._table.value = tables.as_html(_columns(), rows, "kk-table kk-results")
        self._stepper.render()

    def _still(self) -> tuple[Picture, float]:
        captions = [[one.shown_name, _work_done(one), one.shown_result] for one in self._placings]
        ends = [lane.pictures.at(lane.snapshot(lane.placing.work)) for lane in self._lanes]
        picture = side_by_side(ends, captions, self._lanes[0].pictures.scale)
        return picture, picture.box[2] * self._lanes[0].pictures.scale

    def __repr__(self) -> str:
        return f"<Race: {', '.join(placing.name for placing in self._placings)}>"


def _work_done(placing: Placing) -> str:
    if placing.record.cost is None:
        return say_count("{count:,} expanded", "{count:,} expanded", placing.work)
    cost = format_cost(placing.record.cost)
    return say_count(
        "{count:,} expanded, cost {cost}",
        "{count:,} expanded, cost {cost}",
        placing.work,
        cost=cost,
    )
