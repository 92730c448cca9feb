"""The parts of Tiled's JSON layout that we read. Its XML is brought into the same layout first.

Unknown fields are passed over, as the format's reference asks.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Size = Annotated[int, Meta(ge=0, le=1_000_000)]
Place = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Gid = Annotated[int, Meta(ge=0, lt=2**32)]
Data = list[Gid] | str
Properties = list[dict[str, Any]] | dict[str, Any]  # the second is how Tiled wrote them before 1.2

PREFIX = "gridwright"  # of the properties that we write
ROLES = {"ground": ".", "obstacle": "#", "light": "*", "start 1": "1", "start 2": "2"}


class Chunk(Struct):
    x: Place
    y: Place
    width: Size
    height: Size
    data: Data


class Layer(Struct):
    type: str = ""
    name: str = ""
    width: Size = 0
    height: Size = 0
    encoding: str = "csv"
    compression: str = ""
    data: Data | None = None
    chunks: list[Chunk] = field(default_factory=list)
    layers: list["Layer"] = field(default_factory=list)


class Tile(Struct):
    id: Gid = 0
    image: str = ""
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
    tiles: list[Tile] | dict[Gid, Tile] | None = None


class Map(Struct):
    layers: list[Layer]
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    tilesets: list[Tileset] | None = None
    properties: Properties | None = None


def named(properties: Properties | None) -> dict[str, Any]:
    if isinstance(properties, list):
        return {str(each.get("name")): each.get("value") for each in properties}
    return properties or {}
