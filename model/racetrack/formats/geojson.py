"""GeoJSON. Ours is in sheet coordinates, and exactly the geometry that the rules use."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import shapely
from shapely.errors import ShapelyError
from shapely.geometry import mapping, shape
from shapely.geometry.base import BaseGeometry

from model.errors import Refused
from model.files import jsontext
from model.files.disk import read_bytes
from model.racetrack.course import course_of
from model.racetrack.formats.placing import (
    Fitting,
    check_numbers,
    shapes_of,
    title_of,
    track_over,
    track_through,
)
from model.racetrack.level import Track
from model.racetrack.spline import Floats

_ABOUT = ("title", "author", "kind", "width", "height", "laps", "cutting", "order")
_MOST_POINTS, _MOST_FEATURES = 200_000, 10_000
_WIDEST = 2.0  # degrees; numbers that span more are taken for lengths
_FLATTENING = 0.00669438  # the square of WGS 84's eccentricity

Features = list[tuple[BaseGeometry, dict[str, Any]]]


def to_geojson(level: Track) -> bytes:
    course = course_of(level)
    about = {name: getattr(level, name) for name in _ABOUT}
    features = [
        _feature(dict(mapping(course.ground.area)), role="track", **about),
        _feature({"type": "MultiPoint", "coordinates": course.starts}, role="starts"),
    ]
    if level.kind == "sprint":
        points = {"type": "MultiPoint", "coordinates": sorted(course.finishes)}
        features.append(_feature(points, role="finish"))
    for gate in course.gates:
        # The larger component is 1, so a start line's direction is a whole step.
        size = max(map(math.fabs, gate.forward)) or 1
        line = {"type": "LineString", "coordinates": [gate.left, gate.right]}
        features.append(_feature(line, role="gate", forward=[c / size + 0.0 for c in gate.forward]))
    return jsontext.write({"type": "FeatureCollection", "features": features})


def _feature(geometry: dict[str, Any], **properties: object) -> dict[str, Any]:
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def is_geojson(path: Path) -> bool:
    return b'"coordinates"' in read_bytes(path)


def read_geojson(path: Path, fitting: Fitting) -> Track:
    if (data := read_bytes(path)).count(b"[") > _MOST_POINTS:  # each point is one
        raise Refused(f"it has more than the limit of {_MOST_POINTS:,} points")
    features = _features(jsontext.read(data))
    for area, about in features:
        if about.get("role") == "track" and {"width", "height"} <= about.keys():
            return _ours(area, about, features)
    parts = shapely.get_parts([geometry for geometry, _ in features])
    lines = [part for part in parts if isinstance(part, shapely.LineString) and part.length]
    areas = [part for part in parts if isinstance(part, shapely.Polygon) and part.length]
    if not lines and not areas:
        raise Refused("it has no line and no polygon")
    names = (about.get(key) for _, about in features for key in ("name", "Name", "title"))
    title = next((name[:200] for name in names if isinstance(name, str) and name), title_of(path))
    chosen = [each for each in areas if each.interiors] or lines or areas
    flat = shapely.transform(chosen, _flattened)
    if chosen is lines:
        return track_through(list(map(shapely.get_coordinates, flat)), fitting, title)
    return track_over(_mended(flat), fitting, title)


def _features(content: object) -> Features:
    def found(item: Any, about: Any) -> Iterator[tuple[Any, dict[str, Any]]]:
        if not isinstance(item, dict) or not isinstance(item.get("type"), str):
            raise Refused("it is not GeoJSON: an object has no `type`")
        if "coordinates" in item:
            yield item, about if isinstance(about, dict) else {}
        inner = item.get("features") or item.get("geometries") or [item.get("geometry")]
        for each in filter(None, inner if isinstance(inner, list) else [inner]):
            yield from found(each, item.get("properties", about))

    items = list(found(content, {}))
    if len(items) > _MOST_FEATURES:
        raise Refused(f"it has more than the limit of {_MOST_FEATURES:,} features")
    features = []
    for number, (item, about) in enumerate(items, 1):
        try:
            features.append((shapely.force_2d(shape(item)), about))
        except (ShapelyError, ValueError, TypeError, LookupError, AttributeError, OverflowError):
            raise Refused(f"feature {number} is not a valid {item['type']:.40}") from None
    check_numbers(shapely.get_coordinates([geometry for geometry, _ in features]))
    return features


def _mended(areas: Any) -> BaseGeometry:
    return shapely.union_all(shapely.make_valid(areas, method="structure", keep_collapsed=False))


def _flattened(points: Floats) -> Floats:
    """With y down. Longitude and latitude are laid on the plane that touches the earth there."""
    offsets = points - points[0]
    offsets[:, 0] = (offsets[:, 0] + 180) % 360 - 180  # across the date line too
    if (np.abs(points) > (180, 90)).any() or np.ptp(offsets, axis=0).max() > _WIDEST:
        return points * (1, -1)
    latitude = math.radians(points[:, 1].mean())
    east = math.cos(latitude) * (1 - _FLATTENING * math.sin(latitude) ** 2) / (1 - _FLATTENING)
    return np.asarray(offsets * (east, -1) * 111_000)


def _ours(area: BaseGeometry, about: dict[str, Any], features: Features) -> Track:
    def points(role: str) -> list[Any]:
        found = [geometry for geometry, each in features if each.get("role") == role]
        return [shapely.get_coordinates(geometry) for geometry in found]

    def grid_points(role: str) -> list[Any]:
        return [point for each in points(role) for point in each.round().astype(int).tolist()]

    gates = [{"left": g[0].tolist(), "right": g[-1].tolist()} for g in points("gate") if len(g)]
    fields = {name: about[name] for name in _ABOUT if name in about} | {
        "auto_gates": False,
        "shapes": msgspec.to_builtins(shapes_of(area if area.is_valid else _mended(area))),
        "start_line": gates[0] if gates else None,
        "checkpoints": gates[1:],
        "starts": [] if gates else grid_points("starts"),
        "finishes": grid_points("finish"),
    }
    return jsontext.typed(fields, Track)
