"""200 editors killed while they save and autosave."""

import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.benchmarks.common import report
from tests.killing import seconds_lost


def kill(number):
    """Most save or autosave without pause; one in twenty works for long, at the real interval."""
    dice, long = random.Random(number), number % 20 == 0
    after = dice.uniform(11, 14) if long else dice.uniform(0, 0.2)
    with tempfile.TemporaryDirectory() as folder:
        return seconds_lost(Path(folder), number % 2 == 1, after, None if long else 1)


with ThreadPoolExecutor(3) as pool:
    lost = list(pool.map(kill, range(200)))
figure = f"every file whole in {len(lost)} kills; {max(lost):.1f} s of work lost at most"
report("an editor killed in mid-save", figure, "whole files; 10 s", max(lost) <= 10)
