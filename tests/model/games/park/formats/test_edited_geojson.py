"""Whatever is edited in an exported file wins over the drawing that the file also stores."""

import json
import random
import time
from functools import partial

import pytest
import shapely
from msgspec.structs import replace
from shapely import Point, affinity

from model.core.errors import Refused
from model.games.park.level import Scenery
from model.games.park.outlines import footprint_shape
from tests.support.park_exports import GeoJson, difference, imported, river_park, shown, walkable

PARK = river_park()


@pytest.fixture
def file(tmp_path):
    return GeoJson(PARK, tmp_path)


def moved(dx, dy):
    return partial(affinity.translate, xoff=dx, yoff=dy)


def test_nodes(file):
    file.change(file.all("free")[1:2], moved(0.01, 0))
    file.add("entrance", Point(3, 39))
    file.remove(file.all("exit"))
    back = file.read()
    free = (PARK.free_nodes[0], (14.01, 17), *PARK.free_nodes[2:])
    assert back.level == replace(PARK, free_nodes=free, entrances=((0, 20), (3, 39)), exits=())
    assert [note.split(" were")[0] for note in back.notes] == [
        "The free nodes",
        "The entrances",
        "The exits",
    ]


def test_a_moved_spot_leaves_the_attraction_where_it_was(file):
    file.change(file.all("spot", target=2) + file.all("spot", target=3), moved(1, 0))
    back = file.read()
    _, carousel, statue, _ = back.level.targets
    assert carousel == replace(PARK.targets[1], x=47, auto_spots=False)
    assert statue.at == (48.123, 32) and statue.corners == PARK.targets[2].corners
    assert back.notes == ["The spots of “Carousel” and “Statue” were changed in the file."]


def test_footprints(file):
    file.change(file.all("target", name="Carousel"), moved(5, 0.5))
    file.change(file.all("target", name="Stall"), lambda _: Point(18, 29).buffer(2, quad_segs=50))
    back = file.read()
    _, carousel, _, stall = back.level.targets
    assert carousel.smooth and carousel.footprint == ((51, 1.5), (54, 4.5), (51, 7.5), (48, 4.5))
    assert footprint_shape(stall).hausdorff_distance(Point(18, 29).buffer(2)) < 0.02
    assert carousel.at == PARK.targets[1].at and back.level.areas == PARK.areas
    assert "“Carousel” and “Stall” was changed" in back.notes[0]


def test_properties_and_the_tour_order(file):
    lions, carousel = (each["properties"] for each in file.all("target")[:2])
    lions |= {"name": "Cats", "order": 2, "open": 1, "colour": "red", "feed": None, "tags": [1]}
    carousel["order"] = 1
    del lions["appeal"]
    back = file.read()
    properties = (*PARK.targets[0].properties[:2], ("open", 1), ("id", "7"), ("colour", "red"))
    cats = replace(PARK.targets[0], name="Cats", appeal=100, properties=properties)
    assert repr(back.level.targets[:2]) == repr((PARK.targets[1], cats))
    assert all(words in " ".join(back.notes) for words in ("left out", "properties of", "order"))


def test_targets_that_are_added_copied_and_removed(file):
    file.remove(file.all("target", name="Statue"))
    file.add("target", Point(8, 11), kind="stall")
    file.add("target", shapely.box(52, 33, 56, 37), **{"name": "Cubs", "target": 1})
    file.add("spot", Point(54, 32), target=1)
    file.add("spot", Point(17, 33))
    file.add("spot", Point(1, 1), target="Carousel")
    back = file.read()
    lions, carousel, stall, new, cubs = back.level.targets
    assert lions == PARK.targets[0] and cubs.spots == ((54, 32),) and cubs.picture == lions.picture
    assert stall.more_spots == ((17, 33),) and carousel.more_spots == ((1, 1),)
    assert new.name == "Stall 2" and new.attraction_centre == (8, 11)
    assert walkable(back.level).contains(Point(new.at))
    for words in (
        "without its target",
        "no longer has “Statue”",
        "no spot for “Stall 2”",
        "copied",
    ):
        assert words in " ".join(back.notes)


def test_scenery(file):
    file.change(file.all("obstacle", kind="tree"), moved(1, 1))
    bench = file.all("obstacle", kind="bench")
    file.change(bench, lambda shape: affinity.scale(affinity.rotate(shape, 20), 2, 2))
    file.add("obstacle", Point(3, 25), kind="lamp")
    file.add("obstacle", shapely.box(1, 22, 9, 23), kind="bush")
    back = file.read().level
    assert back.scenery == (
        Scenery("tree", 23, 26),
        Scenery("bench", 9, 20, 53.3, 240),
        Scenery("lamp", 3, 25),
    )
    assert difference(shown(back, "trees"), shapely.box(1, 22, 9, 23)) == 0


def test_a_scenerys_properties_count_if_its_outline_is_unchanged(file):
    file.all("obstacle", kind="tree")[0]["properties"] |= {"kind": "bench", "angle": 90}
    assert file.read().level.scenery[0] == Scenery("bench", 22, 25, 90)


@pytest.mark.parametrize("is_stored", [True, False])
def test_a_new_obstacle_and_a_new_bridge_win_over_the_features_under_them(file, is_stored):
    wall, bridge = shapely.box(12, 13, 13, 22), shapely.box(24, 4, 34, 6)
    file.add("obstacle", wall, kind="building")
    file.add("paving", shapely.LineString([(25, 5), (33, 5)]))
    if not is_stored:
        del file.content["gridwright"]
    back = file.read().level
    assert difference(walkable(back), (walkable(PARK) - wall) | bridge) == 0
    assert difference(shown(back, "paving"), (shown(PARK, "paving") - wall) | bridge) == 0
    assert (back.areas[:-2] == PARK.areas) == is_stored


def test_a_moved_obstacle_leaves_lawn(file):
    file.change(file.all("obstacle", kind="building"), moved(1, 1))
    back = file.read()
    expected = (walkable(PARK) | shapely.box(2, 2, 8, 7)) - shapely.box(3, 3, 9, 8)
    assert difference(walkable(back.level), expected) == 0
    assert back.level.areas[:-1] == PARK.areas[:5] + PARK.areas[6:]
    assert "building removed, building added" in back.notes[0]


def test_paving_that_is_removed_becomes_lawn(file):
    gap = shapely.box(8, 0, 12, 40)
    file.change(file.all("paving"), lambda shape: shape - gap)
    back = file.read().level
    assert difference(shown(back, "paving"), shown(PARK, "paving") - gap) == 0
    assert difference(walkable(back), walkable(PARK)) == 0


@pytest.mark.parametrize("seed", range(12))
def test_walkable_ground_is_as_it_was_redrawn(file, seed):
    rng = random.Random(seed)
    cut, added = (Point(rng.uniform(0, 60), rng.uniform(0, 40)).buffer(8, 2) for _ in range(2))
    file.change(file.all("walkable"), lambda shape: shape - cut)
    file.add("walkable", added)
    solids = shapely.union_all(
        [file.shape("target"), *(file.shape("obstacle", kind=kind) for kind in ("tree", "bench"))]
    )
    expected = file.shape("walkable") - solids
    back = walkable(file.read().level)
    assert difference(back, expected) == 0
    assert sum(p.area > 0.01 for p in back.geoms) == sum(p.area > 0.01 for p in expected.geoms)


@pytest.mark.parametrize("shift", [(3, 2), (0.5, 0), (100, 0)])
def test_a_park_that_is_moved_as_a_whole_leaves_nothing_behind(file, shift):
    file.change(file.content["features"], moved(*shift))
    back = file.read().level
    assert difference(walkable(back), moved(*shift)(walkable(PARK))) == 0
    for surface in ("paving", "pond"):
        assert difference(shown(back, surface), moved(*shift)(shown(PARK, surface))) == 0


def test_what_a_gis_tool_does_in_saving_is_no_edit(file):
    features = file.content["features"]
    columns = dict.fromkeys(name for each in features for name in each["properties"])
    file.change(features, lambda shape: shapely.transform(shape, lambda at: at.round(3)))
    file.change(features, lambda shape: shapely.force_3d(shape.reverse()))
    for each in features:
        each["properties"] = columns | each["properties"]
    file.all("target")[0]["properties"] |= {"keepers": 3.0, "feed": 2, "appeal": "80"}
    features.reverse()
    assert repr(file.read().level) == repr(PARK)


def test_what_is_left_out_is_listed(file):
    file.add("toilet", Point(1, 1))
    file.add("obstacle", shapely.box(1, 9, 2, 10), kind="lava", heat=9)
    notes = " ".join(file.read().notes)
    count = len(file.content["features"])
    assert f"left out feature {count - 1}." in notes and "lost “heat”" in notes
    assert f"became a building: feature {count}." in notes


def tangle():
    rng = random.Random(1)
    return shapely.Polygon([(rng.uniform(0, 60), rng.uniform(0, 40)) for _ in range(20_000)])


@pytest.mark.parametrize(
    ("role", "geometry", "properties", "cause"),
    [
        ("free", Point(2500, 0), {}, "lies beyond a park's limits"),
        ("walkable", shapely.box(0, 0, 1e300, 5), {}, "lies beyond a park's limits"),
        ("walkable", shapely.box(0, 0, 2500, 5), {}, "lawn reaches beyond a park's limits"),
        ("paving", Point(1, 1), {}, "needs an area"),
        ("paving", shapely.LineString([(0, 0), (5, 5)]), {"width": "wide"}, "the width of feature"),
        ("target", Point(1, 1), {"appeal": 500}, "appeal must be a whole number from 1 to 100"),
        ("target", Point(1, 1), {"kind": "dragons"}, "kind must be .* or carousel or"),
        ("target", Point(1, 1), {"order": "last"}, "must be a number, not 'last'"),
        ("target", Point(1, 1), {"story": "x" * 2000}, "length <= 1000"),
        ("target", shapely.Polygon([(0, 0), (1, 1), (2, 2)]), {}, "footprint has no area"),
        ("spot", shapely.MultiPoint([(n, 1) for n in range(12)]), {"target": 1}, "12 spots"),
        ("free", shapely.MultiPoint([(1, 1)] * 10_001), {}, "10,000 nodes"),
        ("obstacle", Point(1, 1), {"kind": "tree", "size": 0}, "size must be"),
        ("paving", shapely.LineString([(n, 1) for n in range(2001)]), {}, "2,000 points"),
        ("target", Point(9, 9).buffer(5, quad_segs=600), {}, "2,000 points for a footprint"),
        ("obstacle", Point(900, 900).buffer(800, quad_segs=9000), {}, "4,000 corners"),
        ("obstacle", tangle(), {}, "too tangled"),
    ],
)
def test_bad_features_are_refused_quickly(file, role, geometry, properties, cause):
    file.add(role, geometry, **properties)
    start = time.process_time()
    with pytest.raises(Refused, match=rf"park\.geojson: .*{cause}"):
        file.read()
    assert time.process_time() - start < 5


def test_ground_that_is_too_detailed_or_in_degrees_is_refused(file):
    for n in range(400):
        file.add("obstacle", shapely.box(100 + 2 * n, 0, 101 + 2 * n, 1), kind="pond")
    with pytest.raises(Refused, match="limit of 300 areas"):
        file.read()
    file.change(file.content["features"], lambda shape: shapely.transform(shape, lambda p: p / 1e5))
    with pytest.raises(Refused, match="look like degrees"):
        file.read()


def test_the_content_decides_between_a_park_and_a_track(file, tmp_path):
    assert imported(file.path.rename(tmp_path / "park.json")).level == PARK
    ring = {"type": "LineString", "coordinates": [[0, 0], [90, 0], [90, 60], [0, 60], [0, 0]]}
    properties = {"leisure": "park", "role": "entrance", "walkable": "yes"}
    features = [{"type": "Feature", "properties": properties, "geometry": ring}]
    file.path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    assert imported(file.path).level.game == "racetrack"
