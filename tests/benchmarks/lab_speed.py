"""Compares the lab's speed with that of another checkout, such as the last release."""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.common import measure_or_compare, report

HERE = Path(__file__).parents[2]
GAMES = os.environ.get("GAMES", "racetrack duel corydoras gilthead").split()


def first_level(checkout, game):
    return next((checkout / "resources" / "levels" / game).glob("01*"))


def milliseconds_a_game(checkout, level):
    """Play 1,000 casual games on one worker. The time until the first result is left out."""
    printed = subprocess.check_output(
        [sys.executable, "-m", "editor", "playtest", level, "--games", "1000", "--json"],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
    )
    data = json.loads(printed)
    timings = data["timings"]
    return timings["seconds"] - timings["first_result_seconds"], data["seats"]


def measure():
    for game in GAMES:
        milliseconds, _ = milliseconds_a_game(HERE, first_level(HERE, game))
        print(f"{game}: {milliseconds:.1f} ms a game", flush=True)


def compare(checkout, rounds):
    for game in GAMES:
        level = first_level(checkout, game)  # the older checkout may be unable to read today's
        runs = [
            [milliseconds_a_game(each, level) for each in (HERE, checkout)] for _ in range(rounds)
        ]
        now, before = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
        (_, seats), (_, old_seats) = runs[0]
        wins = [[seat["wins"] for seat in each] for each in (seats, old_seats)]
        games = "the same results" if seats == old_seats else "wins {} against {}".format(*wins)
        result = f"{before / now:.2f} times ({now:.1f} ms a game against {before:.1f}); {games}"
        report(f"1,000 casual games of {game}", result, "4 times as fast", before >= 4 * now)


measure_or_compare(__doc__, measure, compare, rounds=3)
