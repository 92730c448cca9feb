"""Turns a line to suit a sheet, and draws it there as a level."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from msgspec.structs import replace

from model.core.progress import Progress
from model.games.racetrack.gates import gate_at, with_gates
from model.games.racetrack.geometry.fitting import fit_road
from model.games.racetrack.geometry.lap_guide import lap_guide_of
from model.games.racetrack.level import MAX_SHEET_SIZE, MIN_SHEET_SIZE, RacetrackLevel, Road
from model.games.racetrack.redraw.bends import sketch_line
from model.games.racetrack.redraw.source_line import SourceLine, as_complex, as_points
from model.games.racetrack.redraw.spreading import spread_out
from model.geometry.fitting import resample_evenly, smoothed
from model.geometry.splines import FloatArray

Sheet = tuple[int, int]  # a width and a height, in squares
_MARGIN = 1.5  # squares of paper round the track
_GRASS = 2.2  # squares between neighbouring stretches
_NODE_TOLERANCE = 0.07  # in road widths


@dataclass(frozen=True)
class Placement:
    """A way to turn, scale and move points. As complex numbers, z becomes `factor` z + `shift`."""

    factor: complex
    shift: complex

    @staticmethod
    def matching(points: FloatArray, targets: FloatArray) -> "Placement":
        """Return the placement that brings the points closest to their targets."""
        old, new = as_complex(points), as_complex(targets)
        centred = old - old.mean()
        factor = np.vdot(centred, new) / np.vdot(centred, centred)
        return Placement(complex(factor), complex(new.mean() - factor * old.mean()))

    def apply(self, points: FloatArray) -> FloatArray:
        return as_points(as_complex(points) * self.factor + self.shift)


@dataclass(frozen=True)
class Drawing:
    """A redrawn track, and how it compares with its source."""

    level: RacetrackLevel
    layout: "Layout"
    placement: Placement  # lays the source over the level
    distortion: float  # how far the road typically lies from there, as a share of its own radius


@dataclass(frozen=True)
class Layout:
    """The angle by which a line is turned, and the largest sheet that it may take."""

    line: SourceLine
    angle: float  # radians, clockwise
    limit: Sheet
    keeps_sheet: bool = False  # the level has all of that sheet, and not just what its track needs

    @staticmethod
    def within(line: SourceLine, sheets: Sequence[Sheet], keeps_sheet: bool = False) -> "Layout":
        """Return the layout, on one of these sheets, in which the line is large and looks well."""
        _, angle, sheet = max(
            (np.min(sheet / extent) * looks * (1.15 if sheet[0] >= sheet[1] else 1), angle, sheet)
            for angle, extent, looks in _turns_of(line)
            for sheet in sheets
        )
        return Layout(line, angle, sheet, keeps_sheet)

    @staticmethod
    def unlimited(line: SourceLine) -> "Layout":
        """Return the layout in which the line looks best, and is wider than high like a screen."""
        _, angle = max(
            (looks / extent[1] ** 0.1, angle) for angle, extent, looks in _turns_of(line)
        )
        return Layout(line, angle, (MAX_SHEET_SIZE, MAX_SHEET_SIZE))

    def full_length(self, width: float) -> float:
        """Return the length at which the line fills the sheet: 0 if the road is too wide for it."""
        extent = np.maximum(np.ptp(self.line.placed(self.angle, 1), axis=0), 1e-9)
        room = self._room(width)
        return float(np.min(room / extent)) if room.min() >= 1 else 0

    def draw(self, length: float, width: float, progress: Progress) -> Drawing:
        """Return the line scaled to `length` and redrawn, with a road of this width."""
        closed, room = self.line.closed, self._room(width)
        sketch = sketch_line(self.line.placed(self.angle, length), closed, width)
        spread = spread_out(sketch, width + _GRASS, room, progress)

        points = smoothed(resample_evenly(spread, closed), round(0.6 * width), closed)
        extent = np.maximum(np.ptp(points, axis=0), 1e-9)
        needed = np.clip(np.ceil(extent + width + 2 * _MARGIN), MIN_SHEET_SIZE, self.limit)
        sheet = np.array(self.limit) if self.keeps_sheet else needed
        middle, squeeze = points.min(axis=0) + extent / 2, np.minimum(room / extent, 1)
        points, spread = ((each - middle) * squeeze + sheet / 2 for each in (points, spread))
        road = fit_road(points, np.full(len(points), width), closed, _NODE_TOLERANCE * width)
        level = RacetrackLevel(
            kind="circuit" if closed else "sprint",
            width=int(sheet[0]),
            height=int(sheet[1]),
            order="rotating",
            shapes=(road,),
        )

        source = self.line.points_at(sketch.shares[: len(spread)])
        placement = Placement.matching(source, spread)
        distortion = np.std(as_complex(placement.apply(source) - spread)) / np.std(
            as_complex(spread)
        )
        return Drawing(_with_gates_at_start(level, road), self, placement, float(distortion))

    def _room(self, width: float) -> FloatArray:
        """Return the size of the box in which a road's centre line must stay."""
        return np.asarray(np.array(self.limit) - (width + 2 * _MARGIN))


def _turns_of(line: SourceLine) -> Iterator[tuple[float, FloatArray, float]]:
    """Yield each whole degree in radians, the line's extent when so turned, and how well it looks.

    Maps of circuits are usually compact, with straights along the grid, the start at the bottom,
    and north not far from up.
    """
    points = as_complex(line.points[::10]) / line.length
    headings = np.angle(np.diff(points))
    for angle in np.radians(np.arange(-180, 180)).tolist():
        turned = as_points(points * np.exp(1j * angle))
        extent = np.ptp(turned, axis=0) + 0.03  # with about a road's width
        on_grid = np.maximum(np.cos(4 * (headings + angle)), 0) ** 8
        bonus = 0.15 * on_grid.mean() + 0.05 * on_grid[:3].mean() - 0.02 * abs(angle)
        bonus += 0.03 if turned[0, 1] > turned[:, 1].mean() else 0
        yield angle, extent, (1 + bonus) / extent.prod() ** 0.2


def _with_gates_at_start(level: RacetrackLevel, road: Road) -> RacetrackLevel:
    """Place the gates, with the start line at the road's first node if it fits there.

    Left to itself, it would move to the best straight, which on a small track may be far away.
    """
    first, guide = road.nodes[0], lap_guide_of(level) if road.closed else None
    if guide and (line := gate_at(level, (first.x, first.y), along_grid=True)):
        before, after = guide.sample(np.array([-0.5, 0.5]) * first.width)[1]
        around = shapely.Point(first.x, first.y).buffer(first.width)
        at_crossing = around.intersection(guide.surface.area).area > 2.2 * first.width**2
        if before @ after > 0.8 and not at_crossing and guide.is_unavoidable(line):
            level = replace(level, start_line=line)
    return with_gates(level)
