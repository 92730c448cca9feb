"""Parks in Tiled maps: as Tiled saves them, and with what a designer draws there."""

import os
import subprocess
from xml.etree import ElementTree

import pytest
import shapely
from msgspec.structs import replace
from PySide6.QtGui import QImage

from model.core.errors import Refused
from model.files.levels import validated_level
from tests.support.park_exports import (
    PARKS,
    difference,
    exported,
    imported,
    river_park,
    shown,
    walkable,
)
from tests.support.systems import needs_program

needs_tiled = needs_program("tiled")
LAWN = '<objectgroup name="Walkable"><object id="1" width="400" height="200"/></objectgroup>'
SETTING = '<properties><property name="gridwright.{}" value="{}"/></properties>'
DRAWN = """
<layer name="Grass" width="1" height="1"><data encoding="csv">0</data></layer>
<group name="Obstacles" offsetx="100" offsety="50"><objectgroup name="Wet" offsetx="10">
 <object id="2" type="pond" x="0" y="0" width="60" height="40"><ellipse/></object>
 <object id="3" x="100" y="0" width="40" height="20" rotation="90">
  <properties><property name="kind" value="building"/></properties></object>
</objectgroup></group>
<objectgroup name="Things" visible="0">
 <object id="4" type="Entrance" x="0" y="90" width="20" height="20"/>
 <object id="5" type="exit" x="400" y="100"><point/></object>
 <object id="6" template="stall.tx" name="Chips" x="300" y="20"><properties>
  <property name="hot" type="bool" value="true"/><property name="tale">Two
lines</property></properties></object>
 <object id="7" type="paving" x="20" y="150"><polyline points="0,0 100,0"/></object>
 <object id="8" type="free" x="9" y="9" width="50" height="9"><text>Hello</text></object>
 <object id="9" type="camera" x="9" y="9"/>
</objectgroup>"""
STALL = """<template><object type="target" width="40" height="30"><properties>
<property name="kind" value="stall"/><property name="cooks" type="int" value="2"/>
</properties></object></template>"""


def run_tool(folder, *command):
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(folder)}
    subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True, timeout=60)


def saved_by_tiled(path, suffix):
    form = "tmx" if suffix == ".tmx" else "json"
    run_tool(path.parent, "tiled", "--export-map", form, path.name, f"saved{suffix}")
    return path.with_name(f"saved{suffix}")


def write_map(folder, layers):
    (folder / "stall.tx").write_text(STALL)
    (folder / "map.tmx").write_text(
        '<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="10" '
        f'tileheight="10">{layers}</map>'
    )
    return folder / "map.tmx"


@needs_tiled
@pytest.mark.parametrize("ours", [".tmx", ".tmj"])
@pytest.mark.parametrize("name", ["new", "old", "odd"])
def test_what_tiled_saves_comes_back_the_same(qapp, tmp_path, name, ours):
    level = validated_level(PARKS[name]())
    path = exported(level, tmp_path / f"park{ours}")
    for theirs in (".tmx", ".tmj"):
        back = imported(saved_by_tiled(path, theirs))
        assert back.notes == ["The park is as it was exported."], theirs
        assert repr(back.level) == repr(level), theirs


@needs_tiled
@pytest.mark.parametrize("name", ["park.tmx", "park.tmj", 'a:b & "é" #1 50%.tmx'])
def test_tiled_finds_the_picture_and_draws_it_pixel_for_pixel(qapp, tmp_path, name):
    path = exported(river_park(), tmp_path / name)
    (picture,) = tmp_path.glob("*-ground.png")
    run_tool(tmp_path, "tmxrasterizer", "--show-layer", "ground", str(path), "drawn.png")
    ours, theirs = (QImage(str(each)) for each in (picture, tmp_path / "drawn.png"))
    assert ours.size() == theirs.size()
    points = [(x, y) for x in range(200, 1100, 37) for y in range(200, 700, 37)]
    assert [ours.pixel(*at) for at in points] == [theirs.pixel(*at) for at in points]


@pytest.mark.parametrize("saved_as", ["", "class", pytest.param(".tmj", marks=needs_tiled)])
def test_a_park_that_was_drawn_in_tiled(tmp_path, saved_as):
    drawn = DRAWN.replace('" type="', '" class="') if saved_as == "class" else DRAWN
    path = write_map(tmp_path, LAWN + drawn.replace('class="bool"', 'type="bool"'))
    back = imported(saved_by_tiled(path, saved_as) if saved_as == ".tmj" else path)
    level = back.level
    assert (level.entrances, level.exits, level.free_nodes) == (((1, 10),), ((40, 10),), ())
    assert shown(level, "pond").bounds == pytest.approx((11, 5, 17, 9), abs=0.01)
    assert shown(level, "pond").area == pytest.approx(3.14 * 6, rel=0.01)
    assert difference(shown(level, "building"), shapely.box(19, 5, 21, 9)) == 0
    assert difference(shown(level, "paving"), shapely.box(1, 14, 13, 16)) == 0
    (stall,) = level.targets
    assert (stall.name, stall.kind, stall.attraction_centre) == ("Chips", "stall", (32, 3.5))
    assert repr(stall.properties) == repr((("cooks", 2), ("hot", True), ("tale", "Two\nlines")))
    assert back.other_inputs == [tmp_path / "stall.tx"]
    for words in ("one metre", "“Grass” was left out", "hidden", "text object 8 and object 9"):
        assert words in " ".join(back.notes)


def test_edits_to_an_exported_map(qapp, tmp_path):
    level = river_park()
    tree = ElementTree.parse(path := exported(level, tmp_path / "park.tmx"))
    scale = int(tree.getroot().get("tilewidth"))
    tree.find("objectgroup[@name='free']").set("offsety", str(scale))
    tree.find(".//property[@name='gridwright.walking']").set("value", "anywhere")
    tree.find(".//object[@name='Stall']").set("name", "Shop")
    obstacles = tree.find("objectgroup[@name='obstacle']")
    obstacles.remove(obstacles.find(".//property[@value='building']/../.."))
    tree.write(path)
    back = imported(path)
    assert back.level == replace(
        level,
        walking="anywhere",
        free_nodes=tuple((x, y + 1) for x, y in level.free_nodes),
        targets=(*level.targets[:3], replace(level.targets[3], name="Shop")),
        areas=level.areas[:5] + level.areas[6:],
    )
    assert back.notes[0] == "These options were changed in the file: walking."


def test_a_map_that_lost_the_stored_drawing_keeps_its_ground_and_options(qapp, tmp_path):
    level = river_park()
    tree = ElementTree.parse(path := exported(level, tmp_path / "park.tmx"))
    tree.find("properties").remove(tree.find(".//property[@name='gridwright.level']"))
    tree.write(path)
    back = imported(path).level
    assert (back.title, back.arrivals, back.scenery) == (level.title, 12, level.scenery)
    assert difference(walkable(back), walkable(level)) == 0
    assert len(walkable(back).geoms) == len(walkable(level).geoms)


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        ("<objectgroup><object/></objectgroup>", "it is not a hexagonal map"),
        (LAWN.replace('"400"', '"wide"'), "object number 1 of the layer “Walkable” cannot be read"),
        (LAWN.replace("id=", 'template="gone.tx" id='), "gone.tx"),
        (LAWN.replace('"400"', '"nan"'), "cannot be read"),
        (
            SETTING.format("pixels_per_unit", 0) + LAWN,
            "pixels_per_unit",
        ),
        (
            SETTING.format("mode", "x") + LAWN,
            "mode must be free or",
        ),
    ],
)
def test_bad_maps_are_refused(tmp_path, layers, cause):
    with pytest.raises(Refused, match=rf"map\.tmx: .*{cause}"):
        imported(write_map(tmp_path, layers))
