"""Finding the one lap among a map's lines, and in a receiver's recording."""

import json
import zipfile

import numpy as np
import pytest
import shapely

from model.core.errors import Refused
from model.core.registry import game_named
from model.games.racetrack.geometry.surface import surface_of
from model.geometry.splines import distances_along
from tests.support.circuit_files import (
    csv,
    deviation_from_lap,
    figure_of_eight,
    geojson,
    gps_session,
    gpx,
    import_with,
    in_degrees,
    is_anticlockwise,
    link_road,
    mapped_lines,
    side_lane,
    winding_lap,
)
from tests.support.paths import TRICKY_IMPORTS

LAP = winding_lap()
RING = np.vstack([LAP, LAP[0]])
CLOSE = 0.006  # of the lap's size, and less than half the way to the pit lane


def lap_of(name):
    """The first six lines of these files are the lap, in order."""
    features = json.loads((TRICKY_IMPORTS / f"{name}.geojson").read_text())["features"][:6]
    return np.vstack([each["geometry"]["coordinates"][:-1] for each in features]) * (1.0067, 1)


@pytest.mark.parametrize("tagged", [True, False])
@pytest.mark.parametrize(
    "name",
    ["pit-lane-only", "pit-lane-longest-way", "pit-lane-replaces-straight", "fork-side-roads"],
)
def test_the_pit_lane_and_side_roads_are_left_out_and_named(tmp_path, name, tagged):
    text = (TRICKY_IMPORTS / f"{name}.geojson").read_text()
    result = import_with(tmp_path / "a.geojson", text if tagged else text.replace("pit_lane", ""))
    assert result.level.kind == "circuit" and deviation_from_lap(result.level, lap_of(name)) < CLOSE
    assert game_named("racetrack").check(result.level) == ()
    assert any(note.startswith("The import left out") for note in result.notes)
    assert ("the pit lane" in " ".join(result.notes)) == (tagged and "pit" in name)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("untidy", [{"tagged": True}, {}, {"gap": True}], ids=str)
@pytest.mark.parametrize("lap", [LAP, figure_of_eight()], ids=["winding", "eight"])
def test_the_lap_is_found_among_pieces_in_any_order_and_direction(tmp_path, lap, untidy, seed):
    result = import_with(tmp_path / "a.geojson", geojson(mapped_lines(lap, seed, **untidy)))
    assert result.level.kind == "circuit" and deviation_from_lap(result.level, lap) < CLOSE
    assert ("The import closed 1 gap between its lines." in result.notes) == ("gap" in untidy)


@pytest.mark.parametrize(("oneway", "anticlockwise"), [("yes", True), ("-1", False)])
def test_one_way_tags_outvote_the_longest_line(tmp_path, oneway, anticlockwise):
    longest = RING[:300][::-1] if anticlockwise else RING[:300]
    lines = [(longest, {}), (RING[299:], {"oneway": oneway})]
    assert is_anticlockwise(import_with(tmp_path / "a.json", geojson(lines)).level) == anticlockwise


def test_another_layout_can_be_chosen(tmp_path):
    link = link_road(LAP, 100, 220)
    content, path = geojson([(RING, {}), (link, {})]), tmp_path / "a.geojson"
    assert deviation_from_lap(import_with(path, content).level, LAP) < CLOSE
    short = import_with(path, content, loop=2)
    assert deviation_from_lap(short.level, np.vstack([LAP[:100], link, LAP[221:]])) < CLOSE
    assert (
        "The import took loop 2" in short.notes[0]
        and f"another: 1 ({distances_along(RING)[-1] / 1000:.2f} km)" in short.notes[0]
    )
    with pytest.raises(Refused, match="no loop 3: Gridwright finds 2 loops"):
        import_with(path, content, loop=3)


@pytest.mark.parametrize(
    "tags",
    [
        {"raceway": "pitlane"},
        {"name": "Boxengasse"},
        {"tags": {"service": "pit_lane"}},
        {"@relations": [{"role": "pit_lane", "reltags": {"type": "circuit"}}]},
    ],
    ids=str,
)
def test_a_tag_decides_where_the_pit_lane_is_the_straighter(tmp_path, tags):
    bulge = side_lane(LAP, 0, 40, -25)
    lines = [(RING[40:], {}), (RING[:41], tags), (bulge, {"name": "Pit Straight"})]
    level = import_with(tmp_path / "a.geojson", geojson(lines)).level
    assert deviation_from_lap(level, np.vstack([bulge, LAP[41:]])) < CLOSE


def test_scenery_and_public_roads_are_not_taken_for_the_raceway(tmp_path):
    others = [(RING * 3, {"barrier": "fence"}), (RING[::-1] * 2, {"highway": "primary"})]
    content = geojson([*others, (RING * (1, 0.7), {"highway": "raceway", "name": "Ring"})])
    courtyard = {"type": "Polygon", "coordinates": [in_degrees(RING / n) for n in (9, 12)]}
    content["features"].append({"type": "Feature", "properties": {}, "geometry": courtyard})
    level = import_with(tmp_path / "a.geojson", content).level
    assert level.title == "Ring" and deviation_from_lap(level, LAP * (1, 0.7)) < CLOSE


def test_a_circuit_may_be_partly_public_road_beside_a_kart_track(tmp_path):
    raceway, kart = {"highway": "raceway"}, RING * (0.3, 0.2)
    lines = [(RING[:200], raceway), (RING[199:], {"highway": "primary"}), (kart, raceway)]
    assert (
        deviation_from_lap(import_with(tmp_path / "a.geojson", geojson(lines)).level, LAP) < CLOSE
    )


def test_a_hill_climb_with_a_turning_loop_stays_a_sprint(tmp_path):
    turn = RING / 20 - RING[0] / 20 + LAP[200]
    lines = [(LAP[:120], {}), (LAP[119:201], {}), (turn, {}), ([LAP[60], LAP[60] + 50], {})]
    level = import_with(tmp_path / "a.geojson", geojson(lines)).level
    assert level.kind == "sprint" and deviation_from_lap(level, LAP[:201]) < 0.06


def test_of_circuits_all_over_the_world_each_keeps_its_shape(tmp_path):
    lines = [in_degrees(RING, north=60), in_degrees(RING * 0.4, north=-5)]
    for loop in (1, 2):
        content = {"type": "MultiLineString", "coordinates": lines}
        assert (
            deviation_from_lap(import_with(tmp_path / "a.geojson", content, loop=loop).level, LAP)
            < CLOSE
        )


def test_a_lap_may_come_as_a_polygon_or_with_heights_for_some_positions(tmp_path):
    positions = [p + [100] * (n % 3) for n, p in enumerate(in_degrees(RING))]
    for kind, coordinates in (("LineString", positions), ("Polygon", [positions])):
        level = import_with(
            tmp_path / "a.geojson", {"type": kind, "coordinates": coordinates}
        ).level
        assert deviation_from_lap(level, LAP) < CLOSE


@pytest.mark.parametrize("name", ["lap.gpx", "lap.kml"])
def test_gpx_and_kml_give_the_egg(name):
    result = import_with(TRICKY_IMPORTS / name)
    egg = np.loadtxt(TRICKY_IMPORTS / "step-back-control.csv", delimiter=",", skiprows=1)[::3]
    assert result.level.kind == "circuit" and not result.notes
    assert deviation_from_lap(result.level, egg) < CLOSE and is_anticlockwise(result.level)


def other_formats():
    points = in_degrees(RING)
    nodes = "".join(f'<node id="{n}" lon="{x}" lat="{y}"/>' for n, (x, y) in enumerate(points))
    halves = (range(200), [*range(199, 360), 0])
    ways = (f"""<way>{"".join(f'<nd ref="{n}"/>' for n in each)}</way>""" for each in halves)
    spaced = "\n".join(f"{x}, {y}, 9" for x, y in points)
    track = "".join(f"<gx:coord>{x} {y} 9</gx:coord>" for x, y in points)
    ring = f"<LinearRing><coordinates>{spaced}</coordinates></LinearRing>"
    kml = '<kml xmlns:gx="gx"><Folder><Placemark>{}</Placemark></Folder></kml>'.format
    return {
        "paused.gpx": gpx(LAP[:100], LAP[104:]),
        "route.gpx": gpx(LAP).replace("trkpt", "rtept").replace("trk>", "rte>"),
        "track.kml": kml(f"<gx:Track>{track}</gx:Track>"),
        "polygon.kml": kml(f"<Polygon><outerBoundaryIs>{ring}</outerBoundaryIs></Polygon>"),
        "zipped.kmz": kml(ring),
        "map.osm": f"<osm>{nodes}{''.join(ways)}</osm>",
        "degrees.csv": csv([(y, 9, x) for x, y in points], "Latitude (deg),Speed,Longitude (deg)"),
    }


@pytest.mark.parametrize("name", other_formats())
def test_every_form_of_positions_gives_the_same_lap(tmp_path, name):
    text = other_formats()[name]
    if name.endswith("kmz"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("doc.kml", text)
    level = import_with(tmp_path / name, None if name.endswith("kmz") else text).level
    assert deviation_from_lap(level, LAP) < CLOSE and is_anticlockwise(level)


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("a.gpx", '<gpx><wpt lat="1" lon="2"/></gpx>', "no track, route or line"),
        (
            "a.gpx",
            gpx(LAP).replace('lat="50.0"', 'lat="50,0"'),
            "point 1 of a line, .* no position",
        ),
        ("a.gpx", gpx(LAP).replace('lat="50.0"', 'lat="500"'), "beyond 90° of latitude"),
        ("a.kml", "<html/>", "not GPX, KML or OpenStreetMap's XML"),
        ("a.kmz", "PK and no more", "damaged KMZ"),
    ],
    ids=range(5),
)
def test_refusals(tmp_path, name, text, why):
    with pytest.raises(Refused, match=f"{name}: .*{why}"):
        import_with(tmp_path / name, text)


@pytest.mark.parametrize(
    ("laps", "step", "noise"), [(3.4, 8, 1.5), (1.03, 1, 2), (2, 30, 2), (20, 15, 1)]
)
def test_a_session_at_the_track_gives_one_calm_lap(tmp_path, laps, step, noise):
    result = import_with(tmp_path / "a.gpx", gpx(gps_session(LAP, 0, laps, step, noise)))
    clean = import_with(tmp_path / "b.gpx", gpx(LAP)).level
    assert deviation_from_lap(result.level, LAP) < 0.01 and result.level.width == clean.width
    assert "One lap was taken" in result.notes[-1]


def test_one_step_back_reads_like_the_control():
    result, control = (
        import_with(TRICKY_IMPORTS / f"step-back{end}.csv") for end in ("", "-control")
    )
    assert result.level.shapes == control.level.shapes and not control.notes
    assert result.notes == ("The import left out 1 point where the line steps back or leaps away.",)


FAULTY = {
    "swapped": LAP[[*range(50), 51, 50, *range(52, 360)]],
    "retraced": np.vstack([LAP[:53], LAP[51:48:-1] + 0.3, LAP[50:]]),
    "overshot": np.vstack([LAP, LAP[:2] + 0.5]),
    "first step": np.vstack([LAP[0], (3 * LAP[0] - LAP[1]) / 2, LAP[1:]]),
    "wild fix": np.vstack([LAP[:90], (9000, 9000), LAP[90:]]),
    "wild start": np.vstack([(-90_000, 0), LAP]),
}


@pytest.mark.parametrize("suffix", ["csv", "svg", "gpx"])
@pytest.mark.parametrize("fault", FAULTY)
def test_a_faulty_line_gets_the_sheet_and_shape_of_the_clean_one(tmp_path, fault, suffix):
    def read(points):
        path = " ".join(f"{x} {-y}" for x, y in points)
        svg = f'<svg><path fill="none" stroke="red" d="M{path}"/></svg>'
        content = {"csv": csv(points), "svg": svg, "gpx": gpx(points)}[suffix]
        return import_with(tmp_path / f"a.{suffix}", content).level

    level = read(FAULTY[fault])
    assert level.width == read(LAP).width and deviation_from_lap(level, LAP) < CLOSE


def test_sharp_hairpins_are_no_steps_back(tmp_path):
    zigzag = np.array([(300 * (n % 2), 50 * n) for n in range(12)], float)
    result = import_with(tmp_path / "a.geojson", geojson([(zigzag, {})]))
    assert deviation_from_lap(result.level, zigzag) < 0.02 and "left out" not in " ".join(
        result.notes
    )


def test_the_source_lies_on_the_level_and_shows_what_was_left_out():
    result = import_with(TRICKY_IMPORTS / "pit-lane-only.geojson")
    track = surface_of(result.level).area
    off = [m.is_used for m in result.source if not track.covers(shapely.LineString(m.points))]
    assert off == [False] and any(mark.is_used for mark in result.source)


def street_grid(lap_tags):
    """Streets 100 m apart. The lap is an L among them, and one of its sides has other tags."""
    corners = np.array([(1, 1), (6, 1), (6, 3), (3, 3), (3, 5), (1, 5), (1, 1)]) * 100.0
    lap, lines = shapely.LineString(corners), []
    for x, y, dx, dy in ((x, y, d, 1 - d) for x in range(8) for y in range(7) for d in (0, 1)):
        street = np.array([(x, y), (x + dx, y + dy)]) * 100.0
        is_marked = lap.covers(shapely.LineString(street)) and (x, dy) != (1, 1)
        lines.append((street, lap_tags if is_marked else {"highway": "residential"}))
    return corners[:-1], geojson(lines)


@pytest.mark.parametrize(
    "tags",
    [{"highway": "raceway"}, {"@relations": [{"role": "", "reltags": {"type": "circuit"}}]}],
    ids=["raceway", "relation"],
)
def test_a_street_circuit_is_found_in_its_town(tmp_path, tags):
    lap, content = street_grid(tags)
    result = import_with(tmp_path / "a.geojson", content)
    assert deviation_from_lap(result.level, lap) < 0.02
    assert "22% of the track follows lines of another kind." in result.notes


def test_the_area_round_a_raceway_and_a_named_boundary_are_not_the_lap(tmp_path):
    content = geojson([(RING * (1, 0.6), {"highway": "raceway"})])
    area = {"type": "Polygon", "coordinates": [in_degrees(RING * 1.1)]}
    tags = {"highway": "raceway", "area": "yes"}
    content["features"].append({"type": "Feature", "properties": tags, "geometry": area})
    named = geojson([(RING * 1.1, {"name": "Site boundary"}), (RING * (1, 0.6), {"name": "Lap"})])
    for each in (content, named):
        result = import_with(tmp_path / "a.geojson", each)
        assert deviation_from_lap(result.level, LAP * (1, 0.6)) < CLOSE
    assert "2 (“Site boundary”" in result.notes[0]


def test_a_long_drive_to_the_track_is_left_out(tmp_path):
    drive = np.linspace(LAP[0] + (20_000, 900), LAP[0], 900)[:-1]
    result = import_with(tmp_path / "a.gpx", gpx(np.vstack([drive, *[LAP] * 4, drive[::-1] + 4])))
    assert deviation_from_lap(result.level, LAP) < CLOSE and result.level.width < 250
    assert "about 4.0 times" in result.notes[-1]


def test_a_line_for_each_lap_gives_one_lap(tmp_path):
    rng = np.random.default_rng(0)
    laps = [(LAP[::3] + rng.normal(0, 0.7, (120, 2)), {}) for _ in range(4)]
    level = import_with(tmp_path / "a.geojson", geojson(laps)).level
    assert level.kind == "circuit" and deviation_from_lap(level, LAP) < CLOSE


def test_rows_without_a_fix_are_left_out_and_a_dropout_is_told(tmp_path):
    rows = in_degrees(LAP)
    rows[100:125] = [(0, 0)] * 25
    result = import_with(tmp_path / "a.csv", csv(rows, "lon,lat"))
    assert deviation_from_lap(result.level, np.delete(LAP, range(100, 125), axis=0)) < CLOSE
    assert "Points may be missing" in result.notes[-1]


def test_a_line_that_wobbles_is_smoothed(tmp_path):
    noisy = LAP + np.random.default_rng(0).normal(0, 2.5, LAP.shape)
    result, clean = (import_with(tmp_path / "a.gpx", gpx(each)) for each in (noisy, LAP))
    assert len(result.level.shapes[0].nodes) < 2 * len(clean.level.shapes[0].nodes)
    assert result.notes == ("The line is shaky, and was smoothed.",)


def test_a_spiral_is_a_sprint_though_its_ends_are_near(tmp_path):
    angles = np.linspace(0, 6 * np.pi, 400)
    spiral = np.column_stack([np.cos(angles), np.sin(angles)]) * (100 + 15 * angles)[:, None]
    level = import_with(tmp_path / "a.csv", csv(spiral)).level
    assert level.kind == "sprint" and deviation_from_lap(level, spiral) < CLOSE
