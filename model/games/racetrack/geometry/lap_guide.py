"""The lap guide: a line round a circuit, which tells direction and where laps must pass."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.chords import Chords, cast_chords
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.geometry.surface import TrackSurface, surface_of
from model.games.racetrack.level import Gate, RacetrackLevel, Road, track_shapes
from model.geometry.polygons import Position
from model.geometry.splines import FloatArray, distances_along, interpolate, vector_lengths


@dataclass(frozen=True)
class LapGuide:
    """A closed line of samples along the track, addressed by distance from its first sample."""

    surface: TrackSurface
    points: FloatArray
    headings: FloatArray
    widths: FloatArray
    main_rings: tuple[int, ...]
    """The indices of the outer border and the infields, but not of islands within a fork."""
    follows_road: bool = False  # it is a road's centre line, not estimated from the borders

    @cached_property
    def distances(self) -> FloatArray:
        """The distance of each sample from the first, along the guide."""
        return distances_along(self.points)

    @cached_property
    def _line(self) -> shapely.LineString:
        return shapely.LineString(self.points)

    @property
    def length(self) -> float:
        return float(self.distances[-1])

    def sample(self, distances: FloatArray) -> tuple[FloatArray, FloatArray, FloatArray]:
        """Return the points, unit headings and track widths at these distances along the guide."""
        table = np.column_stack([self.points, self.headings, self.widths])
        rows = interpolate(distances % self.length, self.distances, table)
        headings = rows[:, 2:4] / np.maximum(vector_lengths(rows[:, 2:4]), 1e-9)[:, None]
        return rows[:, :2], headings, rows[:, 4]

    def distance_along(self, position: Position) -> float:
        """Return the distance along the guide of its nearest point to the position."""
        return float(self._line.project(shapely.Point(position)))

    def heading_near(self, position: Position) -> Position:
        """Return the guide's unit heading at its nearest point to the position."""
        x, y = self.sample(np.array([self.distance_along(position)]))[1][0]
        return float(x), float(y)

    def direction_of(self, gate: Gate) -> int:
        """Return 1 if the gate faces the way that the guide runs, else -1."""
        return 1 if np.dot(self.heading_near(gate.middle), gate.forward) >= 0 else -1

    def are_unavoidable(self, chords: Chords) -> NDArray[np.bool_]:
        """Return which chords join two main rings, so that no lap can go round them."""
        differ: NDArray[np.bool_] = chords.rings[:, 0] != chords.rings[:, 1]
        return chords.is_valid & differ & np.isin(chords.rings, self.main_rings).all(axis=1)

    def is_unavoidable(self, gate: Gate) -> bool:
        """Return whether every lap must cross the gate: it is not on one branch of a fork."""
        chords = cast_chords(self.surface, np.array([gate.middle]), np.array([gate.forward]))
        return bool(self.are_unavoidable(chords)[0])


def longest_road(level: RacetrackLevel, closed: bool) -> Road | None:
    """Return the longest closed, or open, road that is not a cut-out; None if there is none."""
    drawn = (shape for shape in track_shapes(level) if isinstance(shape, Road) and not shape.cut)
    roads = [road for road in drawn if road.closed == closed]
    return max(roads, key=lambda r: distances_along(centre_line(r).points)[-1], default=None)


def lap_guide_of(level: RacetrackLevel) -> LapGuide | None:
    """Return the level's lap guide, or None if the track has no closed loop."""
    return _cached_guide(surface_of(level), longest_road(level, closed=True))


@lru_cache(maxsize=8)
def _cached_guide(surface: TrackSurface, road: Road | None) -> LapGuide | None:
    part = next((part for part in surface.parts if part.interiors), None)
    if part is None:
        return None
    shell = sum(1 + len(other.interiors) for other in surface.parts[: surface.parts.index(part)])
    holes = {shell + 1 + n: shapely.Polygon(ring) for n, ring in enumerate(part.interiors)}
    guide = _guide_along_road(surface, road, shell, holes) if road else None
    return guide or _guide_around_infields(surface, shell, holes)


def _guide_along_road(
    surface: TrackSurface, road: Road, shell: int, holes: dict[int, shapely.Polygon]
) -> LapGuide | None:
    """Return a guide along the road's centre line, or None if the road is not the track's loop.

    `shell` is the index of the outer border's ring, and `holes` are keyed by their rings' indices.
    """
    line = centre_line(road)
    if (
        surface.contains_each(line.points).mean() < 0.7
    ):  # most of it was cut away or is off the sheet
        return None
    main = [shell]
    for band in shapely.get_parts(outline(road)):
        for infield in map(shapely.Polygon, band.interiors):
            inside = [n for n, hole in holes.items() if infield.covers(hole.point_on_surface())]
            if inside:
                main.append(max(inside, key=lambda ring: holes[ring].area))
    if len(main) == 1:
        return None
    return LapGuide(
        surface, line.points, line.headings, line.widths, tuple(main), follows_road=True
    )


def _guide_around_infields(
    surface: TrackSurface, shell: int, holes: dict[int, shapely.Polygon]
) -> LapGuide:
    """Return a guide halfway between the outer border and the large holes."""
    largest = max(hole.area for hole in holes.values())
    infields = {ring: hole for ring, hole in holes.items() if hole.area >= 0.4 * largest}
    border = surface.rings[shell]
    along = distances_along(border)
    outer = interpolate(np.linspace(0, along[-1], 200, endpoint=False), along, border)
    spokes = shapely.shortest_line(shapely.points(outer), shapely.union_all([*infields.values()]))
    inner = shapely.get_coordinates(spokes)[1::2]
    # A spoke over grass starts on some side arm of the track, which laps need not visit.
    on_track = surface.covers_lines(
        np.stack([outer * 0.99 + inner * 0.01, (outer + inner) / 2], axis=1)
    )
    order = np.flatnonzero(on_track) if on_track.sum() > 2 else np.arange(len(on_track))
    # The guide begins at the bottom in the middle, where a start line is looked for.
    bottom = ((border[:, 0].min() + border[:, 0].max()) / 2, border[:, 1].max())
    order = np.roll(order, -vector_lengths(outer[order] - bottom).argmin())
    order = np.append(order, order[0])
    across = (inner - outer)[order]
    widths = np.maximum(vector_lengths(across), 1e-9)
    headings = across[:, ::-1] * (1, -1) / widths[:, None]
    return LapGuide(surface, (outer + inner)[order] / 2, headings, widths, (shell, *infields))
