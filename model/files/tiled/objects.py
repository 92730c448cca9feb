"""The objects of object layers: reading them within limits, and where they lie."""

import math
from typing import Any

import numpy as np

from model.core.errors import Refused
from model.files.tiled.files import convert
from model.files.tiled.schema import MapObject, Offset, Properties

MAX_TEMPLATES = 256
_ANGLES = np.linspace(0, math.tau, 48, endpoint=False)
_ELLIPSE = (np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]) + 1) / 2
_BOX = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


class ObjectConverter:
    """Converts the objects of one map, with limits on the corners of each and of all."""

    def __init__(self, max_each: int, max_in_all: int) -> None:
        self._max_each, self._max_in_all = max_each, max_in_all
        self._corners_left = max_in_all

    def convert(self, content: Any) -> MapObject:
        """Return one object of a layer or a template. Raises `Refused` if it is malformed."""
        if not isinstance(content, dict):
            raise Refused("it is not a JSON object")
        content = {key: value for key, value in content.items() if value is not None}
        for key in {"polygon", "polyline"} & content.keys():
            if self._corners_left <= 0:
                raise Refused(f"the limit of {self._max_in_all:,} corners in all was reached")
            if isinstance(content[key], str):  # as XML has them
                pairs = (pair.partition(",") for pair in content[key].split(None, self._max_each))
                content[key] = [{"x": x, "y": y} for x, _, y in pairs]
            count = len(content[key]) if isinstance(content[key], list) else 0
            self._corners_left -= min(count, self._max_each)
            if count > self._max_each:
                raise Refused(f"it has more than the limit of {self._max_each:,} corners")
        return convert(content, MapObject)

    def with_template(
        self, content: dict[str, Any], own: MapObject, template: dict[str, Any]
    ) -> MapObject:
        """Return `own`, which was converted from `content`, with what its template adds."""
        properties = listed_properties(template.get("properties"))
        properties += listed_properties(own.properties)
        return self.convert(template | content | {"properties": properties, "gid": own.gid})


def listed_properties(properties: Properties | None) -> list[dict[str, Any]]:
    """Return properties as a list, whichever way Tiled wrote them. A later one overrides."""
    if isinstance(properties, dict):
        return [{"name": name, "value": value} for name, value in properties.items()]
    return list(properties or ())


def outline_of(own: MapObject, offset: Offset) -> list[tuple[float, float]]:
    """Return the corners of a polygon, a polyline, an ellipse or a rectangle, in map pixels."""
    corners = [(each.x, each.y) for each in own.polygon or own.polyline]
    if not corners:
        corners = ((_ELLIPSE if own.ellipse else _BOX) * (own.width, own.height)).tolist()
    return [to_map_pixels(own, offset, x, y) for x, y in corners]


def to_map_pixels(own: MapObject, offset: Offset, x: float, y: float) -> tuple[float, float]:
    """Convert a point of an object whose layer has this offset.

    Objects rotate clockwise round their origin.
    """
    left, top = offset
    cos, sin = math.cos(math.radians(own.rotation)), math.sin(math.radians(own.rotation))
    return left + own.x + x * cos - y * sin, top + own.y + x * sin + y * cos
