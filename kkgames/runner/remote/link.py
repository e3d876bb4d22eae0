"""One end of the connection: what it has lent and borrowed, and how it asks and answers."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import Any

from kkgames.runner.budget import CallResult
from kkgames.runner.remote import forms
from kkgames.runner.remote.forms import CannotCross, Form, form_by_fields, listed_form, name_of
from kkgames.runner.remote.handles import is_mirror
from kkgames.runner.remote.library_forms import LIBRARY_FORMS
from kkgames.runner.remote.outcomes import OUTCOME_FORMS
from kkgames.runner.remote.parcel import Parcel
from kkgames.runner.stops import WorkerGone

_SHARED = "shared "  # begins the name of the form of a class that both notebooks define
# Paths go only to the worker. One of a student's choosing would have methods that reach real files.
PATH = Form("path", lambda path: [path.as_posix()], lambda k, parts: k(parts[0]), given=Path)


class Link(ABC):
    """`more_forms` names a module that adds to `forms` when it is imported."""

    is_judge: bool

    def __init__(self, more_forms: str) -> None:
        forms.add(*LIBRARY_FORMS, *OUTCOME_FORMS)
        import_module(more_forms)
        self.lent: dict[int, Any] = {}  # by number; holding each keeps its id from being reused
        self.told: set[int] = set()  # the numbers that the other end knows
        self.borrowed: dict[int, Any] = {}
        self.borrowed_numbers: dict[int, int] = {}  # by id
        self.under_test: set[type] = set()  # the student's classes that were asked for by name
        self.next_number = 0
        self.may_restart = True
        self.stop: WorkerGone | None = None  # why the worker is gone, until there is a new one
        self._lent_numbers: dict[int, int] = {}  # by id
        self._shared: dict[str, Form] = {}
        self._forms: dict[type, Form | None] = {}
        self._built_in_forms: dict[type, Form | None] = {}

    @abstractmethod
    def ask(self, operation: str, *values: Any) -> Any:
        """Have the other end do something, and return its result or raise its error."""

    @abstractmethod
    def perform(self, operation: str, *values: Any) -> Any:
        """Do what the other end asks."""

    def run(self, function: object, args: tuple[object, ...], budget: int) -> CallResult:
        """`budget.run`, in the worker."""
        raise NotImplementedError

    def attribute(self, handle: object, name: str) -> Any:
        return self.ask("getattr", handle, name)

    def trusts(self, kind: type) -> bool:
        """Whether objects of this mirror may be shown this end's values in `+`, `in` and so on."""
        return not self.is_judge or not self.under_test.isdisjoint(kind.__mro__)

    def note_comparison(self, handle: object, other: object) -> None:  # noqa: B027
        """A handle was not allowed to say how it compares with a value of this end."""

    def may_copy(self, value: object) -> bool:
        return True

    def cannot_cross(self, why: str) -> CannotCross:
        return CannotCross(why)

    def answer(self, message: Any, catch: type[BaseException]) -> list[Any]:
        parcel = Parcel(self)
        operation, *values = self.read(parcel, message)
        parcel.note_arguments()
        try:
            return parcel.write((True, self.perform(operation, *values)))
        except catch as error:
            try:
                return parcel.write((False, error))
            except Exception:  # It holds something that cannot cross.
                return parcel.write((False, RuntimeError(type(error).__name__)))

    def read(self, parcel: Parcel, message: Any) -> Any:
        return parcel.read(message)

    def number_of(self, value: object, number: int | None = None) -> int:
        """The number by which the other end knows the value. `number` proposes one."""
        if number is None and id(value) not in self._lent_numbers:
            number, self.next_number = self.next_number, self.next_number + 1
        if number is not None:
            self.lent[number] = value
            self._lent_numbers.setdefault(id(value), number)
        return self._lent_numbers[id(value)]

    def lend(self, value: object) -> int:
        """Like `number_of`, and the other end may now use the value."""
        return self.number_of(value)

    def lent_as(self, number: int) -> Any:
        return self.lent[number]

    def borrow(self, number: int, value: Any) -> Any:
        """The first value that has stood for this number."""
        value = self.borrowed.setdefault(number, value)
        self.borrowed_numbers[id(value)] = number
        return value

    def share(self, classes: dict[str, type]) -> None:
        """Let the objects of these classes, which both ends define, cross as data."""
        found = (form_by_fields(kind, _SHARED + name) for name, kind in classes.items())
        self._shared = {form.name: form for form in found if form}
        self._forms.clear()

    def form_named(self, name: str) -> Form:
        if name == PATH.name and not self.is_judge:
            return PATH
        if form := forms.FORMS.get(name) or self._shared.get(name) or listed_form(name):
            return form
        raise TypeError(f"a {name[:100]} cannot be copied")

    def form_of_class(self, kind: type) -> Form | None:
        """The form of this very class."""
        if is_mirror(kind):
            return None
        shared = next((form for form in self._shared.values() if form.kind is kind), None)
        form = shared or listed_form(name_of(kind))
        return form if form and form.kind is kind else None

    def form_of(self, kind: type) -> Form | None:
        """The form in which an object of this class is copied, if it is."""
        if kind not in self._forms:
            self._forms[kind] = self.form_of_class(kind) or self._inherited_form(kind)
        return self._forms[kind]

    def _inherited_form(self, kind: type) -> Form | None:
        """A student's own kind of graph crosses as a graph, with no methods that could lie."""
        is_numpy = kind.__module__ == "numpy"
        if not is_numpy and (self.is_judge or not self.under_test.isdisjoint(kind.__mro__)):
            return None
        if issubclass(kind, BaseException | Enum | tuple):
            return None
        inherited = (forms.FORMS.get(name_of(base)) for base in kind.__mro__)
        return next((form for form in inherited if form and form not in forms.BUILT_IN), None)

    def form_of_base(self, base: type) -> Form | None:
        """The form of a class from which a mirror can be derived."""
        form = self.form_of_class(base)
        if form is None or issubclass(base, Enum):
            return None
        is_plain = base.__new__ is object.__new__ or issubclass(base, BaseException)
        return form if is_plain or form in forms.BUILT_IN else None

    def built_in_form(self, kind: type) -> Form | None:
        """The form of the list, tuple, number or the like that this class is made from."""
        if kind not in self._built_in_forms:
            found = (form for form in forms.BUILT_IN if form.kind in kind.__mro__)
            self._built_in_forms[kind] = next(found, None)
        return self._built_in_forms[kind]

    def form_of_state(self, kind: type) -> Form | None:
        """The form of what a lent object of this class holds."""
        return (
            self.built_in_form(kind)
            if is_mirror(kind)
            else self.form_of(kind) or self.built_in_form(kind)
        )


def untraced(action: Callable[..., Any], *args: Any) -> Any:
    """Talking to the other end is no part of anyone's budget."""
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        return action(*args)
    finally:
        sys.settrace(tracer)
