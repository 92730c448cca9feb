"""The JSON Schema of `.gwlevel` files, generated from the level types."""

import json
from typing import Any

import msgspec

from model.files.levels import FORMAT
from model.games import GAMES, game_named


def level_schema() -> dict[str, Any]:
    """Return one schema that accepts a level of any game."""
    kinds = [game_named(name).level_type for name in GAMES]
    choices, definitions = msgspec.json.schema_components(kinds)
    for kind in kinds:
        definition = definitions[kind.__name__]
        heading = {"format": {"const": FORMAT}, "game": {"const": kind.game}}
        definition["properties"], definition["required"] = (
            heading | definition["properties"],
            [*heading],
        )
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Gridwright level",
        "oneOf": choices,
        "$defs": definitions,
    }
    # Only Python ends a pattern with \Z. JSON Schema's patterns end with $.
    portable: dict[str, Any] = json.loads(json.dumps(schema).replace("\\\\Z", "$"))
    return portable
