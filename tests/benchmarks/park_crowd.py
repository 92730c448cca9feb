"""Times the frames of 5,000 visitors on screen, against a scene with an item for each."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from model.core.game import CLOCK
from model.core.seats import default_seat
from play.app.application import application
from play.games.park import sprites
from play.library.window import PlayerWindow
from play.match.page import new_match
from tests.benchmarks.common import report
from tests.benchmarks.window import FrameTimer, pause
from tests.support.park_levels import large_park

app = application()
match = new_match(large_park(150, mode="growing", arrivals=6000, spacing=2), [default_seat(0)])
while len(match.state.visitors) < 5000:
    match.act(CLOCK, 1)
match.act(0, match.game.legal_actions(match.view(0))[-1])  # close the gates
player = PlayerWindow()
player.resize(1360, 820)
player.show()
player.play(match)
board, controller = player.page.board, player.page.controller
controller.set_clock_stopped(True)
while not board.panel.capacity.text():
    pause(100)
frame_timer, crowd = FrameTimer(board.canvas.viewport()), board.canvas.crowd

for speed in (1, 8):
    controller.set_speed(speed)
    controller.set_clock_stopped(False)
    # The benchmark ticks the clock itself, to time each frame.
    controller._tick_timer.setInterval(10**6)
    walking = np.mean([each.doing == "walking" for each in match.state.visitors.values()])
    frames = frame_timer.time_frames(app, [controller._run_due_ticks] * 400)
    controller.set_clock_stopped(True)
    report(
        f"{len(match.state.visitors):,} visitors at {speed}x, {walking:.0%} walking at first",
        f"{np.mean(frames <= 16):.1%} of frames; median {np.median(frames):.1f} ms, "
        f"95th percentile {np.percentile(frames, 95):.1f} ms",
        "a frame within 16 ms",
        np.percentile(frames, 95) <= 16,
    )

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
match.rewind(0)  # so that it is not saved as an unfinished match
player.close()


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
