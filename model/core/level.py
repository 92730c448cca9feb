"""What the levels of all games have in common."""

import hashlib
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable record. An unknown field is refused, since saving again would drop it."""


class Level(Value, frozen=True, kw_only=True):
    """Fields that have a `title` appear in the property form and answer to `--set`."""

    game: ClassVar[str]  # its id in the list of games
    schema_name: ClassVar[str] = ""  # its key in the published JSON Schema, if not the class's name

    title: Annotated[str, Meta(title="Title", max_length=200)] = "Untitled"
    author: Annotated[str, Meta(title="Author", max_length=200)] = ""
    notes: Annotated[str, Meta(title="Notes", max_length=10_000, extra={"lines": 3})] = ""


class Problem(Value, frozen=True):
    severity: Literal["error", "warning"]
    code: str
    message: str
    place: tuple[float, float] | None = None


def fingerprint(level: Level) -> str:
    """The same for two levels that differ only in their words.

    Fields at their default are left out, so that a new option does not orphan personal bests.
    """
    level = msgspec.convert(msgspec.to_builtins(level), type(level))  # so that 2 is 2.0
    playing = {
        field.name: getattr(level, field.name)
        for field in msgspec.structs.fields(level)
        if field.name not in Level.__struct_fields__ and getattr(level, field.name) != field.default
    }
    return digest(playing)


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:16]
