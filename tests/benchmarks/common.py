"""Reporting and timing that the benchmarks share."""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def report(what, result, target, met):
    """Print what was measured, the result, the target, and whether the target was met."""
    print(
        f"{'met   ' if met else 'MISSED'}  {what}\n        {result}\n        target: {target}",
        flush=True,
    )


def clear_solver_caches():
    """Empty Racetrack's caches, so that the next solve starts from the level alone."""
    from model.games.racetrack import course
    from model.games.racetrack.geometry import centre_line, lap_guide, outlines, patches, surface
    from model.games.racetrack.solver import search

    for cache in (
        centre_line.centre_line,
        outlines.outline,
        surface._combine_shapes,
        surface._cached_surface,
        lap_guide._cached_guide,
        patches._cached_patches,
        patches._patch_area,
        course.course_of,
        search.course_arrays,
    ):
        cache.cache_clear()


def time_uncached(work, times):
    """Run `work` that many times from empty caches. Return the median seconds and its result."""
    seconds = []
    for _ in range(times):
        clear_solver_caches()
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), result


def megabytes(maxrss):
    """Convert `ru_maxrss`, which is in bytes on macOS and in KiB elsewhere, to megabytes."""
    return maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def output_in(checkout, name):
    """Run a checkout's own benchmark with empty settings, show its frames and return all."""
    with tempfile.TemporaryDirectory() as home:
        printed = subprocess.check_output(
            [sys.executable, "-m", f"tests.benchmarks.{name}"],
            cwd=checkout,
            env=os.environ | {"PYTHONPATH": str(checkout), "GRIDWRIGHT_HOME": home},
            text=True,
        )
    print(f"{checkout}:", *re.findall(r".* frames; median.*", printed), sep="\n", flush=True)
    return printed


def measure_or_compare(description, measure, compare, rounds):
    """Call `compare` if the command line names another checkout, and else `measure`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("checkout", nargs="?", type=Path, help="another checkout to compare with")
    parser.add_argument(
        "rounds", nargs="?", type=int, default=rounds, help=f"runs of each (default: {rounds})"
    )
    arguments = parser.parse_args()
    if arguments.checkout:
        compare(arguments.checkout.resolve(), arguments.rounds)
    else:
        measure()
