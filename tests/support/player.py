"""Driving the player's window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.support.mouse_and_keys import SOLVER_TIMEOUT_MS, Mouse, click_row


def open_collection(player, title):
    listed = player.browser.collection_list
    click_row(listed, [listed.item(row).text() for row in range(listed.count())].index(title))
    player.level_grid.setFocus()


def card_texts(qtbot, level_grid):
    """Return each card's title, goal and status, once all are filled in."""
    level_grid.grab()
    qtbot.waitUntil(lambda: level_grid._filled_count == level_grid.count(), timeout=20_000)
    items = map(level_grid.item, range(level_grid.count()))
    return [(each.text(), each.data(Qt.UserRole), each.data(Qt.UserRole + 2)) for each in items]


def drive(window, points):
    """Click each of a race's points in turn."""
    QApplication.processEvents()
    Mouse(window.page.board.canvas).click(*points)


def results_card(qtbot, window):
    """Wait until the results are shown with their medal judged, and return their card."""
    page = window.page
    qtbot.waitUntil(
        lambda: bool(page.results_overlay.card) and page.scores.benchmark is not None,
        timeout=SOLVER_TIMEOUT_MS,
    )
    if hasattr(page.board, "par"):  # the card is made again when par comes
        qtbot.waitUntil(lambda: page.board.par is not None, timeout=SOLVER_TIMEOUT_MS)
    QApplication.processEvents()
    return page.results_overlay.card
