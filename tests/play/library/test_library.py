from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from model.core.registry import GAMES, game_named
from model.files.bests import PersonalBest
from model.files.level_line import from_line, to_line
from model.files.levels import save_level
from model.games.corydoras.level import CorydorasLevel
from play.app.recent_files import add_recent_file
from play.library.window import PlayerWindow
from play.printing.dialog import PrintDialog
from play.scores.records import personal_bests, stored_medals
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
from tests.support.player import card_texts, open_collection
from tests.support.racetrack_levels import shipped_level

SOLO = CorydorasLevel(title="One", seats=1, turns=1)


def test_the_first_page_says_what_each_game_is(player):
    tiles = player.browser.home.tiles
    shown = [each.text() for each in tiles["duel"].findChildren(QLabel)]
    assert shown == ["Reign of Darkness", GAMES["duel"].pitch, "2 players", "5–10 min", "6 levels"]
    assert list(tiles) == list(GAMES) and all(
        each.pitch and each.minutes for each in GAMES.values()
    )
    click(tiles["park"])
    assert player.browser.collection.game == "park" and player.level_grid.hasFocus()


def test_a_card_shows_par_or_the_goal_and_ones_medal(qtbot, player):
    oval = shipped_level("first-oval")
    stored_medals().save_if_better(oval, "silver")
    personal_bests().save_if_better(oval, PersonalBest(31, "Fox"))
    open_collection(player, "Racetrack")
    wanted = ("First Oval", "Par 26 · 1 lap", "Silver · best 31 turns")
    qtbot.waitUntil(
        lambda: card_texts(qtbot, player.level_grid)[0] == wanted, timeout=SOLVER_TIMEOUT_MS
    )
    assert player.browser.collection_page.facts.text().endswith("1 of 12 medals")
    open_collection(player, "Gilthead")
    assert card_texts(qtbot, player.level_grid)[1] == (
        "Middle",
        "Build 3 tables",
        "Tier 2 · try Greenie first",
    )


def test_a_pack_joins_the_library_and_a_newer_copy_keeps_the_bests(qtbot, player, tmp_path, home):
    path, browser = tmp_path / "p.gwpack", player.browser
    path.write_bytes(encoded_pack([SOLO, replace(SOLO, kinds=5)]))
    drop_file(player, path)
    assert browser.collection_page.heading.text() == COVER.title
    for row in (0, 1):
        click_row(player.level_grid, row)
        controller = player.page.controller
        controller.act(controller.match.game.legal_actions(controller.view())[0])
        press_keys("Esc")
    path.write_bytes(encoded_pack([replace(SOLO, kinds=6), replace(SOLO, title="Renamed")]))
    drop_file(player, path)
    new, kept = card_texts(qtbot, player.level_grid)
    assert new[2] == "" and " · best " in kept[2]
    assert len(list((home / "packs").iterdir())) == 1 and browser.collection_list.count() == 8
    path.write_bytes(encoded_pack([replace(SOLO, title="Unrelated", turns=9)]))
    drop_file(player, path)
    assert browser.collection_list.count() == 9
    with answering_dialogs("Remove"):
        press_button(player, "Remove Pack")
    assert browser.collection_list.count() == 8 and path.exists()


def test_an_exported_game_has_its_one_pack_and_no_way_to_the_editor(
    qtbot, reduced_motion, tmp_path
):
    (path := tmp_path / "game.gwpack").write_bytes(encoded_pack([SOLO]))
    qtbot.addWidget(player := PlayerWindow((edited := []).append, only=path))
    show_window(qtbot, player)
    assert player.level_grid.isVisible() and player.level_grid.count() == 1
    assert not player.browser.collection_list.isVisible()
    press_keys("Ctrl+D", "Ctrl+N")
    buttons = [each.text().strip() for each in player.findChildren(QPushButton) if each.isVisible()]
    assert not edited and sorted(buttons) == [
        "Host…",
        "Join…",
        "Lesson",
        "Paste",
        "Settings",
        "Who Plays…",
    ]


def test_new_and_edit_lead_to_the_editor(qtbot, reduced_motion, tmp_path):
    save_level(SOLO, own := tmp_path / "one.gwlevel")
    add_recent_file(own)
    (pack := tmp_path / "p.gwpack").write_bytes(encoded_pack([SOLO]))
    qtbot.addWidget(player := PlayerWindow((edited := []).append))
    show_window(qtbot, player)
    open_collection(player, "Park")
    press_button(player, "New Level…")
    open_collection(player, "My Levels")
    press_keys("Ctrl+D")
    drop_file(player, pack)
    press_keys("Ctrl+D")
    assert edited[:2] == [game_named("park").new_level(), own]
    assert edited[2].author == "Zoë" and "CC BY 4.0" in edited[2].notes


def test_a_cards_button_opens_its_menu_and_does_not_play(qtbot, player, tmp_path):
    save_level(SOLO, own := tmp_path / "one.gwlevel")
    drop_file(player, own)
    press_keys("Esc")
    open_collection(player, "My Levels")
    click(player.level_grid.viewport(), player.level_grid.menu_button_rect(0).center())
    menu = QApplication.activePopupWidget()
    (forget,) = [each for each in menu.actions() if each.text() == "Remove from My Levels"]
    click(menu, menu.actionGeometry(forget).center())
    assert player.page is None and player.level_grid.count() == 0 and own.exists()


def test_levels_are_copied_pasted_and_printed(qtbot, player, tmp_path):
    open_collection(player, "Racetrack")
    press_keys("Ctrl+Shift+C")
    assert QGuiApplication.clipboard().text().startswith("“First Oval”, a level of Racetrack.")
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
    press_keys("Ctrl+V")
    assert "cut short" in asked[0] and player.page.match.level == SOLO
    press_keys("Esc")
    open_collection(player, "My Levels")
    assert player.browser.collection.levels() == [SOLO]


def test_hosting_is_offered_only_for_games_for_several(player):
    (entry,) = [each for each in player.level_grid.actions() if "Host" in each.text()]
    (button,) = [
        each
        for each in player.findChildren(QPushButton)
        if "Host" in each.text() and each.isVisible()
    ]
    offered = {}
    for entry_of_game in GAMES.values():
        open_collection(player, entry_of_game.title)
        offered[entry_of_game.title] = entry.isVisible(), button.isEnabled()
    assert [title for title in offered if offered[title] == (False, False)] == ["Park", "Gilthead"]
    assert set(offered.values()) == {(True, True), (False, False)}
