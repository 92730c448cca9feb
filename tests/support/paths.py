"""Where the project and the tests' data are."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
SAMPLES = ROOT / "tests" / "samples" / "format-1"  # files as a release wrote them
SAMPLES_2 = SAMPLES.with_name("format-2")
FAULTS = ROOT / "tests" / "faults"  # inputs that are easy to misread
TRICKY_IMPORTS = FAULTS / "imports"
BUNDLED_PROGRAM = (
    ROOT
    / "dist"
    / {
        "win32": "gridwright/gridwright.exe",
        "darwin": "Gridwright.app/Contents/MacOS/gridwright",
    }.get(sys.platform, "gridwright/gridwright")
)
