"""Measures the lab through `gridwright playtest`: speed, workers, memory, and false alarms."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from model.files.levels import save_level
from model.files.shipped import shipped_levels
from tests.benchmarks.common import megabytes, report
from tests.support.duel_levels import shipped_maps, unfair_map

FIRST_LEVELS = {path.parent.name: path for path in shipped_levels() if path.name.startswith("01")}


def playtest(level, games, jobs=2, seed=0):
    """Run the command. Return its JSON, its seconds, and the peak MB of its largest process."""
    flags = ["--games", str(games), "--jobs", str(jobs), "--seed", str(seed), "--json"]
    start = time.perf_counter()
    command = [sys.executable, "-m", "editor", "playtest", str(level), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        data = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return data, time.perf_counter() - start, megabytes(usage.ru_maxrss)


def finding_codes(data):
    return [finding["code"] for finding in data["findings"]]


runs = {}
for game, level in FIRST_LEVELS.items():
    count = 100 if game == "park" else 1000
    data, seconds, _ = runs[game] = playtest(level, count)
    timings = data["timings"]
    first = seconds - timings["seconds"] + timings["first_result_seconds"]
    result = f"{seconds:.1f} s; the first result within {first:.1f} s"
    report(f"{count:,} games of {game}", result, "60 s; 2 s", seconds <= 60 and first <= 2)

for game in ("duel", "corydoras"):
    # Enough games that starting, which no second worker can share, is a small part of the time.
    (two, quick, _), (one, slow, _) = (playtest(FIRST_LEVELS[game], 5000, jobs) for jobs in (2, 1))
    same = all(one[key] == two[key] for key in ("seats", "metrics"))
    result = f"{slow / quick:.2f} times as fast; {'the same' if same else 'OTHER'} results"
    report(f"two workers against one, {game}", result, "1.7 times", same and slow >= 1.7 * quick)

small, large = runs["duel"][2], playtest(FIRST_LEVELS["duel"], 10_000)[2]
result = f"{large / small:.2f} times ({large:.0f} MB against {small:.0f})"
report("memory for 10,000 duels against 1,000", result, "1.2 times", large <= 1.2 * small)

quiet = sum(
    "unfair" not in finding_codes(playtest(FIRST_LEVELS["duel"], 500, seed=n)[0]) for n in range(20)
)
report("an even map, 500 games for each seed", f"no bias in {quiet} of 20", "18", quiet >= 18)
with tempfile.TemporaryDirectory() as folder:
    save_level(unfair_map(shipped_maps()[0], 1), path := Path(folder) / "planted.gwlevel")
    text = playtest(path, 500)[0]["findings"][0]["text"]
report("lights taken from seat 1", text, "seat 2 is named", text.startswith("Seat 2 wins"))
