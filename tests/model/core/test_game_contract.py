"""What every game must do. A game joins by being on the list and shipping a level."""

import math

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import CLOCK
from model.core.match import Match
from model.core.options import options_of, with_option
from model.core.registry import GAMES, game_named, game_of
from model.core.rng import Rng
from model.core.seats import default_seat
from model.files import json_io
from model.files.levels import decode_level, encode_level, load_level
from model.files.matches import decode_match, load_match, match_to_json, save_match
from model.files.shipped import shipped_levels
from tests.support.toy_games import MolesLevel, PenniesLevel

pytestmark = pytest.mark.usefixtures("toy_games")

LEVELS = [
    *map(load_level, shipped_levels()),
    PenniesLevel(title="Pennies"),
    MolesLevel(title="Moles"),
]
every_level = pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.title)


def _fingerprint(state):
    """Return all of a state as bytes. An object that caches results stands for itself."""
    return msgspec.json.encode(state, enc_hook=id)


def test_every_game_ships_a_level_and_has_the_three_bots():
    assert {level.game for level in LEVELS} == set(GAMES)
    for name in GAMES:
        assert {"random", "casual", "strong"} <= set(game_named(name).bots)


@every_level
def test_a_shipped_level_has_no_problem(level):
    assert game_of(level).check(level) == ()


@every_level
def test_a_level_survives_its_file_and_its_options(level):
    assert decode_level(encode_level(level)) == level
    for option in options_of(type(level)):
        assert with_option(level, option.name, str(getattr(level, option.name))) == level


@pytest.mark.parametrize("name", list(GAMES))
def test_a_blank_level_can_be_checked_and_saved(name):
    game = game_named(name)
    blank = game.level_type()
    if not any(problem.severity == "error" for problem in game.check(blank)):
        assert game.to_act(game.start(blank, game.default_seat_count(blank), 0)), (
            "so it must be playable"
        )
    assert decode_level(encode_level(blank)) == blank


@every_level
def test_random_play_replays_rewinds_and_saves(level, tmp_path):
    counts = game_of(level).seat_counts_for(level)
    for count in {counts[0], counts[-1]}:  # the fewest seats and the most, which may be the same
        _check_random_play(level, range(count), tmp_path)


def _check_random_play(level, seats, tmp_path):
    game, rng = game_of(level), Rng(1)
    match = Match(game, level, [default_seat(seat) for seat in seats], seed=7)
    states = [match.state]
    while match.to_act and len(match.log) < (150 if game.has_seat_choice else 40):
        assert match.outcome is None
        seat, before = rng.choice(match.to_act), _fingerprint(match.state)
        ticks = (
            [1, 7, 400]
            if game.clock and game.clock.batches_ticks
            else [game.clock and game.clock.tick]
        )
        choices = ticks if seat == CLOCK else game.legal_actions(match.view(seat))
        action = rng.choice(choices)
        for other in set(seats) - set(match.to_act):
            assert not game.legal_actions(match.view(other))
            with pytest.raises(Refused):
                game.apply(match.state, other, action)
        assert not game.legal_actions(match.view(None))
        match.act(seat, action)
        assert _fingerprint(states[-1]) == before, "apply changed the state that it was given"
        states[len(match.log) :] = [match.state]  # ticks in a row may be logged as one action

    assert [match.state_after(count) for count in range(len(states))] == states
    save_match(match, tmp_path / "m.gwmatch")
    loaded = load_match(tmp_path / "m.gwmatch")
    assert (loaded.state, loaded.log, loaded.seats) == (match.state, match.log, match.seats)

    log, half = list(match.log), len(match.log) // 2
    match.rewind(half)
    assert match.state == states[half]
    for seat, action in log[half:]:
        match.act(seat, action)
    assert match.state_after(len(log)) == states[-1]


_ODD = [-1, 700, 10**30, 0.5, math.nan, math.inf, True, None, "", "x", "\ud800", b"x", (), object()]


def spoilt(value):
    """Copies of an action with one part replaced: by nonsense, or by something nearly right."""
    yield from _ODD
    if isinstance(value, msgspec.Struct):
        yield msgspec.to_builtins(value)
        for name in value.__struct_fields__:
            yield from (replace(value, **{name: part}) for part in spoilt(getattr(value, name)))
    elif isinstance(value, tuple):
        yield from (list(value), value[:-1], value + value[-1:])
        for n, each in enumerate(value):
            yield from ((*value[:n], part, *value[n + 1 :]) for part in spoilt(each))
    elif isinstance(value, int | float):
        yield from (float(value), int(value), np.int64(value), np.float64(value), value + 10)


@pytest.mark.parametrize(
    "level", {each.game: each for each in reversed(LEVELS)}.values(), ids=lambda level: level.game
)
def test_a_malformed_action_is_refused_or_else_saves_and_loads(level):
    game, rng = game_of(level), Rng(2)
    match = Match(game, level, [default_seat(n) for n in range(game.seat_counts[0])], 7)
    offered, refused = set(), 0
    for _ in range(8):
        for seat in match.to_act:
            if seat == CLOCK:
                legal = [60 if game.clock.batches_ticks else game.clock.tick]
            else:
                choices = game.legal_actions(match.view(seat))
                legal = [rng.choice(choices) for _ in range(20)]
            kinds = {(seat, type(action), len(match.log) > 0): action for action in legal}
            for kind in kinds.keys() - offered:
                tries = [(seat, each) for each in spoilt(kinds[kind])]
                for attempt in [*tries, *((each, kinds[kind]) for each in spoilt(seat))]:
                    refused += not _taken_and_loaded(match, *attempt)
            offered |= kinds.keys()
            match.act(seat, legal[0])
    assert refused > len(_ODD)


def _taken_and_loaded(match, seat, action):
    """Whether a copy of the match takes the action. Either way, no harm may come of it."""
    copy = Match(match.game, match.level, match.seats, match.seed)
    for each in match.log:
        copy.act(*each)
    before = copy.state
    try:
        copy.act(seat, action)
    except Refused:
        assert copy.state is before and copy.log == match.log
        return False
    loaded = decode_match(json_io.encode(match_to_json(copy)))
    assert (loaded.state, loaded.log) == (copy.state, copy.log), (seat, action)
    return True


@pytest.mark.parametrize(  # the puzzles and commissions have their own tests of the bots
    "level", [v for v in LEVELS if not getattr(v, "has_goal", False)], ids=lambda level: level.title
)
def test_bots_finish_and_one_seed_gives_one_match(level):
    game = game_of(level)
    names = ["strong", "casual"][: game.seat_counts_for(level)[-1]]
    first, second = (
        Match(game, level, [default_seat(n, name) for n, name in enumerate(names)], 3) for _ in "12"
    )
    outcome = first.play_out()
    assert second.play_out() == outcome
    assert first.log == second.log
    assert first.to_act == ()
    assert len(outcome.places) == len(outcome.scores) == len(names)
    assert all(outcome.places[seat] == 1 for seat in outcome.winners)
