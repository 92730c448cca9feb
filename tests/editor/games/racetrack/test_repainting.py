"""A drag repaints only what it moved, and leaves the picture that a full repaint would."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPointF

from model.games.racetrack.level import Ellipse
from tests.support.mouse_and_keys import CTRL, Mouse, press_keys
from tests.support.racetrack_levels import box, shipped_level
from tests.support.screen import pixels_on_screen

CIRCUIT = shipped_level("grand-prix")
NODES = [(node.x, node.y) for node in CIRCUIT.shapes[0].nodes]
LEVEL = replace(
    CIRCUIT,
    shapes=(*CIRCUIT.shapes, box(150, 84, 170, 90), Ellipse(((154, 104), (166, 112)), cut=True)),
)


class PaintedAreas(QObject):
    """Lists the share of a widget that each of its paint events covers."""

    def __init__(self, widget):
        super().__init__(widget)
        self.shares = []
        widget.installEventFilter(self)

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Paint:
            painted = event.rect().width() * event.rect().height()
            self.shares.append(painted / (widget.width() * widget.height()))
        return False


@pytest.mark.parametrize("zoom", [3, 12])
@pytest.mark.parametrize(
    ("key", "start"),
    [("O", NODES[7]), ("O", NODES[0]), ("O", (170, 90)), ("O", (166, 112)), ("S", (168, 86))],
    ids=["node", "first node", "corner", "ellipse", "whole shape"],
)
def test_a_drag_leaves_no_stale_pixels(qtbot, editor, key, start, zoom):
    level_editor = editor.tabs.add(LEVEL)
    canvas, mouse = level_editor.canvas, Mouse(level_editor.canvas)
    qtbot.waitUntil(lambda: not level_editor.analysis_runner.is_stale, timeout=30_000)
    level_editor.edits.analyse_while_dragging = lambda level: False  # a result repaints everything
    canvas.look_at(QPointF(*start), zoom)
    press_keys(key)
    mouse.press(start)
    mouse.move((start[0] + 2, start[1]), held=CTRL)
    before, painted = pixels_on_screen(canvas.viewport()), PaintedAreas(canvas.viewport())
    for dx, dy in [(3, 2), (1, 6), (-7, 5), (-9, -4), (4, -8)]:
        mouse.move((start[0] + dx, start[1] + dy), held=CTRL)
    dragged = pixels_on_screen(canvas.viewport())
    assert len(painted.shares) == 5 and max(painted.shares) < (0.5 if zoom == 3 else 1)
    canvas.redraw()
    assert np.abs(dragged - before).max() > 100
    # Qt shades the edge of a clipped line a little differently.
    assert np.abs(dragged - pixels_on_screen(canvas.viewport())).max() <= 16
    mouse.release(start)
