"""Shows a park with 5,000 visitors, and times its frames."""

import numpy as np

from model.core.game import CLOCK
from model.core.seats import default_seat
from model.games.park.state import CloseGates
from play.app.application import application
from play.library.window import PlayerWindow
from play.match.page import new_match
from tests.benchmarks.common import report
from tests.benchmarks.window import FrameTimer, pause


class CrowdWindow:
    """The player's window, with the level filled to 5,000 visitors and its gates closed."""

    def __init__(self, level):
        self.app, self.match = application(), new_match(level, [default_seat(0)])
        while len(self.match.state.visitors) < 5000:
            self.match.act(CLOCK, 1)
        self.match.act(0, CloseGates())
        self._player = PlayerWindow()
        self._player.resize(1360, 820)
        self._player.show()
        self._player.play(self.match)
        self.board, self._controller = self._player.page.board, self._player.page.controller
        self._controller.set_clock_stopped(True)
        self.board.overlay_action.trigger()  # so that the claims are drawn too
        while not self.board.panel.capacity.text() or self.board.scene.level_layer.is_busy:
            pause(100)
        pause(2000)
        self.frame_timer = FrameTimer(self.board.canvas.viewport())

    def report_frames(self, speed):
        controller, visitors = self._controller, self.match.state.visitors
        controller.set_speed(speed)
        controller.set_clock_stopped(False)
        # The benchmark ticks the clock itself, to time each frame.
        controller._tick_timer.setInterval(10**6)
        walking = np.mean([each.doing in ("walking", "strolling") for each in visitors.values()])
        frames = self.frame_timer.time_frames(self.app, [controller._run_due_ticks] * 400)
        controller.set_clock_stopped(True)
        report(
            f"{len(visitors):,} visitors at {speed}x, {walking:.0%} walking at first",
            f"{np.mean(frames <= 16):.1%} of frames; median {np.median(frames):.1f} ms, "
            f"95th percentile {np.percentile(frames, 95):.1f} ms",
            "a frame within 16 ms",
            np.percentile(frames, 95) <= 16,
        )

    def close(self):
        self._controller.steps.clear()
        self.match.rewind(0)  # so that it is not saved as an unfinished match
        self._player.close()
