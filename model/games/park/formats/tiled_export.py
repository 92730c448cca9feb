"""A park as a Tiled map: an object layer for each role, over its bare picture."""

import json
import math
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import SubElement

import msgspec
import shapely

from model.core.options import options_of
from model.files.formats import PictureFrame
from model.files.levels import level_to_json
from model.files.tiled.schema import PREFIX
from model.files.tiled.writing import encode_xml, typed_property, xml_element, xml_safe
from model.games.park.formats.features import FEATURE_ROLES, Feature, as_one_ring, features_of
from model.games.park.formats.pieces import Ring, convex_pieces, ring_of, simple_pieces
from model.games.park.level import ParkLevel
from model.geometry.polygons import polygons_only

# Tiled saves six digits, and a picture is at most 4,000 pixels wide. So it keeps these exactly, and
# the corners that pieces share stay shared.
_DECIMALS = 2
PIXEL_STEP = 10.0**-_DECIMALS
_COLOURS = ("#2e9e4f", "#e0a030", "#d03030", "#a040c0", "#ff60b0", "#3070e0", "#00b0a0", "#404040")
_MESH_ROLES = ("walkable", "paving")


def to_tmj(level: ParkLevel, picture: str, frame: PictureFrame) -> bytes:
    """Return the park as a Tiled map in JSON, over the picture that has this file name."""
    return msgspec.json.encode(_map_as_json(level, picture, frame)) + b"\n"


def to_tmx(level: ParkLevel, picture: str, frame: PictureFrame) -> bytes:
    """Return the park as a Tiled map in XML, over the picture that has this file name."""
    content = _map_as_json(level, picture, frame)
    root, (ground, *layers) = xml_element(None, "map", content), content["layers"]
    image = {side: ground.pop(f"image{side}") for side in ("width", "height")}
    image["source"] = ground.pop("image")
    xml_element(xml_element(root, "imagelayer", ground), "image", image)
    for layer in layers:
        group = xml_element(root, "objectgroup", layer)
        for each in layer["objects"]:
            is_point = each.pop("point", False)
            element = xml_element(group, "object", each)
            if is_point:
                SubElement(element, "point")
            else:
                points = " ".join(f"{at['x']},{at['y']}" for at in each["polygon"])
                SubElement(element, "polygon", points=points)
    return encode_xml(root)


def _map_as_json(level: ParkLevel, picture: str, frame: PictureFrame) -> dict[str, Any]:
    objects: dict[str, list[dict[str, Any]]] = {role: [] for role in FEATURE_ROLES}
    made = [each for feature in features_of(level) for each in _objects_of(feature, frame)]
    for number, each in enumerate(made, 1):
        objects[each["type"]].append({"id": number, **each})
    common = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    ground = {"type": "imagelayer", "id": 1, "name": "ground", **common, "image": picture}
    layers = [ground | {"imagewidth": frame.pixels[0], "imageheight": frame.pixels[1]}]
    for number, (role, colour) in enumerate(zip(FEATURE_ROLES, _COLOURS, strict=True), 2):
        layer = {"type": "objectgroup", "id": number, "name": role, "color": colour, **common}
        if role in _MESH_ROLES:
            layer["opacity"] = 0.35  # or their many edges would hide the picture
        layers.append(layer | {"draworder": "index", "objects": objects[role]})
    settings = {option.name: getattr(level, option.name) for option in options_of(ParkLevel)}
    settings |= {"pixels_per_unit": frame.pixels_per_unit}
    settings |= {"origin_x": frame.origin[0], "origin_y": frame.origin[1]}
    settings["level"] = json.dumps(level_to_json(level), separators=(",", ":"))  # all in ASCII
    return {
        **{"type": "map", "version": "1.8", "orientation": "orthogonal"},
        **{"renderorder": "right-down", "width": frame.units[0], "height": frame.units[1]},
        **{"tilewidth": frame.pixels_per_unit, "tileheight": frame.pixels_per_unit},
        **{"infinite": False, "nextlayerid": len(layers) + 1, "nextobjectid": len(made) + 1},
        "properties": [_property(f"{PREFIX}.{key}", value) for key, value in settings.items()],
        "tilesets": [],
        "layers": layers,
    }


def _objects_of(feature: Feature, frame: PictureFrame) -> Iterator[dict[str, Any]]:
    properties = dict(feature.properties)
    common: dict[str, Any] = {"name": xml_safe(properties.pop("name", "")), "type": feature.role}
    common |= {"width": 0, "height": 0, "rotation": 0, "visible": True}
    if properties:
        common["properties"] = [_property(*each) for each in properties.items()]
    shape = shapely.transform(
        feature.geometry, lambda points: (points - frame.origin) * frame.pixels_per_unit
    )
    if isinstance(shape, shapely.Point):
        x, y = round(shape.x, _DECIMALS), round(shape.y, _DECIMALS)
        yield common | {"x": x, "y": y, "point": True}
    elif feature.role == "target":
        yield common | _polygon(ring_of(as_one_ring(shape)))
    else:
        # Rounding comes first, since it could dent a convex piece.
        shape = polygons_only(shapely.set_precision(shape, PIXEL_STEP))
        cut = convex_pieces if feature.role in _MESH_ROLES else simple_pieces
        yield from (common | _polygon(ring) for ring in cut(shape))


def _property(name: str, value: str | float) -> dict[str, Any]:
    # In JSON too, since Tiled saves a control character as it is, and spoils the file.
    return typed_property(xml_safe(name), xml_safe(value) if isinstance(value, str) else value)


def _polygon(ring: Ring) -> dict[str, Any]:
    left, top = (math.floor(min(values)) for values in zip(*ring, strict=True))
    corners = [{"x": round(x - left, _DECIMALS), "y": round(y - top, _DECIMALS)} for x, y in ring]
    return {"x": left, "y": top, "polygon": corners}
