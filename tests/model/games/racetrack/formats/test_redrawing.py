import json
import math

import numpy as np
import pytest
import shapely

from model.core.errors import Refused
from model.core.registry import game_named
from model.files.import_registry import import_file
from model.games.racetrack.formats.geojson import to_geojson
from model.games.racetrack.formats.options import TableOptions
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.outlines import crosses_itself
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.page_sizes import MIN_SQUARE, sheet_for_page
from tests.support.circuit_files import (
    cone_rows,
    csv,
    figure_of_eight,
    gpx,
    import_with,
    is_anticlockwise,
    winding_lap,
)
from tests.support.racetrack_levels import shipped_level

GAME = game_named("racetrack")


@pytest.fixture
def redraw(tmp_path):
    return lambda lap, **options: import_with(tmp_path / "lap.csv", csv(lap, "x,y"), **options)


def par_of(imported):
    """Return the track's par, which must be as the import told it, with no problem."""
    level, analysis = imported.level, GAME.analyse(imported.level)
    assert not analysis.problems
    assert imported.facts == {
        "par": analysis.par.turns,
        "width": level.width,
        "height": level.height,
    }
    return analysis.par.turns


def fits(level, paper):
    sheets = (sheet_for_page(paper, MIN_SQUARE, upright) for upright in (False, True))
    return any(level.width <= width and level.height <= height for width, height in sheets)


@pytest.mark.parametrize(("par", "order"), [(35, 1), (70, -1)])
def test_a_lap_gets_its_par_and_keeps_its_shape_direction_and_start(redraw, par, order):
    imported = redraw(winding_lap()[::order], par=par)
    level, source = imported.level, imported.source[-1].points
    (road,) = level.shapes
    assert abs(par_of(imported) - par) <= 0.03 * par
    assert (fits(level, "a4") and fits(level, "letter")) == (par == 35)
    assert is_anticlockwise(level) == (order == 1) and level.title == "lap"
    line, width = shapely.LineString(centre_line(road).points), road.nodes[0].width
    assert line.hausdorff_distance(shapely.LineString(source)) < width / 2
    assert math.dist(level.start_line.middle, source[0]) < 2 * width
    assert width >= 4 and len(road.nodes) < 40


def test_a_figure_of_eight_still_crosses_itself(redraw):
    imported = redraw(figure_of_eight() * (1, 0.4), page="letter")
    assert par_of(imported) and fits(imported.level, "letter")
    assert crosses_itself(imported.level.shapes[0])
    assert len(surface_of(imported.level).area.interiors) == 2


def test_an_open_line_becomes_a_sprint_from_its_first_point(redraw):
    imported = redraw(winding_lap()[:240], par=30)
    assert imported.level.kind == "sprint" and abs(par_of(imported) - 30) <= 1
    assert math.dist(imported.level.starts[0], imported.source[-1].points[0]) < 6


@pytest.mark.parametrize(
    ("options", "where"),
    [
        ({"par": 90, "page": "a4"}, "on one page"),
        ({"par": 90, "size": "70x50"}, "on that sheet"),
        ({"par": 3, "narrow": False}, "without losing the track's shape"),
    ],
)
def test_a_par_out_of_reach_gives_the_nearest_and_says_so(redraw, options, where):
    imported = redraw(winding_lap(), **options)
    level, par = imported.level, par_of(imported)
    assert imported.notes[-1].endswith(f"cannot be reached {where}. The nearest is {par}.")
    assert fits(level, "a4") and ("size" not in options or (level.width, level.height) == (70, 50))
    assert {node.width for node in level.shapes[0].nodes} == {4 if options["par"] == 90 else 6}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cones.csv", csv(cone_rows(winding_lap() / 8, 1), "tag,x,y")),
        ("lap.gpx", gpx(winding_lap())),
        ("outline.geojson", shapely.to_geojson(shapely.LinearRing(winding_lap()).buffer(25))),
    ],
    ids=["cones", "recording", "outline"],
)
def test_other_kinds_of_file_are_redrawn_too(tmp_path, name, content):
    imported = import_with(tmp_path / name, content, page="a4")
    assert 30 < par_of(imported) < 50 and fits(imported.level, "a4")
    assert imported.level.shapes[0].closed


def test_an_outline_with_no_centre_line_is_only_scaled(tmp_path):
    outline = shapely.to_geojson(shapely.LinearRing(figure_of_eight()).buffer(25))
    imported = import_with(tmp_path / "eight.geojson", outline, page="a4")
    assert fits(imported.level, "a4") and "no centre line to redraw" in imported.notes[-1]


def test_a_track_that_gridwright_exported_is_left_as_it_was(tmp_path):
    path, content = tmp_path / "own.geojson", json.loads(to_geojson(shipped_level("first-oval")))
    imported = import_with(path, content, par=70)
    assert imported.level == import_with(path).level and "not redrawn" in imported.notes[-1]


def test_refusals(redraw):
    with pytest.raises(Refused, match=r"lap\.csv: a page and a sheet size .* give only one"):
        redraw(winding_lap(), page="a4", size="90x60")
    with pytest.raises(Refused, match="cannot be kept apart on a sheet of"):
        redraw(winding_lap(), page="a4", width=70, narrow=False)
    angles = np.linspace(0, math.tau, 300)
    with pytest.raises(Refused, match="crosses itself more than 12 times"):
        redraw(np.column_stack([np.sin(5 * angles + 0.3), np.sin(4 * angles)]), par=70)


def test_redrawing_can_be_stopped(tmp_path):
    def stop(done):
        raise KeyboardInterrupt

    (path := tmp_path / "lap.csv").write_text(csv(winding_lap(), "x,y"))
    with pytest.raises(KeyboardInterrupt):
        import_file(path, TableOptions(par=70), stop)


def test_suzuka_keeps_its_crossing_at_par_70_on_one_page(real_data):
    imported = import_with(real_data / "tracks" / "centre-lines" / "Suzuka.csv", par=70)
    assert abs(par_of(imported) - 70) <= 5 and fits(imported.level, "a4")
    assert len(surface_of(imported.level).area.interiors) == 2


def test_a_par_that_is_lowered_only_to_save_paper_is_not_called_out_of_reach(redraw):
    wanted = round(1.06 * par_of(redraw(winding_lap(), par=300, size="87x57")))
    imported = redraw(winding_lap(), par=wanted)
    assert par_of(imported) < wanted and "to fit one page of both" in imported.notes[-1]
