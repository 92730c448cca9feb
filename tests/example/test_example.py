"""What a game gets from one `GameEntry`."""

# Fixtures are imported from the other layers' tests.
# ruff: noqa: F401, F811

from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from PySide6.QtWidgets import QApplication, QSpinBox

from model.core.registry import GAMES, GameEntry
from model.core.seats import as_guest, default_seat
from model.files.matches import load_match
from model.lab.trials import RunPlan
from play.net.bot_client import BotClient
from play.net.client import Client
from tests.editor.conftest import editor, open_editor
from tests.example.model import POISON, Bar, Chomp
from tests.play.conftest import player
from tests.play.net.conftest import only_loopback, serve
from tests.support.mouse_and_keys import (
    Mouse,
    answering_dialogs,
    click_row,
    drop_file,
    press_button,
    press_keys,
    type_into,
)

SMALL = Bar(title="Snack", width=3, height=2)  # won only by biting (2, 1) first


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    entry = GameEntry(
        "Chomp",
        game="tests.example.model:Chomp",
        scene="tests.example.play:ChompScene",
        board="tests.example.play:ChompBoard",
        describe="tests.example.play:describe",
        editor="tests.example.editor:ChompEditor",
        metrics="tests.example.model:ChompMetrics",
    )
    monkeypatch.setitem(GAMES, "chomp", entry)


@pytest.fixture
def window(listed, editor):
    """The editor, with the small bar open."""
    editor.tabs.add(SMALL)
    QApplication.processEvents()
    return editor


def test_a_new_bar_is_edited_checked_and_undone(qtbot, editor):
    press_button(editor, "New Chomp")
    QApplication.processEvents()
    level_editor = editor.tabs.current_editor
    Mouse(level_editor.canvas).click((4, 3), POISON)
    assert level_editor.document.level == Bar(removed=(POISON, (4, 3)))
    qtbot.waitUntil(lambda: [each.code for each in level_editor.canvas.problems] == ["no-poison"])
    press_keys("F5")
    assert editor.page is None
    press_keys("Ctrl+Z")
    type_into(editor.tabs.dock_area.panel("Properties").findChild(QSpinBox, "width"), "7")
    assert level_editor.document.level == Bar(width=7, removed=((4, 3),))


def test_it_is_played_against_a_bot_taken_back_and_replayed(qtbot, window):
    press_keys("F5")
    page, log = window.page, window.page.match.log
    Mouse(page.board.canvas).click((1, 0))
    qtbot.waitUntil(lambda: len(log) == 2)
    assert log == [(0, (1, 0)), (1, (0, 1))] and page.board.canvas.bar.squares == (POISON,)
    press_keys("Backspace")
    assert log == [] and page.board.canvas.bar.squares == SMALL.squares()
    press_keys("Left", "Down", "Down", "Return")  # from (1, 0), where the mouse left off
    assert log == [(0, POISON)] and page.match.outcome.winners == (1,)
    assert page.board.panel.advice_label.text() == "Fox ate the poison."
    press_keys("R", "Home")
    assert page.board.canvas.bar.squares == SMALL.squares()
    press_keys("End")
    assert page.board.canvas.bar.squares == ()


@pytest.mark.parametrize("bots", [("strong", "casual"), ("casual", "random")], ids="-".join)
def test_the_better_bot_wins_more(bots):
    plan = RunPlan(Bar(), bots, games=60, seed=1, rotate_seats=True)
    wins = [plan.new_match(n).play_out().winners == (plan.seat_of_first_bot(n),) for n in range(60)]
    assert sum(wins) >= 45


def test_the_lab_measures_it(qtbot, window, threads_for_workers):
    panel = window.tabs.dock_area.panel("Lab")
    panel.games_box.setValue(20)
    press_keys("F6")
    qtbot.waitUntil(lambda: not panel.controller.is_running)
    run = panel.controller.results.study.main_run
    assert (run.games, run.total("wins_1"), run.estimate("opening").value) == (20, 20, 1)
    heat = run.heat_weights(run.metrics.heat_maps[0])
    assert heat[2, 1] == heat[POISON] == 1


def test_it_is_printed(window, tmp_path):
    with answering_dialogs(tmp_path / "snack.pdf"):
        press_keys("Ctrl+E")
    (page,) = pypdfium2.PdfDocument(tmp_path / "snack.pdf")
    assert "Snack" in page.get_textpage().get_text_range()
    chocolate = page.render(rev_byteorder=True).to_numpy()[..., :3] == (0x6B, 0x3F, 0x26)
    assert chocolate.all(axis=2).sum() == pytest.approx(6 * (27 * 72 / 25.4) ** 2, rel=0.1)  # 27 mm


def test_its_pack_is_played_in_the_library(qtbot, request, window, tmp_path):
    with answering_dialogs(tmp_path / "snack.gwpack"):
        press_keys("Ctrl+E")
    library = request.getfixturevalue("player")
    drop_file(library, tmp_path / "snack.gwpack")
    assert library.browser.collection_page.heading.text() == "Snack"
    click_row(library.level_grid, 0)
    match = library.page.match
    Mouse(library.page.board.canvas).click((2, 1))
    qtbot.waitUntil(lambda: len(match.log) == 2)
    assert match.level.squares() == SMALL.squares()
    assert match.log[0] == (0, (2, 1)) and match.to_act == (0,)


def test_it_is_hosted(qtbot, request, serve):
    host = serve(SMALL)
    guests = [Client(host.config.invitation, as_guest(default_seat(n))) for n in range(2)]
    for guest in guests:
        request.addfinalizer(guest.leave)
        BotClient(guest, "strong")
    qtbot.waitUntil(lambda: all(guest.turn and guest.turn.outcome for guest in guests))
    match = load_match(host.match_path)
    assert match.log[0] == (0, (2, 1)) and guests[1].turn.outcome.winners == (0,)
    assert not Chomp().network.validate_view(Chomp().start(Bar(), 2, 0), SMALL, 2)
