"""Export for the Web: the command, the menu and the pack editor; and opening a page again."""

from functools import partial

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog

from editor.exchange.pack_editor import PackEditor
from model.files.levels import save_level
from model.files.packs import load_pack
from model.games.racetrack.solver import search
from tests.support.mouse_and_keys import answering_dialogs, click, drop_file, press_keys
from tests.support.packs import COVER, encoded_pack, one_level_per_game
from tests.support.racetrack_levels import ring
from tests.support.web_levels import ARENA, LANE

PARK = one_level_per_game()[2]
answering = partial(answering_dialogs, ignoring=(QProgressDialog, PackEditor))


@pytest.fixture
def opened(monkeypatch):
    """The files that were handed to the browser."""
    paths = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: paths.append(url.toLocalFile()))
    return paths


def test_the_command_names_what_is_left_out_and_the_page_carries_it_all(run, tmp_path):
    (tmp_path / "mixed.gwpack").write_bytes(encoded_pack([LANE, PARK, ARENA]))
    status, out, _ = run("export", "mixed.gwpack", "-o", "a.html", "--json")
    assert (status, out) == (0, {"path": "a.html", "left_out": [PARK.title], "warnings": []})
    assert f"cannot play “{PARK.title}” (Park)" in run("export", "a.html", "-o", "b.HTM")[1]
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.HTM").read_bytes()
    pack = load_pack(tmp_path / "a.html")
    assert (pack.info, pack.levels) == (COVER, (LANE, PARK, ARENA))
    assert run("check", "a.html")[0] == 0


def test_a_page_of_one_level_takes_its_title_and_only_its_games_script(run, tmp_path):
    assert run("export", "ring.gwlevel", "-o", "ring.html")[0] == 0
    page = (tmp_path / "ring.html").read_text(encoding="utf-8")
    assert "<title>Ring</title>" in page and "knockout" not in page


def test_a_track_without_par_is_exported_with_a_warning(run, tmp_path, monkeypatch):
    monkeypatch.setattr(search, "MAX_STATES", 100)
    save_level(ring(title="Vast", round_limit=987), tmp_path / "vast.gwlevel")
    status, out, _ = run("export", "vast.gwlevel", "-o", "vast.html")
    assert status == 0 and "warning: no par was found for “Vast”" in out


@pytest.mark.parametrize(
    ("level", "reason"),
    [
        (PARK, "a page plays only Racetrack and Reign of Darkness, and not Park"),
        (ring(start_line=None), "start line"),
    ],
)
def test_what_cannot_be_played_is_refused_and_nothing_is_written(run, tmp_path, level, reason):
    save_level(level, tmp_path / "bad.gwlevel")
    status, _, error = run("export", "bad.gwlevel", "-o", "bad.html")
    assert status == 1 and "bad.html" in error and reason in error
    assert not (tmp_path / "bad.html").exists()


def test_another_page_is_neither_read_nor_overwritten_and_a_cut_one_says_so(run, tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html><title>My site</title>")
    assert "holds no levels" in run("check", "index.html")[2]
    assert run("export", "ring.gwlevel", "-o", "index.html")[0] != 0
    assert "My site" in (tmp_path / "index.html").read_text()
    assert [run("export", "ring.gwlevel", "-o", "ring.html")[0] for _ in range(2)] == [0, 0]
    page = (tmp_path / "ring.html").read_bytes()
    (tmp_path / "crlf.html").write_bytes(b"\xef\xbb\xbf" + page.replace(b"\n", b"\r\n"))
    assert load_pack(tmp_path / "crlf.html").levels == (ring(),)
    (tmp_path / "cut.html").write_bytes(page[: page.index(b"gridwright-pack") + 200])
    assert "cut.html: the page was cut short" in run("check", "cut.html")[2]


def test_the_menu_exports_the_level_and_a_drop_opens_it(editor, level_editor, tmp_path, opened):
    path = tmp_path / "loop.html"
    with answering(path):
        press_keys("Alt+F")
        QTest.keyClick(QApplication.activePopupWidget(), "W")
    assert opened == [path.as_posix()]
    drop_file(editor, path)
    assert editor.pack_editor.pack().levels == (level_editor.document.level,)


def test_export_as_game_offers_a_page_when_there_is_no_bundle(editor, tmp_path, opened):
    (tmp_path / "mixed.gwpack").write_bytes(encoded_pack([LANE, PARK]))
    drop_file(editor, tmp_path / "mixed.gwpack")
    window, path = editor.pack_editor, tmp_path / "game.html"
    with answering("Export for the Web", path) as asked:
        click(window.buttons["Export as Game…"])
    assert "one web page" in asked[0] and "bootstrap" not in asked[0]
    assert opened == [path.as_posix()] and PARK.title in window.note.text()
    assert load_pack(path).levels == (LANE, PARK)


def test_a_pack_that_came_as_a_page_stays_a_page(run, editor, tmp_path, home):
    run("export", "ring.gwlevel", "-o", "ring.html")
    drop_file(editor, tmp_path / "ring.html")
    editor.pack_editor.add_levels([more := replace(LANE, title="More")])
    with answering("Export and Play"):
        click(editor.pack_editor.buttons["Play in the Library"])
    assert (tmp_path / "ring.html").read_bytes().startswith(b"<!doctype html>")
    (installed,) = (home / "packs").iterdir()
    assert load_pack(installed).levels == load_pack(tmp_path / "ring.html").levels == (ring(), more)
