"""The JSON Schema of `.gwlevel` files, generated from the level types."""

import json
from typing import Any

import msgspec

from model.core.file_format import NEWEST_FORMAT
from model.core.registry import GAMES, game_named


def level_schema() -> dict[str, Any]:
    """Return one schema that accepts a level of any game."""
    kinds = [game_named(name).level_type for name in GAMES]
    _, by_class = msgspec.json.schema_components(kinds)
    # Other programs refer to definitions by their keys, which must outlast a class's name.
    keys = {kind.__name__: kind.schema_name or kind.__name__ for kind in kinds}
    for kind in kinds:
        definition = by_class[kind.__name__]
        heading = {"format": {"enum": [*range(1, NEWEST_FORMAT + 1)]}, "game": {"const": kind.game}}
        definition["title"] = keys[kind.__name__]
        definition["properties"] = heading | definition["properties"]
        definition["required"] = [*heading]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Gridwright level",
        "oneOf": [{"$ref": f"#/$defs/{key}"} for key in keys.values()],
        "$defs": {keys.get(name, name): each for name, each in by_class.items()},
    }
    # Only Python ends a pattern with \Z. JSON Schema's patterns end with $.
    portable: dict[str, Any] = json.loads(json.dumps(schema).replace("\\\\Z", "$"))
    return portable
