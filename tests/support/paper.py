"""Printing levels in tests, and reading the PDF."""

import numpy as np
import pypdfium2 as pdfium

from model.core.analysis import Analysis
from model.core.registry import game_of
from play.printing.job import lay_out_job
from play.printing.options import PrintOptions
from play.printing.pages import to_pdf

DOTS_A_MM = 8


def laid_out(*levels, **options):
    """Return the levels' pages. No level is analysed, so there is no par and no answer."""
    return lay_out_job([(level, Analysis(())) for level in levels], PrintOptions(**options))


def as_pdf(pages):
    return pdfium.PdfDocument(to_pdf(pages, ""))


def printed(*levels, **options):
    analysed = [(level, game_of(level).analyse(level)) for level in levels]
    return as_pdf(lay_out_job(analysed, PrintOptions(**options)))


def greys(page, dots=DOTS_A_MM):
    return page.render(dots * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy()


def words(page):
    return " ".join(page.get_textpage().get_text_range().split())


def squares_on(page):
    """Measure a page in lines only. Return its squares across and down, and their side in mm."""
    picture, counts, sides = greys(page), [], []
    for darkness in (np.median(picture, axis=0), np.median(picture, axis=1)):
        lines = np.flatnonzero(np.diff((darkness < 240).astype(int)) == 1)
        counts.append(len(lines) - 1)
        sides.append(np.ptp(lines) / counts[-1] / DOTS_A_MM)
    assert abs(sides[0] - sides[1]) < 0.01
    return *counts, sides[0]
