"""The manual's picture of an exported page: three of its screens on a phone."""

import tempfile
from pathlib import Path

from PySide6.QtGui import QImage, QPainter

from model.files.packs import PackInfo
from tests.support.browser import Visit, chromium, write_page
from tests.support.browser_play import duel, race
from tests.support.duel_levels import shipped_maps
from tests.support.racetrack_levels import shipped_tracks

_GAP = 24


def save_picture(docs):
    track, hex_map = shipped_tracks()[1], shipped_maps()[0]
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        levels = [*shipped_tracks(), hex_map]
        phone = Visit(browser).open(write_page(Path(folder, "a.html"), levels, PackInfo("Cup")))

        def screen():
            phone.page.wait_for_timeout(1500)
            return QImage.fromData(phone.page.screenshot())

        screens = [screen()]
        phone.press(track.title, "Play against")
        race(phone, track, turns=7)
        screens.append(screen())
        phone.press("Back", "Back", hex_map.title, "Play against")
        duel(phone, hex_map, rounds=6)
        screens.append(screen())
    step = screens[0].width() + _GAP
    sheet = QImage(3 * step + _GAP, screens[0].height() + 2 * _GAP, QImage.Format_RGB32)
    sheet.fill("#8a8f9c")
    with QPainter(sheet) as painter:
        for number, each in enumerate(screens):
            painter.drawImage(_GAP + number * step, _GAP, each)
    sheet.save(str(docs / "web.png"))
