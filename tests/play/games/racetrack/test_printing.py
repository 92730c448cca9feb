"""Tracks on paper: one page each, their shared rules, and their answers."""

from itertools import product

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF

from model.games.racetrack.level import Gate, Label
from model.games.racetrack.page_sizes import MIN_SQUARE, PAPER_SIZES, sheet_for_page
from play.printing.job import print_warnings
from play.printing.options import MIN_PLAYABLE_SQUARE
from play.printing.pages import content_rect
from tests.support.paper import DOTS_A_MM, as_pdf, greys, laid_out, printed, squares_on, words
from tests.support.racetrack_levels import box, lane, ring

pytestmark = pytest.mark.usefixtures("qapp")
OIL, SAND = replace(box(12, 4, 18, 10), surface="oil"), replace(box(24, 4, 30, 10), surface="sand")
SLIPPERY = ring(title="Slippery", shapes=(*ring().shapes, OIL, SAND), crashes="stop")


def filling(width, height, **changes):
    """Return a track that reaches every edge of its sheet."""
    return ring(width=width, height=height, shapes=(box(0, 0, width, height),), **changes)


def numbered_words(count):
    return " ".join(f"w{number}" for number in range(count))


@pytest.mark.parametrize(("paper", "upright"), list(product(PAPER_SIZES, [False, True])))
def test_a_sheet_made_for_a_page_fits_it_with_two_lines_of_notes(paper, upright):
    assert MIN_SQUARE == MIN_PLAYABLE_SQUARE
    for square, sizing in product((3, 3.5, 4, 5), ("fixed squares", "automatic", "one page")):
        level = filling(*sheet_for_page(paper, square, upright), notes="One.\nTwo.")
        page, _ = laid_out(level, paper=paper, square=square, sizing=sizing)
        assert page.square == square or (sizing != "fixed squares" and page.square > square)
        assert page.picture.part == QRectF(0, 0, level.width, level.height)
        (notes,), room = page.blocks, content_rect(page.layout).adjusted(-0.01, 0, 0.01, 0.01)
        assert room.contains(page.picture.box) and room.contains(notes.box)
        assert not notes.box.intersects(page.picture.box)


@pytest.mark.parametrize(("paper", "long_side", "square"), [("a4", 297, 3), ("a3", 420, 4.3)])
def test_squares_measure_what_the_page_says(paper, long_side, square):
    level = filling(93, 57, notes="<i>Mind</i> the gap.")
    page, _ = as_pdf(laid_out(level, paper=paper, sizing="automatic", ink="sparing"))
    assert round(page.get_width() / 72 * 25.4) == long_side
    assert squares_on(page) == (93, 57, pytest.approx(square, abs=0.01))
    assert f"squares of {square} mm" in words(page) and "<i>Mind</i> the gap." in words(page)


def test_squares_go_under_three_millimetres_only_when_one_page_is_asked_for():
    level = filling(100, 60)
    *tiles, _ = automatic = laid_out(level, sizing="automatic")
    assert [page.square for page in tiles] == [3.7, 3.7] and not print_warnings(automatic)
    page, _ = forced = laid_out(level, sizing="one page")
    assert page.square == 2.8 and "“Ring” is printed too small" in print_warnings(forced)[-1]


@pytest.mark.parametrize(
    ("width", "height", "count", "notes_page"),
    [
        (70, 46, 200, None),
        (50, 80, 30, None),
        (66, 57, 200, None),
        (93, 57, 200, 2),
        (93, 57, 1500, 3),
    ],
    ids=["beneath", "upright", "beside", "with the rules", "on their own page"],
)
def test_long_notes_are_printed_in_full(width, height, count, notes_page):
    notes = numbered_words(count)
    pages = as_pdf(laid_out(filling(width, height, notes=notes), sizing="automatic", ink="sparing"))
    assert len(pages) == max(2, notes_page or 0)
    assert notes.replace(" ", "") in words(pages[(notes_page or 1) - 1]).replace(" ", "")
    assert (f"Notes on page {notes_page}" in words(pages[0])) == bool(notes_page)


def test_tracks_share_one_page_of_rules_and_the_answers_come_last_and_together():
    levels = [ring(notes="Plain."), lane(), ring(title="Twice", laps=2)]
    *tracks, rules, answers = map(words, printed(*levels, ink="sparing"))
    assert len(tracks) == 3 and not any("best lap" in page for page in (*tracks, rules))
    assert "2 laps" in tracks[2] and "Sprint" in tracks[1] and "The nine options" in rules
    for level, page in zip(levels, tracks, strict=True):
        par = page.split("Par: ")[1].split()[0]
        assert f"{level.title} {par}" in rules
        assert f"{level.title} The best lap: {par} turns" in answers
    assert len(printed(*levels, ink="sparing", answers=False)) == 4


def test_the_rules_stay_one_page_for_any_number_of_tracks():
    pages = laid_out(*[SLIPPERY, lane(cutting="allowed", order="rotating")] * 30, paper="letter")
    assert len(pages) == 61 and "Total" in words(as_pdf(pages[-1:])[0])


def test_the_rules_explain_just_the_variants_in_use():
    def rules(*levels):
        return words(as_pdf(laid_out(*levels, ink="sparing")[-1:])[0])

    variants = ("On oil", "Oil.", "On sand", "Sand.", "Crashes stop", "chequered line")
    plain, all_used = rules(ring()), rules(SLIPPERY, lane(finish_line=Gate((20, 2), (20, 8))))
    assert not any(each in plain for each in variants) and all(v in all_used for v in variants)
    assert "draw a ring" in all_used and "draw a ring" not in rules(SLIPPERY)


@pytest.mark.parametrize("ink", ["colour", "sparing"])
def test_patches_differ_without_colour_and_leave_room_for_a_pencil(ink):
    pages = laid_out(replace(SLIPPERY, labels=(Label("Pit lane", 20, 15),)), ink=ink)[:1]
    (page,), corner = as_pdf(pages), pages[0].picture.corner
    assert "Pit lane" in words(page) and "oil · sand · crashes stop" in words(page)
    picture, side = greys(page), 5 * DOTS_A_MM
    top, left = round(corner.y() * DOTS_A_MM) + 6 * side, round(corner.x() * DOTS_A_MM)
    road, oil, sand = (
        picture[top + 3 : top + side - 3, left + x * side + 3 : left + (x + 1) * side - 3]
        for x in (7, 14, 26)
    )
    road_marks, oil_marks, sand_marks = (a < a.max() - 40 for a in (road, oil, sand))
    assert not road_marks.any() and oil_marks.any() and sand_marks.any()
    assert (oil_marks & sand_marks).sum() < 0.3 * oil_marks.sum()
    assert min(oil.mean(), sand.mean()) > 160
