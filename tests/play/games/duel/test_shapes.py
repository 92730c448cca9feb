import pytest

from model.games.duel.hexes import centres, hexagon
from play.games.duel.shapes import corners, sides_of


def side_between(start, end):
    return frozenset(tuple(point.round(6)) for point in (start, end))


@pytest.mark.parametrize("top", ["pointy", "flat"])
def test_a_side_that_two_fields_share_is_given_once(top):
    fields = hexagon(1)
    sides = [side_between(ends[:2], ends[2:]) for ends in sides_of(fields, top)]
    rings = centres(fields, top)[:, None] + corners(top)
    assert len(sides) == 7 * 6 - 12
    assert set(sides) == {side_between(ring[n - 1], ring[n]) for ring in rings for n in range(6)}
