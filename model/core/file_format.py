"""The format versions of levels: which fields came later, and how a value is written without them.

A field that format 1 lacked is marked with `since_format`. It is left out of files and messages
while it has its default, so that an older release can still read whatever uses nothing new.
"""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Meta, inspect

NEWEST_FORMAT = 2


def since_format(number: int, cosmetic: bool = False) -> Meta:
    """Return the annotation of a field that needs this format, unless it has its default.

    A `cosmetic` field has no effect on play, so changing it keeps a level's personal bests.
    """
    return Meta(extra={"since": number, "cosmetic": cosmetic})


def values_since_format(number: int, values: Collection[str]) -> Meta:
    """Return the annotation of an old field that needs this format if it has one of the values."""
    return Meta(extra={"since": number, "cosmetic": False, "values": tuple(values)})


class _LaterField(NamedTuple):
    name: str
    default: object
    since: int
    cosmetic: bool
    values: tuple[str, ...]  # if there are any, the field is old, and only these came later


def to_plain(value: object, cosmetics: bool = True) -> tuple[Any, int]:
    """Return the value as JSON's dicts and lists, and the oldest format that can hold it."""
    content = msgspec.to_builtins(value)
    return content, max(_drop_unused(value, content, cosmetics), default=1)


def _drop_unused(value: object, content: Any, cosmetics: bool) -> Iterator[int]:
    """Remove unused later fields from a value's content. Yield the format of each that stays."""
    if isinstance(value, tuple | list):
        for item, item_content in zip(value, content, strict=True):
            yield from _drop_unused(item, item_content, cosmetics)
    elif isinstance(value, msgspec.Struct):
        for field in _later_fields(type(value)):
            if field.values:
                yield field.since if getattr(value, field.name) in field.values else 1
            elif getattr(value, field.name) == field.default or (field.cosmetic and not cosmetics):
                content.pop(field.name, None)
            else:
                yield field.since
        for inner in _fields_with_later_fields(type(value)):
            if (key := inner.encode_name) in content:
                yield from _drop_unused(getattr(value, inner.name), content[key], cosmetics)


@cache
def _later_fields(kind: type[msgspec.Struct]) -> list[_LaterField]:
    return [
        _LaterField(
            field.name, field.default, extra["since"], extra["cosmetic"], extra.get("values", ())
        )
        for field in _fields_of(kind)
        if "since" in (extra := getattr(field.type, "extra", None) or {})
    ]


@cache
def _fields_with_later_fields(kind: type[msgspec.Struct]) -> list[inspect.Field]:
    """Return the only fields worth walking through: a map or a trail can be very long."""
    return [
        field
        for field in _fields_of(kind)
        if any(
            _later_fields(inner) or _fields_with_later_fields(inner)
            for inner in _structs_in(field.type)
        )
    ]


@cache
def _fields_of(kind: type[msgspec.Struct]) -> tuple[inspect.Field, ...]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return info.fields


def _structs_in(info: inspect.Type) -> Iterator[type[msgspec.Struct]]:
    """Yield the record classes that a type is, or is a union, tuple or list of."""
    match info:
        case inspect.StructType(cls=kind):
            yield kind
        case inspect.Metadata(type=inner) | inspect.CollectionType(item_type=inner):
            yield from _structs_in(inner)
        case inspect.UnionType(types=inners) | inspect.TupleType(item_types=inners):
            for inner in inners:
                yield from _structs_in(inner)
