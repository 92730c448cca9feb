"""Measures how fast and how well the duel's bots play."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.lab.study import playtest
from tests.benchmarks.common import report
from tests.support.duel_levels import shipped_maps


def thinking_times(level, seed):
    """Yield the milliseconds that each order takes in a game between two strong bots."""
    match = Match(game_of(level), level, [default_seat(n, "strong") for n in (0, 1)], seed)
    bots = match.new_bots()
    while match.to_act:
        seat, start = match.to_act[0], time.perf_counter()
        order = bots[seat].choose(match.view(seat))
        yield 1000 * (time.perf_counter() - start)
        match.act(seat, order)


def main():
    maps = shipped_maps()
    times = [ms for level in maps for seed in range(10) for ms in thinking_times(level, seed)]
    report(
        "strong chooses an order, on every shipped map",
        f"{max(times):.1f} ms at worst; median {np.median(times):.1f} ms of {len(times)} orders",
        "50 ms",
        max(times) <= 50,
    )
    start = time.perf_counter()
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        playtest(maps[0], ["strong", "strong"], 200, 0, pool)
        seconds = time.perf_counter() - start
        report("200 games of strong against strong", f"{seconds:.1f} s", "60 s", seconds <= 60)
        for better, worse, share in (
            ("strong", "random", 0.9),
            ("strong", "casual", 0.65),
            ("casual", "random", 0.75),
        ):
            wins = playtest(maps[0], [better, worse], 100, 1, pool).seats[0].wins
            wins += playtest(maps[0], [worse, better], 100, 2, pool).seats[1].wins
            report(f"{better} beats {worse}", f"{wins} of 200", f"{share:.0%}", wins >= 200 * share)


if __name__ == "__main__":
    main()
