"""The JSON Schema of `.gwlevel`, from the levels' own types."""

import json
from typing import Any

import msgspec

from model.files.levels import FORMAT
from model.games import GAMES, game_named


def level_schema() -> dict[str, Any]:
    kinds = [game_named(name).level_type for name in GAMES]
    choices, parts = msgspec.json.schema_components(kinds)
    for kind in kinds:
        own = parts[kind.__name__]
        heading = {"format": {"const": FORMAT}, "game": {"const": kind.game}}
        own["properties"], own["required"] = heading | own["properties"], [*heading]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Gridwright level",
        "oneOf": choices,
        "$defs": parts,
    }
    # What ends a pattern in Python alone.
    written: dict[str, Any] = json.loads(json.dumps(schema).replace("\\\\Z", "$"))
    return written
