"""Bare pictures and parks for engines, by the commands and the window; and the manual's script."""

import os
import re
import shutil
import subprocess

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from PySide6.QtGui import QAction, QImage

from model.files.levels import load_level, save_level
from model.files.open import embedded_level
from model.games.park.level import ParkLevel
from model.games.racetrack.level import Label, Polygon, RacetrackLevel
from tests.support.duel_levels import arena
from tests.support.mouse_and_keys import answering_dialogs, press_button, press_keys
from tests.support.park_exports import exported, river_park, shown, walkable
from tests.support.park_levels import box
from tests.support.paths import DOCS, SAMPLES
from tests.support.racetrack_levels import ring
from tests.support.systems import needs_program


@pytest.fixture
def bare(run, tmp_path):
    """A function that exports a bare picture, and returns the image and what --json printed."""

    def bare(level, name="bare.png"):
        save_level(level, tmp_path / "level.gwlevel")
        status, facts, _ = run("export", "level.gwlevel", "-o", name, "--bare", "--json")
        image = QImage(str(tmp_path / name))
        assert status == 0 and (image.width(), image.height()) == (facts["width"], facts["height"])
        return image, facts

    return bare


def changed_box(one, other, facts):
    """Return the left, top, right and bottom, in units, of where two pictures clearly differ."""
    images = [image.convertToFormat(QImage.Format_RGBA8888) for image in (one, other)]
    first, second = (
        np.array(image.constBits(), int).reshape(facts["height"], -1, 4) for image in images
    )
    ys, xs = np.nonzero(np.abs(first - second).max(axis=2) > 12)
    pixels = np.array([(xs.min(), ys.min()), (xs.max() + 1, ys.max() + 1)])
    return (pixels / facts["pixels_per_unit"] + facts["origin"]).ravel()


@pytest.mark.parametrize("name", ["bare.png", "bare.svg"])
def test_a_parks_scale_and_origin_are_exact(bare, name):
    lawn = box("lawn", -13.3, 7.7, 61.9, 44.1)
    plain, facts = bare(ParkLevel(areas=(lawn,)), name)
    for x, y in ((-7, 13), (51, 36)):
        paved, _ = bare(ParkLevel(areas=(lawn, box("paving", x, y, x + 4, y + 3))), name)
        found, pixel = changed_box(plain, paved, facts), 1 / facts["pixels_per_unit"]
        assert (found[:2] + found[2:]) / 2 == pytest.approx((x + 2, y + 1.5), abs=pixel)


def test_a_tracks_scale_and_origin_are_exact(bare):
    sheet = RacetrackLevel(width=97, height=41, ground="paper", shapes=())
    plain, facts = bare(sheet)
    assert facts["origin"] == [0, 0] and facts["width"] == 97 * facts["pixels_per_unit"]
    for x, y in ((3, 4), (90, 35)):
        square = Polygon(((x, y), (x + 2, y), (x + 2, y + 2), (x, y + 2)))
        found = changed_box(plain, bare(replace(sheet, shapes=(square,)))[0], facts)
        assert found == pytest.approx((x, y, x + 2, y + 2), abs=1.6 / facts["pixels_per_unit"])


@pytest.mark.parametrize("top", ["pointy", "flat"])
def test_a_hexagon_is_where_the_axes_say(bare, top):
    plain, facts = bare(replace(arena(), top=top))
    assert np.hypot(*np.transpose(facts["axes"])) == pytest.approx(1)
    for field in ((0, 0), (3, -4)):
        found = changed_box(plain, bare(replace(arena(rocks=[field]), top=top))[0], facts)
        centre, pixel = np.dot(field, facts["axes"]), 1 / facts["pixels_per_unit"]
        assert (found[:2] + found[2:]) / 2 == pytest.approx(centre, abs=1.5 * pixel)


def test_a_bare_picture_has_no_marks_and_no_level(bare, tmp_path):
    marked = replace(ring(), labels=(Label("Hello", 20, 20),))
    assert bare(marked)[0] == bare(replace(ring(), start_line=None, checkpoints=()))[0]
    assert bare(arena(lights=[(1, 1)]))[0] == bare(arena(second=(2, 2)))[0]
    assert embedded_level(tmp_path / "bare.png") is None


def test_bare_is_refused_where_it_makes_no_sense(run, tmp_path):
    status, _, error = run("export", "ring.gwlevel", "-o", "a.pdf", "--bare")
    assert status == 1 and "a.pdf: only a picture can be bare" in error
    status, _, error = run("export", str(SAMPLES / "gilthead.gwlevel"), "-o", "a.png", "--bare")
    assert status == 1 and "only a track, a hex map or a park" in error
    assert run("export", "ring.gwlevel", "-o", "a.png", "--bare", "--player", "1")[0] == 2
    assert not list(tmp_path.glob("a.*"))


def test_the_background_is_rewritten_but_replaces_no_input_and_no_level(run, bare, tmp_path):
    picture = tmp_path / "zoo-ground.png"
    for level in (ParkLevel(), river_park()):
        image, _ = bare(level)
        assert "wrote zoo-ground.png" in run("export", "level.gwlevel", "-o", "zoo.tmx")[1]
        assert QImage(str(picture)) == image
    run("export", "level.gwlevel", "-o", picture.name)
    assert "input too" in run("export", picture.name, "-o", "zoo.tmj")[2]
    assert embedded_level(picture) == river_park()
    shutil.copy(tmp_path / "level.gwlevel", picture)
    assert "it is a level" in run("export", "level.gwlevel", "-o", "zoo.tmj")[2]
    assert load_level(picture) == river_park() and not (tmp_path / "zoo.tmj").exists()


@pytest.mark.parametrize("name", ["zoo.geojson", "zoo.tmx", "zoo.tmj"])
def test_a_park_goes_out_and_comes_back(run, editor, tmp_path, name):
    editor.tabs.add(river_park())
    with answering_dialogs(tmp_path / name):
        press_keys("Ctrl+E")
    with answering_dialogs(tmp_path / name, lambda dialog: press_button(dialog, "Import")):
        press_keys("Ctrl+I")
    assert [each.document.level for each in editor.tabs.editors] == [river_park()] * 2
    assert run("import", name, "-o", "back.gwlevel", "--json")[1]["game"] == "park"
    assert load_level(tmp_path / "back.gwlevel") == river_park()
    assert "--width is not for" in run("import", name, "-o", "back.gwlevel", "--width", "5")[2]


def test_the_window_exports_a_bare_picture_and_tells_its_scale(bare, editor, tmp_path):
    image, facts = bare(arena())
    editor.tabs.add(arena())
    (action,) = (each for each in editor.findChildren(QAction) if "Bare" in each.text())
    with answering_dialogs(tmp_path / "mine.png", "OK") as asked:
        action.trigger()
    assert QImage(str(tmp_path / "mine.png")) == image
    assert f"{facts['pixels_per_unit']} pixels to a step" in asked[1]
    assert "corner is at ({}, {})".format(*facts["origin"]) in asked[1]
    editor.tabs.add(load_level(SAMPLES / "gilthead.gwlevel"))
    with answering_dialogs("OK") as asked:
        action.trigger()
    assert asked == ["Only a track, a hex map or a park has a bare picture."]


def walk_in_godot(level, folder):
    """Run the manual's script as the manual says, and return the finished process."""
    page = (DOCS / "engines.md").read_text("utf-8")
    (folder / "walk.gd").write_text(re.search(r"(?s)```gdscript\n(.*?)```", page)[1], "utf-8")
    exported(level, folder / "park.tmj")
    command = re.search(r"(?m)^godot3-server .*", page)[0].split()
    env = os.environ | {"HOME": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=60)


needs_godot = needs_program("godot3-server")


@needs_godot
@pytest.mark.parametrize("walking", ["paths", "anywhere"])
def test_the_manuals_script_walks_a_visitor_in_godot(qapp, tmp_path, walking):
    level = replace(river_park(), walking=walking)
    done = walk_in_godot(level, tmp_path)
    assert done.returncode == 0 and "SCRIPT ERROR" not in done.stderr
    trail, reached = [level.entrances[0]], []
    for word, _, rest in (line.partition(" ") for line in done.stdout.splitlines()):
        if word == "at":
            trail.append(tuple(map(float, rest.split())))
        elif word == "reached":
            reached.append((rest, pytest.approx(trail[-1], abs=0.01)))
    stops = [(target.name, target.at) for target in level.targets]
    assert reached == [*stops, ("the exit", level.exits[0])]
    assert walkable(level).buffer(0.005).covers(shapely.LineString(trail))
    on_paving = shapely.dwithin(shown(level, "paving"), shapely.points(trail), 0.005).mean()
    assert (on_paving > 0.75) == (walking == "paths")


@needs_godot
def test_the_script_says_when_there_is_no_way(qapp, tmp_path):
    done = walk_in_godot(replace(river_park(), walking="anywhere", exits=((46, 20),)), tmp_path)
    assert done.returncode == 1 and "there is no way to the exit" in done.stderr
