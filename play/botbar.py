"""A strip over the board that shows that a bot is slow to answer, or has failed."""

import time

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QProgressBar, QPushButton, QWidget

from model.errors import one_line
from play.look import look
from play.strokes import pen
from play.thinker import Thinker
from play.widgets import command, label

_QUIET_MS = 700  # most answers come sooner, and the strip would only flicker
_WIDEST, _MARGIN = 640, 10


class BotBar(QWidget):
    """Shows a slow bot's progress with a Move Now button, and a failed bot's error.

    It floats over the board, so that the board does not change size whenever a bot is slow.
    """

    def __init__(self, parent: QWidget, over: QWidget, bot_runner: Thinker) -> None:
        """`over` is the child of `parent` that the bar floats over."""
        super().__init__(parent)
        self._over, self._thinker = over, bot_runner
        self.thinking, self.news = label(wrap=True), label(wrap=True)
        self._busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._busy.setFixedSize(60, 8)
        self.hurry, self.dismiss = QPushButton("Move Now"), QPushButton("Dismiss")
        self.hurry.setToolTip(command(self, "Move Now", self._hurry, "Ctrl+.").toolTip())
        self.hurry.clicked.connect(self._hurry)
        self.dismiss.clicked.connect(self.clear_news)
        grid = QGridLayout(self)
        grid.setContentsMargins(14, 8, 10, 8)
        grid.addWidget(self.thinking, 0, 0)
        grid.addWidget(self._busy, 0, 1)
        grid.addWidget(self.news, 1, 0, 1, 2)
        for row, button in enumerate((self.hurry, self.dismiss)):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys to the board
            grid.addWidget(button, row, 2)
        grid.setColumnStretch(0, 1)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._refresh)
        bot_runner.changed.connect(self._refresh)
        bot_runner.failed.connect(self._tell)
        over.installEventFilter(self)
        self.hide()

    def clear_news(self) -> None:
        self._tell("")

    def _tell(self, message: str) -> None:
        self.news.setText(one_line(message))
        self._refresh()

    def _hurry(self) -> None:
        if request := self._thinker.question:
            request.hurried = True

    def _refresh(self) -> None:
        request, has_failure = self._thinker.question, bool(self.news.text())
        if request:
            self._timer.start()
        else:
            self._timer.stop()
        seconds = time.monotonic() - request.began if request else 0
        slow = 1000 * seconds > _QUIET_MS
        if request and slow:
            work = f", {request.work:,} positions" if request.work else ""
            self.thinking.setText(f"{one_line(request.player)} is thinking… {seconds:.0f} s{work}")
        for widget in (self.thinking, self._busy, self.hurry):
            widget.setVisible(slow)
        self._busy.setVisible(slow and not look().calm)
        for widget in (self.news, self.dismiss):
            widget.setVisible(has_failure)
        self.setVisible(slow or has_failure)
        self._place()

    def _place(self) -> None:
        if not self.isHidden():
            area = self._over.geometry()
            width = min(_WIDEST, area.width() - 2 * _MARGIN)
            height = max(self.heightForWidth(width), self.minimumSizeHint().height())
            self.setGeometry(area.left() + _MARGIN, area.top() + _MARGIN, width, height)
            self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = look().theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme.warning if self.news.text() else theme.faint, 1.5))
            painter.setBrush(QColor(theme.window))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 7, 7)
