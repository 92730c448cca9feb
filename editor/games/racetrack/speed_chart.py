"""The best lap's speed at each turn, as a chart. Import this late: pyqtgraph is slow to load."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QBrush, QGradient, QLinearGradient, QMouseEvent
from PySide6.QtWidgets import QGraphicsPathItem, QVBoxLayout, QWidget

from editor.games.racetrack.lap_layer import speed_colours
from model.geometry.splines import FloatArray
from play.graphics.array_paths import path_through
from play.ui.theme import appearance, with_alpha


class SpeedChart(QWidget):
    """A chart of speed against turn, which reports the turn under the mouse."""

    turn_hovered = Signal(object)  # a turn, or None
    turn_clicked = Signal(int)  # a turn

    def __init__(self) -> None:
        super().__init__()
        self.speeds: FloatArray = np.zeros(0)
        self._old_speeds: FloatArray = np.zeros(0)
        self._axis_limits = (0.0, 0.0)
        self.plot = pg.PlotWidget(enableMenu=False)
        self.plot.setAccessibleName("Speed at each turn of the best lap")
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.getAxis("left").setWidth(26)
        for side in ("left", "bottom"):
            self.plot.getAxis(side).setStyle(maxTickLevel=0)
        self._curve = pg.PlotCurveItem(antialias=True)
        self._fill = QGraphicsPathItem()  # the curve's own fill is made in pieces, with seams
        self._fill.setPen(Qt.PenStyle.NoPen)
        self._old_curve = pg.PlotCurveItem(antialias=True)
        self.cursor_line = pg.InfiniteLine()
        self.cursor_line.hide()
        for item in (self._fill, self._curve, self._old_curve, self.cursor_line):
            self.plot.addItem(item)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.plot)
        self.plot.viewport().installEventFilter(self)
        appearance().changed.connect(self._apply_theme)
        self._apply_theme()
        self.plot.setRange(xRange=(0, 20), yRange=(0, 5.7), padding=0.01)

    def show_speeds(self, speeds: FloatArray, before: FloatArray) -> None:
        """Plot a lap's speeds, with those from before the last edit dotted for comparison."""
        if np.array_equal(speeds, self.speeds) and np.array_equal(before, self._old_speeds):
            return
        self.speeds, self._old_speeds = speeds, before
        for curve, values in ((self._curve, speeds), (self._old_curve, before)):
            curve.setData(np.append(0, values) if len(values) else values)
        corners = [(0, 0), *enumerate(speeds, 1), (len(speeds), 0)]
        self._fill.setPath(path_through([np.array(corners, float)]))
        # In steps, so that the axes, which are slow to draw, stay put through most edits.
        turns = 5 * np.ceil(max(len(speeds), len(before), 1) / 5)
        top = (
            np.ceil(max(speeds.max(initial=1), before.max(initial=1))) + 0.7
        )  # room for the top label
        if (turns, top) != self._axis_limits:
            self._axis_limits = (turns, top)
            self.plot.setRange(xRange=(0, turns), yRange=(0, top), padding=0.01)

    def mark_turn(self, turn: int | None) -> None:
        """Show the cursor line at this turn; None hides it."""
        self.cursor_line.setVisible(turn is not None)
        self.cursor_line.setValue(turn or 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.turn_hovered.emit(None)
        elif isinstance(event, QMouseEvent) and len(self.speeds):
            position = self.plot.getViewBox().mapSceneToView(
                self.plot.mapToScene(event.position().toPoint())
            )
            turn = min(max(round(position.x()), 0), len(self.speeds))
            self.turn_hovered.emit(turn)
            if event.type() == QEvent.Type.MouseButtonPress:
                self.turn_clicked.emit(turn)
        return False

    def _apply_theme(self) -> None:
        theme = appearance().theme
        self.plot.setBackground(theme.window)
        for side in ("left", "bottom"):
            self.plot.getAxis(side).setPen(theme.line)
            self.plot.getAxis(side).setTextPen(theme.faint)
        ramp = QLinearGradient(0, 0, 0, 1)
        ramp.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
        for index, colour in enumerate(speed_colours(np.arange(1.0, 6), theme)):
            ramp.setColorAt(index / 4, with_alpha(colour, 0.75))
        self._fill.setBrush(QBrush(ramp))
        self._curve.setPen(theme.text)
        self._old_curve.setPen(theme.faint, style=Qt.PenStyle.DotLine)
        self.cursor_line.setPen(theme.text)
