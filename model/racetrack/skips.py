"""How much of a track the best lap leaves out, and where."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from model.figures import Spot
from model.racetrack.chords import cast
from model.racetrack.course import Course
from model.racetrack.ground import Ground
from model.racetrack.guide import guide_of, longest_road
from model.racetrack.outlines import outline
from model.racetrack.spline import Floats, centre_line, distances_along, interpolate

# The largest fractions of the track that a lap may leave out, by each of the three tests.
_OF_ANY_BORDER = 1 / 3  # more than the other branch of a fork, or the spare width of bends
_OF_A_ROAD = 0.05  # far less, since unlike a fork's other branch it is of no use to anyone
_BY_JUMPS = 0.1  # more than a cut corner, which is what cutting is allowed for
_BORDER_SAMPLES, _ROAD_SAMPLES = 300, 100

Mask = NDArray[np.bool_]
_NO_ROAD = np.empty((0, 2)), np.empty(0), np.empty(0, bool)


class Skip(NamedTuple):
    """A part of the track that the best lap leaves out."""

    share: float  # the fraction of the track
    place: Spot  # where it is furthest from the lap


def skipped_by(course: Course, lap: shapely.LineString) -> Skip | None:
    """Return the largest part that the lap leaves out, or None if none is over its limit."""
    found = (_far_border(course.ground, lap), _far_road(course, lap), _jumped(course, lap))
    return max(filter(None, found), key=lambda skip: skip.share, default=None)


def _far(width: Floats | float) -> Floats | float:
    """Return the distance beyond which a lap misses a position, on a track of that width."""
    return 1.5 * width + 2


def _distances(lap: shapely.LineString, positions: Floats) -> Floats:
    return np.asarray(shapely.distance(lap, shapely.points(positions)))


def _mean_width(surface: Ground) -> float:
    return 2 * surface.area.area / surface.area.length


def _samples(surface: Ground, ring: Floats) -> tuple[Floats, Floats]:
    """Return evenly spaced samples of a ring of the surface: (distances along it, positions)."""
    along = distances_along(ring)
    offsets = np.arange(0, along[-1], surface.area.length / _BORDER_SAMPLES, dtype=float)
    return offsets, interpolate(offsets, along, ring)


def _skip(share: float, limit: float, positions: Floats, from_lap: Floats) -> Skip | None:
    """Return a `Skip` at the position furthest from the lap, if `share` is over the limit."""
    return Skip(share, tuple(positions[from_lap.argmax()].tolist())) if share > limit else None


def _far_border(surface: Ground, lap: shapely.LineString) -> Skip | None:
    """Measure how much of the border the lap stays far from, for whatever reason."""
    positions = np.vstack([_samples(surface, ring)[1] for ring in surface.rings])
    from_lap = _distances(lap, positions)
    return _skip(
        float(np.mean(from_lap > _far(_mean_width(surface)))), _OF_ANY_BORDER, positions, from_lap
    )


def _far_road(course: Course, lap: shapely.LineString) -> Skip | None:
    """Measure how much of the road the lap stays far from, not counting the branches of forks.

    This finds a road that has run into itself, leaving a dead end or a needless loop.
    """
    positions, widths, needed = (
        _round_circuit(course) if course.gates else _along_sprint(course, lap)
    )
    if not len(positions):
        return None
    from_lap = _distances(lap, positions) * needed
    return _skip(float(np.mean(from_lap > _far(widths))), _OF_A_ROAD, positions, from_lap)


def _round_circuit(course: Course) -> tuple[Floats, Floats, Mask]:
    """Return positions along a circuit, its width at each, and which are on no branch of a fork."""
    if (guide := guide_of(course.level)) is None:
        return _NO_ROAD
    positions, headings, widths = guide.at(
        np.linspace(0, guide.length, _ROAD_SAMPLES, endpoint=False)
    )
    chords = cast(guide.ground, positions, headings)
    needed = chords.rings[:, 0] == chords.rings[:, 1]
    if guide.follows_road:  # otherwise a large island might have been taken for an infield
        needed |= guide.single_branch(chords)
    return positions, widths, needed


def _along_sprint(course: Course, lap: shapely.LineString) -> tuple[Floats, Floats, Mask]:
    """Like `_sample_circuit`, from a sprint's start to its finish. Empty unless it is one road."""
    road = longest_road(course.level, closed=False)
    if road is None or not outline(road).buffer(0.5).covers(course.ground.area):
        return _NO_ROAD
    line = centre_line(road)
    ends = shapely.points(shapely.get_coordinates(lap)[[0, -1]])
    first, last = np.asarray(shapely.line_locate_point(shapely.LineString(line.points), ends))
    table = np.column_stack([line.points, line.widths])
    rows = interpolate(np.linspace(first, last, _ROAD_SAMPLES), distances_along(line.points), table)
    return rows[:, :2], rows[:, 2], course.ground.holds_each(rows[:, :2])


def _jumped(course: Course, lap: shapely.LineString) -> Skip | None:
    """Measure the stretches that the lap cuts off by jumping over the grass.

    They often lie so close to the rest of the track that little of them is far from the lap.
    """
    if course.level.cutting != "allowed":
        return None
    surface, guide = course.ground, guide_of(course.level) if course.gates else None
    jumps, far = list(_jumps(surface, lap)), _far(_mean_width(surface))
    lost_positions, lost_from_lap = [np.empty((0, 2))], [np.empty(0)]
    for ring in guide.main_rings if guide else (0,):  # to jump an island leaves nothing out
        offsets, positions = _samples(surface, surface.rings[ring])
        cut_off = _cut_off(shapely.LineString(surface.rings[ring]), offsets, jumps)
        from_lap = _distances(lap, positions)
        stretches = np.cumsum(cut_off != np.roll(cut_off, 1))
        stretches %= max(stretches[-1], 1)  # the last one goes on into the first
        lost = np.isin(stretches, stretches[cut_off & (from_lap > far)])
        lost_positions.append(positions[lost])
        lost_from_lap.append(from_lap[lost])
    positions = np.vstack(lost_positions)
    share = min(2 * len(positions) / _BORDER_SAMPLES, 0.99)  # a stretch has a second border
    return _skip(share, _BY_JUMPS, positions, np.concatenate(lost_from_lap))


def _jumps(surface: Ground, lap: shapely.LineString) -> Iterator[Floats]:
    """Yield where the lap leaves the track and where it lands, for each jump over the grass."""
    moves = np.array([(a, b) for a, b in pairwise(lap.coords) if a != b]).reshape(-1, 2, 2)
    for start, end in moves[~surface.covers_each(moves)]:
        for flight in shapely.get_parts(shapely.LineString([start, end]) - surface.area):
            if not flight.is_empty:
                ends = shapely.get_coordinates(flight)[[0, -1]]
                yield ends[np.argsort(ends @ (end - start))]


def _cut_off(border: shapely.LineString, offsets: Floats, jumps: list[Floats]) -> Mask:
    """Return which distances along a border lie between a jump's ends, by the shorter way round."""
    ends, perimeter = np.asarray(shapely.points(np.reshape(jumps, (-1, 2, 2)))), border.length
    ends = ends[shapely.dwithin(border, ends, 0.01).all(axis=1)]
    passes = np.zeros(len(offsets))
    for leaves, lands in shapely.line_locate_point(border, ends):
        onward = (lands - leaves + perimeter / 2) % perimeter - perimeter / 2
        # With a sign, so that a jump to the next stretch and another back again cancel out.
        passes += np.sign(onward) * ((offsets - leaves) * np.sign(onward) % perimeter < abs(onward))
    return np.asarray(passes != 0)
