from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

from model.files.level_line import from_line, to_line
from model.games.corydoras.level import CorydorasLevel
from play.library.window import PlayerWindow
from play.printing.dialog import PrintDialog
from tests.support.mouse_and_keys import (
    SOLVER_TIMEOUT_MS,
    activate,
    answering_dialogs,
    click,
    click_row,
    drop_file,
    press_button,
    press_keys,
    show_window,
)
from tests.support.packs import COVER, encoded_pack

SOLO = CorydorasLevel(title="One", seats=1, turns=1)


def captions(qtbot, level_grid):
    level_grid.grab()
    qtbot.waitUntil(lambda: level_grid._filled_count == level_grid.count())
    return [level_grid.item(row).data(Qt.UserRole) for row in range(level_grid.count())]


def test_a_pack_joins_the_library_and_a_newer_copy_keeps_the_bests(qtbot, player, tmp_path, home):
    path, browser = tmp_path / "p.gwpack", player.browser
    path.write_bytes(encoded_pack([SOLO, replace(SOLO, kinds=5)]))
    drop_file(player, path)
    assert browser.heading.text() == COVER.title and "0 of 2 won" in browser.description.text()
    for row in (0, 1):
        with answering_dialogs("Play"):
            click_row(player.level_grid, row)
        press_keys("H")
        qtbot.waitUntil(lambda: player.page.board.canvas.hinted_swap is not None)
        press_keys("Return", "Esc")
    assert "2 of 2 won" in browser.description.text()
    path.write_bytes(encoded_pack([replace(SOLO, kinds=6), replace(SOLO, title="Renamed")]))
    drop_file(player, path)
    new, kept = captions(qtbot, player.level_grid)
    assert "best" not in new and kept.startswith("✓ Won · best")
    assert len(list((home / "packs").iterdir())) == 1 and browser.collection_list.count() == 7
    path.write_bytes(encoded_pack([replace(SOLO, title="Unrelated", turns=9)]))
    drop_file(player, path)
    assert browser.collection_list.count() == 8
    with answering_dialogs("Remove"):
        click(browser.remove_button)
    assert browser.collection_list.count() == 7 and path.exists()


def test_a_game_has_its_one_pack_and_a_copy_can_be_edited(qtbot, reduced_motion, tmp_path):
    (path := tmp_path / "game.gwpack").write_bytes(encoded_pack([SOLO]))
    qtbot.addWidget(player := PlayerWindow((edited := []).append, only=path))
    show_window(qtbot, player)
    assert player.level_grid.count() == 1 and not player.browser.collection_list.isVisible()
    press_keys("Ctrl+D")
    assert edited[0].author == "Zoë" and "CC BY 4.0" in edited[0].notes


def test_levels_are_copied_pasted_and_printed(qtbot, player, tmp_path):
    press_keys("Ctrl+Shift+C")
    assert from_line(QGuiApplication.clipboard().text()).title == "First Oval"
    press_keys("Ctrl+P")
    dialog = player.findChild(PrintDialog)
    qtbot.waitUntil(lambda: len(dialog.preview.pages) == 3, timeout=SOLVER_TIMEOUT_MS)
    first = dialog.preview.grab().toImage()
    dialog.page_number.stepUp()
    assert dialog.preview.grab().toImage() != first
    with answering_dialogs(lambda _: None, tmp_path / "oval.pdf"):
        qtbot.wait(50)
        press_button(dialog, "Save as PDF…")
    assert (tmp_path / "oval.pdf").read_bytes().startswith(b"%PDF")
    activate(qtbot, player)
    QGuiApplication.clipboard().setText(to_line(SOLO)[:-3])
    with answering_dialogs("OK") as asked:
        press_keys("Ctrl+V")
    QGuiApplication.clipboard().setText(to_line(SOLO))
    with answering_dialogs("Play"):
        press_keys("Ctrl+V")
    assert "cut short" in asked[0] and player.page.match.level == SOLO


def test_hosting_is_offered_only_for_games_for_several(player):
    (entry,) = [each for each in player.level_grid.actions() if "Host" in each.text()]
    (button,) = [each for each in player.findChildren(QPushButton) if "Host" in each.text()]
    offered = {}
    for row in range(1, player.browser.collection_list.count()):
        click_row(player.browser.collection_list, row)
        offered[player.browser.collection.title] = entry.isVisible(), button.isEnabled()
    assert [title for title in offered if offered[title] == (False, False)] == ["Park", "Gilthead"]
    assert set(offered.values()) == {(True, True), (False, False)}
    click_row(player.browser.collection_list, 0)
    player.level_grid.setFocus()
    press_keys("End")
    assert button.isEnabled() and not entry.isVisible(), "the last level is Gilthead's"
    press_keys("Home")
    assert entry.isVisible() and entry.isEnabled()
