"""Walking, aiming, the marks of what was last seen, and what the board says about hits."""

import pytest

from model.games.duel.state import Order
from play.games.duel import text
from tests.support.duel_levels import arena
from tests.support.mouse_and_keys import click, press_keys

WALL = [(3, r) for r in range(-6, 4)]  # it hides the second start
WALLED = arena((-6, 0), (5, 0), WALL, [(1, 0), (5, -3), (5, -4), (4, -4)])


@pytest.fixture
def begin(begin_duel):
    """Start a duel whose second seat does only what `answer` tells it."""

    def begin(level):
        return begin_duel(level, bots_move=False)[1:]

    return begin


def answer(board, *steps, shot=None):
    board.controller.act(Order(steps, shot), 1)


def position(board):
    return board.controller.view().me.at


def advice(board):
    return board.panel.advice_label.text()


def test_a_click_on_a_far_light_walks_there_round_by_round(begin):
    board, mouse = begin(WALLED)
    mouse.click((1, 0))
    assert board.order_layer.order == Order(((-5, 0), (-4, 0))) and "4 rounds" in advice(board)
    for expected in ((-4, 0), (-2, 0), (0, 0), (1, 0)):
        mouse.click((1, 0))  # clicking the flag again must not call the walk off
        press_keys("Return")
        answer(board)
        assert position(board) == expected
    assert board.controller.view().me.points == 2 and board.order_layer.order == Order()


def test_a_walk_goes_on_with_enter_alone_and_ends_when_it_is_cleared_or_taken_back(begin):
    board, mouse = begin(WALLED)
    mouse.click((1, 0))
    for _ in range(2):
        press_keys("Return")
        answer(board)
    assert position(board) == (-2, 0) and board.order_layer.plan.destination == (1, 0)
    press_keys("Backspace")
    board.controller.bot_runner.set_loop(None)
    assert position(board) == (-4, 0) and board.order_layer.order == Order()
    mouse.click((1, 0))
    press_keys("W")
    answer(board)
    assert position(board) == (-4, 0) and board.order_layer.order == Order()


def test_a_walk_stops_when_the_opponent_comes_into_sight(begin):
    board, mouse = begin(arena((-6, 0), (3, 0), [(2, 0)], [(0, 0), (0, 5), (0, -5)]))
    mouse.click((0, 0))
    press_keys("Return")
    answer(board, (3, -1), (3, -2))
    assert board.order_layer.order == Order() and "opponent is in sight" in advice(board)
    press_keys("Return")
    assert board.controller.match.to_act == (0, 1), "an extra Enter gives no order"


def test_one_player_s_walk_is_not_shown_to_the_other(begin_duel):
    page, board, mouse = begin_duel(WALLED, (None, None))
    press_keys("1")
    mouse.click((1, 0))
    press_keys("Return", "2")
    assert not board.order_layer.plan.way and not board.order_layer.preview
    press_keys("W")
    assert not board.order_layer.plan.way
    press_keys("W", "1")
    assert board.order_layer.plan.destination == (1, 0) and page.controller.viewer == 0


@pytest.mark.parametrize(
    "choose", [lambda b: click(b.panel.shoot_button), lambda b: press_keys("F")]
)
def test_only_after_choosing_shoot_does_a_click_aim(begin, choose):
    board, mouse = begin(arena())
    mouse.click((3, 0))
    assert board.order_layer.order == Order() and "choose Shoot" in advice(board)
    choose(board)
    assert board.panel.shoot_button.isChecked() and board.order_layer.order == Order()
    mouse.click((3, 0))
    assert board.order_layer.order == Order(shot=(3, 0)) and board.panel.move_button.isChecked()
    mouse.click((-3, 3))
    assert board.order_layer.order == Order(((-3, 1),), (3, 0)), "a shooter walks one step"


def test_esc_stops_aiming_and_enter_chooses_the_field_under_the_arrows(begin):
    board, _ = begin(arena())
    press_keys("F", "Esc")
    assert board.isVisible() and board.panel.move_button.isChecked()
    press_keys("F", "Right", "Right", "Return")
    assert board.order_layer.order == Order(shot=(-1, 0))
    press_keys("Return")
    assert board.controller.match.log == [(0, Order(shot=(-1, 0)))]


def test_the_board_marks_where_a_light_and_the_opponent_were_last_seen(begin):
    board, mouse = begin(arena((-3, 0), (3, 0), [(-2, -1), (-2, -2)], [(2, 0), (0, 5), (-5, 5)]))
    marks = board.scene.memory
    assert marks.marked_fields == []
    mouse.click((-3, -1))
    press_keys("Return")
    answer(board, (3, -1))
    assert marks.lights == [(2, 0)] and marks.sighting == ((3, 0), 0)
    marked = board.canvas.grab().toImage()
    marks.hide()
    assert board.canvas.grab().toImage() != marked
    press_keys("Backspace")
    assert marks.marked_fields == []


@pytest.mark.parametrize(("sight_limit", "explained"), [(2, True), (0, False)])
def test_only_a_hit_from_the_dark_is_explained(begin, sight_limit, explained):
    board, _ = begin(arena(starting_points=3, sight_limit=sight_limit))
    press_keys("W")
    answer(board, shot=(-3, 0))
    assert (advice(board) == text.HIT_FROM_THE_DARK) == explained
    assert ("hit from the dark" in board.panel.log.toPlainText()) == explained


@pytest.mark.parametrize(
    ("shot_back", "headline", "verdicts"),
    [
        (None, "Fox wins by a knockout!", ["knockout, with 1 point left", "knocked out"]),
        ((-3, 0), "A double knockout: a draw", ["knocked out", "knocked out"]),
    ],
)
def test_a_knockout_is_named_before_and_after(begin, shot_back, headline, verdicts):
    board, mouse = begin(arena(lights=[(0, 3), (0, 4), (0, 5), (0, 6)]))
    assert "So does a knockout" in board.panel.goal_label.text()
    press_keys("F")
    mouse.click((3, 0))
    press_keys("Return")
    answer(board, shot=shot_back)
    view = board.controller.view()
    assert board.headline(view) == headline
    assert [board.verdict(view, seat) for seat in (0, 1)] == verdicts
