"""The capacity estimate against runs, and the advice that is made from it."""

import pytest
from msgspec.structs import replace

from model.core.registry import game_named
from model.games.park.coarse_ground import coarse_router
from model.games.park.ground import main_router
from model.games.park.level import MODES
from tests.support.park_levels import (
    FIRST_RULES,
    NEW_RULES,
    cluttered_park,
    plain_zoo,
    shipped_parks,
    small_park,
)
from tests.support.park_runs import overloaded, overloaded_flow

analyse = game_named("park").analyse


def assert_near_a_run(level):
    estimate, (flow, most_inside) = analyse(level).estimate, overloaded_flow(level)
    assert estimate.flow == pytest.approx(flow, rel=0.25)
    assert estimate.capacity == pytest.approx(most_inside, rel=0.25 * (level.mode == "growing"))


@pytest.mark.parametrize("level", shipped_parks()[:4], ids=lambda level: level.title)
def test_the_estimate_of_a_shipped_sandbox_is_near_an_overloaded_run(level):
    assert_near_a_run(overloaded(level))


@pytest.mark.parametrize("patience", [0, 150])
@pytest.mark.parametrize("rules", [FIRST_RULES, NEW_RULES], ids=["first rules", "new rules"])
@pytest.mark.parametrize("mode", MODES)
def test_the_estimate_of_the_zoo_is_near_an_overloaded_run(mode, rules, patience):
    assert_near_a_run(overloaded(plain_zoo(mode=mode, patience=patience, **rules)))


def test_the_advice_mends_the_zoos_bottleneck_by_as_much_as_it_says():
    zoo = plain_zoo(**NEW_RULES)
    advice = analyse(zoo).advice
    assert str(advice) == f"a second spot at Lions: 1.5 → {advice.after:.1f} a minute"
    assert replace(advice.level, targets=zoo.targets) == zoo and advice.after > 2.2
    assert advice.after == pytest.approx(overloaded_flow(overloaded(advice.level))[0], rel=0.25)
    assert analyse(advice.level).estimate.flow == advice.after


def test_the_advice_is_free_nodes_if_the_park_holds_too_few_and_covers_equally_slow_targets():
    assert analyse(small_park(free=[(5, 15)])).advice.change.endswith("more free nodes")
    assert analyse(small_park(free=())).advice.before == 0
    twins = small_park([(18, 8), (24, 8)], [(x, 12) for x in range(7, 36, 2)], look=30)
    assert analyse(twins).advice.change == "a second spot at A and B"


def test_there_is_no_advice_for_a_goal():
    assert analyse(plain_zoo(goal=10)).advice is None


def test_a_cluttered_park_is_estimated_on_ground_whose_walks_are_nearly_as_long():
    level = cluttered_park(200, 3, 12, 0)
    router, places = main_router(level), level.node_positions
    coarse = coarse_router(router)
    assert len(coarse.ground.interiors) < len(router.ground.interiors) - 50
    for place in places[1:6]:
        exact = router.shortest_route(places[0], place)[0]
        assert 0.95 * exact <= coarse.shortest_route(places[0], place)[0] <= exact + 1e-6
