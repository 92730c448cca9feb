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

# How much of the track is too much to leave out.
_OF_ANY_BORDER = 1 / 3  # more than the other branch of a fork, or the spare width of bends
_OF_A_ROAD = 0.05  # far less, since unlike a fork's other branch it is of no use to anyone
_BY_JUMPS = 0.1  # more than a cut corner, which is what cutting is allowed for
_BORDER_SAMPLES, _ROAD_SAMPLES = 300, 100

Mask = NDArray[np.bool_]
_NO_ROAD = np.empty((0, 2)), np.empty(0), np.empty(0, bool)


class Skip(NamedTuple):
    share: float  # of the track
    place: Spot


def skipped_by(course: Course, lap: shapely.LineString) -> Skip | None:
    """The largest omission that is too large."""
    found = (_far_border(course.ground, lap), _far_road(course, lap), _jumped(course, lap))
    return max(filter(None, found), key=lambda skip: skip.share, default=None)


def _far(width: Floats | float) -> Floats | float:
    """The distance beyond which a lap does not come by a place, on a track of that width."""
    return 1.5 * width + 2


def _distances(lap: shapely.LineString, spots: Floats) -> Floats:
    return np.asarray(shapely.distance(lap, shapely.points(spots)))


def _mean_width(ground: Ground) -> float:
    return 2 * ground.area.area / ground.area.length


def _samples(ground: Ground, ring: Floats) -> tuple[Floats, Floats]:
    """Evenly spaced places on one of the ground's rings: how far along it, and where."""
    along = distances_along(ring)
    places = np.arange(0, along[-1], ground.area.length / _BORDER_SAMPLES, dtype=float)
    return places, interpolate(places, along, ring)


def _skip(share: float, most: float, spots: Floats, away: Floats) -> Skip | None:
    return Skip(share, tuple(spots[away.argmax()].tolist())) if share > most else None


def _far_border(ground: Ground, lap: shapely.LineString) -> Skip | None:
    """The border that the lap stays far from, for whatever reason."""
    spots = np.vstack([_samples(ground, ring)[1] for ring in ground.rings])
    away = _distances(lap, spots)
    return _skip(float(np.mean(away > _far(_mean_width(ground)))), _OF_ANY_BORDER, spots, away)


def _far_road(course: Course, lap: shapely.LineString) -> Skip | None:
    """The same for a road that has run into itself, leaving a dead end or a needless loop."""
    spots, widths, needed = _round_circuit(course) if course.gates else _along_sprint(course, lap)
    if not len(spots):
        return None
    away = _distances(lap, spots) * needed
    return _skip(float(np.mean(away > _far(widths))), _OF_A_ROAD, spots, away)


def _round_circuit(course: Course) -> tuple[Floats, Floats, Mask]:
    """Spots along the road, its width there, and which of them are on no branch of a fork."""
    if (guide := guide_of(course.level)) is None:
        return _NO_ROAD
    spots, headings, widths = guide.at(np.linspace(0, guide.length, _ROAD_SAMPLES, endpoint=False))
    chords = cast(guide.ground, spots, headings)
    needed = chords.rings[:, 0] == chords.rings[:, 1]
    if guide.follows_road:  # otherwise a large island might have been taken for an infield
        needed |= guide.single_branch(chords)
    return spots, widths, needed


def _along_sprint(course: Course, lap: shapely.LineString) -> tuple[Floats, Floats, Mask]:
    """The same from a sprint's start to its finish, if it is one road with nothing added."""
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
    """The stretches that the lap cuts off by jumping over the grass.

    They often lie so close to the rest of the track that little of them is far from the lap.
    """
    if course.level.cutting != "allowed":
        return None
    ground, guide = course.ground, guide_of(course.level) if course.gates else None
    jumps, far = list(_jumps(ground, lap)), _far(_mean_width(ground))
    lost_spots, lost_away = [np.empty((0, 2))], [np.empty(0)]
    for ring in guide.main_rings if guide else (0,):  # to jump an island leaves nothing out
        places, spots = _samples(ground, ground.rings[ring])
        cut_off = _cut_off(shapely.LineString(ground.rings[ring]), places, jumps)
        away = _distances(lap, spots)
        stretches = np.cumsum(cut_off != np.roll(cut_off, 1))
        stretches %= max(stretches[-1], 1)  # the last one goes on into the first
        lost = np.isin(stretches, stretches[cut_off & (away > far)])
        lost_spots.append(spots[lost])
        lost_away.append(away[lost])
    spots = np.vstack(lost_spots)
    share = min(2 * len(spots) / _BORDER_SAMPLES, 0.99)  # a stretch has a second border
    return _skip(share, _BY_JUMPS, spots, np.concatenate(lost_away))


def _jumps(ground: Ground, lap: shapely.LineString) -> Iterator[Floats]:
    """Where the lap leaves the track and where it comes back, for each flight over the grass."""
    moves = np.array([(a, b) for a, b in pairwise(lap.coords) if a != b]).reshape(-1, 2, 2)
    for start, end in moves[~ground.covers_each(moves)]:
        for flight in shapely.get_parts(shapely.LineString([start, end]) - ground.area):
            if not flight.is_empty:
                ends = shapely.get_coordinates(flight)[[0, -1]]
                yield ends[np.argsort(ends @ (end - start))]


def _cut_off(border: shapely.LineString, places: Floats, jumps: list[Floats]) -> Mask:
    """Which places on a border lie between the ends of a jump, by the shorter way round."""
    ends, whole = np.asarray(shapely.points(np.reshape(jumps, (-1, 2, 2)))), border.length
    ends = ends[shapely.dwithin(border, ends, 0.01).all(axis=1)]
    passes = np.zeros(len(places))
    for leaves, lands in shapely.line_locate_point(border, ends):
        onward = (lands - leaves + whole / 2) % whole - whole / 2
        # With a sign, so that a jump to the next stretch and another back again cancel out.
        passes += np.sign(onward) * ((places - leaves) * np.sign(onward) % whole < abs(onward))
    return np.asarray(passes != 0)
