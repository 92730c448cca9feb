"""Times the sight overlay as the cursor moves to another free field of a 64x64 map each frame."""

from functools import partial

import numpy as np

from model.games.duel.hexes import centres
from tests.benchmarks.common import report
from tests.benchmarks.window import FrameTimer, open_editor
from tests.support.duel_levels import random_map
from tests.support.mouse_and_keys import Mouse


def measure(rocks):
    level = random_map(64, rocks)
    app, editor, level_editor = open_editor(level)
    level_editor.panel.points_box.setValue(16)
    mouse, seen = Mouse(level_editor.canvas), []
    free = np.random.default_rng(2).permutation(level.grid.box.fields_where(level.grid.free))[:300]

    def hover(position):
        mouse.move(position)
        seen.append(level_editor.sight_preview.in_sight_count)

    frames = FrameTimer(level_editor.canvas.viewport()).time_frames(
        app, [partial(hover, position) for position in centres(free, level.top)]
    )
    report(
        f"sight under the cursor on 64x64 with {rocks:.0%} obstacles, at 16 points",
        f"median {np.median(frames):.1f} ms, 95th percentile {np.percentile(frames, 95):.1f} ms; "
        f"{np.mean(seen):.0f} fields in sight on average",
        "within one frame, 16 ms",
        np.percentile(frames, 95) <= 16,
    )
    editor.close()


# The Fairness panel starts workers for a map this small, and each imports this module.
if __name__ == "__main__":
    for rocks in (0.15, 0.02):
        measure(rocks)
