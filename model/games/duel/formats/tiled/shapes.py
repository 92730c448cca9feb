"""The position and outline of an object, in the pixels of its layer."""

import numpy as np
import shapely

from model.files.tiled.objects import outline_of, to_map_pixels
from model.files.tiled.schema import MapObject
from model.games.duel.formats.tiled.objects import ResolvedObject
from model.games.duel.formats.tiled.tilesets import TileInfo


def middle_of(entity: ResolvedObject, cell_size: tuple[int, int]) -> tuple[float, float]:
    """Return the one point that stands for an object."""
    own = entity.object
    if entity.tile:
        left, top, width, height = _tile_box(own, entity.tile, cell_size)
        # A picture that is taller than a cell, such as a figure, stands on the cell at its foot.
        foot = min(height, cell_size[1] * max(1, width / cell_size[0]))
        x, y = left + width / 2, top + height - foot / 2
    elif corners := [(each.x, each.y) for each in own.polygon or own.polyline]:
        x, y = _middle_of_corners(corners, closed=bool(own.polygon))
    else:
        x, y = (0, 0) if own.point else (own.width / 2, own.height / 2)
    return to_map_pixels(own, entity.offset, x, y)


def area_of(entity: ResolvedObject) -> shapely.Polygon | shapely.LineString | None:
    """Return the shape that an object covers.

    A point or a tile object has none: it covers only the cell of its middle.
    """
    own = entity.object
    if entity.tile or own.point:
        return None
    points = outline_of(own, entity.offset)
    if len(points) < 2:
        return None
    if own.polyline or len(points) == 2:
        return shapely.LineString(points)
    return shapely.Polygon(points)


def _middle_of_corners(corners: list[tuple[float, float]], closed: bool) -> tuple[float, float]:
    if not closed or len(corners) < 3:
        x, y = np.mean(corners, axis=0).tolist()
        return x, y
    polygon = shapely.Polygon(corners)
    point = polygon.centroid
    if not shapely.intersects_xy(polygon, point.x, point.y):
        point = polygon.representative_point()
    return point.x, point.y


def _tile_box(
    own: MapObject, info: TileInfo, cell_size: tuple[int, int]
) -> tuple[float, float, float, float]:
    """Left, top, width and height of a tile object's picture, from the object's position."""
    tile, tileset = info.tile, info.tileset
    natural_width = tile.imagewidth or tileset.tilewidth or cell_size[0]
    natural_height = tile.imageheight or tileset.tileheight or cell_size[1]
    width, height = own.width or natural_width, own.height or natural_height
    anchor = tileset.objectalignment
    if anchor in ("", "unspecified"):
        anchor = "bottomleft"
    across = 0 if anchor.endswith("left") else 1 if anchor.endswith("right") else 0.5
    down = 0 if anchor.startswith("top") else 1 if anchor.startswith("bottom") else 0.5
    left = (tileset.tileoffset.x / natural_width - across) * width
    top = (tileset.tileoffset.y / natural_height - down) * height
    return left, top, width, height
