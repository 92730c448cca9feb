"""A park as features with roles, in metres: what both GeoJSON and Tiled maps hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from model.games.park.ground import resolve_areas, solid_shapes, without
from model.games.park.level import SURFACES, WALKABLE_SURFACES, ParkLevel, Surface, Target
from model.games.park.outlines import footprint_shape, scenery_shape

FEATURE_ROLES = ("walkable", "paving", "obstacle", "target", "spot", "free", "entrance", "exit")
NODE_FIELDS = {"free": "free_nodes", "entrance": "entrances", "exit": "exits"}
TARGET_FIELDS = ("name", "kind", "shortest", "longest", "appeal", "price")
OBSTACLE_SURFACES: tuple[Surface, ...] = tuple(s for s in SURFACES if s not in WALKABLE_SURFACES)
MAX_FEATURES, MAX_POINTS = 60_000, 300_000  # of a file that is imported


@dataclass(frozen=True)
class Feature:
    role: str
    geometry: BaseGeometry
    properties: Mapping[str, Any] = field(default_factory=dict)
    label: str = ""  # how a note or a refusal tells it from the others in its file


def features_of(level: ParkLevel) -> Iterator[Feature]:
    """Yield a park's features, in the order of their roles."""
    solids = solid_shapes(level)
    for role, surfaces in (("walkable", WALKABLE_SURFACES), ("paving", ("paving",))):
        for part in _largest_first(without(resolve_areas(level.areas, surfaces), solids)):
            yield Feature(role, part)
    for surface in OBSTACLE_SURFACES:
        for part in _largest_first(resolve_areas(level.areas, (surface,))):
            yield Feature("obstacle", part, {"kind": surface})
    for each in level.scenery:
        details = {"kind": each.kind, "angle": float(each.angle), "size": each.size}
        yield Feature("obstacle", scenery_shape(each), details)
    for number, target in enumerate(level.targets, 1):
        yield Feature("target", exported_footprint(target), _properties_of(target, number))
    for number, target in enumerate(level.targets, 1):
        yield from (Feature("spot", shapely.Point(at), {"target": number}) for at in target.spots)
    for role, name in NODE_FIELDS.items():
        yield from (Feature(role, shapely.Point(at)) for at in getattr(level, name))


def exported_footprint(target: Target) -> BaseGeometry:
    """Return a target's footprint. One that is flat still has its corners, and so its place."""
    shape = footprint_shape(target)
    return shapely.Polygon(target.corners) if shape.is_empty else shape


def as_one_ring(footprint: BaseGeometry) -> BaseGeometry:
    """Return a footprint as one polygon without holes. One that has several lobes gets a hull."""
    if isinstance(footprint, shapely.Polygon):
        return shapely.Polygon(footprint.exterior)
    return footprint.convex_hull


def _largest_first(shape: BaseGeometry) -> list[BaseGeometry]:
    parts = (part for part in shapely.get_parts(shape) if not part.is_empty)
    return sorted(parts, key=lambda part: (-part.area, part.bounds))


def _properties_of(target: Target, number: int) -> dict[str, Any]:
    # Spots refer to `target`, so that they stay with their footprint when `order` is edited.
    own = {name: getattr(target, name) for name in TARGET_FIELDS}
    own |= {"shortest": float(target.shortest), "longest": float(target.longest)}
    return own | {"order": number, "target": number} | dict(target.properties)
