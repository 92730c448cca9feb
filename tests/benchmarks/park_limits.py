"""Times the window's longest pause with a park at all its limits, and how `check` scales."""

import time

from PySide6.QtCore import Qt, QTimer

from editor.shell.window import EditorWindow
from model.core.registry import game_named
from model.games.park import coarse_ground, ground, outlines
from model.games.park.state import AddNode, MoveNode
from model.geometry.shape_edits import Part
from play.app.application import application
from tests.benchmarks.common import report
from tests.benchmarks.window import pause
from tests.support.park_levels import NEW_RULES, cluttered_park

RULES = {"the first rules": {}, "the new rules": NEW_RULES}


def forget_geometry():
    for module in (ground, outlines, coarse_ground):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def seconds_to_check(level):
    forget_geometry()
    start = time.perf_counter()
    game_named("park").check(level)
    return time.perf_counter() - start


for name, rules in RULES.items():
    parks = (cluttered_park(areas, 10, 60, 0, **rules) for areas in (30, 300))
    few, many = (min(seconds_to_check(park) for _ in range(3)) for park in parks)
    report(
        f"`check` with 300 areas against 30, under {name}",
        f"{many / few:.1f} times ({many:.2f} s and {few:.2f} s)",
        "15 times",
        many <= 15 * few,
    )


class Heartbeat(QTimer):
    """Measures the longest time for which the window's thread handles no event."""

    def __init__(self):
        super().__init__(interval=2, timerType=Qt.PreciseTimer, timeout=self.beat)
        self.longest, self._last = 0, time.perf_counter()
        self.start()

    def beat(self):
        now = time.perf_counter()
        self.longest, self._last = max(self.longest, 1000 * (now - self._last)), now


def longest_pause(action, is_done=lambda: True, seconds=1):
    """Return the longest pause in milliseconds, from an action until a while after it is done."""
    heartbeat = Heartbeat()
    QTimer.singleShot(0, action)
    pause(50)
    while not is_done():
        pause(50)
    pause(1000 * seconds)
    heartbeat.stop()
    return heartbeat.longest


def pauses_with(level):
    window = EditorWindow()
    window.resize(1360, 820)
    window.show()
    pause(500)
    forget_geometry()

    def is_shown():
        editor = window.tabs.current_editor
        return not (editor.analysis_runner.is_stale or editor.scene.level_layer.is_busy)

    def is_played():
        return window.page and not window.page.controller.steps.is_busy

    def edit_the_run():
        controller = window.page.controller
        controller.set_clock_stopped(True)
        controller.act(AddNode("free", (20, 15)), 0)
        controller.act(MoveNode(0, (level.targets[0].x + 0.1, level.targets[0].y)), 0)

    pauses = {"opening": longest_pause(lambda: window.tabs.add(level), is_shown)}
    editor = window.tabs.current_editor
    moved = editor.edits.move(level, frozenset([Part("shape", 5)]), 1, 0)[0]
    pauses["an edit"] = longest_pause(lambda: editor.edit("Move", lambda: moved), is_shown)
    pauses["F5"] = longest_pause(lambda: window.playtest(False), lambda: window.page)
    pauses["running"] = longest_pause(lambda: window.page.controller.set_speed(8), seconds=30)
    ticks = window.page.match.state.tick
    pauses["live edits"] = longest_pause(edit_the_run, is_played)
    pauses["taking back"] = longest_pause(window.page.controller.take_back, is_played)
    window.leave_match()
    editor.undo()
    window.close()
    return pauses, ticks


app = application()
for name, rules in RULES.items():
    pauses, ticks = pauses_with(cluttered_park(arrivals=120, **rules))
    report(
        f"the window's longest pause with a park at all its limits, under {name}",
        ", ".join(f"{what} {longest:.0f} ms" for what, longest in pauses.items())
        + f"; {ticks / 10:.0f} s of the run were played in those 31",
        "100 ms",
        max(pauses.values()) <= 100,
    )
