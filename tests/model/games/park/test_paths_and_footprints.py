"""P15 and P16."""

import math

import pytest
import shapely
from msgspec.structs import replace

from model.core.errors import Refused
from model.games.park import rules
from model.games.park.ground import main_router
from model.games.park.level import Area, Scenery
from model.games.park.outlines import area_shape, footprint_shape
from model.games.park.sampling import current_heat
from model.games.park.state import AddTarget, MoveNode, MoveSpot, RemoveNode
from model.games.park.stats import run_summary
from tests.support.park_levels import box, park_of, path, pen, small_park
from tests.support.park_runs import doing, edit, opened, ticks, until

# Three sides of a rectangle, open at the top.
U_PATH = [box("paving", 2, 2, 6, 18), box("paving", 2, 14, 38, 18), box("paving", 34, 2, 38, 18)]


def walk(areas, start, end, **options):
    router = main_router(park_of(more=areas, **{"walking": "paths"} | options))
    length, route = router.shortest_route(start, end)
    line = shapely.LineString(route)
    assert length == pytest.approx(line.length) and (route[0], route[-1]) == (start, end)
    assert router.ground.buffer(1e-5).covers(line)
    return line, (line - router.paving).length


def test_p15_visitors_take_the_shortest_way_over_paving_and_keep_off_its_edge():
    line, on_lawn = walk(U_PATH, (4, 4), (36, 4))
    corners = [(4, 4), (5.55, 14.45), (34.45, 14.45), (36, 4)]
    assert on_lawn == 0 and line.length == pytest.approx(shapely.LineString(corners).length, 1e-3)
    assert walk(U_PATH, (4, 4), (36, 4), walking="anywhere")[0].length == 32


def test_p15_lawn_is_crossed_only_to_the_paving_that_is_nearest_on_foot():
    assert walk(U_PATH, (20, 10), (36, 4))[1] == pytest.approx(4)
    moat = box("pond", 6, 12, 34, 13)
    assert walk([*U_PATH, moat], (12, 10), (36, 4))[1] == pytest.approx(6, abs=0.05)


def test_p15_where_paving_does_not_join_the_shortest_gaps_are_crossed():
    gaps = [box("lawn", 12, 13, 14, 19), box("lawn", 26, 13, 29, 19)]
    assert walk([*U_PATH, *gaps], (4, 4), (36, 4))[1] == pytest.approx(5)


def test_p15_nobody_goes_to_a_path_and_back_for_a_place_that_is_nearer():
    assert walk(U_PATH, (18, 4), (22, 4))[0].length == 4


@pytest.mark.parametrize("width", [0.3, 0.9, 1, 5])
def test_p15_a_path_of_any_width_joins_two_plazas_and_bridges_water(width):
    bend = path((4, 4), (20, 16), (36, 4), width=width)
    areas = [
        box("pond", 18, 0, 22, 20),
        box("paving", 1, 1, 7, 7),
        box("paving", 33, 1, 39, 7),
        bend,
    ]
    assert walk(areas, (3, 3), (37, 3))[1] < 0.01


def test_p15_without_paving_visitors_cross_the_lawn():
    assert walk([], (4, 4), (36, 4))[0].length == 32


def test_p15_visitors_spread_over_the_width_of_a_path():
    level = small_park(
        [(38, 10)], [(2, 10)], [box("paving", 0, 7.5, 40, 12.5)], walking="paths", look=0.1
    )
    run, crossings = rules.start(level, 1), set()
    for _ in range(40):
        run = rules.advance(run, 100)
        for visitor in run.visitors.values():
            if len(visitor.route) > 10:
                crossings.add(
                    (shapely.LineString(visitor.route) & shapely.LineString([(20, 0), (20, 20)])).y
                )
    assert len(crossings) == 7 and 7.95 <= min(crossings) < 9 and 11 < max(crossings) <= 12.05
    assert run_summary(run)["on_paving"] == 1


def test_p15_the_share_on_paving_is_measured():
    level = small_park([(20, 10)], more=[box("paving", 0, 8, 10, 12)], mode="tour", arrivals=0.1)
    run = until(opened(level), lambda run: run.totals.left)
    assert run_summary(run)["on_paving"] == pytest.approx(0.25, abs=0.01)


def test_p15_the_growing_mode_makes_its_nodes_on_paving_while_there_is_room():
    level = small_park(free=(), more=U_PATH, mode="growing", walking="paths", look=100)
    run = until(opened(level), lambda run: run.totals.inside == 25)
    paving = shapely.union_all(list(map(area_shape, U_PATH)))
    made = [shapely.Point(node.at) for node in run.nodes.values() if node.origin == "made"]
    assert len(made) == 25 and paving.covers(made).all()


IN_THE_WAY = pen("Lions", 15, 6, 25, 14, (30, 10))


@pytest.mark.parametrize(
    ("solid", "length"), [(False, 30), (True, math.hypot(15, 4) + 10 + math.hypot(5, 4))]
)
def test_p16_a_footprint_is_an_obstacle_only_if_attractions_are_solid(solid, length):
    run = opened(park_of(IN_THE_WAY, mode="tour", solid=solid))
    assert shapely.LineString(run.visitors[0].route).length == pytest.approx(length)


def test_p16_a_target_without_a_footprint_has_the_square_of_its_picture():
    router = main_router(small_park([(20, 10)], solid=True))
    assert router.contains([(20, 9.3), (20, 9.1), (22.4, 4.3), (22.6, 4.3)]).tolist() == [
        1,
        0,
        0,
        1,
    ]


def test_p16_no_node_is_used_in_a_footprint_or_under_scenery_and_a_fence_bars_the_way():
    fence = Area("fence", ((34, 0), (34, 20)), widths=(0.3, 0.3))
    free = [(20, 10), (5, 5), (36, 10), (5, 15)]
    level = park_of(
        IN_THE_WAY,
        free=free,
        more=[fence],
        solid=True,
        exits=((0, 12),),
        scenery=(Scenery("tree", 5, 5),),
    )
    nodes = rules.start(level, 1).nodes.values()
    assert [node.at for node in nodes if node.role == "free" and node.reachable] == [(5, 15)]


def walking_east():
    """Return a solid park's one visitor, at (8, 10) on the way to (35, 10)."""
    level = park_of(pen("Far", 33, 4, 37, 9, (35, 10)), mode="tour", solid=True, arrivals=0.1)
    return rules.advance(opened(level), 80)


@pytest.mark.parametrize("left", [6, 15], ids=["on top of them", "in their way"])
def test_p16_visitors_get_out_of_the_way_of_an_attraction_that_is_added(left):
    new = pen("New", left, 7, left + 6, 12, (left, 17))
    run, inside = edit(walking_east(), AddTarget(new, 0)), footprint_shape(new).buffer(-1e-3)
    for each in ticks(run, 600):
        assert not inside.contains(shapely.Point(each.visitors[0].route_walked(each.tick)[-1]))
        if doing("looking", 0)(each):
            break
    else:
        pytest.fail("the visitor did not get to the first target")


def test_p16_an_attraction_is_not_put_on_a_node_or_across_the_park():
    with pytest.raises(Refused, match="stand on a node"):
        edit(walking_east(), AddTarget(pen("New", 8, 13, 12, 17, (5, 15)), 0))
    with pytest.raises(Refused, match="cut visitors off"):
        edit(
            walking_east(),
            AddTarget(pen("Wall", 15, -1, 16, 21, (17, 5)), 0),
            AddTarget(pen("Wall", 3, -1, 4, 21, (1, 5)), 0),
        )


def test_p16_the_ground_follows_an_attraction_that_is_moved_or_removed():
    run, place = walking_east(), [(35, 6)]
    assert not run.router.contains(place)[0]
    assert not edit(run, MoveSpot(0, (30, 10))).router.contains(place)[0]
    moved = edit(run, MoveNode(0, (25, 10)))
    assert moved.router.contains([*place, (25, 6)]).tolist() == [True, False]
    assert edit(run, RemoveNode(0)).router.ground.area == 800


@pytest.mark.parametrize("solid", [True, False])
def test_p15_visitors_step_round_what_stands_across_a_loop_and_do_not_walk_all_round_it(solid):
    loop = replace(
        path((4, 4), (20, 3), (36, 4), (36, 16), (20, 17), (4, 16), width=2), closed=True
    )
    level = park_of(pen("Stall", 18, 1, 22, 6, (17, 3)), more=[loop], walking="paths", solid=solid)
    length, route = main_router(level).shortest_route((14, 3), (26, 3))
    assert length < 16 and not shapely.LineString(route).crosses(shapely.box(18, 1, 22, 6))


@pytest.mark.parametrize("neck", [0.1, 0.3, 0.45, 0.6, 0.85, 0.9, 0.95, 1.1, 1.3, 1.7])
@pytest.mark.parametrize("shape", ["point", "block", "whole path"])
def test_p15_a_neck_of_any_width_is_walked_through(neck, shape):
    way = box("paving", 5, 4, 35, 4 + (neck if shape == "whole path" else 3))
    pinches = {
        "point": [Area("pond", ((20, 4 + neck), (17, 9), (23, 9)))],
        "block": [box("pond", 19, 4 + neck, 20, 9)],
    }
    line, on_lawn = walk([*U_PATH, way, *pinches.get(shape, [])], (4, 5), (36, 5))
    assert line.length < 33 and on_lawn < 0.01


def test_p16_the_heat_maps_outlast_an_attraction_that_covers_the_edge_of_the_ground():
    stub = box("paving", 18, 20, 22, 24)
    run = rules.advance(
        opened(park_of(pen("A", 30, 2, 36, 8, (33, 9)), more=[stub], solid=True)), 400
    )
    run = rules.advance(edit(run, MoveNode(0, (20, 26), spots=((20, 18),))), 900)
    assert run.router.ground.bounds[3] == 20 and run.target_usage[0].looks
    assert current_heat(run, waiting=False)[1].sum()
