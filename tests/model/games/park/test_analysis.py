"""Problems, figures and replays."""

import csv
import io

from msgspec.structs import replace

import resources
from model.core.game import CLOCK
from model.core.match import Match
from model.core.registry import game_named
from model.core.seats import default_seat
from model.core.timeline import Timeline
from model.games.park import rules
from model.games.park.level import MODES, ParkLevel
from model.games.park.sampling import current_heat
from model.games.park.state import TICKS_PER_MINUTE, AddNode, RemoveNode
from model.games.park.stats import target_stats, time_series, to_csv
from model.lab.study import playtest
from tests.support.park_levels import box, park_of, pen, small_park

GAME = game_named("park")


def problems(level):
    return {each.code: each for each in GAME.check(level)}


def test_what_is_missing():
    assert not problems(small_park(arrivals=1))
    assert set(problems(ParkLevel(areas=()))) == {"no-ground"}
    assert set(problems(ParkLevel())) == {"no-entrance", "no-exit", "no-target", "no-free-node"}
    assert [set(problems(small_park(free=(), mode=mode, arrivals=1))) for mode in MODES] == [
        set(),
        {"no-free-node"},
        set(),
    ]


def test_nodes_in_a_pond_on_an_island_or_outside():
    island = [box("pond", 15, 12, 25, 18), box("lawn", 18, 14, 22, 16)]
    found = problems(
        small_park(free=[(5, 5), (16, 13), (20, 15), (50, 5)], more=island, arrivals=0.5)
    )
    assert {code: each.place for code, each in found.items()} == {
        "in-obstacle": (16, 13),
        "unreachable": (20, 15),
        "off-ground": (50, 5),
    }
    assert "in a pond" in found["in-obstacle"].message


def test_more_arrivals_than_it_can_serve_names_the_cause():
    assert "holds only 3" in problems(small_park(arrivals=5))["overloaded"].message
    many = small_park(free=[(x, 8) for x in range(2, 30)], arrivals=9)
    assert problems(many)["overloaded"].place == (30, 5)
    assert not problems(small_park(mode="growing", arrivals=20, closing=2))


def test_goals_that_cannot_work():
    assert set(problems(small_park(goal=500, look=5))) == {"hopeless-goal"}
    assert set(problems(small_park([(5, 5), (50, 5)], goal=5, look=1))) == {"off-ground"}
    assert "no-room" in problems(small_park(free=(), mode="growing", spacing=50))
    assert set(problems(small_park(goal=5, mode="tour"))) == {"idle-goal"}


def test_footprints_that_overlap_and_nodes_inside_them():
    lions, bears = pen("Lions", 5, 1, 12, 6, (8, 7)), pen("Bears", 11, 1, 18, 6, (15, 7), (6, 3))
    found = problems(park_of(lions, bears, solid=True, arrivals=0.5))
    assert {code: each.message for code, each in found.items()} == {
        "overlapping-footprints": "“Lions” and “Bears” overlap.",
        "in-footprint": "A spot of “Bears” is inside “Lions”, so it is not used.",
    }
    assert not problems(park_of(lions, pen("Bears", 12, 1, 18, 6, (15, 7)), arrivals=0.5))
    assert not problems(small_park([(10, 8), (12, 8)], arrivals=0.5)), "mere pictures may overlap"


def test_a_spot_that_no_path_reaches():
    def off_path(*paving):
        level = small_park([(10, 7), (30, 5)], more=paving, walking="paths", arrivals=0.5)
        return [(each.code, each.place) for each in GAME.check(level)]

    stub, island = box("paving", 0, 8, 12, 12), box("paving", 28, 5, 32, 8)
    assert off_path() == [("no-paving", None)]
    assert off_path(stub) == off_path(stub, island) == [("spot-off-path", (30, 5))]
    assert off_path(stub, island, box("paving", 11, 7, 29, 9)) == []


def test_a_goal_must_leave_its_visitors_time_to_walk_round():
    assert not problems(small_park(goal=12, arrivals=2, look=20))
    assert (
        "about 16 can arrive and walk"
        in problems(small_park(goal=20, arrivals=2, look=20))["hopeless-goal"].message
    )


def test_medals_out_of_order_and_goals_that_sell_spots():
    assert set(problems(small_park(goal=5, gold=400, silver=300))) == {"medal-order"}
    assert not problems(small_park(goal=5, mode="tour", spot_price=1, gold=300, silver=400))
    slow = {"goal": 30, "look": 30}
    assert "hopeless-goal" in problems(small_park(**slow))
    assert not problems(small_park(**slow, spot_price=2))


def test_goals_whose_plots_or_medals_cannot_work():
    plots = [pen(str(x), x, 1, x + 3, 4, (x, 5), price=3) for x in (5, 15, 25)]
    assert set(problems(park_of(*plots, goal=5))) == {"idle-goal"}
    assert (
        "about 33%"
        in problems(park_of(*plots, goal=5, goal_satisfaction=60))["hopeless-goal"].message
    )
    assert not problems(park_of(*plots, goal=5, goal_satisfaction=60, budget=6))
    assert set(problems(small_park(goal=20, arrivals=5, gold=9))) == {"hopeless-medal"}


def test_a_footprint_without_area_and_a_picture_that_was_cut_short():
    flat, cut = pen("Flat", 5, 3, 9, 3, (7, 5)), pen("Cut", 15, 1, 19, 4, (17, 5))
    png = (resources.FOLDER / "tiles" / "gridwright-flat.png").read_bytes()
    png = png[:16] + (9).to_bytes(4) * 2 + png[24:]
    assert not problems(park_of(replace(cut, picture=png), arrivals=0.5))
    found = problems(park_of(flat, replace(cut, picture=png[:-20]), arrivals=0.5))
    assert set(found) == {"empty-footprint", "damaged-picture"}


def test_the_bottleneck_is_the_target_that_is_most_in_use():
    level = small_park(free=[(x, 8) for x in range(2, 40, 4)])
    level = replace(level, targets=(*level.targets[:2], replace(level.targets[2], longest=40)))
    uses = target_stats(rules.advance(rules.start(level, 1), 29 * TICKS_PER_MINUTE))
    assert (
        GAME.analyse(level).estimate.bottleneck == 2
        and uses[2].owned_share > 0.97 > uses[0].owned_share
    )


def test_the_figures_of_one_visitor():
    level = small_park([(10, 10)], mode="tour", arrivals=0.1, closing=1)
    level = replace(level, targets=(replace(level.targets[0], name='=1+1, "Zoë"'),))
    run = rules.advance(rules.start(level, 1), 200)
    (use,) = target_stats(run)
    assert (use.owned_share, use.looked_at_share, use.looks) == (120 / 200, 20 / 200, 1)
    assert time_series(run).inside.tolist() == [0, 1, 1, 1, 1]
    rows = list(csv.DictReader(io.StringIO(to_csv(run).decode("utf-8-sig"))))
    assert [row["seconds"] for row in rows] == ["0.0", "5.0", "10.0", "15.0", "20.0"]
    assert (rows[-1]['use 1: =1+1, "Zoë"'], rows[-1]["inside"], rows[0]["wait_seconds"]) == (
        "0.6",
        "1",
        "",
    )


def test_heat_lies_where_people_walk_and_wait():
    run = rules.advance(
        rules.start(small_park([(20, 10)], [(10, 10), (12, 10)], look=30), 1), 5 * TICKS_PER_MINUTE
    )
    cells, walked = current_heat(run, waiting=False)
    assert set(walked.nonzero()[0]) == {int((10 - cells.corner[1]) / cells.cell_size)}
    stood = current_heat(run, waiting=True)[1]
    assert {cells.corner[0] + column * cells.cell_size for column in stood.nonzero()[1]} <= {10, 12}
    assert stood.sum() > TICKS_PER_MINUTE


def test_a_long_run_keeps_few_samples_states_and_actions():
    match = Match(GAME, small_park(closing=700, arrivals=1), [default_seat(0)], 1)
    for _ in range(3600):
        match.act(CLOCK, 100)
    assert len(match.log) == 600 and len(match.state.samples) <= 480 and len(match._snapshots) <= 24
    assert match.state_after(450).tick == 450 * TICKS_PER_MINUTE


def test_a_replay_goes_to_any_tick_with_the_edits_made_by_then():
    match, states = Match(GAME, small_park(), [default_seat(0)], 1), {}
    for tick in range(1500):
        for change in {0: [AddNode("free", (2, 2))], 700: [RemoveNode(0), RemoveNode(3)]}.get(
            tick, ()
        ):
            match.act(0, change)
        states[tick] = match.state
        match.act(CLOCK, 1)
    timeline = Timeline(match)
    assert timeline.length == 1500 and len(match.log) == 7
    for tick in (0, 1, 599, 600, 601, 699, 700, 701, 1499, 20, 1300, 650, 705):
        assert timeline.state_at(tick) == states[tick]


def test_a_playtest_adds_up_its_totals_and_runs_a_goal_until_it_is_empty():
    for level in (small_park(closing=2), small_park(closing=2, goal=1)):
        one, three = (playtest(level, ["casual"], games, 5).summary for games in (1, 3))
        assert three["admitted"] == three["left"] > 2 * one["left"] > 2 and three["freezes"] == 0
