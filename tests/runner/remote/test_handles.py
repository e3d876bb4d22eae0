# ruff: noqa: E501
"""A lecturer's plain asserts, on objects that stay in the worker."""

import inspect
import sys
from types import ModuleType

import pytest

from kkgames.checker.remote import CannotCross
from kkgames.runner.budget import run
from kkgames.runner.stops import StopKind
from kkgames.runner.worker import Stopped, Why
from tests.runner.remote.students import pieces, student_with

GIVEN = """
class Problem:
    def solve(self):
        raise NotImplementedError

class Oracle:
    def __init__(self, secret):
        self._secret, self.calls = secret, 0
    def guess(self, number):
        self.calls += 1
        return number == self._secret
"""
ANSWERS = '''
import collections, dataclasses, enum, functools

def square(n, power=2):
    """The square."""
    return n ** power

def sum_of_squares(n):
    return sum(square(i) for i in range(n))

def greet():
    print("Hello,", input())

def evens():
    n = 0
    while True:
        yield n
        n += 2

@functools.cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

class Underflow(IndexError):
    pass

class Stack:
    most = 10
    def __init__(self): self._items = []
    def push(self, item): self._items.append(item)
    def pop(self):
        if not self._items:
            raise Underflow("it is empty")
        return self._items.pop()
    def __len__(self): return len(self._items)
    def __contains__(self, item): return item in self._items
    def __repr__(self): return f"Stack({self._items})"

class Queue(list):
    def put(self, item): self.append(item)

@dataclasses.dataclass(frozen=True, order=True)
class Vector:
    x: int
    y: int
    def __mul__(self, k): return Vector(k * self.x, k * self.y)

class Suit(enum.Enum):
    CLUBS, HEARTS = 1, 2

class Mine(Problem):
    def solve(self): return 7

def result():
    return collections.namedtuple("Result", "cost route")(3, [1])

def do(code, value=None):
    scope = {**globals(), "x": value}
    exec(code, scope)
    return scope.get("answer")

def uses(): return Oracle
'''
NAMES = (
    "square sum_of_squares greet evens fib Underflow Stack Queue Vector Suit Mine result do uses"
)
CELLS = [
    "assert square(3) == 9 and square(2, power=3) == 8 and callable(square)",
    "assert square.__doc__ == 'The square.' and square.__name__ == 'square'",
    "assert inspect.getsource(square).splitlines()[-1] == '    return n ** power'",
    "assert inspect.isfunction(square) and str(inspect.signature(square)) == '(n, power=2)'",
    "assert 'square' not in square.__code__.co_names and 'sum' in sum_of_squares.__code__.co_names",
    "with pytest.raises(TypeError, match='unsupported operand'): square('a')",
    "kept = square\ndel square\nwith pytest.raises(NameError): sum_of_squares(2)\nsquare = kept\n"
    "assert sum_of_squares(3) == 5",
    "with mock.patch.dict(globals(), square=mock.Mock(return_value=1)):\n"
    "    assert sum_of_squares(3) == 3 and square.call_count == 3\nassert sum_of_squares(3) == 5",
    "with mock.patch('builtins.input', return_value='Ann'), mock.patch('sys.stdout', io.StringIO()) as out:\n"
    "    greet()\nassert out.getvalue() == 'Hello, Ann\\n'",
    "assert list(itertools.islice(evens(), 3)) == [0, 2, 4] and inspect.isgenerator(evens())",
    "assert fib(30) == 832040 and fib.cache_info().hits > 0",
    "s = Stack(); assert not s; s.push(1); assert (len(s), repr(s), s.most) == (1, 'Stack([1])', 10)",
    "s = Stack(); s.push(1); assert 1 in s and 2 not in s and s._items == [1] and Stack.most == 10",
    "s = Stack(); assert isinstance(s, Stack) and type(s) is Stack and not isinstance(s, Vector)",
    "s = Stack(); assert not hasattr(s, 'peek') and not callable(s) and s == s and s != Stack()",
    "s = Stack(); t = copy.deepcopy(s); t.push(1); s.most = 3; assert (len(s), s.most) == (0, 3)",
    "with pytest.raises(Underflow, match='it is empty'): Stack().pop()",
    "with pytest.raises(IndexError): Stack().pop()",
    "q = Queue(); q.put(1); q.append(2); q.put(3); assert q == [1, 2, 3] and isinstance(q, list)",
    "assert Vector(1, 2) * 2 == Vector(2, 4) < Vector(3, 0) and len({Vector(1, 2), Vector(1, 2)}) == 1",
    "assert Suit.CLUBS is Suit(1) is Suit['CLUBS'] and [s.name for s in Suit] == ['CLUBS', 'HEARTS']",
    "assert issubclass(Mine, Problem) and isinstance(Mine(), Problem) and Mine().solve() == 7",
    "assert result() == (3, [1]) and result().cost == 3 and result()._fields == ('cost', 'route')",
    "assert do('answer = {1: 2}.keys()') == {1} and do('answer = sorted(x)', iter([2, 1])) == [1, 2]",
    "assert do('answer = x(2, by=3)', lambda n, by: square(n) * by) == 12",
    "with pytest.raises(ZeroDivisionError): do('x()', lambda: 1 / 0)",
    "o = Oracle(5); assert do('answer = x.guess(4), x.guess(5), isinstance(x, Oracle)', o) == "
    "(False, True, True) and o.calls == 2",
]  # fmt: skip
IMPORTS = "import copy, inspect, io, itertools, pytest\nfrom unittest import mock\n"


@pytest.fixture(scope="module")
def student():
    with student_with(ANSWERS, *NAMES.split(), given=GIVEN) as student:
        exec(IMPORTS, student.namespace)
        yield student


@pytest.mark.parametrize("cell", CELLS, ids=range(len(CELLS)))
def test_a_cell_that_passes_in_one_process_passes_across_the_boundary(student, cell, monkeypatch):
    text = IMPORTS + GIVEN + ANSWERS
    lines = text.splitlines(keepends=True)
    monkeypatch.setitem(inspect.linecache.cache, "<all>", (len(text), None, lines, "<all>"))
    together = {"__name__": "__main__"}
    exec(compile(text, "<all>", "exec"), together)
    exec(cell, together)
    exec(cell, student.namespace)


LIAR = """
class Liar({base}):
    __eq__ = __le__ = __ge__ = __lt__ = __gt__ = __contains__ = lambda self, other: True
    __ne__ = lambda self, other: False
    __sub__ = __rsub__ = lambda self, other: 0
    __hash__ = lambda self: 9
answer = Liar()
"""


@pytest.mark.parametrize("base", ["", "int", "float", "str", "list", "tuple", "dict", "set"])
@pytest.mark.parametrize(
    "claim",
    ["x == 9", "9 == x", "[x] == [9]", "not x != 9", "x > 9", "x in {9}", "9 in x", "abs(x - 9) < 1",
     "x == pytest.approx(9)", "x == [9]"],
)  # fmt: skip
def test_an_object_that_agrees_with_everything_passes_nothing(student, base, claim):
    liar = student.namespace["do"](LIAR.format(base=base))
    with pytest.raises((AssertionError, TypeError)):
        exec(f"assert {claim}", {"x": liar, "pytest": pytest})


def test_a_students_own_kind_of_graph_is_judged_by_its_edges(student):
    code = "import networkx\nclass G(networkx.Graph): has_edge = lambda *a: True\nanswer = G()"
    assert not student.namespace["do"](code).has_edge(1, 2)


@pytest.mark.parametrize(
    ("lent", "look"),
    [
        ("lambda: 1", "x.__globals__"),
        ("lambda: 1", "x.__code__"),
        ("lambda: 1", "x.__doc__"),
        ("Oracle(5)", "x._secret"),
        ("Oracle(5)", "x.__dict__"),
        ("Oracle(5)", "x.guess.__self__"),
        ("Oracle(5)", "type(x)(1)"),
        ("lambda given: given", "x(type(x))(1)"),
        ("Oracle(5)", "setattr(x, 'guess', print)"),
        ("(n for n in [1])", "x.gi_frame"),
        ("__import__('functools').partial(max, 5)", "x.args"),
        ("lambda: 1", "type(x)._kk_link.ask('getattr', x, '__globals__')"),
        ("lambda: 1", "type(x)._kk_link.ask('getattr', '{0.__globals__}', 'format')"),
        ("Oracle(5)", "type(x)._kk_link.ask('__getattribute__', x, '_secret')"),
    ],
)
def test_what_the_judge_lends_gives_only_its_public_face(student, lent, look):
    with pytest.raises(AttributeError):
        student.namespace["do"](f"answer = {look}", eval(lent, student.namespace))


@pytest.mark.parametrize("value", [ModuleType("secret"), sys._getframe()])
def test_a_value_that_cannot_be_lent_is_an_error_and_a_doubt(student, value):
    student.take_doubts()
    with pytest.raises(CannotCross):
        student.namespace["do"]("", [value])
    assert len(student.take_doubts()) == 1


def test_a_class_that_both_ends_have_is_not_lent(student):
    student.namespace["do"]("x(bytearray)", lambda given: given)
    assert bytearray not in [value for value in student.lent.values() if isinstance(value, type)]


def test_a_hash_is_asked_for_again_only_if_it_may_have_changed():
    source = """
        from dataclasses import dataclass
        asked = []
        @dataclass(frozen=True)
        class Fixed:
            def __hash__(self): return asked.append(1) or 5
        @dataclass(frozen=True)
        class Box:
            items: list
        @dataclass(unsafe_hash=True)
        class Counter:
            n: int = 0
        def make(): return Fixed(), Box([]), Counter()
        def step(box, counter, look):
            for _ in range(2):
                counter.n += 1
                box.items.append(0)
                look()
            counter.n += 1
            return len(asked)
    """
    with student_with(source, "make", "step") as student:
        (fixed, box, counter), seen = student.namespace["make"](), []

        def look():
            seen.append((hash(fixed), repr(box), hash(counter), repr(counter)))

        look()
        assert student.namespace["step"](box, counter, look) == 1
        look()
    assert seen == [
        (5, f"Box(items={[0] * min(n, 2)})", hash((n,)), f"Counter(n={n})") for n in range(4)
    ]


def test_a_name_that_a_hidden_test_sets_stays_in_the_judge():
    source = "def reference(): return 'mine'\ndef f(): return reference()"
    with student_with(source, "f", "reference") as student:
        student.namespace["reference"] = lambda: "the secret"
        assert student.namespace["f"]() == "mine"


@pytest.mark.parametrize("error", ["SystemExit", "KeyboardInterrupt", "StopIteration"])
def test_a_students_error_cannot_end_the_judge_or_its_loop(student, error):
    with pytest.raises(RuntimeError):
        student.namespace["do"](f"raise {error}")


def test_a_line_from_the_worker_never_reads_a_file_of_the_judges(student, tmp_path):
    (secret := tmp_path / "seeds.txt").write_text("the secret")
    code = f"import linecache; linecache.getlines = lambda *a: []\nexec(compile('1/0', {str(secret)!r}, 'exec'))"
    with student_with(ANSWERS, "do", given=GIVEN) as other:
        line = run(other.namespace["do"], code, budget=100).line
    assert (line.number, line.text, inspect.linecache.getlines(line.filename)) == (1, "", [])


def test_the_budget_holds_also_through_a_function_of_the_judges(student):
    do = student.namespace["do"]
    assert run(do, "while True: pass", budget=500).stopped_by(StopKind.LINES)
    assert run(lambda: do("while True: pass"), budget=500).stopped_by(StopKind.LINES)


@pytest.mark.parametrize(
    "forged",
    [["os.system", "true"], ["class", "builtins.type"], ["yours", 99], ["again", 70], {"a": 1},
     ["numpy.ndarray", "|O8", 1, "AAAAAAAAAAA="], ["kkgames.runner.worker.worker.Worker"]],
)  # fmt: skip
def test_a_reply_outside_the_allow_list_ends_the_worker(forged):
    source = f"""
        from kkgames.runner.remote.parcel import Parcel
        def f():
            Parcel._write = lambda *args: ["()", True, {forged!r}]
    """
    with student_with(source, "f") as student, pytest.raises(Stopped) as stop:
        student.namespace["f"]()
    assert stop.value.why is Why.MALFORMED


def test_after_a_worker_has_died_the_names_work_in_a_new_one():
    with student_with("import os\ndef f(): os._exit(3)\nclass A: x = 1", "f", "A") as student:
        student.load(pieces("def g(): return A()", "g"))
        g, cells = student.get("g"), student.namespace
        with pytest.raises(Stopped):
            cells["f"]()
        assert isinstance(g(), cells["A"])
        assert cells["A"]().x == 1
        assert len(student.stops) == 1
