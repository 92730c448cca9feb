"""Measures Corydoras's strong bot."""

import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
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
    boards = [each for each in shipped_corydoras_levels() if not each.is_puzzle]
    for each, seed in product(boards, range(3)):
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


if __name__ == "__main__":
    measure_bots(shipped_corydoras_levels()[0])
