"""The judge's end: a student's code, loaded in a worker, and the names that it defines."""

import builtins
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from inspect import Parameter, Signature
from pathlib import Path, PurePosixPath
from types import CodeType, FunctionType, MethodType
from typing import Any, Self

from kkgames.runner.budget import CallResult
from kkgames.runner.remote import access
from kkgames.runner.remote.forms import CannotCross, Form, Parts, attributes, exactly, outline
from kkgames.runner.remote.handles import is_mirror, link_of
from kkgames.runner.remote.link import PATH, Link, untraced
from kkgames.runner.remote.outcomes import remember
from kkgames.runner.remote.parcel import Parcel
from kkgames.runner.remote.remembered import CHANGE_NOTHING, KEPT, Remembered
from kkgames.runner.stops import Endless, Stop, StopKind
from kkgames.runner.tracer import running_tracer
from kkgames.runner.worker import Cancelled, Limits, Python, Stopped, Worker

_HOST = "kkgames.runner.remote.student_host:StudentHost"
_MOST_WORKERS = 30
_NUMBERS_OF_A_WORKER = 10**9
_MAY_BE_MOCKED = ("input", "print")
_PROBLEM = {"cell": int, "line": int, "error": str, "message": str}


class Student(Link):
    """`namespace` is where the lecturer's cells run, and `more_forms` is as for `Link`.

    If the worker is stopped, the call in progress raises `Stopped`, which is added to `stops`. The
    next call gets a freshly loaded worker, in which the handles that were got by name still work.
    """

    is_judge = True

    def __init__(
        self,
        python: Python,
        limits: Limits,
        more_forms: str,
        namespace: dict[str, Any] | None = None,
        files: Mapping[str, bytes] | None = None,
        cancel: threading.Event | None = None,
    ) -> None:
        super().__init__(more_forms)
        self.namespace = {} if namespace is None else namespace
        self.stops: list[Stopped] = []
        self.problems: list[dict[str, Any]] = []  # for whoever loads the code to keep
        self._python, self._limits, self._files, self._cancel = python, limits, files, cancel
        self._more_forms = more_forms
        self._history: list[tuple[Any, ...]] = []  # the calls that make a new worker like the last
        self._classes: dict[str, Any] = {}  # the outline of each class that the worker has
        self._doubts: dict[str, None] = {}  # in order, and each once
        self._usable: set[int] = set()  # ids of what is lent, and not merely named as a class
        self._handed_back: set[int] = set()  # ids of what the worker has sent without that right
        self._functions: dict[str, Any] = {}  # the handles that are bound, and can be called
        self._is_copied: dict[int, bool] = {}  # by id
        self._function_names: dict[int, str] = {}  # by id
        # What the worker has been told of `namespace`:
        self._last_seen: list[object] = []
        self._alike: dict[str, type] | None = None
        self._replaced: dict[str, object] = {}
        self._worker: Worker
        self._remembered: Remembered
        self._depth = 0
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._worker.close()

    def allow(self, limits: Limits) -> None:
        """Set the limits for the calls that follow, and start their clocks from zero."""
        self._limits = limits
        self._worker.allow(limits)

    def load(self, pieces: Any) -> list[dict[str, Any]]:
        """Run more of the student's code, and return its problems, as `runner.loading` does."""
        with self._running_worker():
            self._remembered.code_has_run()
            match self._worker.call("load", pieces):
                case [list(problems), dict(classes)] if all(map(_is_problem, problems)):
                    self._history.append(("load", pieces))
                    self._classes, self._alike, self._last_seen = classes, None, []
                    return problems
            self._worker.refuse("it does not say how the loading went")

    def get(self, name: str) -> Any:
        """A copy of the name's value if that is plain data, and otherwise a handle."""
        value = self.ask("get", name)
        if id(value) in self.borrowed_numbers:
            self._history.append(("lend_again", name, self.borrowed_numbers[id(value)]))
        if is_mirror(value):
            self.under_test.add(value)
        return value

    def bind(self, names: Iterable[str]) -> list[str]:
        """Put these names into `namespace`. Returns those that the student does not define."""
        missing = []
        for name in names:
            try:
                self.namespace[name] = value = self.get(name)
            except (NameError, ValueError):
                missing.append(name)
                continue
            self._functions.pop(name, None)
            if link_of(value) and callable(value):
                self._functions[name] = value
        return missing

    def take_doubts(self) -> list[str]:
        """Why a test that has failed since this was last asked may not be the student's fault."""
        doubts, self._doubts = list(self._doubts), {}
        return doubts

    def ask(self, operation: str, *values: Any) -> Any:
        if operation in KEPT:
            return self._remembered.answer(
                operation, values[0], lambda: self._ask(operation, *values)
            )
        return self._ask(operation, *values)

    def _ask(self, operation: str, *values: Any) -> Any:
        tracer = running_tracer()
        if tracer is None:
            return self._request(operation, *values)
        # A function of the judge's is on a budget, and so is whatever it has the student do.
        with tracer.paused():
            outcome = self._outcome_of("on budget", tracer.lines_left, operation, *values)
        tracer.work += outcome.work
        tracer.library_calls += outcome.library_calls
        tracer.called |= outcome.called
        sys.stdout.write(outcome.printed)
        if outcome.stop and outcome.endless:
            raise Endless(outcome.stop.kind, tracer.budget, outcome.stop.error)
        if outcome.error is not None:
            raise _safe_to_raise(outcome.error, (operation, *values))
        return outcome.value

    def run(self, function: object, args: tuple[object, ...], budget: int) -> CallResult:
        outcome: CallResult = untraced(self._outcome_of, "run", function, args, budget)
        return outcome

    def attribute(self, handle: object, name: str) -> Any:
        if name == "__code__":
            return _outline_of_code(*self.ask("code", handle))
        if name == "__signature__" and callable(handle):
            return Signature([_parameter(*one) for one in self.ask("parameters", handle)])
        if name != "__name__":
            value = self.ask("getattr", handle, name)
            if (
                self.built_in_form(type(handle))
                and link_of(value)
                and isinstance(value, MethodType)
            ):
                # The handle goes along, so that the data that it holds is brought up to date.
                return lambda *args, **options: self.ask("method", handle, name, args, options)
            return value
        if id(handle) not in self._function_names:  # The checker asks for it with every call.
            try:
                self._function_names[id(handle)] = str(self.ask("getattr", handle, name))[:100]
            except Stopped:
                return "function"
        return self._function_names[id(handle)]

    def perform(self, operation: str, *values: Any) -> Any:
        if id(values[0]) not in self._usable:
            raise access.Refused(values[0], operation)
        try:
            return access.perform(operation, *values)
        except access.Refused as refusal:
            if refusal.is_doubtful:
                self._doubts[f"the student's code was refused: {refusal}"] = None
            raise AttributeError(str(refusal)) from None

    def lend(self, value: object) -> int:
        if self.form_of(type(value)) is None and not access.may_lend(value):
            kind = type(value).__name__
            raise self.cannot_cross(f"a value of the type {kind} cannot be handed to the worker")
        # Or a function that gives back its argument would lend any class that had been named.
        if id(value) not in self._handed_back:
            self._usable.add(id(value))
        return self.number_of(value)

    def lent_as(self, number: int) -> Any:
        value = super().lent_as(number)
        if id(value) not in self._usable:
            self._handed_back.add(id(value))
        return value

    def form_of(self, kind: type) -> Form | None:
        if issubclass(kind, Path):
            return replace(PATH, parts=self._path_parts)
        return super().form_of(kind)

    def _path_parts(self, path: Path) -> Parts:
        """The worker has a folder of its own, with copies of the files that were given to it."""
        here, whole = Path.cwd().resolve(), path.resolve()
        if path.is_absolute() and whole.is_relative_to(here):
            path = whole.relative_to(here)
        if not any(PurePosixPath(one).is_relative_to(path.as_posix()) for one in self._files or ()):
            self._doubts[f"the test and the student's code do not share the file {path}"] = None
        return PATH.parts(path)

    def may_copy(self, value: object) -> bool:
        """Not an object of the lecturer's that has private attributes when it first crosses."""
        form = self.form_of(type(value))
        if form is None or form.given is None or form.kind.__module__.startswith("kkgames."):
            return True
        if id(value) not in self._is_copied:
            names = attributes(value)[::2]
            self._is_copied[id(value)] = not any(name.startswith("_") for name in names)
            self.number_of(value)  # which holds it, so that its id stays its own
        return self._is_copied[id(value)]

    def cannot_cross(self, why: str) -> CannotCross:
        self._doubts[why] = None
        return CannotCross(why)

    def note_comparison(self, handle: object, other: object) -> None:
        is_of_a_library = type(handle).__module__ not in ("__main__", "builtins")
        if (is_of_a_library or self.trusts(type(handle))) and other is not None:
            theirs, ours = type(handle).__name__, type(other).__name__
            self._doubts[f"its {theirs} is no plain data, to compare with the test's {ours}"] = None

    def read(self, parcel: Parcel, message: Any) -> Any:
        try:
            return parcel.read(message)
        except (Stopped, Cancelled):
            raise
        except Exception as error:
            self._worker.refuse(f"{type(error).__name__}: {error}")

    def _start(self) -> None:
        self.told.clear()
        self._remembered = Remembered()
        self._alike, self._replaced, self._last_seen = None, {}, []
        self.stop = None
        self._worker = Worker(self._python, _HOST, self._limits, self._cancel, self._files)
        self._worker.call("begin", self._more_forms, len(self.stops) * _NUMBERS_OF_A_WORKER)
        for call in self._history:
            self._worker.call(*call)

    def _outcome_of(self, operation: str, *values: Any) -> CallResult:
        try:
            outcome: CallResult = exactly(CallResult, self._request(operation, *values))
        except (CannotCross, Cancelled, OSError):  # None of these is the student's doing.
            raise
        except Stopped as stop:
            return CallResult(error=stop, stop=stop.as_stop())
        except Exception as error:  # Its answer could not be sent.
            text = f"{type(error).__name__}: {error}"[:300]
            return CallResult(error=error, stop=Stop(StopKind.CRASH, error=text))
        return outcome

    def _request(self, *request: Any) -> Any:
        with self._running_worker():
            if self._depth == 1:
                self._catch_up()
            return self._exchange(*request)

    @contextmanager
    def _running_worker(self) -> Iterator[None]:
        if self.stop and (self._depth or not self.may_restart or len(self.stops) >= _MOST_WORKERS):
            raise self.stop.with_traceback(None)
        self._depth += 1
        try:
            if self.stop:
                self._start()
            yield
        except Stopped as stop:
            if not self.stop:
                self.stop = stop
                self.stops.append(stop)
            raise
        finally:
            self._depth -= 1

    def _exchange(self, *request: Any) -> Any:
        parcel = Parcel(self)
        reply = self._worker.call("answer", parcel.write(request), on_question=self._on_question)
        if request[2 if request[0] == "on budget" else 0] not in CHANGE_NOTHING:
            self._remembered.code_has_run()
        match reply:
            case [message, str(printed)]:
                sys.stdout.write(printed)
                match self.read(parcel, message):
                    case (True, value):
                        return value
                    case (False, BaseException() as error):
                        raise _safe_to_raise(error, request)
        self._worker.refuse("it is neither a value nor an error")

    def _on_question(self, message: Any) -> Any:
        self._remembered.code_has_run()
        try:
            return self.answer(message, catch=Exception)
        except (TypeError, ValueError):
            self._worker.refuse("it is not a request")

    def _catch_up(self) -> None:
        """Tell the worker of the few changes to `namespace` that concern it."""
        names = [*self._classes, *self._functions, *_MAY_BE_MOCKED]
        now = [self.namespace.get(name, vars(builtins).get(name)) for name in names]
        if list(map(id, now)) == list(map(id, self._last_seen)):
            return
        self._last_seen = now
        alike = {
            name: kind
            for name, described in self._classes.items()
            if isinstance(kind := self.namespace.get(name), type)
            and not is_mirror(kind)
            and outline(kind) == described
        }
        if alike != self._alike:
            self._alike = alike
            self.share(alike)
            self._exchange("share", list(alike))
        for name in [*self._functions, *_MAY_BE_MOCKED]:
            self._pass_on_replacement(name, now[names.index(name)])

    def _pass_on_replacement(self, name: str, value: object) -> None:
        """Tests delete or mock a function to see that another uses it. Other values stay secret."""
        is_deleted = name in self._functions and name not in self.namespace
        is_mock = type(value).__module__ == "unittest.mock" and link_of(value) is None
        if is_deleted or is_mock:
            if name not in self._replaced or self._replaced[name] is not value:
                self._replaced[name] = value
                self._exchange("replace", name, *([] if is_deleted else [value]))
        elif name in self._replaced:
            del self._replaced[name]
            self._exchange("restore", name)


def _is_problem(problem: object) -> bool:
    return isinstance(problem, dict) and all(
        type(problem.get(key)) is kind for key, kind in _PROBLEM.items()
    )


def _safe_to_raise(error: BaseException, request: tuple[Any, ...]) -> Exception:
    """`exit()` must not end the judge, nor a StopIteration cut `all(map(...))` short."""
    is_of_a_function = request[0] == "call" and isinstance(request[1], FunctionType)
    if isinstance(error, Exception) and not (is_of_a_function and isinstance(error, StopIteration)):
        return error
    return RuntimeError(f"the student's code raised {type(error).__name__}")


def _parameter(name: str, kind: Any, default: object = Parameter.empty) -> Parameter:
    return Parameter(name, kind, default=default)


def _outline_of_code(
    filename: str, text: str, line: int, name: str, names: Any, variables: Any, arguments: int
) -> CodeType:
    """Enough for `inspect.getsource` and a look at `co_names`, with no code of the student's."""
    return (lambda: None).__code__.replace(
        co_filename=remember(filename, text),
        co_firstlineno=line,
        co_name=name,
        co_names=names,
        co_varnames=variables,
        co_nlocals=len(variables),
        co_argcount=arguments,
    )
