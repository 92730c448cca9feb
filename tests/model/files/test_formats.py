import cProfile
import json
import pstats
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import Outcome
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.files.bests import PersonalBest, PersonalBests
from model.files.level_line import to_line
from model.files.levels import decode_level, encode_level, load_level, save_level
from model.files.matches import load_match, save_match
from model.files.shipped import shipped_levels
from tests.support.paths import SAMPLES
from tests.support.racetrack_levels import ring


def changed(sample, tmp_path, **fields):
    content = json.loads((SAMPLES / sample).read_text(encoding="utf-8")) | fields
    (tmp_path / sample).write_text(json.dumps(content))
    return tmp_path / sample


def test_the_level_of_format_1_opens_whole_and_drives_the_same():
    level = load_level(SAMPLES / "racetrack.gwlevel")
    newer = encode_level(level).replace(b'  "order": "fixed",\n', b"")  # which the sample lacks
    assert newer == (SAMPLES / "racetrack.gwlevel").read_bytes()
    assert {type(shape).__name__ for shape in level.shapes} == {"Road", "Polygon", "Ellipse"}
    assert game_of(level).solver.solve(level).turns == 54


def test_the_match_of_format_1_replays_to_its_result():
    match = load_match(SAMPLES / "racetrack.gwmatch")
    assert match.outcome == Outcome(winners=(1,), places=(2, 1, 3), scores=(75, 54, 90))
    kinds = {step.kind for car in match.state.cars for step in car.trail}
    assert kinds >= {"move", "crash", "stray", "wait", "slide", "sent back"}


def test_the_duel_of_format_1_opens_whole_and_replays_to_its_result():
    level, match = load_level(SAMPLES / "duel.gwlevel"), load_match(SAMPLES / "duel.gwmatch")
    assert encode_level(level) == (SAMPLES / "duel.gwlevel").read_bytes()
    assert (level.top, level.damage, level.sight_limit, match.level) == ("flat", "half", 7, level)
    assert match.outcome == Outcome(winners=(1,), places=(2, 1), scores=(0, 5))
    states = match.states(2, len(match.log))
    reports = [player.report for state in states for player in state.players]
    for kind in ("collected", "bounce", "hit"):
        assert any(getattr(report, kind) for report in reports)


def test_the_park_of_format_1_opens_whole_and_its_run_replays_with_every_kind_of_edit():
    level, match = load_level(SAMPLES / "park.gwlevel"), load_match(SAMPLES / "park.gwmatch")
    assert encode_level(level) == (SAMPLES / "park.gwlevel").read_bytes() and match.level == level
    assert len({type(action) for _, action in match.log}) == 6
    assert (match.outcome.scores, match.state.totals.left) == ((701,), 26)


@pytest.mark.parametrize("game", ["corydoras", "gilthead"])
def test_the_puzzles_of_format_1_open_whole_and_replay_to_their_ends(game):
    level, match = load_level(SAMPLES / f"{game}.gwlevel"), load_match(SAMPLES / f"{game}.gwmatch")
    assert encode_level(level) == (SAMPLES / f"{game}.gwlevel").read_bytes()
    assert match.level == level and min(match.outcome.scores) > 0


def test_the_bests_of_format_1_still_belong_to_their_level():
    assert PersonalBests(SAMPLES / "bests.json").get(
        load_level(SAMPLES / "racetrack.gwlevel")
    ) == PersonalBest(70, "Zoë")


@pytest.mark.parametrize("path", shipped_levels(), ids=lambda path: path.stem)
def test_a_level_is_written_the_same_each_time_in_short_lines(path):
    assert encode_level(load_level(path)) == path.read_bytes()
    lines = path.read_text(encoding="utf-8").splitlines()
    assert lines[1].startswith('  "format": ') and lines[2] == f'  "game": "{path.parent.name}",'
    texts = ('  "notes": ', '  "proof": ')  # JSON cannot break a string
    assert max(len(line) for line in lines if not line.startswith(texts)) <= 100


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_level_from_a_windows_editor_reads_the_same(encoding):
    level = ring(title='Zoë’s [{"track"}] \\')
    assert (
        decode_level(encode_level(level).decode().replace("\n", "\r\n").encode(encoding)) == level
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b'{\n"format": 1,\n oops}', "not valid JSON.* on line 3"),
        (b'{"format": 1, "game": "racetrack"', "not valid JSON"),
        (b"[1, 2]", "not a Gridwright level"),
        (b'{"format": 1}', "does not name its `game`"),
        (b'{"format": 1, "game": "racetrack", "width": NaN}', "not valid JSON"),
        (b'{"title": "NaN",\n"width": -Infinity,\n}', "not valid JSON.* on line 2"),
        (b'{"format": 1, "game": "racetrack", "width": 1e999}', "out of range"),
        (b"[" * 100_000, "limit of 64 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_level_is_refused_by_name_and_cause(tmp_path, content, cause):
    (tmp_path / "bad.gwlevel").write_bytes(content)
    with pytest.raises(Refused, match=rf"bad\.gwlevel: .*{cause}"):
        load_level(tmp_path / "bad.gwlevel")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"format": 3, "novelty": 1}, "newer version"),
        ({"format": "1"}, "whole number"),
        ({"format": True}, "whole number"),
        ({"game": ["racetrack"]}, "is not one"),
        ({"game": "chess"}, "'chess' is not one"),
        ({"width": 1001}, r"<= 1000 - at `\$.width`"),
        ({"laps": 0.0}, r">= 1 - at `\$.laps`, which goes from 1 to 20$"),
        ({"laps": False}, r"got `bool` - at `\$.laps`$"),
        ({"laps": 0.5}, r"got `float` - at `\$.laps`$"),
        ({"colour": "red"}, "unknown field `colour`"),
        ({"shapes": [{"shape": "road", "nodes": [[0, 0, 5]]}]}, r"\$.shapes\[0\].nodes"),
        ({"shapes": [{"shape": "polygon", "corners": [[0, 0]] * 10_001}]}, "10,000 points"),
        ({"starts": [[1, 10**30]]}, r"\$.starts\[0\]"),
    ],
)
def test_a_bad_field_is_named(tmp_path, fields, cause):
    with pytest.raises(Refused, match=cause):
        load_level(changed("racetrack.gwlevel", tmp_path, **fields))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"free_nodes": [[1, 1]] * 20_000}, "limit of 10,000 nodes$"),
        ({"free_nodes": [[1, 1]] * 5_000, "arrivals": -1}, r"\$.arrivals`, which goes from"),
    ],
)
def test_a_refusal_does_not_walk_through_all_of_a_large_file(tmp_path, fields, cause):
    path, profile = changed("park.gwlevel", tmp_path, **fields), cProfile.Profile()
    with pytest.raises(Refused, match=cause):
        profile.runcall(load_level, path)
    calls = pstats.Stats(profile).stats.items()
    assert sum(counts[1] for (file, *_), counts in calls if file.endswith("json_io.py")) < 100


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"format": 3}, "newer version"),
        ({"rules": 2}, "newer version"),
        ({"check": "0"}, "do not lead to the state"),
        ({"actions": [[0, [0, 0]]]}, "action 1 cannot be played: .* not a free start point"),
        ({"actions": [[5, [0, 0]]]}, "action 1 cannot be played: it is the turn of seat 1"),
        ({"actions": [[0, "fly"]]}, "action 1 cannot be played"),
        ({"seats": []}, "1 to 8 seats"),
    ],
)
def test_a_match_that_was_tampered_with_is_refused(tmp_path, fields, cause):
    with pytest.raises(Refused, match=rf"racetrack\.gwmatch: .*{cause}"):
        load_match(changed("racetrack.gwmatch", tmp_path, **fields))


def test_a_match_and_a_level_are_told_apart():
    with pytest.raises(Refused, match="it is a match, not a level"):
        load_level(SAMPLES / "racetrack.gwmatch")
    with pytest.raises(Refused, match="it is not a match"):
        load_match(SAMPLES / "racetrack.gwlevel")


def test_a_best_is_beaten_only_by_a_better_and_outlives_a_new_title(tmp_path):
    bests = PersonalBests(tmp_path / "bests.json")
    offers = [bests.save_if_better(ring(), PersonalBest(turns, "A")) for turns in (30, 31, 30, 29)]
    assert offers == [True, False, False, True]
    assert bests.get(ring(title="Renamed")) == PersonalBest(29, "A")
    assert bests.get(ring(laps=2)) is None


def test_a_best_belongs_to_the_level_however_its_numbers_were_spelt(tmp_path):
    bests = PersonalBests(tmp_path / "bests.json")
    bests.save_if_better(ring(), PersonalBest(30, "A"))
    assert bests.get(decode_level(encode_level(ring()))) == PersonalBest(30, "A")


def test_unreadable_bests_are_never_overwritten(tmp_path):
    path = Path(shutil.copy(changed("bests.json", tmp_path, format=2), tmp_path / "newer.json"))
    before = path.read_bytes()
    with pytest.raises(Refused, match="newer version"):
        PersonalBests(path).save_if_better(replace(ring(), laps=3), PersonalBest(1, "A"))
    assert path.read_bytes() == before


STRAY = '{"format": 1, "game": "corydoras",\n"title": "Nürburg – Café", "author": "Ren'


@pytest.mark.parametrize(("mark", "byte"), [(b"", 0xE9), (b"\xef\xbb\xbf", 0xE9), (b"", 0x81)])
def test_one_stray_byte_is_refused_with_its_place(mark, byte):
    with pytest.raises(Refused, match=f"the byte 0x{byte:X} on line 2, column 42 is not UTF-8"):
        decode_level(mark + STRAY.encode() + bytes([byte]) + b'"}')


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.gw[lm]*")), ids=lambda path: path.name)
def test_whole_numbers_may_be_written_with_a_decimal_point(tmp_path, path):
    content = json.loads(path.read_text(encoding="utf-8"), parse_int=float)
    (copy := tmp_path / path.name).write_text(json.dumps(content))
    if path.suffix == ".gwlevel":
        assert encode_level(load_level(copy)) == encode_level(load_level(path))
    else:
        assert repr(load_match(copy).log) == repr(load_match(path).log)


def test_a_fraction_is_still_no_whole_number(tmp_path):
    with pytest.raises(Refused, match=r"got `float` - at `\$.height`"):
        load_level(changed("racetrack.gwlevel", tmp_path, width=56.0, height=56.5))


@pytest.mark.parametrize(
    "fields",
    [{"laps": 0}, {"laps": True}, {"title": "\ud800"}, {"checkpoints": (None,)}, {"kind": "lap"}],
    ids=lambda fields: ascii(fields),
)
def test_a_level_that_would_not_load_is_not_saved(tmp_path, fields):
    save_level(ring(), path := tmp_path / "mine.gwlevel")
    with pytest.raises(Refused, match=r"mine\.gwlevel: "):
        save_level(replace(ring(), **fields), path)
    assert load_level(path) == ring()
    with pytest.raises(Refused):
        to_line(replace(ring(), **fields))


def test_a_match_whose_level_would_not_load_is_not_saved(tmp_path):
    match = Match(game_of(ring()), ring(title="x" * 201), [default_seat(0)], 0)
    with pytest.raises(Refused, match=r"m\.gwmatch: "):
        save_match(match, tmp_path / "m.gwmatch")
    assert not (tmp_path / "m.gwmatch").exists()
