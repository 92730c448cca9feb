import numpy as np
import pypdfium2 as pdfium
import pytest
import shapely
from msgspec.structs import replace
from PySide6.QtCore import QRectF

from model.core.errors import Refused
from model.games.racetrack.geometry.surface import surface_of
from play.graphics.array_paths import rect_edges
from play.printing.job import print_warnings
from play.printing.pages import content_rect, to_pdf
from tests.support.duel_levels import arena, unfair_map
from tests.support.packs import one_level_per_game
from tests.support.paper import as_pdf, greys, laid_out, printed, squares_on, words
from tests.support.park_levels import large_park
from tests.support.racetrack_levels import box, enlarged, ring, shipped_level


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_squares_measure_five_millimetres_and_tiles_cover_the_sheet(qapp, paper, size):
    level = shipped_level("hairpins")
    *tiles, rules, lap = printed(level, paper=paper, ink="sparing")
    assert sorted(round(side / 72 * 25.4) for side in lap.get_size()) == list(size)
    squares = 0
    for tile in tiles:
        across, down, side = squares_on(tile)
        assert side == pytest.approx(5, abs=0.01)
        squares += across * down
    assert len(tiles) > 1 and squares == level.width * level.height
    assert "column 1 of" in words(tiles[0]) and "Par: 77 turns" in words(tiles[0])
    assert "The rules in brief" in words(rules) and "The best lap" in words(lap)


def test_a_players_board_gives_nothing_away(qapp):
    level = one_level_per_game()[1]
    one, other = (list(printed(each)) for each in (level, unfair_map(level, 0)))
    same = [np.array_equal(greys(a, 3), greys(b, 3)) for a, b in zip(one, other, strict=True)]
    assert same == [False, True, True, False] and "Game Master" in words(one[0])


@pytest.mark.parametrize("level", one_level_per_game(), ids=lambda level: level.game)
def test_every_game_prints_as_vectors_and_can_spare_ink(qapp, level):
    level = replace(level, title="<b>Пять</b>")
    colour, saves_ink = (printed(level, ink=ink)[0] for ink in ("colour", "sparing"))
    assert not list(colour.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    inks = [255 - greys(page, 4).mean() for page in (colour, saves_ink)]
    assert 1 < inks[1] < 0.7 * inks[0] and "<b>Пять</b>" in words(colour)


@pytest.mark.parametrize("ink", ["colour", "sparing"])
@pytest.mark.parametrize(
    ("level", "most_in_colour", "most_in_lines"),
    [
        (enlarged(shipped_level("hairpins"), 3), 20_000, 12_500),
        (large_park(60, 1200, size=(400, 300)), 80_000, 36_000),
    ],
    ids=["racetrack", "park"],
)
def test_a_page_holds_only_what_shows_on_it(qapp, level, most_in_colour, most_in_lines, ink):
    pages = laid_out(level, ink=ink)
    most = most_in_colour if ink == "colour" else most_in_lines
    assert len(pages) > 10 and len(to_pdf(pages, "")) < most * len(pages)


def test_a_tile_shows_the_road_wherever_the_track_is(qapp):
    level = enlarged(shipped_level("hairpins"), 2)
    pages = [page for page in laid_out(level) if page.tile]
    for page, drawn in zip(pages, pdfium.PdfDocument(to_pdf(pages, "")), strict=True):
        blue = drawn.render(2 * 25.4 / 72).to_numpy()[..., 0]  # ten pixels to a square
        part = page.picture.part
        squares = np.mgrid[: int(part.width()), : int(part.height())].reshape(2, -1).T
        x, y = (10 * squares + (24 + 5, 40 + 5)).T
        middles = shapely.points(squares + 0.5 + part.topLeft().toTuple())
        area = surface_of(level).area
        clear = ~shapely.dwithin(area.boundary, middles, 1)
        wrong = (blue[y, x] > 230) != shapely.contains(area, middles)
        assert wrong[clear].mean() < 0.02  # gates and their arrows are dark


def test_blank_tiles_are_left_out_and_the_rest_name_their_neighbours(qapp):
    level = ring(width=200, height=160, shapes=(box(2, 2, 198, 158), box(8, 8, 192, 152, cut=True)))
    pages = [page for page in laid_out(level, ink="sparing") if page.tile]
    tiling, track = pages[0].tile.tiling, surface_of(level).area
    parts = [shapely.box(*rect_edges(page.picture.part)) for page in pages]
    assert len(pages) == 2 * (tiling.columns + tiling.rows) - 4 < tiling.columns * tiling.rows
    assert shapely.union_all(parts).covers(track)
    for part, page in zip(parts, pages, strict=True):
        beside = {n for n, other in enumerate(parts, 1) if 0 < (part & other).length < part.length}
        assert set(page.tile.neighbours().values()) == beside
    assert f"joins page {tiling.columns + 1}" in words(as_pdf(pages[:1])[0])


def test_a_track_in_a_corner_of_a_large_sheet_takes_one_page(qapp):
    page, _ = laid_out(ring(width=500, height=400))
    assert not page.tile and page.square == 5 and page.picture.part.contains(QRectF(4, 4, 32, 22))


def test_a_duels_boards_lose_the_same_blank_corners(qapp):
    pages = [page for page in laid_out(arena(radius=30)) if page.tile]
    tiling = pages[0].tile.tiling
    assert len(tiling.cells) < tiling.columns * tiling.rows
    assert [page.tile.cell for page in pages] == 3 * tiling.cells


def test_too_many_pages_are_refused_with_the_levels_title(qapp):
    with pytest.raises(Refused, match=r"“Ring” would take [\d,]+ pages, and the limit is 600"):
        laid_out(ring(width=400, height=400, shapes=(box(0, 0, 400, 400),)), square=20)


def test_one_page_holds_a_large_park_or_a_board_whose_tokens_shrink_with_it(qapp):
    park = replace(large_park(5, 5, size=(400, 300)), title="Park")
    pages = laid_out(park, arena(radius=22), sizing="one page")
    _, board, _, _, tokens = pages
    assert tokens.picture.scale == board.picture.scale < 6
    assert all(content_rect(p.layout).adjusted(-1, -1, 1, 1).contains(p.picture.box) for p in pages)
    assert "and 1 more are printed too small" in print_warnings(pages)[-1]


def test_a_duels_rules_give_each_player_their_points(qapp):
    *_, rules = as_pdf(laid_out(arena(radius=3, head_start_2=2)))
    assert "1 for player 1, and 3 for player 2" in words(rules)
