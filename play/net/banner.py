"""The strip that tells a guest that they are cut off from their host."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from play.ui.theme import appearance, with_alpha
from play.ui.widgets import scaled_font


class ConnectionBanner(QLabel):
    """A line of plain text on a tinted ground, which is hidden while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, margin=8, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(scaled_font(self.font(), bold=True))
        self.setMinimumWidth(1)
        self.hide()

    def show_text(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), with_alpha(appearance().theme.warning, 0.25))
        super().paintEvent(event)
