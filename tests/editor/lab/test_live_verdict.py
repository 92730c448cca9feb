import multiprocessing

import pytest
from PySide6.QtCore import QPoint

from tests.support.duel_levels import quick_unfair_map, random_map
from tests.support.mouse_and_keys import SOLVER_TIMEOUT_MS, HexMouse, click, press_keys


@pytest.fixture
def opened(editor, monkeypatch):
    monkeypatch.setattr("editor.lab.live_verdict.ON_BY_DEFAULT", True)
    return editor.tabs.add(quick_unfair_map())


def said(level_editor):
    return level_editor.panel.verdict_strip.text_label.text()


def test_bots_judge_a_map_in_a_pause_and_yield_to_the_hand(
    qtbot, editor, opened, threads_for_workers
):
    live, problems = opened.live_verdict, editor.tabs.dock_area.panel("Problems")
    qtbot.waitUntil(lambda: live.is_final, timeout=SOLVER_TIMEOUT_MS)
    first = said(opened)
    assert first.startswith("Unfair: seat 1 wins") and " ± " in first
    assert "seat 1 wins too often" in problems.item(0).text()

    mouse = HexMouse(opened.canvas)
    mouse.click((2, 2))
    assert said(opened) == "Bots are playing it…" and "No problems" in problems.item(0).text()
    qtbot.waitUntil(lambda: live.verdict is not None, timeout=SOLVER_TIMEOUT_MS)
    mouse.press((1, 2))
    games = live.verdict.games
    qtbot.wait(400)
    assert live.verdict.games == games and not live.is_final
    press_keys("Esc", "Ctrl+Z")
    mouse.release((1, 2))
    qtbot.waitUntil(lambda: live.verdict is not None)
    assert live.verdict.is_settled, "the earlier version's games are kept"


def test_its_workers_end_when_it_is_turned_off_which_is_remembered(qtbot, editor, opened):
    qtbot.waitUntil(lambda: opened.live_verdict.verdict is not None, timeout=SOLVER_TIMEOUT_MS)
    assert multiprocessing.active_children()
    click(opened.panel.verdict_strip.switch, QPoint(8, 8))
    assert not multiprocessing.active_children() and said(opened).startswith("The bots are off")
    other = editor.tabs.add(quick_unfair_map(title="Other"))
    qtbot.wait(300)
    assert said(other).startswith("The bots are off") and not multiprocessing.active_children()


def test_bots_rest_during_a_playtest_and_leave_a_huge_map_to_the_lab(qtbot, editor, opened):
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=SOLVER_TIMEOUT_MS)
    press_keys("F5")
    assert editor.page and not multiprocessing.active_children()
    editor.leave_match()
    huge = editor.tabs.add(random_map(120))
    qtbot.waitUntil(lambda: "too large" in said(huge))
    assert not multiprocessing.active_children()
