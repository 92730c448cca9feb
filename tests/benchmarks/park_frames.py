"""Times the frames of 5,000 visitors under the new rules, against another checkout's.

Without a checkout it only prints its own frames.
"""

import re
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from tests.benchmarks.common import measure_or_compare, output_in, report
from tests.benchmarks.park_window import CrowdWindow
from tests.support.park_levels import NEW_RULES, large_park, path

SPEEDS = (1, 8)


def measure():
    park = large_park(150, mode="growing", arrivals=6000, spacing=2, **NEW_RULES)
    across = [path((0, y), (80, y + 6), (160, y - 6), (240, y), width=5) for y in (25, 75, 125)]
    down = [path((x, 0), (x + 6, 75), (x, 150), width=5) for x in (40, 120, 200)]
    window = CrowdWindow(replace(park, areas=(*park.areas, *across, *down)))
    for speed in SPEEDS:
        window.report_frames(speed)
    window.close()


def medians_of(checkout, name):
    """Run a checkout's benchmark, and return the median frame at each speed."""
    printed = output_in(checkout, name)
    return np.array(re.findall(r"of frames; median ([\d.]+) ms", printed), float)


def compare(other, rounds):
    here = Path(__file__).resolve().parents[2]
    runs = [
        (medians_of(here, "park_frames"), medians_of(other, "park_crowd")) for _ in range(rounds)
    ]
    for speed, frame, other_frame in zip(SPEEDS, *np.median(runs, axis=0), strict=True):
        report(
            f"the median frame of 5,000 visitors at {speed}x, against {other}",
            f"{frame / other_frame:.2f} times ({frame:.1f} ms against {other_frame:.1f})",
            "1.5 times",
            frame <= 1.5 * other_frame,
        )


measure_or_compare(__doc__, measure, compare, rounds=3)
