"""One plain sentence for each step of a student's own search."""

from typing import TYPE_CHECKING

from kkgames.search.costs import format_cost
from kkgames.search.problem import GraphProblem
from kkgames.search.record import Ending, Variable
from kkgames.search.routes import costs_to, find_detour
from kkgames.search.storage.limits import stopped_sentence
from kkgames.words.english import counted

if TYPE_CHECKING:
    from kkgames.search.student.student_run import StudentRun

_NAMES_SHOWN = 8
_CHANGES_SHOWN = 3
_SHORT = 48


def sentence(recording: "StudentRun", step: int) -> str:
    problem, number = recording.problem, recording.notes.lines[step].number
    if step == recording.length - 1:
        return _ending(recording)
    if step == 0:
        called = f"{recording.title} is called with start {problem.name(problem.start)}"
        if len(problem.goals) == 1:
            return f"{called} and goal {problem.name(problem.goals[0])}."
        return f"{called}. Its goal is an extra node, Goal(), to which every goal state leads."
    subject = f"Line {number}" if number else "It"
    if ask := recording.notes.asks.get(step):
        names = [problem.name(near) for near in ask.neighbours[:_NAMES_SHOWN]]
        if len(ask.neighbours) > _NAMES_SHOWN:
            names.append("…")
        asks = "asks again" if _asked_before(recording, step) else "asks"
        answer = ", ".join(names) or "none"
        if not names and not isinstance(problem, GraphProblem) and ask.node in problem.goal_test():
            answer = "Goal()"
        return f"{subject} {asks} for the neighbours of {problem.name(ask.node)}: {answer}."
    changes = [_news(variable) for variable in recording.variables(step) if variable.changed]
    if not changes:
        return f"{subject} runs."
    return f"{subject} runs, and now {' and '.join(changes[:_CHANGES_SHOWN])}."


def _asked_before(recording: "StudentRun", step: int) -> bool:
    entry = recording.timeline.entry(recording.notes.asks[step].node, step)
    return entry is not None and recording.timeline.earlier[entry] is not None


def _news(variable: Variable) -> str:
    if len(variable.text) > _SHORT and variable.size is not None:
        return f"{variable.name} holds {counted(variable.size, 'item')}"
    return f"{variable.name} = {variable.text}"


def _ending(recording: "StudentRun") -> str:
    result, fault, path = recording.result, recording.fault, recording.path
    place = f" at line {result.line.number}" if result.line else ""
    if recording.ending is Ending.LIMIT:
        return stopped_sentence(len(recording.expanded), recording.notes.limit)
    if result.endless:
        return f"Stopped{place}: {result.why}. Step back to see what it kept doing."
    if isinstance(result.error, NotImplementedError):
        return f"{recording.title} is not written yet: it raises NotImplementedError{place}."
    if result.error is not None:
        return f"It crashed{place}. {result.why}"
    if fault is None and path is None:
        return "It returned None, which is right: there is no route."
    if fault is None:
        return _right_route(recording)
    if fault.kind == "costly" and path and not find_detour(recording.problem.graph, path, None):
        return f"{fault.message} No route has fewer moves, though."
    return fault.message


def _right_route(recording: "StudentRun") -> str:
    problem, path = recording.problem, recording.path
    assert path is not None
    cost = "" if recording.cost is None else f" that costs {format_cost(recording.cost)}"
    returned = f"It returned a route of {counted(len(path) - 1, 'move')}{cost}."
    if not isinstance(problem, GraphProblem):
        return returned
    if costs_to(problem.graph, problem.goals, problem.weight)[problem.start] == -float("inf"):
        return f"{returned} But a negative cycle makes other routes as cheap as one likes."
    return f"{returned} None is cheaper."
