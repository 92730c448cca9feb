"""Makes the park's screenshot and how-to-play picture."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

import resources
from model.game import CLOCK
from model.games import game_named
from model.match import Match
from model.seats import plain_seat
from play.look import LIGHT, look
from play.park.crowd import Crowd
from play.park.scene import ParkScene
from tests.benchmarks.window import pause
from tests.hands import keys
from tests.parks import shipped_parks


def remake(editor, folder):
    look().choose("light")
    match = Match(game_named("park"), shipped_parks()[0], [plain_seat(0)], 4)
    for _ in range(22):
        match.act(CLOCK, 600)
    editor.play(match)
    keys("P")
    editor.page.board.canvas.pick(visitor=max(match.state.visitors) - 4)
    pause(2000)
    editor.grab().save(str(folder / "park.png"))

    scene, image = ParkScene(LIGHT), QImage(580, 290, QImage.Format_RGB32)
    scene.show_level(match.level)
    Crowd(scene).show_run(match.state)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.Antialiasing)
        scene.render(painter, QRectF(image.rect()), QRectF(9, 0.2, 34, 17))
    image.save(str(resources.FOLDER / "help" / "park-nodes.png"))
