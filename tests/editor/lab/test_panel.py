import csv
import multiprocessing

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QApplication

from model.games.corydoras.level import CorydorasLevel
from tests.support.mouse_and_keys import (
    SOLVER_TIMEOUT_MS,
    Mouse,
    answering_dialogs,
    click,
    press_keys,
    type_into,
)
from tests.support.screen import pixels_on_screen

LEVEL = CorydorasLevel(title="<b>Yard</b>", seats=2, turns=2, kinds=6)


@pytest.fixture
def panel(editor, monkeypatch):
    monkeypatch.setattr("editor.lab.controller._SKILL_GAMES", 2)
    editor.tabs.add(LEVEL)
    return editor.tabs.dock_area.panel("Lab")


@pytest.fixture
def run(qtbot, panel, threads_for_workers):
    panel.games_box.setValue(30)

    def run(start=lambda: press_keys("F6")):
        start()
        assert panel.controller.is_running
        qtbot.waitUntil(lambda: not panel.controller.is_running, timeout=SOLVER_TIMEOUT_MS)
        QApplication.processEvents()

    return run


def test_results_come_while_the_level_is_edited_and_can_be_cancelled(qtbot, editor, panel):
    panel.games_box.setValue(100_000)
    press_keys("F6")
    qtbot.waitUntil(lambda: bool(panel.findings_page.rows), timeout=SOLVER_TIMEOUT_MS)
    assert multiprocessing.active_children() and panel.heat_layer.isVisible()
    Mouse(editor.tabs.current_editor.canvas).click((0, 0))
    assert (
        editor.tabs.current_editor.document.level != LEVEL
        and "before your edits" in panel.status_label.text()
    )
    click(panel.run_button)
    qtbot.waitUntil(lambda: not panel.controller.is_running, timeout=SOLVER_TIMEOUT_MS)
    editor.tabs.current_editor.undo()
    assert panel.status_label.text().startswith("Stopped after") and panel.heat_layer.opacity() == 1
    assert not multiprocessing.active_children()


def test_closing_the_window_leaves_no_process(qtbot, editor, panel):
    panel.games_box.setValue(100_000)
    press_keys("F6")
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=SOLVER_TIMEOUT_MS)
    editor.close()
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=SOLVER_TIMEOUT_MS)


@pytest.mark.parametrize("on", ["finding", "bar", "bar by keys", "pin"])
def test_a_click_opens_a_replay_that_shows_it(qtbot, editor, panel, run, on):
    run()
    level_editor, chart = editor.tabs.current_editor, panel.findings_page.charts["wins"]
    if on == "finding":
        click(next(row for row in panel.findings_page.rows if row.finding.code == "one-move"))
    elif on == "bar":
        click(chart.plot.viewport(), chart.bar_position(1).toPoint() + QPoint(5, 0))
    elif on == "pin":
        Mouse(level_editor.canvas).click(
            (panel.heat_layer.pins[0] - QPointF(0, 17 / level_editor.canvas.zoom)).toTuple()
        )
    else:
        chart.setFocus()
        press_keys("Down", "Return")
    qtbot.waitUntil(lambda: editor.page is not None)
    page = editor.page
    assert page.replay_action.isChecked() and level_editor.document.level == LEVEL
    if on.startswith("bar"):
        assert page.match.outcome.winners == (1,) and "Seat 2" in page.replay_bar.caption.text()
        return
    step = page.replay_bar.stop_at
    qtbot.waitUntil(lambda: page.replay_bar.stop_at is None)
    turn = page.match.state_after(step).public.last
    assert page.replay_bar.slider.value() == step and turn.waves
    if on == "pin":
        x, y = panel.findings_page.heat.hot_spots[0].point
        assert any(10 * y + x in clear.cells for wave in turn.waves for clear in wave.clears)


def test_choosing_no_heat_map_clears_the_canvas_at_once(editor, panel, run):
    canvas = editor.tabs.current_editor.canvas
    run()
    panel.findings_page.heat_map_box.setFocus()
    with_heat = pixels_on_screen(canvas.viewport())
    press_keys("End")
    cleared = pixels_on_screen(canvas.viewport())
    canvas.redraw()
    assert (cleared != with_heat).any() and (cleared == pixels_on_screen(canvas.viewport())).all()


def test_a_baseline_shows_what_an_edit_changed(editor, panel, run):
    run()
    click(panel.baseline_button)
    type_into(
        editor.tabs.dock_area.panel("Properties").findChild(type(panel.games_box), "turns"), "3"
    )
    run()
    table = panel.measure_table
    told = {table.item(n, 0).text(): table.item(n, 2).text() for n in range(table.rowCount())}
    assert told["Turns"] == "4\n▲ 2" and told["Draws"].endswith("within noise")
    assert panel.controller.results.games_planned == 30, "the baseline is not played again"


def test_a_sweep_is_plotted_and_all_of_it_is_exported(panel, run, tmp_path):
    run()
    panel.tabs.setCurrentIndex(2)
    sweeping = panel.sweep_page
    sweeping.option_box.setCurrentText("Seats")
    assert sweeping.values_edit.text() == "1, 2, 3, 4"
    run(lambda: type_into(sweeping.values_edit, "1, 3"))
    sweeping.measure_box.setFocus()
    press_keys(*["Down"] * sweeping.measure_box.findData("turns"))
    assert [(bar.label, bar.estimate.value) for bar in sweeping.chart.chart.bars] == [
        ("1", 2),
        ("3", 6),
    ]
    for name in ("games.csv", "report.html"):
        with answering_dialogs(tmp_path / name):
            click(panel.export_button)
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 90 and (rows[-1]["run"], rows[-1]["turns"]) == ("seats=3", "6")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;b&gt;Yard" in page and "<b>" not in page and "Turns, by seats" in page
    assert page.count("<img") == page.count('src="data:image/png') > 8
    run(lambda: type_into(sweeping.values_edit, "9"))
    assert "from 1 to 4" in panel.status_label.text()


def test_a_level_that_cannot_be_played_says_why(editor, run, panel):
    editor.tabs.current_editor.edit("Spoil", lambda: CorydorasLevel(rows=("sss???????",) * 10))
    run()
    assert "a clear among the fixed pieces" in panel.status_label.text()


def test_it_plays_the_number_asked_for_or_else_until_it_is_sure(panel, run):
    run()
    assert panel.status_label.text().startswith("30 games in")
    assert not panel.controller.results.report.matchups
    type_into(panel.games_box, "0")
    run()
    report = panel.controller.results.report
    assert panel.games_box.text() == "Auto" and report.verdict.is_settled and report.games > 100
    assert panel.status_label.text().startswith(f"{report.games:,} games in")


def test_skill_games_are_a_choice_and_do_not_hold_up_the_baseline(qtbot, panel, run, monkeypatch):
    press_keys("F6")
    click(panel.skill_box, QPoint(8, 8))
    run()
    assert len(panel.controller.results.report.matchups) == 3
    monkeypatch.setattr("editor.lab.controller._SKILL_GAMES", 100_000)
    earlier = panel.controller.results
    press_keys("F6")
    qtbot.waitUntil(
        lambda: panel.controller.results is not earlier and panel.baseline_button.isEnabled()
    )
    click(panel.baseline_button)
    assert panel.controller.is_running and panel.controller.baseline.games == 30
