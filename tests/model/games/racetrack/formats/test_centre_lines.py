import numpy as np
import pytest
import shapely

from model.core.errors import Refused
from model.games.racetrack.formats.options import TableOptions
from model.games.racetrack.formats.tables import read_table_of_points
from model.games.racetrack.game import RacetrackGame
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.surface import surface_of
from model.geometry.splines import vector_lengths
from tests.support.racetrack_levels import csv_text, egg_shaped_rows

REAL = ["IMS", "Monza", "Norisring", "Silverstone", "Spa", "Spielberg", "Suzuka", "Zandvoort"]


def read_centre_line(path, options):
    return read_table_of_points(path, options).level


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "Egg.csv").write_text(text, encoding="utf-8")
        return read_centre_line(tmp_path / "Egg.csv", TableOptions(**options))

    return read


def mean_width(level):
    line = centre_line(level.shapes[0])
    return np.average(line.widths[1:], weights=vector_lengths(np.diff(line.points, axis=0)))


def test_shape_and_direction_are_kept_as_seen_on_screen(read):
    level = read(csv_text(egg_shaped_rows()), size="200x150")
    source = np.array(egg_shaped_rows())[:, :2] * (1, -1)
    drawn = shapely.LinearRing(centre_line(level.shapes[0]).points)
    left, _, right, _ = drawn.bounds
    source = (source - source.min(axis=0)) * (right - left) / np.ptp(source[:, 0]) + drawn.bounds[
        :2
    ]
    assert (level.width, level.height, level.title) == (200, 150, "Egg")
    assert shapely.hausdorff_distance(drawn, shapely.LinearRing(source)) < 1
    assert level.start_line.forward[1] < 0 and level.start_line.middle[0] > 170  # up, on the right
    assert shapely.box(1, 1, 199, 149).covers(surface_of(level).area)
    assert len(level.shapes[0].nodes) < 30


@pytest.mark.parametrize("width", [3, 9.5])
def test_widths_are_scaled_to_the_mean_that_is_asked_for(read, width):
    level = read(csv_text(egg_shaped_rows()), width=width)
    widths = [node.width for node in level.shapes[0].nodes]
    assert mean_width(level) == pytest.approx(width, rel=0.04)
    assert max(widths) > 1.1 * min(widths)


def test_columns_are_found_by_name_or_by_count(read):
    clean, rows = read(csv_text(egg_shaped_rows())), egg_shaped_rows()
    assert read(csv_text(rows, header="")) == clean
    assert read(csv_text([*rows, rows[0]])) == clean
    shuffled = [(n, left, y, x, right) for n, (x, y, right, left) in enumerate(rows)]
    assert read(csv_text(shuffled, "No,Width left (m),Y (m),X (m),Width right (m)")) == clean
    assert {n.width for n in read(csv_text([row[:2] for row in rows], "x,y")).shapes[0].nodes} == {
        6
    }


def test_neighbouring_stretches_stay_apart(read):
    clip = [(x, 0) for x in range(0, 600, 5)] + [(x, 12) for x in range(600, 0, -5)]
    level = read(csv_text(clip, "x,y"))
    (infield,) = surface_of(level).area.interiors
    assert shapely.Polygon(infield).area > 1.5 * level.width
    assert RacetrackGame().check(level) == ()


def test_a_line_whose_ends_are_far_apart_is_a_sprint(read):
    level = read(csv_text(egg_shaped_rows()[:30]))
    assert level.kind == "sprint" and RacetrackGame().check(level) == ()


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("x,y\n1,2\n1,2\n3,4", {}, "three different points"),
        ("x,y\n1,2\n1,2\n1,2", {}, "three different points"),
        ("x,y,width\n0,0,1\n9,0,-1\n9,9,1", {}, "line 3 has a width that is not positive"),
        ("1,2,3,4,5\n2,3,4,5,6\n3,1,4,1,5", {}, "5 columns, and no header"),
        ("lat,lon\n145.1,9.2\n145.2,9.3\n145.1,9.4", {}, "beyond 90° of latitude"),
        ("0,0\n1e300,0\n0,1e300", {}, "beyond the limit"),
        ("0,0\n9,0\n9,9", {"size": "2000x100"}, "limits of 8x8 to 1000x1000"),
        ("0,0\n9,0\n9,9", {"size": "20x20", "width": 30}, "needs a sheet of at least"),
    ],
)
def test_what_cannot_be_a_track_is_refused(read, text, options, cause):
    with pytest.raises(Refused, match=cause):
        read(text, **options)


@pytest.mark.parametrize("name", REAL)
def test_a_real_circuit_passes_its_check_and_is_lapped_the_whole_way(real_data, name):
    level = read_centre_line(real_data / "tracks" / "centre-lines" / f"{name}.csv", TableOptions())
    analysis, line = RacetrackGame().analyse(level), centre_line(level.shapes[0])
    assert analysis.problems == ()
    away = shapely.distance(shapely.LineString(analysis.par.path), shapely.points(line.points))
    assert (away < 1.25 * line.widths).all()  # the tip of a sharp hairpin is over a width away
    assert len(surface_of(level).area.interiors) == (2 if name == "Suzuka" else 1)
    assert mean_width(level) == pytest.approx(6, rel=0.04)


@pytest.mark.parametrize("name", REAL)
def test_on_a_cramped_sheet_the_gates_are_sound_and_a_lost_arm_is_reported(real_data, name):
    path = real_data / "tracks" / "centre-lines" / f"{name}.csv"
    codes = [
        each.code
        for each in RacetrackGame().check(
            read_centre_line(path, TableOptions(size="100x70", width=4))
        )
    ]
    assert set(codes) <= {"skips-track"}
    assert codes or name != "Norisring"
