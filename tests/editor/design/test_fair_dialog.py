import dataclasses
import multiprocessing

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from editor.design.fair_dialog import FairDialog
from model.design.balancer import Changes, Mark
from model.design.balancing import BalanceResult, Figure, Offer, balance
from model.games.gilthead.level import GiltheadLevel
from model.lab.verdict import judge
from tests.support.duel_levels import fields_with, quick_unfair_map
from tests.support.mouse_and_keys import (
    SOLVER_TIMEOUT_MS,
    HexMouse,
    activate,
    click,
    press_button,
    press_keys,
)


@pytest.fixture
def quickly(monkeypatch, threads_for_workers):
    monkeypatch.setattr(
        "editor.design.fair_dialog.balance",
        lambda request, *rest: balance(dataclasses.replace(request, effort=0.15), *rest),
    )


def test_one_click_applies_an_offer_as_one_step_and_locked_fields_stay(qtbot, editor, quickly):
    level_editor = editor.tabs.add(quick_unfair_map())
    press_keys("S")
    HexMouse(level_editor.canvas).double_click((-3, 3))
    press_keys("Shift+L")
    locked = level_editor.document.level
    assert locked.locked == ((-3, 3, 1),)
    click(level_editor.panel.verdict_strip.fair_button)
    activate(qtbot, dialog := editor.findChild(FairDialog))
    click(dialog.kind_boxes["starts"], QPoint(8, 8))
    qtbot.waitUntil(lambda: bool(dialog.cards), timeout=SOLVER_TIMEOUT_MS)
    card = dialog.cards[0]
    texts = [each.text() for each in card.findChildren(QLabel)]
    assert {"Casual bots", "Strong bots", "Before", "After"} <= set(texts)
    assert "seat 1 wins" in dialog.summary_label.text()
    offered = card.offer.level
    click(card.apply_button)
    assert level_editor.document.level == offered != locked and not dialog.job.is_running
    assert (-3, 3) in fields_with(offered, "*") and offered.grid.starts == locked.grid.starts
    level_editor.undo()
    assert level_editor.document.level == locked


def test_the_best_offer_is_marked_though_it_came_last(qtbot, editor, monkeypatch):
    level = quick_unfair_map()
    figures = [Figure(("casual", "casual"), 0, judge([50, 50], 100, 0.01), False)]
    changes = Changes(1, ["Add a rock"], [Mark("added", (0, 0))])
    first, second = (Offer(replace(level, title=t), changes, figures) for t in "AB")
    monkeypatch.setattr(
        "editor.design.fair_dialog.balance",
        lambda request, *_: (
            BalanceResult(request, figures, o) for o in ([first], [second, first])
        ),
    )
    editor.tabs.add(level)
    press_keys("Shift+F6")
    activate(qtbot, dialog := editor.findChild(FairDialog))
    qtbot.waitUntil(lambda: len(dialog.cards) == 2)
    assert [card.offer for card in dialog.cards] == [first, second]
    assert [card.best_label.text() for card in dialog.cards] == ["", "Best offer"]
    assert "○ added" in [each.text() for each in dialog.cards[0].findChildren(QLabel)]
    press_keys("Esc")


def test_cancel_ends_the_workers_and_a_refusal_is_shown(qtbot, editor):
    editor.tabs.add(level := quick_unfair_map())
    press_keys("Shift+F6")
    activate(qtbot, dialog := editor.findChild(FairDialog))
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=SOLVER_TIMEOUT_MS)
    press_button(dialog, "Cancel")
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=SOLVER_TIMEOUT_MS)
    for box in dialog.kind_boxes.values():
        click(box, QPoint(8, 8))
    qtbot.waitUntil(lambda: "is to be kept" in dialog.summary_label.text())
    press_keys("Esc")
    assert editor.tabs.current_editor.document.level == level


def test_a_game_with_one_seat_has_no_such_command(editor):
    editor.tabs.add(GiltheadLevel())
    press_keys("Shift+F6")
    assert editor.findChild(FairDialog) is None
