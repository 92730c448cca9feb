"""The cursor passes over a 64x64 map, onto another free field at each frame."""

from functools import partial

import numpy as np

from model.duel.hexes import centres
from tests.benchmarks.common import report
from tests.benchmarks.window import Paints, open_editor
from tests.hands import Mouse
from tests.maps import scattered

for rocks in (0.15, 0.02):
    level = scattered(64, rocks)
    app, editor, bench = open_editor(level)
    bench.fairness.points.setValue(16)
    mouse, paints, seen = Mouse(bench.canvas), Paints(bench.canvas.viewport()), []
    free = np.random.default_rng(2).permutation(level.grid.box.where(level.grid.free))[:300]

    def hover(spot, mouse=mouse, bench=bench, seen=seen):
        mouse.move(spot)
        seen.append(bench.lookout.in_sight)

    frames = paints.frames(app, [partial(hover, spot) for spot in centres(free, level.top)])
    report(
        f"sight under the cursor on 64x64 with {rocks:.0%} obstacles, at 16 points",
        f"median {np.median(frames):.1f} ms, 95th percentile {np.percentile(frames, 95):.1f} ms; "
        f"{np.mean(seen):.0f} fields in sight on average",
        "within one frame, 16 ms",
        np.percentile(frames, 95) <= 16,
    )
    editor.close()
