"""Maps, tilesets and object templates from the disk, in XML or JSON."""

import re
from pathlib import Path
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

import msgspec

from model.core.errors import Refused
from model.files import json_io
from model.files.disk import read_bytes
from model.files.tiled.schema import Template, Tileset
from model.files.xml_io import read_xml

T = TypeVar("T")
MAX_ELEMENTS = 1_200_000  # four layers of the largest map, with an element for each cell
# The first sign is "<", after any byte order mark, white space and the zero bytes of UTF-16.
_XML_START = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*+<")
_LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("group", "objectgroup", "imagelayer")}


def read_map_content(path: Path) -> dict[str, Any]:
    """Return a map of any orientation in the layout of Tiled's JSON. Refuses any other file."""
    content = _read_as_json(path, "map")
    if not isinstance(content, dict) or "orientation" not in content:
        raise Refused("it is not a Tiled map")
    return content


def read_tileset(path: Path) -> Tileset:
    return convert(_read_as_json(path, "tileset"), Tileset)


def read_template(path: Path) -> Template:
    return convert(_read_as_json(path, "template"), Template)


def referenced_path(folder: Path, name: str) -> Path:
    """Return the path of a file that a map, tileset or template in this folder refers to."""
    return folder / name.replace("\\", "/")


def convert(content: object, kind: type[T]) -> T:
    """Convert parsed JSON or XML to a struct. Raises `Refused` if it does not fit."""
    try:
        return msgspec.convert(content, kind, strict=False)  # in XML, numbers are text
    except msgspec.ValidationError as error:
        raise Refused(f"{error!s:.300}") from None


def _read_as_json(path: Path, kind: str) -> Any:
    data = read_bytes(path)
    if not _XML_START.match(data):
        return json_io.parse(data)
    root = read_xml(data, MAX_ELEMENTS)
    if root.tag != kind:
        raise Refused(f"it is not a Tiled {kind}")
    if kind != "template":
        return _as_json(root)
    parts = {"object": _object_as_json, "tileset": _as_json}
    return {each.tag: parts[each.tag](each) for each in root if each.tag in parts}


def _as_json(element: Element) -> dict[str, Any]:
    content: dict[str, Any] = dict(element.attrib)
    if element.tag in _LAYER_TYPES:
        content["type"] = _LAYER_TYPES[element.tag]
    if element.tag == "objectgroup":
        content["objects"] = [_object_as_json(each) for each in element.findall("object")]
    if element.tag in ("map", "group"):
        content["layers"] = [_as_json(each) for each in element if each.tag in _LAYER_TYPES]
    for tag in ("tileset", "tile"):
        content[f"{tag}s"] = [_as_json(each) for each in element.findall(tag)]
    content["properties"] = _properties(element)
    if (offset := element.find("tileoffset")) is not None:
        content["tileoffset"] = offset.attrib
    if (image := element.find("image")) is not None:
        content["image"] = image.get("source", "")
        content |= {f"image{side}": image.get(side, 0) for side in ("width", "height")}
    if (data := element.find("data")) is not None:
        encoding = data.get("encoding", "")
        content |= {"encoding": encoding or "csv", "compression": data.get("compression", "")}
        chunks = data.findall("chunk")
        content["chunks"] = [{**each.attrib, "data": _cells(each, encoding)} for each in chunks]
        content["data"] = None if chunks else _cells(data, encoding) or None
    return content


def _properties(element: Element) -> list[dict[str, Any]]:
    return [
        {
            "name": each.get("name"),
            "type": each.get("type", "string"),
            "value": each.get("value", each.text or ""),
        }
        for each in element.findall("properties/property")
    ]


def _object_as_json(element: Element) -> dict[str, Any]:
    """Return only what the element itself says, since the rest may come from its template."""
    content: dict[str, Any] = dict(element.attrib)
    for child in element:
        if child.tag == "properties":
            content["properties"] = _properties(element)
        elif child.tag in ("point", "ellipse", "text"):
            content[child.tag] = True
        elif child.tag in ("polygon", "polyline"):
            content[child.tag] = child.get("points", "")  # split later, within a limit
    return content


def _cells(holder: Element, encoding: str) -> str:
    if encoding:
        return (holder.text or "").strip()
    return ",".join(tile.get("gid", "0") for tile in holder.findall("tile"))
