import re

import numpy as np
from PySide6.QtCore import QPointF

from editor.exchange.import_dialog import ImportDialog
from model.games.racetrack.solver.search import solve
from play.ui.theme import appearance
from tests.support.circuit_files import csv, import_with, winding_lap
from tests.support.mouse_and_keys import click, show_window, type_into
from tests.support.paths import TRICKY_IMPORTS


def shows(dialog, mark, colour):
    """Whether the colour is to be seen along the middle of a mark's line."""
    canvas, middle = dialog.preview.canvas, len(mark.points) // 2
    picture = canvas.viewport().grab().toImage()
    spots = np.linspace(*mark.points[middle - 1 : middle + 1], 40)[5:-5]
    pixels = (picture.pixelColor(canvas.mapFromScene(QPointF(*spot))) for spot in spots)
    wanted = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8).astype(int)
    return any(np.abs(wanted - pixel.getRgb()[:3]).max() < 90 for pixel in pixels)


def test_it_tells_the_choice_shows_the_source_and_takes_another_loop(qtbot, editor):
    path = TRICKY_IMPORTS / "pit-lane-only.geojson"
    dialog, result = show_window(qtbot, ImportDialog(editor, path)), import_with(path)
    type_into(dialog.form.fields["par"], "0", then="Tab")
    qtbot.waitUntil(lambda: dialog.level is not None, timeout=60_000)  # numba may have to compile
    qtbot.wait(20)  # for the layout
    assert "The import took loop 1" in dialog.note.text() and "the pit lane" in dialog.note.text()
    pit_lane, theme = result.source[6], appearance().theme
    assert shows(dialog, pit_lane, theme.error) and shows(dialog, result.source[-1], theme.accent)
    click(dialog.preview.source_checkbox, dialog.preview.source_checkbox.rect().center())
    assert not shows(dialog, pit_lane, theme.error)
    type_into(dialog.form.fields["loop"], "2", then="Tab")
    qtbot.waitUntil(lambda: "follows a line that is tagged as a pit lane" in dialog.note.text())
    assert dialog.level == import_with(path, loop=2).level != result.level
    dialog.reject()


def test_it_starts_at_par_70_and_shows_the_par_and_the_pages_of_each_choice(
    qtbot, editor, tmp_path
):
    (path := tmp_path / "lap.csv").write_text(csv(winding_lap(), "x,y"))
    dialog = show_window(qtbot, ImportDialog(editor, path))

    def par_and_pages():
        qtbot.waitUntil(lambda: dialog.summary.text().startswith("Par"), timeout=60_000)
        par, pages, paper = re.match(
            r"Par (\d+) · (\d+) pages? of (.+)", dialog.summary.text()
        ).groups()
        assert int(par) == solve(dialog.level).turns
        return int(par), int(pages), paper

    par, pages, _ = par_and_pages()
    assert abs(par - 70) <= 2 and pages > 1
    qtbot.keyClick(dialog.form.fields["page"], "L")
    assert par_and_pages()[1:] == (1, "Letter") and "The nearest is" in dialog.note.text()
    type_into(dialog.form.fields["width"], "5", then="Tab")
    assert not dialog.form.fields["narrow"].isChecked()
    type_into(dialog.form.fields["size"], "90x60", then="Tab")
    qtbot.waitUntil(lambda: "give only one" in dialog.note.text())
    assert dialog.level is None and not dialog.summary.text()
    dialog.reject()


def test_the_command_tells_the_choice_too(run):
    command = ("import", str(TRICKY_IMPORTS / "xyz-y-is-up.txt"), "-o", "a.gwlevel")
    assert "column 3 as y" in run(*command)[1]
    assert "column 3 as y" in run(*command, "--json")[1]["notes"][0]
    assert run(*command, "--columns", "x,-,y", "--json")[1]["notes"] == []
