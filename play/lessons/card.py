"""The strip above a lesson's board, which says what to do. It never covers the board."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QStackedLayout, QVBoxLayout, QWidget

from model.lessons.lesson import Step
from play.keys.shortcuts import set_hint
from play.ui.icons import icon
from play.ui.theme import appearance, with_alpha
from play.ui.widgets import label, scaled_font

_PROGRESS_HEIGHT = 4


class StepCard(QWidget):
    """Shows a step's title and text, its keys or a note, the Next button and the progress."""

    def __init__(self, steps: Sequence[Step]) -> None:
        super().__init__()
        self._steps, self._index = steps, 0
        self.title = label(size=1.35, bold=True)
        # All the texts are stacked, so that the strip keeps its height and the board stays still.
        self._texts = QStackedLayout()
        for step in steps:
            text = label(step.text, size=1.15, wrap=True)
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._texts.addWidget(text)
        self.keys, self.note = label(faint=True, wrap=True), label(bold=True, wrap=True)
        self._note_icon = label()
        self.next_button = QPushButton()
        self.next_button.setFont(scaled_font(self.font(), 1.15, bold=True))
        self.next_button.setMinimumSize(110, 40)
        self.next_button.setDefault(True)
        policy = self.next_button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.next_button.setSizePolicy(policy)

        last_line = QHBoxLayout()
        last_line.setSpacing(6)
        last_line.addWidget(self._note_icon)
        for line in (self.note, self.keys):
            line.setMinimumSize(1, self.fontMetrics().height() + 2)
            last_line.addWidget(line, 1)
        column = QVBoxLayout()
        column.setSpacing(2)
        column.addWidget(self.title)
        column.addLayout(self._texts)
        column.addLayout(last_line)
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 6, 16, 5 + _PROGRESS_HEIGHT)
        row.setSpacing(16)
        row.addLayout(column, 1)
        row.addWidget(self.next_button)

    def show_step(self, index: int) -> None:
        self._index, step, is_last = index, self._steps[index], index == len(self._steps) - 1
        self.title.setText(step.title)
        self._texts.setCurrentIndex(index)
        self.next_button.setText("Play" if is_last else "Next")
        self.next_button.setIcon(icon("play" if is_last else "next"))
        self.next_button.setVisible(step.is_reading)
        keys = f"{{Enter}} presses {self.next_button.text()}." if step.is_reading else step.keys
        set_hint(self.keys, "text", f"Keyboard: {keys}" if keys else "")
        self.show_note("")
        self._announce(f"{step.title}. {step.text}")
        self.update()

    def show_note(self, note: str) -> None:
        """Show why a move was not taken in place of the keys, or with "" the keys again."""
        side = self.fontMetrics().height()
        self._note_icon.setPixmap(
            icon("warning", "warning").pixmap(QSize(side, side), self.devicePixelRatioF())
        )
        self.note.setText(note)
        self._note_icon.setVisible(bool(note))
        self.note.setVisible(bool(note))
        self.keys.setVisible(not note)
        self._announce(note)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width = appearance().theme, self.width() / len(self._steps)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.base))
            painter.fillRect(self.rect(), with_alpha(theme.accent, 0.1))
            top = self.height() - _PROGRESS_HEIGHT
            for index in range(len(self._steps)):
                colour = QColor(theme.accent if index <= self._index else theme.line)
                painter.fillRect(QRectF(index * width + 1, top, width - 2, self.height()), colour)

    def _announce(self, text: str) -> None:
        """Have a screen reader say the text, since the focus stays on the board."""
        if text and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
