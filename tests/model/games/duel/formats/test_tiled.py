import base64
import gzip
import json
import os
import struct
import subprocess
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec.structs import replace

from editor.exchange.exports import export_level
from model.core.errors import Refused
from model.files.import_registry import import_file, importer_for
from model.files.levels import save_level
from model.games.duel.formats.tiled.cells import tile_blocks, zstd
from model.games.duel.formats.tiled.files import read_map
from model.games.duel.formats.tiled.importing import ImportOptions, source_tiles
from model.games.duel.hexes import centres
from tests.support.duel_levels import arena, field_contents, fields_with, random_map, shipped_maps
from tests.support.systems import needs_program

GIDS = [1, 2, 0, 1, 3, 1, 1, 0, 0, 1, 1, 2]  # four columns and three rows, with no symmetry
CSV = f'<data encoding="csv">{",".join(map(str, GIDS))}</data>'
PACKED = struct.pack("<12I", *GIDS)
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def layer(data=CSV):
    return f'<layer name="Ground" width="4" height="3">{data}</layer>'


def packed(data, compression):
    text = base64.b64encode(data).decode()
    return f'<data encoding="base64" compression="{compression}">\n  {text}\n</data>'


@pytest.fixture
def tmx(tmp_path):
    def write(inside=None, axis="y", index="odd", orientation="hexagonal", before=""):
        path = tmp_path / "map.tmx"
        path.write_text(
            f'{before}<map orientation="{orientation}" width="4" height="3" staggeraxis="{axis}" '
            f'staggerindex="{index}">{inside or layer()}</map>'
        )
        return path

    return write


def read(path, obstacles="2"):
    return import_file(path, ImportOptions(obstacles)).level


def as_tiled_draws(cells, axis, index):
    """The cells' centres, with neighbours 1 apart and the mean at the origin."""
    cells = np.array(list(cells), float)
    across = 1 if axis == "y" else 0
    cells[:, 1 - across] += (cells[:, across] % 2 == (index == "odd")) / 2
    cells[:, across] *= 3**0.5 / 2
    return normal(cells)


def normal(points):
    return sorted(map(tuple, np.round(points - points.min(axis=0), 4).tolist()))


def as_we_draw(level):
    return normal(centres(level.grid.fields(), level.top))


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("index", ["odd", "even"])
@pytest.mark.parametrize("corner", [None, (-4, -3), (-3, 5), (1_000_001, -2)])
def test_the_shape_is_kept_for_every_stagger_finite_or_not(tmx, axis, index, corner):
    x, y = corner or (0, 0)
    chunk = f'<chunk x="{x}" y="{y}" width="4" height="3">{",".join(map(str, GIDS))}</chunk>'
    level = read(tmx(corner and layer(f'<data encoding="csv">{chunk}</data>'), axis, index))
    cells = [(x + n % 4, y + n // 4) for n, gid in enumerate(GIDS) if gid]
    assert as_we_draw(level) == as_tiled_draws(cells, axis, index)
    assert len(fields_with(level, "#")) == 2 and level.top == {"x": "flat", "y": "pointy"}[axis]


FLAGS = [0x80000000, 0x40000000, 0x20000000, 0x10000000] * 3
TURNED = ",".join(str(gid and gid | flag) for gid, flag in zip(GIDS, FLAGS, strict=True))
TILES = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)


@pytest.mark.parametrize(
    "inside",
    [
        *(layer(packed(pack(PACKED), name)) for name, pack in PACKERS.items()),
        layer(f"<data>{TILES}</data>"),
        layer(f'<data><chunk x="0" y="0" width="4" height="3">{TILES}</chunk></data>'),
        layer(f'<data encoding="csv">{TURNED}</data>'),
        f"<group><objectgroup/><group>{layer()}</group><imagelayer/></group>",
        layer('<data encoding="csv"/>') + layer(),
        f'<tileset firstgid="1" source="gone.tsx"/>{layer()}',
    ],
    ids=[*PACKERS, "tiles", "chunk", "turned", "groups", "empty layer", "no tileset"],
)
def test_every_spelling_of_a_layer_gives_the_same_level(tmx, inside):
    assert read(tmx(inside)) == read(tmx())


@pytest.mark.parametrize("compression", [None, *PACKERS])
def test_json_gives_the_same_level(tmx, tmp_path, compression):
    ground = {"type": "tilelayer", "width": 4, "height": 3, "data": GIDS}
    if compression is not None:
        data = base64.b64encode(PACKERS[compression](PACKED)).decode()
        ground |= {"encoding": "base64", "compression": compression, "data": data}
    content = {"orientation": "hexagonal", "layers": [{"type": "group", "layers": [ground]}]}
    for name in ("map.tmj", "map.json"):
        (tmp_path / name).write_text(json.dumps(content), encoding="utf-8-sig")
        assert importer_for(tmp_path / name) and read(tmp_path / name) == read(tmx())


def test_a_level_called_json_is_still_a_level(tmp_path):
    save_level(arena(), tmp_path / "mine.json")
    assert importer_for(tmp_path / "mine.json") is None


def test_an_obstacle_in_any_layer_counts(tmx):
    above = layer('<data encoding="csv">9,1,9,0,0,0,0,0,0,0,0,0</data>')
    level = read(tmx(layer() + above), "2, 9")
    assert (len(fields_with(level, "#")), len(field_contents(level))) == (4, 10)


def test_swatches_find_their_pictures_through_external_tilesets(tmx, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "sheet.tsx").write_text(
        '<tileset tilewidth="10" tileheight="12" margin="1" spacing="2">'
        '<image source="sheet.png" width="12"/></tileset>'
    )
    single = '<tileset firstgid="3"><tile id="0"><image source="cave.png"/></tile></tileset>'
    found = source_tiles(tmx(f'<tileset firstgid="1" source="art/sheet.tsx"/>{single}{layer()}'))
    assert [(s.id, s.cell_count, s.image, s.image_rect) for s in found] == [
        (1, 6, tmp_path / "art" / "sheet.png", (1, 1, 10, 12)),
        (2, 2, tmp_path / "art" / "sheet.png", (1, 15, 10, 12)),
        (3, 1, tmp_path / "cave.png", None),
    ]


PROPERTY = '<properties><property name="gridwright" value="{}"/></properties>'
ROLE = f"<tileset><tile>{PROPERTY}</tile></tileset>"


def test_a_tile_may_say_what_it_is_in_any_case_and_spacing(tmx):
    level = read(tmx(ROLE.format("Start&#160;2 ") + layer()))
    assert len(fields_with(level, "2")) == 1


FAR = '<chunk x="{}" y="0" width="1" height="1">1</chunk>'


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"orientation": "orthogonal"}, "not a hexagonal map.*orthogonal"),
        ({"orientation": "staggered"}, "not a hexagonal map"),
        ({"axis": "z"}, "staggeraxis"),
        ({"inside": "<objectgroup/>"}, "no tiles"),
        ({"inside": "<layer>"}, "not valid XML.*line 1"),
        ({"inside": layer('<data encoding="csv">1,2</data>')}, "'Ground' should have 4×3.*only 2"),
        ({"inside": layer('<data encoding="csv">1,-2</data>')}, "'-2'"),
        ({"inside": layer('<data encoding="hex">01</data>')}, "unknown encoding"),
        ({"inside": layer(packed(PACKED, "lzma"))}, "unknown compression"),
        ({"inside": layer(packed(PACKED, "zlib"))}, "damaged"),
        ({"inside": layer(packed(PACKED, "zstd"))}, "damaged"),
        ({"inside": layer(packed(zlib.compress(PACKED)[:-6], "zlib"))}, "cut short"),
        ({"inside": layer(packed(zlib.compress(bytes(10**7)), "zlib"))}, "has more"),
        ({"inside": f'<layer width="9000" height="9000">{CSV}</layer>'}, "32 MB"),
        ({"inside": layer(f'<data encoding="csv">{FAR.format(0)}{FAR.format(512)}</data>')}, "512"),
        ({"inside": ROLE.format("wall") + layer()}, "tile 1 has `gridwright` set to 'wall'"),
        ({"inside": "<group>" * 70 + "</group>" * 70}, "64 levels"),
        ({"before": '<!DOCTYPE map [<!ENTITY a "b"><!ENTITY c "&a;&a;">]>'}, "entities"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(tmx, given, cause):
    with pytest.raises(Refused, match=f"map.tmx: .*{cause}"):
        read(tmx(**given))


ODD_ONES = [
    replace(
        arena((-2, 1), (1, 1), radius=3), title='<b> & "x"', notes="two\nlines\t地図", damage="half"
    ),
    arena(None, None, radius=0),
    random_map(7, top="flat"),
    replace(random_map(6), head_start_2=3),
]


@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_an_export_comes_back_the_same(tmp_path, suffix):
    for level in [*shipped_maps(), *ODD_ONES, random_map(512)]:
        export_level(level, tmp_path / f"out{suffix}")
        assert read(tmp_path / f"out{suffix}", "") == level
    assert {p.name for p in tmp_path.glob("*.png")} == {
        "gridwright-flat.png",
        "gridwright-pointy.png",
    }


def test_text_that_xml_cannot_hold_still_makes_a_valid_file(tmp_path):
    export_level(replace(arena(), title="a\0b"), tmp_path / "out.tmx")
    assert ElementTree.parse(tmp_path / "out.tmx").find(".//property").get("value") == "a\ufffdb"


@needs_program("tiled")
@pytest.mark.parametrize(
    ("ours", "form", "theirs"), [(".tmx", "json", ".tmj"), (".tmj", "tmx", ".tmx")]
)
def test_tiled_opens_an_export_and_what_it_saves_comes_back_the_same(tmp_path, ours, form, theirs):
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)}
    for level in ODD_ONES:
        export_level(level, tmp_path / f"ours{ours}")
        command = ["tiled", "--export-map", form, f"ours{ours}", f"theirs{theirs}"]
        subprocess.run(command, cwd=tmp_path, env=env, check=True, capture_output=True, timeout=60)
        assert read(tmp_path / f"theirs{theirs}", "") == level


def test_other_peoples_maps_keep_their_shapes(real_data):
    paths = [
        p for p in (real_data / "hex-maps").rglob("*.*") if p.suffix in (".tmx", ".tmj", ".json")
    ]
    levels = {path: read(path, "3,5") for path in paths if importer_for(path)}
    assert len(levels) >= 18
    for path, level in levels.items():
        tiled = read_map(path)
        cells = {
            tuple(cell) for piece in tile_blocks(tiled.layers) for cell in piece.cells.tolist()
        }
        assert as_we_draw(level) == as_tiled_draws(cells, tiled.staggeraxis, tiled.staggerindex)
    mini = levels[real_data / "hex-maps/tiled/examples/hexagonal-mini.tmx"]
    copies = [
        v
        for path, v in levels.items()
        if path.parent.name == "re-encoded" and path.stem != "infinite"
    ]
    assert len(field_contents(mini)) == 400 and {copy.fields for copy in copies} == {mini.fields}
