"""The analysis panel under the park editor."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from editor.document.analysis_runner import AnalysisRunner
from model.core.errors import one_line
from model.games.park.advice import Advice
from model.games.park.check import ParkAnalysis
from model.games.park.estimate import CapacityEstimate
from model.games.park.level import ParkLevel
from play.games.park import text
from play.graphics.drawing import pen
from play.keys.shortcuts import set_hint, with_keys
from play.ui.theme import appearance, with_alpha
from play.ui.widgets import label, scaled_font

_BAR_PITCH = 74  # pixels


class _FlowChart(QWidget):
    """A bar chart of each target's flow, the slowest first, with a line for the arrivals."""

    target_clicked = Signal(int)  # the target's tour index

    def __init__(self) -> None:
        super().__init__()
        self.level = ParkLevel()
        self.flows: list[tuple[float, int]] = []  # (visitors a minute, tour index), sorted
        self.setAccessibleName("Visitors a minute that each target can take")
        self.setToolTip("Visitors a minute that each target can take. A click goes there")

    def _visible_flows(self) -> list[tuple[float, int]]:
        return self.flows[: max(1, (self.width() - _BAR_PITCH) // _BAR_PITCH)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (number := int(event.position().x()) // _BAR_PITCH) < len(self._visible_flows()):
            self.target_clicked.emit(self.flows[number][1])

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (flows := self._visible_flows()):
            return
        theme, line_height, arrivals = (
            appearance().theme,
            self.fontMetrics().height(),
            self.level.arrivals,
        )
        baseline, top = (
            self.height() - line_height - 2,
            max(flows[-1][0], min(arrivals, 3 * flows[-1][0])),
        )
        scale, centred = (baseline - line_height) / top, Qt.AlignmentFlag.AlignCenter
        with QPainter(self) as painter:
            painter.setFont(scaled_font(self.font(), 0.9))
            y, right = baseline - min(arrivals, top) * scale, len(flows) * _BAR_PITCH
            for number, (flow, tour_index) in enumerate(flows):
                left, height = number * _BAR_PITCH, flow * scale
                colour = theme.warning if number == 0 else with_alpha(theme.accent, 0.55)
                painter.fillRect(
                    QRectF(left + 14, baseline - height, _BAR_PITCH - 28, height), colour
                )
                painter.setPen(QColor(theme.text))
                painter.drawText(
                    QRectF(left, baseline - height - line_height, _BAR_PITCH, line_height),
                    centred,
                    f"{flow:.1f}",
                )
                name = one_line(self.level.targets[tour_index].name)
                name = painter.fontMetrics().elidedText(
                    name, Qt.TextElideMode.ElideRight, _BAR_PITCH - 4
                )
                painter.drawText(QRectF(left, baseline + 1, _BAR_PITCH, line_height), centred, name)
            painter.setPen(pen(theme.faint, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(0, y), QPointF(right, y))
            painter.drawText(QPointF(right + 4, y + 4), f"{arrivals:g} arrive")


class ParkAnalysisPanel(QWidget):
    """Shows how many visitors the park holds, and how many each target lets through."""

    def __init__(self, analysis_runner: AnalysisRunner, compare: QAction, mend: QAction) -> None:
        super().__init__()
        self._analysis_runner, self._mend = analysis_runner, mend
        self.advice_label, self.advice_button = label(wrap=True), QPushButton("Do It")
        set_hint(self.advice_button, "toolTip", "Make this change to the park ({park-editor.mend})")
        self.advice_button.clicked.connect(mend.trigger)
        self.capacity_label, self.bottleneck_label = (
            label("Measuring…", 1.15, bold=True),
            label(wrap=True),
        )
        self.flow_chart = _FlowChart()
        button = QPushButton(compare.icon(), compare.iconText())
        button.clicked.connect(compare.trigger)
        column = QWidget()
        column.setFixedWidth(22 * self.fontMetrics().height())
        lines = QVBoxLayout(column)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.setSpacing(2)
        lines.addWidget(self.capacity_label)
        lines.addWidget(self.bottleneck_label, 1, Qt.AlignmentFlag.AlignTop)
        lines.addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 2, 8, 4)
        row.addWidget(column)
        self._advice_row = QWidget()
        advice, right = QHBoxLayout(self._advice_row), QVBoxLayout()
        advice.setContentsMargins(0, 0, 0, 0)
        advice.addWidget(self.advice_button)
        advice.addWidget(self.advice_label, 1)
        right.setSpacing(0)
        right.addWidget(self._advice_row)
        right.addWidget(self.flow_chart, 1)
        row.addLayout(right, 1)
        self._show_advice(None)
        analysis_runner.analysis_changed.connect(self._refresh)

    def _refresh(self) -> None:
        level, estimate = (
            self._analysis_runner.level,
            ParkAnalysis.of(self._analysis_runner.analysis).estimate,
        )
        if not isinstance(level, ParkLevel):
            return
        estimate = estimate or CapacityEstimate(0, {}, 1)
        self.capacity_label.setText(
            f"{text.describe_capacity(level, estimate)} · {text.MODE_NAMES[level.mode]}"
        )
        self.bottleneck_label.setText(
            text.describe_bottleneck(level, estimate)
            if level.targets
            else with_keys(
                "Press {park-editor.path} and draw a path, "
                "then {park-editor.target} to place a target."
            )
        )
        self.flow_chart.level = level
        self.flow_chart.flows = sorted(
            (flow, index) for index, flow in estimate.target_flows.items()
        )
        self.flow_chart.update()
        self._show_advice(ParkAnalysis.of(self._analysis_runner.analysis).advice)
        for widget in (self.capacity_label, self.bottleneck_label, self.advice_label):
            widget.setEnabled(not self._analysis_runner.is_stale)

    def _show_advice(self, advice: Advice | None) -> None:
        self.advice_label.setText(f"Add {advice}." if advice else "")
        self._mend.setEnabled(bool(advice) and not self._analysis_runner.is_stale)
        self.advice_button.setEnabled(self._mend.isEnabled())
        self._advice_row.setVisible(bool(advice))
