"""Times the frames of dragging a control point of the Grand Prix, while new laps are solved.

Given the path of another checkout, it runs this benchmark and that checkout's own by turns, and
compares their median frames: `python -m tests.benchmarks.drag CHECKOUT [ROUNDS]`.
"""

import math
import re
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF

from tests.benchmarks.common import measure_or_compare, output_in, report
from tests.benchmarks.window import FrameTimer, open_editor
from tests.support.mouse_and_keys import CTRL, Mouse

FRAMES = 600
VIEWS = ("whole sheet in view", "at 16 pixels a square")


def measure():
    """Drag in each of the views, and report the frames."""
    app, editor, level_editor = open_editor()
    mouse, frame_timer = Mouse(level_editor.canvas), FrameTimer(level_editor.canvas.viewport())
    node = level_editor.document.level.shapes[0].nodes[7]
    laps, tracks = set(), set()
    level_editor.analysis_runner.analysis_changed.connect(
        lambda: laps.add(level_editor.analysis_runner.level)
    )

    def move(frame):
        # With Ctrl, off the grid: every frame has a new track to lay and to solve.
        radius, angle = 5 + 4 * frame / FRAMES, frame / 9
        mouse.move(
            (node.x + radius * math.cos(angle), node.y + radius * math.sin(angle)), held=CTRL
        )
        tracks.add(hash(level_editor.document.shown.shapes))

    def drag(view):
        laps.clear()
        tracks.clear()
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

    drag(VIEWS[0])
    level_editor.canvas.look_at(QPointF(node.x, node.y), 16)
    drag(VIEWS[1])
    editor.close()


def run_in(checkout):
    """Run a checkout's own benchmark. Return the median frame and the laps shown, for each view."""
    printed = output_in(checkout, "drag")
    return np.array(re.findall(r"median ([\d.]+) ms.* (\d+) laps shown", printed), float)


def compare(other, rounds):
    """Run both checkouts by turns, and report the ratio of their median frames in each view."""
    here = Path(__file__).resolve().parents[2]
    runs = np.array([(run_in(here), run_in(other)) for _ in range(rounds)])
    for view, (frame, laps), (other_frame, other_laps) in zip(
        VIEWS, *np.median(runs, axis=0), strict=True
    ):
        report(
            f"the median frame of a drag against {other}, {view}",
            f"{frame / other_frame:.2f} times ({frame:.1f} ms against {other_frame:.1f}); "
            f"{laps:.0f} laps shown against {other_laps:.0f}",
            "half the time, with nine tenths as many laps shown",
            frame <= other_frame / 2 and laps >= 0.9 * other_laps,
        )


measure_or_compare(__doc__, measure, compare, rounds=5)
