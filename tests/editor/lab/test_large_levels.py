"""A large level of each game goes through all of the lab's pictures."""

import re
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from model.corydoras.level import Yard
from model.files.levels import load_level
from model.gilthead.level import MAX_BLUEPRINTS, Blueprint, Workshop
from tests.hands import SOLVED, answering, click, keys
from tests.maps import scattered
from tests.parks import estate
from tests.tracks import enlarged, shipped

LEVELS = {
    "racetrack": enlarged(shipped("first-oval"), 5),
    "duel": load_level(Path(__file__).parents[2] / "faults" / "levels" / "map32.gwlevel"),
    "duel of 200 by 200": replace(scattered(200), round_limit=10),
    "park": estate(20, 60, closing=1, arrivals=10),
    "corydoras": Yard(seats=4, turns=6),
    "gilthead": Workshop(knots=20, blueprints=(Blueprint(3),) * MAX_BLUEPRINTS),
}


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_the_panel_and_the_report_show_every_heat_map_and_chart(
    qtbot, editor, monkeypatch, tmp_path, level
):
    monkeypatch.setattr("editor.lab.bench._SKILL_GAMES", 0)
    editor.desk.add(level)
    panel, canvas = editor.desk.studio.panel("Lab"), editor.desk.bench.canvas
    panel.lab.make_executor = lambda: ThreadPoolExecutor(1)
    panel.games.setValue(2)
    keys("F6")
    qtbot.waitUntil(lambda: not panel.lab.running, timeout=SOLVED)
    report, overview = panel.lab.results.report, panel.overview
    assert not report.failures and any(heat.weights for heat in report.heat)

    overview.maps.setFocus()
    shown = []
    for _ in range(len(report.heat) + 1):  # the last choice is no heat map
        shown.append(canvas.grab().toImage())
        keys("Down")
    bare = shown.pop()
    assert [each != bare for each in shown] == [bool(heat.weights) for heat in report.heat]
    for bars in report.charts:
        assert not bars.bars or colours_in(overview.charts[bars.name].plot.grab().toImage()) > 2

    with answering(tmp_path / "report.html"):
        click(panel.export)
    found = re.findall(r'base64,([^"]*)', (tmp_path / "report.html").read_text("utf-8"))
    assert len(found) == len(report.heat) + len(report.charts)
    assert all(colours_in(QImage.fromData(b64decode(each))) > 2 for each in found)


def colours_in(image):
    return len(set(image.convertToFormat(QImage.Format.Format_RGB32).constBits().cast("I")))
