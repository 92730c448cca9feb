"""Redraws real circuits to par 70, each by the command in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.common import report


def gridwright(*arguments):
    command = [sys.executable, "-m", "editor", *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def measure(source, level):
    start = time.perf_counter()
    imported = gridwright("import", source, "-o", level, "--par", "70")
    seconds = time.perf_counter() - start
    par, problems = gridwright("solve", level)["turns"], gridwright("check", level)["problems"]
    report(
        f"{source.stem} redrawn to par 70",
        f"par {par} on {imported['width']}x{imported['height']}, {len(problems)} problems, "
        f"{seconds:.1f} s",
        "within 15%, no problem in `check`, 5 s",
        abs(par - 70) <= 0.15 * 70 and not problems and seconds <= 5,
    )


if data := os.environ.get("GRIDWRIGHT_TEST_DATA"):
    sources = sorted(Path(data, "tracks", "centre-lines").glob("*.csv"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "circuit.gwlevel")
        gridwright("import", sources[0], "-o", path, "--page", "a4")  # compiles the kernels
        for each in sources:
            measure(each, path)
else:
    print("skipped real circuits: set GRIDWRIGHT_TEST_DATA to the folder that has them")
