"""Tables that are not simply x and y: heights, borders and cones."""

import numpy as np
import pytest
import shapely

from model.core.errors import Refused
from model.core.registry import game_named
from model.games.racetrack.geometry.surface import surface_of
from model.geometry.splines import vector_lengths
from tests.support.circuit_files import (
    cone_rows,
    csv,
    deviation_from_lap,
    import_with,
    is_anticlockwise,
    left_normals,
    resampled,
    winding_lap,
)
from tests.support.paths import TRICKY_IMPORTS

LAP = winding_lap()
X, Y = LAP.T
ONES, COUNT, HILLS = np.ones(len(LAP)), np.arange(len(LAP)), 20 * np.sin(X / 200)
INNER, OUTER = (LAP + side * 15 * left_normals(LAP) for side in (1, -1))
SMALL = resampled(LAP, 5) / 8
EGG = np.loadtxt(TRICKY_IMPORTS / "long-accel-column.csv", delimiter=",", skiprows=1)[:, :2]


@pytest.fixture
def read(tmp_path):
    return lambda rows, header="", **how: import_with(tmp_path / "a.csv", csv(rows, header), **how)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("xyz-y-is-up.txt", "column 1 as x and column 3 as y"),
        ("xyz-with-negative-z.txt", "column 1 as x and column 3 as y"),
        ("long-accel-column.csv", "column 1 (“x”) as x and column 2 (“y”) as y"),
    ],
)
def test_the_circuit_comes_from_the_right_columns_which_are_named(name, told):
    result = import_with(TRICKY_IMPORTS / name)
    assert deviation_from_lap(result.level, EGG) < 0.006 and told in result.notes[0]


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("", (X, Y, HILLS)),
        ("", (X, Y, HILLS + 900)),
        ("", (X, HILLS, Y)),
        ("", (COUNT, X, Y)),
        ("", (COUNT, X, HILLS, Y, 12 * ONES)),
        ("", (X, Y, HILLS, 12 * ONES)),
        ("x,y,z", (X, HILLS, Y)),
        ("x,y,z", (X, Y, HILLS)),
        ("posX,posZ", (X, Y)),
        ("vel_x,vel_y,pos_x,pos_y,tyre_temp_left", (Y, X, X, Y, HILLS)),
        ("lat_g,long_g,latency,x,y", (HILLS, HILLS, ONES, X, Y)),
    ],
    ids=range(11),
)
def test_heights_counts_and_telemetry_change_nothing(read, header, columns):
    result = read(np.column_stack(columns), header)
    assert result.level.shapes == read(LAP).level.shapes


def test_the_user_may_name_the_columns(read):
    rows = np.column_stack([Y, HILLS + 30, X, ONES, ONES])
    result = read(rows, columns="y, -, x")
    assert result.level.shapes == read(LAP).level.shapes and not result.notes
    for given, why in (("x,z", "cannot be 'z'"), ("x,x,y", "only one"), ("x", "need x and y")):
        with pytest.raises(Refused, match=why):
            read(rows, columns=given)


def test_a_refusal_says_how_the_columns_were_taken(read):
    with pytest.raises(Refused, match=r"not positive, taking .* column 4 as the width to the left"):
        read(np.column_stack([X, Y, HILLS, HILLS]))


def test_degrees_without_a_header_are_pointed_out(read):
    assert "look like degrees" in read(LAP / 100_000 + (7, 50)).notes[0]


def lies_between_its_marks(result, squares):
    marks = np.vstack([mark.points for mark in result.source if mark.is_used])
    away = shapely.distance(surface_of(result.level).area.boundary, shapely.points(marks))
    return away.max() < squares and len(surface_of(result.level).area.interiors) == 1


@pytest.mark.parametrize("name", ["two-borders-no-header.csv", "cones-left-and-right.csv"])
def test_one_road_lies_between_the_two_sides(name):
    result = import_with(TRICKY_IMPORTS / name)
    assert lies_between_its_marks(result, 1.3) and deviation_from_lap(result.level, EGG) < 0.02
    assert game_named("racetrack").check(result.level) == ()


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("", np.hstack([INNER, OUTER])),
        ("", np.hstack([LAP, OUTER, INNER])),
        ("left_x,left_y,right_x,right_y", np.hstack([INNER, np.roll(OUTER, 99, axis=0)[::-1]])),
        ("x_outer,x_inner,y_outer,y_inner", np.hstack([OUTER, INNER])[:, [0, 2, 1, 3]]),
        ("x,y", np.vstack([OUTER, INNER[::2]])),
    ],
    ids=range(5),
)
def test_two_borders_in_any_layout(read, header, rows):
    result = read(rows, header)
    assert lies_between_its_marks(result, 0.8) and deviation_from_lap(result.level, LAP) < 0.006
    assert is_anticlockwise(result.level)


NUMBERED = {"blue": 1, "yellow": 2, "big_orange": 4}
LISTS = {
    "tag,x,y,direction,x_variance": lambda kind, x, y: (kind, x, y, 0, 0.01),
    "": lambda kind, x, y: (kind, x, y, 0, 0.01, 0.01, 0),
    "x,y,color": lambda kind, x, y: (x, y, f"{kind}_cone".upper()),
    "cone_type,X,Y,Z,right,left": lambda k, x, y: (k, x, y, 0, k == "yellow", k == "blue"),
    "X,Y,right,left": lambda kind, x, y: (x, y, kind == "yellow", kind == "blue"),
    "Tipo,x,y": lambda kind, x, y: ({"blue": "azul", "yellow": "amarillo"}.get(kind, "?"), x, y),
    "x,y,colour": lambda kind, x, y: (x, y, NUMBERED[kind]),
}


@pytest.mark.parametrize("header", LISTS)
def test_cones_out_of_order_unequal_and_with_further_columns(read, header):
    result = read([LISTS[header](*cone) for cone in cone_rows(SMALL, 1)], header)
    assert lies_between_its_marks(result, 1.5) and deviation_from_lap(result.level, SMALL) < 0.006
    assert is_anticlockwise(result.level) == (header not in ("x,y,colour", "Tipo,x,y"))


@pytest.mark.parametrize(("direction", "anticlockwise"), [(0.8, True), (0.8 - np.pi, False)])
def test_the_car_gives_the_start_and_the_direction(read, direction, anticlockwise):
    rows = [(*cone, 0) for cone in cone_rows(SMALL, 2)] + [("car_start", *SMALL[0], direction)]
    result = read(rows, "tag,x,y,direction")
    (others,) = (mark.points for mark in result.source if not mark.is_used)
    assert is_anticlockwise(result.level) == anticlockwise
    assert vector_lengths(np.subtract(others, result.level.start_line.middle)).max() < 20


def test_cones_that_do_not_close_are_a_sprint(read):
    level = read([cone for cone in cone_rows(SMALL, 3) if cone[2] > 0], "tag,x,y").level
    assert level.kind == "sprint" and deviation_from_lap(level, SMALL[SMALL[:, 1] > 0]) < 0.03


def test_cones_that_line_no_road_are_refused(read):
    spots = np.random.default_rng(1).uniform(0, 99, (200, 2))
    with pytest.raises(Refused, match="do not lie along the two sides of one road"):
        read([(("blue", "yellow")[n % 2], *spot) for n, spot in enumerate(spots)], "tag,x,y")


@pytest.mark.parametrize("lap", [LAP, LAP * (1, 0.05)], ids=["round", "thin"])
def test_two_sectors_of_a_centre_line_are_no_cones(read, lap):
    rows = [(f"sector {n // 180}", x, y) for n, (x, y) in enumerate(lap)]
    assert read(rows, "part,x,y").level.shapes == read(lap).level.shapes


def test_a_broken_first_cone_is_not_taken_for_a_title(read):
    with pytest.raises(Refused, match="line 2: 'n/a' in column 2"):
        read([("blue", "n/a", 0), *cone_rows(SMALL, 1)], "tag,x,y")


def test_a_lap_with_a_coordinate_missing_is_refused(read):
    with pytest.raises(Refused, match="one straight line"):
        read(LAP * (1, 0))
