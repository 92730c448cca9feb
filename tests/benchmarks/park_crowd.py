"""5,000 visitors on screen, against a scene with an item for each."""

import time

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsScene

from model.game import CLOCK
from model.seats import plain_seat
from play.app import application
from play.page import new_match
from play.park import sprites
from play.player import Player
from tests.benchmarks.common import report
from tests.benchmarks.window import Paints, pause
from tests.parks import estate

app = application()
match = new_match(estate(150, mode="growing", arrivals=6000, spacing=2), [plain_seat(0)])
while len(match.state.visitors) < 5000:
    match.act(CLOCK, 1)
match.act(0, match.game.actions(match.view(0))[-1])  # close the gates
player = Player()
player.resize(1360, 820)
player.show()
player.play(match)
board, table = player.page.board, player.page.table
table.halt(True)
while not board.panel.capacity.text():
    pause(100)
paints, crowd = Paints(board.canvas.viewport()), board.canvas.crowd

for speed in (1, 8):
    table.set_speed(speed)
    table.halt(False)
    table._ticker.setInterval(10**6)  # the benchmark beats the time, so that it can measure it
    walking = np.mean([each.doing == "walking" for each in match.state.visitors.values()])
    frames = paints.frames(app, [table._tick] * 400)
    table.halt(True)
    report(
        f"{len(match.state.visitors):,} visitors at {speed}x, {walking:.0%} walking at first",
        f"{np.mean(frames <= 16):.1%} of frames; median {np.median(frames):.1f} ms, "
        f"95th percentile {np.percentile(frames, 95):.1f} ms",
        "a frame within 16 ms",
        np.percentile(frames, 95) <= 16,
    )

# Drawing alone: everyone takes a step, and the crowd is painted onto a picture of the same size.
image, area = QImage(board.canvas.size(), QImage.Format_RGB32), board.canvas.visible()
run, zoom, places = match.state, board.canvas.zoom, crowd.walkers.at.copy()
plain, person = QGraphicsScene(), sprites._sheet(10).copy(0, 0, 10, 10)
items = [plain.addPixmap(person) for _ in places]
for item in items:
    item.setScale(1 / zoom)


def ours(painter, step):
    crowd.show_run(run, step / 10)
    painter.scale(zoom, zoom)
    painter.translate(-area.topLeft())
    crowd.draw(painter, zoom, area)


def theirs(painter, step):
    for item, (x, y) in zip(items, (places + step / 10).tolist(), strict=True):
        item.setPos(x, y)
    app.processEvents()
    plain.render(painter, QRectF(image.rect()), area)


def timed(draw):
    for step in range(10):
        with QPainter(image) as painter:
            start = time.perf_counter()
            draw(painter, step)
            yield 1000 * (time.perf_counter() - start)


quick, slow = (np.median(list(timed(draw))) for draw in (ours, theirs))
report(
    "drawing them, against an item per visitor",
    f"{slow / quick:.1f} times as fast ({quick:.1f} ms against {slow:.0f})",
    "50 times as fast",
    slow / quick >= 50,
)
player.page.match.rewind(0)  # so that it is not kept as unfinished
player.close()
