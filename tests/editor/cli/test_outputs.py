"""No output replaces an input, another output, or a file of ours of another kind."""

import json
import shutil

import pytest

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.files.levels import load_level
from model.files.matches import load_match, save_match
from model.lab.study import Study
from tests.support.mouse_and_keys import answering_dialogs, press_keys
from tests.support.paths import SAMPLES
from tests.support.racetrack_levels import csv_text, egg_shaped_rows, ring
from tests.support.systems import CAN_MAKE_LINKS, needs_links

PLAYTEST = "playtest ring.gwlevel --games 2"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "home" not in path.parts)
    return {path: path.read_bytes() for path in files}


@pytest.fixture
def files(run, tmp_path):
    for name in ("mine.gwlevel", "mine.json", "mine.png"):
        shutil.copy(SAMPLES / "park.gwlevel", tmp_path / name)
    shutil.copy(SAMPLES / "five.gwpack", tmp_path)
    shutil.copy(SAMPLES / "lines.txt", tmp_path)
    (tmp_path / "damaged.gwlevel").write_text('{"format": 1, "game": "park", "title": "Cut')
    (tmp_path / "egg.csv").write_text(csv_text(egg_shaped_rows()))
    if CAN_MAKE_LINKS:
        (tmp_path / "link.csv").symlink_to("damaged.gwlevel")
    for folder, bot in (("bots", "casual"), ("people", None)):
        (tmp_path / folder).mkdir()
        match = Match(game_of(ring()), ring(), [default_seat(0, bot)], 0)
        save_match(match, tmp_path / folder / "game-00001.gwmatch")
    save_match(match, tmp_path / "match.json")


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("host people/game-00001.gwmatch --record mine.gwlevel", "mine.gwlevel: it is a level"),
        ("host ring.gwlevel --record five.gwpack", "five.gwpack: it is a pack"),
        (f"{PLAYTEST} --csv mine.gwlevel", "it is a level, and is not replaced with a table"),
        (f"{PLAYTEST} --report mine.json", "mine.json: it is a level"),
        (f"{PLAYTEST} --csv damaged.gwlevel", "damaged.gwlevel: it is a level"),
        pytest.param(f"{PLAYTEST} --csv link.csv", "link.csv: it is a level", marks=needs_links),
        (f"{PLAYTEST} --csv lines.txt", "lines.txt: it is a level as a line"),
        (f"{PLAYTEST} --report egg.csv", "egg.csv: it is a table"),
        (f"{PLAYTEST} --csv x --report bots/../x", "x: it is named for two outputs"),
        (f"{PLAYTEST} --csv x --records x", "x: the run's records go there"),
        (f"{PLAYTEST} --csv bots/game-00002.gwmatch --records bots", "records go there"),
        (f"{PLAYTEST} --records people", "game-00001.gwmatch: people played"),
        ("playtest bots/game-00001.gwmatch --records bots", "gwmatch: it is the input too"),
        (f"{PLAYTEST} --baseline bots/game-00001.gwmatch --records bots", "it is the input too"),
        ("import egg.csv -o match.json", "match.json: it is a match"),
        ("export ring.gwlevel -o mine.png", "mine.png: it is a level"),
    ],
)
@pytest.mark.usefixtures("files")
def test_it_is_refused_before_any_game_and_nothing_changes(
    run, tmp_path, monkeypatch, command, told
):
    monkeypatch.setattr(Study, "play", lambda *_: pytest.fail("games were played"))
    monkeypatch.setattr("editor.cli.network.Host", lambda *_: pytest.fail("a host was started"))
    before = contents(tmp_path)
    status, _, err = run(*command.split())
    assert status == 1 and told in err
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "command",
    [
        f"{PLAYTEST} --csv a.html --report b.csv --records games",
        "import egg.csv -o mine.json",
        *(f"export ring.gwlevel -o a.{end}" for end in ("png", "pdf", "txt", "gwpack", "geojson")),
    ],
)
@pytest.mark.usefixtures("files")
def test_a_file_of_the_same_kind_is_replaced(run, no_workers, command):
    assert [run(*command.split())[0] for _ in range(2)] == [0, 0]


def test_records_hold_one_run_alone(run, no_workers, tmp_path):
    assert run("playtest", "ring.gwlevel", "--games", "3", "--records", "games")[0] == 0
    shutil.copy(tmp_path / "ring.gwlevel", tmp_path / "games")
    status, _, err = run(*PLAYTEST.split(), "--set", "laps=2", "--records", "games")
    assert status == 0 and "replaces the 3 records" in err
    assert [load_match(path).level.laps for path in tmp_path.glob("games/*.gwmatch")] == [2, 2]
    assert load_level(tmp_path / "games" / "ring.gwlevel") == ring()


@pytest.mark.usefixtures("files")
def test_the_editor_keeps_the_rule_too(level_editor, tmp_path):
    (tmp_path / "mine.png").rename(tmp_path / "v1.2.png")
    before = contents(tmp_path)
    with answering_dialogs(tmp_path / "v1.2", "Replace", "OK") as asked:
        press_keys("Ctrl+E")
    assert "v1.2.png: it is a level" in asked[-1] and contents(tmp_path) == before


@pytest.mark.parametrize("output", ["tiles.json", "start.tj", "level.gwlevel"])
def test_a_maps_tilesets_and_templates_are_inputs_too(run, tmp_path, output):
    layers = [
        {"type": "tilelayer", "width": 2, "height": 1, "data": [1, 1]},
        {"type": "objectgroup", "objects": [{"template": "start.tj", "x": 5, "y": 5}]},
    ]
    tilesets = [{"firstgid": 1, "source": "tiles.json"}, {"firstgid": 9, "source": "no\0name"}]
    tiled = {"orientation": "hexagonal", "layers": layers, "tilesets": tilesets}
    for name, content in (("m.tmj", tiled), ("tiles.json", {}), ("start.tj", {"object": {}})):
        (tmp_path / name).write_text(json.dumps(content))
    before = contents(tmp_path)
    status, _, err = run("import", "m.tmj", "-o", output)
    assert (status, "it is the input too" in err) == (
        (0, False) if "level" in output else (1, True)
    )
    assert before.items() <= contents(tmp_path).items()
