"""A pack's championship in the player's window: a series, and results that are handed in."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from model.core.registry import GAMES, game_of
from model.core.seats import default_seat
from model.files.matches import save_match
from model.files.result_line import result_of, to_line, to_message
from model.games.corydoras.level import CorydorasLevel
from play.championship.store import ChampionshipStore
from play.championship.tables import SeriesTable
from play.library.window import PlayerWindow
from play.scores.records import keep_scores, personal_bests, stored_medals
from tests.support.mouse_and_keys import (
    answering_dialogs,
    click,
    drop_file,
    press_button,
    press_keys,
    show_window,
    type_into,
)
from tests.support.packs import COVER, encoded_pack, one_level_per_game
from tests.support.park_levels import small_park
from tests.support.player import drive, open_collection, results_card
from tests.support.races import moves, played_by_bots, race, track
from tests.support.racetrack_levels import ring

TRACKS = [track(1), track(2), track(3)]


@pytest.fixture
def cup(player, tmp_path):
    """The championship's page of a pack of three tracks, whose levels are on show."""
    (path := tmp_path / "cup.gwpack").write_bytes(encoded_pack(TRACKS))
    drop_file(player, path)
    return player.browser.collection_page.championship


def paste(*texts):
    QGuiApplication.clipboard().setText("\n".join(texts))
    press_keys("Ctrl+V")


def wait_for_table(qtbot, cup, *expected):
    def check():
        assert [(row.name, row.points) for row in cup.table.standings.rows] == list(expected)

    qtbot.waitUntil(check)


def begin_series(player, name="Ann"):
    tabs = player.browser.collection_page.tabs
    click(tabs, tabs.tabRect(1).center())
    with answering_dialogs(lambda dialog: type_into(dialog.rows[0].name, name)):
        press_button(player, "Play as a Series…")


def test_a_series_shows_its_table_after_each_level_and_survives_a_restart(qtbot, player, cup):
    paste(to_message(race(TRACKS[0], "Bob", lost=1)), to_message(race(TRACKS[2], "Bob", lost=1)))
    begin_series(player)
    page = player.page
    helps = (
        page.take_back_action,
        page.restart_action,
        page.board.hint.action,
        page.board.ghost_action,
    )
    assert not any(action.isVisible() for action in helps)
    drive(player, moves(TRACKS[0], lost=2))
    table = results_card(qtbot, player).findChild(SeriesTable)
    qtbot.waitUntil(lambda: len(table.findChildren(QLabel)) > 1)
    shown = [text for each in table.findChildren(QLabel) if (text := each.text().strip())]
    assert shown == ["After level 1 of 3", "1st", "Bob", "+10", "10", "2nd", "Ann", "+7", "7"]
    press_button(player.page.results_overlay.card, "Next Level")
    drive(player, moves(TRACKS[1])[:5])
    player.close()

    qtbot.addWidget(again := PlayerWindow())
    show_window(qtbot, again)
    card = again.browser.home.resumables.cards[0]
    assert card.resumable.caption == "Series · level 2 of 3"
    click(card)
    qtbot.waitUntil(lambda: again.page is not None)
    drive(again, moves(TRACKS[1])[5:])
    results_card(qtbot, again)
    press_keys("Ctrl+N")
    drive(again, moves(TRACKS[2]))
    heading = results_card(qtbot, again).findChild(SeriesTable).heading
    qtbot.waitUntil(lambda: heading.text() == "Ann wins the championship!")
    press_button(again.page.results_overlay.card, "Standings")
    wait_for_table(qtbot, again.browser.collection_page.championship, ("Ann", 27), ("Bob", 17))
    open_collection(again, "Home")
    assert not again.browser.home.resumables.cards


def test_a_series_shows_no_ghost_of_an_earlier_run(player, cup):
    keep_scores(race(TRACKS[0]), (22,))
    player.play_level(TRACKS[0])
    assert player.page.board.rival_action.isVisible()
    press_keys("Esc")
    begin_series(player)
    assert not player.page.board.rival_action.isVisible()


def play_series_of(player, tmp_path, level, *seats):
    (path := tmp_path / "one.gwpack").write_bytes(encoded_pack([level]))
    drop_file(player, path)
    ChampionshipStore(player.browser.collection.championship_name).begin_series(seats)
    player.browser.collection_page.show_championship()
    press_button(player, "Continue: Level 1 of 1")
    return player.browser.collection_page.championship


def resign(player, answer="Resign"):
    with answering_dialogs(answer) as asked:
        press_button(player.page, "Resign")
    return asked[0]


def test_a_lone_player_may_resign_and_the_series_goes_on(qtbot, player, cup):
    begin_series(player)
    drive(player, moves(TRACKS[0])[:3])
    resign(player, lambda dialog: press_keys("Enter"))  # which must cancel
    assert player.page.match.step == 3 and player.page.controller.can_act
    assert resign(player) == "Resign from Ring 1? Ann gets no points for it."
    wait_for_table(qtbot, cup, ("Ann", 0))
    assert cup.table.item(0, 3).text() == "0 pt\nresigned"
    cup.table.setCurrentCell(0, 3)
    cup.table.setFocus()
    press_keys("Enter")
    assert cup.report.toPlainText() == "Ann resigned, so there is no match to show."
    press_button(player, "Continue: Level 2 of 3")
    drive(player, moves(TRACKS[1]))
    press_button(results_card(qtbot, player), "Standings")
    wait_for_table(qtbot, cup, ("Ann", 10))


@pytest.mark.parametrize("game", GAMES)
def test_whoever_resigns_gets_no_points_and_the_bots_play_on(qtbot, player, tmp_path, game):
    level = next(each for each in one_level_per_game() if each.game == game)
    count = min(3, game_of(level).seat_counts[-1])
    bots = [default_seat(n, "casual") for n in range(1, count)]
    cup = play_series_of(player, tmp_path, level, default_seat(0), *bots)
    resign(player)
    if bots:
        assert not player.page.resign_action.isEnabled()
        if game == "corydoras":
            assert player.page.board.panel.cards[0].details() == ("0 points", "Resigned")
        press_button(results_card(qtbot, player), "Standings")
    qtbot.waitUntil(lambda: len(cup.table.standings.rows) == count)
    rows = cup.table.standings.rows
    fox = next(row for row in rows if row.name == "Fox")
    assert (fox.points, fox.placings[0].entry.text) == (0, "resigned")
    assert rows[0].points == (10 if bots else 0) and not cup.continue_action.isVisible()
    assert not personal_bests().get(level) and not stored_medals().get(level)


def test_either_duellist_may_resign_behind_the_curtain(qtbot, player, tmp_path):
    level = next(each for each in one_level_per_game() if each.game == "duel")
    cup = play_series_of(player, tmp_path, level, default_seat(0), default_seat(1))
    assert player.page.curtain.isVisible() and player.page.controller.viewer == 0
    assert resign(player, "Owl").startswith("Who resigns from ")
    card = results_card(qtbot, player)
    assert card.isVisible() and not player.page.curtain.isVisible()
    press_button(card, "Standings")
    wait_for_table(qtbot, cup, ("Fox", 10), ("Owl", 0))
    assert cup.table.item(0, 3).text().endswith("the other resigned")
    fought = played_by_bots(level, "strong", "random", people=[0])
    paste(to_message(fought))  # Fox's too, and a better win
    qtbot.waitUntil(lambda: "beat random" in cup.table.item(0, 3).text())


def test_a_car_that_is_home_can_neither_resign_nor_end_the_race(qtbot, player, tmp_path):
    cup = play_series_of(player, tmp_path, TRACKS[0], default_seat(0), default_seat(1))
    path = moves(TRACKS[0])
    parked = (20, 4) if path[0] != (20, 4) else (20, 10)
    for point in path:
        player.page.controller.act(point)
        player.page.controller.act(parked)
    assert "Fox won" in player.page.board.panel.advice_label.text()
    assert not player.page.board.panel.end_button.isVisible()
    assert resign(player) == "Resign from Ring 1? Owl gets no points for it."
    press_button(results_card(qtbot, player), "Standings")
    wait_for_table(qtbot, cup, ("Fox", 10), ("Owl", 0))


def test_stored_results_do_not_look_lost_while_they_are_replayed(qtbot, player, cup):
    paste(to_message(race(TRACKS[0], "Bob")))
    open_collection(player, "Racetrack")
    player.browser.collection_page.show_championship()
    open_collection(player, COVER.title)
    player.browser.collection_page.show_championship()
    assert cup.report.toPlainText() == "Replaying the results…" and not cup.table.isHidden()
    wait_for_table(qtbot, cup, ("Bob", 10))
    assert not cup.report.toPlainText()


def test_people_are_called_to_their_turn_at_a_park_whose_mode_stays(player, tmp_path):
    (path := tmp_path / "cup.gwpack").write_bytes(encoded_pack([small_park(title="Zoo")]))
    drop_file(player, path)
    store = ChampionshipStore(player.browser.collection.championship_name)
    store.begin_series([default_seat(0), default_seat(1)])
    player.browser.collection_page.show_championship()
    with answering_dialogs("Start") as asked:
        press_button(player, "Continue: Level 1 of 1")
    page = player.page
    press_keys("M")
    assert asked == ["Over to Fox, on Zoo."] and player.page is page
    assert "cannot be changed" in page.board.panel.advice_label.text()


def test_a_level_of_a_series_that_cannot_be_played_can_be_skipped(player, tmp_path):
    (path := tmp_path / "cup.gwpack").write_bytes(encoded_pack([ring(start_line=None), track(1)]))
    drop_file(player, path)
    player.browser.collection_page.show_championship()
    with answering_dialogs("Begin", "Skip It") as asked:
        press_button(player, "Play as a Series…")
    assert "has no start point" in asked[1] and player.page.match.level.title == "Ring 1"


def test_pasted_and_dropped_results_are_replayed_and_an_altered_one_is_refused(
    qtbot, player, cup, tmp_path
):
    honest = result_of(race(TRACKS[0], "Cy", lost=2))
    altered = replace(honest, actions=[honest.actions[0], *honest.actions[2:]])
    paste(
        "Join at gridwright://127.0.0.1:1/ or send",
        to_message(race(TRACKS[0], "Bob", lost=4)),
        to_line(altered),
    )
    wait_for_table(qtbot, cup, ("Bob", 10))
    assert cup.isVisible() and cup.report.toPlainText().splitlines() == [
        "1 result replayed and added. 1 refused.",
        "The pasted text, result 2 (Cy): it was changed after the match was played.",
    ]
    save_match(race(TRACKS[0], "Cy", lost=2), tmp_path / "cy.gwmatch")
    drop_file(player, tmp_path / "cy.gwmatch")
    wait_for_table(qtbot, cup, ("Cy", 10), ("Bob", 7))
    (tmp_path / "chat.txt").write_text(to_line(honest), encoding="utf-16")
    drop_file(player, tmp_path / "chat.txt")
    assert "1 had been added before" in cup.report.toPlainText()


def test_several_results_find_their_pack_from_the_first_page(qtbot, player, cup):
    open_collection(player, "Home")
    paste(*(to_message(race(level, "Bob")) for level in TRACKS))
    wait_for_table(qtbot, cup, ("Bob", 30))
    assert player.browser.collection.title == COVER.title


def test_a_result_in_the_table_is_opened_removed_and_saved(qtbot, player, cup, tmp_path):
    paste(to_message(race(TRACKS[1], "Bob", lost=1)), to_message(race(TRACKS[1], "Cy", lost=2)))
    wait_for_table(qtbot, cup, ("Bob", 10), ("Cy", 7))
    with answering_dialogs(tmp_path / "table.csv"):
        press_button(cup, "Save as CSV or PDF…")
    assert "2,Cy,7,,,7,24 turns,," in (tmp_path / "table.csv").read_text(encoding="utf-8-sig")
    cell = cup.table.visualItemRect(cup.table.item(0, 4)).center()
    click(cup.table.viewport(), cell)
    press_keys("Return")
    assert player.page.match.seats[0].name == "Bob"
    press_keys("Esc")
    qtbot.waitUntil(lambda: not cup._worker.is_busy)
    click(cup.table.viewport(), cell)
    with answering_dialogs("Remove"):
        press_keys("Del")
    wait_for_table(qtbot, cup, ("Cy", 10))
    with answering_dialogs("Clear"):
        press_button(cup, "Clear")
    wait_for_table(qtbot, cup)


def test_results_of_a_level_that_a_new_edition_changed_stay_stored(qtbot, player, cup, tmp_path):
    paste(*(to_message(race(level, "Bob")) for level in TRACKS))
    for levels, total in (([*TRACKS[:2], CorydorasLevel()], 20), (TRACKS, 30)):
        (path := tmp_path / "new.gwpack").write_bytes(encoded_pack(levels))
        drop_file(player, path)
        wait_for_table(qtbot, cup, ("Bob", total))
        assert ("“Ring 3”" in cup.report.toPlainText()) == (total == 20)
        assert cup.report.toPlainText().startswith("The result of Bob: ") == (total == 20)


def test_a_damaged_championship_is_named_and_not_overwritten(qtbot, player, cup, home):
    paste(to_message(race(TRACKS[0])))
    (path,) = (home / "championships").iterdir()
    path.write_text("[")
    with answering_dialogs("OK") as asked:
        paste(to_message(race(TRACKS[1])))
    assert path.name in asked[0] and path.read_text() == "["
