"""The standings as widgets: the whole table, and the short one after each level of a series."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QAbstractItemView,
    QGridLayout,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from model.championship.entries import Entry, Rejection
from model.championship.standings import Placing, Standings
from model.core.errors import one_line
from model.core.text import list_first_few, ordinal, pluralise
from play.app.background import BackgroundWorker
from play.championship.store import ChampionshipStore
from play.ui.icons import badge_pixmap
from play.ui.widgets import escape_tooltip, label, scaled_font

_FIRST_LEVEL_COLUMN = 3
_CENTRED, _RIGHT = Qt.AlignmentFlag.AlignCenter, Qt.AlignmentFlag.AlignRight


class StandingsTable(QTableWidget):
    """A row for each player, with their points and their result on each level."""

    def __init__(self) -> None:
        super().__init__()
        self.standings = Standings((), ())
        self.setAccessibleName("Standings")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setIconSize(QSize(28, 28))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 14)
        self.horizontalHeader().setHighlightSections(False)

    def show_standings(self, standings: Standings) -> None:
        self.standings, elided = standings, self.fontMetrics().elidedText
        titles = [one_line(level.title) for level in standings.levels]
        self.clear()
        self.setRowCount(len(standings.rows))
        self.setColumnCount(_FIRST_LEVEL_COLUMN + len(titles))
        short = (elided(title, Qt.TextElideMode.ElideRight, 110) for title in titles)
        self.setHorizontalHeaderLabels(["", "Player", "Points", *short])
        for number, row in enumerate(standings.rows):
            name = QTableWidgetItem(QIcon(badge_pixmap(row.player, 28)), row.name)
            cells = [self._large_cell(ordinal(row.place)), name, self._large_cell(str(row.points))]
            for column, cell in enumerate([*cells, *map(_placing_cell, row.placings)]):
                self.setItem(number, column, cell)
        for column in range(self.columnCount()):
            wanted = max(
                self.sizeHintForColumn(column) + 10, self.horizontalHeader().sectionSizeHint(column)
            )
            self.setColumnWidth(column, min(wanted, 190))

    def current_entry(self) -> Entry | None:
        """Return the result in the current cell, if it has one."""
        row, column = self.currentRow(), self.currentColumn() - _FIRST_LEVEL_COLUMN
        placing = self.standings.rows[row].placings[column] if min(row, column) >= 0 else None
        return placing.entry if placing else None

    def _large_cell(self, text: str) -> QTableWidgetItem:
        cell = QTableWidgetItem(text)
        cell.setFont(scaled_font(self.font(), 1.2, bold=True))
        cell.setTextAlignment(_CENTRED)
        return cell


def _placing_cell(placing: Placing | None) -> QTableWidgetItem:
    cell = QTableWidgetItem("–")
    cell.setTextAlignment(_CENTRED)
    if placing:
        place = f"{ordinal(placing.place)} · " if placing.place else ""
        cell.setText(f"{place}{placing.points} pt\n{placing.entry.text}")
        points = pluralise(placing.points, "point")
        cell.setToolTip(escape_tooltip(f"{points}. A double click opens the match."))
    return cell


class SeriesTable(QWidget):
    """The players' totals, with the points that each took on the level that was just played."""

    def __init__(self, store: ChampionshipStore, level_number: int, heading: str) -> None:
        """Without a `heading` the series is over, and the table names its winner.

        Until then it leaves out later levels, for which others may have sent results already.
        """
        super().__init__()
        self._column = level_number
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 4, 0, 0)
        self._grid.setVerticalSpacing(1)
        self._grid.setColumnStretch(2, 1)
        self.heading = label(heading, 1.1, bold=True, wrap=True)
        self._grid.addWidget(self.heading, 0, 0, 1, 5)
        self._worker = BackgroundWorker(self)
        self._worker.finished.connect(lambda _, found: self._show_standings(*found))
        self._worker.failed.connect(lambda _, why: self.heading.setText(why))
        count = level_number + 1 if heading else None
        self._worker.run(None, lambda progress: store.standings(progress, count))

    def _show_standings(self, standings: Standings, rejections: list[Rejection]) -> None:
        if not self.heading.text() and (
            leaders := [r.name for r in standings.rows if r.place == 1]
        ):
            verb = "wins" if len(leaders) == 1 else "share"
            self.heading.setText(f"{list_first_few(leaders)} {verb} the championship!")
            self.heading.setFont(scaled_font(self.font(), 1.35, bold=True))
        for number, row in enumerate(standings.rows, 1):
            picture, name, latest = label(), label(), row.placings[self._column]
            picture.setPixmap(badge_pixmap(row.player, 22))
            name.setText(name.fontMetrics().elidedText(row.name, Qt.TextElideMode.ElideRight, 150))
            for column, widget in enumerate((label(ordinal(row.place), bold=True), picture, name)):
                self._grid.addWidget(widget, number, column)
            gain = label(f"+{latest.points}" if latest else "", faint=True)
            self._grid.addWidget(gain, number, 3, _RIGHT)
            self._grid.addWidget(label(f"  {row.points}", 1.1, bold=True), number, 4, _RIGHT)
