import math

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.geometry.surface import PRECISION, surface_of
from model.games.racetrack.level import Ellipse, Node, Polygon, RacetrackLevel, Road
from model.geometry.fitting import nodes_from_stroke
from model.geometry.splines import spline_through
from tests.support.racetrack_levels import LOOP, box, road

spots = st.tuples(st.integers(0, 40), st.integers(0, 40))


def area(*shapes):
    return surface_of(RacetrackLevel(shapes=shapes)).area


def test_a_road_goes_through_its_nodes_at_their_widths():
    straight = Road((Node(10, 20, 4), Node(30, 20, 10), Node(50, 20, 2)))
    for x, width in ((10, 4), (30, 10), (50, 2)):
        across = outline(straight).intersection(shapely.LineString([(x, 0), (x, 40)]))
        assert across.length == pytest.approx(width, abs=0.01)


def test_four_nodes_make_a_circle_and_three_in_a_row_a_straight():
    circle = centre_line(road([(30, 20), (20, 30), (10, 20), (20, 10)])).points
    assert np.hypot(*(circle - 20).T) == pytest.approx(10, abs=0.01)
    line = centre_line(road([(10, 30), (20, 30), (30, 30), (40, 20), (20, 5)]))
    assert line.points[line.params <= 2, 1] == pytest.approx(30)


@settings(max_examples=150)
@given(st.lists(spots, min_size=2, max_size=7), st.sampled_from([1.0, 4.0, 12.0]), st.booleans())
def test_any_road_covers_what_a_round_pen_would(nodes, width, closed):
    drawn = road(nodes, width, closed)
    points, band = centre_line(drawn).points, outline(drawn)
    pieces = shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1))
    least, most = (
        shapely.union_all(shapely.buffer(pieces, r)) for r in (0.47 * width, 0.53 * width + 0.1)
    )
    assert band.is_valid
    assert least.difference(band).area < 0.05
    assert band.difference(most).area < 0.05


def test_shapes_add_and_cut_in_their_order():
    assert area(box(0, 0, 10, 10), box(2, 2, 8, 8, cut=True)).area == 64
    assert area(box(2, 2, 8, 8, cut=True), box(0, 0, 10, 10)).area == 100
    assert area(box(0, 0, 10, 10), box(2, 2, 8, 8, cut=True), box(4, 0, 6, 10)).area == 76
    assert area(Ellipse(((30, 20), (10, 10)))).area == pytest.approx(math.pi * 50, rel=0.002)


def test_a_crossed_polygon_keeps_both_lobes():
    assert area(Polygon(((0, 0), (10, 10), (10, 0), (0, 10)))).area == 50


def test_slivers_are_dropped():
    mended = area(box(0, 0, 10, 10), box(5, 5, 5.01, 7, cut=True), box(20, 0, 20.01, 2))
    assert mended.equals(shapely.box(0, 0, 10, 10))


def test_corners_lie_on_the_grain():
    assert not (shapely.get_coordinates(area(road(LOOP))) % PRECISION).any()


def test_a_shaky_stroke_becomes_a_smooth_road_of_few_nodes():
    angles = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    radii = 20 + 0.3 * np.sin(angles * 53)
    fitted = nodes_from_stroke(
        np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None], 5, True
    )
    assert len(fitted) <= 8
    assert np.hypot(*spline_through(fitted, True).points.T) == pytest.approx(20, abs=0.7)
