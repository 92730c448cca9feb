"""Measures the memory of a 512x512 map in the editor, and that of one undo step."""

import gc
import resource
import tracemalloc

from PySide6.QtCore import QPointF

from tests.benchmarks.common import megabytes, report
from tests.benchmarks.window import open_editor, pause
from tests.support.duel_levels import random_map
from tests.support.mouse_and_keys import Mouse, press_keys

STROKES = 40


def traced_bytes():
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


def bytes_per_undo_step(level_editor, length):
    """Paint upright strokes of that length, and return the bytes freed per undo step dropped."""
    mouse = Mouse(level_editor.canvas)
    level_editor.canvas.look_at(QPointF(), 6)
    tracemalloc.start()
    for number in range(STROKES):
        press_keys("2" if length > 10 else "3")
        mouse.drag((number - 20, -20), (number - 20, -20 + length * 0.866))
    while level_editor.analysis_runner.is_stale:
        pause(50)
    pause(2500)  # for the autosave
    steps, before = level_editor.document.undo_stack.count(), traced_bytes()
    level_editor.document.undo_stack.clear()
    freed = before - traced_bytes()
    tracemalloc.stop()
    return freed / steps


costs = {}
for side in (512, 128):
    app, editor, level_editor = open_editor(random_map(side))
    if side == 512:
        mouse = Mouse(level_editor.canvas)
        mouse.move((0, 0), (1, 0))
        press_keys("O")  # shows the exposure overlay
        pause(2000)
        for key in ("Ctrl+A", "Ctrl+C", "X", "Ctrl+Z", "Esc", "O", "O"):
            press_keys(key)
            pause(300)
        level_editor.document.undo_stack.clear()
        peak = megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        report("512x512 open in the editor", f"{peak:.0f} MB at the peak", "500 MB", peak <= 500)
    costs[side] = [bytes_per_undo_step(level_editor, length) for length in (4, 40)]
    editor.tabs.remove(level_editor)
    editor.close()

report(
    "an undo step, for strokes across 5 and 41 rows",
    "; ".join(f"{a / 1000:.1f} and {b / 1000:.1f} kB on {n}x{n}" for n, (a, b) in costs.items()),
    "it grows with the stroke and not with the map",
    all(0 < large <= 1.5 * small for large, small in zip(costs[512], costs[128], strict=True)),
)
