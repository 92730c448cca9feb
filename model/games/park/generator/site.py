"""A park while it is being laid out."""

from dataclasses import dataclass, field

import shapely
from shapely.geometry.base import BaseGeometry

from model.games.park.generator.plans import DRIVE_WIDTH, Gate, Plan
from model.games.park.generator.sketching import FAR, as_line, band, stations
from model.games.park.level import Area, Target
from model.games.park.outlines import area_line, area_shape, footprint_shape

SHORTEST_DRIVE = 5.0  # metres


def covered_by(areas: list[Area]) -> BaseGeometry:
    return shapely.union_all(list(map(area_shape, areas)))


def drive(name: str, gate: Gate, length: float) -> Area:
    return band(name, [gate.at + length * gate.outward, gate.at], gate.width)


@dataclass
class Site:
    """What has been drawn so far. The outline comes late, so that it can fit the rest."""

    plan: Plan
    lakes: list[Area] = field(default_factory=list)
    islands: list[Area] = field(default_factory=list)
    streams: list[Area] = field(default_factory=list)
    drives: list[Area] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    planted: list[Area] = field(default_factory=list)  # and whatever else lies on top

    @property
    def paving(self) -> BaseGeometry:
        return covered_by([*self.plan.paths, *self.plan.plazas, *self.drives])

    @property
    def water(self) -> BaseGeometry:
        return covered_by([*self.lakes, *self.streams, *self.plan.basins])

    @property
    def footprints(self) -> BaseGeometry:
        return shapely.union_all(list(map(footprint_shape, self.targets)))

    @property
    def ways_out(self) -> BaseGeometry:
        """The strips that are kept clear for the drives, wherever the edge will be."""
        lines = [as_line([gate.at, gate.at + FAR * gate.outward]) for gate in self.plan.gates]
        return shapely.union_all(lines).buffer(DRIVE_WIDTH / 2, quad_segs=4)

    def verges(self, step: float, gap: float) -> list[tuple[complex, complex]]:
        """Return places that are `gap` from the paths, each with the direction towards its path."""
        places: list[tuple[complex, complex]] = []
        for path in (*self.drives, *self.plan.paths):
            points, right = stations(shapely.LineString(area_line(path)), step)
            reach = path.widths[0] / 2 + gap
            for point, side in zip(points.tolist(), right.tolist(), strict=True):
                places += [(point + reach * side, -side), (point - reach * side, side)]
        return places

    def areas(self, lawn: Area) -> list[Area]:
        """Return all the areas, the lowest first."""
        plan = self.plan
        in_courts = [
            each for each in plan.basins if covered_by(plan.plazas).covers(area_shape(each))
        ]
        return [
            lawn,
            *self.lakes,
            *self.streams,
            *(each for each in plan.basins if each not in in_courts),
            *self.islands,
            *self.drives,
            *plan.paths,
            *plan.plazas,
            *in_courts,
            *self.planted,
        ]
