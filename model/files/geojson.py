"""The features of a GeoJSON document, as shapely's geometries with their properties."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from shapely.errors import ShapelyError
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused

Features = list[tuple[BaseGeometry, dict[str, Any]]]


def feature_json(geometry: dict[str, Any], /, **properties: object) -> dict[str, Any]:
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def parse_features(content: object, max_features: int) -> Features:
    """Return each geometry in the document, with its properties."""

    def geometries_in(item: Any, properties: Any) -> Iterator[tuple[Any, dict[str, Any]]]:
        if not isinstance(item, dict) or not isinstance(item.get("type"), str):
            raise Refused("it is not GeoJSON: an object has no `type`")
        if "coordinates" in item:
            yield item, properties if isinstance(properties, dict) else {}
        inner = item.get("features") or item.get("geometries") or [item.get("geometry")]
        for each in filter(None, inner if isinstance(inner, list) else [inner]):
            yield from geometries_in(each, item.get("properties", properties))

    items = list(geometries_in(content, {}))
    if len(items) > max_features:
        raise Refused(f"it has more than the limit of {max_features:,} features")
    features = []
    for number, (item, properties) in enumerate(items, 1):
        try:
            flat = item | {"coordinates": _drop_heights(item["coordinates"])}
            with np.errstate(invalid="ignore"):  # the caller refuses what is not a number
                features.append((shape(flat), properties))
        except (ShapelyError, ValueError, TypeError, LookupError, AttributeError, OverflowError):
            raise Refused(f"feature {number} is not a valid {item['type']:.40}") from None
    return features


def _drop_heights(coordinates: Any) -> Any:
    """Drop heights before parsing, since a line may have them for only some of its positions."""
    if coordinates and isinstance(coordinates[0], list):
        return list(map(_drop_heights, coordinates))
    return coordinates[:2]
