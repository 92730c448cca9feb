"""Exported pictures: that they are true, and that a failure or Ctrl+C leaves none."""

import os
import signal
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from model.files.levels import save_level
from model.games.gilthead.level import GiltheadLevel
from play.graphics.image_export import make_scene, to_png, to_svg
from play.ui.theme import LIGHT
from tests.support.duel_levels import random_map
from tests.support.fork_server import run_forked, run_fresh
from tests.support.packs import one_level_per_game
from tests.support.park_levels import small_park
from tests.support.paths import ROOT
from tests.support.racetrack_levels import ring
from tests.support.systems import not_on_windows

SVG = "{http://www.w3.org/2000/svg}"
EACH_GAME = pytest.mark.parametrize("level", one_level_per_game(), ids=lambda level: level.game)


def in_a_process(code, folder, *arguments, run=run_forked):
    """Qt has not been started there, and a crash does not take the tests with it."""
    return run(code, *arguments, cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)})


def painted(size, paint):
    """Red, green and blue on white."""
    image = QImage(size, QImage.Format.Format_RGBX8888)
    image.fill("white")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(size.height(), size.width(), 4)
    return pixels[..., :3].astype(int)


def png_and_svg(level):
    png = QImage.fromData(to_png(level))
    svg = QSvgRenderer(QByteArray(to_svg(level)))
    return painted(png.size(), lambda p: p.drawImage(0, 0, png)), painted(png.size(), svg.render)


@pytest.mark.parametrize(
    "call",
    [
        "pack_thumbnail(level)",
        "create_cover_scene(level, LIGHT)",
        "read_image(svg)",
    ],
)
def test_painting_starts_qt_if_nothing_has(tmp_path, call):
    (tmp_path / "a.svg").write_text(f'<svg xmlns="{SVG[1:-1]}"><text y="9">Words</text></svg>')
    code = "from play.graphics.image_export import *; from tests.support.duel_levels import arena\n"
    done = in_a_process(f"{code}level, svg = arena(), Path('a.svg')\n{call}", tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


# Runs a command with something done in the first call of a method that Qt's painting calls.
MEDDLING = """
import pkgutil, signal, sys
from editor.cli.main import main
owner, method, deed, *arguments = sys.argv[1:]
owner, calls = pkgutil.resolve_name(owner), []
usual = getattr(owner, method)
def meddling(*given):
    calls.append(1)
    if len(calls) == 1:
        exec(deed)
    return usual(*given)
setattr(owner, method, meddling)
try:
    sys.exit(main(arguments))
finally:
    print(len(calls))
"""
GRASS, BARS = (
    ("play.games.racetrack.ground:GroundLayer", "draw"),
    ("pyqtgraph:BarGraphItem", "paint"),
)
REPORT = "playtest in.gwlevel --games 1 --report out.html"
OUTPUTS = {
    **{end: (*GRASS, f"export in.gwlevel -o out.{end}") for end in ("pdf", "png", "svg", "gwpack")},
    "report": (*GRASS, REPORT),
    "chart": (*BARS, REPORT),
}


def meddled_with(folder, output, deed, run=run_forked):
    save_level(ring(width=120), folder / "in.gwlevel")
    owner, method, command = OUTPUTS[output]
    done = in_a_process(MEDDLING, folder, owner, method, deed, *command.split(), run=run)
    assert [path.name for path in folder.iterdir() if path.is_file()] == ["in.gwlevel"]
    assert done.stdout.split() == ["1"], "nothing more is painted"
    return done


@not_on_windows("a way to send Ctrl+C to one process")
@pytest.mark.parametrize("output", OUTPUTS)
def test_ctrl_c_in_mid_painting_stops_quietly_and_leaves_no_file(tmp_path, output):
    listening = "signal.raise_signal(signal.SIGINT)"
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a child inherits ignoring
    try:
        done = meddled_with(tmp_path, output, listening, run=run_fresh)
    finally:
        signal.signal(signal.SIGINT, before)
    assert (done.returncode, done.stderr) == (130, "")


@pytest.mark.parametrize("output", ["pdf", "png", "chart"])
def test_an_error_in_an_item_fails_the_export(tmp_path, output):
    done = meddled_with(tmp_path, output, "1 / 0")
    assert done.returncode == 1 and "ZeroDivisionError" in done.stderr


def test_after_a_failure_the_next_picture_is_whole(qapp, monkeypatch):
    whole, hooks = to_png(ring()), (sys.excepthook, signal.getsignal(signal.SIGINT))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("play.games.racetrack.scene._MarkingsLayer.draw", lambda *given: 1 / 0)
        to_png(ring())
    assert to_png(ring()) == whole and hooks == (sys.excepthook, signal.getsignal(signal.SIGINT))


@EACH_GAME
def test_a_png_shows_no_seams_between_its_strips(qapp, level):
    png, scene = QImage.fromData(to_png(level)), make_scene(level, LIGHT)
    target = QRectF(png.rect())
    ignore = Qt.AspectRatioMode.IgnoreAspectRatio
    at_once = painted(png.size(), lambda p: scene.render(p, target, scene.extent(), ignore))
    wrong = abs(painted(png.size(), lambda p: p.drawImage(0, 0, png)) - at_once).max(axis=2) > 12
    assert wrong.mean(axis=0).max() < 0.02


@pytest.mark.parametrize(
    "level",
    [*one_level_per_game()[1:], GiltheadLevel(fish=50, cedar=50)],
    ids=lambda level: level.game,
)
def test_an_svg_has_no_dark_lines_that_the_png_lacks(qapp, monkeypatch, level):
    monkeypatch.setattr(QPainter, "drawText", lambda *_: None)  # systems space letters differently
    png, svg = png_and_svg(level)
    assert ((png - svg).max(axis=2) > 90).mean() < 0.001


def test_a_lawn_has_its_stripes_in_an_svg(qapp):
    png, svg = (each[500:520, 500:1000] for each in png_and_svg(small_park(targets=(), free=())))
    assert np.ptp(png[..., 1]) >= 9 and (abs(png - svg).max(axis=2) > 3).mean() < 0.1


def test_a_large_map_is_as_sharp_in_an_svg_as_in_a_png(qapp):
    assert b"<image" not in to_svg(random_map(160))
    assert b"image-rendering:pixelated" in to_svg(random_map(300))


@EACH_GAME
def test_a_browser_shows_an_svg_at_the_size_of_the_png_in_a_font_that_it_knows(qapp, level):
    root, png = ElementTree.fromstring(to_svg(level)), QImage.fromData(to_png(level))
    pixels = [float(root.get(side).removesuffix("mm")) / 25.4 * 96 for side in ("width", "height")]
    assert pixels == pytest.approx([png.width(), png.height()], abs=0.1)
    fonts = {each.get("font-family") for each in root.iter()} - {None}
    assert fonts and all(font.endswith(", sans-serif") for font in fonts)


def test_a_name_in_an_svg_stays_text_and_is_centred_in_any_font(qapp):
    name, level = '<a> & stroke="#000000"', small_park()
    level = replace(level, title=name, targets=(replace(level.targets[0], name=name[:9] + '"'),))
    root = ElementTree.fromstring(to_svg(level))
    labels = {each.text: each for each in root.iter(f"{SVG}text")}
    assert root.findtext(f"{SVG}title") == name and set(labels) == {"1", name[:9] + '"'}
    for label in labels.values():
        assert (label.get("font-size"), label.get("font-weight")) == ("20", "700")
        assert label.get("text-anchor") == "middle" and abs(float(label.get("x"))) < 1
