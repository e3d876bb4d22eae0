"""`kk.quiz`: the student carries out a search by hand."""

from html import escape
from typing import Any

import ipywidgets

from kkgames.drawing import palette
from kkgames.drawing.search.search_pictures import SearchPictures
from kkgames.search import choosing
from kkgames.search.catalogue import Algorithm, Column
from kkgames.search.choosing import SearchChoice, Subject
from kkgames.search.costs import format_cost
from kkgames.search.explain import headings
from kkgames.search.explain.quiz import Quiz, Verdict, readings_of
from kkgames.search.heuristic_choice import HeuristicChoice
from kkgames.search.record import Ending
from kkgames.search.run import Run, run_search
from kkgames.search.steps import Node
from kkgames.search.storage.timeline import Snapshot
from kkgames.search.weights import Weight
from kkgames.support import tables
from kkgames.widgets.base import controls
from kkgames.widgets.base.cursor import ARROWS
from kkgames.widgets.base.saved_progress import SavedProgress
from kkgames.widgets.base.view import Tone
from kkgames.widgets.search.node_pointer import Pointer
from kkgames.widgets.search.search_view import SearchView, is_large
from kkgames.words import Message, say, say_in

_HELP = Message("The board. The arrow keys move to a node, and Enter chooses it.")
_LOG_ROWS = 5
_WAIT_FOR_TEXT = 0.25  # seconds
_GUESSES_LISTED = 8
_MOST_QUESTIONS = 2_000
_RESULTS = {
    Ending.ROUTE: Message("The route is found."),
    Ending.NO_ROUTE: Message("There is no route."),
    Ending.NEGATIVE_CYCLE: Message("There is a negative cycle."),
    Ending.LIMIT: Message("The search would go on, but the quiz ends here."),
}


def quiz(
    board: Subject,
    search: SearchChoice = None,
    *,
    start: Node | None = None,
    goal: object = None,
    heuristic: HeuristicChoice = None,
    weight: Weight = "weight",
    size: str = "normal",
) -> "QuizView":
    """Click each node that a search expands next and, if it keeps costs, give the node's cost.

    Where nodes tie, any of them is right, and the search goes on from that one.
    """
    problem = choosing.choose_problem(board, start, goal, heuristic, weight)
    method = choosing.choose_method(search, problem)
    if not isinstance(method, Algorithm):
        raise ValueError(
            say(
                "a quiz is on a shipped search, such as 'dijkstra', or on one from "
                "kk.best_first; use kk.explore for yours"
            )
        )
    limit = choosing.limit_for_showing(method, problem, None)
    # Each choice among ties runs the search again, and nobody clicks as far as a space goes.
    limit = None if limit is None else _MOST_QUESTIONS
    run = run_search(method, choosing.with_heuristic(method, problem), limit=limit)
    return QuizView(run, is_large(size))


class QuizView(SearchView):
    def __init__(self, run: Run, large: bool) -> None:
        super().__init__(say("Search quiz"), _HELP.say(), run.problem, large)
        self.add_class("kk-quiz")
        self._first_run = run
        width, stage = 640 if large else 520, self._choice.stage
        on_a_graph = stage is not None and stage.board is None
        self._size = self._choice.size(width, 500, per_cell=100 if large else 80)
        if self._choice.is_space:
            self._size = width, 420
        self._board = self._surface(*self._size)
        self._board.on_press(self._press)
        self._board.on_key(self._on_key)
        self._pointer = Pointer(self._describe)
        # Its text arrives when the box is left, which is no answer yet, or just after an Enter.
        self._cost = ipywidgets.Text(description=say("Cost"), continuous_update=False)
        self.watch(self._cost, self._on_text).add_class("kk-cost")
        self._cost.on_msg(self._guard(self._on_enter))
        check = self.button(
            say_in("a button that tests an answer", "Check"), self._give_cost, primary=True
        )
        self._asking = controls.row(self._cost, check)
        self._ways_on = [
            self.button(say("Show me"), self._reveal),
            self.button(say_in("a button", "Finish"), self._finish),
        ]
        self._score, self._log, self._legend = controls.html(), controls.html(), controls.html()
        self._guesses = controls.html("kk-note")
        controls.show(self._guesses, run.algorithm.guided and on_a_graph)
        for detail in (self._log, self._legend):
            controls.show(detail, not large)
        subject = f"{run.title}: {[run.node_name(entry) for entry in run.timeline.taken]}"
        self._saved_progress = SavedProgress(
            self, subject, say("Bring back your answers"), self._pack, self._unpack
        )
        self._restart()
        self._arrange(
            controls.beside(
                self._board.widget,
                controls.html(
                    value=controls.heading(say("{search} by hand", search=run.shown_title))
                ),
                self._score,
                self._status,
                self._guesses,
                self._asking,
                self._saved_progress.box,
                controls.row(*self._ways_on, self.button(say("Start again"), self._restart)),
                self._log,
                self._legend,
            )
        )

    def _restart(self) -> None:
        self._quiz, self._given_up = Quiz(self._first_run), False
        self._drawn: SearchPictures | None = None
        self._wrong: Node | None = None
        self._focus: ipywidgets.Widget | None = None
        start = self._first_run.node_name(0)
        self._ask_after(say("The start, {node}, has been expanded.", node=start))

    def _pack(self) -> object:
        quiz = self._quiz
        return quiz.run.timeline.taken[1 : quiz.expanded], quiz.marks, self._given_up

    def _unpack(self, state: Any) -> None:
        entries, marks, given_up = state
        self._restart()
        self._quiz.resume(entries, marks)
        self._given_up = given_up
        self._ask_after(say("Your answers are back."))

    @property
    def _over(self) -> bool:
        return self._quiz.over or self._given_up

    def _press(self, x: float, y: float) -> None:
        self._choose(self._pictures().spot_at((x, y), self._snapshot()), by_key=False)

    def _on_key(self, key: str) -> None:
        timeline = self._quiz.run.timeline
        if key in ARROWS and not self._over:
            home = timeline.nodes[timeline.taken[self._quiz.expanded - 1]]
            self._pointer.move(key, home, self._pictures(), self._snapshot())
        elif key in ("Enter", " "):
            self._choose(self._pointer.spot, by_key=True)

    def _describe(self, spot: Node) -> None:
        run, step = self._quiz.run, self._quiz.snapshot.step
        name, entries = run.problem.name(spot), run.timeline.entries(spot, step)
        if spot not in run.problem.graph:
            self._ask_after(say("{cell} is no node.", cell=name))
        elif not entries:
            self._ask_after(say("{node} is unseen.", node=name))
        elif run.timeline.taken_at[entries[-1]] > step:
            self._ask_after(say("{node} is in the frontier.", node=name))
        else:
            cost = format_cost(run.timeline.costs[entries[-1]])
            self._ask_after(say("{node} is finished, at {cost}.", node=name, cost=cost))

    def _choose(self, spot: Node | None, by_key: bool) -> None:
        if not by_key:
            self._pointer.spot = None
        if spot is None or self._over:
            return
        if self._quiz.chosen is not None:
            self._focus = self._cost
        elif spot not in self._quiz.run.problem.graph:
            self._ask_after(say("{cell} is no node of the graph.", cell=spot))
        else:
            verdict = self._quiz.choose(spot)
            self._wrong = None if verdict.right else spot
            self._focus = None if self._quiz.chosen is None else self._cost
            self._report(verdict)

    def _on_enter(self, *_: object) -> None:
        """Wait a moment for the text, which does not come if it is the same as before."""
        self.later("enter", _WAIT_FOR_TEXT, self._give_cost)

    def _on_text(self, _: str) -> None:
        if "enter" in self.timers:
            self._give_cost()

    def _give_cost(self) -> None:
        self.timers.cancel("enter")
        text, self._cost.value = self._cost.value, ""
        if self._quiz.chosen is None or self._over or not text.strip():
            return
        if readings := readings_of(text):
            self._report(self._quiz.give_cost(*readings))
        else:
            self._ask_after(say("That is not a number."), "warn")
        self._focus = self._board.widget if self._quiz.chosen is None else self._cost

    def _reveal(self) -> None:
        if not self._over:
            self._wrong = None
            self._ask_after(self._quiz.reveal().message)

    def _finish(self) -> None:
        self._given_up, self._wrong = True, None
        self._ask_after(say("The search has done the rest."))

    def _report(self, verdict: Verdict) -> None:
        self._ask_after(verdict.message, "good" if verdict.right else "bad")

    def _ask_after(self, sentence: str, tone: Tone = "plain") -> None:
        self.say(f"{sentence} {self._question()}", tone)

    def _question(self) -> str:
        quiz = self._quiz
        if self._over:
            right, asked = quiz.score
            score = say(
                "Your score: {right} of {asked} right at the first try.", right=right, asked=asked
            )
            return f"{_RESULTS[quiz.run.ending].say()} {score}"
        if quiz.chosen is None:
            return say("Which node is expanded next?")
        if quiz.run.algorithm.guided:
            return say("What is its cost so far, g?")
        return say("What is its cost?")

    def _snapshot(self) -> Snapshot:
        timeline = self._quiz.run.timeline
        return timeline.at(timeline.length - 1) if self._over else self._quiz.snapshot

    def _pictures(self) -> SearchPictures:
        if self._drawn is None or self._drawn.record is not self._quiz.run:
            self._drawn = self._choice.quiz_pictures(self._quiz.run, self._size)
            self._legend.value = controls.legend(self._drawn.legend() + self._choice.prices())
        return self._drawn

    def _paint(self) -> None:
        quiz, pictures, snapshot = self._quiz, self._pictures(), self._snapshot()
        marks = [] if self._over else self._pointer.marks(pictures, snapshot)
        if quiz.chosen is not None and not self._over:
            marks += pictures.ring(quiz.run.timeline.nodes[quiz.chosen], palette.GREEN, snapshot)
        if self._wrong is not None:
            marks += pictures.cross_out(self._wrong, snapshot)
        self._board.paint(pictures.at(snapshot, marks, action=False))

    def _render(self) -> None:
        quiz, snapshot = self._quiz, self._snapshot()
        expanded = snapshot.expanded
        right, asked = quiz.score
        score = say("{right} of {asked}", right=right, asked=asked)
        self._score.value = controls.tiles(
            (say("Right first time"), score), (say_in("a count of nodes", "Expanded"), expanded)
        )
        self._log.value = self._log_html(quiz.run.timeline.taken[:expanded])
        self._guesses.value = "" if self._over else escape(self._guesses_text(snapshot))
        asks_cost = quiz.chosen is not None and not self._over
        if not asks_cost:
            self._cost.value = ""
        controls.show(self._asking, asks_cost)
        for button in self._ways_on:
            button.disabled = self._over
        if self._focus is not None:
            self._focus.focus()
            self._focus = None
        self._saved_progress.render()

    def _guesses_text(self, snapshot: Snapshot) -> str:
        """The frontier's h, which may be too small to read on the board, in order of arrival."""
        run, waiting = self._quiz.run, sorted(snapshot.frontier.tolist())
        if not run.algorithm.guided or len(waiting) > _GUESSES_LISTED:
            return ""
        column = run.algorithm.columns.index(Column.H)
        return "; ".join(
            f"h({run.node_name(entry)}) = {format_cost(run.timeline.numbers[entry][column])}"
            for entry in waiting
        )

    def _log_html(self, taken: list[int]) -> str:
        run = self._quiz.run
        rows = [
            [f"{count}. {run.node_name(entry)}", *map(format_cost, run.timeline.numbers[entry])]
            for count, entry in list(enumerate(taken, 1))[-_LOG_ROWS:]
        ]
        return tables.as_html(
            [say("last expanded"), *map(headings.of_column, run.algorithm.columns)],
            rows,
            "kk-table",
        )

    def __repr__(self) -> str:
        run = self._first_run
        return f"<Quiz: {run.title} from {run.problem.quoted(run.problem.start)}>"
