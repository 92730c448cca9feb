"""Reshaping, ordering, hiding and locking, as tracks and parks share them."""

import math

import pytest
from msgspec.structs import replace
from shapely import affinity

from model.core.edits import Transform
from model.core.errors import Refused
from model.core.level import fingerprint
from model.files.levels import decode_level, encode_level, finish_edit
from model.games.park.edits import ParkEdits
from model.games.park.ground import ground_pieces
from model.games.park.level import Area
from model.geometry.polygons import enclosed_area
from model.geometry.reshaping import Reshape
from model.geometry.scaling import scale_to_size
from model.geometry.shape_edits import Part
from model.geometry.shape_order import move_in_order, step_in_order, without_hidden
from tests.support.park_levels import box, small_park

edits = ParkEdits()


def shapes(*numbers):
    return frozenset(Part("shape", number) for number in numbers)


def pond(width, height):
    return small_park(more=[Area("pond", ((10, 4), (10 + width, 4 + height)), True, "Lake")])


@pytest.mark.parametrize("degrees", [1, 30, 45, 179, -100])
def test_a_slanted_oval_becomes_a_polygon_of_the_same_outline(degrees):
    level = pond(20, 8)
    area = edits.reshape(level, shapes(1), Reshape((5, 5), degrees=degrees))[0].areas[1]
    true = affinity.rotate(enclosed_area(level.areas[1].corners, 720), degrees, (5, 5))
    assert (area.oval, area.name) == (False, "Lake")
    assert enclosed_area(area.corners).hausdorff_distance(true) < 0.03


def test_a_circle_and_an_oval_that_stays_upright_remain_ovals():
    circle = edits.reshape(pond(8, 8), shapes(1), Reshape((14, 8), degrees=33))[0]
    assert circle == pond(8, 8)
    oval = edits.reshape(pond(20, 8), shapes(1), Reshape((20, 8), (0.5, 1), 90))[0].areas[1]
    assert oval.oval and enclosed_area(oval.corners, 4).bounds == (16, 3, 24, 13)


def test_an_oval_that_is_turned_by_its_corners_has_all_its_new_corners_selected():
    corners = frozenset(Part("point", 1, n) for n in range(4))
    level, parts = edits.reshape(pond(20, 8), corners, Reshape(degrees=20))
    assert len(parts) == len(level.areas[1].corners) > 20


def test_scaling_reaches_the_size_about_the_anchor_and_leaves_a_flat_side_alone():
    level = small_park()
    assert scale_to_size(edits, level, shapes(0), (10, 30), (1, 0.5)).extent == (30, -5, 40, 25)
    fitted = scale_to_size(edits, level, shapes(0), (10, 30), (0, 0), keep_proportions=True)
    assert fitted.extent == (0, 0, 10, 5)
    row = frozenset(Part("free", n) for n in range(3))
    spread = scale_to_size(edits, level, row, (40, 9), (0, 0)).level
    assert spread.free_nodes == ((10, 15), (30, 15), (50, 15))


def test_a_turn_keeps_distances_and_nothing_is_squashed_against_the_limits():
    level = small_park()
    turned, _ = edits.reshape(level, edits.all_parts(level), Reshape((3, 4), degrees=77))
    assert math.dist(*turned.entrances, *turned.exits) == pytest.approx(40, abs=0.02)
    with pytest.raises(Refused, match="-1,000 to 2,000 m"):
        edits.reshape(level, shapes(0), Reshape(scale=(60, 1)))


@pytest.mark.parametrize("degrees", range(7, 90, 9))
def test_areas_that_touch_and_nodes_on_an_edge_survive_the_rounding_of_a_turn(degrees):
    level = small_park(more=[box("paving", 40, 3, 47, 6)], exits=((47, 5),))
    draft, _ = edits.reshape(level, edits.all_parts(level), Reshape((3, 4), degrees=degrees))
    turned = finish_edit(edits, level, draft)
    (piece,) = ground_pieces(turned)
    assert piece.contains([*turned.entrances, *turned.exits]).all()
    assert [len(area.corners) for area in turned.areas] == [6, 4]
    scaled, _ = edits.reshape(level, edits.all_parts(level), Reshape(scale=(0.37, 0.61)))
    assert [len(area.corners) for area in scaled.areas] == [4, 4]


FIVE = replace(small_park(), areas=tuple(replace(box("lawn", 0, 0, 9, 9), name=n) for n in "abcde"))


@pytest.mark.parametrize(
    ("edit", "argument", "chosen", "order"),
    [
        (step_in_order, True, (0, 1, 4), "cabde"),
        (step_in_order, False, (0, 2, 4), "acbed"),
        (move_in_order, 3, (0, 4), "bcaed"),
        (move_in_order, 5, (1,), "acdeb"),
    ],
)
def test_reordered_shapes_stay_selected(edit, argument, chosen, order):
    level, parts = edit(edits, FIVE, shapes(*chosen), argument)
    assert "".join(area.name for area in level.areas) == order
    assert {level.areas[part.number] for part in parts} == {FIVE.areas[n] for n in chosen}


def test_hidden_and_locked_shapes_are_not_picked_and_change_nothing_in_play():
    plain = pond(20, 8)
    level = edits.with_field(
        edits.with_field(plain, shapes(1), "hidden", True), shapes(0), "locked", True
    )
    assert not edits.select_all(level) & shapes(0, 1) and not edits.point_parts(level)
    assert edits.existing(level, shapes(0, 1, 2)) == shapes(0, 1)
    assert without_hidden(edits, level).areas == level.areas[:1]
    assert fingerprint(level) == fingerprint(plain) and decode_level(encode_level(level)) == level
    pasted, _ = edits.paste(level, frozenset(), edits.copy(level, shapes(0, 1)), None)
    assert list(edits.pickable_shapes(pasted)) == [2, 3]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("move", (1, 0)),
        ("delete", ()),
        ("cut", ()),
        ("transform", (Transform.ROTATE_LEFT,)),
        ("set_property", ("surface", "trees")),
        ("align", (0, 0)),
    ],
)
def test_a_locked_shape_is_not_edited(name, arguments):
    level = edits.with_field(pond(20, 8), shapes(1), "locked", True)
    with pytest.raises(Refused, match="“Lake” is locked"):
        getattr(edits, name)(level, shapes(0, 1), *arguments)
