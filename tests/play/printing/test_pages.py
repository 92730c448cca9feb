import numpy as np
import pypdfium2 as pdfium
import pytest
import shapely
from msgspec.structs import replace

from model.core.analysis import Analysis
from model.core.registry import game_of
from model.games.racetrack.geometry.surface import surface_of
from play.printing.pages import PrintOptions, lay_out_pages, to_pdf
from tests.support.duel_levels import unfair_map
from tests.support.packs import one_level_per_game
from tests.support.park_levels import large_park
from tests.support.racetrack_levels import enlarged, shipped_level

DOTS_A_MM = 8


def printed(level, *choices):
    pages = lay_out_pages(level, game_of(level).analyse(level), PrintOptions(*choices))
    return pdfium.PdfDocument(to_pdf(pages, level.title))


def greys(page, dots=DOTS_A_MM):
    return page.render(dots * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy()


def words(page):
    return " ".join(page.get_textpage().get_text_range().split())


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_squares_measure_five_millimetres_and_tiles_cover_the_sheet(qapp, paper, size):
    level = shipped_level("hairpins")
    *tiles, rules, lap = printed(level, paper, "sparing")
    assert sorted(round(side / 72 * 25.4) for side in lap.get_size()) == list(size)
    squares = 0
    for tile in tiles:
        picture, counts = greys(tile), []
        for darkness in (np.median(picture, axis=0), np.median(picture, axis=1)):
            lines = np.flatnonzero(np.diff((darkness < 240).astype(int)) == 1)
            assert np.ptp(lines) / (len(lines) - 1) / DOTS_A_MM == pytest.approx(5, abs=0.01)
            counts.append(len(lines) - 1)
        squares += counts[0] * counts[1]
    assert len(tiles) > 1 and squares == level.width * level.height
    assert "column 1 of" in words(tiles[0]) and "Par: 77 turns" in words(rules)
    assert "The best lap" in words(lap)


def test_a_players_board_gives_nothing_away(qapp):
    level = one_level_per_game()[1]
    one, other = (list(printed(each)) for each in (level, unfair_map(level, 0)))
    same = [np.array_equal(greys(a, 3), greys(b, 3)) for a, b in zip(one, other, strict=True)]
    assert same == [False, True, True, False] and "Game Master" in words(one[0])


@pytest.mark.parametrize("level", one_level_per_game(), ids=lambda level: level.game)
def test_every_game_prints_as_vectors_and_can_spare_ink(qapp, level):
    level = replace(level, title="<b>Пять</b>")
    colour, saves_ink = (printed(level, "a4", ink)[0] for ink in ("colour", "sparing"))
    assert not list(colour.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    inks = [255 - greys(page, 4).mean() for page in (colour, saves_ink)]
    assert 1 < inks[1] < 0.7 * inks[0] and "<b>Пять</b>" in words(colour)


@pytest.mark.parametrize("ink", ["colour", "sparing"])
@pytest.mark.parametrize(
    ("level", "most"),
    [
        (enlarged(shipped_level("hairpins"), 3), 20_000),
        (large_park(60, 1200, size=(400, 300)), 80_000),
    ],
    ids=["racetrack", "park"],
)
def test_a_page_holds_only_what_shows_on_it(qapp, level, most, ink):
    pages = lay_out_pages(level, Analysis(()), PrintOptions("a4", ink))
    share = 1 if ink == "colour" else 0.45
    assert len(pages) > 10 and len(to_pdf(pages, "")) < most * share * len(pages)


def test_a_tile_shows_the_road_wherever_the_track_is(qapp):
    level = enlarged(shipped_level("hairpins"), 2)
    pages = [page for page in lay_out_pages(level, Analysis(()), PrintOptions()) if page.tile]
    for page, drawn in zip(pages, pdfium.PdfDocument(to_pdf(pages, "")), strict=True):
        blue = drawn.render(2 * 25.4 / 72).to_numpy()[..., 0]  # ten pixels to a square
        squares = np.mgrid[: int(page.part.width()), : int(page.part.height())].reshape(2, -1).T
        x, y = (10 * squares + (24 + 5, 40 + 5)).T
        middles = shapely.points(squares + 0.5 + page.part.topLeft().toTuple())
        area = surface_of(level).area
        clear = ~shapely.dwithin(area.boundary, middles, 1)
        wrong = (blue[y, x] > 230) != shapely.contains(area, middles)
        assert wrong[clear].mean() < 0.02  # gates and their arrows are dark
