"""Measures how exactly and how fast `gridwright generate` meets a track's par."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from model.core.registry import game_of
from model.files.levels import load_level
from tests.benchmarks.common import report

exact, times = 0, []
with tempfile.TemporaryDirectory() as folder:
    for seed in range(100):
        par, path = 25 + round(seed * 75 / 99), Path(folder) / f"{seed}.gwlevel"
        flags = ["-o", path, "--seed", str(seed), "--want", f"par={par}", "--json"]
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "editor", "generate", "racetrack", *flags], capture_output=True
        )
        times.append(time.perf_counter() - start)
        if done.returncode:
            print(f"seed {seed}, par {par}: {json.loads(done.stdout)['error']}")
            continue
        found = game_of(level := load_level(path)).analyse(level)
        exact += found.par.turns == par and not found.problems

report("tracks with exactly the par, from 25 to 100", f"{exact} of 100", "95", exact >= 95)
slow = sum(seconds > 3 for seconds in times)
result = f"median {np.median(times):.1f} s; {max(times):.1f} s at worst; {slow} over 3 s"
report("the whole command, with its start", result, "3 s each", not slow)
