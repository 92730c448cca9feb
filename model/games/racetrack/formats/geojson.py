"""Importing and exporting GeoJSON.

Gridwright's own export is in sheet coordinates, and is exactly the geometry that the rules use.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import shapely
from msgspec.structs import replace
from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.files import json_io
from model.files.disk import read_bytes
from model.files.geojson import Features, feature_json, parse_features
from model.files.importing import ImportResult
from model.games.racetrack.course import course_of
from model.games.racetrack.formats.features import (
    MAX_FEATURES,
    MAX_MAP_POINTS,
    Feature,
    look_like_degrees,
    track_from_features,
    valid_union,
)
from model.games.racetrack.formats.options import ShapeOptions
from model.games.racetrack.formats.report import ImportReport
from model.games.racetrack.formats.sheet_fitting import check_numbers, level_shapes
from model.games.racetrack.level import Polygon, RacetrackLevel, Surface

_LEVEL_PROPERTIES = ("title", "author", "kind", "width", "height", "laps", "cutting", "order")
_LABEL_PROPERTIES = ("text", "size", "angle")


def to_geojson(level: RacetrackLevel) -> bytes:
    course = course_of(level)
    properties = {name: getattr(level, name) for name in _LEVEL_PROPERTIES}
    if level.crashes != "leave":  # a track that uses no variant is exported as it always was
        properties["crashes"] = level.crashes
    if level.ground != "grass":
        properties["ground"] = level.ground
    features = [
        feature_json(dict(mapping(course.surface.area)), role="track", **properties),
        feature_json({"type": "MultiPoint", "coordinates": course.starts}, role="starts"),
    ]
    if not course.is_circuit and not course.gates:
        points = {"type": "MultiPoint", "coordinates": sorted(course.finishes)}
        features.append(feature_json(points, role="finish"))
    for gate in course.gates:
        # The larger component is 1, so a start line's direction is a whole step.
        size = max(map(math.fabs, gate.forward)) or 1
        line = {"type": "LineString", "coordinates": [gate.left, gate.right]}
        features.append(
            feature_json(line, role="gate", forward=[c / size + 0.0 for c in gate.forward])
        )
    features += (feature_json(dict(mapping(area)), role=role) for role, area in course.patches)
    for label in level.labels:
        place = {"type": "Point", "coordinates": (label.x, label.y)}
        details = {name: getattr(label, name) for name in _LABEL_PROPERTIES}
        features.append(feature_json(place, role="label", **details))
    return json_io.encode({"type": "FeatureCollection", "features": features})


def is_geojson(path: Path) -> bool:
    return b'"coordinates"' in read_bytes(path)


def read_geojson(path: Path, options: ShapeOptions) -> ImportResult:
    if (data := read_bytes(path)).count(b"[") > MAX_MAP_POINTS:  # each point opens one bracket
        raise Refused(f"it has more than the limit of {MAX_MAP_POINTS:,} points")
    parsed = _parse_features(json_io.parse(data))
    for area, properties in parsed:
        if properties.get("role") == "track" and {"width", "height"} <= properties.keys():
            return ImportResult(_read_own_export(area, properties, parsed))
    features = [
        Feature(part, tags)
        for geometry, tags in (
            (geometry, _flatten_tags(properties)) for geometry, properties in parsed
        )
        for part in shapely.get_parts(geometry)
    ]
    return track_from_features(
        features, options, ImportReport.for_file(path), look_like_degrees(features)
    )


def _flatten_tags(properties: dict[str, Any]) -> dict[str, Any]:
    """Return a feature's tags as one dict.

    Exports of OpenStreetMap may nest a way's tags, and give its role in a circuit separately.
    """
    tags: dict[str, Any] = {}
    relations = properties.get("@relations") or properties.get("relations")
    for relation in relations if isinstance(relations, list) else ():
        relation_tags = relation.get("reltags") if isinstance(relation, dict) else None
        if isinstance(relation_tags, dict) and relation_tags.get("type") == "circuit":
            tags |= {"role": relation.get("role"), "circuit": relation_tags.get("name")}
    nested = properties.get("tags")
    return tags | properties | (nested if isinstance(nested, dict) else {})


def _parse_features(content: object) -> Features:
    features = parse_features(content, MAX_FEATURES)
    check_numbers(shapely.get_coordinates([geometry for geometry, _ in features]))
    return features


def _read_own_export(
    area: BaseGeometry, properties: dict[str, Any], features: Features
) -> RacetrackLevel:
    """Rebuild a level from GeoJSON that Gridwright exported."""

    def points(role: str) -> list[Any]:
        found = [geometry for geometry, each in features if each.get("role") == role]
        return [shapely.get_coordinates(geometry) for geometry in found]

    def grid_points(role: str) -> list[Any]:
        return [point for each in points(role) for point in each.round().astype(int).tolist()]

    gates = [{"left": g[0].tolist(), "right": g[-1].tolist()} for g in points("gate") if len(g)]
    shapes = [*level_shapes(_repaired(area)), *_patch_shapes(features)]
    labels = [
        {"x": place.x, "y": place.y} | {n: each[n] for n in _LABEL_PROPERTIES if n in each}
        for place, each in features
        if each.get("role") == "label" and isinstance(place, shapely.Point) and not place.is_empty
    ]
    options = (*_LEVEL_PROPERTIES, "crashes", "ground")
    fields = {name: properties[name] for name in options if name in properties} | {
        "auto_gates": False,
        "shapes": msgspec.to_builtins(shapes),
        "finishes": grid_points("finish"),
        "labels": labels,
    }
    if gates and properties.get("kind") != "sprint":
        fields |= {"start_line": gates[0], "checkpoints": gates[1:]}
    else:
        fields |= {"starts": grid_points("starts"), "finish_line": gates[0] if gates else None}
    return json_io.convert(fields, RacetrackLevel)


def _patch_shapes(features: Features) -> Iterator[Polygon]:
    """Yield the shapes of the oil and sand among the features of Gridwright's own export."""
    earlier: dict[Surface, list[BaseGeometry]] = {"oil": [], "sand": []}
    for geometry, properties in features:
        if (surface := properties.get("role")) not in ("oil", "sand"):
            continue
        area = pieces = _repaired(geometry)
        if shapely.get_num_interior_rings(shapely.get_parts(area)).any() and earlier[surface]:
            # To cut a hole out would also wipe an earlier patch that shows through it.
            pieces = shapely.constrained_delaunay_triangles(area)
        earlier[surface].append(area)
        yield from (replace(shape, surface=surface) for shape in level_shapes(pieces))


def _repaired(area: BaseGeometry) -> BaseGeometry:
    return area if area.is_valid else valid_union(area)
