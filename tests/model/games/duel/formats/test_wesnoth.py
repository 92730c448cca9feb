import pytest

from model.core.errors import Refused
from model.files.import_registry import import_file, require_importer
from model.games.duel.hexes import distance
from tests.support.duel_levels import field_contents, fields_with
from tests.support.paths import TRICKY_IMPORTS


def bordered(*rows):
    edge = ", ".join(["Wo"] * (rows[0].count(",") + 3))
    return "\n".join([edge, *(f"Wo, {row}, Wo" for row in rows), edge]) + "\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **choices):
        path = tmp_path / "a.map"
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return import_file(path, require_importer(path).options(**choices))

    return read


def in_a_row(imported):
    """The fields of a map of one row, from left to right."""
    return "".join(kind for _, kind in sorted(field_contents(imported.level).items()))


def test_a_map_comes_in_flat_topped_with_two_starts_and_without_its_border(read):
    level = read((TRICKY_IMPORTS / "hexes.map").read_text()).level
    columns = {-1: "1..", 0: ".#.", 1: "..2"}
    tops = {-1: -1, 0: -1, 1: -2}
    wanted = {(q, tops[q] + n): kind for q in columns for n, kind in enumerate(columns[q])}
    assert level.top == "flat" and field_contents(level) == wanted


@pytest.mark.parametrize(
    ("rows", "apart"),
    [(("Gg, 1 Kh, Gg", "2 Kh, Gg, Gg"), 1), (("1 Kh, Gg, Gg", "Gg, 2 Kh, Gg"), 2)],
)
def test_even_columns_lie_lower_so_that_2_1_touches_1_2(read, rows, apart):
    for text in (bordered(*rows), "border_size=0\nusage=mask\n\n" + "\n".join(rows)):
        assert distance(*read(text).level.grid.starts) == apart


PLAIN = bordered("1 Kh, Gg^Fp, Xu", "Ww^Bw\\, Mm^Xm, 2 Ke")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("border_size=1\nusage=map\n\n" + PLAIN.replace(",", "      ,"), "utf-8"),
        (("usage=map\nborder_size=1\n\n" + PLAIN).replace("\n", "\r\n"), "utf-8-sig"),
        ("\n\n" + PLAIN.replace(", ", ",").replace("\n", "\n\n").rstrip(), "utf-16"),
    ],
)
def test_old_headers_padding_and_line_ends_change_nothing(read, text, encoding):
    assert read(text, encoding) == read(PLAIN)


def test_only_impassable_terrain_blocks_unless_the_user_says_otherwise(read):
    text = bordered(
        "Xu, Xos, Mm^Xm, Gg^Xo, Rr^Pw|, Rr^Pw|o, Mm, Gs^Fp, Qxu, Ql^Bs/, Wo, Zz, _off^_usr, Gg^_fme"
    )
    imported = read(text)
    assert in_a_row(imported) == "#####......."
    assert imported.notes[1:4] == (
        "Wesnoth's impassable terrain became obstacles: Xu, Xos, Mm^Xm, Gg^Xo and 1 more.",
        "Terrain that is no part of the map in Wesnoth was left out: _off^_usr and Gg^_fme.",
        "Terrain that stops only walkers, such as chasms, became ground: Qxu and Wo.",
    )
    chosen = read(text, obstacles="Q*,Mm", ground="X*, Ql^Bs/", lights="*^F*", off_map="Zz")
    assert in_a_row(chosen) == "..###.#*#.."


def test_patterns_that_disagree_are_refused(read):
    with pytest.raises(Refused, match=r"a.map: tile Ww\^Vm is in both --obstacles and --lights"):
        read(bordered("Ww^Vm, Gg"), obstacles="W*", lights="*^V*")


def test_further_sides_and_named_locations_are_reported_and_can_be_chosen(read):
    text = bordered("3 Kh, 2 Kh, lake Ww, 1 home Kh, Gg")
    imported = read(text)
    assert in_a_row(imported) == ".2.1."
    assert imported.notes[2:6] == (
        "Start 1 is side 1 at (4, 1).",
        "Start 2 is side 2 at (2, 1).",
        "1 surplus start for a game of two was passed over: side 3 at (1, 1).",
        "2 locations without a meaning were passed over: “lake” at (3, 1) and “home” at (4, 1).",
    )
    assert imported.source[0].points[0] == min(field_contents(imported.level))
    assert in_a_row(read(text, start2="side3", lights="at:lake")) == "2.*1."
    assert in_a_row(read(text, start1="Gg", obstacles="Kh")) == "#2.#1"


def test_a_start_in_the_border_is_reported(read):
    imported = read("1 Kh, Gg, Gg\nGg, 2 Kh, Gg\nGg, Gg, Gg")
    assert "1 start off the map was passed over: side 1 at (0, 0)." in imported.notes
    assert in_a_row(imported) == "2"


def test_terrains_have_names_and_colours(read, tmp_path):
    read(bordered("Gs^Fp, Gs^Fp, 1 Kh, Mm^Xm, Wwf, Yy"))
    found = require_importer(tmp_path / "a.map").tile_mapping.read_tiles(tmp_path / "a.map")
    assert [(s.name, s.cell_count, s.default_meaning.title, len(s.colours)) for s in found] == [
        ("Start of side 1", 1, "Start 1", 2),
        ("Custom terrain, Yy", 1, "Ground", 1),
        ("Ford, Wwf", 1, "Ground", 1),
        ("Grass with forest, Gs^Fp", 2, "Ground", 2),
        ("Impassable mountains, Mm^Xm", 1, "Obstacle", 2),
        ("Keep, Kh", 1, "Ground", 1),
    ]


def test_the_largest_map_is_read(read):
    assert len(fields_with(read(bordered(*[",".join(["Gg"] * 512)] * 512)).level, ".")) == 512**2


OTHER = "it is not a Battle for Wesnoth map"
REFUSED = {
    "quake": ('// Game: Quake\n{\n"classname" "worldspawn"\n}', OTHER),
    "pathfinding": ("type octile\nheight 2\nwidth 2\nmap\n..\n@@\n", OTHER),
    "source map": ('{"version":3,"sources":["a.js"],"mappings":"AAAA,CAAC"}', OTHER),
    "numbers": ("1,2,3\n4,5,6\n7,8,9\n", OTHER),
    "header alone": ("border_size=1\nusage=map\n", OTHER),
    "binary": (b"\x07\0\0\0\x81\xff" * 9, ""),
    "ragged": ("usage=map\r\n\r\nGg, Gg, Gg\r\nGg, Gg\r\n", "line 4 should have 3 .* but has 2"),
    "typo": (bordered("Gg, grass"), "line 2 has 'grass' in place of a terrain code"),
    "gap": (bordered("Gg, , Gg"), "line 2 has '' in place"),
    "all border": ("Gg, Gg\nGg, Gg\n", "it has no hexes inside its border"),
    "thick border": ("border_size=2\n\n" + PLAIN, "its border_size must be 0 or 1"),
    "wide": (bordered(",".join(["Gg"] * 513)), "the map is larger than the limit of 512"),
    "tall": (bordered(*["Gg"] * 513), "the map is larger than the limit of 512"),
    "names": (bordered(*[",".join(["a b Gg"] * 100)] * 51), "it has more than the limit of 10,000"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(read, case):
    text, cause = REFUSED[case]
    with pytest.raises(Refused, match=f"a.map: {cause}"):
        read(text)
