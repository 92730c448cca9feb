"""The settings of a value, read from its typed fields: for forms, `--set` and import flags."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from model.core.errors import Refused
from model.core.level import Value

V = TypeVar("V", bound=Value)


@dataclass(frozen=True)
class Option:
    """A field of a `Value` that users may set. `Meta(title=…)` marks a field as one."""

    name: str
    title: str
    description: str
    type: inspect.Type
    annotation: Any
    extra: dict[str, Any]

    def describe_valid_values(self) -> str:
        """Return the words that follow "must be" in a refusal, such as "true or false"."""
        match self.type:
            case inspect.LiteralType(values=values):
                return " or ".join(map(str, values))
            case inspect.BoolType():
                return "true or false"
            case inspect.IntType(ge=low, le=high):
                return f"a whole number from {low} to {high}"
            case inspect.FloatType(ge=least, le=most):
                return f"a number from {least:g} to {most:g}"
            case inspect.StrType(max_length=longest):
                return str(self.extra.get("expects", f"text of up to {longest} characters"))
        raise TypeError(f"{self.name} cannot be an option")

    def parse(self, given: object) -> Any:
        """Return the option's value from a value or its text. Raises `Refused` if invalid."""
        try:
            return msgspec.convert(given, self.annotation, strict=False)
        except msgspec.ValidationError:
            raise Refused(
                f"{self.name} must be {self.describe_valid_values()}, not {given!r:.40}"
            ) from None


@cache
def options_of(kind: type[Value]) -> tuple[Option, ...]:
    """Return the options of a class, in the order of its fields."""
    found = []
    for field in msgspec.structs.fields(kind):
        info = inspect.type_info(field.type)
        if isinstance(info, inspect.Metadata) and "title" in (
            schema := info.extra_json_schema or {}
        ):
            title, description = schema["title"], schema.get("description", "")
            found.append(
                Option(field.name, title, description, info.type, field.type, info.extra or {})
            )
    return tuple(found)


def _option(value: Value, name: str) -> Option:
    options = {option.name: option for option in options_of(type(value))}
    if name not in options:
        raise Refused(f"there is no option {name!r}; choose from {', '.join(options)}")
    return options[name]


def with_option(value: V, name: str, given: object) -> V:
    """Return a copy of the value with one option set. `given` may be text."""
    return msgspec.structs.replace(value, **{name: _option(value, name).parse(given)})


def shared_options(values: Sequence[Value]) -> tuple[Value | None, frozenset[str]]:
    """Return a value with the options that all these have, and the names of those that differ.

    Each option is as in the first of the values. The value is None if they share no option.
    """
    kind = _shared_kind(tuple(dict.fromkeys(map(type, values))))
    if not (names := kind.__struct_fields__):
        return None, frozenset()
    mixed = frozenset(name for name in names if len({getattr(v, name) for v in values}) > 1)
    return kind(*(getattr(values[0], name) for name in names)), mixed


@cache
def _shared_kind(kinds: tuple[type[Value], ...]) -> type[Value]:
    """Return a class whose fields are the options that all these classes have."""
    first, *others = ([(o.name, o.annotation) for o in options_of(kind)] for kind in kinds)
    return _kind_with(tuple(field for field in first if all(field in each for each in others)))


@cache  # a form keeps its fields, and so the focus, for as long as the class stays the same
def _kind_with(fields: tuple[tuple[str, Any], ...]) -> type[Value]:
    kind = msgspec.defstruct("SharedOptions", fields, bases=(Value,), frozen=True)
    assert issubclass(kind, Value)
    return kind


def sweep_values(value: Value, name: str, listed: str) -> list[str]:
    """Return the values of an option that the lab is to try.

    They are those listed, separated by commas. With none listed they are all of the option's
    choices, or a few numbers around its present value. A `sweep_step` in its `extra` spaces those.
    """
    if given := [each.strip() for each in listed.split(",") if each.strip()]:
        return list(dict.fromkeys(given))
    present = getattr(value, (option := _option(value, name)).name)
    match option.type:
        case inspect.LiteralType(values=choices):
            return list(map(str, choices))
        case inspect.BoolType():
            return ["false", "true"]
        case inspect.IntType(ge=int(low), le=int(high)):
            step = max(1, min(present // 3 if present > 0 else 4, (high - low) // 4))
            step = option.extra.get("sweep_step", step)
            first = max(low, min(present - 2 * step, high - 4 * step))
            return list(map(str, range(first, high + 1, step)[:5]))
        case inspect.FloatType(ge=least, le=most) if least is not None and most is not None:
            near = (min(max(present * factor, least), most) for factor in (0.5, 0.75, 1, 1.5, 2))
            return list(dict.fromkeys(f"{each:g}" for each in near))
    raise Refused(f"{name} is neither a number nor a choice, and cannot be swept")
