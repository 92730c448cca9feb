"""Times the frames of 5,000 visitors on screen, against a scene with an item for each."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from play.games.park import sprites
from tests.benchmarks.common import report
from tests.benchmarks.park_window import CrowdWindow
from tests.benchmarks.window import FrameTimer, pause
from tests.support.park_levels import large_park

window = CrowdWindow(large_park(150, mode="growing", arrivals=6000, spacing=2))
app, match, board, frame_timer = window.app, window.match, window.board, window.frame_timer
crowd = board.canvas.crowd
for speed in (1, 8):
    window.report_frames(speed)

# Drawing alone: everyone takes a step, with no simulation, until that is on the screen.
run, zoom, places = match.state, board.canvas.zoom, crowd.motion.positions.copy()


def cost_of(timer, widget, step, hide, count):
    """Return the milliseconds that the visitors add to a frame."""
    full = np.median(timer.time_frames(app, [partial(step, n) for n in range(count)]))
    hide()
    pause(300)
    return full - np.median(timer.time_frames(app, [widget.update] * 30))


quick = cost_of(
    frame_timer, board.canvas.viewport(), lambda n: crowd.show_run(run, n / 60), crowd.hide, 60
)
size, area = board.canvas.size(), board.canvas.visible_rect()
window.close()


def item_per_visitor(tuned):
    """Return the baseline's cost per frame. `tuned` turns off Qt's index and partial updates."""
    scene, person = QGraphicsScene(area), sprites._sprite_sheet(10).copy(0, 0, 10, 10)
    items, view = [scene.addPixmap(person) for _ in places], QGraphicsView(scene)
    for item in items:
        item.setScale(1 / zoom)
    if tuned:
        scene.setItemIndexMethod(QGraphicsScene.NoIndex)
        view.setViewportUpdateMode(QGraphicsView.FullViewportUpdate)
    view.scale(zoom, zoom)
    view.resize(size)
    view.show()
    pause(300)

    def step(count):
        for item, (x, y) in zip(items, (places + count / 7).tolist(), strict=True):
            item.setPos(x, y)

    cost = cost_of(FrameTimer(view.viewport()), view.viewport(), step, scene.clear, 9)
    view.close()
    return cost


slow, tuned = item_per_visitor(tuned=False), item_per_visitor(tuned=True)
report(
    "drawing them, against an item per visitor",
    f"{slow / quick:.1f} times as fast ({quick:.1f} ms against {slow:.0f}); {tuned / quick:.1f} "
    f"times against items with no index and whole-view updates ({tuned:.0f} ms)",
    "50 times as fast",
    slow / quick >= 50,
)
