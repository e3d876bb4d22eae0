"""Right answers with one slip each, made by editing their text.

The edits are written apart from the checker's own small changes, and include some that it cannot
undo, such as a line left out.
"""

import ast
import inspect
import linecache
import re
from functools import cache
from random import Random
from typing import NamedTuple

from kkgames.checker import chance
from tests.course import right
from tests.course.answers import (
    little_memory,
    making,
    measuring,
    minimax,
    odds_sources,
    solving,
    states,
)
from tests.course.brute_force import JUDGES
from tests.course.brute_force_later import LATER_JUDGES
from tests.course.wrong import ASTAR, BFS, DIJKSTRA, LAZY_ASTAR, LAZY_DIJKSTRA, written
from tests.lessons.definitions import cells_of

SWAPS = [
    *[(" < ", " <= "), (" < ", " > "), (" > ", " >= "), (" > ", " < "), (" <= ", " < ")],
    *[(" >= ", " > "), (" >= ", " <= "), (" == ", " != "), (" != ", " == "), (" is not ", " is ")],
    *[(" not in ", " in "), ("if ", "if not "), ("not ", ""), (" and ", " or "), (" or ", " and ")],
    *[(" + ", " - "), (" - ", " + "), (" * ", " + "), (" / ", " // "), (" += ", " = ")],
    *[("min", "max"), ("max", "min"), ("popleft", "pop"), ("pop(0)", "pop()"), ("abs(", "(")],
    *[("[::-1]", ""), ("[-1]", "[0]"), ("[0]", "[1]"), ("[1]", "[0]"), (".copy()", "")],
    *[("continue", "break"), ("break", "continue"), ("None", "0"), ("True", "False")],
    *[("heappush(", "list.append("), ("heappop(", "list.pop("), ("theseus", "minotaur")],
]
PATTERNS = [
    (r"\b\d+\b", lambda found: str(int(found[0]) + 1)),
    (r"\b[1-9]\d*\b", lambda found: str(int(found[0]) - 1)),
    (r" (?:\+|-|or|and) [\w.\[\]']+(?:\([^()]*\))?", lambda found: ""),
    (r"\((\w+), (\w+)\)", lambda found: f"({found[2]}, {found[1]})"),
]


class Answer(NamedTuple):
    exercise: str
    source: str
    name: str

    def function(self):
        filename, names = f"<answer {hash(self.source)}>", {"__name__": __name__}
        linecache.cache[filename] = 0, None, self.source.splitlines(keepends=True), filename
        exec(compile(self.source, filename, "exec"), names)
        return names[self.name]


class Mutant(NamedTuple):
    answer: Answer
    slip: str | None  # the line with the slip, or None if one is left out
    was: str


def _trimmed(exercise, source, name):
    """Only the imports, and the definitions that the function needs."""
    statements, needed = ast.parse(source).body, {name}

    def defines(statement):
        if isinstance(statement, ast.Assign):
            return getattr(statement.targets[0], "id", None) in needed & {"f", "JUMPS"}
        return isinstance(statement, ast.FunctionDef | ast.ClassDef) and statement.name in needed

    for _ in range(5):
        for statement in filter(defines, statements):
            needed |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    imports = [s for s in statements if isinstance(s, ast.Import | ast.ImportFrom)]
    kept = {getattr(s, "name", None) or s.targets[0].id: s for s in filter(defines, statements)}
    for statement in kept.values():
        if isinstance(statement, ast.FunctionDef) and ast.get_docstring(statement):
            del statement.body[0]
    lines = [ast.unparse(s) for s in imports if "matplotlib" not in ast.unparse(s)]
    last = [kept.pop("f")] if isinstance(kept.get("f"), ast.Assign) else []
    return Answer(
        exercise, "\n".join([*lines, *map(ast.unparse, [*kept.values(), *last])]) + "\n", name
    )


def _from_text(exercise, *source):
    text = "".join(linecache.getlines(written(*source).__code__.co_filename))
    return _trimmed(exercise, text, "f")


@cache
def answers():
    """The lessons' solutions, and the right answers of the other tests."""
    found = []
    for lesson in range(1, 9):
        source = "\n".join(c.source for c in cells_of(f"0{lesson}") if c.cell_type == "code")
        names = re.findall(r"^def (\w+)", source, re.MULTILINE)
        found += [_trimmed(name, source, name) for name in names if name in JUDGES]
    for exercise, functions in right.SOLUTIONS.items():
        found += [_trimmed(exercise, inspect.getsource(right), f.__name__) for f in functions]
    found += [_from_text("bfs", BFS), _from_text("astar", ASTAR), _from_text("astar", LAZY_ASTAR)]
    found += [_from_text("dijkstra", DIJKSTRA), _from_text("dijkstra", LAZY_DIJKSTRA)]
    for module in making, measuring, minimax, solving:
        found += [_from_text(*row) for row in module.RIGHT.values() if row[0] in JUDGES]
    return found + _later_answers()


def _later_answers():
    """Those of lessons 9 to 11."""
    found = []
    for lesson in "09", "10", "11":
        source = "\n".join(c.source for c in cells_of(lesson) if c.cell_type == "code")
        for name, parameters in re.findall(r"^def (\w+)\((.*)\):", source, re.MULTILINE):
            if name in LATER_JUDGES:
                # The lesson's own `evaluate` or `playout` is not the one that is handed in.
                handed_in = "|".join(re.findall(r"\w+", parameters))
                hidden = re.sub(rf"^def ({handed_in})\(", "def unused(", source, flags=re.MULTILINE)
                found.append(_trimmed(name, hidden, name))
    for exercise, _, *source in states.RIGHT.values():
        if exercise in LATER_JUDGES:
            found.append(_from_text(exercise, *source))
    found += [_trimmed(name, source, name) for name, source in little_memory.RIGHT.values()]
    for exercise, sources in odds_sources.RIGHT.items():
        found += [_from_text(exercise, source) for source in sources]
    return found


def _slips_in(line, names):
    for old, new in SWAPS:
        for found in re.finditer(re.escape(old), line):
            yield line[: found.start()] + new + line[found.end() :]
    for pattern, replace in PATTERNS:
        for found in re.finditer(pattern, line):
            yield line[: found.start()] + replace(found) + line[found.end() :]
    for index, found in enumerate(re.finditer(r"(?<![.'])\b\w+\b", line)):
        if found[0] in names:  # one other variable in its place
            other = names[(names.index(found[0]) + 1 + index % 2) % len(names)]
            yield line[: found.start()] + other + line[found.end() :]
    if not line.endswith(":"):
        yield from (line[4:], "    " + line)


def mutants_of(answer):
    lines = answer.source.splitlines()
    tree = ast.parse(answer.source)
    stored = [n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)]
    stored += [
        n.id
        for n in ast.walk(tree)
        if isinstance(getattr(n, "ctx", 0), ast.Store) and hasattr(n, "id")
    ]
    names, given = list(dict.fromkeys(stored)), False
    for index, line in enumerate(lines):
        if line.startswith(("def ", "class ")):
            given = line.startswith(
                ("def after(", "def distance(", "def astar_work(", "def dijkstra_work(")
            )
        if given or not line.startswith("    ") or "import " in line:
            continue
        for slip in dict.fromkeys([*_slips_in(line, names), None]):
            source = "\n".join([*lines[:index], *filter(None, [slip]), *lines[index + 1 :]]) + "\n"
            if slip != line and (slip is None or slip.startswith(" ")):
                yield Mutant(answer._replace(source=source), slip and slip.strip(), line.strip())


def sampled(seed):
    """A mutant of each exercise in turn, from any of its answers, until there are no more."""
    rng, by_exercise = Random(seed), {}
    for answer in answers():
        by_exercise.setdefault(answer.exercise, []).extend(mutants_of(answer))
    piles = [filter(_compiles, chance.shuffled(rng, pile)) for pile in by_exercise.values()]
    while turn := [mutant for pile in piles if (mutant := next(pile, None))]:
        yield from turn


def _compiles(mutant):
    try:
        compile(mutant.answer.source, "<mutant>", "exec")
    except SyntaxError:
        return False
    return True
