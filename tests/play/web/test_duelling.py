"""Duels in an exported page, in Chromium."""

from msgspec.structs import replace
from playwright.sync_api import expect

from model.files.result_line import from_line
from model.games.duel.state import Order
from tests.support.browser import LAPTOP, write_page
from tests.support.browser_play import duel, order_by_keys, sent_message
from tests.support.duel_levels import arena
from tests.support.web_levels import ARENA


def own_orders(match):
    return [order for seat, order in match.log if seat == 0]


def test_a_duel_by_touch_ends_in_a_result_that_the_desktop_replays(visit):
    phone = visit()
    phone.press("Arena", "Random", "Play against a bot")
    match = duel(phone, ARENA)
    assert match.outcome.winners == (0,) and any(order.shot for order in own_orders(match))
    assert "Bronze medal!" in phone.text("dialog")
    assert from_line(sent_message(phone, "Ann")).replay(ARENA).log == match.log
    phone.press("Close", "Replay")
    own_board = phone.board_picture()
    phone.press("Whole map")
    assert phone.board_picture() != own_board


def test_a_duel_by_keys_alone_with_its_animations(visit):
    laptop = visit(device=LAPTOP, reduced_motion="no-preference")
    laptop.tab_to("Arena")
    laptop.keys("Enter")
    laptop.tab_to("Play against a bot")
    laptop.keys("Enter")
    laptop.wait_for("Click a field")
    laptop.keys("Enter")
    laptop.wait_for("Nothing is planned yet")
    match = duel(laptop, ARENA, order_by_keys)
    assert match.outcome and any(order.shot and order.steps for order in own_orders(match))


def test_a_walk_goes_on_from_round_to_round_on_a_map_with_flat_tops(visit, tmp_path):
    level = arena((-5, 0), (5, 0), lights=[(-4, 4)], top="flat", sight_limit=4)
    phone = visit(write_page(tmp_path / "flat.html", [level]))
    phone.press("Play against a bot")
    phone.press_field((-4, 3), "flat")
    phone.wait_for("The flag is 2 rounds away")
    phone.press("Take two steps")
    phone.wait_for("Round 2")
    phone.press("Take two steps")
    phone.wait_for("Round 3")
    assert phone.match_on(level).state.players[0].at == (-4, 3)


def test_a_screen_reader_can_give_an_order_without_the_canvas(visit):
    phone = visit()
    phone.press("Arena", "Play against a bot")
    phone.button("Go to a light, 1 north-east").dispatch_event("click")
    phone.press("Take one step")
    phone.page.get_by_role("status").get_by_text("You collected a light").wait_for()
    assert own_orders(phone.match_on(ARENA)) == [Order(((-1, -1),))]


def test_the_curtain_hides_each_board_from_the_other_even_after_a_reload(visit):
    phone = visit()
    phone.press("Arena", "Pass the phone", "Start", "I am Fox")
    phone.press_field((-1, -1))
    phone.press("Take one step")
    for _ in range(2):
        phone.wait_for("Hand over to Owl")
        phone.keys("Enter", "Space", "1", "r", "Backspace")
        assert phone.page.locator("canvas, .panel").count() == 0
        phone.page.reload()
    phone.press("I am Owl", "Wait a round")
    phone.wait_for("Round 2")  # Owl keeps the phone, and knows nothing of Fox's light
    assert "3 points" not in phone.text() and "collected" not in phone.text()
    phone.press("Menu")
    expect(phone.button("Take back")).to_have_count(0)
    phone.press("Close", "Wait a round", "I am Fox")
    assert "You collected a light" in phone.text() and "3 points" in phone.text()


def test_what_a_player_cannot_see_does_not_change_their_screen(visit, tmp_path):
    one = arena((-5, 0), (5, 0), rocks=[(0, 0)], lights=[(4, -2)], sight_limit=3)
    other = arena((-5, 0), (3, 3), rocks=[(1, -4), (2, 2)], lights=[(1, 4)], sight_limit=3)
    phone = visit(
        write_page(tmp_path / "two.html", [replace(one, title="A"), replace(other, title="B")])
    )
    seen = []
    for title in "AB":
        phone.press(f"{title} Duel", "Play against a bot", "Wait a round")
        phone.wait_for("Round 2")
        seen.append((phone.board_picture(), phone.page.locator(".panel").inner_html()))
        phone.press("Back", "Back")
    assert seen[0] == seen[1]
