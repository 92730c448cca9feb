"""D2 and D3."""

import json
from pathlib import Path

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from model.games.duel.hexes import AxialBox, as_field, centres, field_at, field_block, hexagon
from model.games.duel.lines import is_clear, touched_fields
from model.games.duel.sight import clear_from
from model.games.duel.symmetry import ALL_MATRICES

CASES = json.loads((Path(__file__).parent / "cases.json").read_text())
BOX = AxialBox(-12, -12, 25, 25)
fields = st.sampled_from([as_field(each) for each in hexagon(5)])
rocks = st.sets(fields, max_size=25)


def obstacles(some):
    solid = ~BOX.inside_mask().ravel()
    solid[[BOX.index(each) for each in some]] = True
    return solid.tobytes()


def whole(field):
    """The same grid, stretched so that every corner is a pair of whole numbers."""
    return 2 * field[0] + field[1], 3 * field[1]


def shape(field):
    x, y = whole(field)
    corners = [(0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)]
    return shapely.Polygon([(x + dx, y + dy) for dx, dy in corners])


@pytest.mark.parametrize("case", CASES)
def test_the_worked_cases(case):
    start, end, solid = tuple(case["from"]), tuple(case["to"]), obstacles(case["obstacles"])
    assert sorted(touched_fields(start, end)) == sorted(map(tuple, case["touched"]))
    assert is_clear(BOX, solid, start, end) == case["clear"]
    if list(start) not in case["obstacles"]:
        assert clear_from(BOX, solid, start)[BOX.index(end)] == case["clear"]


def test_d2_a_line_touches_along_an_edge_and_at_a_corner():
    assert set(touched_fields((0, 0), (1, 1))) == {(1, 0), (0, 1), (1, 1)}
    assert (1, 1) in touched_fields((0, 0), (4, 1))
    assert touched_fields((2, 2), (2, 2)) == []


def test_d3_grazing_does_not_block_but_a_seam_does():
    assert is_clear(BOX, obstacles([(1, 0)]), (0, 0), (1, 1))
    assert not is_clear(BOX, obstacles([(1, 0), (0, 1)]), (0, 0), (1, 1))
    either_side = obstacles([(1, 0), (1, 2)])  # grazed one after the other, with no seam
    assert is_clear(BOX, either_side, (0, 0), (3, 3))
    assert clear_from(BOX, either_side, (0, 0))[BOX.index((3, 3))]


@given(fields, fields, rocks)
def test_lines_agree_with_plain_geometry(start, end, some):
    if start == end:
        return
    line = shapely.LineString([whole(start), whole(end)])
    met = {as_field(each) for each in hexagon(7) if shape(each).intersects(line)}
    assert set(touched_fields(start, end)) == met - {start}
    wall = shapely.union_all([shape(each) for each in some - {start, end}])
    assert is_clear(BOX, obstacles(some), start, end) != line.relate_pattern(wall, "T********")


@given(fields, fields, rocks)
def test_d3_lines_are_the_same_both_ways_and_under_all_twelve_symmetries(start, end, some):
    clear = is_clear(BOX, obstacles(some), start, end)
    assert len({matrix.tobytes() for matrix in ALL_MATRICES}) == 12
    for matrix in ALL_MATRICES:
        a, b, *images = (as_field(np.array(each) @ matrix) for each in (start, end, *some))
        assert is_clear(BOX, obstacles(images), b, a) == clear
        assert set(touched_fields(a, b)) == {
            as_field(np.array(f) @ matrix) for f in touched_fields(start, end)
        }


@pytest.mark.parametrize("seed", range(30))
def test_casting_shadows_finds_exactly_the_clear_lines(seed):
    random = np.random.default_rng(seed)
    box = AxialBox(-3, 2, *random.integers(1, 22, 2).tolist())
    solid = ~box.inside_mask().ravel() | (
        random.random(box.shape).ravel() < (0.03, 0.1, 0.3)[seed % 3]
    )
    solid[box.index((-3, 2))] = False
    start = as_field(random.choice(box.fields_where(~solid)))
    expected = [is_clear(box, solid.tobytes(), start, box.field(n)) for n in range(solid.size)]
    assert clear_from(box, solid.tobytes(), start).tolist() == expected
    near = box.distances_from(start).ravel() <= 4
    assert clear_from(box, solid.tobytes(), start, 4).tolist() == (near & expected).tolist()


@pytest.mark.parametrize("top", ["pointy", "flat"])
def test_a_point_belongs_to_the_field_with_the_nearest_centre(top):
    near = field_block(range(-8, 9), range(-8, 9)).reshape(-1, 2)
    for point in np.random.default_rng(1).uniform(-4, 4, (300, 2)):
        nearest = near[np.hypot(*(centres(near, top) - point).T).argmin()]
        assert field_at(point, top) == as_field(nearest)
