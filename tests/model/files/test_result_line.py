"""Results as lines of text, matches that record help, and a designer's proof."""

import json
import textwrap

import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.level import MedalLimits
from model.core.registry import game_of
from model.files import level_line, result_line
from model.files.levels import decode_level, encode_level
from model.files.matches import decode_match, match_to_json
from model.files.proof import as_proof, medal_problems, replay_proof, with_proof
from model.files.result_line import from_line, result_of, to_line, to_message
from tests.support.packs import one_level_per_game
from tests.support.races import played_by_bots, race, track


@pytest.mark.parametrize("level", one_level_per_game(), ids=lambda level: level.game)
def test_a_match_of_each_game_comes_back_from_its_message(level):
    level = replace(level, closing=1) if level.game == "park" else level
    match = played_by_bots(
        level, *["casual"] * game_of(level).default_seat_count(level), people=[0]
    )
    mailed = "Hi!\r\n" + "\r\n".join(f"> {each}" for each in textwrap.wrap(to_message(match), 50))
    again = from_line(mailed + "\nBye").replay(level)
    assert (again.log, again.seats, again.outcome) == (match.log, match.seats, match.outcome)


def test_a_race_makes_a_short_message_that_says_what_it_is():
    message = to_message(race(track(), aids=["hint"]))
    assert message.startswith("A result on “Ring 1”: Ann, 22 turns in practice. To check it, paste")
    assert len(message) < 500 and not level_line.has_line(message)


def test_words_before_a_line_cannot_pass_for_one():
    level = replace(track(), title="gw1.4.AAAA gwr1.4.AAAA")
    message = level_line.to_message(level)
    assert "a level of Racetrack" in message and level_line.from_line(message) == level
    assert not any(result_line.result_lines(message))
    assert len(list(result_line.result_lines(to_message(race(level, "gwr1.4.AAAA"))))) == 1


def test_any_one_move_altered_is_refused_even_if_the_race_stays_legal():
    result, reasons = result_of(race(track(), lost=3)), set()
    for index, (seat, (x, y)) in enumerate(result.actions):
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            actions = list(result.actions)
            actions[index] = seat, (x + dx, y + dy)
            with pytest.raises(Refused) as refusal:
                from_line(to_line(replace(result, actions=actions))).replay(track())
            reasons.add(str(refusal.value).split()[0])
    assert reasons >= {"action", "it"}  # against the rules, and legal but changed


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"aids": ()}, "was changed"),
        ({"seed": 8}, "was changed"),
        ({"actions": []}, "do not finish"),
        ({"rules": 2}, "newer version"),
        ({"level": "0" * 16}, "another level"),
        ({"aids": ((3, "hint"),)}, "no seat 3"),
    ],
)
def test_a_changed_result_is_refused(change, reason):
    result = replace(result_of(race(track(), aids=["hint"])), **change)
    with pytest.raises(Refused, match=reason):
        from_line(to_line(result)).replay(track())


def test_a_damaged_line_says_what_happened_to_it():
    line = to_line(result_of(race(track())))
    with pytest.raises(Refused, match="cut short"):
        from_line(line[:-5])
    with pytest.raises(Refused, match="lost or changed"):
        from_line(line[:60] + line[60:70].swapcase() + line[70:])
    with pytest.raises(Refused, match="lost or changed"):
        from_line(line.upper())


def test_a_match_file_keeps_its_help_and_is_of_format_1_without_any():
    plain, helped = (match_to_json(race(track(), aids=aids)) for aids in ([], ["ghost", "hint"]))
    assert (plain["format"], "aids" in plain, helped["format"]) == (1, False, 2)
    assert decode_match(json.dumps(helped).encode()).aids_of(0) == ["ghost", "hint"]


def codes(level):
    return [problem.code for problem in medal_problems(level)]


def test_a_proof_holds_through_saving_and_harmless_edits():
    level = decode_level(encode_level(with_proof(track(), race(track(), lost=5))))
    assert as_proof(replay_proof(level), (22,)).describe() == "silver (27 turns)"
    assert codes(level) == codes(replace(level, width=level.width + 5)) == []
    assert codes(replace(level, laps=2)) == codes(replace(level, proof="x")) == ["failed-proof"]
    assert codes(replace(level, medals=MedalLimits(26, 25, 24))) == ["failed-proof"]


def test_practice_proves_nothing():
    assert codes(with_proof(track(), race(track(), aids=["hint"]))) == ["failed-proof"]


def test_limits_that_are_out_of_order_or_under_par_are_problems():
    assert codes(replace(track(), medals=MedalLimits(gold=35))) == ["medal-order"]
    assert codes(replace(track(), medals=MedalLimits(gold=21))) == ["hopeless-medal"]


def test_no_view_of_a_duel_holds_the_proof():
    duel = replace(one_level_per_game()[1], proof="secret", medals=MedalLimits(gold=9))
    game = game_of(duel)
    assert "secret" not in repr(game.view(game.start(duel, 2, 1), 0))
