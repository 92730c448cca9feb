"""A track as GeoJSON in sheet coordinates: exactly the geometry that the rules use."""

import math
from typing import Any

from shapely.geometry import mapping

from model.files import jsontext
from model.racetrack.course import course_of
from model.racetrack.level import Track


def to_geojson(level: Track) -> bytes:
    course = course_of(level)
    about = {
        name: getattr(level, name)
        for name in ("title", "author", "kind", "width", "height", "laps", "cutting")
    }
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
