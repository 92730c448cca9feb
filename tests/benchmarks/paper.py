"""Measures colour PDFs of large levels, each exported by the command in a process of its own."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from model.files.levels import save_level
from model.games.racetrack.solver.search import solve
from tests.benchmarks.common import report
from tests.support.duel_levels import random_map
from tests.support.park_levels import large_park
from tests.support.racetrack_levels import enlarged, ring, shipped_level


def gridwright(*arguments):
    subprocess.run([sys.executable, "-m", "editor", *arguments], check=True, capture_output=True)


def measure(what, level):
    start = time.perf_counter()
    gridwright("export", level, "-o", pdf := level.with_suffix(".pdf"))
    seconds, size = time.perf_counter() - start, pdf.stat().st_size / 1e6
    result = f"{seconds:.1f} s, {size:.2f} MB"
    report(f"a colour PDF of {what}", result, "under 10 s and 3 MB", seconds < 10 and size < 3)


solve(ring())  # so that the solver's compilation is not timed
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "large.gwlevel")
    if data := os.environ.get("GRIDWRIGHT_TEST_DATA"):
        gridwright("import", Path(data, "tracks", "centre-lines", "Suzuka.csv"), "-o", path)
        measure("Suzuka as imported", path)
    for what, level in (
        ("a track of 400x300", enlarged(shipped_level("grand-prix"), 2)),
        ("a map of 100x100", random_map(100)),
        ("a park of 100 targets and 2,000 nodes", large_park(100, 2000)),
    ):
        save_level(level, path)
        measure(what, path)
