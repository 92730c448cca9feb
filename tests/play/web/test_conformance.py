"""The browser's rules against Python's, which are the reference."""

import random
import re

import pytest
from msgspec.structs import replace

from model.championship.entries import verify_text
from model.championship.points import POINTS
from model.championship.series import heats_of
from model.championship.standings import rank_players
from model.core.registry import GAMES, game_named
from model.core.seats import default_seat
from model.files.result_line import from_line, to_line, to_message
from tests.support import conformance, web_rules
from tests.support.conformance import SCRIPTS, compare, plain
from tests.support.duel_levels import shipped_maps
from tests.support.races import played_by_bots, race, track
from tests.support.racetrack_levels import shipped_level
from tests.support.web_levels import ARENA, CUP, RING
from tests.support.web_rules import NO_NODE, ask_node, has_node

pytestmark = pytest.mark.skipif(not has_node(), reason=NO_NODE)


def test_every_game_that_plays_on_the_web_is_compared():
    assert set(SCRIPTS) == {name for name, entry in GAMES.items() if entry.web_export}


def test_races_agree_at_every_step():
    seeds = [*range(24), 66]  # the last has a car that is blocked, which is rare
    found = compare("racetrack", seeds, [replace(shipped_level("black-ice"), round_limit=20)])
    assert found.differences == []
    assert set(found.met) >= {
        *("move", "crash", "stray", "wait", "slide", "blocked", "sent back", "stopped"),
        *("retired", "resigned", "finish by move", "finish by crash"),
    }


def test_duels_agree_at_every_step():
    found = compare("duel", range(26), [replace(shipped_maps()[0], round_limit=12)])
    assert found.differences == []
    assert set(found.met) == {
        *("hit", "light", "blocked", "bounce off a rock", "collision", "win", "draw", "resigned")
    }


@pytest.mark.parametrize("game", SCRIPTS)
def test_a_new_version_of_the_rules_fails_until_the_page_has_it(game, monkeypatch):
    monkeypatch.setattr(type(game_named(game)), "rules_version", game_named(game).rules_version + 1)
    (difference,) = compare(game, [1]).differences
    assert "another version of the rules" in difference


def test_a_rule_that_drifts_is_found(monkeypatch):
    def with_other_range(level, original=conformance.data_of):
        return original(level) | {"rules": original(level)["rules"] | {"rangeIsLinear": True}}

    monkeypatch.setattr(web_rules, "data_of", with_other_range)
    assert compare("duel", [1], [replace(ARENA, starting_points=4)]).differences


def test_a_line_is_read_however_a_chat_wraps_it_and_refused_with_a_reason():
    match = race(track())
    message, result = to_message(match), from_line(to_message(match))
    other_route = replace(result, actions=from_line(to_message(race(track(), lost=1))).actions)
    expected = {
        "\r\n> ".join(re.findall(".{1,40}", message)): match.checksum(),
        message[:-30]: "it was cut short",
        message[:-30] + message[-30:].swapcase(): "lost or changed on the way",
        message.replace("gwr1.", "gwr2."): "a newer version",
        to_line(other_route): "changed after the match was played",
        to_line(replace(result, actions=result.actions[:-1])): "do not finish the match",
        to_line(replace(result, actions=result.actions[::-1])): "action 2 cannot be played",
        to_message(race(track(2))): "a level that this page does not have, “Ring 2”",
        to_message(race(replace(track(2), title="Ring 1"))): "another version of “Ring 1”",
    }
    answers = ask_node("readMessage", [track()], list(expected))
    for (answer,), wanted in zip(answers, expected.values(), strict=True):
        assert wanted in answer


def test_the_table_ranks_as_standings_does():
    rng, levels = random.Random(1), [track(1), track(2), ARENA]
    names = ["Ann", " ann", "Bo", "Straße", "STRASSE", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
    matches = [race(rng.choice(levels[:2]), name, rng.randrange(4)) for name in names * 2]
    matches += [played_by_bots(ARENA, "casual", "random", people=[n % 2], seed=n) for n in range(4)]
    text = "\n".join(map(to_message, matches))
    rows = rank_players(levels, verify_text(text, levels, "chat").entries).rows
    (answer,) = ask_node("standings", levels, [{"text": text, "points": POINTS}])
    assert sorted((place, name.casefold().strip(), points) for place, name, points in answer) == [
        (row.place, row.name.casefold().strip(), row.points) for row in rows
    ]


def test_a_series_has_the_same_heats():
    rng, levels = random.Random(2), [*CUP, replace(ARENA, round_limit=9), replace(RING, laps=2)]
    tables = [
        [default_seat(n, (n and rng.choice([None, None, "strong"])) or None) for n in range(count)]
        for count in [*range(1, 9)] * 2
    ]
    defaults = list(map(default_seat, range(8)))
    answers = ask_node("heats", levels, [{"seats": each, "defaults": defaults} for each in tables])
    assert answers == [plain([(h.key, h.seats) for h in heats_of(levels, t)]) for t in tables]
