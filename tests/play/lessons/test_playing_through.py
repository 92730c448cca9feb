"""Every lesson, from its first step to Play: by mouse, by keyboard, and by a learner who strays."""

import random

import pytest
from PySide6.QtCore import QPointF, QRectF

from model.core.registry import GAMES
from play.app.application import settings
from tests.support.lessons import click_at, follow_pointer, press_in_turn, wait_for_learner
from tests.support.mouse_and_keys import press_button, press_keys


def stored(home):
    """Return everything that the program has written to the user's folder."""
    settings().sync()
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


@pytest.mark.parametrize("game", GAMES)
def test_following_the_pointer_wins_the_lesson_and_records_nothing(qtbot, open_lesson, home, game):
    before, page, titles = stored(home), open_lesson(game), []

    def check_the_screen():
        pointer = page.pointer
        titles.append(page.card.title.text())
        assert not page.card.note.text(), "a click where the pointer points was turned back"
        assert not pointer.caption_rect.intersects(pointer.ring)
        if not page.attempt.step.is_reading:
            assert QRectF(page.board.geometry()).contains(pointer.ring.center())

    follow_pointer(qtbot, page, before_each=check_the_screen)
    steps = page.attempt.lesson.steps
    assert list(dict.fromkeys(titles)) == [step.title for step in steps[:-1]]
    assert page.attempt.match.outcome.winners == (0,) and page.height() == 570
    assert page.progress_label.text() == f"{len(steps)} of {len(steps)}"
    with qtbot.waitSignal(page.completed):
        press_button(page, "Play")
    page.shut_down()
    assert stored(home) == before


# The keys for each lesson's steps, up to the one in which the learner plays freely.
KEYS = {
    "racetrack": "Return Right Return 6 6 Right Return Return Left Up Return 7",
    "duel": "Right Right M Return Right Right Right Right M Return Return Return W"
    " Right Right Right Right Right F Return"
    " Down M Up Right Right Right Right Right Right F Return",
    "corydoras": "Return Return Down Return Down Right Right Return Down Return"
    " Up Left Return Right Return Return",
    "gilthead": "3 A 2 A 4 S 1 Return Return",
}


@pytest.mark.parametrize("game", KEYS)
def test_the_keyboard_alone_plays_the_steps(qtbot, open_lesson, game):
    page = open_lesson(game)
    press_in_turn(qtbot, page, KEYS[game])
    wait_for_learner(qtbot, page)
    assert page.attempt.step.free or page.attempt.is_at_last_step, page.attempt.step.title


def test_the_keyboard_alone_plays_the_park_s_lesson(qtbot, open_lesson):
    page = open_lesson("park")
    canvas = page.board.canvas
    press_keys("3")
    for tool in "NNNV":
        qtbot.waitUntil(lambda: bool(page.attempt.wanted_move))
        press_keys(tool, "Left")
        wait_for_learner(qtbot, page)
        goal = canvas.to_scene(canvas.viewport().mapFrom(page, page.pointer.ring.center()))
        across, down = round(goal.x() - canvas.cursor_at[0]), round(goal.y() - canvas.cursor_at[1])
        press_keys(*["Right"] * across, *["Left"] * -across, *["Down"] * down, *["Up"] * -down)
        press_keys("Return")
    press_keys("4")
    wait_for_learner(qtbot, page)
    with qtbot.waitSignal(page.completed):
        press_keys("Return")


@pytest.mark.parametrize("game", GAMES)
def test_the_pointer_leads_on_whatever_else_the_learner_does(qtbot, open_lesson, game):
    page, rng, strays = open_lesson(game), random.Random(game), iter(range(40))
    keys = ["Left", "Right", "Up", "Down", "Return", "F", "M", "W", "S", "A", "V", "P", "1", "Del"]

    def stray():
        index = page.attempt.index
        if page.attempt.step.is_reading or rng.random() < 0.4 or next(strays, None) is None:
            return
        for _ in range(3):
            near = page.pointer.ring.center() + QPointF(rng.uniform(-70, 70), rng.uniform(-70, 70))
            if page.board.geometry().contains(near.toPoint()):
                click_at(page, near)
            if page.attempt.index == index:
                press_keys(rng.choice(keys))
        wait_for_learner(qtbot, page)

    follow_pointer(qtbot, page, before_each=stray)
    assert page.attempt.match.outcome
