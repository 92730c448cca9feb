"""Times how long F5 takes to show the first frame of a playtest."""

import statistics
import time

from tests.benchmarks.common import report
from tests.benchmarks.window import FrameTimer, open_editor, pause
from tests.support.mouse_and_keys import press_keys

app, editor, level_editor = open_editor()
times = []
for _ in range(9):
    start = time.perf_counter()
    press_keys("F5")
    times.append(FrameTimer(editor.page.board.canvas.viewport()).wait_for_next(app, start))
    pause(300)
    press_keys("Esc")
    pause(300)
editor.close()
report(
    "F5 to the first frame of play",
    f"first {times[0]:.0f} ms, median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms",
    "100 ms",
    max(times) <= 100,
)
