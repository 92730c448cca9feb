"""Cutting a shape into polygons without holes, which meet corner to corner."""

import math
from collections.abc import Callable, Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from model.geometry.polygons import Position

Ring = list[Position]
_MAX_JOINED_CORNERS = 500  # joining takes longer with each corner that a piece has


def convex_pieces(shape: BaseGeometry) -> list[Ring]:
    """Return a navigation mesh of a shape, by Hertel and Mehlhorn's method."""
    return [ring for part in _polygons(shape) for ring in _joined_triangles(part, _is_convex)]


def simple_pieces(shape: BaseGeometry) -> list[Ring]:
    """Return a few polygons that make up a shape. Only a part that has holes is cut."""
    rings: list[Ring] = []
    for part in _polygons(shape):
        rings += _joined_triangles(part, _is_simple) if part.interiors else [ring_of(part)]
    return rings


def ring_of(polygon: BaseGeometry) -> Ring:
    """Return the corners of a polygon without holes, each once."""
    return [(x, y) for x, y in shapely.get_coordinates(polygon)[:-1].tolist()]


def _polygons(shape: BaseGeometry) -> Iterator[shapely.Polygon]:
    return (part for part in shapely.get_parts(shape) if part.area > 0)


def _joined_triangles(polygon: shapely.Polygon, is_allowed: Callable[[Ring], bool]) -> list[Ring]:
    """Triangulate, and remove each diagonal whose two sides together make an allowed piece."""
    triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(polygon))
    rings = dict(enumerate(map(ring_of, shapely.get_parts(triangles))))
    owners = {edge: number for number, ring in rings.items() for edge in _edges(ring)}
    diagonals = [(a, b) for a, b in owners if a < b and (b, a) in owners]
    for a, b in sorted(diagonals, key=lambda edge: -math.dist(*edge)):  # long ones make slivers
        kept, gone = owners[a, b], owners[b, a]
        if kept == gone or len(rings[kept]) + len(rings[gone]) > _MAX_JOINED_CORNERS:
            continue
        joined = _starting_at(rings[kept], b) + _starting_at(rings[gone], a)[1:-1]
        if is_allowed(joined):
            owners |= dict.fromkeys(_edges(rings.pop(gone)), kept)
            rings[kept] = joined
    return list(rings.values())


def _edges(ring: Ring) -> Iterator[tuple[Position, Position]]:
    return zip(ring, ring[1:] + ring[:1], strict=True)


def _starting_at(ring: Ring, corner: Position) -> Ring:
    index = ring.index(corner)
    return ring[index:] + ring[:index]


def _is_simple(ring: Ring) -> bool:
    return len(set(ring)) == len(ring)


def _is_convex(ring: Ring) -> bool:
    """Return whether every corner turns the same way. Some engines refuse a straight one."""
    for index, (x2, y2) in enumerate(ring):
        (x0, y0), (x1, y1) = ring[index - 2], ring[index - 1]
        if (x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1) <= 1e-6:
            return False
    return True
