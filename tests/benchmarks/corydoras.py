"""Measures Corydoras: its strong bot, its CPU use while idle, and its animation's frames."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.lab.study import playtest
from tests.benchmarks.common import report
from tests.support.corydoras_levels import shipped_corydoras_levels


def measure_bots(level):
    times = []
    for each, seed in ((each, seed) for each in shipped_corydoras_levels() for seed in range(3)):
        match = Match(
            game_of(each), each, [default_seat(n, "strong") for n in range(each.seats)], seed
        )
        players = match.new_bots()
        while match.to_act:
            seat, start = match.to_act[0], time.perf_counter()
            action = players[seat].choose(match.view(seat))
            times.append(1000 * (time.perf_counter() - start))
            match.act(seat, action)
    result = f"{max(times):.0f} ms at worst; median {np.median(times):.0f} ms"
    report("strong chooses a swap, on every shipped board", result, "100 ms", max(times) <= 100)
    start = time.perf_counter()
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        playtest(level, ["strong", "strong"], 200, 0, pool)
        seconds = time.perf_counter() - start
        report("200 two-seat games of strong", f"{seconds:.1f} s", "60 s", seconds <= 60)
        wins = playtest(level, ["strong", "random"], 100, 1, pool).seats[0].wins
        wins += playtest(level, ["random", "strong"], 100, 2, pool).seats[1].wins
    report("strong beats random", f"{wins} of 200", "75%", wins >= 150)


def measure_window(level):
    from play.app.application import application
    from play.library.window import PlayerWindow
    from tests.benchmarks.window import FrameTimer, pause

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


if __name__ == "__main__":
    measure_bots(shipped_corydoras_levels()[0])
    measure_window(shipped_corydoras_levels()[0])
