"""What a park's exports hold, and that they come back as the same park."""

import json
from collections import Counter

import pytest
import shapely
from msgspec.structs import replace

from model.core.registry import game_of
from model.files.levels import validated_level
from model.games.park import rules
from model.games.park.formats.features import FEATURE_ROLES
from model.games.park.level import Area
from tests.support.park_exports import (
    PARKS,
    PROPERTIES,
    GeoJson,
    difference,
    exported,
    imported,
    river_park,
    shown,
    walkable,
)
from tests.support.park_levels import small_park

SUFFIXES = (".geojson", ".tmx", ".tmj")


def run_of(level, seed):
    run = rules.advance(rules.start(level, seed), 900)
    return run.visitors, run.totals


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("name", PARKS)
def test_an_unedited_export_is_the_same_level(qapp, tmp_path, name, suffix):
    level = validated_level(PARKS[name]())
    back = imported(exported(level, tmp_path / f"park{suffix}"))
    assert repr(back.level) == repr(level)  # in which 2 is not 2.0, nor True 1
    assert back.notes == ["The park is as it was exported."]
    if name in ("new", "old"):
        assert run_of(back.level, 5) == run_of(level, 5) != run_of(level, 6)


def test_geojson_has_the_resolved_ground_and_the_targets(tmp_path):
    file = GeoJson(replace(river_park(), solid=False), tmp_path)
    assert {each["properties"]["role"] for each in file.content["features"]} == {*FEATURE_ROLES}
    ground, point = file.shape("walkable"), shapely.Point
    bridge, river, lions, tree = point(30, 20.3), point(29, 8), point(16, 8), point(22, 25)
    assert ground.is_valid and ground.covers(file.shape("paving").buffer(-0.002))
    assert file.shape("paving").contains(bridge) and not file.shape("obstacle").contains(bridge)
    assert file.shape("obstacle", kind="pond").contains(river)
    assert file.shape("obstacle", kind="tree").contains(tree)
    assert not shapely.intersects(ground, [river, lions, tree]).any()
    whole = shapely.union_all([file.shape(role) for role in ("walkable", "obstacle", "target")])
    assert whole.buffer(0.002).covers(shapely.box(0, 0, 60, 40))
    own = {"role": "target", "name": "Lions", "kind": "enclosure", "shortest": 4.0, "longest": 8.0}
    own |= {"appeal": 80, "price": 0, "order": 1, "target": 1, **dict(PROPERTIES)}
    assert repr(file.all("target")[0]["properties"]) == repr(own)
    assert file.shape("spot", target=1).equals(shapely.MultiPoint([(15, 12.8), (18, 12.8)]))


@pytest.mark.parametrize("role", ["walkable", "paving"])
def test_tileds_ground_is_a_navigation_mesh(qapp, tmp_path, role):
    level = river_park()
    content = json.loads(exported(level, tmp_path / "park.tmj").read_bytes())
    settings = {each["name"].partition(".")[2]: each["value"] for each in content["properties"]}
    origin, scale = (settings["origin_x"], settings["origin_y"]), settings["pixels_per_unit"]
    rings = [
        [
            (round(piece["x"] + at["x"], 2), round(piece["y"] + at["y"], 2))
            for at in piece["polygon"]
        ]
        for layer in content["layers"]
        if layer["name"] == role
        for piece in layer["objects"]
    ]
    pieces = list(map(shapely.Polygon, rings))
    assert all(piece.area == pytest.approx(piece.convex_hull.area) for piece in pieces)
    whole = shapely.union_all(pieces)
    assert sum(piece.area for piece in pieces) == pytest.approx(whole.area)
    sides = Counter(frozenset((ring[n - 1], ring[n])) for ring in rings for n in range(len(ring)))
    unshared = sum(shapely.LineString(side).length for side, count in sides.items() if count == 1)
    assert unshared == pytest.approx(whole.length)
    expected = walkable(level) if role == "walkable" else shown(level, "paving")
    assert difference(shapely.transform(whole, lambda at: at / scale + origin), expected) == 0


@pytest.mark.parametrize("stored", [None, {"format": 99, "game": "park"}, "junk"])
@pytest.mark.parametrize("name", ["new", "old"])
def test_without_the_stored_drawing_the_features_give_the_same_ground(tmp_path, name, stored):
    level = PARKS[name]()
    file = GeoJson(level, tmp_path)
    file.content["gridwright"] = stored
    back = file.read()
    assert "built from the features" in " ".join(back.notes)
    assert ("cannot be used" in back.notes[0]) == bool(stored)
    assert difference(walkable(back.level), walkable(level)) == 0
    assert len(walkable(back.level).geoms) == len(walkable(level).geoms)
    for surface in ("paving", "pond", "fence", "building"):
        assert difference(shown(back.level, surface), shown(level, surface)) == 0
    assert [(t.name, t.kind, t.appeal, t.properties, len(t.spots)) for t in back.level.targets] == [
        (t.name, t.kind, t.appeal, t.properties, len(t.spots)) for t in level.targets
    ]
    assert (back.level.free_nodes, back.level.scenery) == (level.free_nodes, level.scenery)
    assert not [each for each in game_of(level).check(back.level) if each.severity == "error"]


def test_a_rebuilt_fence_leaves_no_crack_at_a_slanting_edge(tmp_path):
    lawn = Area("lawn", ((0, 0), (40, 3.1), (37, 23.3), (1, 19)))
    fence = Area("fence", ((17, -5), (22.7, 30)), widths=(0.3, 0.3))
    file = GeoJson(replace(small_park(), areas=(lawn, fence), targets=()), tmp_path)
    del file.content["gridwright"]
    assert len(walkable(file.read().level).geoms) == 2


def test_rebuilt_obstacles_keep_a_triangle_and_still_meet_at_a_corner(tmp_path):
    triangle = Area("pond", ((17.095, 14.763), (17.033, 13.824), (15.435, 14.157)))
    above, below = ((30, 10), (28, -1), (31, -1)), ((30, 10), (33, 21), (29, 21))
    level = small_park(targets=(), more=(triangle, Area("pond", above), Area("pond", below)))
    file = GeoJson(level, tmp_path)
    del file.content["gridwright"]
    ground = walkable(file.read().level)
    assert difference(ground, walkable(level)) == 0 and len(ground.geoms) == 2
