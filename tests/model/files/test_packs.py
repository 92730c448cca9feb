import io
import json
import textwrap
import zipfile
import zlib
from base64 import b64encode

import jsonschema
import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.files import level_line
from model.files.levels import level_to_json, load_level
from model.files.packs import decode_pack, load_pack, validate_and_analyse
from model.files.schema import level_schema
from model.files.shipped import shipped_levels
from model.games.racetrack.level import RacetrackLevel
from tests.support.packs import COVER, encoded_pack, one_level_per_game
from tests.support.paths import ROOT, SAMPLES

LEVEL = replace(one_level_per_game()[0], title="a/b <i>名</i>")
LINE = level_line.to_line(LEVEL)


def repacked(changes, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(encoded_pack([LEVEL]))) as old:
        files = {name: old.read(name) for name in old.namelist()} | changes
    with zipfile.ZipFile(buffer, "w", method) as new:
        for name, data in files.items():
            new.writestr(name, data if isinstance(data, bytes) else json.dumps(data))
    return buffer.getvalue()


def test_a_pack_keeps_its_levels_and_words_and_a_copy_its_credit():
    pack = decode_pack(encoded_pack([*one_level_per_game(), replace(LEVEL, author="")]))
    assert (pack.info, list(pack.levels[:5])) == (COVER, one_level_per_game())
    copy = pack.level_with_credit(5)
    assert copy.author == "Zoë" and copy.notes.endswith("& co” by Zoë. Licence: CC BY 4.0")
    assert pack.level_with_credit(0).author == "Gridwright"
    assert decode_pack(encoded_pack([copy])).level_with_credit(0) == copy


def test_a_level_with_an_error_stays_out():
    with pytest.raises(Refused, match="level 2, “Untitled”, cannot be exported: There is no"):
        validate_and_analyse([LEVEL, RacetrackLevel()])


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"../x": b""}, "leads out"),
        ({"/etc/x": b""}, "leads out"),
        ({"a\\..\\..\\x": b""}, "leads out"),
        ({"C:/x": b""}, "leads out"),
        ({"big": bytes(33 * 2**20)}, "limit of 32 MB"),
        (dict.fromkeys(map(str, range(2001)), b""), "limit of 2,000 files"),
        ({"pack.json": {"format": 2}}, "newer version"),
        ({"pack.json": {"format": 1, "levels": [{"file": "../../x"}]}}, "has no file"),
        ({"pack.json": {"format": 1, "levels": []}}, "length >= 1"),
        ({"levels/001.gwlevel": b"{"}, "level 1: it is not valid JSON"),
    ],
)
def test_a_strangers_pack_is_refused_with_the_cause(changes, why):
    with pytest.raises(Refused, match=why):
        decode_pack(repacked(changes))


def test_a_pack_cannot_get_round_the_limit_on_unpacking():
    padded = json.dumps(level_to_json(LEVEL)).encode() + b" " * 2**20
    index = {"format": 1, "levels": [{"file": "x"}] * 40}
    with pytest.raises(Refused, match="limit of 32 MB"):
        decode_pack(repacked({"pack.json": index, "x": padded}))
    with pytest.raises(Refused, match="another way than deflate"):
        decode_pack(repacked({}, zipfile.ZIP_BZIP2))
    with pytest.raises(Refused, match="damaged"):
        decode_pack(encoded_pack([LEVEL])[:-30])


@pytest.mark.parametrize(
    "sent",
    [
        f"Try this: `{LINE}` and tell me. Bye",
        "\r\n".join(f"> {row}" for row in textwrap.wrap(LINE, 3)),
        "-\n".join(textwrap.wrap(LINE, 70)),
        "=\n".join(textwrap.wrap(LINE, 75)),
        "\u200b".join(LINE),
        "<wbr>".join(textwrap.wrap(LINE, 20)),
    ],
    ids=range(6),
)
def test_a_line_is_mended(sent):
    assert level_line.from_line(sent) == LEVEL


BOMB = b64encode(zlib.compress(bytes(40 * 2**20))).decode().rstrip("=")


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        (LINE[:-9], "cut short"),
        (LINE[9:], "start is missing"),
        (f"{LINE[:50]}{LINE[52:]} and some more words", "lost or changed"),
        (LINE.replace("gw1", "gw2", 1), "newer version"),
        (f"gw1.{len(BOMB)}.{BOMB}", "limit of 32 MB"),
    ],
    ids=range(5),
)
def test_a_line_is_refused(sent, why):
    with pytest.raises(Refused, match=why):
        level_line.from_line(sent)


def test_the_pack_and_the_lines_of_format_1_open_whole():
    levels = {level.game: level for level in map(load_level, SAMPLES.glob("*.gwlevel"))}
    sent = map(level_line.from_line, (SAMPLES / "lines.txt").read_text().splitlines())
    assert {level.game: level for level in sent} == levels and len(levels) == 5
    assert {level.game: level for level in load_pack(SAMPLES / "five.gwpack").levels} == levels


def test_the_published_schema_is_current_and_agrees_with_the_reader():
    schema = json.loads((ROOT / "docs" / "gwlevel.schema.json").read_text("utf-8"))
    assert schema == level_schema(), "gridwright schema > docs/gwlevel.schema.json"
    jsonschema.Draft202012Validator.check_schema(schema)
    valid = jsonschema.Draft202012Validator(schema).is_valid
    files = [json.loads(path.read_text("utf-8")) for path in shipped_levels()]
    assert all(map(valid, files)) and "\\\\Z" not in json.dumps(schema)
    assert not any(valid(files[0] | bad) for bad in ({"laps": 0}, {"game": "duel"}, {"x": 1}))
