"""The editor's changes to a park. Each takes a level and returns a new one, or raises `Refused`."""

import math
from collections.abc import Callable, Iterable, Sequence, Set
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from editor.park.parts import Part, areas_of, handles_of, nodes_of, numbers, spots_in
from editor.shapes.corners import with_handles
from model.errors import Refused
from model.figures import Spot, tidy
from model.park.ground import main_piece, pieces_of
from model.park.level import MAX_AREAS, MAX_NODES, MAX_TARGETS, ROLES, Area, Park, Role, Target
from play.park.hands import free_name

Parts = Set[Part]
Result = tuple[Park, frozenset[Part]]  # the new level, and what to select in it
_FIELDS: dict[Role, str] = {
    "target": "targets",
    "free": "free_nodes",
    "entrance": "entrances",
    "exit": "exits",
}


def changed(level: Park, **fields: Any) -> Park:
    """Return the level with these fields replaced, or refuse if that breaks a limit."""
    if len(fields.get("areas", ())) > MAX_AREAS or len(fields.get("targets", ())) > MAX_TARGETS:
        raise Refused(f"A park can have {MAX_AREAS} areas and {MAX_TARGETS:,} targets at most.")
    try:
        return replace(level, **fields)
    except ValueError as error:
        raise Refused(f"That goes beyond a park's limits: {error}.") from None


def with_nodes(level: Park, role: Role, nodes: Sequence[Spot | Target]) -> Result:
    """Append nodes of one role, and select them. Targets are `Target`s; the rest are positions."""
    old = getattr(level, _FIELDS[role])
    added = frozenset(Part(role, len(old) + n) for n in range(len(nodes)))
    return changed(level, **{_FIELDS[role]: (*old, *nodes)}), added


def with_area(level: Park, number: int, area: Area) -> Park:
    return changed(level, areas=(*level.areas[:number], area, *level.areas[number + 1 :]))


def with_targets(level: Park, parts: Parts, **fields: Any) -> Park:
    """Set these fields on every target among the parts."""
    chosen = numbers(parts, "target")
    targets = (replace(t, **fields) if n in chosen else t for n, t in enumerate(level.targets))
    return changed(level, targets=tuple(targets))


def mapped(level: Park, parts: Parts, transform: Callable[[Part, Spot], Spot]) -> Park:
    """Return the level with `transform` applied to each position of the parts."""

    def moved(part: Part, position: Spot) -> Spot:
        return tidy(transform(part, position)) if part in parts else position

    areas = list(level.areas)
    for number in numbers(parts, "area", "corner"):
        area, whole = areas[number], Part("area", number)
        owners = (whole if whole in parts else Part("corner", number, n) for n in range(MAX_NODES))
        positions = [
            moved(part, position) if part in parts else None
            for position, part in zip(handles_of(area), owners, strict=False)
        ]
        areas[number] = replace(area, corners=with_handles(area.corners, area.oval, positions))
    fields: dict[str, Any] = {"areas": tuple(areas)}
    for role in ROLES:
        if numbers(parts, role):
            positions = [
                moved(Part(role, n), position) for n, position in enumerate(level.spots(role))
            ]
            fields[_FIELDS[role]] = tuple(positions)
    if "targets" in fields:
        pairs = zip(level.targets, fields["targets"], strict=True)
        fields["targets"] = tuple(replace(target, x=x, y=y) for target, (x, y) in pairs)
    return changed(level, **fields)


def shifted(level: Park, parts: Parts, dx: float, dy: float) -> Park:
    return mapped(level, parts, lambda part, position: (position[0] + dx, position[1] + dy))


def box_of(level: Park, parts: Iterable[Part]) -> tuple[Spot, Spot]:
    """Return the top left and bottom right corners of the box round the parts."""
    if not (positions := [position for part in parts for position in spots_in(level, part)]):
        raise Refused("Select something first.")
    xs, ys = zip(*positions, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def middle_of(level: Park, parts: Iterable[Part]) -> Spot:
    low, high = box_of(level, parts)
    return (low[0] + high[0]) / 2, (low[1] + high[1]) / 2


def _slid(level: Park, axis: int, offsets: dict[Part, float]) -> Park:
    def transform(part: Part, position: Spot) -> Spot:
        return (
            (position[0], position[1] + offsets[part])
            if axis
            else (position[0] + offsets[part], position[1])
        )

    return mapped(level, offsets.keys(), transform)


def aligned(level: Park, parts: Parts, axis: int, share: float) -> Park:
    """Line the parts up along an axis (0 is x, 1 is y).

    A `share` of 0 aligns their left or top edges, 0.5 their centres, and 1 their far edges.
    """
    if len(parts) < 2:
        raise Refused("Select two things or more to align.")

    def edge(some: Iterable[Part]) -> float:
        low, high = box_of(level, some)
        return low[axis] + (high[axis] - low[axis]) * share

    line = edge(parts)
    return _slid(level, axis, {part: line - edge([part]) for part in parts})


def distributed(level: Park, parts: Parts, axis: int) -> Park:
    """Space the parts' centres evenly along an axis (0 is x, 1 is y). The outermost two stay."""
    if len(parts) < 3:
        raise Refused("Select three things or more to distribute.")
    ranked = sorted((middle_of(level, [part])[axis], part) for part in parts)
    places = np.linspace(ranked[0][0], ranked[-1][0], len(ranked)).tolist()
    return _slid(
        level, axis, {part: to - at for (at, part), to in zip(ranked, places, strict=True)}
    )


def without(level: Park, parts: Parts) -> Park:
    """Delete the parts. An area that would be left with too few corners is deleted whole."""
    areas = []
    for number, area in enumerate(level.areas):
        positions = handles_of(area)
        remaining = tuple(
            position for n, position in enumerate(positions) if ("corner", number, n) not in parts
        )
        if Part("area", number) not in parts and len(remaining) >= (4 if area.oval else 3):
            areas.append(area if area.oval else replace(area, corners=remaining))
    nodes = {
        name: tuple(
            each for n, each in enumerate(getattr(level, name)) if (role, n, 0) not in parts
        )
        for role, name in _FIELDS.items()
    }
    return changed(level, areas=tuple(areas), **nodes)


def fragment_of(level: Park, parts: Parts) -> Park | None:
    """Return a level with only these parts, for the clipboard. A corner brings its whole area."""
    copied = {*parts, *(Part("area", number) for number in numbers(parts, "corner"))}
    return without(level, {*nodes_of(level), *areas_of(level)} - copied) if parts else None


def pasted(level: Park, fragment: Park, at: Spot | None) -> Result:
    """Add a copied fragment, centred near `at` or else slightly offset, and select it."""
    parts = {*nodes_of(fragment), *areas_of(fragment)}
    x, y = middle_of(fragment, parts)
    fragment = shifted(fragment, parts, *((round(at[0] - x), round(at[1] - y)) if at else (2, 2)))
    targets = list(level.targets)
    for target in fragment.targets:
        targets.append(replace(target, name=free_name(targets, target.name)))
    fragment = replace(fragment, targets=tuple(targets[len(level.targets) :]))
    selection = {Part("area", len(level.areas) + n) for n in range(len(fragment.areas))}
    level = changed(level, areas=level.areas + fragment.areas)
    for role, name in _FIELDS.items():
        level, added = with_nodes(level, role, getattr(fragment, name))
        selection |= added
    return level, frozenset(selection)


def restacked(level: Park, parts: Parts, to_top: bool) -> Result:
    """Move the selected areas to the top or the bottom of the drawing order."""
    if not (chosen := numbers(parts, "area", "corner")):
        raise Refused("Select an area first.")
    order = sorted(range(len(level.areas)), key=lambda number: (number in chosen) == to_top)
    selection = frozenset(Part("area", n) for n, old in enumerate(order) if old in chosen)
    return changed(level, areas=tuple(level.areas[old] for old in order)), selection


def in_tour_order(level: Park, first: Sequence[int]) -> Park:
    """Put the targets with these indexes first in the tour. The rest keep their order."""
    order = dict.fromkeys([*first, *range(len(level.targets))])
    return changed(level, targets=tuple(level.targets[number] for number in order))


def scattered(level: Park, region: BaseGeometry, spacing: float) -> list[Spot]:
    """Return positions for free nodes that fill `region` in staggered rows.

    All are on the visitors' ground, and none is nearer than `spacing` to another node.
    """
    if (piece := main_piece(level)) is None or region.is_empty:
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
    ground = pieces_of(level.areas)[piece].ground.buffer(-0.5, quad_segs=2)
    positions = positions[
        shapely.intersects_xy(region, positions) & shapely.contains_xy(ground, positions)
    ]
    taken = shapely.STRtree(list(map(shapely.Point, nodes_of(level).values())))
    crowded = taken.query(shapely.points(positions), "dwithin", spacing - 1e-6)[0]
    return [(x, y) for x, y in np.delete(positions, crowded, axis=0).tolist()]
