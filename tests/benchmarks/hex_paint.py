"""Times painting and panning a 256x256 map, against a scene with an item for each field."""

import math
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QPen, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene

from model.games.duel.grid import OBSTACLE
from model.games.duel.hexes import centres
from play.games.duel.shapes import bounding_rect, corners
from play.graphics.canvas import Canvas
from play.graphics.drawing import polygon
from play.graphics.scene import LevelScene
from play.ui.theme import DARK
from tests.benchmarks.common import report
from tests.benchmarks.window import FrameTimer, open_editor, pause
from tests.support.duel_levels import random_map
from tests.support.mouse_and_keys import NONE, Mouse

LEVEL = random_map(256)
ZOOMS = [None, 5, 13, 14, 22, 48, 120]  # pixels to a field; None is the whole map


class ItemPerFieldScene(LevelScene):
    """The baseline: flat polygons in Qt's own index, with no analysis and no undo."""

    def __init__(self):
        super().__init__(DARK)
        self.setItemIndexMethod(QGraphicsScene.BspTreeIndex)
        fields, shape, edge = (
            LEVEL.grid.fields(),
            polygon(corners("pointy")),
            QPen(QColor("black"), 0.04),
        )
        self.fields = {}
        for field, at, code in zip(
            fields, centres(fields, "pointy"), LEVEL.grid.codes_at(fields), strict=True
        ):
            item = self.addPolygon(shape, edge, QColor("grey" if code == OBSTACLE else "navy"))
            item.setPos(*at)
            self.fields[tuple(field)] = item

    def show_level(self, level, draft=False):
        """The baseline only ever shows `LEVEL`."""

    def show_grid(self, shown):
        """The items' edges are its grid."""

    def extent(self):
        return bounding_rect(LEVEL.grid.row_ends, "pointy", 1.1)


class ItemPerFieldCanvas(Canvas):
    """The baseline's canvas, which recolours one field and repaints at each mouse move."""

    def mouse_moved(self, event):
        self.level_scene.fields[(0, 0)].setBrush(QColor(int(event.position().x()) % 256, 0, 0))
        self.viewport().update()


def pan(canvas, frame_timer, count):
    """Pan as a touchpad does, and return each frame's milliseconds.

    It goes about 17 pixels a frame round a wide oval, so always onto new ground.
    """
    at = QPointF(canvas.viewport().rect().center())
    oval = [
        QPoint(int(480 * math.cos(n / 24)), int(340 * math.sin(n / 24))) for n in range(count + 1)
    ]

    def scroll(by):
        event = QWheelEvent(at, at, by, by, Qt.NoButton, NONE, Qt.ScrollUpdate, False)
        app.sendEvent(canvas.viewport(), event)

    scroll(oval[0])
    pause(200)
    return frame_timer.time_frames(app, [partial(scroll, b - a) for a, b in pairwise(oval)])


def paint(canvas, frame_timer, count):
    """Paint a spiral at about 20 pixels a frame, and return each frame's milliseconds."""
    mouse, middle = Mouse(canvas), QPointF(canvas.viewport().rect().center())

    def position(frame):
        direction = QPointF(math.cos(frame / 9), math.sin(frame / 9))
        return canvas.to_scene(middle + direction * (230 - frame)).toTuple()

    mouse.press(position(0))
    frames = frame_timer.time_frames(
        app, [partial(mouse.move, position(n + 1)) for n in range(count)]
    )
    mouse.release(position(count))
    return frames


def pan_and_paint(canvas, frame_timer, zoom, count):
    """Yield the frame times of panning, and then those of painting, at this zoom."""
    for work in (pan, paint):
        canvas.look_at(QPointF(), zoom or canvas.fitting_zoom())
        pause(400)
        yield work(canvas, frame_timer, count)


app, editor, level_editor = open_editor(LEVEL)
level_editor.symmetry_box.setCurrentText("Turn of 180°")
level_editor.brush_size_box.setValue(2)
frame_timer, ours = FrameTimer(level_editor.canvas.viewport()), {}
for zoom in ZOOMS:
    ours[zoom] = list(pan_and_paint(level_editor.canvas, frame_timer, zoom, 150))
    assert level_editor.document.level != LEVEL, "nothing was painted"
    level_editor.undo()
size = level_editor.canvas.size()
editor.tabs.remove(level_editor)
editor.close()

plain = ItemPerFieldCanvas(ItemPerFieldScene())
plain.resize(size)
plain.show()
plain.activateWindow()
frame_timer, baseline = FrameTimer(plain.viewport()), {}
for zoom in ZOOMS:
    baseline[zoom] = np.median(np.concatenate(list(pan_and_paint(plain, frame_timer, zoom, 8))))

for zoom, (panning, painting) in ours.items():
    shares = np.mean(panning <= 16), np.mean(painting <= 16)
    report(
        f"256x256 {f'at {zoom} pixels a field' if zoom else 'with the whole map in view'}",
        f"panning {shares[0]:.1%} (median {np.median(panning):.1f} ms), painting {shares[1]:.1%} "
        f"({np.median(painting):.1f} ms); an item per field takes {baseline[zoom]:.1f} ms, "
        f"{baseline[zoom] / np.median(np.concatenate(ours[zoom])):.1f} times as long",
        "95% of frames within 16 ms",
        min(shares) >= 0.95,
    )
slowest = max(np.median(frames) for pair in ours.values() for frames in pair)
report(
    "against an item per field, each at its slowest zoom",
    f"{max(baseline.values()) / slowest:.1f} times as fast ({slowest:.1f} ms against "
    f"{max(baseline.values()):.0f})",
    "15 times as fast",
    max(baseline.values()) / slowest >= 15,
)
