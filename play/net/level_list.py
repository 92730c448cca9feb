"""The levels from which a host chooses, as pictures.

The library's grid cannot serve here, because the library imports this package.
"""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidgetItem

from model.core.errors import one_line
from model.core.level import Level
from model.core.registry import game_of, title_of
from play.graphics.image_export import CARD_PICTURE_SIZE
from play.net.level_picture import level_pixmap
from play.ui.clickables import PictureList
from play.ui.icons import blank_pixmap
from play.ui.widgets import escape_tooltip


class LevelList(PictureList):
    """Shows levels with their titles. The pictures come one at a time, so that it opens at once."""

    level_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__("Levels")
        self._levels: Sequence[Level] = ()
        self._painted_count = 0
        self._paint_timer = QTimer(self, interval=0)
        self._paint_timer.timeout.connect(self._paint_next_picture)
        self.setIconSize(CARD_PICTURE_SIZE)
        self.setSpacing(8)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.itemClicked.connect(lambda item: self.level_chosen.emit(self._levels[self.row(item)]))

    def show_levels(self, levels: Sequence[Level]) -> None:
        self._levels, self._painted_count = levels, 0
        self.clear()
        blank, metrics = QIcon(blank_pixmap(CARD_PICTURE_SIZE)), self.fontMetrics()
        for level in levels:
            title = one_line(level.title)
            title = metrics.elidedText(
                title, Qt.TextElideMode.ElideRight, CARD_PICTURE_SIZE.width()
            )
            item = QListWidgetItem(blank, f"{title}\n{_caption(level)}")
            item.setSizeHint(CARD_PICTURE_SIZE + QSize(16, 16 + 2 * metrics.height()))
            item.setToolTip(escape_tooltip(level.title))
            self.addItem(item)
        self._paint_timer.start()

    def _paint_next_picture(self) -> None:
        if (row := self._painted_count) == len(self._levels):
            self._paint_timer.stop()
            return
        self._painted_count += 1
        self.item(row).setIcon(QIcon(level_pixmap(self._levels[row], self.devicePixelRatioF())))


def _caption(level: Level) -> str:
    counts = game_of(level).seat_counts
    return f"{title_of(level.game)}, for {'up to ' if len(counts) > 1 else ''}{counts[-1]}"
