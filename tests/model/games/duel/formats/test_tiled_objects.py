"""Starts, lights and obstacles from Tiled's objects, and the meanings that the user gives tiles."""

import json
import os
import subprocess

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from model.core.errors import Refused
from model.files.import_registry import import_file
from model.games.duel.formats.tiled.importing import ImportOptions, source_tiles
from model.games.duel.hexes import axial_to_offset, offset_to_axial
from tests.support.duel_levels import field_contents, fields_with
from tests.support.paths import TRICKY_IMPORTS
from tests.support.systems import needs_program

STAGGERS = [(axis, index) for axis in "xy" for index in ("odd", "even")]
TILESET = '<tileset firstgid="1" tilewidth="56" tileheight="64" {}>{}</tileset>'
needs_tiled = needs_program("tiled")


def layer(gids=(1,) * 36, attributes=""):
    data = f'<data encoding="csv">{",".join(map(str, gids))}</data>'
    return f'<layer width="6" height="6" {attributes}>{data}</layer>'


def sparse(cells, attributes=""):
    return layer([cells.get((n % 6, n // 6), 0) for n in range(36)], attributes)


def prop(value, name="gridwright"):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


def group(*objects, attributes=""):
    return f"<objectgroup {attributes}>{''.join(objects)}</objectgroup>"


def point(column, row, attributes="", inside=""):
    """At the centre of a cell of the usual map, which has 56×64 pixels and odd rows shifted."""
    x, y = 28 + 56 * column + 28 * (row % 2), 32 + 48 * row
    return f'<object x="{x}" y="{y}" {attributes}>{inside}<point/></object>'


def sprite(column, row, gid, attributes=""):
    x, y = 56 * column + 28 * (row % 2), 64 + 48 * row
    return f'<object gid="{gid}" x="{x}" y="{y}" width="56" height="64" {attributes}/>'


def named(column, row, name):
    return point(column, row, f'name="{name}"')


@pytest.fixture
def tmx(tmp_path):
    """Writes a map whose origin keeps it from being centred, so that cells can be told."""

    def write(*inside, axis="y", index="odd", size=(56, 64, 32), extra=""):
        path = tmp_path / "map.tmx"
        path.write_text(
            '<map orientation="hexagonal" width="6" height="6" tilewidth="{}" tileheight="{}" '
            'hexsidelength="{}" '.format(*size)
            + f'staggeraxis="{axis}" staggerindex="{index}" {extra}>'
            + f"{prop('0, 0', 'gridwright.origin')}{''.join(inside)}</map>",
            encoding="utf-8",
        )
        return path

    return write


def read(path, **choices):
    return import_file(path, ImportOptions(**choices))


def marks(imported, even=False):
    """Whatever is not ground, by column and row."""
    level = imported.level
    return {
        tuple(axial_to_offset(np.array(field), level.top, even).tolist()): kind
        for field, kind in field_contents(level).items()
        if kind != "."
    }


def run_tiled(folder, *command):
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(folder)}
    subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True, timeout=60)


def test_objects_give_two_starts_and_two_lights():
    level = read(TRICKY_IMPORTS / "starts-as-objects.tmx").level
    found = {field: kind for field, kind in field_contents(level).items() if kind in "12*"}
    assert found == {(-5, 0): "1", (6, 0): "2", (0, -1): "*", (0, 2): "*"}


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, "1") for name in ("start", "Spawn", "PlayerSpawn", "player", "START_1", "P1")),
        *((name, "1") for name in ("spawnpoint", "info_player_start", "Starting position")),
        *((name, "2") for name in ("start 2", "Player2Start", "p2", "Player Two", "spawn-B")),
        *((name, "2") for name in ("2nd player", "SpawnPoint_02", "team 2 spawn")),
        *((name, "*") for name in ("light", "Light 12", "PointLight", "LAMP", "torch")),
        *((name, "#") for name in ("obstacle", "Wall")),
        *((name, None) for name in ("enemy spawn", "light switch", "restart", "Lighthouse", "2")),
    ],
)
def test_common_wordings_are_read_from_the_name_the_class_and_the_property(tmx, name, kind):
    spellings = [point(2, 3, f'{key}="{name}"') for key in ("name", "type", "class")]
    for each in [*spellings, point(2, 3, 'name="x"', prop(name))]:
        assert marks(read(tmx(layer(), group(each)))) == ({(2, 3): kind} if kind else {})


@pytest.mark.parametrize(
    "objects",
    [
        group(named(1, 1, "spawn"), named(4, 4, "spawn")),
        group(named(4, 4, "spawn 1"), named(1, 1, "spawn 0")),
        group(named(4, 4, "spawn"), named(1, 1, "start 1")),
        group(named(4, 4, "player 4"), named(1, 1, "player 3")),
        group(point(4, 4, 'type="Spawn" name="2"'), point(1, 1, 'type="Spawn" name="1"')),
        group(point(4, 4, 'type="start 1" name="start 2"'), point(1, 1, 'type="start 1"')),
        group(point(4, 4, 'type="spawn"', prop(2, "Player")), point(1, 1, 'type="spawn"')),
        group(point(0, 0, 'type="spawn" name="orc"'), named(1, 1, "player"), named(4, 4, "player")),
        group(named(0, 0, "orc"), point(1, 1), point(4, 4), attributes='name="Spawns"'),
        group(point(4, 4, 'name="light"', prop("start 2")), named(1, 1, "start")),
    ],
)
def test_starts_go_to_the_players_that_they_name_or_else_in_order(tmx, objects):
    assert marks(read(tmx(layer(), objects))) == {(1, 1): "1", (4, 4): "2"}


@pytest.mark.parametrize(
    ("tileset", "shape"),
    [
        ("", '<object x="108" y="116" width="176" height="120" {}/>'),
        ("", '<object x="108" y="116" width="176" height="120" {}><ellipse/></object>'),
        ("", '<object x="256" y="88" width="176" height="120" rotation="90" {}/>'),
        ("", '<object x="96" y="126" {}><polygon points="0,0 200,0 100,150"/></object>'),
        ("", '<object x="96" y="176" {}><polyline points="0,0 200,0"/></object>'),
        ("", '<object gid="1" x="168" y="208" width="56" height="64" {}/>'),
        ("", '<object gid="2147483649" x="168" y="208" {}/>'),
        ("", '<object gid="1" x="168" y="208" width="56" height="160" {}/>'),
        ("", '<object gid="1" x="224" y="144" width="56" height="64" rotation="180" {}/>'),
        ("center", '<object gid="1" x="196" y="176" width="168" height="192" {}/>'),
        ("topright", '<object gid="1" x="224" y="144" width="56" height="64" {}/>'),
    ],
)
def test_each_shape_is_anchored_as_in_tiled(tmx, tileset, shape):
    tileset = TILESET.format(f'objectalignment="{tileset or "unspecified"}"', "")
    path = tmx(tileset, layer(), group(shape.format('name="light"')))
    assert marks(read(path)) == {(3, 3): "*"}


def test_offsets_of_groups_layers_and_tilesets_count(tmx):
    moved = group(named(0, 0, "start"), sprite(0, 2, 1, 'name="light"'), attributes='offsety="96"')
    tileset = TILESET.format("", '<tileoffset x="56" y="0"/>')
    inside = f'{layer()}<group offsetx="112">{moved}</group>'
    for layers in (inside, f'<group offsetx="-300" offsety="70">{inside}</group>'):
        assert marks(read(tmx(tileset, layers))) == {(2, 2): "1", (3, 4): "*"}


@needs_tiled
@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@pytest.mark.parametrize(("size", "corner"), [((40, 26, 12), (0, 0)), ((31, 45, 10), (-16, -16))])
def test_an_object_lands_on_the_cell_that_tiled_draws_under_it(
    qapp, tmp_path, tmx, axis, index, size, corner
):
    """Each cell is drawn in a colour of its own. The hexagons are not regular."""
    width, height, side = size if axis == "y" else (size[1], size[0], size[2])
    (across, down), count = (width & ~1, height & ~1), 16 * 16
    ys, xs = np.mgrid[:down, :across] + 0.5
    u, v = abs(xs / across * 2 - 1), abs(ys / down * 2 - 1)
    u, v, flank = (u, v, side / down) if axis == "y" else (v, u, side / across)
    sheet = np.zeros((down, count, across), np.uint32)
    for n in range(count):
        sheet[:, n][v + u * (1 - flank) < 0.88] = QColor(n, 0, 255).rgba()
    QImage(sheet.tobytes(), across * count, down, QImage.Format_ARGB32).save(f"{tmp_path}/t.png")
    gids = ",".join(map(str, range(1, count + 1)))
    chunk = f'<chunk x="{corner[0]}" y="{corner[1]}" width="16" height="16">{gids}</chunk>'
    parts = [
        f'<tileset firstgid="1" tilewidth="{across}" tileheight="{down}"><image source="t.png"/>',
        f'</tileset><layer width="16" height="16"><data encoding="csv">{chunk}</data></layer>',
    ]
    settings = {"axis": axis, "index": index, "size": (width, height, side)}
    settings["extra"] = 'infinite="1" tiledversion="1.8.2"'
    run_tiled(tmp_path, "tmxrasterizer", "--no-smoothing", tmx(*parts, **settings), "map.png")

    picture, rng, wanted = QImage(f"{tmp_path}/map.png"), np.random.default_rng(1), {}
    steps = [across, (down + side) // 2] if axis == "y" else [(across + side) // 2, down]
    for x, y in rng.integers((picture.width(), picture.height()), size=(80, 2)).tolist():
        if (colour := picture.pixelColor(x, y)).alpha() == 255:
            row, column = divmod(colour.red(), 16)
            wanted[column + corner[0], row + corner[1]] = np.multiply(steps, corner) + (x, y) + 0.5
    lights = [f'<object name="light" x="{x}" y="{y}"/>' for x, y in wanted.values()]
    found = marks(read(tmx(*parts, group(*lights), **settings)), index == "even")
    assert len(wanted) > 40 and found == dict.fromkeys(wanted, "*")


@pytest.mark.parametrize(("version", "row"), [("1.8.2", 5), ("1.11.0", 4)])
def test_odd_tile_sizes_are_rounded_as_by_the_version_of_tiled_that_saved_them(tmx, version, row):
    light = group('<object name="light" x="5" y="34.9"/>')
    path = tmx(layer(), light, size=(8, 9, 5), extra=f'tiledversion="{version}"')
    assert marks(read(path)) == {(0, row): "*"}


@pytest.fixture
def with_templates(tmp_path, tmx):
    (tmp_path / "parts").mkdir()
    (tmp_path / "things.tsx").write_text(
        '<tileset name="t" tilewidth="56" tileheight="64"><tile id="0"/><tile id="1" type="Light"/>'
        "</tileset>"
    )
    (tmp_path / "parts" / "lamp.tx").write_text(
        '<template><tileset firstgid="1" source="../things.tsx"/>'
        '<object gid="2" width="56" height="64"/></template>'
    )
    spawn = {"name": "start 1", "width": 112, "height": 192}
    (tmp_path / "parts" / "spawn.tj").write_text(json.dumps({"type": "template", "object": spawn}))
    objects = group(
        '<object id="1" template="parts/lamp.tx" x="168" y="208"/>',
        '<object id="2" template="parts/spawn.tj" x="28" y="32"/>',
        '<object id="3" template="parts/spawn.tj" name="start 2" x="196" y="128"/>',
        f'<object id="4" x="0" y="0">{prop("obstacle")}<polygon points="0,0 99,0 99,50 0,50"/>',
        "</object>",
    )
    return tmx(
        '<tileset firstgid="1" name="a" tilewidth="56" tileheight="64"><tile id="0"/></tileset>',
        '<tileset firstgid="2" source="things.tsx"/>',
        layer(),
        f'<group offsetx="56">{objects}</group>',
    )


TEMPLATED = {(4, 3): "*", (2, 2): "1", (5, 4): "2", (1, 0): "#", (2, 0): "#"}


def test_objects_inherit_from_templates_and_tiles(with_templates):
    assert marks(read(with_templates)) == TEMPLATED
    assert [(s.id, s.cell_count, s.object_count) for s in source_tiles(with_templates)] == [
        (1, 36, 0),
        (3, 0, 1),
    ]
    assert marks(read(with_templates, obstacles="3")) == TEMPLATED | {(4, 3): "#"}


@needs_tiled
def test_the_json_that_tiled_writes_gives_the_same_objects(with_templates, tmp_path):
    run_tiled(tmp_path, "tiled", "--export-map", "json", "map.tmx", "map.tmj")
    assert marks(read(tmp_path / "map.tmj")) == TEMPLATED


def test_an_area_takes_the_fields_that_it_covers(tmx):
    objects = group(
        '<object name="wall" x="56" y="110" width="168" height="40"/>',
        '<object name="wall" x="28" y="224"><polyline points="0,0 112,0"/></object>',
        f'<object x="280" y="-50" width="99" height="110">{prop("outside")}</object>',
        '<object name="Ground" x="0" y="0" width="400" height="400"/>',
    )
    imported = read(tmx(layer(), objects))
    assert set(marks(imported)) == {(1, 2), (2, 2), (3, 2), (0, 4), (1, 4), (2, 4)}
    assert len(field_contents(imported.level)) == 35


def test_notes_and_dots_tell_what_was_chosen_and_passed_over(tmx):
    objects = group(
        *(named(n, 1, f"player {n}") for n in (1, 2, 3)),
        named(0, 3, "chest"),
        named(7, 0, "light"),
        *(named(*cell, "lamp") for cell in ((5, 5), (4, 4), (4, 4))),
        '<object name="light" x="nan"/>',
        point(0, 5, 'id="9" template="gone.tx"'),
    )
    imported = read(
        tmx(
            '<tileset firstgid="1" source="gone.tsx"/>',
            layer(),
            sparse({(5, 5): 2, (1, 1): 2}, 'name="Rocks" visible="0" offsetx="3"'),
            objects,
            '<imagelayer name="Sky"/>',
        ),
        obstacles="2",
    )
    assert marks(imported) == {(1, 1): "1", (2, 1): "2", (4, 4): "*", (5, 5): "#"}
    for part, note in zip(
        [
            "tileset “gone.tsx” could not be read (No such file",
            "template “gone.tx” could not be read",
            "1 object could not be read",
            "Start 1 is “player 1” at (1, 1).",
            "The obstacle under start 1 was cleared.",
            "Start 2 is “player 2” at (2, 1).",
            "1 surplus start for a game of two was passed over: “player 3” at (3, 1).",
            "1 light off the map was passed over: “light” at (7, 0).",
            "The map got 1 light: “lamp” at (4, 4).",
            "on an obstacle or a start was passed over: “lamp” at (5, 5).",
            "on a field that has one already was passed over: “lamp” at (4, 4).",
            "without a meaning were passed over: “chest” at (0, 3) and object 9 at (0, 5)",
            "1 image layer: “Sky”.",
            "hidden, as in “Rocks”.",
            "offset in pixels of “Rocks”.",
        ],
        imported.notes,
        strict=True,
    ):
        assert part in note
    (dots,) = imported.source
    unused = np.array([(3, 1), (7, 0), (5, 5), (4, 4), (0, 3), (0, 5)])
    assert (
        dots.as_dots
        and not dots.is_used
        and np.allclose(dots.points, offset_to_axial(unused, "pointy"))
    )


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
def test_a_dot_lies_where_its_object_would_have_been_on_a_centred_map(tmx, axis, index):
    path = tmx(
        layer(),
        group(*(f'<object name="{name}" x="150" y="140"/>' for name in ("light", "chest"))),
        axis=axis,
        index=index,
    )
    path.write_text(path.read_text().replace("gridwright.origin", "other"))
    imported = read(path)
    (light,), (dot,) = fields_with(imported.level, "*"), imported.source[0].points
    dq, dr = np.subtract(dot, light)
    assert dq**2 + dq * dr + dr**2 <= 1 / 3 + 0.02


def test_a_map_with_too_many_objects_or_no_tile_size_is_still_read(tmx):
    crowded = read(tmx(layer(), group("<object/>" * 10_001)))
    assert crowded.notes == ("All 10,001 objects were passed over, since the limit is 10,000.",)
    outline = f'<object name="wall"><polygon points="{"9,9 " * 1001}"/></object>'
    assert "limit of 1,000 corners" in read(tmx(layer(), group(outline))).notes[0]
    sizeless = read(tmx(layer(), group(named(1, 1, "light")), size=(0, 0, 0)))
    assert not marks(sizeless) and "does not give the size" in sizeless.notes[0]


def test_any_tile_takes_any_meaning_whatever_its_tileset_says(tmx):
    said = ("obstacle", "obstacle", "light", "start 2", "start 1", "nonsense")
    tiles = "".join(f'<tile id="{n}">{prop(each)}</tile>' for n, each in enumerate(said))
    above = sparse({(n, 0): n + 2 for n in range(6)})
    path = tmx(TILESET.format("", tiles), layer([1] * 30 + [0] * 6), above, sparse({(0, 5): 8}))
    imported = read(
        path, ground="1", lights="2", obstacles="3", start1="4", start2="5", off_map="6", ignore="8"
    )
    assert marks(imported) == {(0, 0): "*", (1, 0): "#", (2, 0): "1", (3, 0): "2"}
    assert len(field_contents(imported.level)) == 29
    defaults = [each.default_meaning and each.default_meaning.title for each in source_tiles(path)]
    assert defaults[2:7] == ["Light", "Start 2", "Start 1", None, "Ground"]


def test_a_chosen_start_beats_the_files_and_one_tile_can_give_both(tmx):
    objects = group(named(0, 0, "start 1"), sprite(5, 5, 7, 'name="start 1"'))
    imported = read(tmx(layer(), sparse({(2, 2): 2}), objects), start1="2", start2="7")
    assert marks(imported) == {(2, 2): "1", (5, 5): "2"}
    twice = read(tmx(layer(), sparse({(1, 1): 2, (4, 4): 2})), start1="2")
    assert marks(twice) == {(1, 1): "1", (4, 4): "2"}
    assert twice.notes == ("Start 2 is tile 2 at (4, 4).",)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"obstacles": "1", "lights": "01"}, "tile 1 is in both --obstacles and --lights"),
        ({"off_map": "1"}, "no field is left"),
    ],
)
def test_choices_that_make_no_map_are_refused(tmx, choices, cause):
    with pytest.raises(Refused, match=f"map.tmx: {cause}"):
        read(tmx(layer()), **choices)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_xml_is_told_from_json_by_its_first_sign_whatever_the_files_name(tmx, encoding):
    path = tmx(layer())
    ground = {"type": "tilelayer", "width": 6, "height": 6, "data": [1] * 36}
    for text in (path.read_text(), json.dumps({"orientation": "hexagonal", "layers": [ground]})):
        for each in (path, path.with_suffix(".tmj")):
            each.write_text(f"\n {text}", encoding=encoding)
            assert len(field_contents(read(each).level)) == 36


def test_the_encoding_that_the_xml_declares_counts(tmx):
    path = tmx(prop("Łódź", "gridwright.title"), layer())
    text = '<?xml version="1.0" encoding="ISO-8859-2"?>' + path.read_text(encoding="utf-8")
    path.write_text(text, encoding="iso-8859-2")
    assert read(path).level.title == "Łódź"
