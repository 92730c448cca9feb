"""What a player sees, and the three ways to steer."""

import numpy
import pytest
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from model.core.seats import default_seat
from model.games.racetrack.level import Gate
from model.games.racetrack.rules import legal_points
from model.games.racetrack.solver.search import solve
from play.match.page import new_match
from play.scores.records import personal_bests, stored_medals
from play.ui.theme import LIGHT, appearance
from tests.support.mouse_and_keys import SOLVER_TIMEOUT_MS, Mouse, press_button, press_keys
from tests.support.racetrack_levels import box, lane, patch, ring, shipped_level, with_shapes


@pytest.fixture
def start(player):
    def start(*bots, level=None, moves=()):
        match = new_match(level or ring(), [default_seat(n, bot) for n, bot in enumerate(bots)])
        for move in moves:
            match.act(match.to_act[0], move)
        player.play(match)
        QApplication.processEvents()
        return player.page, player.page.board, match

    return start


def colours_near(board, point, radius):
    """The seats whose colour is painted within a radius of a point."""
    picture, centre = board.canvas.viewport().grab().toImage(), Mouse(board.canvas).pixel(point)
    span = range(-int(radius * board.canvas.zoom), int(radius * board.canvas.zoom) + 1)
    seen = {picture.pixelColor(centre.x() + x, centre.y() + y).name() for x in span for y in span}
    return {colour for colour in ("blue", "red") if LIGHT.seat_colour(colour).name() in seen}


def test_mouse_number_pad_and_arrow_keys_all_steer(start):
    _, board, match = start(None)
    Mouse(board.canvas).click((20.2, 6.3), (21, 7))
    QTest.keyClick(board.canvas, Qt.Key_9, Qt.KeypadModifier)
    QTest.keyClick(board.canvas, Qt.Key_Clear, Qt.KeypadModifier)  # 5 without Num Lock
    press_keys("Left", "Left", "Down", "Return")
    assert [to for _, to in match.log] == [(20, 6), (21, 7), (23, 7), (25, 7), (26, 8)]
    assert board.panel.cards[0].lines() == ["Fox", "x +1   y +1", "To gate 1"]


def test_a_barred_option_says_why_and_anothers_cannot_be_clicked(start):
    _, board, match = start(None, None, moves=[(20, 4), (20, 9)])
    assert board.panel.turn_label.text() == "Your turn, Fox"
    Mouse(board.canvas).click((21, 9), (21, 3))
    assert len(match.log) == 2 and "leaves the track" in board.panel.advice_label.text()


def test_a_tag_stays_where_it_is_when_only_a_part_is_repainted(start):
    _, board, _ = start(None, moves=[(20, 7)])
    board.option_layer.show_warning("Wrong way")
    viewport, centre = board.canvas.viewport(), Mouse(board.canvas).pixel((20, 7))
    part = QRect(centre.x() - 10, centre.y() - 90, 60, 180)
    images = viewport.grab(part).toImage(), viewport.grab().toImage().copy(part)
    alone, in_whole = (numpy.array(image.constBits(), int) for image in images)
    assert (abs(alone - in_whole) > 60).sum() < 20  # a few edges are smoothed differently


def test_a_point_open_to_two_is_in_both_colours(start):
    _, board, _ = start(None, None, moves=[(20, 5), (20, 7), (21, 5), (21, 7), (23, 5), (23, 7)])
    assert colours_near(board, (26, 4), 0.48) == {"blue"}
    assert colours_near(board, (26, 6), 0.48) == {"blue", "red"}
    assert colours_near(board, (26, 8), 0.48) == {"red"}


def test_while_a_bot_is_to_move_nothing_can_be_chosen(start):
    page, board, match = start("casual", None)
    page.controller.restart()
    assert board.panel.turn_label.text() == "Waiting for Fox"
    refusals = []
    page.controller.refused.connect(refusals.append)
    press_keys("Return")
    assert (match.log, refusals) == ([], [])  # the board offered nothing, even to be refused


def test_a_crash_and_the_edge_of_the_sheet_are_told(start):
    moves = [(20, 7), (21, 7), (23, 7), (26, 7), (30, 7), (35, 7)]
    _, board, match = start(None, moves=moves)
    assert "No move ends cleanly" in board.panel.advice_label.text()
    press_keys("5")
    assert "slid back to its edge" in board.panel.advice_label.text()
    assert match.state.cars[0].velocity == (0, 0)


def test_hints_drive_par_which_is_practice_and_sets_nothing(qtbot, start):
    page, board, match = start(None, "strong")
    while match.outcome is None:
        qtbot.waitUntil(
            lambda: not match.to_act or page.controller.can_act, timeout=SOLVER_TIMEOUT_MS
        )
        if match.to_act:
            press_keys("H")
            qtbot.waitUntil(
                lambda: board.option_layer.hinted is not None, timeout=SOLVER_TIMEOUT_MS
            )
            press_keys("Return")
    qtbot.waitUntil(lambda: page.results_overlay.card is not None)
    par, shown = (
        solve(ring()).turns,
        [label.text() for label in page.results_overlay.card.findChildren(QLabel)],
    )
    assert f"{par} turns · par" in shown
    assert "Practice, with a hint. It sets no best and wins no medal." in shown
    assert personal_bests().get(ring()) is None and stored_medals().get(ring()) is None
    press_button(page.results_overlay.card, "Try Again")
    assert match.log == [] and not match.aids and page.results_overlay.card is None


def test_results_get_their_par_even_if_it_comes_late(qtbot, start):
    page, _, match = start(None, moves=solve(ring()).path)
    wanted = f"{match.outcome.scores[0]} turns · par"
    qtbot.waitUntil(
        lambda: (
            bool(page.results_overlay.card)
            and wanted in [each.text() for each in page.results_overlay.card.findChildren(QLabel)]
        )
    )
    assert personal_bests().get(ring()) is None  # it was over before it was opened


def test_take_back_undoes_the_bots_answer_too(qtbot, start):
    page, _, match = start(None, "casual")
    for key in ("Return", "6"):
        before = match.state
        press_keys(key)
        qtbot.waitUntil(lambda: page.controller.can_act)
    press_keys("Backspace")
    assert match.state == before
    press_keys("6", "Ctrl+Z")  # before the bot has answered
    qtbot.wait(50)
    assert match.state == before


def test_the_ghost_keeps_pace_on_the_best_lap(qtbot, start):
    _, board, _ = start(None, moves=[(20, 7), (20, 7), (20, 7), (20, 7), (20, 7)])
    qtbot.waitUntil(lambda: board.par is not None, timeout=SOLVER_TIMEOUT_MS)
    pixel = Mouse(board.canvas).pixel(solve(ring()).path[4])
    without = board.canvas.viewport().grab().toImage().pixelColor(pixel)
    press_keys("G")
    assert (
        board.canvas.viewport().grab().toImage().pixelColor(pixel).lightness()
        < without.lightness() - 15
    )
    assert board.ghost.position() == QPointF(*solve(ring()).path[4])


def test_the_replay_slider_shows_the_past_and_changes_nothing(start):
    path = solve(ring()).path[:9]
    page, board, match = start(None, moves=path)
    press_keys("R", "End", "Left", "Left")
    assert (
        board.car_layers[0].position() == QPointF(*path[6])
        and board.panel.turn_label.text() == "Replay"
    )
    Mouse(board.canvas).click(path[7])
    press_keys("R")
    assert len(match.log) == 9 and board.car_layers[0].position() == QPointF(*path[8])
    assert page.controller.can_act


def test_once_the_race_is_won_it_can_be_ended(qtbot, start):
    path = solve(ring()).path
    parked = (20, 4) if path[0] != (20, 4) else (20, 10)
    page, board, match = start(None, None, moves=[move for to in path for move in (to, parked)])
    assert "Fox won" in board.panel.advice_label.text()
    press_button(board.panel, "End the race here")
    qtbot.waitUntil(lambda: page.results_overlay.card is not None)
    assert page.results_overlay.card.headline.text() == "Fox wins!" and match.outcome.places == (
        1,
        2,
    )


def test_cars_move_unless_motion_is_turned_down(qtbot, start):
    _, board, _ = start(None, moves=[(20, 7)])
    appearance().set_reduce_motion(False)
    press_keys("6")
    assert board.car_layers[0].position().x() < 21
    qtbot.waitUntil(lambda: board.car_layers[0].position().x() == 21)
    appearance().set_reduce_motion(True)
    press_keys("6")
    assert board.car_layers[0].position().x() == 23


def test_on_a_large_track_the_camera_keeps_the_options_in_reach(start):
    level = shipped_level("grand-prix")
    _, board, match = start(None, level=level)
    for to in solve(level).path[:30]:
        assert board.canvas.zoom >= 12 and board.canvas.visible_rect().contains(*to)
        Mouse(board.canvas).click(to)
    assert len(match.log) == 30


def straight(cars):
    """A long sprint, and the moves of cars that drive down it side by side at six squares."""
    level = lane(
        width=400,
        height=14,
        shapes=(box(2, 2, 398, 12),),
        starts=tuple((3, 3 + n) for n in range(cars)),
        finishes=((397, 3),),
    )
    speeds = [min(turn, 6) for turn in range(20)]
    return level, [(3 + sum(speeds[: t + 1]), 3 + n) for t in range(20) for n in range(cars)]


@pytest.mark.parametrize("cars", [1, 4])
def test_cars_ghost_and_camera_keep_up_with_a_fast_replay(qtbot, start, cars):
    level, moves = straight(cars)
    page, board, match = start(*[None] * cars, level=level, moves=moves)
    press_keys("R", "Home")
    page.replay_bar.set_playing(False)
    appearance().set_reduce_motion(False)
    for step in range(1, len(moves) + 1):
        press_keys("Right")  # as if it were held down
        qtbot.wait(40 // cars)
        for drawing, car in zip(board.car_layers, match.state_after(step).cars, strict=True):
            if car.at:
                assert car.at[0] - drawing.position().x() <= car.velocity[0], "one move at most"
    assert board.canvas.visible_rect().contains(board.car_layers[0].position())


def test_a_car_finishes_its_move_in_a_replay_while_the_others_make_theirs(qtbot, start):
    level, moves = straight(8)
    page, board, _ = start(*[None] * 8, level=level, moves=moves)
    press_keys("R")
    page.replay_bar.set_playing(False)
    page.replay_bar.slider.setValue(80)
    appearance().set_reduce_motion(False)
    for _ in range(8):
        press_keys("Right")
        qtbot.wait(50)
    assert board.car_layers[0].position() == QPointF(*moves[80])


@pytest.mark.parametrize("cars", [1, 2])
def test_a_lost_turn_is_over_by_the_time_that_it_is_your_turn(start, cars):
    _, board, match = start(*[None] * cars, level=ring(width=80))
    for to in [(20, 7), (21, 7), (23, 7), (26, 7), (30, 7), (35, 7), (40, 7)]:
        Mouse(board.canvas).click(to)
        while match.to_act != (0,):
            Mouse(board.canvas).click((20, 4))
    told = {
        1: "Fox left the track, which costs a turn.",
        2: "Fox missed a turn for being off the track.",
    }
    assert board.panel.turn_label.text().startswith("Your turn")
    assert board.panel.advice_label.text() == told[cars]


def test_news_of_a_car_goes_when_it_moves_again(start):
    moves = [(20, 7), (21, 7), (23, 7), (26, 7), (30, 7), (35, 7)]
    _, board, _ = start(None, level=ring(width=80), moves=moves)
    press_keys("5", "4")
    assert board.panel.advice_label.text() == "Fox missed a turn for being off the track."


def test_at_speed_towards_the_edge_the_camera_stays_over_the_paper(start):
    _, board, match = start(None, level=shipped_level("grand-prix"))
    paper = board.canvas.level_scene.extent().adjusted(-0.2, -0.2, 0.2, 0.2)
    press_keys("Return")
    for _ in range(20):
        Mouse(board.canvas).click(max(legal_points(match.state, 0), key=sum))
        assert paper.contains(board.canvas.visible_rect())
        for x, y in [match.state.cars[0].at, *legal_points(match.state, 0)]:
            assert board.canvas.visible_rect().contains(QRectF(x - 0.5, y - 0.5, 1, 1))
    assert any(step.kind == "slide" for step in match.state.cars[0].trail)


def test_an_option_that_leads_to_a_crash_is_marked_and_says_so(qtbot, start):
    _, board, _ = start(None, moves=[(20, 7), (21, 7), (23, 7), (26, 7), (29, 7)])
    qtbot.waitUntil(lambda: bool(board.option_layer.outlooks))
    assert board.option_layer.outlooks[33, 6] == "crash ahead"
    assert (31, 7) not in board.option_layer.outlooks

    def warning_pixels():
        picture = board.canvas.viewport().grab().toImage()
        pixels = numpy.frombuffer(picture.constBits(), numpy.uint32)
        return (pixels == QColor(LIGHT.warning).rgb()).sum()

    marked = warning_pixels()
    Mouse(board.canvas).move((33, 6))
    assert 0 < marked < warning_pixels() - 20


def test_the_cards_show_places_and_a_driver_is_told_of_the_wrong_way(qtbot, start):
    moves = [(20, 5), (20, 8), (21, 5), (21, 8), (23, 5), (22, 8), (24, 5), (23, 8)]
    _, board, _ = start(None, None, moves=[*moves, (24, 5), (24, 8)])
    qtbot.waitUntil(lambda: board.panel.cards[1].lines()[2] == "1st · To gate 1")
    Mouse(board.canvas).click((23, 5), (25, 8), (22, 5), (26, 8))
    qtbot.waitUntil(lambda: board.panel.cards[0].lines()[2] == "2nd · Wrong way")
    assert board.panel.advice_label.text() == "You are driving the wrong way. Turn round."
    assert board.option_layer.warning == "Wrong way"


def test_oil_and_a_crash_that_stops_the_car_are_explained(start):
    level = with_shapes(ring(crashes="stop"), patch("oil", 29, 4, 35, 10))
    _, board, match = start(None, level=level, moves=[(20, 7), (21, 7), (23, 7), (26, 7), (30, 7)])
    assert board.panel.advice_label.text() == "You are on oil, and can neither steer nor brake."
    Mouse(board.canvas).click((33, 7))
    assert "on oil a car cannot steer" in board.panel.advice_label.text()
    Mouse(board.canvas).click((34, 7))
    assert (match.state.cars[0].at, match.state.cars[0].turns) == ((34, 7), 8)
    assert board.panel.advice_label.text().endswith("was stopped, which costs 2 turns more.")


def test_a_car_that_can_only_finish_is_not_told_to_steer_back(start):
    level = lane(shapes=(box(2, 2, 15, 8),), finish_line=Gate((14, 2), (14, 8)))
    _, board, _ = start(None, level=level, moves=[(3, 4), (4, 4), (6, 4), (9, 4), (13, 4)])
    assert board.panel.advice_label.text().startswith("Click a circle")


def test_pointing_at_a_barred_option_says_why(start):
    _, board, _ = start(None, moves=[(20, 4)])
    Mouse(board.canvas).move((21, 3))
    assert board.option_layer.highlight_text() == "It leaves the track, and there is a clean move"
