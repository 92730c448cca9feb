import dataclasses

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QAction

from model.core.game import CLOCK
from model.core.registry import GAMES
from model.games.gilthead.matching import matching_move
from model.lessons.lesson import load_lesson
from play.app.application import settings
from play.ui.theme import appearance
from tests.support.lessons import click_at, follow_pointer, wait_for_learner
from tests.support.mouse_and_keys import HexMouse, Mouse, press_button, press_keys


def pointed_at(page):
    """Return the scene's point in the middle of the pointer's ring."""
    page.refresh()
    canvas = page.board.canvas
    return canvas.to_scene(canvas.viewport().mapFrom(page, page.pointer.ring.center()))


def let_frames_pass(qtbot, page):
    """Wait for a number of the clock's frames, in which it would tick if it ran."""
    for _ in range(12):
        with qtbot.waitSignal(page.controller.frame_due):
            pass


@pytest.mark.parametrize("game", GAMES)
def test_esc_and_the_button_skip_the_lesson(qtbot, open_lesson, game):
    page = open_lesson(game, "Library")
    for leave in (lambda: press_keys("Esc"), lambda: press_button(page, "Library")):
        with qtbot.waitSignal(page.skipped), qtbot.assertNotEmitted(page.completed):
            leave()


@pytest.mark.parametrize("game", GAMES)
def test_no_hint_or_ghost_is_offered(open_lesson, game):
    settings().setValue("racetrack/ghost", True)
    page = open_lesson(game)
    offered = {a.text() for a in page.findChildren(QAction) if a.associatedObjects()}
    assert "Start Again" in offered and not offered & {"Hint", "Ghost"}
    assert game != "racetrack" or not page.board.ghost.isVisible()


def wrong_order(page):
    HexMouse(page.board.canvas).click((-6, 1))
    press_keys("Return")


@pytest.mark.parametrize(
    ("game", "go_wrong"),
    [
        ("racetrack", lambda page: Mouse(page.board.canvas).click((12, 14))),
        ("duel", wrong_order),
        ("park", lambda page: Mouse(page.board.canvas).click((12, 18))),
        ("corydoras", lambda page: Mouse(page.board.canvas).click((0, 0), (1, 0))),
        ("gilthead", lambda page: press_keys("1", "F")),
    ],
)
def test_a_wrong_move_is_explained_and_changes_nothing(qtbot, open_lesson, game, go_wrong):
    page = open_lesson(game)
    match, step = page.attempt.match, page.attempt.step
    before = match.checksum()
    go_wrong(page)
    assert page.card.note.isVisible() and page.card.note.text() == step.otherwise
    assert match.checksum() == before
    follow_pointer(qtbot, page, to_step=1)
    assert not page.card.note.isVisible()


def test_a_click_on_what_is_only_to_be_looked_at_moves_the_pointer_to_next(qtbot, open_lesson):
    page = open_lesson("racetrack")
    follow_pointer(qtbot, page, to_step=3)
    moves = len(page.attempt.match.log)
    click_at(page, page.pointer.ring.center())
    page.refresh()
    assert "Next" in page.card.note.text() and len(page.attempt.match.log) == moves
    click_at(page, page.pointer.ring.center())
    assert page.attempt.index == 4


@pytest.mark.parametrize("game", GAMES)
def test_step_back_and_start_again_restore_the_board(qtbot, open_lesson, game):
    page, checksums = open_lesson(game), []
    for step in range(4):
        follow_pointer(qtbot, page, to_step=step)
        checksums.append(page.attempt.match.checksum())
    for key, step in (("Backspace", 2), ("Backspace", 1), ("Ctrl+R", 0)):
        press_keys(key)
        assert (page.attempt.index, page.attempt.match.checksum()) == (step, checksums[step])
    follow_pointer(qtbot, page, to_step=3)


def test_the_pointer_follows_zoom_pan_and_resizing(qtbot, open_lesson):
    page = open_lesson("racetrack")
    canvas, rings = page.board.canvas, []
    for change in (
        lambda: None,
        lambda: press_keys("+"),
        lambda: Mouse(canvas).wheel((12, 17), -1),
        lambda: page.resize(1300, 800),
    ):
        change()
        qtbot.waitUntil(lambda: page.pointer.ring not in rings and not page.pointer.ring.isEmpty())
        assert (pointed_at(page) - QPointF(12, 17)).manhattanLength() < 0.1
        rings.append(page.pointer.ring)


def test_an_arrow_at_the_edge_points_to_what_is_out_of_view(open_lesson):
    page = open_lesson("racetrack")
    page.board.canvas.look_at(QPointF(30, 17), 80)
    page.refresh()
    assert page.pointer.ring.isEmpty() and 0 < page.pointer.arrow.boundingRect().left() < 20
    press_keys("Ctrl+/")
    assert (pointed_at(page) - QPointF(12, 17)).manhattanLength() < 0.1


@pytest.mark.parametrize("reduced", [True, False])
def test_the_arrow_bobs_unless_motion_is_reduced(qtbot, open_lesson, reduced):
    page, places = open_lesson("duel"), set()
    appearance().set_reduce_motion(reduced)
    for _ in range(5):
        qtbot.wait(30)
        page.refresh()
        places.add(page.pointer.arrow.boundingRect().top())
    assert (len(places) == 1) == reduced


def test_the_river_waits_for_a_reader_and_before_a_useful_block_is_lost(qtbot, open_lesson):
    page = open_lesson("gilthead")
    start = page.board.shop.tick
    follow_pointer(qtbot, page, to_step=4)
    let_frames_pass(qtbot, page)
    assert page.board.shop.tick == start and not page.board.canvas.shop_layer.river_cover_text
    press_keys("Return")
    first = pointed_at(page)
    qtbot.waitUntil(page.guide.should_hold_clock)
    assert pointed_at(page).x() > first.x() + 5, "the pointer drifts along with its raft"
    shop = page.board.shop
    let_frames_pass(qtbot, page)
    assert page.board.shop == shop and matching_move(shop, "river", shop.river[0][1].number)


def test_the_park_s_clock_cannot_be_started_in_a_step_that_buys(qtbot, open_lesson):
    page = open_lesson("park")
    follow_pointer(qtbot, page, to_step=1)
    tick = page.board.run.tick
    press_keys("P", "7", ".")
    page.controller.act(50, CLOCK)
    assert page.board.run.tick == tick and page.controller.clock_stopped


def test_a_step_begins_again_if_the_game_ends_before_it_is_done(qtbot, open_lesson, monkeypatch):
    lesson = load_lesson("racetrack")
    short = dataclasses.replace(lesson, level=replace(lesson.level, round_limit=7))
    monkeypatch.setattr("play.lessons.page.load_lesson", lambda game: short)
    page = open_lesson("racetrack")
    follow_pointer(qtbot, page, to_step=5)
    before = page.attempt.match.checksum()
    click_at(page, page.pointer.ring.center())
    wait_for_learner(qtbot, page)
    assert (page.attempt.index, page.attempt.match.checksum()) == (5, before)
    assert "again" in page.card.note.text()
