"""Racing circuits for the importers' tests, and untidy map, GPS and survey files of them.

A lap is an array of points in metres, with y up. Its first point is not repeated at its end.
"""

import json
import math
from itertools import pairwise

import numpy as np
import shapely

from model.files.import_registry import import_file, require_importer
from model.games.racetrack.geometry.centre_line import centre_line
from model.geometry.splines import distances_along, interpolate, vector_lengths


def import_with(path, content=None, **options):
    """Import a file with these options, first writing `content` to it as text or JSON if given."""
    if content is not None:
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return import_file(path, require_importer(path).options(**options))


def winding_lap(count=360):
    """Return a lap of about 4 km, anticlockwise, with bends both ways."""
    angles = np.arange(count) * math.tau / count
    radii = 500 + 120 * np.sin(3 * angles) + 70 * np.cos(5 * angles + 1)
    return np.column_stack([1.3 * radii * np.cos(angles), radii * np.sin(angles)])


def figure_of_eight(count=360):
    """Return a lap that passes through (0, 0) twice."""
    angles = (np.arange(count) + count // 8) * math.tau / count
    return np.column_stack([700 * np.sin(angles), 300 * np.sin(2 * angles)]).round(6)


def resampled(lap, step):
    """Return the lap with its points about `step` metres apart."""
    ring = np.vstack([lap, lap[0]])
    along = distances_along(ring)
    return interpolate(
        np.linspace(0, along[-1], round(along[-1] / step), endpoint=False), along, ring
    )


def left_normals(lap):
    """Return the unit vector that points to the left at each point of the lap."""
    ahead = np.roll(lap, -1, axis=0) - np.roll(lap, 1, axis=0)
    return ahead[:, ::-1] * (-1, 1) / vector_lengths(ahead)[:, None]


def in_degrees(points, north=50):
    """Return the points as longitudes and latitudes, with (0, 0) at 7° east and `north`° north."""
    metres = (111_320 * math.cos(math.radians(north)) * 1.002, 111_230)
    return (np.asarray(points) / metres + (7, north)).round(7).tolist()


def side_lane(lap, first, last, offset):
    """Return a lane that leaves the lap at point `first` and rejoins it at point `last`.

    In between it runs `offset` metres to the left.
    """
    numbers = np.arange(first, last + 1) % len(lap)
    along = distances_along(lap[numbers])
    ramps = np.clip(np.minimum(along, along[-1] - along) / 90, 0, 1)
    return (
        lap[numbers]
        + left_normals(lap)[numbers] * (offset * ramps * ramps * (3 - 2 * ramps))[:, None]
    )


def link_road(lap, first, last):
    """Return a short cut from point `first` to point `last`, which leaves and joins smoothly."""
    start, end = lap[first], lap[last]
    pull = math.dist(start, end) / 3
    out, into = (lap[(n + 1) % len(lap)] - lap[n] for n in (first, last))
    handles = start + pull * out / vector_lengths(out), end - pull * into / vector_lengths(into)
    t = np.linspace(0, 1, 30)[:, None]
    return (
        (1 - t) ** 3 * start
        + 3 * t * (1 - t) * ((1 - t) * handles[0] + t * handles[1])
        + t**3 * end
    )


def mapped_lines(lap, seed, tagged=False, gap=False, pit=True):
    """Return the circuit as a map has it: a shuffled list of (points, tags).

    The lines are the lap in pieces, a pit lane, a short cut, side roads and a kart track.
    """
    rng, count = np.random.default_rng(seed), len(lap)
    ring, cuts = np.vstack([lap, lap[0]]), sorted({0, count, *rng.integers(0, count, 30).tolist()})
    lines = [(ring[a : b + 1], {}) for a, b in pairwise(cuts)]
    if gap:
        number = max(range(len(lines)), key=lambda n: len(lines[n][0]))
        lines[number] = lines[number][0][:-3], {}
    if pit:
        lane = side_lane(lap, -count // 16, count // 18, rng.choice([-22, 22]))
        lines.append((lane, {"name": "Pit Lane"} if tagged else {}))
    first = int(rng.integers(count // 6, count // 2))
    lines.append((link_road(lap, first, first + count // 3), {}))
    for number in rng.integers(0, count, 6):
        away = left_normals(lap)[number] * rng.choice([-60, 60]) + rng.normal(0, 25, 2)
        lines.append((np.array([lap[number], lap[number] + away]), {}))
    kart = winding_lap(40) / 9 + lap.max(axis=0) + 80
    lines.append((np.vstack([kart, kart[0]]), {}))
    if tagged:
        lines = [(line, tags | {"highway": "raceway", "oneway": "yes"}) for line, tags in lines]
    else:
        lines = [(line[:: rng.choice([1, -1])], tags) for line, tags in lines]
    return [lines[n] for n in rng.permutation(len(lines))]


def geojson(lines):
    """Return a GeoJSON FeatureCollection of a list of (points, tags)."""
    features = [
        {
            "type": "Feature",
            "properties": tags,
            "geometry": {"type": "LineString", "coordinates": in_degrees(line)},
        }
        for line, tags in lines
    ]
    return {"type": "FeatureCollection", "features": features}


def gpx(*segments):
    """Return the text of a GPX file with one track segment for each list of points."""
    fixes = ("".join(f'<trkpt lat="{y}" lon="{x}"/>' for x, y in in_degrees(s)) for s in segments)
    body = "".join(f"<trkseg>{each}</trkseg>" for each in fixes)
    return f'<gpx xmlns="http://www.topografix.com/GPX/1/1"><trk>{body}</trk></gpx>'


def gps_session(lap, seed, laps=3.4, step=8, noise=1.5):
    """Return a noisy GPS log: a wait in the paddock, the drive out, some laps, and one wild fix."""
    rng, lap = np.random.default_rng(seed), resampled(lap, step)
    paddock = lap[0] + left_normals(lap)[0] * -90
    drive = [[paddock] * 60, np.linspace(paddock, lap[0], 20)]
    points = np.vstack([*drive, np.resize(lap, (round(laps * len(lap)), 2))])
    points = points + rng.normal(0, noise, points.shape)
    points[len(points) // 3] += 900
    return points


def cone_rows(lap, seed, half_width=2.0):
    """Return shuffled rows of (kind, x, y), with more cones on one side and some missing."""
    rng, rows = np.random.default_rng(seed), []
    for kind, side, step in (("blue", 1, 4.5), ("yellow", -1, 3.2)):
        positions = resampled(lap + side * half_width * left_normals(lap), step)
        rows += [(kind, x, y) for x, y in positions[1:] if rng.random() > 0.05]
        rows.append(("big_orange", *positions[0]))
    return [rows[n] for n in rng.permutation(len(rows))]


def csv(rows, header=""):
    lines = (",".join(c if isinstance(c, str) else f"{c:.7f}" for c in row) for row in rows)
    return "\n".join([header, *lines]).lstrip()


def deviation_from_lap(level, lap):
    """Return how far the level's road strays from the lap, as a share of the lap's size."""

    def unit(points):
        low, high = points.min(axis=0), points.max(axis=0)
        return shapely.LineString((points - (low + high) / 2) / (high - low).max())

    (road,) = level.shapes
    wanted = np.vstack([lap, lap[0]]) if road.closed else lap
    return shapely.hausdorff_distance(unit(centre_line(road).points * (1, -1)), unit(wanted))


def is_anticlockwise(level):
    return not shapely.is_ccw(shapely.LinearRing(centre_line(level.shapes[0]).points))
