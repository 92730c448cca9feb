"""Open every window and dialog, and print as JSON what does not fit on the screen.

A process cannot change its screens, so the test runs this in one of its own. On a real screen,
`python -m tests.tools.small_screen FOLDER` also saves a picture of each.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QMargins, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QToolBar

from editor.exchange.import_dialog import ImportDialog
from editor.shell.window import EditorWindow
from model.core.match import Match
from model.core.registry import game_of, title_of
from model.core.seats import default_seat
from model.files.result_line import to_message
from play.app.application import application, data_path
from play.games.park.compare_dialog import CompareDialog
from play.keys import bindings
from play.library.window import PlayerWindow
from play.match.seat_dialog import SeatDialog
from play.net import dialogs, hosting
from play.ui.theme import appearance
from tests.support.mouse_and_keys import answering_dialogs, press_button, press_keys
from tests.support.packs import COVER, encoded_pack, one_level_per_game
from tests.support.paths import TRICKY_IMPORTS
from tests.support.player import open_collection
from tests.support.races import moves, played_by_bots, race, track

FRAME = QMargins(2, 24, 2, 4)  # what a window manager adds
EDITOR_DIALOGS = {  # by game, the shortcuts that open dialogs
    "racetrack": ["F1", "Ctrl+P", "Ctrl+Shift+K", "Ctrl+R", "Ctrl+T", "Ctrl+Shift+M", "Ctrl+,"],
    "duel": ["Ctrl+R", "Shift+F6", "Ctrl+Shift+N"],
    "park": ["Ctrl+M"],
    "gilthead": ["K", "G"],
}
SHORT_MATCH_OPTIONS = {
    "racetrack": {"round_limit": 50},
    "duel": {"round_limit": 40},
    "park": {"closing": 2},
    "corydoras": {"turns": 1},
}
LONG_TEXTS = {"title": "A long title " * 6, "notes": "Some notes on it.\n" * 40}


class FitSurvey:
    """Collects what does not fit in each window, and saves pictures if it is given a folder."""

    def __init__(self, folder):
        self.folder, self.misfits = folder, {}

    def measure(self, name, window):
        """Record under `name` whether the window is too large, or cuts off any of its contents."""
        QTest.qWait(500 if self.folder else 10)
        available = window.screen().availableGeometry().marginsRemoved(FRAME).size()
        misfits = self.misfits[name] = []
        if window.width() > available.width() or window.height() > available.height():
            misfits.append(f"it is {window.width()} by {window.height()}")
        for area in window.findChildren(QScrollArea):
            if area.isVisible() and (overflow := area.horizontalScrollBar().maximum()):
                misfits.append(f"{type(area).__name__} is cut off by {overflow}")
        for bar in window.findChildren(QToolBar):
            shown = [bar.widgetForAction(each) for each in bar.actions() if each.isVisible()]
            if bar.isVisible() and (count := sum(not each.isVisible() for each in shown)):
                misfits.append(f"the tool bar {bar.objectName()} hides {count}")
        if self.folder:
            self.folder.mkdir(parents=True, exist_ok=True)
            picture = window.screen().grabWindow(0)
            picture.save(str(self.folder / f"{len(self.misfits):02} {name}.png"))

    def measure_dialog(self, name, key):
        """Press a shortcut, measure the dialog that it opens, and close that."""

        def measure(dialog):
            if isinstance(dialog, CompareDialog):
                wait_until(lambda: "closing time" in dialog.note.text())
            self.measure(name, dialog)
            dialog.reject()

        with answering_dialogs(measure):
            press_keys(key)


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        QTest.qWait(1)
        time.sleep(0.01)  # qWait holds the GIL, which the background threads need


def bring_to_front(window):
    window.show()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    return window


def survey_editor(survey, editor, level):
    """Measure the editor with this level open, its dialogs, its lab and a playtest.

    The earlier levels stay open, since each tab's panels add to the window's minimum size.
    """
    level_editor, game = bring_to_front(editor).tabs.add(level), level.game
    survey.measure(f"{game} editor", editor)
    for key in EDITOR_DIALOGS.get(game, ()):
        survey.measure_dialog(f"{game} editor {key}", key)
    editor.tabs.dock_area.docks["Lab"].show()
    level_editor.banner.show_message("The file has changed.")
    survey.measure(f"{game} lab", editor)
    press_keys("F5")
    survey.measure(f"{game} playtest", editor)
    editor.leave_match()
    editor.tabs.dock_area.docks["Lab"].hide()


def survey_player(survey, level):
    player, game = bring_to_front(PlayerWindow()), game_of(level)
    open_collection(player, title_of(level.game))
    survey.measure(f"{level.game} levels", player)
    player.lessons.take(level.game, lambda: None)
    survey.measure(f"{level.game} lesson", player)
    seats = [default_seat(n) for n in range(game.seat_counts[-1])]
    if game.has_seat_choice:
        seat_dialog = bring_to_front(SeatDialog(player, level, seats, "Play"))
        survey.measure(f"{level.game} seats", seat_dialog)
        seat_dialog.reject()
    bring_to_front(player).play(match := Match(game, level, seats, seed=1))
    survey.measure(f"{level.game} match", player)
    if level.game == "gilthead":
        survey.measure_dialog("gilthead custom game", "Ctrl+U")
    finished = played_by_bots(level, *["casual"] * len(seats), people=[0])
    match = Match(game, level, finished.seats, finished.seed)
    for seat, action in finished.log[:-1]:
        match.act(seat, action)
    player.play(match)
    player.page.controller.act(*reversed(finished.log[-1]))
    wait_until(lambda: player.page.results_overlay.card and player.page.scores.award())
    survey.measure(f"{level.game} results", player)
    assert player.rect().contains(player.page.results_overlay.card.geometry())
    press_keys("R")
    survey.measure(f"{level.game} replay", player)
    player.leave_match()
    if level.game == "racetrack":
        survey.measure_dialog("join", "Ctrl+Shift+J")
    if game.network:
        survey_hosted_match(survey, player, level)
    player.hide()


def survey_championship(survey):
    """Measure the first page, and a pack from its levels to a series' results."""
    player, tracks = bring_to_front(PlayerWindow()), [track(n) for n in range(1, 9)]
    (pack := data_path("cup.gwpack")).write_bytes(
        encoded_pack(tracks, replace(COVER, **LONG_TEXTS))
    )
    player.open_path(pack)
    survey.measure("pack", player)
    player.browser.collection_page.show_championship()
    survey.measure("no results yet", player)
    championship, names = player.browser.collection_page.championship, ["Ann", "Bob", "W" * 40]
    results = [race(each, name, n) for each in tracks[:3] for n, name in enumerate(names)]
    championship.add_text(" ".join(map(to_message, [*results, race(tracks[0], aids=["hint"])])))
    wait_until(championship.table.rowCount)
    survey.measure("standings", player)

    def begin(dialog):
        survey.measure("series seats", dialog)
        dialog.accept()

    with answering_dialogs(begin):
        press_button(player, "Play as a Series…")
    for move in moves(tracks[0], lost=1):
        player.page.controller.act(move)
    wait_until(lambda: player.page.results_overlay.card)
    survey.measure("series results", player)
    player.leave_match()
    open_collection(player, "Home")
    survey.measure("first page", player)
    player.hide()


def survey_hosted_match(survey, player, level):
    hosting.own_addresses = list  # only loopback is offered
    dialog = dialogs.HostDialog(player, level)
    survey.measure(f"{level.game} host", dialog)
    dialog.accept()
    window = bring_to_front(dialogs._windows[-1])
    wait_until(lambda: window.client.lobby)
    window.lobby.controls.seat_count.setValue(most := game_of(level).seat_counts[-1])
    for seat in range(1, most):
        window.host.change_room(lambda room, seat=seat: room.set_bot(seat, "random"))
    wait_until(lambda: len(window.client.lobby.places) == most)
    survey.measure(f"{level.game} lobby", window)
    press_button(window, "I Am Ready")
    wait_until(lambda: window.board)
    survey.measure(f"{level.game} table", window)
    window.client.leave()
    window.close()


def main():
    application().setQuitOnLastWindowClosed(False)
    QApplication.setAttribute(Qt.AA_DontUseNativeDialogs)
    appearance().set_reduce_motion(True)
    survey = FitSurvey(Path(sys.argv[1]) if sys.argv[1:] else None)
    survey.measure("welcome", editor := bring_to_front(EditorWindow()))
    for name in ("pit-lane-only.geojson", "hexes.map"):
        dialog = bring_to_front(ImportDialog(editor, TRICKY_IMPORTS / name))
        wait_until(lambda dialog=dialog: dialog.level)
        survey.measure(f"import {name}", dialog)
        dialog.reject()
    for shipped in one_level_per_game():
        level = replace(shipped, **LONG_TEXTS, **SHORT_MATCH_OPTIONS.get(shipped.game, {}))
        survey_editor(survey, editor, level)
        survey_player(survey, level)
    survey_championship(survey)
    for level_editor in list(editor.tabs.editors):
        editor.tabs.remove(level_editor)
    print(json.dumps(survey.misfits))
    for window in QApplication.topLevelWidgets():
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)


if __name__ == "__main__":
    bindings.IS_MAC = False  # the keys above are those of Linux and Windows
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("GRIDWRIGHT_HOME", home)
        main()
