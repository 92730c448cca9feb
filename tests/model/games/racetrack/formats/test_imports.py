import json
import math

import numpy as np
import pytest
import shapely

from model.core.errors import Refused
from model.core.registry import game_named
from model.files.import_registry import import_file, require_importer
from model.games.racetrack.course import course_of
from model.games.racetrack.formats.geojson import to_geojson
from model.games.racetrack.geometry.lap_guide import lap_guide_of
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import Node, Road
from tests.support.racetrack_levels import lane, shipped_level

GAME = game_named("racetrack")
ROUND = [(math.cos(n * math.tau / 60), math.sin(n * math.tau / 60)) for n in [*range(60), 0]]
GRID = ["XXXXXXGG", "XXXXXX  ", "S       ", "S       ", "XX      "]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
        return import_file(path, require_importer(path).options(**options)).level

    return read


def svg(body):
    page = 'width="210mm" height="297mm" viewBox="0 0 210 297"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{body}</svg>'


def aspect(level):
    left, top, right, bottom = surface_of(level).area.bounds
    return (right - left - 6) / (bottom - top - 6)


def laps_all_round(level):
    analysis = GAME.analyse(level)
    driven = shapely.LineString(analysis.par.path).length
    errors = [problem for problem in analysis.problems if problem.severity == "error"]
    return not errors and driven > 0.85 * lap_guide_of(level).length


@pytest.mark.parametrize(("east", "north"), [(10, 0), (10, 60), (179.999, -45)])
def test_a_circle_on_the_earth_is_a_circle_on_the_sheet(read, east, north):
    stretch = 1 / math.cos(math.radians(north))
    line = [[(east + x * stretch / 200 + 180) % 360 - 180, north + y / 200, 7] for x, y in ROUND]
    level = read("c.json", {"type": "LineString", "coordinates": line})
    assert aspect(level) == pytest.approx(1, abs=0.015) and laps_all_round(level)


def test_pieces_are_joined_and_north_is_up(read):
    pieces = [[[0, 300], [0, 0]], [[100, 0], [0, 0]], [[900, 900], [910, 900]]]
    level = read("l.geojson", {"type": "MultiLineString", "coordinates": pieces})
    top, foot = sorted((level.shapes[0].nodes[n] for n in (0, -1)), key=lambda node: node.y)
    assert level.kind == "sprint" and top.x < foot.x and aspect(level) == pytest.approx(1 / 3, 0.1)


def test_a_polygon_with_a_hole_is_a_circuit_of_the_width_asked_for(read):
    rings = [(np.array(ROUND) * radius).tolist() for radius in (500, 400)]
    feature = {"type": "Feature", "properties": {"name": "Ring"}}
    level = read(
        "p.geojson", feature | {"geometry": {"type": "Polygon", "coordinates": rings}}, width=8
    )
    assert level.title == "Ring" and laps_all_round(level)
    assert lap_guide_of(level).widths.mean() == pytest.approx(8, abs=0.1)


@pytest.mark.parametrize(
    "level", [shipped_level("figure"), shipped_level("old-town"), lane()], ids=range(3)
)
def test_our_own_export_comes_back_the_same_to_race_on(read, level):
    again = read("ours.geojson", to_geojson(level).decode())
    assert surface_of(again).area.equals(surface_of(level).area)
    one, other = course_of(level), course_of(again)
    assert (one.gates, one.starts, one.finishes) == (other.gates, other.starts, other.finishes)
    assert (again.title, GAME.solver.solve(again).turns) == (
        level.title,
        GAME.solver.solve(level).turns,
    )


@pytest.mark.parametrize(
    "body",
    [
        '<g transform="scale(2 1)"><circle cx="50" cy="50" r="40" fill="none" stroke="red"/></g>',
        '<rect width="210" height="297" fill="green"/><path style="fill:none;stroke:#000" '
        'transform="rotate(90 99 99)" d="m60 99a40 80 0 1 0 80 0a40 80 0 1 0-80 0z"/>',
        '<path fill="none" stroke="#000" d="M20 60C20 7 180 7 180 60m0 0c0 53-160 53-160 0"/>'
        '<path style="display:none" stroke="#000" d="M0 0H200V290H0z"/>',
        '<path fill-rule="evenodd" d="M0 0H166V86H0zM6 6H160V80H6z"/>',
        '<path fill="grey" d="M0 0H166V86H0z"/><path d="M6 6H160V80H6z" fill="green"/>',
    ],
    ids=range(5),
)
def test_an_svg_twice_as_wide_as_high(read, body):
    level = read("d.svg", svg(body))
    assert aspect(level) == pytest.approx(2, abs=0.06) and laps_all_round(level)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.track", "8\n5\n" + "\n".join(GRID)),
        ("a.track", "dim: 5 8\r\n" + "\r\n".join(GRID).lower().replace(" ", ".") + "\r\n"),
        ("a.txt", "5,8\n" + "\n".join(GRID).replace("X", "#").replace("G", "F") + "\n\n"),
        (
            "a.racetrack",
            "discount 1.0\n---\n" + "\n".join(GRID).replace("X", "@").replace("G", "f"),
        ),
        ("a.txt", "\ufeff" + "\n".join(row.rstrip() for row in GRID).replace("G", "*")),
    ],
    ids=range(5),
)
def test_every_header_gives_the_same_sprint(read, name, text):
    level = read(name, text)
    assert (level.starts, level.finishes) == (((2, 4), (2, 5)), ((8, 2), (9, 2)))
    assert surface_of(level).area.area == 26 and GAME.solver.solve(level).turns == 4


USES = "".join(
    f'<g id="g{n}"><use href="#g{n + 1}"/><use href="#g{n + 1}"/></g>' for n in range(40)
)


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.track", "8\n9\n" + "\n".join(GRID), "header says 9 rows of 8, but it has 5"),
        ("a.track", "8\n5\nXX\nX?", "line 4 has '\\?'"),
        ("a.track", "X \n" * 999, "limit of 996"),
        ("a.geojson", {"type": "Point", "coordinates": [1, 2]}, "no line and no polygon"),
        ("a.geojson", {"type": "LineString", "coordinates": [[1], "x"]}, "not a valid LineString"),
        ("a.geojson", [1], "not GeoJSON"),
        ("a.svg", svg("<text>Hello</text>"), "no line or shape"),
        ("a.svg", svg(USES), "beyond the limit"),
        ("a.svg", svg('<g id="a"><use href="#a"/></g>'), "in a circle"),
        ("a.svg", '<!DOCTYPE svg [<!ENTITY b "c"><!ENTITY a "&b;">]><svg>&a;</svg>', "entities"),
        ("a.svg", svg('<path stroke="red" d="M0 0L1e99 5"/>'), "beyond the limit"),
    ],
    ids=range(11),
)
def test_refusals(read, name, content, why):
    with pytest.raises(Refused, match=f"{name}: .*{why}"):
        read(name, content)


def test_other_peoples_sprints_have_their_published_pars(real_data):
    paths = sorted((real_data / "tracks" / "ascii").glob("*.track"))
    levels = [import_file(path, require_importer(path).options()).level for path in paths]
    assert [GAME.solver.solve(level).turns for level in levels] == [21, 10, 19]


@pytest.mark.parametrize("pattern", ["geojson/*.geojson", "svg/*.svg"])
def test_other_peoples_circuits_are_lapped_all_the_way_round(real_data, pattern):
    paths = sorted((real_data / "tracks").glob(pattern))
    levels = {p.name: import_file(p, require_importer(p).options()).level for p in paths}
    assert levels and [name for name, level in levels.items() if not laps_all_round(level)] == []


def test_long_paths_are_refused_before_they_are_parsed(read):
    with pytest.raises(Refused, match="60,000 numbers"):
        read("a.svg", svg(f'<path d="M0 0{"h1" * 60_000}"/>'))


def test_large_roads_are_not_kept_by_the_thousand():
    def road(n):
        return Road((Node(0, 0, 6), Node(900, n, 6)))

    first = outline(road(0))
    assert outline(road(0)) is first
    for n in range(1, 70):
        outline(road(n))
    assert outline(road(0)) is not first
