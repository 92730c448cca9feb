"""The picture of a room's level, in its lobby."""

from contextlib import suppress

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QVBoxLayout, QWidget

from model.core.errors import Refused
from model.core.level import Level
from model.core.registry import game_of
from play.graphics.image_export import CARD_PICTURE_SIZE, card_picture
from play.ui.icons import blank_pixmap
from play.ui.theme import appearance
from play.ui.widgets import label


class LevelPicture(QWidget):
    """Shows a level as the library does to players: a secret map is stood in for by another."""

    def __init__(self) -> None:
        super().__init__()
        self._level: Level | None = None
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.picture.setAccessibleName("A picture of the level")
        self.picture.setFrameShape(QFrame.Shape.StyledPanel)
        self.picture.setFixedSize(CARD_PICTURE_SIZE + QSize(2, 2))
        self.secrecy_label = label("The real map is a secret.", 0.9, faint=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.picture)
        layout.addWidget(self.secrecy_label)
        appearance().changed.connect(self._paint_picture)

    def show_level(self, level: Level) -> None:
        if level is not self._level:
            self._level = level
            self.secrecy_label.setVisible(game_of(level).hidden_information)
            self._paint_picture()

    def _paint_picture(self) -> None:
        if self._level:
            self.picture.setPixmap(level_pixmap(self._level, self.devicePixelRatioF()))


def level_pixmap(level: Level, pixel_ratio: float) -> QPixmap:
    """Return a card's picture that gives no secret away, or a blank one if painting fails."""
    pixmap = blank_pixmap(CARD_PICTURE_SIZE, pixel_ratio)
    with suppress(Refused):
        image = card_picture(level, pixel_ratio, appearance().theme, for_players=True)
        margins = (CARD_PICTURE_SIZE - image.deviceIndependentSize().toSize()) / 2
        with QPainter(pixmap) as painter:
            painter.drawImage(margins.width(), margins.height(), image)
    return pixmap
