"""Resigning: in each game's rules, in the ranking, in files and in replays."""

import json

import pytest

from model.championship.entries import verify_text
from model.core.errors import Refused
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.core.timeline import Timeline
from model.files import json_io, result_line
from model.files.matches import decode_match, match_to_json
from model.games.corydoras.level import CorydorasLevel
from tests.support.packs import one_level_per_game

RACE, DUEL, PARK = one_level_per_game()[:3]
CORYDORAS = CorydorasLevel(turns=4)


def bots_match(level, seats, actions=0):
    match = Match(game_of(level), level, [default_seat(n, "casual") for n in range(seats)], 5)
    steps = match.play_steps()
    for _ in range(actions):
        next(steps)
    return match


def reloaded(match, **changes):
    return decode_match(json_io.encode(match_to_json(match) | changes))


@pytest.mark.parametrize("actions", [0, 1, 4, 5])
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("level", [RACE, DUEL, CORYDORAS], ids=lambda level: level.game)
def test_the_last_seat_left_wins_at_once(level, seat, actions):
    match = bots_match(level, 2, actions)
    match.resign(seat)
    assert match.outcome.winners == (1 - seat,) and match.outcome.places[seat] == 2
    assert match.to_act == () and reloaded(match).outcome == match.outcome
    assert match.game.network.validate_view(match.view(0), level, 2)


@pytest.mark.parametrize("actions", [0, 1, 4, 6])
@pytest.mark.parametrize("level", [RACE, CORYDORAS], ids=lambda level: level.game)
def test_the_others_play_on_and_every_state_replays(level, actions):
    match = bots_match(level, 4, actions)
    match.resign(2)
    match.resign(0)
    states = [match.state, *(match.state for _ in match.play_steps())]
    assert {seat for seat, _ in match.log[actions:]} == {1, 3}
    assert (match.outcome.places[2], match.outcome.places[0]) == (4, 3)
    assert set(match.outcome.winners) <= {1, 3} and match.outcome.winners
    again = reloaded(match)
    assert again.outcome == match.outcome and again.resigned == (2, 0)
    for each in (match, again):
        assert list(each.states(0, len(each.log)))[actions:] == states
        assert [Timeline(each).state_at(n) for n in range(actions, each.step + 1)] == states


def test_the_leader_who_resigns_is_last():
    match = bots_match(CORYDORAS, 3, 11)
    scores = match.state.public.scores
    match.resign(leader := scores.index(max(scores)))
    assert match.play_out().places[leader] == 3


def test_only_a_match_with_a_resignation_needs_the_newer_format():
    match = bots_match(CORYDORAS, 3, 4)
    before = json_io.encode(match_to_json(match))
    assert json.loads(before)["format"] == 1 and b"resignations" not in before
    match.resign(1)
    assert match_to_json(match)["format"] == 2
    match.undo_resignation()
    assert json_io.encode(match_to_json(match)) == before


def test_a_results_line_keeps_a_resignation_which_earns_nothing():
    match = bots_match(CORYDORAS, 3, 4)
    match.resign(1)
    match.play_out()
    entries, rejections = verify_text(result_line.to_message(match), [CORYDORAS], "chat")
    assert not rejections and [each.merit is None for each in entries] == [False, True, False]


def test_taking_back_to_before_a_resignation_undoes_it():
    match = bots_match(CORYDORAS, 2, 3)
    match.resign(0)
    match.rewind(3)
    assert match.outcome
    match.rewind(2)
    assert match.to_act == (0,) and not match.resigned


def test_a_car_that_has_finished_cannot_resign():
    match = bots_match(RACE, 3)
    for seat, _ in match.play_steps():
        if match.state.cars[seat].finished is not None:
            break
    with pytest.raises(Refused, match="has finished"):
        match.resign(seat)


@pytest.mark.parametrize(
    ("resignations", "why"),
    [
        ([[9, 0]], "a moment that"),
        ([[-1, 0]], "a moment that"),
        ([[4, 7]], "no seat 7"),
        ([[4, 0], [4, 0]], "resigned already"),
        ([[0, 0]], "action 1 cannot be played"),
    ],
)
def test_a_file_with_an_impossible_resignation_is_refused(resignations, why):
    with pytest.raises(Refused, match=why):
        reloaded(bots_match(CORYDORAS, 3, 4), format=2, resignations=resignations)


def test_a_game_for_one_has_no_resigning():
    with pytest.raises(Refused, match="nobody can resign"):
        bots_match(PARK, 1).resign(0)
