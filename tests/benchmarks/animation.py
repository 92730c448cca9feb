"""Measures the frames of Corydoras and Gilthead, or compares them with another checkout's."""

import re
import time
from functools import partial
from pathlib import Path

import numpy as np

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.core.timeline import Timeline
from play.app.application import application
from play.library.window import PlayerWindow
from tests.benchmarks.common import measure_or_compare, output_in, report
from tests.benchmarks.window import FrameTimer, pause
from tests.support.corydoras_levels import shipped_corydoras_levels
from tests.support.gilthead_levels import played_match, shipped_gilthead_levels

GAMES = ("corydoras", "gilthead")


def measure_corydoras(level):
    app, player = application(), PlayerWindow()
    player.show()
    player.play(Match(game_of(level), level, [default_seat(n) for n in range(4)], 1))
    board, controller, frames = player.page.board, player.page.controller, []
    pause(1500)
    start = time.process_time()
    pause(5000)
    idle = (time.process_time() - start) / 5
    report("waiting for a move", f"{idle:.1%} of a core", "under 5%", idle < 0.05)
    frame_timer, bot = FrameTimer(board.canvas.viewport()), game_of(level).bots["strong"](1)
    while len(frames) < 600:
        controller.act(bot.choose(controller.view()))
        board.animation.pause()  # the benchmark steps the animation itself, to time each frame
        times = range(16, round(board.chain_layer.duration) - 1, 16)
        frames += list(
            frame_timer.time_frames(
                app, [partial(board.animation.setCurrentTime, t) for t in times]
            )
        )
        board.skip_action.trigger()
    within = np.mean(np.array(frames) <= 16)
    result = f"{within:.1%} of {len(frames)} frames; median {np.median(frames):.1f} ms"
    report("chains played out", result, "95% of frames within 16 ms", within >= 0.95)
    controller.match.rewind(0)  # so that it is not saved as an unfinished match
    player.close()


def measure_gilthead(level):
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


def measure():
    measure_corydoras(shipped_corydoras_levels()[0])
    measure_gilthead(shipped_gilthead_levels()[2])


def medians_in(checkout):
    """Return each game's median frame. An older checkout has them in the games' own benchmarks."""
    has_this = (checkout / "tests" / "benchmarks" / "animation.py").exists()
    printed = "".join(output_in(checkout, name) for name in (["animation"] if has_this else GAMES))
    return np.array(re.findall(r"frames; median ([\d.]+) ms", printed), float)


def compare(other, rounds):
    here = Path(__file__).resolve().parents[2]
    runs = [(medians_in(here), medians_in(other)) for _ in range(rounds)]
    for game, frame, other_frame in zip(GAMES, *np.median(runs, axis=0), strict=True):
        result = f"{frame / other_frame:.2f} times ({frame:.1f} ms against {other_frame:.1f})"
        report(
            f"{game}'s median frame, against {other}",
            result,
            "1.2 times",
            frame <= 1.2 * other_frame,
        )


measure_or_compare(__doc__, measure, compare, rounds=3)
