"""Slips of the finger and of attention, which must cost a player nothing. In Chromium."""

import re

from playwright.sync_api import expect

from model.files.result_line import from_line
from tests.support.browser import LAPTOP, write_page
from tests.support.browser_play import race, sent_message
from tests.support.web_levels import ARENA, LANE, RING


def test_a_tap_beside_a_dialog_only_closes_it(visit):
    phone = visit()
    phone.press("Ring", "Play alone", "Start here", "Right:", "Back", "Paste a result")
    box = phone.page.get_by_text("Play alone").bounding_box()
    phone.page.touchscreen.tap(box["x"] + 30, box["y"] + 10)
    expect(phone.page.locator("dialog")).to_have_count(0)
    phone.press("Continue")
    assert len(phone.match_on(RING).log) == 2


def test_a_double_tap_plays_one_turn(visit):
    phone = visit()
    phone.press("Ring", "Pass the phone", "Start")
    phone.double_tap("Start here")
    assert len(phone.match_on(RING).log) == 1
    phone.double_tap("Start here")
    phone.double_tap("Right:")
    assert len(phone.match_on(RING).log) == 3
    phone.press("Back", "Back", "Arena", "Play against a bot")
    phone.double_tap("Wait a round")
    assert phone.match_on(ARENA).state.round == 1


def test_a_held_key_plays_one_turn_and_keys_return_to_the_board_after_the_menu(visit):
    laptop = visit(device=LAPTOP)
    laptop.press("Ring", "Play alone", "Start here")
    for _ in range(4):
        laptop.page.keyboard.down("6")
    laptop.page.keyboard.up("6")
    assert len(laptop.match_on(RING).log) == 2
    laptop.press("Menu", "Hint")
    laptop.wait_for("practice")
    expect(laptop.page.locator(".stage")).to_be_focused()


def test_an_old_tab_catches_up_and_overwrites_nothing(visit, cup_page):
    phone = visit()
    phone.press("Ring", "Play alone", "Start here")
    old_tab, phone.page = phone.page, phone.context.new_page()
    phone.open(cup_page).press("Ring", "Continue")
    later = race(phone, RING, turns=3)
    phone.page = old_tab
    phone.press("Keep speed:")
    phone.wait_for("Round 4")
    assert phone.match_on(RING).log == later.log


def test_whoever_leaves_at_the_line_still_gets_their_medal(visit):
    phone = visit(reduced_motion="no-preference")
    phone.press("Lane", "Random", "Play against a bot")
    race(phone, LANE, turns=4)
    phone.page.evaluate(
        """async () => {
            document.querySelector(".pad .sign.good").parentElement.click();
            document.querySelector("[aria-label=Back]").click();
        }"""
    )
    phone.wait_for("4 turns · your best")
    assert phone.page.get_by_text("won").count() == 3


def test_the_browsers_back_button_never_leads_into_a_screen_that_was_left(visit):
    phone = visit()
    phone.press("Ring", "Play alone", "Back", "Back", "Lane")
    phone.page.go_back()
    expect(phone.button("Lane")).to_be_focused()
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_a_result_keeps_the_name_that_it_was_played_under(visit):
    phone = visit()
    phone.press("Lane", "Pass the phone", "Remove player 2")
    phone.page.get_by_label("Name of player 1").fill("Kim")
    phone.press("Start")
    race(phone, LANE)
    phone.press("Send result")
    message = phone.page.get_by_label("The message")
    expect(message).not_to_be_empty()
    assert from_line(message.input_value()).seats[0].name == "Kim"
    assert phone.page.get_by_label("Your name").count() == 0


def test_a_bot_that_stands_in_is_not_taken_for_a_player_of_the_series(visit, tmp_path):
    phone = visit(write_page(tmp_path / "duel.html", [ARENA, LANE]))
    phone.press("Series", "Add a player", "Start the series", "Menu", "Resign", "Fox resigns")
    phone.press("Standings")
    phone.wait_for("for Frog and Cat (casual bot)")
    phone.press("Play it", "Menu", "Resign", "Frog resigns", "Standings")
    expect(phone.page.locator("tbody th")).to_have_text(["Owl", "Fox", "Frog"])


def test_a_new_match_asks_before_it_replaces_an_unfinished_one(visit):
    phone = visit()
    phone.press("Ring", "Play alone", "Start here", "Right:", "Back")
    phone.press("Play against a bot", "Keep that one")
    assert len(phone.match_on(RING).log) == 2
    phone.press("Pass the phone", "Begin a new one", "Start")
    assert (phone.match_on(RING).log, len(phone.match_on(RING).seats)) == ([], 2)


def test_a_lone_persons_series_is_sent_under_their_own_name(visit):
    phone = visit()
    phone.press("Series", "Remove player 2", "Start the series", "Start here")
    phone.press(*["Right:"] * 4)
    assert from_line(sent_message(phone, "Sam")).seats[0].name == "Sam"
    phone.press("Close", "Standings", "Send the results")
    expect(phone.page.get_by_label("The message")).to_have_value(re.compile("“Lane”: Sam, 4 turns"))
