"""The analysis panel under the park editor."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from editor.analyst import Analyst
from model.errors import one_line
from model.park.estimate import Estimate
from model.park.level import Park
from play.look import faded, look
from play.park import words
from play.strokes import pen
from play.widgets import label, resized

_BAR = 74  # pixels


class _Flows(QWidget):
    """A bar chart of each target's flow, the slowest first, with a line for the arrivals."""

    chosen = Signal(int)  # the target's tour index

    def __init__(self) -> None:
        super().__init__()
        self.level = Park()
        self.flows: list[tuple[float, int]] = []  # (visitors a minute, tour index), sorted
        self.setAccessibleName("Visitors a minute that each target can take")
        self.setToolTip("Visitors a minute that each target can take. A click goes there")

    def _shown(self) -> list[tuple[float, int]]:
        return self.flows[: max(1, (self.width() - _BAR) // _BAR)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (number := int(event.position().x()) // _BAR) < len(self._shown()):
            self.chosen.emit(self.flows[number][1])

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (flows := self._shown()):
            return
        theme, line_height, arrivals = (
            look().theme,
            self.fontMetrics().height(),
            self.level.arrivals,
        )
        baseline, top = (
            self.height() - line_height - 2,
            max(flows[-1][0], min(arrivals, 3 * flows[-1][0])),
        )
        scale, centred = (baseline - line_height) / top, Qt.AlignmentFlag.AlignCenter
        with QPainter(self) as painter:
            painter.setFont(resized(self.font(), 0.9))
            y, right = baseline - min(arrivals, top) * scale, len(flows) * _BAR
            for number, (flow, tour_index) in enumerate(flows):
                left, height = number * _BAR, flow * scale
                colour = theme.warning if number == 0 else faded(theme.accent, 0.55)
                painter.fillRect(QRectF(left + 14, baseline - height, _BAR - 28, height), colour)
                painter.setPen(QColor(theme.text))
                painter.drawText(
                    QRectF(left, baseline - height - line_height, _BAR, line_height),
                    centred,
                    f"{flow:.1f}",
                )
                name = one_line(self.level.targets[tour_index].name)
                name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _BAR - 4)
                painter.drawText(QRectF(left, baseline + 1, _BAR, line_height), centred, name)
            painter.setPen(pen(theme.faint, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(0, y), QPointF(right, y))
            painter.drawText(QPointF(right + 4, y + 4), f"{arrivals:g} arrive")


class Capacity(QWidget):
    """Shows how many visitors the park holds, and how many each target lets through."""

    def __init__(self, analysis_runner: Analyst, compare: QAction) -> None:
        super().__init__()
        self._analyst = analysis_runner
        self.holds, self.bottleneck = label("Measuring…", 1.3, bold=True), label(wrap=True)
        self.flows = _Flows()
        button = QPushButton(compare.icon(), compare.iconText())
        button.clicked.connect(compare.trigger)
        column = QWidget()
        column.setFixedWidth(22 * self.fontMetrics().height())
        lines = QVBoxLayout(column)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.setSpacing(2)
        lines.addWidget(self.holds)
        lines.addWidget(self.bottleneck, 1, Qt.AlignmentFlag.AlignTop)
        lines.addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 2, 8, 4)
        row.addWidget(column)
        row.addWidget(self.flows, 1)
        analysis_runner.updated.connect(self._refresh)

    def _refresh(self) -> None:
        level, estimate = self._analyst.level, self._analyst.analysis.findings
        if not isinstance(level, Park):
            return
        estimate = estimate or Estimate(0, {}, 1)
        self.holds.setText(f"{words.holds(level, estimate)} · {words.MODE_NAMES[level.mode]}")
        self.bottleneck.setText(
            words.bottleneck(level, estimate) if level.targets else "Press T and place a target."
        )
        self.flows.level = level
        self.flows.flows = sorted((flow, index) for index, flow in estimate.flows.items())
        self.flows.update()
        for widget in (self.holds, self.bottleneck):
            widget.setEnabled(not self._analyst.stale)
