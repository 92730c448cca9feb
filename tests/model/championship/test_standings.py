"""Ranking results, and the heats of a series."""

import csv
import io

import pytest
from msgspec.structs import replace

from model.championship.entries import verify_text
from model.championship.exports import standings_to_csv
from model.championship.series import check_series_seats, heats_of
from model.championship.standings import rank_players
from model.core.errors import Refused
from model.core.seats import default_seat
from model.files.result_line import to_message
from tests.support.packs import one_level_per_game
from tests.support.park_levels import shipped_parks
from tests.support.races import played_by_bots, race, track

TRACKS = [track(1), track(2)]


def table(*matches, levels=TRACKS):
    verified = verify_text("\nlol\n".join(map(to_message, matches)), levels, "chat")
    return rank_players(levels, verified.entries), list(map(str, verified.rejections))


def points(*matches, levels=TRACKS):
    return [(row.place, row.name, row.points) for row in table(*matches, levels=levels)[0].rows]


def test_places_earn_points_and_each_players_best_counts():
    one, two = TRACKS
    first = [race(one, "Ann", 4), race(one, "Bob", 2), race(one, " ANN", 1), race(one, "Cy", 3)]
    assert points(*first, race(two, "Cy"), race(two, "Bob", 1)) == [
        (1, "Cy", 15),
        (2, "Bob", 14),
        (3, "Ann", 10),
    ]


def test_equal_results_share_a_place_and_nobody_who_finishes_gets_nothing():
    found = points(*(race(track(1), f"P{n}", max(n, 1)) for n in range(9)))
    assert [each[2] for each in found] == [10, 10, 5, 4, 3, 2, 1, 1, 1]
    assert [each[0] for each in found][:3] == [1, 1, 3]


def test_of_two_with_as_many_points_the_one_with_more_wins_leads():
    one, two = TRACKS
    others = [race(level, name, lost) for level in TRACKS for name, lost in (("B", 1), ("C", 2))]
    found = points(race(one, "A"), race(two, "D"), *others)
    assert found == [(1, "B", 14), (2, "A", 10), (2, "D", 10), (4, "C", 10)]


def test_who_did_not_finish_is_listed_without_points():
    short = replace(track(1), round_limit=3)
    assert points(played_by_bots(short, "casual", people=[0]), levels=[short]) == [(1, "Fox", 0)]


def test_bots_are_ranked_only_where_no_person_played():
    mixed = played_by_bots(track(1), "casual", "strong", people=[0])
    assert points(mixed) == [(1, "Fox", 10)]
    assert points(played_by_bots(track(1), "strong")) == [(1, "Fox (strong bot)", 10)]


def test_what_does_not_count_is_named_with_its_reason():
    edited = replace(track(2), round_limit=77)
    standings, refused = table(
        race(track(1), aids=["hint", "take back"]), race(track(3)), race(edited)
    )
    assert not standings.rows and refused == [
        "chat, result 1 (Ann): it is practice, since Ann had a hint and a take back",
        "chat, result 2 (Ann): it was played on a level that is not in the pack, “Ring 3”",
        "chat, result 3 (Ann): it was played on another version of “Ring 2”",
    ]


def test_a_parks_goal_counts_only_with_everyones_seed():
    goal = replace(next(level for level in shipped_parks() if level.goal), goal=2)
    fair, lucky = (played_by_bots(goal, "casual", people=[0], seed=seed) for seed in (1, 2))
    standings, refused = table(fair, lucky, levels=[goal])
    assert len(standings.rows) == 1 and "seed that everyone gets" in refused[0]


def test_a_duels_winner_is_ahead_of_its_loser():
    duel = one_level_per_game()[1]
    match = played_by_bots(duel, "random", "strong", people=[0, 1])
    assert points(match, levels=[duel]) == [(1, "Owl", 10), (2, "Fox", 7)]


def test_names_and_titles_stay_text_in_the_csv():
    level = replace(track(1), title='=1+1, "x"')
    data = standings_to_csv(table(race(level, "@SUM(A1)"), levels=[level])[0])
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["place", "name", "points", '\'=1+1, "x": points', '\'=1+1, "x": result'],
        ["1", "'@SUM(A1)", "10", "10", "22 turns"],
    ]


def test_people_take_turns_where_a_level_has_too_few_seats():
    seats = [*map(default_seat, range(3)), default_seat(3, "strong")]
    heats = heats_of(one_level_per_game(), seats)
    assert [(heat.level.game, *(seat.name for seat in heat.seats)) for heat in heats] == [
        ("racetrack", "Fox", "Owl", "Frog", "Cat"),
        ("duel", "Owl", "Frog"),
        ("duel", "Fox", "Cat"),
        *(("park", name) for name in ("Frog", "Fox", "Owl")),
        ("corydoras", "Cat", "Fox", "Owl", "Frog"),
        *(("gilthead", name) for name in ("Fox", "Owl", "Frog")),
    ]
    assert len({heat.key for heat in heats}) == len(heats)


def test_a_lone_person_gets_an_opponent_for_a_duel():
    (heat,) = heats_of(one_level_per_game()[1:2], [default_seat(0)])
    assert [seat.bot for seat in heat.seats] == [None, "casual"]


def test_a_series_needs_a_person_and_different_names():
    with pytest.raises(Refused, match="one person"):
        check_series_seats([default_seat(0, "casual")])
    with pytest.raises(Refused, match="name of their own"):
        check_series_seats([default_seat(0), replace(default_seat(1), name="FOX")])
