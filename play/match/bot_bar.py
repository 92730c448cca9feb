"""A strip over the board that shows that a bot is slow to answer, or has failed."""

import time

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QProgressBar, QPushButton, QWidget

from model.core.errors import one_line
from play.graphics.drawing import pen
from play.keys.shortcuts import set_hint
from play.match.bot_runner import BotRunner
from play.ui.theme import appearance
from play.ui.widgets import add_action, label

_SHOW_AFTER_MS = 700  # most answers come sooner, and the strip would only flicker
_MAX_WIDTH, _MARGIN = 640, 10


class BotBar(QWidget):
    """Shows a slow bot's progress with a Move Now button, and a failed bot's error.

    It floats over the board, so that the board does not change size whenever a bot is slow.
    """

    def __init__(self, parent: QWidget, over: QWidget, bot_runner: BotRunner) -> None:
        """`over` is the child of `parent` that the bar floats over."""
        super().__init__(parent)
        self._covered, self._bot_runner = over, bot_runner
        self.thinking_label, self.failure_label = label(wrap=True), label(wrap=True)
        self._busy_bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._busy_bar.setFixedSize(60, 8)
        self.hurry_button, self.dismiss_button = QPushButton("Move Now"), QPushButton("Dismiss")
        add_action(self, "Move Now", self._hurry, "match.move-now")
        set_hint(self.hurry_button, "toolTip", "Move Now ({match.move-now})")
        self.hurry_button.clicked.connect(self._hurry)
        self.dismiss_button.clicked.connect(self.clear_failure)
        grid = QGridLayout(self)
        grid.setContentsMargins(14, 8, 10, 8)
        grid.addWidget(self.thinking_label, 0, 0)
        grid.addWidget(self._busy_bar, 0, 1)
        grid.addWidget(self.failure_label, 1, 0, 1, 2)
        for row, button in enumerate((self.hurry_button, self.dismiss_button)):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys to the board
            grid.addWidget(button, row, 2)
        grid.setColumnStretch(0, 1)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._refresh)
        bot_runner.changed.connect(self._refresh)
        bot_runner.failed.connect(self._show_failure)
        over.installEventFilter(self)
        self.hide()

    def clear_failure(self) -> None:
        self._show_failure("")

    def _show_failure(self, message: str) -> None:
        self.failure_label.setText(one_line(message))
        self._refresh()

    def _hurry(self) -> None:
        if request := self._bot_runner.request:
            request.hurried = True

    def _refresh(self) -> None:
        request, has_failure = self._bot_runner.request, bool(self.failure_label.text())
        if request:
            self._timer.start()
        else:
            self._timer.stop()
        seconds = time.monotonic() - request.started_at if request else 0
        slow = 1000 * seconds > _SHOW_AFTER_MS
        if request and slow:
            work = f", {request.work:,} positions" if request.work else ""
            self.thinking_label.setText(
                f"{one_line(request.turn.seat_name)} is thinking… {seconds:.0f} s{work}"
            )
        for widget in (self.thinking_label, self._busy_bar, self.hurry_button):
            widget.setVisible(slow)
        self._busy_bar.setVisible(slow and not appearance().reduce_motion)
        for widget in (self.failure_label, self.dismiss_button):
            widget.setVisible(has_failure)
        self.setVisible(slow or has_failure)
        self._reposition()

    def _reposition(self) -> None:
        if not self.isHidden():
            area = self._covered.geometry()
            width = min(_MAX_WIDTH, area.width() - 2 * _MARGIN)
            height = max(self.heightForWidth(width), self.minimumSizeHint().height())
            self.setGeometry(area.left() + _MARGIN, area.top() + _MARGIN, width, height)
            self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._reposition()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = appearance().theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme.warning if self.failure_label.text() else theme.faint, 1.5))
            painter.setBrush(QColor(theme.window))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 7, 7)
