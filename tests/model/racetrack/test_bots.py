import pytest

from model.lab.study import playtest
from model.match import Match
from model.racetrack import bots, solver
from model.racetrack.game import Racetrack
from model.racetrack.race import Excursion
from model.seats import plain_seat
from tests.tracks import car, race, ring, shipped


def match_of(level, *names):
    return Match(Racetrack(), level, [plain_seat(n, name) for n, name in enumerate(names)], 1)


@pytest.mark.parametrize("name", ["oval", "kidney", "hill-climb"])
def test_the_strong_bot_alone_drives_par(name):
    level = shipped(name)
    assert match_of(level, "strong").play_out().scores == (solver.solve(level).turns,)


@pytest.mark.parametrize(("worse", "better"), [("casual", "strong"), ("random", "casual")])
def test_skill_pays_even_from_the_second_seat(worse, better):
    report = playtest(ring(round_limit=120), [worse, better], games=12, seed=2)
    assert report.seats[1].wins >= 11


@pytest.mark.parametrize("name", ["casual", "strong"])
def test_eight_cars_all_get_home_through_the_traffic(name):
    match = match_of(shipped("eight"), *[name] * 8)
    match.play_out()
    assert all(each.finished is not None for each in match.state.cars)


@pytest.mark.parametrize("name", ["casual", "strong"])
def test_a_bot_finds_its_way_back_from_the_grass(name):
    match = match_of(ring(), name)
    match.state = race(ring(), car((25, 13), (0, 3), excursion=Excursion((25, 10), 3)))
    assert match.play_out().scores[0] < 60
    assert match.state.cars[0].finished is not None


def test_the_strong_bot_drives_by_sight_where_the_search_gives_up(monkeypatch):
    monkeypatch.setattr(solver, "MAX_STATES", 100)
    bots._fastest_path.cache_clear()
    assert match_of(ring(), "strong").play_out().scores[0] < 40
