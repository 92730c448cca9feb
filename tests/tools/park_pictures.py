"""Makes the park's screenshots and how-to-play picture."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

import resources
from model.core.game import CLOCK
from model.core.match import Match
from model.core.registry import game_named
from model.core.seats import default_seat
from model.games.park.targets import with_target
from model.geometry.shape_edits import Part
from play.games.park.crowd_layer import CrowdLayer
from play.games.park.scene import ParkScene
from play.ui.theme import LIGHT, appearance
from tests.benchmarks.window import pause
from tests.support.mouse_and_keys import press_keys
from tests.support.park_levels import shipped_parks


def save_pictures(editor, folder):
    appearance().set_theme("light")
    zoo = shipped_parks()[0]
    editor.leave_match()
    level_editor = editor.tabs.add(with_target(zoo, 0, replace(zoo.targets[0], more_spots=())))
    level_editor.document.select(frozenset([Part("target", 4)]))
    pause(2500)
    editor.grab().save(str(folder / "park-editor.png"))

    match = Match(game_named("park"), replace(zoo, arrivals=7), [default_seat(0)], 4)
    for _ in range(14):
        match.act(CLOCK, 600)
    editor.play(match)
    press_keys("P", "O")
    editor.page.board.canvas.select(visitor=max(match.state.visitors) - 12)
    pause(2000)
    editor.grab().save(str(folder / "park.png"))

    scene, image = ParkScene(LIGHT), QImage(580, 290, QImage.Format_RGB32)
    scene.show_level(match.level)
    CrowdLayer(scene).show_run(match.state)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.Antialiasing)
        scene.render(painter, QRectF(image.rect()), QRectF(12, 0, 42, 21))
    image.save(str(resources.FOLDER / "help" / "park-nodes.png"))
