"""Edits of paths, footprints, spots and scenery."""

import math

import pytest
from msgspec.structs import replace

from model.core.edits import Transform
from model.core.errors import Refused
from model.core.level import fingerprint
from model.files.levels import decode_level, encode_level, finish_edit, level_to_json
from model.games.park.edits import ParkEdits
from model.games.park.ground import area_index_at
from model.games.park.level import Area, ParkLevel, Scenery
from model.games.park.outlines import area_shape, footprint_shape
from model.games.park.scenery import new_scenery
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.level import Node, Road
from model.geometry.reshaping import Reshape
from model.geometry.shape_edits import Part
from tests.support.park_levels import box, park_of, path, pen, small_park

EDITS, TARGET = ParkEdits(), frozenset([Part("target", 0)])
PATH = path((0, 15), (20, 15), (40, 15))  # its upper edge is at y = 13


def edited(level, change, *arguments):
    result = change(level, *arguments)
    return finish_edit(EDITS, level, result[0] if isinstance(result, tuple) else result)


def with_pen(left=15, top=5, more=(PATH,)):
    corners = box("lawn", left, top, left + 10, top + 6).corners
    return edited(park_of(free=(), more=more), EDITS.draw_target, corners, False, "lions")


def test_a_path_is_the_band_that_a_road_is():
    corners = (0, 0), (15, 9), (30, 2), (35, 18)
    road = outline(Road(tuple(Node(*corner, 4) for corner in corners)))
    assert area_shape(path(*corners)).hausdorff_distance(road) <= 0.06


def test_a_smooth_area_passes_through_its_corners_and_bulges_between_them():
    lake = area_shape(Area("pond", ((0, -5), (5, 0), (0, 5), (-5, 0)), smooth=True))
    assert lake.area == pytest.approx(25 * math.pi, rel=0.02)


def test_water_goes_under_a_path_but_over_a_plaza_and_a_fence_bars_a_path():
    def surface_at(level, area, position):
        level = EDITS.with_area(level, area)
        return level.areas[area_index_at(level, position)].surface

    level, lake = small_park(more=[PATH]), box("pond", 10, 8, 20, 19)
    assert [surface_at(level, lake, (15, y)) for y in (10, 15)] == ["pond", "paving"]
    assert (
        surface_at(small_park(more=[PATH, box("paving", 8, 6, 22, 11)]), lake, (15, 10)) == "pond"
    )
    assert surface_at(level, Area("fence", ((15, 0), (15, 20)), widths=(1, 1)), (15, 15)) == "fence"


def test_a_paths_points_keep_their_widths_as_they_are_added_removed_and_scaled():
    level = edited(
        small_park(more=[PATH]), EDITS.set_property, frozenset([Part("point", 1, 2)]), "width", 2
    )
    level, added = EDITS.add_corner(level, (10, 16), 0.2, (10, 16))
    assert (added, level.areas[1].widths) == (Part("point", 1, 1), (4, 4, 4, 2))
    level = EDITS.delete(level, frozenset([Part("point", 1, 0), Part("point", 1, 2)]))
    level, _ = EDITS.reshape(level, frozenset([Part("shape", 1)]), Reshape(scale=(0.5, 0.5)))
    assert (level.areas[1].corners, level.areas[1].widths) == (((5, 8), (20, 7.5)), (2, 1))


def test_a_spot_places_itself_on_the_side_of_the_path_and_follows_it():
    level = with_pen()
    assert level.targets[0].spots == ((20, 11.8),)
    above = edited(level, EDITS.move, frozenset([Part("shape", 1)]), 0, -14)
    assert above.targets[0].spots == ((20, 4.2),)
    assert above.targets[0].footprint == level.targets[0].footprint


def test_a_spot_goes_to_paving_that_can_be_walked_to():
    far_path, moat = path((3, 0), (3, 20)), box("pond", 8, 12, 32, 12.8)
    assert with_pen(more=[PATH, far_path, moat]).targets[0].x < 15


def test_more_spots_stand_apart_by_the_path_until_there_is_no_room():
    level = edited(with_pen(), EDITS.set_property, TARGET, "spot_count", 4)
    spots = level.targets[0].spots
    assert {y for _, y in spots} == {11.8}
    assert min(math.dist(a, b) for a in spots for b in spots if a != b) >= 1.9
    small = edited(with_pen(), EDITS.set_property, TARGET, "across", 1)
    with pytest.raises(Refused, match="room for only"):
        EDITS.set_property(small, TARGET, "spot_count", 12)


def test_a_spot_that_was_moved_stays_put_until_it_is_automatic_again():
    level = edited(with_pen(), EDITS.move, frozenset([Part("spot", 0, 0)]), -7, -3)
    level = edited(level, EDITS.move, frozenset([Part("shape", 1)]), 0, 1)
    assert (level.targets[0].at, level.targets[0].footprint[0]) == ((13, 8.8), (15, 5))
    level = edited(level, EDITS.set_property, TARGET, "auto_spots", True)
    assert level.targets[0].at == (20, 11.8)


def test_a_footprint_is_sized_and_turned_and_its_spots_keep_to_its_edge():
    level = park_of(pen("Lions", 15, 5, 25, 11, (20, 12), (26, 8)))
    level = edited(level, EDITS.set_property, TARGET, "across", 20)
    assert footprint_shape(level.targets[0]).bounds == (10, 5, 30, 11)
    assert level.targets[0].spots == ((20, 12), (31, 8))
    (turned,) = edited(level, EDITS.transform, TARGET, Transform.ROTATE_RIGHT).targets
    assert (footprint_shape(turned).bounds, turned.spots) == ((17, -2, 23, 18), ((16, 8), (20, 19)))


def test_sizing_gives_an_older_target_a_footprint():
    (target, *_) = edited(small_park(), EDITS.set_property, TARGET, "across", 9).targets
    assert footprint_shape(target).bounds == (5.5, -0.8, 14.5, 4.2) and target.at == (10, 5)


def test_corners_and_spots_are_deleted_singly_and_the_last_takes_its_target():
    level = park_of(pen("Lions", 15, 5, 25, 11, (20, 12), (26, 8)))
    level = EDITS.delete(level, frozenset([Part("spot", 0, 0), Part("corner", 0, 1)]))
    assert (level.targets[0].spots, len(level.targets[0].footprint)) == (((26, 8),), 3)
    assert EDITS.existing(level, frozenset([Part("spot", 0, 1), Part("corner", 0, 2)])) == {
        Part("corner", 0, 2)
    }
    assert not EDITS.delete(level, frozenset([Part("spot", 0, 0)])).targets


def test_a_bench_faces_the_path_and_turns_with_the_park():
    level = small_park(more=[PATH])
    assert [new_scenery(level, "bench", (20, y)).angle for y in (12, 13.5, 18)] == [0, 0, 180]
    level = replace(level, scenery=(Scenery("bench", 20, 12),))
    for transform, angle in ((Transform.ROTATE_RIGHT, 90), (Transform.FLIP_TOP_BOTTOM, 180)):
        assert EDITS.transform(level, frozenset(), transform)[0].scenery[0].angle == angle


@pytest.mark.parametrize(
    "level",
    [
        small_park(walking="paths"),
        small_park(more=[box("fence", 1, 1, 2, 2)]),
        park_of(replace(small_park().targets[0], kind="lions")),
        small_park(scenery=(Scenery("lamp", 1, 1),)),
    ],
)
def test_whatever_is_new_needs_format_2(level):
    assert (level_to_json(level)["format"], level_to_json(small_park())["format"]) == (2, 1)
    assert decode_level(encode_level(level)) == level


def png_header(side):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + side.to_bytes(4) * 2


def test_pictures_and_properties_keep_their_types_and_the_levels_bests():
    properties = ("fed", True), ("age", 3), ("mass", 2.0), ("note", "3")
    plain = small_park()
    level = park_of(
        replace(plain.targets[0], picture=png_header(256), properties=properties),
        *plain.targets[1:],
    )
    loaded = decode_level(encode_level(level))
    assert repr(loaded.targets[0].properties) == repr(properties) and loaded == level
    assert fingerprint(level) == fingerprint(plain)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"picture": b"GIF89a"}, "not a PNG"),
        ({"picture": png_header(257)}, "256 pixels a side"),
        ({"properties": (("a", 1), ("a", 2))}, "two properties called “a”"),
        ({"properties": (("role", "x"),)}, "“role” already"),
    ],
)
def test_what_a_target_cannot_hold_is_refused(fields, reason):
    with pytest.raises(Refused, match=reason):
        EDITS.with_field(small_park(), TARGET, *next(iter(fields.items())))


def test_all_pictures_together_have_a_limit():
    level = ParkLevel(targets=small_park().targets * 5)
    with pytest.raises(Refused, match="4 MB"):
        EDITS.with_field(level, EDITS.all_parts(level), "picture", png_header(9) + bytes(290_000))


def test_a_cut_never_deletes_a_target_that_it_does_not_copy():
    level = park_of(pen("Lions", 15, 5, 25, 11, (20, 12)))
    with pytest.raises(Refused, match="whole targets"):
        EDITS.cut(level, frozenset([Part("spot", 0, 0), Part("free", 0)]))
