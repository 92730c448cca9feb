"""The page's bots. Python replays each of their matches, so an illegal action fails the test."""

import random

import pytest

from tests.support.duel_levels import shipped_maps
from tests.support.racetrack_levels import shipped_level
from tests.support.random_levels import playable, random_duel_map, random_track
from tests.support.web_levels import RING
from tests.support.web_rules import NO_NODE, data_of, has_node, played_by_page_bots

pytestmark = pytest.mark.skipif(not has_node(), reason=NO_NODE)


@pytest.mark.parametrize("make", [random_track, random_duel_map])
def test_they_play_odd_levels_to_the_end(make):
    rng = random.Random(5)
    levels = [playable(make, rng) for _ in range(12)]
    levels = [level for level in levels if getattr(level, "seats", 2) > 1]
    for bots in (("strong", "casual"), ("random", "strong")):
        assert all(match.outcome for match in played_by_page_bots(levels, bots, [1]))


def test_strong_drives_near_par_even_off_its_line_and_casual_is_slower():
    levels = [shipped_level(name) for name in ("first-oval", "the-fork", "margin-sprint")]
    for match in played_by_page_bots(levels, ("strong", "strong", "casual"), [1]):
        par = len(data_of(match.level)["rules"]["parLine"]) - 1
        first, second, casual = match.outcome.scores
        assert all(car.finished is not None for car in match.state.cars)
        assert max(first, second) <= 1.15 * par < casual < 1.6 * par


@pytest.mark.parametrize("bots", [("strong", "casual"), ("casual", "random")])
def test_the_stronger_bot_wins_most_duels_even_with_a_reload_in_every_round(bots):
    matches = played_by_page_bots(shipped_maps()[-1:], bots, range(10), forgets=True)
    assert sum(match.outcome.winners == (0,) for match in matches) >= 7


def test_a_reload_does_not_change_how_they_race():
    logs = [
        [match.log for match in played_by_page_bots([RING], ("strong", "casual"), [1, 2], forgets)]
        for forgets in (False, True)
    ]
    assert logs[0] == logs[1] and logs[0][0] != logs[0][1]
