"""A line for each seat over the course of a game. Import this late: pyqtgraph is slow to load."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from model.core.seats import COLOURS
from model.lab.timelines import TimelineData
from play.graphics.paint_guard import guard_paint_method
from play.ui.theme import Theme, with_alpha
from play.ui.widgets import label

_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)
_DASH_NAMES = ("solid", "dashed", "dotted")


class TimelineChart(QWidget):
    """Draws each seat's mean, in a band that is its interval."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[TimelineData, Theme] | None = None
        self.heading, self.key_label = label(bold=True, wrap=True), label(faint=True, wrap=True)
        self.plot = pg.PlotWidget(enableMenu=False)
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.hideButtons()
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)  # the page scrolls
        self.plot.setAntialiasing(True)
        self.plot.setFixedHeight(8 * self.fontMetrics().height())
        for axis in map(self.plot.getAxis, ("left", "bottom")):
            axis.paint = guard_paint_method(axis.paint)
            axis.setStyle(tickLength=0, maxTextLevel=0, maxTickLevel=0)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.setSpacing(2)
        for widget in (self.heading, self.plot, self.key_label):
            layout.addWidget(widget)

    def show_timeline(self, timeline: TimelineData, theme: Theme) -> None:
        if self._shown == (timeline, theme):
            return
        self._shown, spec, times, highest = (timeline, theme), timeline.spec, timeline.times, 0.1
        self.plot.clear()
        for seat, means in enumerate(timeline.seats):
            colour = theme.seat_colour(COLOURS[seat])
            value, low, high = np.array([(each.value, each.low, each.high) for each in means]).T
            edges = [
                pg.PlotCurveItem(times, np.where(np.isfinite(e), e, value)) for e in (low, high)
            ]
            line_pen = pg.mkPen(colour, width=2, style=_DASHES[seat % len(_DASHES)])
            self.plot.addItem(pg.FillBetweenItem(*edges, brush=with_alpha(colour, 0.18)))
            self.plot.addItem(line := pg.PlotCurveItem(times, value, pen=line_pen, antialias=True))
            line.paint = guard_paint_method(line.paint)
            highest = max(highest, float(edges[1].yData.max()))
        self.plot.setRange(
            xRange=(0, 1.04 * max(times[-1], 1)), yRange=(0, 1.1 * highest), padding=0
        )
        self.plot.setBackground(theme.base)
        for axis in map(self.plot.getAxis, ("left", "bottom")):
            axis.setPen(theme.line)
            axis.setTextPen(theme.text)
        ends = ", ".join(
            f"seat {seat + 1} ({_DASH_NAMES[seat % len(_DASHES)]}) has {means[-1]}"
            for seat, means in enumerate(timeline.seats)
        )
        self.heading.setText(spec.title)
        self.key_label.setText(f"By {spec.time_unit} {times[-1]}, {ends}.")
        self.setAccessibleName(spec.title)
        self.setAccessibleDescription(self.key_label.text())
