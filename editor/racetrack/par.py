"""Par, how the last edit changed it, and the speed trace, tied to the lap on the track."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from editor.analyst import Analyst
from editor.canvas import EditCanvas
from editor.racetrack.lap import LapDrawing, speeds_of
from model.game import Par
from model.level import Level
from play.look import faded, look
from play.racetrack.words import signed, turns
from play.widgets import label, resized

if TYPE_CHECKING:
    from editor.racetrack.trace import SpeedTrace


class ParPanel(QWidget):
    def __init__(self, analyst: Analyst, canvas: EditCanvas) -> None:
        super().__init__()
        self._analyst, self._canvas = analyst, canvas
        self.lap = LapDrawing(canvas.level_scene)
        self.trace: SpeedTrace | None = None
        self._settled: tuple[Level | None, Par | None] = (None, None)  # outside any gesture
        self._before_edit: Par | None = None
        self._delta = ""
        self.par = label("Par …", 1.9, bold=True)
        self.change = label("Looking for the best lap.", wrap=True)
        self.detail = label(faint=True, wrap=True)
        words = QWidget()
        words.setFixedWidth(15 * self.fontMetrics().height())
        column = QVBoxLayout(words)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        for widget in (self.par, self.change, self.detail):
            column.addWidget(widget)
        column.addStretch()
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 2, 8, 2)
        self._row.addWidget(words, 0, Qt.AlignmentFlag.AlignLeft)
        self.setMinimumHeight(6 * self.fontMetrics().height())
        analyst.updated.connect(self._refresh)
        canvas.pointed.connect(self._follow_mouse)
        QTimer.singleShot(50, self, self._add_trace)  # once the level is on screen

    def paint_badge(self, painter: QPainter, zoom: float) -> None:
        """Par in the canvas's corner, where the eye is during a drag."""
        if not self.lap.path:
            return
        theme, text = look().theme, f"{self.par.text()}  {self._delta}".strip()
        painter.setWorldMatrixEnabled(False)
        painter.setFont(resized(self.font(), 1.25, bold=True))
        metrics = painter.fontMetrics()
        box = QRectF(10, 10, metrics.horizontalAdvance(text) + 22, metrics.height() + 10)
        painter.setPen(QColor(theme.line))
        painter.setBrush(faded(theme.base, 0.92))
        painter.drawRoundedRect(box, 8, 8)
        painter.setPen(QColor(theme.faint if self.lap.stale else theme.text))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setWorldMatrixEnabled(True)

    def _add_trace(self) -> None:
        from editor.racetrack.trace import SpeedTrace

        self.trace = SpeedTrace()
        self.trace.pointed.connect(self._mark)
        self.trace.clicked.connect(self._go_to)
        self._row.addWidget(self.trace, 1)
        self._refresh()

    def _refresh(self) -> None:
        analyst, document = self._analyst, self._canvas.document
        par = analyst.analysis.par
        if analyst.level is None:
            return
        if analyst.level == document.level and analyst.level != self._settled[0]:
            self._before_edit, self._settled = self._settled[1], (analyst.level, par)
        before = self._before_edit if analyst.level == self._settled[0] else self._settled[1]
        self.lap.show_lap(par.path if par else (), analyst.stale)
        self.par.setEnabled(not analyst.stale)
        self._describe(par, before)
        self._mark(None)
        if self.trace:
            self.trace.show_speeds(
                speeds_of(self.lap.path), speeds_of(before.path if before else ())
            )

    def _describe(self, par: Par | None, before: Par | None) -> None:
        self._delta = ""
        if par is None:
            gave_up = any(problem.code == "gave-up" for problem in self._analyst.analysis.problems)
            title = "Par unknown" if gave_up else "No par yet"
            change = "The search gave up." if gave_up else "It needs a track, a start and a finish."
        elif par.turns is None:
            title, change = "Impossible", "No clean moves reach the finish."
        else:
            title, change = f"Par {par.turns}", "The fewest turns possible."
            if before and before.turns == par.turns:
                change = "The last edit did not change it."
            elif before and before.turns is not None:
                gain, self._delta = par.turns - before.turns, signed(par.turns - before.turns)
                way = "slower" if gain > 0 else "faster"
                change = f"{turns(abs(gain))} {way} than before the last edit."
        self.par.setText(title)
        self.change.setText(change)

    def _mark(self, turn: int | None) -> None:
        speeds = speeds_of(self.lap.path)
        self.lap.mark(turn)
        if self.trace:
            self.trace.mark(turn)
        if self.lap.stale:
            self.detail.setText("Out of date; working…")
        elif turn is not None:
            self.detail.setText(f"Turn {turn}: speed {speeds[turn - 1] if turn else 0:.1f}")
        else:
            self.detail.setText(f"Speed by turn; top {speeds.max():.1f}" if len(speeds) else "")

    def _follow_mouse(self) -> None:
        pointer, turn = self._canvas.pointer, None
        if pointer and not self._canvas.gesture and self.lap.isVisible():
            near = (n for n, point in enumerate(self.lap.path) if pointer.is_near(point, 7))
            turn = next(near, None)
        if turn != self.lap.marked:
            self._mark(turn)

    def _go_to(self, turn: int) -> None:
        self._canvas.look_at(QPointF(*self.lap.path[turn]), max(self._canvas.zoom, 10), glide=True)
