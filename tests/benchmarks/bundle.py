"""Measures a built bundle: its size, its first par, and its launch against the installed one's."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

from tests.benchmarks.common import report
from tests.support.paths import BUNDLED_PROGRAM, ROOT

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


def seconds_to_par(level):
    """Return how long a new user's `solve` takes, in a folder where nothing has run before."""
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | dict.fromkeys(("HOME", "XDG_CACHE_HOME", "GRIDWRIGHT_HOME"), folder)
        start = time.perf_counter()
        subprocess.check_output([BUNDLED_PROGRAM, "solve", level], cwd=folder, env=env)
        return time.perf_counter() - start


zips = sorted(DIST.glob("*.zip"))
if not zips:
    print("not run  the bundle: it needs `bootstrap.py bundle` first")
    sys.exit()
size = zips[-1].stat().st_size / 1e6
report("the bundle, zipped", f"{size:.0f} MB", "160 MB", size < 160)
pars = [seconds_to_par(path) for path in (ROOT / "resources/levels/racetrack").glob("*.gwlevel")]
result = f"median {statistics.median(pars):.2f} s, {max(pars):.2f} s at worst"
report("its first par, with the program's start", result, "2 s", max(pars) <= 2)
if not (os.environ.get("DISPLAY") and shutil.which("xdotool")):
    print("not run  its first window: that needs X11 and xdotool")
    sys.exit()
commands = [BUNDLED_PROGRAM], [sys.executable, "-m", "editor"]
runs = [[seconds_to_a_window(*command) for command in commands] for _ in range(9)]
bundled, installed = map(statistics.median, zip(*runs, strict=True))
result = f"{bundled / installed:.2f} times ({bundled:.2f} s against {installed:.2f})"
report("its first window", result, "twice the installed program's", bundled <= 2 * installed)
