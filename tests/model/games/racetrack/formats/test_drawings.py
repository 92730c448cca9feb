"""Tracks that are drawn: in SVG, in characters, or as a picture."""

import pytest

from model.core.errors import Refused
from model.core.registry import game_named
from model.games.racetrack.course import course_of
from model.games.racetrack.geometry.surface import surface_of
from tests.support.circuit_files import import_with
from tests.support.paths import TRICKY_IMPORTS

GAME = game_named("racetrack")
OVAL = '<ellipse cx="200" cy="150" rx="150" ry="60" fill="none" stroke="black" stroke-width="8"/>'
CIRCLE = '<circle cx="200" cy="150" r="140" fill="none" stroke="black" stroke-width="8" {}/>'
GHOST = CIRCLE.format("")


@pytest.fixture
def read(tmp_path):
    def read(body, **options):
        text = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300">{body}</svg>'
        return import_with(tmp_path / "a.svg", text, **options)

    return read


def ground(result):
    return surface_of(result.level).area


def is_the_oval(result):
    control = ground(import_with(TRICKY_IMPORTS / "oval-control.svg"))
    return ground(result).symmetric_difference(control).area < 0.1 * control.area


@pytest.mark.parametrize("name", ["unused-mask", "invisible-circle", "em-width", "empty-path"])
def test_the_ovals_read_like_the_control(name):
    assert is_the_oval(import_with(TRICKY_IMPORTS / f"oval-{name}.svg"))


@pytest.mark.parametrize(
    "unseen",
    [
        *(f"<{tag}>{GHOST}</{tag}>" for tag in ("marker", "clipPath", "symbol", "pattern", "defs")),
        *map(
            CIRCLE.format,
            [
                'visibility="collapse"',
                'stroke-opacity="0"',
                'style="stroke-width:0"',
                'style="opacity:0%"',
                'transform="translate(900)"',
            ],
        ),
        f'<g visibility="hidden">{GHOST}</g>',
        f"""<g opacity="0">{CIRCLE.format('opacity="1"')}</g>""",
        CIRCLE.format('class="a"') + "<style>.a{display:none !important}</style>",
        f"<switch><g/>{GHOST}</switch>",
        '<path d="M0 0H400V300H0z" fill="none" stroke="black" stroke-width="8"/>',
        '<path d=""/><polygon/><circle/><path d="M5 5z" stroke="red"/>',
    ],
    ids=range(16),
)
def test_what_is_never_drawn_is_never_the_track(read, unseen):
    assert is_the_oval(read(unseen + OVAL))


HALF = '<path fill="none" stroke="{}" stroke-width="8" d="M{} 150A150 60 0 0 1 {} 150"/>'


@pytest.mark.parametrize(
    "body",
    [
        f'<symbol id="s">{OVAL}</symbol><use href="#s"/>',
        f'<symbol id="s" viewBox="0 0 400 300">{OVAL}</symbol>'
        '<use href="#s" width="400" height="300"/>',
        f"""<g visibility="hidden">{OVAL.replace("/>", ' visibility="visible"/>')}</g>""",
        '<ellipse cx="12em" cy="9em" rx="10em" ry="4em" fill="none" stroke="red" '
        'stroke-width="2%"/>',
        HALF.format("red", 350, 50) + HALF.format("blue", 50, 350),
        OVAL + OVAL.replace("black", "white").replace('"8"', '"4"'),
        f"<switch><foreignObject requiredExtensions='x'/><g>{OVAL}</g></switch>",
    ],
    ids=["symbol", "scaled", "shown again", "font units", "sectors", "cased", "illustrator"],
)
def test_what_is_drawn_in_a_roundabout_way_is_found(read, body):
    assert is_the_oval(read(body))


def test_illustrators_entities_are_read():
    level = import_with(TRICKY_IMPORTS / "illustrator-entities.svg").level
    assert level.kind == "circuit" and GAME.check(level) == ()


@pytest.mark.parametrize("second", ["black", "red"])
def test_an_outline_in_two_fills_is_one_circuit(tmp_path, second):
    text = (TRICKY_IMPORTS / "outline-in-two-fills.svg").read_text()
    text = text.replace('<path d="M260 40H360', f'<path fill="{second}" d="M260 40H360')
    result = import_with(tmp_path / "a.svg", text)
    assert len(ground(result).interiors) == 1 and GAME.check(result.level) == ()
    assert result.notes == ("The import took 2 shapes as the track's outline.",)


@pytest.mark.parametrize(
    ("rule", "inner", "holes"),
    [
        ("", "M60 60V240H340V60z", 1),
        ("", "M60 60H340V240H60z", 0),
        ('fill-rule="evenodd"', "M60 60H340V240H60z", 1),
    ],
)
def test_the_fill_rule_is_nonzero_unless_it_says_otherwise(read, rule, inner, holes):
    assert len(ground(read(f'<path {rule} d="M40 40H360V260H40z{inner}"/>')).interiors) == holes


def test_pieces_of_one_path_that_overlap_leave_no_gap(read):
    bars = "M40 40H360V55H40zM40 245H360V260H40zM40 40H55V260H40zM345 40H360V260H345z"
    result = read(f'<path d="{bars}"/>')
    assert len(ground(result).interiors) == 1 and GAME.check(result.level) == ()


@pytest.mark.parametrize(
    "header", ["WIDTH 12\nHEIGHT 6", "height: 6\nwidth: 12", "rows=6, cols=12"]
)
def test_a_header_may_give_the_size_in_words(tmp_path, header):
    grid = (TRICKY_IMPORTS / "ascii-width-height-words.txt").read_text().split("\n", 2)[2]
    level = import_with(tmp_path / "a.txt", f"{header}\n{grid}").level
    assert (level.kind, level.starts, level.finishes) == (
        "sprint",
        ((3, 3), (3, 4)),
        ((12, 5), (12, 6)),
    )


@pytest.mark.parametrize("arrow", "><^v")
def test_arrows_are_a_circuits_line(tmp_path, arrow):
    rows = (TRICKY_IMPORTS / "ascii-arrow-line.txt").read_text().replace("b", "@").splitlines()
    if arrow in "^v":
        rows = map("".join, zip(*rows, strict=True))
    level = import_with(tmp_path / "a.txt", "\n".join(rows).replace(">", arrow)).level
    starts = [(9, 6), (9, 7)] if arrow in "><" else [(6, 9), (7, 9)]
    forward = {">": (2, 0), "<": (-2, 0), "^": (0, -2), "v": (0, 2)}[arrow]
    assert (sorted(course_of(level).starts), level.start_line.forward) == (starts, forward)
    assert (level.kind, level.seats, GAME.check(level)) == ("circuit", 2, ())


def test_arrows_at_the_end_of_a_strip_are_a_sprints_finish(tmp_path):
    level = import_with(tmp_path / "a.txt", "########\n#<    a#\n#<    b#\n########\n").level
    assert (level.starts, level.finishes) == (((8, 3), (8, 4)), ((3, 3), (3, 4)))


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.track"])
@pytest.mark.parametrize("between", [" ", ",", ""])
def test_a_grid_of_digits_is_refused_with_the_symbols_that_we_read(tmp_path, name, between):
    text = (TRICKY_IMPORTS / "ascii-digits.txt").read_text().replace(" ", between)
    why = "grid of digits, which have no agreed meaning.* S as a start"
    with pytest.raises(Refused, match="no rows" if (name, between) == ("a.csv", "") else why):
        import_with(tmp_path / name, text)


def test_the_lines_of_a_grid_are_counted_before_they_are_read(tmp_path):
    with pytest.raises(Refused, match="limit of 996"):
        import_with(tmp_path / "a.track", "?\n" + "X \n" * 9000)


def test_a_picture_gets_a_pointer_to_tracing_and_others_each_extension_once(tmp_path):
    with pytest.raises(Refused, match=r"bitmap-ring\.png: .*it can be traced"):
        import_with(TRICKY_IMPORTS / "bitmap-ring.png")
    with pytest.raises(Refused, match="these can: ") as refusal:
        import_with(tmp_path / "a.doc")
    listed = str(refusal.value).partition("these can: ")[2].split(", ")
    assert len(listed) == len(set(listed)) and {".gpx", ".kml", ".map"} <= set(listed)


def test_spaces_beyond_the_walls_of_a_circuit_are_no_track(tmp_path):
    text = (TRICKY_IMPORTS / "ascii-arrow-line.txt").read_text()
    clean = import_with(tmp_path / "a.txt", text).level
    assert import_with(tmp_path / "a.txt", text.replace("\n", "  \n") + "  \n").level == clean


def solid(colour, more):
    return f'<ellipse cx="200" cy="150" rx="{150 + more}" ry="{60 + more}" fill="{colour}"/>'


BOX = '<rect x="30" y="60" width="340" height="180" rx="9" {}/>'


@pytest.mark.parametrize(
    "around",
    [
        BOX.format('fill="none" stroke="grey"'),
        '<path fill-rule="evenodd" d="M30 60H370V240H30zM32 62H368V238H32z"/>',
        '<path fill="green" fill-rule="evenodd" d="M9 150Q200-90 391 150Q200 390 9 150z'
        'M120 150Q200 110 280 150Q200 190 120 150z"/>',
    ],
    ids=["frame", "filled frame", "grounds with a lake"],
)
def test_what_lies_round_a_stroke_is_not_the_track(read, around):
    result = read(around + OVAL)
    assert is_the_oval(result) and "eft out 1 " in result.notes[0]


@pytest.mark.parametrize("lawn", [BOX.format('fill="green"'), solid("green", 45)], ids=range(2))
def test_a_track_may_be_painted_on_a_lawn(read, lawn):
    track = solid("black", 4) + solid("green", -4)
    assert read(lawn + track).level == read(track).level


def test_a_box_that_is_drawn_bold_is_a_track_even_round_a_lake(read):
    box = BOX.format('fill="none" stroke="black" stroke-width="9"')
    assert read(box + solid("blue", 0)).level == read(box).level


def test_filled_sectors_are_joined_across_small_gaps(read):
    left, right = "M197 40H40V260H197V245H55V55H197Z", "M203 40H360V260H203V245H345V55H203Z"
    result = read(f'<path fill="red" d="{left}"/><path fill="blue" d="{right}"/>')
    assert len(ground(result).interiors) == 1
