"""Measures a built bundle: its size, and its launch time against the installed program's."""

import os
import shutil
import statistics
import subprocess
import sys
import time

from tests.benchmarks.common import report
from tests.support.paths import ROOT

DIST = ROOT / "dist"


def seconds_to_a_window(*command):
    """Run the command, and return the seconds until it shows a window."""
    start = time.perf_counter()
    with subprocess.Popen(command) as process:
        search = ["xdotool", "search", "--onlyvisible", "--pid", str(process.pid)]
        while subprocess.run(search, capture_output=True).returncode and process.poll() is None:
            time.sleep(0.02)
        seconds = time.perf_counter() - start
        assert process.poll() is None
        process.kill()
    return seconds


zips = sorted(DIST.glob("*.zip"))
if not (zips and os.environ.get("DISPLAY") and shutil.which("xdotool")):
    print("not run  the bundle: it needs `bootstrap.py bundle` first, X11 and xdotool")
    sys.exit()
size = zips[-1].stat().st_size / 1e6
report("the bundle, zipped", f"{size:.0f} MB", "160 MB", size < 160)
commands = [DIST / "gridwright" / "gridwright"], [sys.executable, "-m", "editor"]
runs = [[seconds_to_a_window(*command) for command in commands] for _ in range(9)]
bundled, installed = map(statistics.median, zip(*runs, strict=True))
result = f"{bundled / installed:.2f} times ({bundled:.2f} s against {installed:.2f})"
report("its first window", result, "twice the installed program's", bundled <= 2 * installed)
