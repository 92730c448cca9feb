"""The editor's changes to a park. Each takes a level and returns a new one, or raises `Refused`."""

import math
from collections.abc import Callable, Iterable, Sequence, Set
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from editor.games.park.parts import (
    Part,
    area_handles,
    area_parts,
    node_parts,
    part_numbers,
    part_positions,
)
from editor.tools.shapes.corners import with_handles
from model.core.errors import Refused
from model.games.park.ground import ground_pieces, main_piece_index
from model.games.park.level import (
    MAX_AREAS,
    MAX_NODES,
    MAX_TARGETS,
    ROLES,
    Area,
    NodeRole,
    ParkLevel,
    Target,
)
from model.geometry.polygons import Position, round_and_clamp
from play.games.park.input import unique_name

Parts = Set[Part]
EditResult = tuple[ParkLevel, frozenset[Part]]  # the new level, and what to select in it
_ROLE_FIELDS: dict[NodeRole, str] = {
    "target": "targets",
    "free": "free_nodes",
    "entrance": "entrances",
    "exit": "exits",
}


def with_fields(level: ParkLevel, **fields: Any) -> ParkLevel:
    """Return the level with these fields replaced, or refuse if that breaks a limit."""
    if len(fields.get("areas", ())) > MAX_AREAS or len(fields.get("targets", ())) > MAX_TARGETS:
        raise Refused(f"A park can have {MAX_AREAS} areas and {MAX_TARGETS:,} targets at most.")
    try:
        return replace(level, **fields)
    except ValueError as error:
        raise Refused(f"That goes beyond a park's limits: {error}.") from None


def add_nodes(level: ParkLevel, role: NodeRole, nodes: Sequence[Position | Target]) -> EditResult:
    """Append nodes of one role, and select them. Targets are `Target`s; the rest are positions."""
    old = getattr(level, _ROLE_FIELDS[role])
    added = frozenset(Part(role, len(old) + n) for n in range(len(nodes)))
    return with_fields(level, **{_ROLE_FIELDS[role]: (*old, *nodes)}), added


def replace_area(level: ParkLevel, number: int, area: Area) -> ParkLevel:
    return with_fields(level, areas=(*level.areas[:number], area, *level.areas[number + 1 :]))


def set_target_fields(level: ParkLevel, parts: Parts, **fields: Any) -> ParkLevel:
    """Set these fields on every target among the parts."""
    chosen = part_numbers(parts, "target")
    targets = (replace(t, **fields) if n in chosen else t for n, t in enumerate(level.targets))
    return with_fields(level, targets=tuple(targets))


def transform_parts(
    level: ParkLevel, parts: Parts, transform: Callable[[Part, Position], Position]
) -> ParkLevel:
    """Return the level with `transform` applied to each position of the parts."""

    def moved(part: Part, position: Position) -> Position:
        return round_and_clamp(transform(part, position)) if part in parts else position

    areas = list(level.areas)
    for number in part_numbers(parts, "area", "corner"):
        area, whole = areas[number], Part("area", number)
        owners = (whole if whole in parts else Part("corner", number, n) for n in range(MAX_NODES))
        positions = [
            moved(part, position) if part in parts else None
            for position, part in zip(area_handles(area), owners, strict=False)
        ]
        areas[number] = replace(area, corners=with_handles(area.corners, area.oval, positions))
    fields: dict[str, Any] = {"areas": tuple(areas)}
    for role in ROLES:
        if part_numbers(parts, role):
            positions = [
                moved(Part(role, n), position) for n, position in enumerate(level.positions(role))
            ]
            fields[_ROLE_FIELDS[role]] = tuple(positions)
    if "targets" in fields:
        pairs = zip(level.targets, fields["targets"], strict=True)
        fields["targets"] = tuple(replace(target, x=x, y=y) for target, (x, y) in pairs)
    return with_fields(level, **fields)


def move_parts(level: ParkLevel, parts: Parts, dx: float, dy: float) -> ParkLevel:
    return transform_parts(
        level, parts, lambda part, position: (position[0] + dx, position[1] + dy)
    )


def bounds_of(level: ParkLevel, parts: Iterable[Part]) -> tuple[Position, Position]:
    """Return the top left and bottom right corners of the box round the parts."""
    if not (positions := [position for part in parts for position in part_positions(level, part)]):
        raise Refused("Select something first.")
    xs, ys = zip(*positions, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def centre_of(level: ParkLevel, parts: Iterable[Part]) -> Position:
    low, high = bounds_of(level, parts)
    return (low[0] + high[0]) / 2, (low[1] + high[1]) / 2


def _move_along_axis(level: ParkLevel, axis: int, offsets: dict[Part, float]) -> ParkLevel:
    def transform(part: Part, position: Position) -> Position:
        return (
            (position[0], position[1] + offsets[part])
            if axis
            else (position[0] + offsets[part], position[1])
        )

    return transform_parts(level, offsets.keys(), transform)


def align_parts(level: ParkLevel, parts: Parts, axis: int, share: float) -> ParkLevel:
    """Line the parts up along an axis (0 is x, 1 is y).

    A `share` of 0 aligns their left or top edges, 0.5 their centres, and 1 their far edges.
    """
    if len(parts) < 2:
        raise Refused("Select two things or more to align.")

    def edge(some: Iterable[Part]) -> float:
        low, high = bounds_of(level, some)
        return low[axis] + (high[axis] - low[axis]) * share

    line = edge(parts)
    return _move_along_axis(level, axis, {part: line - edge([part]) for part in parts})


def distribute_parts(level: ParkLevel, parts: Parts, axis: int) -> ParkLevel:
    """Space the parts' centres evenly along an axis (0 is x, 1 is y). The outermost two stay."""
    if len(parts) < 3:
        raise Refused("Select three things or more to distribute.")
    ranked = sorted((centre_of(level, [part])[axis], part) for part in parts)
    places = np.linspace(ranked[0][0], ranked[-1][0], len(ranked)).tolist()
    return _move_along_axis(
        level, axis, {part: to - at for (at, part), to in zip(ranked, places, strict=True)}
    )


def delete_parts(level: ParkLevel, parts: Parts) -> ParkLevel:
    """Delete the parts. An area that would be left with too few corners is deleted whole."""
    areas = []
    for number, area in enumerate(level.areas):
        positions = area_handles(area)
        remaining = tuple(
            position for n, position in enumerate(positions) if ("corner", number, n) not in parts
        )
        if Part("area", number) not in parts and len(remaining) >= (4 if area.oval else 3):
            areas.append(area if area.oval else replace(area, corners=remaining))
    nodes = {
        name: tuple(
            each for n, each in enumerate(getattr(level, name)) if (role, n, 0) not in parts
        )
        for role, name in _ROLE_FIELDS.items()
    }
    return with_fields(level, areas=tuple(areas), **nodes)


def copy_parts(level: ParkLevel, parts: Parts) -> ParkLevel | None:
    """Return a level with only these parts, for the clipboard. A corner brings its whole area."""
    copied = {*parts, *(Part("area", number) for number in part_numbers(parts, "corner"))}
    return delete_parts(level, {*node_parts(level), *area_parts(level)} - copied) if parts else None


def paste(level: ParkLevel, fragment: ParkLevel, at: Position | None) -> EditResult:
    """Add a copied fragment, centred near `at` or else slightly offset, and select it."""
    parts = {*node_parts(fragment), *area_parts(fragment)}
    x, y = centre_of(fragment, parts)
    fragment = move_parts(
        fragment, parts, *((round(at[0] - x), round(at[1] - y)) if at else (2, 2))
    )
    targets = list(level.targets)
    for target in fragment.targets:
        targets.append(replace(target, name=unique_name(targets, target.name)))
    fragment = replace(fragment, targets=tuple(targets[len(level.targets) :]))
    selection = {Part("area", len(level.areas) + n) for n in range(len(fragment.areas))}
    level = with_fields(level, areas=level.areas + fragment.areas)
    for role, name in _ROLE_FIELDS.items():
        level, added = add_nodes(level, role, getattr(fragment, name))
        selection |= added
    return level, frozenset(selection)


def restack_areas(level: ParkLevel, parts: Parts, to_top: bool) -> EditResult:
    """Move the selected areas to the top or the bottom of the drawing order."""
    if not (chosen := part_numbers(parts, "area", "corner")):
        raise Refused("Select an area first.")
    order = sorted(range(len(level.areas)), key=lambda number: (number in chosen) == to_top)
    selection = frozenset(Part("area", n) for n, old in enumerate(order) if old in chosen)
    return with_fields(level, areas=tuple(level.areas[old] for old in order)), selection


def reorder_tour(level: ParkLevel, first: Sequence[int]) -> ParkLevel:
    """Put the targets with these indexes first in the tour. The rest keep their order."""
    order = dict.fromkeys([*first, *range(len(level.targets))])
    return with_fields(level, targets=tuple(level.targets[number] for number in order))


def scatter_positions(level: ParkLevel, region: BaseGeometry, spacing: float) -> list[Position]:
    """Return positions for free nodes that fill `region` in staggered rows.

    All are on the visitors' ground, and none is nearer than `spacing` to another node.
    """
    if (piece := main_piece_index(level)) is None or region.is_empty:
        return []
    left, top, right, bottom = region.bounds
    step = spacing + 0.02  # so that rounding brings none closer
    row_height = step * math.sqrt(3) / 2
    columns, rows = int((right - left) / step) + 1, int((bottom - top) / row_height) + 1
    if columns * rows > 5 * MAX_NODES:
        raise Refused(f"At that spacing it would be over the limit of {MAX_NODES:,} nodes.")
    column, row = (each.ravel() for each in np.meshgrid(range(columns), range(rows)))
    positions = np.column_stack([column + row % 2 / 2, row]) * (step, row_height)
    positions += (
        (left + right - (columns - 1) * step) / 2,
        (top + bottom - (rows - 1) * row_height) / 2,
    )
    positions = positions.round(2)
    ground = ground_pieces(level.areas)[piece].ground.buffer(-0.5, quad_segs=2)
    positions = positions[
        shapely.intersects_xy(region, positions) & shapely.contains_xy(ground, positions)
    ]
    taken = shapely.STRtree(list(map(shapely.Point, node_parts(level).values())))
    crowded = taken.query(shapely.points(positions), "dwithin", spacing - 1e-6)[0]
    return [(x, y) for x, y in np.delete(positions, crowded, axis=0).tolist()]
