"""The screen that hides the board between two people's turns in a secret game."""

from PySide6.QtCore import QElapsedTimer, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QPushButton, QVBoxLayout, QWidget

from model.core.seats import Seat
from play.ui.icons import badge_pixmap
from play.ui.theme import DARK, palette_of
from play.ui.widgets import escape_mnemonics, label, scaled_font

_FOLD_WIDTH = 96


class Curtain(QWidget):
    """Covers the board until the next player clicks its button or presses their seat's number.

    Enter and Space never lift it: whoever has just ended a turn may still be pressing them.
    """

    lifted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setPalette(palette_of(DARK))
        self._colour = QColor()
        self._key = ""
        self._since_shown = QElapsedTimer()
        self._badge, self.heading = label(), label(size=2.2, bold=True)
        self.button = QPushButton()
        self.button.setFont(scaled_font(self.font(), 1.15))
        self.button.setMinimumSize(280, 46)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.pressed.connect(self._ignore_second_click)
        self.button.clicked.connect(self.lifted)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        note = label("Everyone else, look away.", 1.15, faint=True)
        layout = QVBoxLayout(self)
        layout.setSpacing(16)
        layout.addStretch()
        for widget in (self._badge, self.heading, note, self.button):
            layout.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch()

    def wait_for(self, seat: Seat, number: int) -> None:
        """Ask for the player of this seat. `number` counts from 0."""
        self._colour, self._key = DARK.seat_colour(seat.colour), str(number + 1)
        self._badge.setPixmap(badge_pixmap(seat, 120))
        self.heading.setText(f"Over to {seat.name}")
        self.button.setText(escape_mnemonics(f"  I am {seat.name}: show my board ({self._key})  "))
        self.setAccessibleName(f"Over to {seat.name}. Press {self._key} to show your board")
        self._since_shown.start()
        self.update()

    def _ignore_second_click(self) -> None:
        """The button may have appeared under the mouse in the middle of a double click."""
        if self._since_shown.elapsed() < QApplication.doubleClickInterval():
            self.button.setDown(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == self._key and not event.isAutoRepeat():
            self.lifted.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        folds = QLinearGradient(0, 0, _FOLD_WIDTH, 0)
        folds.setSpread(QLinearGradient.Spread.RepeatSpread)
        for at, darker in ((0, 2200), (0.35, 750), (0.6, 950), (1, 2200)):
            folds.setColorAt(at, self._colour.darker(darker))
        shade = QLinearGradient(0, 0, 0, self.height())
        shade.setColorAt(0, QColor(0, 0, 0, 0))
        shade.setColorAt(1, QColor(0, 0, 0, 220))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), folds)
            painter.fillRect(self.rect(), shade)
