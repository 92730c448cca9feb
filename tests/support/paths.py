"""Where the project and the tests' data are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
SAMPLES = ROOT / "tests" / "samples" / "format-1"  # files as a release wrote them
SAMPLES_2 = SAMPLES.with_name("format-2")
FAULTS = ROOT / "tests" / "faults"  # inputs that are easy to misread
TRICKY_IMPORTS = FAULTS / "imports"
