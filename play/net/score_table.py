"""The series score of an evening, in its lobby."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPalette
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from model.net.messages import ScoreRow
from play.ui.icons import badge_pixmap
from play.ui.theme import appearance
from play.ui.widgets import escape_tooltip, scaled_font

_BADGE_SIDE = 22
_PLACE, _NAME, _GAINED, _POINTS = range(4)


class ScoreTable(QTreeWidget):
    """Lists each player's place, name, points from the last match, and points in all."""

    def __init__(self) -> None:
        super().__init__(columnCount=4)
        self.setRootIsDecorated(False)
        self._rows: Sequence[ScoreRow] = ()
        self.setAccessibleName("The series score")
        self.setHeaderHidden(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(_BADGE_SIDE, _BADGE_SIDE))
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        header = self.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(1)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        appearance().changed.connect(self._fill)

    def show_scores(self, rows: Sequence[ScoreRow]) -> None:
        if rows != self._rows:
            self._rows = rows
            self._fill()

    def _fill(self) -> None:
        self.clear()
        for row in self._rows:
            place = 1 + sum(other.points > row.points for other in self._rows)
            gained = "" if row.gained is None else f"+{row.gained}"
            item = QTreeWidgetItem([f"{place}.", row.player.name, gained, str(row.points)])
            item.setIcon(_NAME, QIcon(badge_pixmap(row.player, _BADGE_SIDE)))
            item.setToolTip(_NAME, escape_tooltip(row.player.name))
            item.setToolTip(_GAINED, "Points from the last match")
            item.setForeground(_GAINED, self.palette().placeholderText())
            item.setFont(_NAME, scaled_font(self.font(), bold=row.yours))
            item.setFont(_POINTS, scaled_font(self.font(), 1.1, bold=True))
            for column in (_GAINED, _POINTS):
                item.setTextAlignment(
                    column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
            self.addTopLevelItem(item)
