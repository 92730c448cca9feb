"""Painting and panning a 256x256 map, against a scene with an item for each field."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QGraphicsScene

from model.duel.grid import OBSTACLE
from model.duel.hexes import centres
from play.canvas import Canvas
from play.duel.shapes import corners, rect_round
from play.look import DARK
from play.scene import LevelScene
from play.strokes import polygon
from tests.benchmarks.common import report
from tests.benchmarks.window import Paints, open_editor, pause
from tests.hands import LEFT, MIDDLE, Mouse
from tests.maps import scattered

LEVEL = scattered(256)
ZOOMS = [None, 5, 11, 12, 16, 22, 48, 120]  # pixels to a field; None is the whole map


class Items(LevelScene):
    """The plain way: flat polygons in Qt's own index, with no analysis and no undo."""

    def __init__(self):
        super().__init__(DARK)
        self.setItemIndexMethod(QGraphicsScene.BspTreeIndex)
        fields, shape, edge = LEVEL.grid.fields(), polygon(corners("pointy")), QPen("black", 0.04)
        self.fields = {}
        for field, at, code in zip(
            fields, centres(fields, "pointy"), LEVEL.grid.at(fields), strict=True
        ):
            item = self.addPolygon(shape, edge, QColor("grey" if code == OBSTACLE else "navy"))
            item.setPos(*at)
            self.fields[tuple(field)] = item

    def extent(self):
        return rect_round(LEVEL.grid.rim, "pointy", 1.1)


class Painted(Canvas):
    def point(self, event):
        self.level_scene.fields[(0, 0)].setBrush(QColor(int(event.position().x()) % 256, 0, 0))
        self.viewport().update()


def sweep(canvas, paints, zoom, button, count):
    """A drag round a spiral, at about 20 pixels a frame."""
    canvas.look_at(QPointF(), zoom or canvas.fitting_zoom())
    pause(400)
    mouse, middle = Mouse(canvas), QPointF(canvas.viewport().rect().center())

    def move(frame):
        radius, angle = 230 - frame, frame / 9
        spot = canvas.at(middle + QPointF(math.cos(angle), math.sin(angle)) * radius)
        mouse.move(spot.toTuple())

    mouse.press(canvas.at(middle + QPointF(230, 0)).toTuple(), button)
    frames = paints.frames(app, [partial(move, frame) for frame in range(1, count + 1)])
    mouse.release(canvas.at(middle).toTuple(), button)
    return frames


app, editor, bench = open_editor(LEVEL)
bench.symmetry.setCurrentText("Turn of 180°")
bench.brush_size.setValue(2)
paints, ours = Paints(bench.canvas.viewport()), {}
for zoom in ZOOMS:
    ours[zoom] = [sweep(bench.canvas, paints, zoom, button, 150) for button in (MIDDLE, LEFT)]
    assert bench.document.level != LEVEL, "nothing was painted"
    bench.undo()
size = bench.canvas.size()
editor.desk.remove(bench)
editor.close()

plain = Painted(Items())
plain.resize(size)
plain.show()
plain.activateWindow()
paints, theirs = Paints(plain.viewport()), {}
for zoom in ZOOMS:
    theirs[zoom] = np.concatenate([sweep(plain, paints, zoom, b, 8) for b in (MIDDLE, LEFT)])

for zoom in ZOOMS:
    panning, painting = ours[zoom]
    both = np.concatenate(ours[zoom])
    within = min(np.mean(panning <= 16), np.mean(painting <= 16))
    ratio = np.median(theirs[zoom]) / np.median(both)
    report(
        f"256x256 at {f'{zoom} pixels a field' if zoom else 'the whole map in view'}",
        f"within 16 ms: panning {np.mean(panning <= 16):.1%} (median {np.median(panning):.1f} ms), "
        f"painting {np.mean(painting <= 16):.1%} ({np.median(painting):.1f} ms); {ratio:.1f} times "
        f"as fast as an item per field ({np.median(theirs[zoom]):.1f} ms)",
        "95% of frames within 16 ms; 15 times as fast",
        within >= 0.95 and ratio >= 15,
    )
