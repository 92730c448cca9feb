"""A level becomes a Tiled map, with a tileset whose tiles say what they are."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import msgspec
import numpy as np

import resources
from model.core.options import options_of
from model.games.duel.formats.tiled.schema import PREFIX, ROLES
from model.games.duel.level import DuelLevel

TILE_SIZES = {"pointy": (56, 64), "flat": (64, 56)}
_HEX_SIDE = 32
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def tileset_name(top: str) -> str:
    return f"{PREFIX}-{top}.png"


def tileset_image(level: DuelLevel) -> dict[str, bytes]:
    """Return the tileset's picture by its file name. It is saved beside an exported map."""
    name = tileset_name(level.top)
    return {name: (resources.FOLDER / "tiles" / name).read_bytes()}


def to_tmj(level: DuelLevel) -> bytes:
    """Return the level as a Tiled map in JSON."""
    return msgspec.json.encode(_map_as_json(level)) + b"\n"


def to_tmx(level: DuelLevel) -> bytes:
    """Return the level as a Tiled map in XML."""
    content = _map_as_json(level)
    (tileset,), (layer,) = content["tilesets"], content["layers"]
    root = _element(None, "map", content)
    size = {name: tileset.pop(f"image{name}") for name in ("width", "height")}
    image = {"source": tileset.pop("image"), **size}
    tiles = _element(root, "tileset", tileset)
    _element(tiles, "image", image)
    for tile in tileset["tiles"]:
        _element(tiles, "tile", tile)
    data = SubElement(_element(root, "layer", layer), "data", encoding="csv")
    rows = np.reshape(layer["data"], (layer["height"], layer["width"])).tolist()
    data.text = "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    indent(root, " ")
    return bytes(tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def _element(parent: Element | None, tag: str, content: dict[str, Any]) -> Element:
    attributes = {
        name: _NOT_XML.sub("\ufffd", str(int(value) if isinstance(value, bool) else value))
        for name, value in content.items()
        if not isinstance(value, list) and (name != "type" or tag == "property")
    }
    element = Element(tag, attributes) if parent is None else SubElement(parent, tag, attributes)
    if "properties" in content:
        holder = SubElement(element, "properties")
        for each in content["properties"]:
            _element(holder, "property", each)
    return element


def _property(name: str, value: str | int) -> dict[str, Any]:
    return {"name": name, "type": "string" if isinstance(value, str) else "int", "value": value}


def _map_as_json(level: DuelLevel) -> dict[str, Any]:
    frame, (width, height) = level.offset_rect, TILE_SIZES[level.top]
    frame = msgspec.structs.replace(frame, columns=frame.columns or 1, rows=frame.rows or 1)
    gids = np.zeros(256, int)
    gids[list(map(ord, ROLES.values()))] = range(1, len(ROLES) + 1)
    settings = {o.name: getattr(level, o.name) for o in options_of(DuelLevel) if o.name != "top"}
    settings["origin"] = "{}, {}".format(*frame.corner)
    size = {"width": frame.columns, "height": frame.rows}
    tile_size = {"tilewidth": width, "tileheight": height}
    tileset = {
        **{"firstgid": 1, "name": "Gridwright", **tile_size},
        **{"tilecount": len(ROLES), "columns": len(ROLES), "margin": 0, "spacing": 0},
        "image": tileset_name(level.top),
        "imagewidth": width * len(ROLES),
        "imageheight": height,
        "tiles": [{"id": n, "properties": [_property(PREFIX, r)]} for n, r in enumerate(ROLES)],
    }
    layer = {
        **{"type": "tilelayer", "id": 1, "name": "Fields", "x": 0, "y": 0, **size},
        **{"opacity": 1, "visible": True},
        "data": gids[level.grid.codes_at(frame.fields(level.top))].ravel().tolist(),
    }
    return {
        **{"type": "map", "version": "1.8", "orientation": "hexagonal"},
        **{"renderorder": "right-down", **size, **tile_size, "infinite": False},
        "hexsidelength": _HEX_SIDE,
        "staggeraxis": "y" if level.top == "pointy" else "x",
        "staggerindex": "even" if frame.even else "odd",
        **{"backgroundcolor": "#05060a", "nextlayerid": 2, "nextobjectid": 1},
        "properties": [_property(f"{PREFIX}.{name}", value) for name, value in settings.items()],
        "tilesets": [tileset],
        "layers": [layer],
    }
