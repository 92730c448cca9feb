"""How much of a track the best lap leaves out, and where."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from model.games.racetrack.course import Course
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.chords import cast_chords
from model.games.racetrack.geometry.lap_guide import lap_guide_of, longest_road
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.geometry.surface import TrackSurface
from model.geometry.polygons import Position
from model.geometry.splines import FloatArray, distances_along, interpolate

# The largest fractions of the track that a lap may leave out, by each of the three tests.
_MAX_BORDER_SKIPPED = 1 / 3  # more than the other branch of a fork, or the spare width of bends
_MAX_ROAD_SKIPPED = 0.05  # far less, since unlike a fork's other branch it is of no use to anyone
_MAX_JUMPED = 0.1  # more than a cut corner, which is what cutting is allowed for
_BORDER_SAMPLES, _ROAD_SAMPLES = 300, 100

Mask = NDArray[np.bool_]
_NO_ROAD = np.empty((0, 2)), np.empty(0), np.empty(0, bool)


class Skip(NamedTuple):
    """A part of the track that the best lap leaves out."""

    share: float  # the fraction of the track
    position: Position  # where it is furthest from the lap


def find_skip(course: Course, lap: shapely.LineString) -> Skip | None:
    """Return the largest part that the lap leaves out, or None if none is over its limit."""
    found = (
        _skipped_border(course.surface, lap),
        _skipped_road(course, lap),
        _skipped_by_jumps(course, lap),
    )
    return max(filter(None, found), key=lambda skip: skip.share, default=None)


def _far_threshold(width: FloatArray | float) -> FloatArray | float:
    """Return the distance beyond which a lap misses a position, on a track of that width."""
    return 1.5 * width + 2


def _distances_to_lap(lap: shapely.LineString, positions: FloatArray) -> FloatArray:
    return np.asarray(shapely.distance(lap, shapely.points(positions)))


def _mean_width(surface: TrackSurface) -> float:
    return 2 * surface.area.area / surface.area.length


def _sample_ring(surface: TrackSurface, ring: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return evenly spaced samples of a ring of the surface: (distances along it, positions)."""
    along = distances_along(ring)
    offsets = np.arange(0, along[-1], surface.area.length / _BORDER_SAMPLES, dtype=float)
    return offsets, interpolate(offsets, along, ring)


def _skip_if_over(
    share: float, limit: float, positions: FloatArray, from_lap: FloatArray
) -> Skip | None:
    """Return a `Skip` at the position furthest from the lap, if `share` is over the limit."""
    return Skip(share, tuple(positions[from_lap.argmax()].tolist())) if share > limit else None


def _skipped_border(surface: TrackSurface, lap: shapely.LineString) -> Skip | None:
    """Measure how much of the border the lap stays far from, for whatever reason."""
    positions = np.vstack([_sample_ring(surface, ring)[1] for ring in surface.rings])
    from_lap = _distances_to_lap(lap, positions)
    return _skip_if_over(
        float(np.mean(from_lap > _far_threshold(_mean_width(surface)))),
        _MAX_BORDER_SKIPPED,
        positions,
        from_lap,
    )


def _skipped_road(course: Course, lap: shapely.LineString) -> Skip | None:
    """Measure how much of the road the lap stays far from, not counting the branches of forks.

    This finds a road that has run into itself, leaving a dead end or a needless loop.
    """
    positions, widths, needed = (
        _sample_circuit(course) if course.is_circuit else _sample_sprint(course, lap)
    )
    if not len(positions):
        return None
    from_lap = _distances_to_lap(lap, positions) * needed
    return _skip_if_over(
        float(np.mean(from_lap > _far_threshold(widths))), _MAX_ROAD_SKIPPED, positions, from_lap
    )


def _sample_circuit(course: Course) -> tuple[FloatArray, FloatArray, Mask]:
    """Return positions along a circuit, its width at each, and which are on no branch of a fork."""
    if (guide := lap_guide_of(course.level)) is None:
        return _NO_ROAD
    positions, headings, widths = guide.sample(
        np.linspace(0, guide.length, _ROAD_SAMPLES, endpoint=False)
    )
    chords = cast_chords(guide.surface, positions, headings)
    needed = chords.rings[:, 0] == chords.rings[:, 1]
    if guide.follows_road:  # otherwise a large island might have been taken for an infield
        needed |= guide.are_unavoidable(chords)
    return positions, widths, needed


def _sample_sprint(course: Course, lap: shapely.LineString) -> tuple[FloatArray, FloatArray, Mask]:
    """Like `_sample_circuit`, from a sprint's start to its finish. Empty unless it is one road."""
    road = longest_road(course.level, closed=False)
    if road is None or not outline(road).buffer(0.5).covers(course.surface.area):
        return _NO_ROAD
    line = centre_line(road)
    ends = shapely.points(shapely.get_coordinates(lap)[[0, -1]])
    first, last = np.asarray(shapely.line_locate_point(shapely.LineString(line.points), ends))
    table = np.column_stack([line.points, line.widths])
    rows = interpolate(np.linspace(first, last, _ROAD_SAMPLES), distances_along(line.points), table)
    return rows[:, :2], rows[:, 2], course.surface.contains_each(rows[:, :2])


def _skipped_by_jumps(course: Course, lap: shapely.LineString) -> Skip | None:
    """Measure the stretches that the lap cuts off by jumping over the grass.

    They often lie so close to the rest of the track that little of them is far from the lap.
    """
    if course.level.cutting != "allowed":
        return None
    surface, guide = course.surface, lap_guide_of(course.level) if course.is_circuit else None
    jumps, far = list(_find_jumps(surface, lap)), _far_threshold(_mean_width(surface))
    lost_positions, lost_from_lap = [np.empty((0, 2))], [np.empty(0)]
    for ring in guide.main_rings if guide else (0,):  # to jump an island leaves nothing out
        offsets, positions = _sample_ring(surface, surface.rings[ring])
        cut_off = _cut_off_mask(shapely.LineString(surface.rings[ring]), offsets, jumps)
        from_lap = _distances_to_lap(lap, positions)
        stretches = np.cumsum(cut_off != np.roll(cut_off, 1))
        stretches %= max(stretches[-1], 1)  # the last one goes on into the first
        lost = np.isin(stretches, stretches[cut_off & (from_lap > far)])
        lost_positions.append(positions[lost])
        lost_from_lap.append(from_lap[lost])
    positions = np.vstack(lost_positions)
    share = min(2 * len(positions) / _BORDER_SAMPLES, 0.99)  # a stretch has a second border
    return _skip_if_over(share, _MAX_JUMPED, positions, np.concatenate(lost_from_lap))


def _find_jumps(surface: TrackSurface, lap: shapely.LineString) -> Iterator[FloatArray]:
    """Yield where the lap leaves the track and where it lands, for each jump over the grass."""
    moves = np.array([(a, b) for a, b in pairwise(lap.coords) if a != b]).reshape(-1, 2, 2)
    for start, end in moves[~surface.covers_lines(moves)]:
        for flight in shapely.get_parts(shapely.LineString([start, end]) - surface.area):
            if not flight.is_empty:
                ends = shapely.get_coordinates(flight)[[0, -1]]
                yield ends[np.argsort(ends @ (end - start))]


def _cut_off_mask(border: shapely.LineString, offsets: FloatArray, jumps: list[FloatArray]) -> Mask:
    """Return which distances along a border lie between a jump's ends, by the shorter way round."""
    ends, perimeter = np.asarray(shapely.points(np.reshape(jumps, (-1, 2, 2)))), border.length
    ends = ends[shapely.dwithin(border, ends, 0.01).all(axis=1)]
    passes = np.zeros(len(offsets))
    for leaves, lands in shapely.line_locate_point(border, ends):
        onward = (lands - leaves + perimeter / 2) % perimeter - perimeter / 2
        # With a sign, so that a jump to the next stretch and another back again cancel out.
        passes += np.sign(onward) * ((offsets - leaves) * np.sign(onward) % perimeter < abs(onward))
    return np.asarray(passes != 0)
