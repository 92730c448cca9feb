"""Maps and tilesets from the disk, in XML or JSON."""

from pathlib import Path
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

import msgspec

from model.duel.tiled.layout import Map, Tileset
from model.errors import Refused
from model.files import jsontext
from model.files.disk import read_bytes
from model.files.text import decode_text
from model.files.xmltext import read_xml

T = TypeVar("T")
MAX_ELEMENTS = 1_200_000  # four layers of the largest map, with an element for each cell


def read_map(path: Path) -> Map:
    content = _content(path, "map")
    if not isinstance(content, dict) or "orientation" not in content:
        raise Refused("it is not a Tiled map")
    if (orientation := content["orientation"]) != "hexagonal":
        raise Refused(f"it is not a hexagonal map: its orientation is {orientation!r:.40}")
    return _typed(content, Map)


def read_tileset(path: Path) -> Tileset:
    return _typed(_content(path, "tileset"), Tileset)


def is_map(path: Path) -> bool:
    """Whether a file whose name only says JSON is one of Tiled's."""
    try:
        content = jsontext.read(read_bytes(path))
    except Refused:
        return False
    return isinstance(content, dict) and "orientation" in content and "format" not in content


def _typed(content: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(content, kind, strict=False)  # in XML, numbers are text
    except msgspec.ValidationError as error:
        raise Refused(f"{error!s:.300}") from None


def _content(path: Path, kind: str) -> Any:
    data = read_bytes(path)
    text = decode_text(data).lstrip()
    if not text.startswith("<"):
        return jsontext.read(data)
    root = read_xml(data, MAX_ELEMENTS)
    if root.tag != kind:
        raise Refused(f"it is not a Tiled {kind}")
    return _as_json(root)


def _as_json(element: Element) -> dict[str, Any]:
    content: dict[str, Any] = dict(element.attrib)
    if element.tag == "layer":
        content["type"] = "tilelayer"
    if element.tag in ("map", "group"):
        content["layers"] = [_as_json(each) for each in element if each.tag in ("layer", "group")]
    for tag in ("tileset", "tile"):
        content[f"{tag}s"] = [_as_json(each) for each in element.findall(tag)]
    content["properties"] = [
        {"name": each.get("name"), "value": each.get("value", each.text or "")}
        for each in element.findall("properties/property")
    ]
    if (image := element.find("image")) is not None:
        content |= {"image": image.get("source", ""), "imagewidth": image.get("width", 0)}
    if (data := element.find("data")) is not None:
        encoding = data.get("encoding", "")
        content |= {"encoding": encoding or "csv", "compression": data.get("compression", "")}
        chunks = data.findall("chunk")
        content["chunks"] = [{**each.attrib, "data": _cells(each, encoding)} for each in chunks]
        content["data"] = None if chunks else _cells(data, encoding) or None
    return content


def _cells(holder: Element, encoding: str) -> str:
    if encoding:
        return (holder.text or "").strip()
    return ",".join(tile.get("gid", "0") for tile in holder.findall("tile"))
