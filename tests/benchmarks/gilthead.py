"""Measures Gilthead: its bots' whole games without a screen, and its animation's frames."""

import time
from functools import partial

import numpy as np

from model.core.timeline import Timeline
from tests.benchmarks.common import report
from tests.support.gilthead_levels import played_match, shipped_gilthead_levels


def measure_bots(level):
    scores = {}
    for bot, target in (("random", None), ("casual", 0.1), ("strong", 2)):
        seconds, scores[bot] = [], 0
        for seed in range(20):
            start = time.perf_counter()
            scores[bot] += played_match(level, seed, bot).outcome.scores[0] / 20
            seconds.append(time.perf_counter() - start)
        if target:
            result = f"{max(seconds):.3f} s at worst; median {np.median(seconds):.3f} s"
            report(f"a game of Normal by {bot}", result, f"{target} s", max(seconds) <= target)
    result = ", ".join(f"{bot} {score:,.0f}" for bot, score in scores.items())
    met = scores["strong"] >= 3 * scores["random"]
    report("mean scores of 20 games", result, "strong three times random", met)


def measure_window(level):
    from play.app.application import application
    from play.library.window import PlayerWindow
    from tests.benchmarks.window import FrameTimer, pause

    app, player, match = application(), PlayerWindow(), played_match(level, 0, "casual")
    player.show()
    player.play(match)
    page, timeline = player.page, Timeline(match)
    page.replay_action.trigger()
    page.replay_bar.set_playing(False)  # the benchmark steps the replay itself, to time each frame
    pause(1000)
    since = next(filter(None, (timeline.state_at(t).shop.shown_since for t in range(9999))))
    moves = [
        partial(page.replay_bar.slider.setValue, tick) for tick in range(since - 450, since + 150)
    ]
    frames = FrameTimer(page.board.canvas.viewport()).time_frames(app, moves)
    within = np.mean(frames <= 16)
    result = f"{within:.1%} of {len(frames)} frames; median {np.median(frames):.1f} ms"
    report("a table built and announced", result, "95% of frames within 16 ms", within >= 0.95)
    player.close()


if __name__ == "__main__":
    measure_bots(shipped_gilthead_levels()[2])
    measure_window(shipped_gilthead_levels()[2])
