"""A level takes format 2 only when it needs to, in files and on the network."""

import json

import msgspec
import pytest
from msgspec.structs import replace

from model.core.level import fingerprint
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.files.level_line import from_line, to_line
from model.files.levels import decode_level, encode_level
from model.files.matches import match_to_json
from model.games.racetrack.level import Gate, Label
from model.net.messages import raw_json
from tests.support.racetrack_levels import lane, patch, ring, with_shapes

FIRST, HOLE = ring().shapes
LOOKS = {
    "ground": ring(ground="snow"),
    "labels": ring(labels=(Label("Pits", 20, 15),)),
    "locked": ring(shapes=(replace(FIRST, locked=True, name="Outside"), HOLE)),
}
RULES = {
    "surface": with_shapes(ring(), patch("oil", 4, 4, 8, 8)),
    "crashes": ring(crashes="stop"),
    "finish_line": ring(finish_line=Gate((1, 1), (2, 2))),
}


def match_of(level):
    return Match(game_of(level), level, [default_seat(0)], 0)


@pytest.mark.parametrize(("key", "level"), (LOOKS | RULES).items(), ids=[*LOOKS, *RULES])
def test_a_new_field_is_written_only_when_it_is_used(key, level):
    assert (
        json.loads(encode_level(level))["format"] == match_to_json(match_of(level))["format"] == 2
    )
    assert decode_level(encode_level(level)) == from_line(to_line(level)) == level
    assert f'"{key}"'.encode() in encode_level(level)
    assert f'"{key}"'.encode() not in encode_level(ring())
    assert (fingerprint(level) == fingerprint(ring())) == (key in LOOKS)


def test_a_view_of_an_old_level_has_only_the_keys_that_format_1_had():
    match = match_of(lane())
    assert match_to_json(match)["format"] == 1
    race = msgspec.json.decode(raw_json(match.view(0)))["race"]
    assert set(race["level"]["shapes"][0]) == {"shape", "corners", "cut"}
    assert not {*LOOKS, *RULES} & race["level"].keys()
    assert (
        " ".join(race["cars"][0])
        == "at velocity passed turns waits excursion finished retired trail"
    )
