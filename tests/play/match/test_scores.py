"""Medals, practice, ghosts and the results card, in the player's window."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from model.core.level import MedalLimits
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.files.bests import PersonalBest
from model.files.matches import load_match, save_match
from model.files.result_line import from_line, to_message
from model.games.corydoras.level import CorydorasLevel
from play.games.racetrack.cars import positions_by_turn
from play.library.catalogue import keep_pasted_level
from play.match.seat_dialog import remember_seats
from play.scores.progress import unfinished_match_path
from play.scores.records import best_run, personal_bests, stored_medals
from tests.support.mouse_and_keys import answering_dialogs, press_button, press_keys, type_into
from tests.support.player import drive, results_card
from tests.support.races import best_path, moves, played_by_bots, race, track
from tests.support.racetrack_levels import shipped_level

LEVEL = track()


def kept():
    best = personal_bests().get(LEVEL)
    return best and best.score, stored_medals().get(LEVEL)


def test_a_race_earns_a_medal_and_says_how_far_the_next_is(qtbot, player):
    player.play_level(LEVEL)
    qtbot.waitUntil(lambda: player.page.medal_button.action.text() == "39 turns", timeout=60_000)
    drive(player, moves(LEVEL, lost=9))
    card = results_card(qtbot, player)
    assert card.medal_label.text() == "Bronze medal! Silver needs 2 turns fewer."
    assert card.best_label.text() == "New personal best: 31 turns" and kept() == (31, "bronze")
    press_button(card, "Try Again")
    assert player.page.medal_button.action.text() == "29 turns"
    drive(player, moves(LEVEL, lost=20))
    card = results_card(qtbot, player)
    assert card.medal_label.text() == "Bronze needs 3 turns fewer." and kept() == (31, "bronze")
    press_button(card, "Watch Replay")
    assert player.page.replay_bar.isVisible()
    press_keys("Esc")
    assert results_card(qtbot, player).isVisible()


@pytest.mark.parametrize(
    ("keys", "aid"), [(["G", "G"], "ghost"), (["5", "Backspace"], "take back")]
)
def test_help_makes_a_race_practice_even_after_it_was_left_and_resumed(qtbot, player, keys, aid):
    personal_bests().save_if_better(LEVEL, PersonalBest(40, "Old"))
    player.play_level(LEVEL)
    first, rest = moves(LEVEL)[:2], moves(LEVEL)[2:]
    drive(player, first)
    press_keys(*keys)
    assert player.page.medal_button.action.text() == "Practice"
    press_keys("Esc")
    player.play_level(LEVEL)
    drive(player, rest)
    assert results_card(qtbot, player).medal_label.text().startswith("Practice")
    assert player.page.match.aids_of(0) == [aid] and kept() == (40, None) and not best_run(LEVEL)


def test_undoing_a_restart_brings_the_help_back(player):
    player.play_level(LEVEL)
    drive(player, moves(LEVEL)[:3])
    press_keys("G", "G", "Ctrl+R")
    assert not player.page.match.aids
    press_keys("Ctrl+R", "Backspace")
    assert len(player.page.match.log) == 3 and player.page.match.aids_of(0) == ["ghost"]


def test_the_best_lap_is_free_before_the_first_move_and_is_off_for_the_next_try(qtbot, player):
    player.play_level(LEVEL)
    press_keys("G")
    assert not player.page.match.aids
    drive(player, moves(LEVEL))
    press_button(results_card(qtbot, player), "Try Again")
    drive(player, moves(LEVEL))
    qtbot.waitUntil(lambda: kept() == (22, "gold"))


def test_a_look_at_the_best_lap_between_a_restart_and_its_undoing_is_help(player):
    player.play_level(LEVEL)
    drive(player, moves(LEVEL)[:3])
    press_keys("Ctrl+R", "G", "G", "Backspace")
    assert len(player.page.match.log) == 3 and player.page.match.aids_of(0) == ["ghost"]


def test_undoing_a_restart_does_not_make_anothers_run_ones_own(qtbot, player):
    player.play(race(LEVEL))
    press_keys("Ctrl+R", "Backspace")
    assert results_card(qtbot, player).medal_label.text().startswith("Practice")
    assert kept() == (None, None) and not best_run(LEVEL)
    press_keys("Ctrl+R")
    drive(player, moves(LEVEL))
    assert results_card(qtbot, player) and kept() == (22, "gold")


@pytest.mark.parametrize(("answer", "length"), [("Keep the Other", 2), ("Keep This One", 6)])
def test_a_match_from_a_file_is_practice_and_asks_before_it_replaces_ones_own(
    player, tmp_path, answer, length
):
    player.play_level(LEVEL)
    drive(player, moves(LEVEL)[:2])
    (other := race(LEVEL)).rewind(6)
    save_match(other, tmp_path / "other.gwmatch")
    player.open_path(tmp_path / "other.gwmatch")
    assert player.page.match.aids_of(0) == ["saved position"]
    player.autosave.save_in_background()
    with answering_dialogs(answer):
        press_keys("Esc")
    player.play_level(LEVEL)
    assert len(player.page.match.log) == length


def test_a_match_is_saved_as_it_goes_on_and_not_once_it_is_over(qtbot, player, monkeypatch):
    monkeypatch.setattr("play.library.autosave._INTERVAL_MS", 50)
    player.play_level(LEVEL)
    path = unfinished_match_path(LEVEL)
    drive(player, moves(LEVEL)[:4])
    press_keys("G")
    qtbot.waitUntil(lambda: path.exists() and bool(load_match(path).aids))
    assert (len(load_match(path).log), load_match(path).aids_of(0)) == (4, ["ghost"])
    drive(player, moves(LEVEL)[4:])
    qtbot.waitUntil(lambda: not path.exists())


def test_one_persons_hint_does_not_spoil_the_others_result(qtbot, player):
    player.play_level(CorydorasLevel(seats=2, turns=1), [default_seat(0), default_seat(1)])
    press_keys("H")
    qtbot.waitUntil(lambda: player.page.board.canvas.hinted_swap is not None)
    assert player.page.match.aids == {(0, "hint")}


def test_the_ghost_of_ones_best_run_drives_along_and_is_no_help(qtbot, player):
    personal_bests().save_if_better(LEVEL, PersonalBest(22, "Old"))  # which has no run
    player.play_level(LEVEL)
    assert not player.page.board.rival_action.isVisible()
    for lost in (5, 2, 9):
        drive(player, moves(LEVEL, lost))
        press_button(results_card(qtbot, player), "Try Again")
    press_keys("Esc")
    player.play_level(LEVEL)
    drive(player, moves(LEVEL)[:6])
    assert player.page.board.rival_ghost.position().toTuple() == best_path(LEVEL)[3]
    assert not player.page.match.aids


@pytest.mark.parametrize("crashes", ["leave", "stop"])
def test_a_ghost_has_one_point_for_each_turn_whatever_its_crashes(crashes):
    level = replace(shipped_level("hairpins"), round_limit=150, crashes=crashes)
    for seed in range(5):
        for car in played_by_bots(level, "random", "random", "casual", seed=seed).state.cars:
            assert len(positions_by_turn(car)) == car.turns + 1


@pytest.mark.parametrize("aids", [[], ["hint"]])
def test_a_friends_result_is_shown_and_raced_and_earns_the_reader_nothing(qtbot, player, aids):
    keep_pasted_level(LEVEL)
    player.browser.reload()
    QGuiApplication.clipboard().setText(to_message(race(LEVEL, "<b>Bo & Co", lost=1, aids=aids)))
    press_keys("Ctrl+V")
    card = results_card(qtbot, player)
    assert "<b>Bo & Co" in [each.text() for each in card.findChildren(QLabel)]
    assert kept() == (None, None)
    press_button(card, "Race <b>Bo  Co's Ghost")
    drive(player, moves(LEVEL)[:4])
    assert player.page.board.rival_ghost.position().toTuple() == best_path(LEVEL)[2]
    assert player.page.match.seats[0].name == "Fox"
    assert player.page.match.aids_of(0) == (["ghost"] if aids else [])


def test_a_result_of_an_unknown_level_says_so(player):
    QGuiApplication.clipboard().setText(to_message(race(LEVEL)))
    with answering_dialogs("OK") as asked:
        press_keys("Ctrl+V")
    assert "“Ring 1”, is not in your library" in asked[0] and player.page is None


def test_copying_a_result_asks_for_a_name_once(qtbot, player):
    remember_seats(LEVEL, player.seats_key, [default_seat(0)])
    player.play_level(LEVEL)
    drive(player, moves(LEVEL))
    card = results_card(qtbot, player)
    with answering_dialogs(lambda dialog: type_into(dialog.focusWidget(), "Zoe")):
        press_button(card, "Copy Result")
    assert from_line(QGuiApplication.clipboard().text()).replay(LEVEL).seats[0].name == "Zoe"
    player.play_level(track(2))
    assert player.page.match.seats[0].name == "Zoe"


def test_next_level_follows_the_collections_order(qtbot, player):
    oval = shipped_level("first-oval")
    player.play_level(oval, [default_seat(0)])
    for move in moves(oval):
        player.page.controller.act(move)
    press_button(results_card(qtbot, player), "Next Level")
    assert player.page.match.level.title == "Kidney Bean"


def finish(qtbot, player, finished):
    """Play a finished match's last action again in the window."""
    match = Match(game_of(finished.level), finished.level, finished.seats, finished.seed)
    for seat, action in finished.log[:-1]:
        match.act(seat, action)
    player.play(match)
    player.page.controller.act(finished.log[-1][1], finished.log[-1][0])
    return results_card(qtbot, player)


@pytest.mark.parametrize(
    ("bots", "button", "next_bot"),
    [
        (("strong", "casual"), "Strong Bot", "strong"),
        (("random", "casual"), "Easier Bot", "random"),
    ],
)
def test_the_results_offer_the_opponent_for_the_next_medal(qtbot, player, bots, button, next_bot):
    level = CorydorasLevel(seats=2, turns=6, kinds=6)
    press_button(finish(qtbot, player, played_by_bots(level, *bots, people=[0])), button)
    assert [seat.bot for seat in player.page.match.seats] == [None, next_bot]


def test_a_medal_whose_benchmark_comes_after_the_end_is_still_kept(qtbot, player):
    level = CorydorasLevel(seats=1, turns=2, medals=MedalLimits(bronze=1))
    finish(qtbot, player, played_by_bots(level, "strong", people=[0]))
    qtbot.waitUntil(lambda: stored_medals().get(level) is not None)


def test_a_file_of_medals_that_cannot_be_read_is_named_and_left_alone(qtbot, player, home):
    (home / "medals.json").write_text("{")
    player.play_level(LEVEL)
    drive(player, moves(LEVEL))
    assert "medals.json: it is not valid JSON" in results_card(qtbot, player).best_label.text()
    assert (home / "medals.json").read_text() == "{"
