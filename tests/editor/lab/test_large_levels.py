"""A large level of each game goes through all of the lab's pictures."""

import re
from base64 import b64decode

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from model.files.levels import load_level
from model.games.corydoras.level import CorydorasLevel
from model.games.gilthead.level import MAX_BLUEPRINTS, Blueprint, GiltheadLevel
from tests.support.duel_levels import random_map
from tests.support.mouse_and_keys import SOLVER_TIMEOUT_MS, answering_dialogs, click, press_keys
from tests.support.park_levels import large_park
from tests.support.paths import FAULTS
from tests.support.racetrack_levels import enlarged, shipped_level
from tests.support.screen import pixel_bytes

LEVELS = {
    "racetrack": enlarged(shipped_level("first-oval"), 5),
    "duel": load_level(FAULTS / "levels" / "map32.gwlevel"),
    "duel of 200 by 200": replace(random_map(200), round_limit=10),
    "park": large_park(20, 60, closing=1, arrivals=10),
    "corydoras": CorydorasLevel(seats=4, turns=6),
    "gilthead": GiltheadLevel(knots=20, blueprints=(Blueprint(3),) * MAX_BLUEPRINTS),
}


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_the_panel_and_the_report_show_every_heat_map_and_chart(
    qtbot, editor, threads_for_workers, tmp_path, level
):
    editor.tabs.add(level)
    panel, canvas = editor.tabs.dock_area.panel("Lab"), editor.tabs.current_editor.canvas
    panel.games_box.setValue(2)
    press_keys("F6")
    qtbot.waitUntil(lambda: not panel.controller.is_running, timeout=SOLVER_TIMEOUT_MS)
    report, overview = panel.controller.results.report, panel.findings_page
    assert not report.failures and any(heat.weights for heat in report.heat_maps)

    overview.heat_map_box.setFocus()
    shown = []
    for heat in (*report.heat_maps, None):  # the last choice is no heat map
        assert overview.heat_legend.isVisible() == (heat is not None)
        if heat and heat.weights and not heat.spec.inverse_of:
            most = float(overview.heat_legend.high_label.text().split()[0].replace(",", ""))
            assert most == pytest.approx(max(heat.weights.values()), rel=0.06)
        shown.append(canvas.grab().toImage())
        press_keys("Down")
    bare = shown.pop()
    assert [each != bare for each in shown] == [bool(heat.weights) for heat in report.heat_maps]
    for bars in report.charts:
        assert not bars.bars or colours_in(overview.charts[bars.name].plot.grab().toImage()) > 2

    with answering_dialogs(tmp_path / "report.html"):
        click(panel.export_button)
    found = re.findall(r'base64,([^"]*)', (tmp_path / "report.html").read_text("utf-8"))
    legends = sum(bool(heat.weights) for heat in report.heat_maps)
    assert len(found) == len([*report.heat_maps, *report.charts, *report.timelines]) + legends
    assert all(colours_in(QImage.fromData(b64decode(each))) > 2 for each in found)


def colours_in(image):
    return len(set(memoryview(pixel_bytes(image.convertToFormat(QImage.Format_RGB32))).cast("I")))
