import numpy as np
import pytest
import shapely

from model.core.progress import no_progress
from model.games.racetrack.redraw.bends import sketch_line
from model.games.racetrack.redraw.cholesky import solve_symmetric
from model.games.racetrack.redraw.source_line import SourceLine, find_crossings
from model.games.racetrack.redraw.spreading import spread_out
from tests.support.circuit_files import figure_of_eight

ANYWHERE = np.array([1000.0, 1000.0])


def ring(points):
    return SourceLine.along(np.array([*points, points[0]], float), closed=True)


def redrawn(line, length, box=ANYWHERE):
    sketch = sketch_line(line.placed(0, length), line.closed, width=4)
    return spread_out(sketch, 6, np.array(box, float), no_progress)


def test_a_chicane_is_enlarged_and_a_slight_kink_is_smoothed_away():
    corners = [(0, 0), (60, 0), (70, 1), (140, 1), (141, 3), (200, 3)]
    line = SourceLine.along(np.array(corners, float), closed=False)
    x, y = np.cumsum(sketch_line(line.placed(0, 200), False, width=4).steps, axis=0).T
    assert np.ptp(y[x < 120]) < 0.05
    assert y[-1] > 5  # more than the road's width, from 2


def test_a_road_too_wide_for_all_the_bends_keeps_the_largest():
    x = np.linspace(0, 100, 1000)
    y = 1.2 * np.sin(1.2 * x) + 30 * np.exp(-(((x - 50) / 8) ** 2))
    line = SourceLine.along(np.column_stack([x, y]), closed=False)

    def bends_and_height(width):
        steps = sketch_line(line.placed(0, line.length), False, width).steps
        turns = np.diff(np.arctan2(steps[:, 1], steps[:, 0]))
        sides = np.sign(turns[np.abs(turns) > 0.01])
        return np.count_nonzero(np.diff(sides)), np.ptp(np.cumsum(steps[:, 1]))

    (narrow, _), (wide, height) = bends_and_height(0.5), bends_and_height(6)
    assert wide < narrow / 2 and height > 25


def test_straights_that_all_but_touch_are_pushed_apart_inside_the_box():
    points = redrawn(
        ring([(0, 0), (100, 0), (100, 30), (70, 30), (70, 0.5), (0, 0.5)]), 260, (90, 30)
    )
    assert (np.abs(points) < (45.2, 15.2)).all()
    across = shapely.LinearRing(points) & shapely.LineString([(-20, -50), (-20, 50)])
    assert np.ptp(shapely.get_coordinates(across)[:, 1]) == pytest.approx(6, abs=0.3)


def test_a_shallow_crossing_is_kept_and_opened():
    points = redrawn(ring(figure_of_eight() * (1, 0.2)), 260)
    (crossing,) = find_crossings(closed := np.vstack([points, points[0]])).astype(int)
    one, other = np.diff(closed, axis=0)[crossing] @ (1, 1j)
    assert 45 < abs(np.angle(one / other, deg=True)) < 135  # from 20° off parallel


def test_the_two_ways_along_one_street_do_not_count_as_crossing():
    x = np.linspace(0, 600, 120)
    out, back = np.column_stack([x, np.sin(x / 40)]), np.column_stack([x, np.cos(x / 50)])[::-1]
    lap = np.vstack([out, [(700, 90), (700, -90)], back, [(-90, -80), (-90, 80)]])
    assert len(find_crossings(lap)) > 2 and not len(find_crossings(ring(lap).points))


def test_the_equations_are_solved_as_numpy_solves_them():
    rng = np.random.default_rng(1)
    factors = rng.normal(size=(40, 40)) * (rng.random((40, 40)) < 0.05)
    matrix, right_side = factors @ factors.T + np.eye(40), rng.normal(size=40)
    assert solve_symmetric(matrix, right_side) == pytest.approx(np.linalg.solve(matrix, right_side))
