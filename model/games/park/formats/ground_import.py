"""A file's walkable ground, paving and obstacles become a park's areas.

The three roles describe the same ground, and someone who edits one seldom mends the others. So
whatever differs from the export is an edit, and wins over the features that stayed as they were.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import shapely
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.core.text import list_first_few
from model.games.park.formats.features import OBSTACLE_SURFACES, Feature
from model.games.park.formats.pieces import simple_pieces
from model.games.park.formats.shapes import ground_of
from model.games.park.formats.tolerance import DECIMALS, Tolerance, common, less, rounded, union
from model.games.park.ground import resolve_areas, solid_shapes
from model.games.park.level import (
    MAX_AREAS,
    MAX_CORNERS,
    SURFACES,
    WALKABLE_SURFACES,
    Area,
    ParkLevel,
    Surface,
)
from model.games.park.outlines import area_shape
from model.geometry.polygons import MAX_COORDINATE, MIN_COORDINATE, polygons_only

Surfaces = dict[Surface, BaseGeometry]  # where each surface shows; no two overlap
_Layer = tuple[Surface, BaseGeometry]
_USUAL_OBSTACLE: Surface = "building"
_TOO_DETAILED = (
    f"its ground needs more than the limit of {MAX_AREAS} areas or {MAX_CORNERS:,} corners; "
    "simplify its shapes"
)


def read_areas(
    features: Sequence[Feature],
    level: ParkLevel,
    stored: ParkLevel | None,
    tolerance: Tolerance,
    notes: list[str],
) -> tuple[Area, ...]:
    """Return the areas that the features describe. `level` has the file's targets and scenery."""
    walkable = union(ground_of(each) for each in features if each.role == "walkable")
    layers = _layers(features, notes)
    ground = _Ground(stored or ParkLevel(areas=()), tolerance)
    if not (edits := ground.apply(walkable, layers, union(solid_shapes(level)))):
        return ground.old_areas
    for kept in (ground.areas_that_still_hold(), []):
        areas = ground.as_areas(kept)
        if len(areas) <= MAX_AREAS and sum(area.corner_cost for area in areas) <= MAX_CORNERS:
            break
    else:
        raise Refused(_TOO_DETAILED)
    if stored:
        notes.append(f"The ground was edited in the file: {', '.join(edits)}.")
        notes.append(
            f"The park keeps {len(kept)} of the {len(stored.areas)} areas that were drawn, and has "
            f"{len(areas) - len(kept)} made from the features."
        )
    return areas


def _layers(features: Sequence[Feature], notes: list[str]) -> list[_Layer]:
    """Return the paving and the obstacles in the file's order, each run of one surface united."""
    shapes: list[_Layer] = []
    unknown = []
    for feature in features:
        if feature.role == "paving":
            shapes.append(("paving", ground_of(feature)))
        elif feature.role == "obstacle":
            kind = str(feature.properties.get("kind")).strip().lower()
            if (surface := next((s for s in OBSTACLE_SURFACES if s == kind), None)) is None:
                unknown.append(feature.label)
            shapes.append((surface or _USUAL_OBSTACLE, ground_of(feature)))
    if unknown:
        notes.append(
            f"An obstacle whose `kind` is not scenery or one of {', '.join(OBSTACLE_SURFACES)} "
            f"became a {_USUAL_OBSTACLE}: {list_first_few(unknown)}."
        )
    runs = [(surface, [*run]) for surface, run in groupby(shapes, key=lambda each: each[0])]
    if len(runs) > MAX_AREAS:
        raise Refused(_TOO_DETAILED)
    return [(surface, union(shape for _, shape in run)) for surface, run in runs]


class _Ground:
    """The surfaces of the stored park, onto which the file's edits are painted."""

    def __init__(self, stored: ParkLevel, tolerance: Tolerance) -> None:
        self.old_areas, self._tolerance = stored.areas, tolerance
        self._old_solids = union(solid_shapes(stored))
        self._old = _surfaces_of(stored.areas)
        self._wanted = dict(self._old)
        self._removed: Surfaces = {}  # what the file took away from each surface but the lawn

    def apply(
        self, walkable: BaseGeometry, layers: Sequence[_Layer], solids: BaseGeometry
    ) -> list[str]:
        """Paint whatever differs from the export. Return a phrase for each kind of edit."""
        old, old_solids, beyond = self._old, self._old_solids, self._tolerance.beyond
        old_walkable = resolve_areas(self.old_areas, WALKABLE_SURFACES)
        # What could never fit a level is refused before the slow comparing. Each border is in the
        # file up to three times: as walkable ground, as paving and as an obstacle.
        known = shapely.get_num_coordinates([*old.values(), old_solids, solids]).sum()
        given = shapely.get_num_coordinates([walkable, *(shape for _, shape in layers)]).sum()
        if given > 3 * (known + MAX_CORNERS):
            raise Refused(_TOO_DETAILED)
        found = {s: union(shape for surface, shape in layers if surface == s) for s in SURFACES}
        added = beyond(walkable, old_walkable)
        cut = beyond(old_walkable, old_solids, walkable, solids)
        self._removed = {s: beyond(old[s], found[s]) for s in OBSTACLE_SURFACES}
        self._removed["paving"] = beyond(old["paving"], old_solids, found["paving"], solids)
        drawn = [(surface, beyond(shape, old[surface])) for surface, shape in layers]
        changes = [("walkable ground added", added), ("walkable ground removed", cut)]
        changes += [(f"{surface} removed", shape) for surface, shape in self._removed.items()]
        changes += [(f"{surface} added", shape) for surface, shape in drawn]
        if not (edits := [*dict.fromkeys(what for what, shape in changes if not shape.is_empty)]):
            return []

        # The export has no walkable ground where an obstacle or a footprint stood. That becomes
        # lawn, unless the walkable ground beside it was redrawn and so can be taken at its word.
        self._paint(self._removed["paving"], "lawn")
        cleared = union(self._removed[surface] for surface in OBSTACLE_SURFACES)
        beneath = union(area_shape(a) for a in self.old_areas if a.surface in WALKABLE_SURFACES)
        self._paint(cleared, None)
        self._paint(common(self._split(cleared, union([added, cut]))[1], beneath), "lawn")
        vacated = self._split(common(less(old_solids, solids), old_walkable), cut)[0]
        self._paint(union([cut, less(vacated, walkable)]), None)
        self._paint(added, "lawn")
        # A footprint stands on lawn, so that it leaves no hole when it is moved in the editor.
        enclosed = _without_holes(union([walkable, *found.values()]))
        self._paint(beyond(common(solids, enclosed), *self._wanted.values()), "lawn")
        for surface, shape in drawn:
            self._paint(shape, surface)
        return edits

    def _split(self, shape: BaseGeometry, by: BaseGeometry) -> tuple[BaseGeometry, BaseGeometry]:
        """Return the parts of a shape that touch another, and those that do not."""
        parts = shapely.get_parts(shape)
        touch = shapely.dwithin(parts, by, 2 * self._tolerance.metres)
        return union(parts[touch]), union(parts[~touch])

    def _paint(self, shape: BaseGeometry, surface: Surface | None) -> None:
        """Give a shape a surface, or with None take it out of the park."""
        if shape.is_empty:
            return
        for other, shown in self._wanted.items():
            if other == surface:
                self._wanted[other] = union([shown, shape])
            elif shown.intersects(shape):
                self._wanted[other] = less(shown, shape)

    def areas_that_still_hold(self) -> list[Area]:
        """Return the stored areas, less each from which the file has taken something away."""
        tolerance = self._tolerance
        outside = tolerance.beyond(union(self._old.values()), *self._wanted.values())
        nothing = shapely.Polygon()
        return [
            area
            for area in self.old_areas
            if not tolerance.overlap(area_shape(area), outside)
            and not tolerance.overlap(area_shape(area), self._removed.get(area.surface, nothing))
        ]

    def as_areas(self, kept: Sequence[Area]) -> tuple[Area, ...]:
        """Return the kept areas, with polygons wherever those do not show the wanted surface."""
        tolerance, wanted, areas = self._tolerance, self._wanted, list(kept)
        if not wanted["lawn"].is_empty and not any(area.surface == "lawn" for area in kept):
            # One lawn under everything is what a designer would draw.
            areas[:0] = self._polygons("lawn", self._closed(union(wanted.values())))
        shown = _surfaces_of(areas)
        for surface in SURFACES:
            # A patch overlaps its neighbours a little, or rounding could leave a crack between
            # them: one that splits a path, or one through which visitors pass a fence.
            patch = tolerance.grown(tolerance.beyond(wanted[surface], shown[surface]), 3)
            if surface in WALKABLE_SURFACES:
                patch = common(patch, self._closed(wanted[surface]))
            else:
                patch = less(patch, wanted["lawn"], wanted["paving"])
            areas += self._polygons(surface, patch)
        return tuple(areas)

    def _closed(self, shape: BaseGeometry) -> BaseGeometry:
        """Return a shape without its hairline cracks."""
        return self._tolerance.grown(self._tolerance.grown(shape), -1)

    def _polygons(self, surface: Surface, shape: BaseGeometry) -> Iterator[Area]:
        limits = shapely.box(MIN_COORDINATE, MIN_COORDINATE, MAX_COORDINATE, MAX_COORDINATE)
        if not self._tolerance.beyond(shape, limits.buffer(1, join_style="mitre")).is_empty:
            raise Refused(
                f"its {surface} reaches beyond a park's limits, which are {MIN_COORDINATE:g} to "
                f"{MAX_COORDINATE:g} metres"
            )
        shape = common(shape, limits).simplify(self._tolerance.metres / 2)
        shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
        shape = shapely.set_precision(shape, 10.0**-DECIMALS)
        shape = polygons_only(shapely.set_precision(shape, 0))  # or a buffer may lose a triangle
        if shapely.get_num_coordinates(shape) > 2 * MAX_CORNERS:  # before the slow cutting
            raise Refused(_TOO_DETAILED)
        for part in shapely.get_parts(shape):
            if not self._tolerance.grown(part, -1).is_empty:
                yield from (Area(surface, tuple(map(rounded, r))) for r in simple_pieces(part))


def _surfaces_of(areas: Sequence[Area]) -> Surfaces:
    return {surface: resolve_areas(areas, (surface,)) for surface in SURFACES}


def _without_holes(shape: BaseGeometry) -> BaseGeometry:
    return union(shapely.Polygon(part.exterior) for part in shapely.get_parts(shape))
