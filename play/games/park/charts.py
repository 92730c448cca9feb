"""The charts of a run. Import this module late: pyqtgraph is slow to load."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from model.core.seats import Colour
from model.games.park.state import ParkState
from model.games.park.stats import target_stats, time_series
from play.graphics.array_paths import Floats
from play.ui.theme import appearance, with_alpha
from play.ui.widgets import label

# Each line's colour, style and symbol in the legend.
_LINE_STYLES: tuple[tuple[Colour, Qt.PenStyle, str], ...] = (
    ("blue", Qt.PenStyle.SolidLine, "──"),
    ("red", Qt.PenStyle.DashLine, "– –"),
    ("green", Qt.PenStyle.DotLine, "···"),
)
_REFRESH_MS = 400  # one chart at a time, so that no frame has to paint them all
_MOST_TARGETS_AT_ONCE = 200  # with more, all four charts together would hold the window up


def _axis_limit(value: float) -> float:
    """Round a value up in coarse steps, so that the axes, which are slow to draw, seldom change."""
    unit = 10 ** np.floor(np.log10(max(value, 1)))
    return float(next(unit * step for step in (1, 2, 3, 5, 7.5, 10) if unit * step >= value))


class Chart(QWidget):
    """A titled line or bar chart, with one series for each name."""

    def __init__(self, title: str, names: Sequence[str], bars: bool = False) -> None:
        super().__init__()
        self._names, self._ranges = names, (0.0, 0.0)
        self.plot = pg.PlotWidget(enableMenu=False)
        self.plot.setAccessibleName(title)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        for side in ("left", "bottom"):
            self.plot.getAxis(side).setStyle(maxTickLevel=0)
        self.curves = [] if bars else [pg.PlotCurveItem(connect="finite") for _ in names]
        self.bars = [pg.BarGraphItem(x=[], height=[], width=0.7) for _ in names] if bars else []
        for item in (*self.curves, *self.bars):
            self.plot.addItem(item)
        heading, self._legend = label(title, bold=True), label(size=0.9)
        self._legend.setTextFormat(Qt.TextFormat.RichText)  # safe: it never shows a level's text
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for each in (heading, self._legend):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            layout.addWidget(each)
        layout.addWidget(self.plot, 1)
        appearance().changed.connect(self._apply_theme)
        self._apply_theme()

    def show_lines(self, minutes: Sequence[Floats], values: Sequence[Floats]) -> None:
        for curve, x, y in zip(self.curves, minutes, values, strict=True):
            curve.setData(x, y)
        top = max(np.nan_to_num(each).max(initial=1) for each in values)
        self._set_range(0, _axis_limit(max(each[-1] for each in minutes)), _axis_limit(top))

    def show_bars(self, values: Sequence[Sequence[float]]) -> None:
        """Show each series of percentages as bars, numbered from 1."""
        count = len(values[0])
        for bars, heights in zip(self.bars, values, strict=True):
            bars.setOpts(x=np.arange(1, count + 1), height=np.array(heights))
        ticks = [[(n, str(n)) for n in range(1, count + 1, -(-count // 8) or 1)]]
        if self._set_range(0.4, count + 0.6, 100):
            self.plot.getAxis("bottom").setTicks(ticks)

    def _set_range(self, left: float, right: float, top: float) -> bool:
        """Set the axes' ranges, and return whether they changed."""
        if changed := (right, top) != self._ranges:
            self._ranges = right, top
            self.plot.setRange(xRange=(left, right * 1.03), yRange=(0, top * 1.1), padding=0)
        return changed

    def _apply_theme(self) -> None:
        theme, keys = appearance().theme, []
        self.plot.setBackground(theme.window)
        for side in ("left", "bottom"):
            self.plot.getAxis(side).setPen(theme.line)
            self.plot.getAxis(side).setTextPen(theme.faint)
        for number, name in enumerate(self._names):
            colour_name, style, key = _LINE_STYLES[0 if self.bars else number]
            colour = theme.seat_colour(colour_name)
            if self.bars:
                key = "□■"[number]
                self.bars[number].setOpts(
                    brush=with_alpha(colour, 0.3 + 0.7 * number), pen=pg.mkPen(None)
                )
            else:
                self.curves[number].setPen(pg.mkPen(colour, width=2, style=style))
            keys.append(f'<b style="color:{colour.name()}">{key}</b> {name}')
        self._legend.setText(" &nbsp;".join(keys))


class ChartStrip(QWidget):
    """The four charts under a running park. Their x axes are minutes, or targets' numbers."""

    def __init__(self) -> None:
        super().__init__()
        self.visitors = Chart("Visitors, by the minute", ("inside", "queueing"))
        self.flow = Chart("Flow a minute", ("out", "in"))
        self.waits = Chart("Waits in seconds", ("for a target", "at the gate"))
        self.usage = Chart("Each target's use, %", ("owned", "looked at"), bars=True)
        self._charts = [self.visitors, self.flow, self.waits, self.usage]
        self._run: ParkState | None = None
        self._stale_charts: list[Chart] = []
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh_next)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 6, 6, 2)
        layout.setSpacing(12)
        for chart in self._charts:
            layout.addWidget(chart, 1)
        self.setFixedHeight(10 * self.fontMetrics().height())

    def show_run(self, run: ParkState, at_once: bool) -> None:
        """Update the charts: all of them now if `at_once`, or else one at each timer tick."""
        self._run = run
        self._stale_charts += [chart for chart in self._charts if chart not in self._stale_charts]
        while at_once and self._stale_charts and len(run.tour) <= _MOST_TARGETS_AT_ONCE:
            self._refresh_next()
        if not self._timer.isActive():
            self._timer.start()

    def _refresh_next(self) -> None:
        if not (self._run and self._stale_charts):
            self._timer.stop()
        elif (chart := self._stale_charts.pop(0)) is self.usage:
            uses = target_stats(self._run)
            chart.show_bars(
                [[100 * u.owned_share for u in uses], [100 * u.looked_at_share for u in uses]]
            )
        else:
            series = time_series(self._run)
            lines = {
                self.visitors: (series.inside, series.queueing),
                self.flow: (series.left_per_minute, series.admitted_per_minute),
                self.waits: (series.wait_seconds, series.queue_seconds),
            }
            chart.show_lines([series.minutes] * 2, lines[chart])
