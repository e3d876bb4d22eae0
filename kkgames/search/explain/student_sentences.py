"""One plain sentence for each step of a student's own search."""

from functools import reduce
from math import inf

from kkgames.search.costs import format_cost
from kkgames.search.explain import endings
from kkgames.search.problem import GraphProblem
from kkgames.search.record import Ending, Variable
from kkgames.search.routes import costs_to, find_detour
from kkgames.search.steps import Route
from kkgames.search.student.space_as_graph import Goal
from kkgames.search.student.student_run import StudentRun
from kkgames.words import Message, listed, say, say_count

_NAMES_SHOWN = 8
_CHANGES_SHOWN = 3
_SHORT = 48

# By whether the line is known, whether it has asked before, and whether there are neighbours.
_ASKS = {
    (True, False, True): Message("Line {line} asks for the neighbours of {node}: {neighbours}."),
    (True, False, False): Message("Line {line} asks for the neighbours of {node}: none."),
    (True, True, True): Message(
        "Line {line} asks again for the neighbours of {node}: {neighbours}."
    ),
    (True, True, False): Message("Line {line} asks again for the neighbours of {node}: none."),
    (False, False, True): Message("It asks for the neighbours of {node}: {neighbours}."),
    (False, False, False): Message("It asks for the neighbours of {node}: none."),
    (False, True, True): Message("It asks again for the neighbours of {node}: {neighbours}."),
    (False, True, False): Message("It asks again for the neighbours of {node}: none."),
}


def sentence(run: StudentRun, step: int) -> str:
    if step == run.length - 1:
        return _ending(run)
    if step == 0:
        return _call(run)
    if step in run.notes.asks:
        return _asking(run, step)
    line = run.notes.lines[step].number
    if not line:  # A library's search, whose lines and variables are not followed.
        return say("It runs.")
    changes = [_change(variable) for variable in run.variables(step) if variable.changed]
    if not changes:
        return say("Line {line} runs.", line=line)
    joined = reduce(lambda before, change: listed([before, change]), changes[:_CHANGES_SHOWN])
    return say("Line {line} runs, and now {changes}.", line=line, changes=joined)


def _call(run: StudentRun) -> str:
    problem = run.problem
    if len(problem.goals) == 1:
        return say(
            "{function} is called with start {start} and goal {goal}.",
            function=run.title,
            start=problem.name(problem.start),
            goal=problem.name(problem.goals[0]),
        )
    return say(
        "{function} is called with start {start}. Its goal is an extra node, Goal(), to which "
        "every goal state leads.",
        function=run.title,
        start=problem.name(problem.start),
    )


def _asking(run: StudentRun, step: int) -> str:
    problem, ask, line = run.problem, run.notes.asks[step], run.notes.lines[step].number
    names = [problem.name(near) for near in ask.neighbours[:_NAMES_SHOWN]]
    if len(ask.neighbours) > _NAMES_SHOWN:
        names.append("…")
    if not names and not isinstance(problem, GraphProblem) and ask.node in problem.goal_test():
        names = [repr(Goal())]
    entry = run.timeline.entry(ask.node, step)
    again = entry is not None and run.timeline.earlier[entry] is not None
    template = _ASKS[line > 0, again, bool(names)]
    return template.say(line=line, node=problem.name(ask.node), neighbours=", ".join(names))


def _change(variable: Variable) -> str:
    if len(variable.text) > _SHORT and variable.size is not None:
        return say_count(
            "{variable} holds {count:,} item",
            "{variable} holds {count:,} items",
            variable.size,
            variable=variable.name,
        )
    return f"{variable.name} = {variable.text}"


def _ending(run: StudentRun) -> str:
    if run.ending is Ending.LIMIT:
        return endings.at_limit(run)
    if run.ending is Ending.ENDLESS:
        return _stopped(run)
    if run.ending is Ending.CRASHED:
        return _crashed(run)
    if run.path and run.ending is Ending.ROUTE:
        return _right_route(run, run.path)
    if run.fault is None:
        return say("It returned None, which is right: there is no route.")
    if (
        run.path
        and run.ending is Ending.DETOUR
        and not find_detour(run.problem.graph, run.path, None)
    ):
        return f"{run.fault.message} {say('No route has fewer moves, though.')}"
    return run.fault.message


def _stopped(run: StudentRun) -> str:
    line, why = run.result.line, run.result.why
    if line is None:
        return say("Stopped: {why}. Step back to see what it kept doing.", why=why)
    return say(
        "Stopped at line {line}: {why}. Step back to see what it kept doing.",
        line=line.number,
        why=why,
    )


def _crashed(run: StudentRun) -> str:
    line, why = run.result.line, run.result.why
    if not isinstance(run.result.error, NotImplementedError):
        if line is None:
            return say("It crashed. {error}", error=why)
        return say("It crashed at line {line}. {error}", line=line.number, error=why)
    if line is None:
        return say(
            "{function} is not written yet: it raises NotImplementedError.", function=run.title
        )
    return say(
        "{function} is not written yet: it raises NotImplementedError at line {line}.",
        function=run.title,
        line=line.number,
    )


def _right_route(run: StudentRun, route: Route) -> str:
    problem, moves = run.problem, len(route) - 1
    if run.cost is None:
        returned = say_count(
            "It returned a route of {count:,} move.",
            "It returned a route of {count:,} moves.",
            moves,
        )
    else:
        returned = say_count(
            "It returned a route of {count:,} move that costs {cost}.",
            "It returned a route of {count:,} moves that costs {cost}.",
            moves,
            cost=format_cost(run.cost),
        )
    if not isinstance(problem, GraphProblem):
        return returned
    if costs_to(problem.graph, problem.goals, problem.weight)[problem.start] == -inf:
        return f"{returned} {say('But a negative cycle makes other routes as cheap as one likes.')}"
    return f"{returned} {say('None is cheaper.')}"
