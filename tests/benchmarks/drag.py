"""Times the frames of dragging a control point of the Grand Prix, while new laps are solved."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from tests.benchmarks.common import report
from tests.benchmarks.window import FrameTimer, open_editor
from tests.support.mouse_and_keys import CTRL, Mouse

FRAMES = 600

app, editor, level_editor = open_editor()
mouse, frame_timer = Mouse(level_editor.canvas), FrameTimer(level_editor.canvas.viewport())
node = level_editor.document.level.shapes[0].nodes[7]
laps = set()
level_editor.analysis_runner.analysis_changed.connect(
    lambda: laps.add(level_editor.analysis_runner.level)
)


def drag(view):
    tracks = set()

    def move(frame):
        # With Ctrl, off the grid: every frame has a new track to lay and to solve.
        radius, angle = 5 + 4 * frame / FRAMES, frame / 9
        mouse.move(
            (node.x + radius * math.cos(angle), node.y + radius * math.sin(angle)), held=CTRL
        )
        tracks.add(hash(level_editor.document.shown.shapes))

    laps.clear()
    mouse.press((node.x, node.y))
    frames = frame_timer.time_frames(app, [partial(move, frame) for frame in range(FRAMES)])
    shown = len(laps) - 1
    level_editor.canvas.cancel_gesture()
    mouse.release((node.x, node.y))
    within = np.mean(frames <= 16)
    report(
        f"dragging a control point on 200x150 with the solver running, {view}",
        f"{within:.1%} of {FRAMES} frames; median {np.median(frames):.1f} ms, 95th percentile "
        f"{np.percentile(frames, 95):.1f} ms; {len(tracks)} tracks laid, {shown} laps shown",
        "95% of frames within 16 ms",
        within >= 0.95 and shown > 10,
    )


drag("whole sheet in view")
level_editor.canvas.look_at(QPointF(node.x, node.y), 16)
drag("at 16 pixels a square")
editor.close()
