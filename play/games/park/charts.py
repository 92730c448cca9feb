"""The charts of a run. Import this module late: pyqtgraph is slow to load."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QVBoxLayout, QWidget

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
_STRIP_CHARTS = {  # each one's title, and the names of its series
    "visitors": ("Visitors, by the minute", ("inside", "queueing")),
    "flow": ("Flow a minute", ("out", "in")),
    "waits": ("Waits in seconds", ("inside", "at the gate")),
    "usage": ("Each target's use, %", ("owned", "looked at")),
}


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

    def __init__(self, is_gradual: bool) -> None:
        """With `is_gradual`, for a large park, charts are only made and updated one at a time."""
        super().__init__()
        self.charts: dict[str, Chart] = {}  # each is made when it is first updated
        self._is_gradual = is_gradual
        self._run: ParkState | None = None
        self._stale_names: list[str] = []
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh_next)
        self._layout = QGridLayout(self)
        self._layout.setContentsMargins(10, 6, 6, 2)
        self._layout.setSpacing(12)
        for column in range(len(_STRIP_CHARTS)):
            self._layout.setColumnStretch(column, 1)
        self.setFixedHeight(10 * self.fontMetrics().height())

    def show_run(self, run: ParkState, at_once: bool) -> None:
        """Update the charts: all of them now if `at_once`, or else one at each timer tick."""
        self._run = run
        self._stale_names += [name for name in _STRIP_CHARTS if name not in self._stale_names]
        while self._stale_names and at_once and not self._is_gradual:
            self._refresh_next()
        if not self._timer.isActive():
            self._timer.start()

    def _refresh_next(self) -> None:
        if not (self._run and self._stale_names):
            self._timer.stop()
            return
        if (name := self._stale_names.pop(0)) not in self.charts:
            self.charts[name] = Chart(*_STRIP_CHARTS[name], bars=name == "usage")
            self._layout.addWidget(self.charts[name], 0, list(_STRIP_CHARTS).index(name))
        if name == "usage":
            uses = target_stats(self._run)
            self.charts[name].show_bars(
                [[100 * u.owned_share for u in uses], [100 * u.looked_at_share for u in uses]]
            )
        else:
            series = time_series(self._run)
            lines = {
                "visitors": (series.inside, series.queueing),
                "flow": (series.left_per_minute, series.admitted_per_minute),
                "waits": (series.wait_seconds, series.queue_seconds),
            }
            self.charts[name].show_lines([series.minutes] * 2, lines[name])
