"""Fixtures for playing exported pages in Chromium."""

import pytest

from tests.support.browser import CHROMIUM, NO_CHROMIUM, PHONE, Visit, chromium, write_page
from tests.support.web_levels import CUP


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip(NO_CHROMIUM)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def cup_page(qapp, tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("pages") / "cup.html", CUP)


@pytest.fixture
def visit(browser, cup_page):
    """A function that opens a page in a new profile. No visit may log an error or ask for a URL."""
    visits = []

    def visit(page=cup_page, device=PHONE, reduced_motion="reduce", before="", **options):
        visits.append(Visit(browser, device, reduced_motion=reduced_motion, **options))
        visits[-1].context.add_init_script(before)
        return visits[-1].open(page)

    yield visit
    for each in visits:
        each.context.close()
    assert [(each.errors, each.requests) for each in visits] == [([], [])] * len(visits)
