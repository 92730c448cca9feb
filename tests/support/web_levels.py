"""Small levels for exported pages, on which a match is soon over."""

from model.core.level import MedalLimits
from tests.support.duel_levels import arena
from tests.support.racetrack_levels import lane, ring

RING = ring(seats=2)
LANE = lane(seats=2, medals=MedalLimits(9, 5, 4))
ARENA = arena(
    (-2, 0),
    (2, 0),
    rocks=[(0, 0), (0, 1), (1, -1)],
    lights=[(-1, -1), (-3, 2), (3, -2), (0, -3)],
    radius=3,
    title="Arena",
    starting_points=2,
    round_limit=12,
)
CUP = (LANE, ARENA, RING)
