"""A level becomes a Tiled map, with a tileset whose tiles say what they are."""

from typing import Any
from xml.etree.ElementTree import SubElement

import msgspec
import numpy as np

import resources
from model.core.options import options_of
from model.files.tiled.schema import PREFIX
from model.files.tiled.writing import encode_xml, typed_property, xml_element
from model.games.duel.level import DuelLevel

ROLES = {"ground": ".", "obstacle": "#", "light": "*", "start 1": "1", "start 2": "2"}
TILE_SIZES = {"pointy": (56, 64), "flat": (64, 56)}
_HEX_SIDE = 32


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
    root = xml_element(None, "map", content)
    size = {name: tileset.pop(f"image{name}") for name in ("width", "height")}
    image = {"source": tileset.pop("image"), **size}
    tiles = xml_element(root, "tileset", tileset)
    xml_element(tiles, "image", image)
    for tile in tileset["tiles"]:
        xml_element(tiles, "tile", tile)
    data = SubElement(xml_element(root, "layer", layer), "data", encoding="csv")
    rows = np.reshape(layer["data"], (layer["height"], layer["width"])).tolist()
    data.text = "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    return encode_xml(root)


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
        "tiles": [
            {"id": n, "properties": [typed_property(PREFIX, r)]} for n, r in enumerate(ROLES)
        ],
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
        "properties": [
            typed_property(f"{PREFIX}.{name}", value) for name, value in settings.items()
        ],
        "tilesets": [tileset],
        "layers": [layer],
    }
