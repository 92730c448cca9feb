"""Levels as thumbnails, for the library and the welcome page."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
)
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from model.core.errors import Refused, one_line
from model.core.level import Level
from model.files.matches import host_config_path
from play.graphics.image_export import thumbnail
from play.library.catalogue import LibraryEntry
from play.ui.theme import appearance
from play.ui.widgets import escape_tooltip, scaled_font

_THUMBNAIL_SIZE = QSize(216, 150)
_CAPTION_ROLE, _IMAGE_ROLE = (Qt.ItemDataRole.UserRole + n for n in range(2))


class LevelGrid(QListWidget):
    """A grid of cards, each with a level's thumbnail, title and caption.

    The cards are filled in one at a time after the window is up, so that it opens without delay.
    """

    entry_chosen = Signal(object)  # a `LibraryEntry`
    entries_changed = Signal()

    def __init__(
        self, name: str, caption: Callable[[Level], str], for_players: bool = False
    ) -> None:
        """`name` is for screen readers. With `for_players`, thumbnails hide a level's secrets."""
        super().__init__()
        self._for_players = for_players
        self._caption = caption
        self.entries: list[LibraryEntry] = []
        self._filled_count = 0
        self._fill_timer = QTimer(self, singleShot=True)
        self._fill_timer.timeout.connect(self._fill_next_card)
        self.setAccessibleName(name)
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setItemDelegate(_CardDelegate(self))
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.itemClicked.connect(lambda item: self.entry_chosen.emit(self.entries[self.row(item)]))
        appearance().changed.connect(self.refresh)

    def show_entries(self, entries: Sequence[LibraryEntry]) -> None:
        if list(entries) != self.entries:
            self.entries = list(entries)
            self.clear()
            self.addItems([""] * len(entries))
            self.entries_changed.emit()
        self.refresh()

    def refresh(self) -> None:
        """Read every level and paint its card again."""
        self._filled_count = 0
        self.viewport().update()

    def _fill_next_card(self) -> None:
        if self._filled_count >= self.count():
            return
        item, ratio = self.item(self._filled_count), self.devicePixelRatioF()
        entry, self._filled_count = self.entries[self._filled_count], self._filled_count + 1
        try:
            level = entry.load_level()
            # Painted at twice the size and scaled down, so that fine lines blend and do not crowd.
            image = thumbnail(
                level, _THUMBNAIL_SIZE * ratio * 2, appearance().theme, self._for_players
            )
        except Refused as error:
            item.setText(entry.path.stem)
            item.setData(_CAPTION_ROLE, "Cannot be read")
            item.setToolTip(escape_tooltip(str(error)))
        else:
            smooth = Qt.TransformationMode.SmoothTransformation
            image = image.scaledToWidth(max(1, image.width() // 2), smooth)
            image.setDevicePixelRatio(ratio)
            item.setText(one_line(level.title))
            hosted = host_config_path(entry.path).exists()
            item.setData(
                _CAPTION_ROLE, "Hosted · open it to go on" if hosted else self._caption(level)
            )
            item.setData(_IMAGE_ROLE, image)
            item.setToolTip(escape_tooltip(level.notes))
        self._fill_timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._filled_count < self.count():
            self._fill_timer.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:  # the right button is for the menu
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentItem():
            self.itemClicked.emit(self.currentItem())
        else:
            super().keyPressEvent(event)


class _CardDelegate(QStyledItemDelegate):
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return _THUMBNAIL_SIZE + QSize(32, 44 + 2 * option.fontMetrics.height())

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        theme = appearance().theme
        card = QRectF(option.rect).adjusted(1.5, 1.5, -14.5, -14.5)
        highlighted = option.state & (
            QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(
            QPen(QColor(theme.accent if highlighted else theme.line), 2 if highlighted else 1)
        )
        painter.setBrush(QColor(theme.base))
        painter.drawRoundedRect(card, 8, 8)
        frame = QRectF(
            card.left() + 8, card.top() + 8, _THUMBNAIL_SIZE.width(), _THUMBNAIL_SIZE.height()
        )
        if isinstance(image := index.data(_IMAGE_ROLE), QImage):
            target = QRectF(frame.topLeft(), image.deviceIndependentSize())
            target.moveCenter(frame.center())
            painter.drawImage(target.topLeft().toPoint(), image)
        line = QRectF(frame.left() + 2, frame.bottom() + 6, frame.width() - 4, 0)
        for text, colour, bold in (
            (index.data(), theme.text, True),
            (index.data(_CAPTION_ROLE), theme.faint, False),
        ):
            painter.setFont(scaled_font(option.font, 1.1 if bold else 0.95, bold))
            painter.setPen(QColor(colour))
            metrics = painter.fontMetrics()
            line.setHeight(metrics.height() + 2)
            text = metrics.elidedText(text or "", Qt.TextElideMode.ElideRight, int(line.width()))
            painter.drawText(line, Qt.TextFlag.TextSingleLine, text)
            line.moveTop(line.bottom())
        painter.restore()
