import zipfile

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from model.files.levels import save_level
from model.files.open import open_level
from model.files.packs import load_pack
from model.files.shipped import shipped_levels
from tests.support.mouse_and_keys import (
    SOLVER_TIMEOUT_MS,
    Mouse,
    answering_dialogs,
    click,
    click_row,
    drop_file,
    press_keys,
    type_into,
)
from tests.support.packs import COVER, encoded_pack, one_level_per_game
from tests.support.racetrack_levels import ring

FIRST = [str(path) for path in shipped_levels() if path.name.startswith("01")]


def test_the_same_levels_give_the_same_bytes_with_thumbnails_and_pars(run, tmp_path):
    for name in ("a.gwpack", "b.gwpack"):
        assert run("export", *FIRST, "-o", name, "--title", COVER.title, "--licence", "CC0")[0] == 0
    assert (tmp_path / "a.gwpack").read_bytes() == (tmp_path / "b.gwpack").read_bytes()
    pack = load_pack(tmp_path / "a.gwpack")
    assert pack.claimed_pars == (run("solve", FIRST[0], "--json")[1]["turns"], *[None] * 4)
    with zipfile.ZipFile(tmp_path / "a.gwpack") as archive:
        assert QImage.fromData(archive.read("thumbnails/005.png")).width() == 432
    assert run("check", "a.gwpack", "--json")[:2] == (0, {"game": None, "problems": []})
    run("export", "a.gwpack", "--level", "3", "-o", "third.gwlevel")
    assert open_level(tmp_path / "third.gwlevel") == pack.level_with_credit(2)


def test_a_stored_par_is_not_believed(run, tmp_path):
    (tmp_path / "lie.gwpack").write_bytes(encoded_pack([ring()], par=3))
    assert [p["code"] for p in run("check", "lie.gwpack", "--json")[1]["problems"]] == ["wrong-par"]


def test_a_picture_carries_its_level_unless_it_is_for_one_player(run, editor, tmp_path):
    run("export", FIRST[1], "-o", "all.png")
    run("export", FIRST[1], "-o", "seat.png", "--player", "1")
    QImage(str(tmp_path / "all.png")).save(str(tmp_path / "again.png"))
    with answering_dialogs("OK") as asked:
        drop_file(editor, tmp_path / "seat.png")
    drop_file(editor, tmp_path / "again.png")
    document = editor.tabs.current_editor.document
    assert "carries no level" in asked[0] and (document.level, document.path) == (
        one_level_per_game()[1],
        None,
    )


def test_a_level_goes_through_the_clipboard_as_text(editor, level_editor):
    press_keys("Ctrl+Shift+C", "Ctrl+V")
    assert [each.document.level for each in editor.tabs.editors] == [
        level_editor.document.level
    ] * 2


def test_a_pack_is_put_together_exported_and_opened_again(
    qtbot, editor, level_editor, tmp_path, home
):
    press_keys("Ctrl+Shift+K")
    window = editor.pack_editor
    window.add_menu.aboutToShow.emit()
    window.add_menu.actions()[1].trigger()
    window.add_levels(one_level_per_game()[3:])
    window.reject()
    level_editor.edit("More laps", lambda: replace(level_editor.document.level, laps=2))
    window.open()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    type_into(window.form.fields["author"], "Ann", then="Tab")
    click(window.buttons["Move Up"])
    click_row(window.level_list, 2)
    click(window.buttons["Remove"])
    with answering_dialogs(lambda _: None, tmp_path / "mine.gwpack"):
        qtbot.wait(50)
        click(window.buttons["Export Pack…"])
    qtbot.waitUntil(lambda: window.note.text().startswith("Exported"), timeout=SOLVER_TIMEOUT_MS)
    assert load_pack(tmp_path / "mine.gwpack").levels == (
        level_editor.document.level,
        one_level_per_game()[4],
    )
    window.reject()
    drop_file(editor, tmp_path / "mine.gwpack")
    click_row(window.level_list, 0)
    click(window.buttons["Open a Copy"])
    copy = editor.tabs.current_editor.document
    assert (copy.level.author, copy.path) == ("Ann", None) and list((home / "packs").iterdir())


def test_a_changed_pack_is_exported_again_before_it_is_played(qtbot, editor, tmp_path, home):
    first, second = one_level_per_game()[3:]
    (path := tmp_path / "mine.gwpack").write_bytes(encoded_pack([first]))
    drop_file(editor, path)
    window = editor.pack_editor
    window.add_levels([second])
    with answering_dialogs("Cancel") as asked:
        click(window.buttons["Play in the Library"])
    assert "Export it to mine.gwpack again?" in asked[0] and load_pack(path).levels == (first,)
    with answering_dialogs("Export and Play"):
        click(window.buttons["Play in the Library"])
    qtbot.waitUntil(window.isHidden, timeout=SOLVER_TIMEOUT_MS)
    (installed,) = (home / "packs").iterdir()
    assert load_pack(path).levels == load_pack(installed).levels == (first, second)


@pytest.mark.parametrize("level", one_level_per_game()[:4], ids=lambda level: level.game)
def test_a_picture_to_trace_is_moved_remembered_and_exported_only_if_asked(editor, tmp_path, level):
    picture = QImage(40, 30, QImage.Format_RGB32)
    picture.fill(pink := QColor("#ff00ff"))
    picture.save(str(tmp_path / "photo.bmp"))
    save_level(level, path := tmp_path / "mine.gwlevel")
    editor.open_path(path)
    drop_file(editor, tmp_path / "photo.bmp")
    QApplication.processEvents()
    level_editor, tracing = editor.tabs.current_editor, editor.tabs.current_editor.tracing_bar
    tracing.opacity_slider.setValue(100)
    click(tracing.move_button)
    area = tracing.layer.area
    Mouse(level_editor.canvas).drag(
        area.center().toTuple(), (area.center().x() + 2, area.center().y())
    )
    assert tracing.layer.area.left() == pytest.approx(area.left() + 2, abs=0.2)
    assert level_editor.document.level == level

    def exported(name):
        with answering_dialogs(tmp_path / name, *["Game Master"] * (level.game == "duel")):
            press_keys("Ctrl+E")
        image = QImage(str(tmp_path / name))
        return image.pixelColor(image.rect().center())

    assert exported("without.png") != pink
    tracing.export_checkbox.click()
    assert exported("with.png") == pink
    press_keys("Ctrl+W")
    editor.open_path(path)
    assert editor.tabs.current_editor.tracing_bar.placement == tracing.placement
