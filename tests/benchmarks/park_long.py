"""Measures memory over ten hours of a park, run in a window as fast as it goes."""

import resource

from msgspec.structs import replace

from model.core.game import CLOCK
from model.core.seats import default_seat
from model.games.park.state import TICKS_PER_MINUTE
from play.app.application import application
from play.library.window import PlayerWindow
from play.match.page import new_match
from tests.benchmarks.common import megabytes, report
from tests.support.park_levels import shipped_parks

app = application()
player = PlayerWindow()
player.show()
player.play(new_match(replace(shipped_parks()[0], closing=660, arrivals=6), [default_seat(0)]))
page, peaks = player.page, []
page.controller.set_clock_stopped(True)
page.board.panel.heat_box.setCurrentIndex(1)
for _ in range(10):
    for _ in range(60 * TICKS_PER_MINUTE // 200):
        page.controller.act(200, CLOCK)
        app.processEvents()
    peaks.append(megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))
report(
    "a run of 10 hours with more arrivals than it serves",
    f"{peaks[0]:.0f} MB after one hour, {peaks[4]:.0f} after five, {peaks[-1]:.0f} after ten",
    "level, and under 500 MB",
    peaks[-1] <= min(500, 1.1 * peaks[0]),
)
player.close()
