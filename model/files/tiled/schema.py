"""The parts of Tiled's JSON format that are read. XML is converted to the same layout first.

The structs and their fields have Tiled's names. Unknown fields are skipped, as the format's
reference asks.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Size = Annotated[int, Meta(ge=0, le=1_000_000)]
CellCoordinate = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Gid = Annotated[int, Meta(ge=0, lt=2**32)]
Pixels = Annotated[float, Meta(ge=-1e9, le=1e9)]
Offset = tuple[float, float]
Data = list[Gid] | str
Properties = list[dict[str, Any]] | dict[str, Any]  # the second is how Tiled wrote them before 1.2

TILE_BITS = 0x0FFFFFFF  # the four bits above say how the picture is flipped and turned
PREFIX = "gridwright"  # of the properties that we write


class Chunk(Struct):
    x: CellCoordinate
    y: CellCoordinate
    width: Size
    height: Size
    data: Data


class Point(Struct):
    x: Pixels = 0
    y: Pixels = 0


class MapObject(Struct):
    id: int | None = None
    name: str = ""
    type: str = ""
    class_: str = field(default="", name="class")  # what Tiled 1.9 alone called the type
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: Gid = 0
    template: str = ""
    point: bool = False
    ellipse: bool = False
    text: Any = None
    polygon: list[Point] = field(default_factory=list)
    polyline: list[Point] = field(default_factory=list)
    properties: Properties | None = None


class Layer(Struct):
    type: str = ""
    name: str = ""
    class_: str = field(default="", name="class")
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    properties: Properties | None = None
    # Each is checked on its own, so that one odd object does not cost the whole map.
    objects: list[Any] | None = None
    width: Size = 0
    height: Size = 0
    encoding: str = "csv"
    compression: str = ""
    data: Data | None = None
    chunks: list[Chunk] = field(default_factory=list)
    layers: list["Layer"] = field(default_factory=list)


class Tile(Struct):
    id: Gid = 0
    type: str = ""
    class_: str = field(default="", name="class")
    image: str = ""
    imagewidth: Size = 0
    imageheight: Size = 0
    properties: Properties | None = None


class Tileset(Struct):
    firstgid: Gid = 1
    source: str = ""
    name: str = ""
    image: str = ""
    imagewidth: Size = 0
    tilewidth: Size = 0
    tileheight: Size = 0
    columns: Size = 0
    margin: Size = 0
    spacing: Size = 0
    objectalignment: str = ""
    tileoffset: Point = field(default_factory=Point)
    tiles: list[Tile] | dict[Gid, Tile] | None = None


class Template(Struct):
    object: dict[str, Any]
    tileset: Tileset | None = None


class Map(Struct):
    layers: list[Layer]
    tiledversion: str | float = ""
    tilewidth: Pixels = 0
    tileheight: Pixels = 0
    hexsidelength: Pixels = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    tilesets: list[Tileset] | None = None
    properties: Properties | None = None


def flatten_layers(
    layers: Sequence[Layer], offset: Offset = (0, 0)
) -> Iterator[tuple[Layer, Offset]]:
    """Yield every layer from the bottom up, with its offset in pixels plus that of its groups."""
    for layer in layers:
        own = (offset[0] + layer.offsetx, offset[1] + layer.offsety)
        yield layer, own
        yield from flatten_layers(layer.layers, own)


def properties_by_name(properties: Properties | None) -> dict[str, Any]:
    """Return properties as a dict from name to value, whichever way Tiled wrote them."""
    if isinstance(properties, list):
        return {str(each.get("name")): each.get("value") for each in properties}
    return properties or {}
