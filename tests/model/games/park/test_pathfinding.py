import math
from itertools import pairwise

import numpy as np
import pytest
import shapely

from model.games.park.ground import ground_pieces
from model.games.park.level import Area, ParkLevel
from tests.support.park_levels import box


def plain_length(ground, start, end):
    """Floyd and Warshall over every corner, with no filter and no cache."""
    points = np.vstack([start, end, shapely.get_coordinates(ground)])
    i, j = np.triu_indices(len(points), 1)
    lines = shapely.linestrings(np.stack([points[i], points[j]], axis=1))
    lengths = shapely.length(lines)
    far = np.full((len(points), len(points)), math.inf)
    far[i, j] = far[j, i] = np.where((lengths == 0) | ground.covers(lines), lengths, math.inf)
    for via in range(len(points)):
        far = np.minimum(far, far[:, via, None] + far[via])
    return far[0, 1]


@pytest.mark.parametrize("seed", range(12))
def test_routes_are_as_short_as_a_plain_search_finds(seed):
    random, areas = np.random.default_rng(seed), [box("lawn", 0, 0, 30, 20)]
    for x, y, w, h in random.integers((-2, -2, 1, 1), (28, 18, 8, 9), (6, 4)).tolist():
        areas.append(box("building", x, y, x + w, y + h))
    areas.append(Area("trees", tuple(map(tuple, random.integers(0, 20, (4, 2)).tolist()))))
    areas.append(Area("pond", ((20, 5), (26, 14)), oval=True))
    ways = ground_pieces(ParkLevel(areas=tuple(areas)))[0]
    spots = [
        spot
        for spot in map(tuple, random.integers(0, (31, 21), (30, 2)).tolist())
        if ways.contains([spot])[0]
    ]
    roomy = ways.ground.buffer(1e-5)
    for start, end in pairwise(spots[:5]):
        length, route = ways.shortest_route(start, end)
        assert length == pytest.approx(plain_length(ways.ground, start, end))
        assert length == pytest.approx(sum(math.dist(*leg) for leg in pairwise(route)))
        assert (route[0], route[-1]) == (start, end) and roomy.covers(shapely.LineString(route))


def test_later_areas_cover_earlier_ones():
    lawn, river, bridge = (
        box("lawn", 0, 0, 30, 20),
        box("pond", 10, -1, 14, 21),
        box("paving", 9, 2, 15, 4),
    )
    assert [
        len(ground_pieces(ParkLevel(areas=areas)))
        for areas in ((lawn, river), (lawn, river, bridge), (river, lawn))
    ] == [2, 1, 1]
    assert ground_pieces(ParkLevel(areas=(lawn, river, bridge)))[0].shortest_route((5, 9), (20, 9))[
        1
    ][1:3] == (
        (10, 4),
        (14, 4),
    )
