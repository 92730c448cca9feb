"""Measures colour PDFs of five tracks and of large levels, each exported by the command."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2
from msgspec.structs import replace

from model.files.levels import save_level
from model.games.racetrack.level import Ellipse, Label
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


def measure_five_tracks(folder):
    """Print five shipped tracks, each given a ground of its own, a label, oil and sand."""
    names = ("first-oval", "kidney-bean", "hairpins", "the-fork", "figure-of-eight")
    paths = [Path(folder, f"{name}.gwlevel") for name in names]
    for path, ground in zip(paths, ("grass", "desert", "snow", "town", "grass"), strict=True):
        level = shipped_level(path.stem)
        patches = tuple(
            Ellipse(((node.x - 3, node.y - 3), (node.x + 3, node.y + 3)), surface=surface)
            for node, surface in zip(level.shapes[0].nodes[2::3], ("oil", "sand"), strict=False)
        )
        labels = (Label(level.title, level.width / 2, level.height / 2),)
        save_level(
            replace(level, ground=ground, labels=labels, shapes=level.shapes + patches), path
        )
    pdf = Path(folder, "five.pdf")
    gridwright("export", *paths, "-o", pdf, "--square", "fit", "--no-answers")
    pages, size = len(pypdfium2.PdfDocument(pdf)), pdf.stat().st_size / 1e6
    report(
        "five one-page tracks in colour, without answers",
        f"{pages} pages, {size:.2f} MB",
        "6 pages, under 2 MB",
        pages == 6 and size < 2,
    )


solve(ring())  # so that the solver's compilation is not timed
with tempfile.TemporaryDirectory() as folder:
    measure_five_tracks(folder)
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
