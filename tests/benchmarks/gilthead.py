"""Measures whole games of Gilthead's bots, without a screen."""

import time

import numpy as np

from tests.benchmarks.common import report
from tests.support.gilthead_levels import played_match, shipped_gilthead_levels


def measure_bots(level):
    games = {}
    for bot, target in (("random", None), ("casual", 0.1), ("strong", 2)):
        seconds, games[bot] = [], []
        for seed in range(100):
            start = time.perf_counter()
            games[bot].append(played_match(level, seed, bot).state.shop)
            seconds.append(time.perf_counter() - start)
        if target:
            result = f"{max(seconds):.3f} s at worst; median {np.median(seconds):.3f} s"
            report(f"a game of Normal by {bot}", result, f"{target} s", max(seconds) <= target)
    scores = {bot: np.mean([shop.score for shop in shops]) for bot, shops in games.items()}
    result = ", ".join(f"{bot} {score:,.0f}" for bot, score in scores.items())
    met = scores["strong"] >= 3 * scores["random"]
    report("mean scores of 100 games", result, "strong three times random", met)
    booched = {
        bot: np.mean([table.rating == "Booched" for shop in shops for table in shop.verdicts])
        for bot, shops in games.items()
    }
    result = ", ".join(f"{bot} {share:.0%}" for bot, share in booched.items())
    report("tables booched", result, "a fifth or more of random's", booched["random"] >= 0.2)
    count = sum(any(t.rating == "Incredible" for t in shop.verdicts) for shop in games["strong"])
    report("games in which strong makes an Incredible table", f"{count} of 100", "10", count >= 10)


if __name__ == "__main__":
    measure_bots(shipped_gilthead_levels()[2])
