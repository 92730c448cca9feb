import tracemalloc

import pytest

from model.core.bots import Hurried
from model.core.errors import SearchAbandoned
from model.core.match import Match
from model.core.seats import default_seat
from model.games.racetrack import heuristic, planner
from model.games.racetrack.course import course_of
from model.games.racetrack.game import RacetrackGame
from model.games.racetrack.level import Gate
from model.games.racetrack.solver import search
from model.games.racetrack.state import Excursion
from model.lab.study import playtest
from tests.support.racetrack_levels import (
    box,
    car,
    lane,
    patch,
    race,
    ring,
    road,
    shipped_level,
    with_shapes,
)


def match_of(level, *names):
    return Match(RacetrackGame(), level, [default_seat(n, name) for n, name in enumerate(names)], 1)


@pytest.mark.parametrize("name", ["oval", "kidney", "hill-climb"])
def test_the_strong_bot_alone_drives_par(name):
    level = shipped_level(name)
    assert match_of(level, "strong").play_out().scores == (search.solve(level).turns,)


@pytest.mark.parametrize(("worse", "better"), [("casual", "strong"), ("random", "casual")])
def test_skill_pays_even_from_the_second_seat(worse, better):
    report = playtest(ring(round_limit=120), [worse, better], games=12, seed=2)
    assert report.seats[1].wins >= 11


@pytest.mark.parametrize("name", ["casual", "strong"])
def test_eight_cars_all_get_home_through_the_traffic(name):
    match = match_of(shipped_level("eight"), *[name] * 8)
    match.play_out()
    assert all(each.finished is not None for each in match.state.cars)


@pytest.mark.parametrize("name", ["casual", "strong"])
def test_a_bot_finds_its_way_back_from_the_grass(name):
    match = match_of(ring(), name)
    match.state = race(ring(), car((25, 13), (0, 3), excursion=Excursion((25, 10), 3)))
    assert match.play_out().scores[0] < 60
    assert match.state.cars[0].finished is not None


def test_the_strong_bot_drives_by_sight_where_the_search_gives_up(monkeypatch):
    level, gave_up = ring(title="Too large to search"), []

    def fastest(*arguments):
        with pytest.raises(SearchAbandoned) as raised:
            search.find_fastest_path(*arguments)
        gave_up.append(raised.value)
        raise raised.value

    monkeypatch.setattr(search, "MAX_STATES", 100)
    monkeypatch.setattr(planner, "find_fastest_path", fastest)
    for _ in range(2):  # the second bot knows from the first that a search is in vain
        match = match_of(level, "strong")
        assert match.play_out().scores[0] < 40
        assert match.state.cars[0].finished is not None and match.state.cars[0].has_clean_run
        assert len(gave_up) == 1


def open_field(title, side=70):
    """A sprint across an empty sheet. With a title of its own it shares no test's caches."""
    corners = {"starts": ((3, 3),), "finishes": ((side - 3, side - 3),)}
    return lane(
        title=title, width=side, height=side, shapes=(box(1, 1, side - 1, side - 1),), **corners
    )


class Stop(Exception):
    pass


def stop(done):
    raise Stop


@pytest.mark.parametrize("name", ["casual", "strong"])
def test_a_bot_can_be_stopped_and_then_drives_as_it_would_have(monkeypatch, name):
    monkeypatch.setattr(search, "_BATCH_SIZE", 1000)
    reduced_motion, stopped = (match_of(open_field(f"{name} {n}"), name) for n in "12")
    reduced_motion.play_out()
    bot, stops = stopped.new_bots()[0], 0
    while stopped.to_act:
        try:
            action = bot.choose(stopped.view(0), stop)
        except Stop:
            action, stops = bot.choose(stopped.view(0)), stops + 1
        stopped.act(0, action)
    assert stops and stopped.log == reduced_motion.log


@pytest.mark.parametrize("name", ["casual", "strong"])
def test_a_bot_that_is_hurried_at_every_turn_still_gets_home_cleanly(monkeypatch, name):
    def hurry(done):
        hurried.append(done)
        raise Hurried

    monkeypatch.setattr(search, "_BATCH_SIZE", 1000)
    match, hurried = match_of(level := open_field(f"Hurried {name}"), name), []
    match.play_out(hurry)
    assert (
        hurried and match.state.cars[0].finished is not None and match.state.cars[0].has_clean_run
    )
    assert match_of(level, "strong").play_out().scores == (search.solve(level).turns,)


def test_driving_by_sight_keeps_a_few_bytes_for_each_point():
    match = match_of(open_field("Memory", side=100), "casual")
    turns = match.play_steps()
    next(turns)
    tracemalloc.start()
    try:
        next(turns)  # it works out the distances of the whole sheet
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert kept < 60 * 100**2


def test_forgetting_distances_changes_no_move(monkeypatch):
    (first := match_of(ring(title="Remembered", laps=2), "casual")).play_out()
    monkeypatch.setattr(heuristic, "_MAX_DISTANCE_BYTES", 0)
    (second := match_of(level := ring(title="Forgotten", laps=2), "casual")).play_out()
    assert first.log == second.log
    assert len(heuristic.heuristic_for(course_of(level))._distance_fields) == 1


def test_only_one_large_search_runs_at_a_time_and_a_waiting_one_can_be_stopped(monkeypatch):
    monkeypatch.setattr(search, "_BATCH_SIZE", 1000)
    level, reports = open_field("Two searches"), []

    def note_thrice(done):
        reports.append(done)
        if len(reports) == 3:
            raise Stop

    def search_meanwhile(done):
        with pytest.raises(Stop):
            search.solve(level, note_thrice)
        assert search.solve(lane(finishes=((4, 4),))).turns == 1, "a small one does not wait"
        raise Stop

    with pytest.raises(Stop):
        search.solve(level, search_meanwhile)
    assert reports == [1000] * 3
    assert search.solve(level).turns


def slippery_ring(**changes):
    patches = patch("oil", 26, 4, 33, 10), patch("sand", 30, 16, 36, 19), patch("oil", 4, 18, 9, 26)
    return with_shapes(ring(round_limit=150, **changes), *patches)


def test_the_strong_bot_drives_par_on_oil_and_sand_and_to_a_finish_line():
    for level in (slippery_ring(), lane(finish_line=Gate((20, 2), (20, 8)))):
        assert match_of(level, "strong").play_out().scores == (search.solve(level).turns,)


@pytest.mark.parametrize("crashes", ["leave", "stop"])
@pytest.mark.parametrize("name", ["casual", "strong"])
def test_four_cars_get_home_over_oil_and_sand(name, crashes):
    match = match_of(slippery_ring(crashes=crashes), *[name] * 4)
    match.play_out()
    assert all(each.finished is not None for each in match.state.cars)


def test_the_casual_bot_brakes_before_oil_and_not_on_it():
    matches = [
        Match(RacetrackGame(), slippery_ring(), [default_seat(0, "casual")], seed)
        for seed in range(12)
    ]
    assert sum(each.play_out() and each.state.cars[0].has_clean_run for each in matches) >= 9


def test_the_casual_bot_takes_a_run_up_at_oil_that_cannot_be_crawled_over():
    chute = road([(12, 4), (24, 8)], width=1.4, closed=False)  # only (3, 1) slides down it
    shapes = box(1, 1, 12, 9), chute, box(24, 3, 39, 14), patch("oil", 12.5, 0, 23.5, 15)
    ends = {"starts": ((12, 4),), "finishes": ((36, 10),)}
    level = lane(width=40, height=15, shapes=shapes, round_limit=80, **ends)
    assert search.solve(level).turns
    match = match_of(level, "casual")
    match.play_out()
    assert match.state.cars[0].finished is not None


@pytest.mark.parametrize("name", ["casual", "strong"])
def test_a_bot_does_not_rejoin_on_oil_only_to_slide_off_again(name):
    level = with_shapes(ring(round_limit=90), patch("oil", 12, 19, 29, 27))
    match = match_of(level, name)
    match.state = race(level, car((24, 19), (0, 1), 1, excursion=Excursion((24, 20), 1)))
    match.play_out()
    assert match.state.cars[0].finished is not None
    assert "crash" not in [step.kind for step in match.state.cars[0].trail]


@pytest.mark.parametrize(
    "changes",
    [
        {"cutting": "allowed"},
        {"shapes": (box(1, 1, 12, 9), road([(12, 4), (24, 8)], 0.5, False), box(24, 3, 39, 14))},
    ],
    ids=["a gap", "a road too thin for single steps"],
)
def test_the_casual_bot_gets_over_what_only_a_jump_passes(changes):
    apart = {"shapes": (box(1, 1, 14, 9), box(18, 3, 39, 14)), "finishes": ((36, 10),)}
    match = match_of(lane(width=40, height=15, round_limit=80, **apart | changes), "casual")
    match.play_out()
    assert match.state.cars[0].finished is not None


def test_the_casual_bot_sets_off_forwards_when_the_first_checkpoint_is_nearer_behind_it():
    level = ring(checkpoints=ring().checkpoints[2:])
    assert match_of(level, "casual").play_out().scores[0] < 1.6 * search.solve(level).turns
