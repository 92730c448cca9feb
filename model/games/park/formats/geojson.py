"""A park as GeoJSON, in metres with y down, and back."""

from pathlib import Path
from typing import Any

import shapely
from shapely.geometry import mapping

from model.core.errors import Refused
from model.files import json_io
from model.files.disk import read_bytes
from model.files.geojson import feature_json, parse_features
from model.files.importing import ImportResult
from model.files.levels import level_to_json
from model.games.park.formats.features import MAX_FEATURES, MAX_POINTS, Feature, features_of
from model.games.park.formats.importing import may_be_park, park_from, stored_park
from model.games.park.formats.tolerance import Tolerance
from model.games.park.level import ParkLevel

_MEMBER = "gridwright"  # the foreign member that holds the level as it was drawn


def to_geojson(level: ParkLevel) -> bytes:
    features = [
        # The GeoJSON standard asks for this winding.
        feature_json(
            dict(mapping(shapely.orient_polygons(each.geometry))), role=each.role, **each.properties
        )
        for each in features_of(level)
    ]
    content = {"type": "FeatureCollection", "features": features, _MEMBER: level_to_json(level)}
    return json_io.encode(content)


def is_park(path: Path) -> bool:
    """Return whether a file is GeoJSON that holds a park, and not something to race on."""
    try:
        content = json_io.parse(data) if may_be_park(data := read_bytes(path)) else None
    except Refused:
        return False
    if not isinstance(content, dict) or not isinstance(features := content.get("features"), list):
        return False
    stored = content.get(_MEMBER)
    return (isinstance(stored, dict) and stored.get("game") == ParkLevel.game) or any(
        isinstance(each, dict) and _role_in(each.get("properties")) == "walkable"
        for each in features
    )


def read_park(path: Path) -> ImportResult:
    data = read_bytes(path)
    if data.count(b"[") > MAX_POINTS:  # each point opens one bracket
        raise Refused(f"it has more than the limit of {MAX_POINTS:,} points")
    content = json_io.parse(data)
    features = [
        Feature(_role_in(properties), geometry, properties, f"feature {number}")
        for number, (geometry, properties) in enumerate(parse_features(content, MAX_FEATURES), 1)
    ]
    notes: list[str] = []
    return park_from(path, features, stored_park(content.get(_MEMBER), notes), Tolerance(), notes)


def _role_in(properties: Any) -> str:
    role = properties.get("role") if isinstance(properties, dict) else None
    return role.strip().lower() if isinstance(role, str) else ""
