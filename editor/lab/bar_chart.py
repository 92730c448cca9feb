"""A bar chart with confidence intervals. Import this late: pyqtgraph is slow to load."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from model.core.seats import COLOURS
from model.lab.charts import Bar, ChartData
from play.graphics.canvas import ARROW_DIRECTIONS
from play.graphics.paint_guard import guard_paint_method
from play.ui.theme import Theme, with_alpha
from play.ui.widgets import escape_tooltip, label

_MAX_BARS, _MAX_LABEL_LENGTH = 16, 20


def trim_chart(chart: ChartData) -> ChartData:
    """Cut a horizontal chart of more than ten bars down to its longest bars that are not empty."""
    if chart.is_vertical or len(chart.bars) <= 10:
        return chart
    ranked = sorted(chart.bars, key=lambda bar: -bar.estimate.value)[:_MAX_BARS]
    bars = [bar for bar in chart.bars if bar in ranked and bar.estimate.value] or ranked[:1]
    left_out = len(chart.bars) - len(bars)
    title = f"{chart.title} ({len(bars)} of {len(chart.bars)})" if left_out else chart.title
    return replace(chart, title=title, bars=bars)


class BarChart(QWidget):
    """A bar chart in which a click or Enter on a bar chooses that bar's example game."""

    example_chosen = Signal(object, str)  # an example, and what it shows

    def __init__(self) -> None:
        super().__init__()
        self.chart, self._focused_bar = ChartData("", "", ()), 0
        self._theme: Theme | None = None
        self.heading, self.plot = label(bold=True, wrap=True), pg.PlotWidget(enableMenu=False)
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.hideButtons()
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.viewport().installEventFilter(self)
        self.plot.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._bars, self._error_bars = pg.BarGraphItem(x=[], height=[], width=1), pg.ErrorBarItem()
        self._even_line = pg.InfiniteLine()
        for item in (self._bars, self._even_line, self._error_bars):
            self.plot.addItem(item)
        axes = map(self.plot.getAxis, ("left", "right", "bottom"))
        for item in (self._bars, self._even_line, self._error_bars, *axes):
            item.paint = guard_paint_method(item.paint)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.heading)
        layout.addWidget(self.plot)

    def show_chart(self, chart: ChartData, theme: Theme) -> None:
        if (trim_chart(chart), theme) != (self.chart, self._theme):
            self.chart, self._theme = trim_chart(chart), theme
            self._draw()

    def bar_position(self, number: int) -> QPointF:
        """Return the position of a bar's base, in the plot's viewport."""
        at = QPointF(number, 0) if self.chart.is_vertical else QPointF(0, number)
        return QPointF(self.plot.mapFromScene(self.plot.getViewBox().mapViewToScene(at)))

    def _draw(self) -> None:
        chart, theme, line_height = self.chart, self._theme, self.fontMetrics().height()
        if not (theme and chart.bars):
            return
        self.heading.setText(chart.title)
        self.setAccessibleName(chart.title)
        self.setAccessibleDescription("; ".join(map(self._describe_bar, chart.bars)))
        count, scale = len(chart.bars), chart.bars[0].estimate.display_scale
        ends = [(b.estimate.value, b.estimate.low, b.estimate.high) for b in chart.bars]
        value, low, high = scale * np.array(ends).T
        value, positions = np.nan_to_num(value), np.arange(count)
        low, high = (np.where(np.isfinite(end), end, value) for end in (low, high))
        span = (
            min(0, low.min()),
            max(high.max(), scale * (chart.even_value or 0), (scale - 1) / 10 or 1e-3) * 1.04,
        )
        colours = [
            theme.accent if b.seat is None else theme.seat_colour(COLOURS[b.seat])
            for b in chart.bars
        ]
        focused = self._focused_bar if self.hasFocus() else None
        style = {
            "brushes": [with_alpha(colour, 0.6) for colour in colours],
            "pens": [pg.mkPen(theme.text if n == focused else None, width=2) for n in range(count)],
        }
        names = [(n, bar.label[:_MAX_LABEL_LENGTH]) for n, bar in enumerate(chart.bars)]
        left, right, bottom = map(self.plot.getAxis, ("left", "right", "bottom"))
        self.plot.showAxis("bottom", chart.is_vertical)
        self.plot.showAxis("right", not chart.is_vertical)
        self.plot.invertY(not chart.is_vertical)
        pen, slots = pg.mkPen(theme.text), (-0.6, count - 0.4)
        if chart.is_vertical:
            self._bars.setOpts(x=positions, y=None, y0=0, width=0.8, height=value, **style)
            self._error_bars.setData(
                x=positions, y=value, top=high - value, bottom=value - low, pen=pen
            )
            labels_that_fit = max(
                1, (self.width() - 50) // (line_height * max(len(n) + 1 for _, n in names) // 2)
            )
            bottom.setTicks([names[:: math.ceil(count / labels_that_fit)]])
            unit = "%" if scale > 1 else ""
            self._set_side_labels(left, [(t, f"{t:,.10g}{unit}") for t in _axis_ticks(*span)])
            self.plot.setRange(xRange=slots, yRange=(span[0], span[1] * 1.08), padding=0)
        else:
            self._bars.setOpts(x=None, x0=0, y=positions, width=value, height=0.72, **style)
            self._error_bars.setData(
                x=value, y=positions, right=high - value, left=value - low, pen=pen
            )
            self._set_side_labels(left, names)
            self._set_side_labels(right, [(n, str(b.estimate)) for n, b in enumerate(chart.bars)])
            self.plot.setRange(xRange=span, yRange=slots, padding=0)
        for axis in (left, right, bottom):
            axis.setStyle(tickLength=0, hideOverlappingLabels=False, textFillLimits=[(0, 99)])
            axis.setPen(theme.line if axis is not right else None)
            axis.setTextPen(theme.text)
        self._even_line.setVisible(chart.even_value is not None)
        self._even_line.setValue(scale * (chart.even_value or 0))
        self._even_line.setPen(pg.mkPen(QColor(theme.faint), style=Qt.PenStyle.DashLine))
        self.plot.setBackground(theme.base)
        self.plot.setFixedHeight(
            9 * line_height if chart.is_vertical else (line_height + 5) * count + 8
        )

    def _set_side_labels(self, axis: pg.AxisItem, labels: Sequence[tuple[float, str]]) -> None:
        """Put texts at these positions on the left or right axis, and make it wide enough."""
        axis.setTicks([labels])
        axis.setWidth(12 + max(self.fontMetrics().horizontalAdvance(text) for _, text in labels))

    def _describe_bar(self, bar: Bar) -> str:
        return f"{bar.label}: {bar.estimate}"

    def _choose_bar(self, bar: Bar) -> None:
        if bar.example:
            self.example_chosen.emit(
                bar.example, f"{self.chart.title.split(':')[0]}: {bar.label[:30]}"
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:
            event.ignore()  # let the page around the chart scroll
            return True
        if isinstance(event, QMouseEvent) and self.chart.bars:
            at = self.plot.getViewBox().mapSceneToView(event.position())
            number = round(at.x() if self.chart.is_vertical else at.y())
            bar = self.chart.bars[min(max(number, 0), len(self.chart.bars) - 1)]
            hint = ". Click to watch such a game" if bar.example else ". No game shows it"
            self.plot.setToolTip(escape_tooltip(self._describe_bar(bar) + hint))
            if event.type() == QEvent.Type.MouseButtonRelease:
                self._choose_bar(bar)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROW_DIRECTIONS and self.chart.bars:
            self._focused_bar = (self._focused_bar + sum(ARROW_DIRECTIONS[event.key()])) % len(
                self.chart.bars
            )
            self._draw()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            for bar in self.chart.bars[self._focused_bar : self._focused_bar + 1]:
                self._choose_bar(bar)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut, QEvent.Type.Resize):
            self._draw()
        return super().event(event)


def _axis_ticks(low: float, high: float) -> list[float]:
    """Return round values for an axis from `low` to `high`, in about five steps at most."""
    unit = 10 ** math.floor(math.log10((high - low) / 4))
    step = next(unit * each for each in (1, 2, 5, 10) if (high - low) / (unit * each) <= 5)
    return [round(n * step, 9) for n in range(math.ceil(low / step), int(high / step) + 1)]
