"""The flags of `export` that are for a PDF."""

import pypdfium2 as pdfium
import pytest

from model.files.levels import save_level
from tests.support.paper import words
from tests.support.racetrack_levels import box, ring


@pytest.mark.parametrize(
    ("flags", "count", "square"),
    [("", 3, 5), ("--square 4.5 --no-answers", 2, 4.5), ("--square fit --paper A3", 3, 8.9)],
)
def test_the_square_the_paper_and_the_answers_can_be_chosen(run, tmp_path, flags, count, square):
    status, out, _ = run("export", "ring.gwlevel", "-o", "a.pdf", "--json", *flags.split())
    assert (status, out) == (0, {"path": "a.pdf", "pages": count, "warnings": []})
    pages = [words(page) for page in pdfium.PdfDocument(tmp_path / "a.pdf")]
    assert len(pages) == count and f"squares of {square} mm" in pages[0]
    assert ("The best lap" in pages[-1]) == (count == 3)


def test_fitting_a_large_track_warns_of_its_small_squares(run, tmp_path):
    large = ring(width=200, height=150, shapes=(box(0, 0, 200, 150),), start_line=None)
    save_level(large, tmp_path / "large.gwlevel")
    status, out, _ = run("export", "large.gwlevel", "-o", "a.pdf", "--square", "fit")
    assert status == 0 and "warning: “Ring” is printed too small" in out


@pytest.mark.parametrize("size", ["0", "nan", "51", "big"])
def test_a_square_of_no_sensible_size_is_refused(run, tmp_path, size):
    status, _, err = run("export", "ring.gwlevel", "-o", "a.pdf", "--square", size)
    assert status == 2 and "must be fit, or from 1 to 50 mm" in err
    assert not (tmp_path / "a.pdf").exists()
