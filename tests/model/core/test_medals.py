"""What each game asks for its medals."""

import pytest
from msgspec.structs import replace

from model.core.level import MedalLimits, fingerprint
from model.core.match import Match
from model.core.medals import MEDALS, without_medals
from model.core.registry import game_of, medals_for
from model.core.seats import default_seat
from model.files.levels import level_to_json, load_level
from model.files.medals import StoredMedals
from model.files.shipped import shipped_levels
from model.games.corydoras.level import CorydorasLevel
from model.games.gilthead.scoring import game_rating
from model.games.racetrack.state import Drop, Step
from tests.support.packs import one_level_per_game
from tests.support.races import best_path, played_by_bots, race, track

_, DUEL, _, _, GILTHEAD = one_level_per_game()


def medal(match, seat=0):
    rules = medals_for(match.level)
    return rules.medal_earned(match, seat, rules.find_benchmark(match.level))


def with_bots(match, *bots):
    match.seats = tuple(replace(seat, bot=bot) for seat, bot in zip(match.seats, bots, strict=True))
    return match


@pytest.mark.parametrize("path", shipped_levels(), ids=lambda path: path.stem)
def test_every_shipped_level_has_three_medals_in_order_and_a_goal(path):
    rules = medals_for(level := load_level(path))
    benchmark = rules.find_benchmark(level)
    assert tuple(rules.requirements(level, benchmark)) == MEDALS
    assert len(set(rules.requirements(level, benchmark).values())) == 3
    assert rules.are_in_order(level, benchmark) and len(rules.goal(level, benchmark)) < 32


def test_a_race_goes_by_par():
    assert len(best_path(track())) - 1 == 22
    found = {22 + lost: medal(race(track(), lost=lost)) for lost in (0, 3, 4, 7, 8, 17, 18)}
    assert found == {
        22: "gold",
        25: "gold",
        26: "silver",
        29: "silver",
        30: "bronze",
        39: "bronze",
        40: None,
    }
    assert medals_for(track()).shortfall(race(track(), lost=5), 0, "gold", (22,)) == "2 turns fewer"


def test_gold_needs_a_race_without_a_crash():
    match = race(track())
    car = match.state.cars[0]
    match.state = replace(
        match.state, cars=(replace(car, trail=(*car.trail, Step("crash", car.at))),)
    )
    assert medal(match) == "silver"


def test_a_car_that_a_designer_put_down_wins_nothing():
    path, match = (
        best_path(track()),
        Match(game_of(track()), track(), [default_seat(0, "strong")], 1),
    )
    match.act(0, Drop(path[0], 0))
    match.play_out()
    assert match.state.cars[0].finished is not None and medal(match) is None


def test_a_designers_limits_count_and_keep_the_levels_fingerprint():
    level = replace(track(), medals=MedalLimits(bronze=50, gold=22))
    assert [medal(race(level, lost=lost)) for lost in (0, 1, 28, 29)] == [
        "gold",
        "silver",
        "bronze",
        None,
    ]
    assert fingerprint(level) == fingerprint(track()) and without_medals(level) == track()
    assert (level_to_json(track())["format"], level_to_json(level)["format"]) == (1, 2)


def test_a_duel_goes_by_the_bot_that_was_beaten():
    match = played_by_bots(DUEL, "strong", "random")
    assert match.outcome.winners == (0,)
    found = [medal(with_bots(match, None, bot)) for bot in ("random", "casual", "strong", None)]
    assert found == ["bronze", "silver", "gold", None]
    assert medal(with_bots(match, "random", None), seat=1) is None
    match.level = replace(DUEL, medals=MedalLimits(gold=match.state.round - 1))
    assert medal(with_bots(match, None, "strong")) == "silver"


def test_corydoras_gives_bronze_for_a_place_and_more_only_for_the_win():
    match = played_by_bots(CorydorasLevel(turns=3), "casual", "casual", "casual", "casual")
    by_place = sorted(range(4), key=match.outcome.places.__getitem__)
    found = [
        medal(with_bots(match, *(None if n == seat else "casual" for n in range(4))), seat)
        for seat in by_place
    ]
    assert found == ["silver", "bronze", "bronze", None]


def test_corydoras_gives_none_with_other_seats_than_the_levels():
    match = played_by_bots(CorydorasLevel(turns=3), "strong", "random", people=[0])
    assert match.outcome.winners == (0,) and medal(match) is None


def test_corydoras_for_one_goes_by_the_bots_usual_scores():
    rules = medals_for(level := CorydorasLevel(seats=1, turns=4))
    low, middle, high = rules.find_benchmark(level)
    scores = sorted(
        played_by_bots(level, "casual", seed=seed).outcome.scores[0] for seed in range(9)
    )
    assert low < middle == scores[4] < high
    match = played_by_bots(level, "casual", people=[0])
    (score,) = match.outcome.scores
    assert rules.medal_earned(match, 0, (0, score - 1, score)) == "silver"


def test_gilthead_goes_by_the_rating_or_by_the_designers_points():
    poor, good = (played_by_bots(GILTHEAD, bot, people=[0], seed=0) for bot in ("random", "strong"))
    assert [game_rating(each.state.shop.verdicts) for each in (poor, good)] == [
        "Poor",
        "Incredible",
    ]
    assert (medal(poor), medal(good)) == (None, "gold")
    poor.level = replace(GILTHEAD, medals=MedalLimits(bronze=poor.state.shop.score))
    assert medal(poor) == "bronze"


def test_the_best_medal_is_kept_and_an_easier_copy_does_not_share_it(tmp_path):
    stored = StoredMedals(tmp_path / "medals.json")
    assert [stored.save_if_better(track(), m) for m in ("silver", "bronze")] == [True, False]
    stored.save_if_better(replace(track(), medals=MedalLimits(gold=99)), "gold")
    assert stored.get(replace(track(), title="Renamed")) == "silver"
