"""Kills 200 editors while they save and autosave, and measures how much work is lost."""

import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.benchmarks.common import report
from tests.support.killed_editor import seconds_lost_by_kill


def kill(number):
    """Kill one editor, and return the seconds of work that were lost.

    Most save or autosave without pause. One in twenty works for long, at the real interval.
    """
    rng, long = random.Random(number), number % 20 == 0
    after = rng.uniform(11, 14) if long else rng.uniform(0, 0.2)
    with tempfile.TemporaryDirectory() as folder:
        return seconds_lost_by_kill(Path(folder), number % 2 == 1, after, None if long else 1)


with ThreadPoolExecutor(3) as pool:
    lost = list(pool.map(kill, range(200)))
result = f"every file whole in {len(lost)} kills; {max(lost):.1f} s of work lost at most"
report("an editor killed in mid-save", result, "whole files; 10 s", max(lost) <= 10)
