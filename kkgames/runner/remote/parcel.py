"""The values of one call and of its reply, as JSON.

None, a bool, a float, a string and a small int stand for themselves. Anything else is a list:

    ["()", part, ...]            a tuple
    [name of a form, part, ...]  a copy; each gets the next index of this parcel
    ["again", index]             the very same copy once more
    ["later", name of a form]    an empty copy, which is filled at the end of the message
    ["mine", number, ...]        the sender's own object, which it lends under this number
    ["yours", number, ...]       an object that the receiver has lent
    ["class", name of a form]    a class that both ends have
    ["outline", number, ...]     a class that only the sender has

A message is [value, fillings]. A filling is [index, part, ...]. The fillings of a reply also carry
back what the call has changed in its arguments.
"""

from operator import is_
from typing import TYPE_CHECKING, Any

from kkgames.runner.remote.forms import Form, Parts, exactly
from kkgames.runner.remote.handles import describe, is_mirror, make_mirror

if TYPE_CHECKING:
    from kkgames.runner.remote.link import Link

_AS_THEY_ARE = frozenset({type(None), bool, float, str})
_LARGEST_PLAIN_INT = 2**53
_FILLED_LATER_FROM = 40  # levels deep, so that a long linked list makes no deep message
_DEEPEST = 150


class Parcel:
    """Both ends number the copies alike, so `f(x) is x` holds where it would in one process."""

    def __init__(self, link: "Link") -> None:
        self._link = link
        self._copies: list[tuple[Any, Form]] = []
        self._indexes: dict[int, int] = {}  # by id
        self._as_received: list[tuple[int, Parts]] = []
        self._to_fill: list[int] = []
        self._told: set[int] = set()  # the numbers that this message explains
        self._depth = 0

    def write(self, value: object) -> list[Any]:
        known = len(self._copies)
        self._to_fill = [index for index, parts in self._as_received if self._differs(index, parts)]
        self._told, self._depth = set(), 0
        try:
            code, fillings = self._write(value), []
            for index in self._to_fill:  # which grows meanwhile
                copy, form = self._copies[index]
                fillings.append([index, *self._write_all(form.parts(copy))])
        except BaseException:
            for copy, _ in self._copies[known:]:
                del self._indexes[id(copy)]
            self._copies[known:], self._as_received = [], []
            raise
        self._link.told |= self._told
        return [code, fillings]

    def read(self, message: Any) -> Any:
        code, fillings = message
        value = self._read(code)
        for index, *parts in fillings:
            copy, form = self._copies[index]
            if form.fill is None:
                raise TypeError(f"a {form.name} cannot be changed")
            form.fill(copy, self._read_all(parts))
        return value

    def note_arguments(self) -> None:
        """Remember what the copies hold now, to tell afterwards which of them have changed."""
        self._as_received = [
            (index, form.parts(copy))
            for index, (copy, form) in enumerate(self._copies)
            if form.fill
        ]

    def _differs(self, index: int, before: Parts) -> bool:
        copy, form = self._copies[index]
        now = form.parts(copy)
        if len(now) != len(before):
            return True
        return not all(map(is_, now, before)) and not all(map(_is_same, now, before))

    def _write_all(self, parts: Parts) -> list[Any]:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise ValueError(f"a value is nested more than {_DEEPEST} deep")
        codes = [
            part
            if (kind := type(part)) in _AS_THEY_ARE
            or (kind is int and -_LARGEST_PLAIN_INT < part < _LARGEST_PLAIN_INT)
            else self._write(part)
            for part in parts
        ]
        self._depth -= 1
        return codes

    def _write(self, value: Any) -> Any:
        kind, link = type(value), self._link
        if kind is tuple:
            return ["()", *self._write_all(value)]
        if kind in _AS_THEY_ARE:
            return value
        if (index := self._indexes.get(id(value))) is not None:
            return ["again", index]
        if (number := link.borrowed_numbers.get(id(value))) is not None:
            return ["yours", number, *self._write_state(value, link.form_of_state(kind))]
        if issubclass(kind, type):
            form = link.form_of_class(value)
            if form is None:  # Otherwise the other end has its own.
                link.lend(value)
            return self._write_class(value, form)
        form = link.form_of(kind)
        if form is None or form.kept:
            return self._write_lent(value, form if form and link.may_copy(value) else None)
        index = self._add(value, form)
        if self._depth > _FILLED_LATER_FROM and form.build is None:
            self._to_fill.append(index)
            return ["later", form.name]
        return [form.name, *self._write_all(form.parts(value))]

    def _write_lent(self, value: Any, own_form: Form | None) -> list[Any]:
        number = self._link.lend(value)
        form = own_form or self._link.built_in_form(type(value))
        is_fixed = form is None or form.fill is None
        if is_fixed and self._is_told(number):
            return ["mine", number]
        kind = self._write_class(type(value), own_form)
        if form and is_fixed:
            code = ["mine", number, kind, *self._write_all(form.parts(value))]
        else:
            code = ["mine", number, kind, *self._write_state(value, form)]
        self._told.add(number)
        return code

    def _write_state(self, value: Any, form: Form | None) -> list[Any]:
        """A lent object that can change brings its content each time that it crosses."""
        if form is None or form.fill is None:
            return []
        self._to_fill.append(self._add(value, form))
        return [True]

    def _write_class(self, kind: type, form: Form | None) -> list[Any]:
        if form:
            return ["class", form.name]
        if (number := self._link.borrowed_numbers.get(id(kind))) is not None:
            return ["yours", number]
        number = self._link.number_of(kind)
        if self._is_told(number):
            return ["outline", number]
        parents = [kind] if self._link.form_of_base(kind) else kind.__bases__
        bases = [
            self._write_class(base, self._link.form_of_base(base))
            for base in parents
            if base is not object
        ]
        self._told.add(number)
        return ["outline", number, describe(kind), bases]

    def _is_told(self, number: int) -> bool:
        return number in self._link.told or number in self._told

    def _add(self, copy: Any, form: Form) -> int:
        self._indexes[id(copy)] = len(self._copies)
        self._copies.append((copy, form))
        return len(self._copies) - 1

    def _read_all(self, codes: list[Any]) -> list[Any]:
        return [self._read(code) if type(code) in (list, dict) else code for code in codes]

    def _read(self, code: Any) -> Any:
        if type(code) not in (list, dict):
            return code
        tag, link = code[0], self._link
        if tag == "()":
            return tuple(self._read_all(code[1:]))
        if tag == "again":
            return self._copies[code[1]][0]
        if tag == "mine":
            return self._read_borrowed(exactly(int, code[1]), code[2:])
        if tag == "yours":
            return self._read_own(link.lent_as(code[1]), has_state=len(code) > 2)
        if tag == "class":
            return link.form_named(code[1]).kind
        if tag == "outline":
            return self._read_outline(exactly(int, code[1]), code[2:])
        if tag == "later":
            return self._new(link.form_named(code[1]))
        return self._read_copy(link.form_named(tag), code[1:])

    def _new(self, form: Form) -> Any:
        if form.build:
            raise TypeError(f"a {form.name} is never empty")
        copy = form.kind.__new__(form.kind)
        self._add(copy, form)
        return copy

    def _read_copy(self, form: Form, codes: list[Any]) -> Any:
        if form.build is None:
            assert form.fill
            copy = self._new(form)
            form.fill(copy, self._read_all(codes))
            return copy
        index = len(self._copies)
        self._copies.append((None, form))  # Its parts come after it.
        copy = form.build(form.kind, self._read_all(codes))
        self._copies[index], self._indexes[id(copy)] = (copy, form), index
        return copy

    def _read_own(self, value: Any, has_state: bool) -> Any:
        if has_state:
            form = self._link.form_of_state(type(value))
            if form is None or not self._link.may_copy(value):
                raise TypeError("that object was lent without its content")
            self._add(value, form)
        return value

    def _read_borrowed(self, number: int, codes: list[Any]) -> Any:
        link = self._link
        if not codes:
            return link.borrowed[number]
        kind = self._read(codes[0])
        form = link.form_named(codes[0][1]) if codes[0][0] == "class" else link.built_in_form(kind)
        if codes[0][0] != "class" and not is_mirror(kind):
            raise TypeError("an object's class is not described")
        if form and form.build:
            value = form.build(kind, self._read_all(codes[1:]))
            return link.borrow(number, value)
        value = link.borrow(number, (form.kind if form else object).__new__(kind))
        if form:
            self._add(value, form)
        return value

    def _read_outline(self, number: int, codes: list[Any]) -> Any:
        if not codes:
            return self._link.borrowed[number]
        description, bases = codes
        return self._link.borrow(
            number, make_mirror(self._link, description, self._read_all(bases))
        )


def _is_same(one: object, other: object) -> bool:
    """Some forms make their numbers and texts afresh each time."""
    if one is other:
        return True
    return type(one) is type(other) and type(one) in (str, int, float) and one == other
