"""Measures how soon the Fairness panel has its verdict, and whether bots slow the painting."""

import math
import time
from functools import partial

import numpy as np

from tests.benchmarks.common import report
from tests.benchmarks.window import FrameTimer, open_editor, pause
from tests.support.duel_levels import fields_with, shipped_maps
from tests.support.mouse_and_keys import HexMouse, Mouse, press_keys


def seconds_to_verdict(level_editor, field):
    """Paint a rock, and time the verdict until its interval is five points or less either way."""
    HexMouse(level_editor.canvas).click(field)
    start, live = time.perf_counter(), level_editor.live_verdict
    while not (live.verdict and live.verdict.share.high - live.verdict.share.low <= 0.1):
        pause(20)
    return time.perf_counter() - start


def stroke_frames(app, level_editor, timer, number):
    """Begin a stroke of lights a moment after an edit, when any bots are at work."""
    mouse = Mouse(level_editor.canvas)
    level_editor.set_level_option("round_limit", 200 + number, "Edit")
    pause(1200)
    mouse.press((3, 0))
    circle = [(3 * math.cos(n / 9), 3 * math.sin(n / 9)) for n in range(1, 50)]
    frames = timer.time_frames(app, [partial(mouse.move, at) for at in circle])
    press_keys("Esc")
    mouse.release(circle[-1])
    return frames


def main():
    maps = shipped_maps()
    app, editor, level_editor = open_editor(maps[0])
    timer, frames = FrameTimer(level_editor.canvas.viewport()), {True: [], False: []}
    for number in range(12):
        level_editor.live_verdict.set_on(is_on := number % 2 == 1)
        frames[is_on].extend(stroke_frames(app, level_editor, timer, number))
    on, off = (np.percentile(frames[each], (50, 95)) for each in (True, False))
    result = (
        f"median {on[0]:.1f} ms against {off[0]:.1f}; 95% within {on[1]:.1f} against {off[1]:.1f}"
    )
    report("painting, with bots on and off", result, "unharmed: 1.2 times", (on <= 1.2 * off).all())

    for level in maps:
        editor.tabs.remove(level_editor)
        level_editor = editor.tabs.add(level)
        pause(1500)
        fields = sorted(fields_with(level, "."))[20::30][:3]
        seconds = np.median([seconds_to_verdict(level_editor, field) for field in fields])
        report(f"the verdict on {level.title}, to ± 5", f"{seconds:.1f} s", "4 s", seconds <= 4)
    editor.tabs.remove(level_editor)
    editor.close()


if __name__ == "__main__":
    main()
