"""Levels as thumbnails, for the library and the welcome page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
)
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from model.core.errors import Refused, one_line
from model.core.level import Level
from model.core.medals import Medal
from play.graphics.image_export import CARD_PICTURE_SIZE, card_picture
from play.library.catalogue import LibraryEntry
from play.ui.clickables import PictureList
from play.ui.game_art import paint_medal
from play.ui.icons import icon
from play.ui.theme import appearance
from play.ui.widgets import escape_tooltip, scaled_font

_CAPTION_ROLE, _IMAGE_ROLE, _STATUS_ROLE, _MEDAL_ROLE = (
    Qt.ItemDataRole.UserRole + n for n in range(4)
)


class CardStatus(NamedTuple):
    """How the player has done on a level."""

    text: str
    medal: Medal | None


class LevelGrid(PictureList):
    """A grid of cards, each with a level's thumbnail, title and caption.

    The cards are filled in one at a time after the window is up, so that it opens without delay.
    """

    entry_chosen = Signal(object)  # a `LibraryEntry`
    entries_changed = Signal()

    def __init__(
        self,
        name: str,
        caption: Callable[[Level], str],
        for_players: bool = False,
        status: Callable[[Level], CardStatus] | None = None,
    ) -> None:
        """`name` is for screen readers. With `for_players`, thumbnails hide a level's secrets.

        With `status`, a card also has a medal, and a button for a menu of the grid's actions.
        """
        super().__init__(name)
        self._for_players = for_players
        self._caption, self._status = caption, status
        self.entries: list[LibraryEntry] = []
        self._filled_count = 0
        self._fill_timer = QTimer(self, singleShot=True)
        self._fill_timer.timeout.connect(self._fill_next_card)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setItemDelegate(_CardDelegate(self, has_status=status is not None))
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

    def refresh_texts(self) -> None:
        """Write the captions of the cards again, and leave their pictures."""
        for row, entry in enumerate(self.entries[: self._filled_count]):
            if level := entry.level_or_none():
                self._write_texts(self.item(row), level)

    def _write_texts(self, item: QListWidgetItem, level: Level) -> None:
        status = self._status(level) if self._status else CardStatus("", None)
        item.setText(one_line(level.title))
        item.setData(_CAPTION_ROLE, caption := self._caption(level))
        item.setData(_STATUS_ROLE, status.text)
        item.setData(_MEDAL_ROLE, status.medal)
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, f"{caption}. {status.text}")

    def _fill_next_card(self) -> None:
        if self._filled_count >= self.count():
            return
        item, ratio = self.item(self._filled_count), self.devicePixelRatioF()
        entry, self._filled_count = self.entries[self._filled_count], self._filled_count + 1
        try:
            level = entry.load_level()
            image = card_picture(level, ratio, appearance().theme, self._for_players)
        except Refused as error:
            item.setText(entry.path.stem)
            item.setData(_CAPTION_ROLE, "Cannot be read")
            item.setToolTip(escape_tooltip(str(error)))
        else:
            self._write_texts(item, level)
            item.setData(_IMAGE_ROLE, image)
            item.setToolTip(escape_tooltip(level.notes))
        self._fill_timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._filled_count < self.count():
            self._fill_timer.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:  # the right button is for the menu
            return
        button = self.menu_button_rect(self.currentRow())
        if self._status and button.contains(event.position().toPoint()):
            self.setState(QListWidget.State.NoState)
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions(self.actions())
            menu.popup(self.viewport().mapToGlobal(button.bottomLeft()))
        else:
            super().mouseReleaseEvent(event)

    def menu_button_rect(self, row: int) -> QRect:
        """Return where a card's menu button is in the viewport."""
        return _menu_button_rect(self.visualRect(self.model().index(row, 0)))


def _menu_button_rect(cell: QRect) -> QRect:
    return QRect(cell.right() - 52, cell.bottom() - 46, 34, 28)


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, parent: QListWidget, has_status: bool) -> None:
        super().__init__(parent)
        self._has_status = has_status

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return CARD_PICTURE_SIZE + QSize(
            32, 44 + (3 if self._has_status else 2) * option.fontMetrics.height()
        )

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
            card.left() + 8, card.top() + 8, CARD_PICTURE_SIZE.width(), CARD_PICTURE_SIZE.height()
        )
        if isinstance(image := index.data(_IMAGE_ROLE), QImage):
            target = QRectF(frame.topLeft(), image.deviceIndependentSize())
            target.moveCenter(frame.center())
            painter.drawImage(target.topLeft().toPoint(), image)
        line = QRectF(frame.left() + 2, frame.bottom() + 6, frame.width() - 4, 0)
        for text, colour, bold in (
            (index.data(), theme.text, True),
            (index.data(_CAPTION_ROLE), theme.text if self._has_status else theme.faint, False),
            (index.data(_STATUS_ROLE), theme.faint, False),
        ):
            painter.setFont(scaled_font(option.font, 1.1 if bold else 0.95, bold))
            painter.setPen(QColor(colour))
            metrics = painter.fontMetrics()
            line.setHeight(metrics.height() + 2)
            text = metrics.elidedText(text or "", Qt.TextElideMode.ElideRight, int(line.width()))
            painter.drawText(line, Qt.TextFlag.TextSingleLine, text)
            line.moveTop(line.bottom())
            if self._has_status and not bold:
                line.setWidth(frame.width() - 32)  # the last line stops short of the menu button
        if self._has_status:
            icon("more").paint(painter, _menu_button_rect(option.rect).adjusted(7, 4, -7, -4))
            if index.data(_IMAGE_ROLE):
                _paint_medal_disc(
                    painter, index.data(_MEDAL_ROLE), frame.bottomRight() - QPointF(20, 12)
                )
        painter.restore()


def _paint_medal_disc(painter: QPainter, medal: Medal | None, centre: QPointF) -> None:
    theme = appearance().theme
    painter.setPen(QColor(theme.line))
    painter.setBrush(QColor(theme.base))
    painter.drawEllipse(centre, 22, 22)
    paint_medal(painter, medal, QRectF(centre.x() - 17, centre.y() - 17, 34, 34))
