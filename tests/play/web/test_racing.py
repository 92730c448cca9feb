"""Races in an exported page, in Chromium."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from editor.cli.main import main
from model.files.result_line import from_line, to_message
from tests.support import races
from tests.support.browser import LAPTOP
from tests.support.browser_play import move_by_keys, race, sent_message
from tests.support.web_levels import LANE, RING


def test_a_race_by_touch_ends_in_a_result_that_ranks_in_standings(
    visit, cup_page, tmp_path, capsys
):
    phone = visit()
    phone.press("Ring", "Play against a bot")
    match = race(phone, RING)
    assert match.outcome.winners == (0,)
    assert "Gold medal!" in phone.text("dialog")
    (tmp_path / "chat.txt").write_text(sent_message(phone, "Zoë"), encoding="utf-8")
    assert main(["standings", str(cup_page), str(tmp_path / "chat.txt"), "--json"]) == 0
    (player,) = json.loads(capsys.readouterr().out)["players"]
    assert (player["name"], player["points"]) == ("Zoë", 10)
    assert player["results"][2]["text"] == f"{match.outcome.scores[0]} turns"
    phone.page.reload()
    phone.press("Close", "Back", "Back")
    expect(phone.button("Ring").get_by_alt_text("gold medal")).to_be_visible()


def test_a_race_by_keys_alone_with_its_animations(visit):
    laptop = visit(device=LAPTOP, reduced_motion="no-preference")
    laptop.tab_to("Lane")
    laptop.keys("Enter")
    laptop.tab_to("Play against a bot")
    laptop.keys("Enter")
    match = race(laptop, LANE, move_by_keys)
    assert match.state.cars[0].finished is not None and match.state.cars[0].turns <= 5
    laptop.keys("Enter")  # one press too many must not close the results
    laptop.tab_to("Try again")
    laptop.keys("Enter")
    laptop.wait_for("Choose your start point")
    laptop.keys("Enter")
    assert laptop.match_on(LANE).log[0] == (0, (3, 5))


def test_the_mouse_and_the_digits_steer(visit):
    laptop = visit(device=LAPTOP)
    laptop.press("Lane", "Play alone")
    laptop.press_point((3, 4))
    laptop.press_point((4, 5))
    laptop.keys("8", "Numpad6")
    assert [to for _, to in laptop.match_on(LANE).log] == [(3, 4), (4, 5), (5, 5), (7, 5)]


def test_a_finger_can_look_before_it_moves(visit):
    phone = visit()
    phone.press("Ring", "Play alone", "Start here", "Right:", "Right:", "Right:", "Right:")
    moves = len(phone.match_on(RING).log)
    phone.hold("Right: move 5 right. Too fast")
    phone.wait_for("Too fast: you would crash.")
    car = phone.match_on(RING).state.cars[0]
    braking = np.add(car.at, (3, 1))
    phone.press_point(braking)
    assert len(phone.match_on(RING).log) == moves
    phone.press_point(braking)
    assert phone.match_on(RING).state.cars[0].at == tuple(braking)


def test_the_camera_is_dragged_and_pinched_and_then_follows_again(visit):
    phone = visit()
    phone.press("Ring", "Play alone", "Start here")
    centre, zoom = phone.camera()
    phone.drag(((200, 250), (120, 210)))
    assert phone.camera()[0] == pytest.approx(centre + np.array([80, 40]) / zoom, abs=0.1)
    phone.drag(((150, 250), (120, 250)), ((210, 250), (240, 250)))
    assert phone.camera()[1] == pytest.approx(2 * zoom, rel=0.02)
    assert len(phone.match_on(RING).log) == 1
    phone.press("Right:", "Right:", "Right:")
    assert phone.pixel_of(phone.match_on(RING).state.cars[0].at)
    assert phone.camera()[1] == pytest.approx(2 * zoom, rel=0.02)
    phone.press("Follow the play", "Show the whole track")
    assert phone.pixel_of((0, 0)) and phone.pixel_of((40, 30))


def test_a_reload_goes_on_with_the_race_and_so_does_a_new_visit(visit, cup_page):
    phone = visit()
    phone.press("Ring", "Play against a bot")
    before = race(phone, RING, turns=4)
    phone.page.reload()
    phone.wait_for("Round 4")
    phone.page.goto("about:blank")
    phone.open(cup_page).press("Ring", "Continue")
    assert race(phone, RING, turns=1).log[:-2] == before.log


@pytest.mark.parametrize(
    ("item", "aid"), [("Hint", "hint"), ("Take back", "take back"), ("Show the best lap", "ghost")]
)
def test_help_makes_a_race_practice(visit, item, aid):
    phone = visit()
    phone.press("Lane", "Play alone", "Start here", "Right:", "Menu", item)
    phone.wait_for("practice")
    assert len(phone.match_on(LANE).log) == (1 if aid == "take back" else 2)
    race(phone, LANE)
    assert "wins no medal" in phone.text("dialog") and "best:" not in phone.text("dialog")
    assert from_line(sent_message(phone, "Ann")).aids == ((0, aid),)


def test_a_friends_line_becomes_a_ghost_and_a_replay(visit):
    phone = visit()
    phone.press("Lane", "Play alone", "Start here", "Right:", "Menu", "Restart")
    phone.wait_for("This match is then gone")
    phone.press("Restart", "Start here")
    alone = phone.board_picture()
    phone.press("Back", "Paste a result")
    message = to_message(races.race(LANE, "Bea", lost=1))
    phone.page.get_by_label("Your friend’s message").fill(message[:-9])
    phone.wait_for("does not count: it was cut short")
    phone.page.get_by_label("Your friend’s message").fill(f"Beat this!\n> {message}\nBye")
    phone.wait_for("Bea, 5 turns")
    phone.press("Race the ghost", "Continue")
    assert phone.board_picture() != alone
    phone.press("Menu", "Hide the ghosts")
    assert phone.board_picture() == alone
    phone.press("Back", "Watch Bea")
    phone.page.get_by_role("slider").fill("6")
    phone.wait_for("Bea is home in 5 turns!")
    phone.press("Step back")
    expect(phone.page.get_by_text("Bea is home")).to_have_count(0)
