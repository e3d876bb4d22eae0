"""The types that cross as copies: how each is taken apart, and put together again.

This is an allow-list. Nothing else is ever built from what a worker sends.
"""

import dataclasses
from array import array
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import chain
from pkgutil import resolve_name
from types import FunctionType, MemberDescriptorType
from typing import Any

Parts = Sequence[Any]


class CannotCross(TypeError):
    """A value can be neither copied nor safely lent. That is never the student's fault."""


@dataclass(frozen=True)
class Form:
    """`name` is the class's dotted name, so that no library is imported before it is needed.

    A type that cannot change has `build(kind, parts)`. One that can has `fill(value, parts)`, and
    is built empty unless it has both. A `kept` value is the same object in every later call.
    """

    name: str
    parts: Callable[[Any], Parts]
    build: Callable[[Any, Parts], Any] | None = None
    fill: Callable[[Any, Parts], object] | None = None
    kept: bool = False
    given: type | None = None  # the class itself, where importing its name would not find it

    @cached_property
    def kind(self) -> Any:
        return self.given or resolve_name(self.name)


FORMS: dict[str, Form] = {}
# The enums, named tuples and frozen dataclasses of these modules cross without being listed.
VALUE_MODULES = ["kkgames.runner.stops."]
ERROR_MODULES = ["builtins", "networkx.exception", "queue", "_queue", "kkgames.runner.stops"]


def add(*forms: Form) -> None:
    FORMS.update((form.name, form) for form in forms)


def name_of(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


def listed_form(name: str) -> Form | None:
    """The form of a library's class, if it has one."""
    module = name.rpartition(".")[0]
    holds_values = f"{module}.".startswith(tuple(VALUE_MODULES))
    if name not in FORMS and (holds_values or module in ERROR_MODULES):
        try:
            kind = resolve_name(name)
        except (ImportError, AttributeError, ValueError):
            return None
        if isinstance(kind, type) and name_of(kind) == name:
            form = form_by_fields(kind, name)
            if form and not form.fill and (holds_values or issubclass(kind, BaseException)):
                add(form)
    return FORMS.get(name)


def form_by_fields(kind: Any, name: str) -> Form | None:
    """The form of a class that is written in Python, and holds nothing but its fields."""
    if issubclass(kind, Enum):
        return Form(name, lambda member: [member.name], lambda k, p: k[p[0]], given=kind)
    if issubclass(kind, BaseException):
        return Form(name, _error_parts, _build_error, given=kind)
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return Form(name, list, lambda k, parts: k._make(parts), given=kind)
    if kind.__new__ is not object.__new__:
        return None
    if dataclasses.is_dataclass(kind) and kind.__dataclass_params__.frozen:  # type: ignore[union-attr]
        return Form(name, _fields, _build_from_fields, kept=True, given=kind)  # type: ignore[arg-type]
    return Form(name, attributes, fill=_set_attributes, kept=True, given=kind)


def outline(kind: type) -> list[str]:
    """What tells a class that both ends have from another of the same name."""
    names = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}
    if issubclass(kind, Enum):
        return list(kind.__members__)
    built_in = [base for base in kind.__mro__ if base.__module__ == "builtins"]
    return sorted(name for name in names - set(dir(built_in[0])) if not name.startswith("_"))


def pairs(mapping: Any) -> list[Any]:
    """Keys and values in turn."""
    return list(chain.from_iterable(dict.items(mapping)))


def as_dict(parts: Parts) -> dict[Any, Any]:
    return dict(zip(parts[::2], parts[1::2], strict=True))


def exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise TypeError(f"a {type(value).__name__} stands where a {kind.__name__} belongs")
    return value


def as_text(data: bytes) -> str:
    return b64encode(data).decode()


def attributes(value: object) -> list[Any]:
    slots = [
        name
        for base in type(value).__mro__
        for name, member in vars(base).items()
        if isinstance(member, MemberDescriptorType) and hasattr(value, name)
    ]
    held = getattr(value, "__dict__", {}) | {name: getattr(value, name) for name in slots}
    return pairs({name: held[name] for name in held if not _is_computed(type(value), name)})


def _is_computed(kind: type, name: str) -> bool:
    """A student's attribute must not take the place of one of the lecturer's methods."""
    if name in getattr(kind, "__dataclass_fields__", ()):
        return False
    found = next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)
    computed = FunctionType, property, cached_property, classmethod, staticmethod
    return name.startswith("__") or isinstance(found, computed)


def _set_attributes(value: object, parts: Parts) -> None:
    new = as_dict(parts)
    for name in as_dict(attributes(value)).keys() - new.keys():
        object.__delattr__(value, name)
    for name, part in new.items():
        if not _is_computed(type(value), exactly(str, name)):
            object.__setattr__(value, name, part)


def _fields(value: Any) -> list[Any]:
    return [getattr(value, field.name) for field in dataclasses.fields(value)]


def _build_from_fields(kind: Any, parts: Parts) -> Any:
    value = object.__new__(kind)
    for field, part in zip(dataclasses.fields(kind), parts, strict=True):
        object.__setattr__(value, field.name, part)
    return value


def _error_parts(error: BaseException) -> Parts:
    public = {name: part for name, part in vars(error).items() if not name.startswith("_")}
    if isinstance(error, NameError | AttributeError):
        public["name"] = error.name
    return [error.args, *pairs(public)]


def _build_error(kind: Any, parts: Parts) -> BaseException:
    error: BaseException = kind.__new__(kind, *parts[0])
    if kind.__module__ == "builtins":
        kind.__init__(error, *parts[0])
    for name, part in as_dict(parts[1:]).items():
        if name == "name" or not (name.startswith("_") or hasattr(kind, name)):
            setattr(error, name, part)
    return error


def _fill_dict(value: Any, parts: Parts) -> None:
    dict.clear(value)
    dict.update(value, as_dict(parts))


def _fill_set(value: Any, parts: Parts) -> None:
    set.clear(value)
    set.update(value, parts)


def _fill_ordered(value: Any, parts: Parts) -> None:
    value.clear()
    value.update(as_dict(parts))


def _fill_defaultdict(value: Any, parts: Parts) -> None:
    value.default_factory = parts[0]
    _fill_dict(value, parts[1:])


def _fill_deque(value: Any, parts: Parts) -> None:
    value.__init__(parts[1:], parts[0])


def _fill_text_file(value: Any, parts: Parts) -> None:
    value.__init__(parts[0])
    value.seek(parts[1])


def _random_parts(rng: Any) -> Parts:
    _, numbers, gauss = rng.getstate()
    return [as_text(array("I", numbers).tobytes()), gauss]


def _fill_random(rng: Any, parts: Parts) -> None:
    rng.setstate((rng.VERSION, tuple(array("I", b64decode(parts[0]))), parts[1]))


def _called(kind: Any, parts: Parts) -> Any:
    return kind(*parts)


def _by(name: str, *fields: str) -> Form:
    return Form(name, lambda value: [getattr(value, field) for field in fields], _called)


def _by_iso_format(name: str) -> Form:
    return Form(name, lambda value: [value.isoformat()], lambda k, p: k.fromisoformat(p[0]))


def _only(value: object) -> Form:
    return Form(name_of(type(value)), lambda _: [], lambda k, p: value, given=type(value))


# These read a value through the built-in type's own methods, whatever a subclass says of itself.
BUILT_IN = [
    Form("builtins.int", lambda n: [int.__format__(n, "x")], lambda k, p: int.__new__(k, p[0], 16)),
    Form("builtins.float", lambda x: [float.__float__(x)], lambda k, p: float.__new__(k, p[0])),
    Form("builtins.str", lambda text: [str.__str__(text)], lambda k, p: str.__new__(k, p[0])),
    Form("builtins.tuple", lambda t: list(tuple.__iter__(t)), tuple.__new__),
    Form("builtins.frozenset", lambda s: list(frozenset.__iter__(s)), frozenset.__new__),
    Form("builtins.list", list.copy, fill=lambda v, p: list.__setitem__(v, slice(None), p)),
    Form("builtins.set", lambda s: list(set.__iter__(s)), fill=_fill_set),
    Form("builtins.dict", pairs, fill=_fill_dict),
    Form("builtins.BaseException", lambda e: e.args, lambda k, p: k.__new__(k, *p)),
]
add(
    *BUILT_IN,
    _only(None),
    _only(Ellipsis),
    _only(NotImplemented),
    Form("builtins.bool", lambda truth: [truth], _called),
    Form("builtins.bytes", lambda data: [as_text(data)], lambda k, p: b64decode(p[0])),
    Form(
        "builtins.bytearray",
        lambda data: [as_text(data)],
        fill=lambda v, p: v.__init__(b64decode(p[0])),
    ),
    _by("builtins.complex", "real", "imag"),
    _by("builtins.range", "start", "stop", "step"),
    _by("builtins.slice", "start", "stop", "step"),
    _by("fractions.Fraction", "numerator", "denominator"),
    _by("datetime.timedelta", "days", "seconds", "microseconds"),
    *map(_by_iso_format, ["datetime.date", "datetime.time", "datetime.datetime"]),
    Form("decimal.Decimal", lambda number: [str(number)], _called),
    Form("collections.deque", lambda d: [d.maxlen, *d], fill=_fill_deque),
    Form("collections.Counter", pairs, fill=_fill_dict),
    Form("collections.OrderedDict", lambda d: [*chain(*d.items())], fill=_fill_ordered),
    Form(
        "collections.defaultdict", lambda d: [d.default_factory, *pairs(d)], fill=_fill_defaultdict
    ),
    Form("_io.StringIO", lambda file: [file.getvalue(), file.tell()], fill=_fill_text_file),
    Form("random.Random", _random_parts, fill=_fill_random),
)
