"""What the levels of all games have in common."""

import hashlib
from typing import Annotated, Any, ClassVar, Literal, TypeVar

import msgspec
from msgspec import Meta

from model.core.errors import Refused
from model.core.file_format import since_format, to_plain

MAX_PROOF_LENGTH, MAX_MEDAL_LIMIT = 200_000, 10**9
_DECODERS: dict[int, msgspec.json.Decoder[Any]] = {}


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable record. An unknown field is refused, since saving again would drop it."""


_Limit = Annotated[int, Meta(ge=0, le=MAX_MEDAL_LIMIT)]


class MedalLimits(Value, frozen=True):
    """What a designer asks for each medal, in the game's own unit. 0 leaves it to the game."""

    bronze: _Limit = 0
    silver: _Limit = 0
    gold: _Limit = 0


class Level(Value, frozen=True, kw_only=True, cache_hash=True):  # the rules' caches hash it often
    """The base of every game's level. An edit makes a new level, and never changes one.

    Subclass it with `frozen=True, kw_only=True`, and give every field a default, which is what a
    file without it means. Use tuples for lists, and `Value` for nested records. A field with
    `Meta(title=…)` is an option, which appears in the property form and answers to `--set`; a
    number needs `ge` and `le`. The names of fields are the keys of the level's file. Mark a field
    that is added after a release with `since_format`.
    """

    game: ClassVar[str]  # its key in `GAMES`
    # Its key in the published JSON Schema, if not the class's name. Other programs rely on it.
    schema_name: ClassVar[str] = ""

    title: Annotated[str, Meta(title="Title", max_length=200)] = "Untitled"
    author: Annotated[str, Meta(title="Author", max_length=200)] = ""
    notes: Annotated[str, Meta(title="Notes", max_length=10_000, extra={"lines": 3})] = ""
    medals: Annotated[MedalLimits, since_format(2, cosmetic=True)] = MedalLimits()
    # A winning run by the designer, as a result's line. It spoils a map, so no guest is sent it.
    proof: Annotated[str, Meta(max_length=MAX_PROOF_LENGTH), since_format(2, cosmetic=True)] = ""


L = TypeVar("L", bound=Level)


class Problem(Value, frozen=True):
    """Something wrong with a level. Programs read `code`, people `message`."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    place: tuple[float, float] | None = None  # in the level's coordinates


def fingerprint(level: Level) -> str:
    """Return a digest that is the same for levels that differ only in their words and looks.

    Fields at their default are left out, so that a new option does not orphan personal bests.
    """
    level = msgspec.convert(msgspec.to_builtins(level), type(level))  # so that 2 is 2.0
    content, _ = to_plain(level, cosmetics=False)
    rule_fields = {
        field.name: content[field.name]
        for field in msgspec.structs.fields(level)
        if field.name in content.keys() - Level.__struct_fields__
        and getattr(level, field.name) != field.default
    }
    return digest(rule_fields)


def digest(value: object) -> str:
    """Return a short hash of the value's JSON. Files keep these, so it must never change."""
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:16]


def round_trip(value: object, kind: Any, what: str) -> Any:
    """Return the value as a file would give it back. Raises `Refused` if it would not load."""
    # By identity: hashing a union of annotated types costs several times the check itself.
    if (decoder := _DECODERS.get(id(kind))) is None:
        decoder = _DECODERS[id(kind)] = msgspec.json.Decoder(kind)  # which keeps `kind` alive
    try:
        return decoder.decode(msgspec.json.encode(value))
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError) as error:
        raise Refused(f"{what} is malformed: {error!s:.200}") from None
