"""A frame lasts from when a mouse at 60 Hz moves until the picture of that is on the screen.

Whatever else the window's thread is doing at that moment, such as showing a new lap, counts too.
"""

import math
import time

import numpy as np
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer

from tests.benchmarks.common import report
from tests.benchmarks.window import Paints, open_editor
from tests.hands import CTRL, Mouse

FRAMES, PERIOD = 600, 1 / 60

app, editor, bench = open_editor()
mouse, paints = Mouse(bench.canvas), Paints(bench.canvas.viewport())
node = bench.document.level.shapes[0].nodes[7]
laps = set()
bench.analyst.updated.connect(lambda: laps.add(bench.analyst.level))


def run_until(moment):
    loop = QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.PreciseTimer, timeout=loop.quit)
    timer.start(max(0, int(1000 * (moment - time.perf_counter()))))
    loop.exec()
    time.sleep(max(0, moment - time.perf_counter()))


def drag(view):
    frames, tracks = [], set()
    laps.clear()
    mouse.press((node.x, node.y))
    due = time.perf_counter()
    for frame in range(FRAMES):
        due = max(due + PERIOD, time.perf_counter())
        run_until(due)
        # With Ctrl, off the grid: every frame has a new track to lay and to solve.
        radius, angle = 5 + 4 * frame / FRAMES, frame / 9
        paints.finished = None
        mouse.move(
            (node.x + radius * math.cos(angle), node.y + radius * math.sin(angle)), held=CTRL
        )
        frames.append(paints.wait_for_next(app, due))
        tracks.add(hash(bench.document.shown.shapes))
    shown = len(laps) - 1
    bench.canvas.cancel()
    mouse.release((node.x, node.y))
    within = np.mean(np.array(frames) <= 16)
    report(
        f"dragging a control point on 200x150 with the solver running, {view}",
        f"{within:.1%} of {FRAMES} frames; median {np.median(frames):.1f} ms, 95th percentile "
        f"{np.percentile(frames, 95):.1f} ms; {len(tracks)} tracks laid, {shown} laps shown",
        "95% of frames within 16 ms",
        within >= 0.95 and shown > 10,
    )


drag("whole sheet in view")
bench.canvas.look_at(QPointF(node.x, node.y), 16)
drag("at 16 pixels a square")
editor.close()
