"""Par, how the last edit changed it, and the speed trace, tied to the lap on the track."""

import time
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from editor.analyst import Analyst
from editor.canvas import EditCanvas
from editor.racetrack.lap import LapDrawing, speeds_of
from model.game import Par
from model.level import Level
from play.art import blank_pixmap
from play.look import Theme, faded, look
from play.racetrack.words import signed, turns
from play.widgets import label, resized

if TYPE_CHECKING:
    from editor.racetrack.trace import SpeedTrace

_LEISURE = 0.4  # seconds


class ParPanel(QWidget):
    def __init__(self, analyst: Analyst, canvas: EditCanvas) -> None:
        super().__init__()
        self._analyst, self._canvas = analyst, canvas
        self.lap = LapDrawing(canvas.level_scene)
        self.trace: SpeedTrace | None = None
        self._settled: tuple[Level | None, Par | None] = (None, None)  # outside any gesture
        self._before_edit: Par | None = None
        self._par: Par | None = None
        self._before: Par | None = None  # what `_par` is compared with
        self._badge = ""
        self._behind, self._filled_at = False, 0.0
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
        if self._badge:
            density = painter.device().devicePixelRatioF()
            painter.setWorldMatrixEnabled(False)
            painter.drawPixmap(10, 10, _badge(self._badge, self.lap.stale, look().theme, density))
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
        still_stale = analyst.stale and self.lap.stale
        self.lap.show_lap(par.path if par else (), analyst.stale)
        self._par, self._before = par, before
        gain = _gain(par, before)
        self._badge = f"Par {par.turns}" if par and par.turns else ""
        if gain:
            self._badge += f"  {signed(gain)}"
        # The track has the eye during a drag. The panel is dear to draw, and follows at leisure.
        if not (self._canvas.gesture and still_stale):
            self._fill_in()
        else:
            self._behind = True

    def _fill_in(self) -> None:
        self._behind, self._filled_at = False, time.monotonic()
        self.par.setEnabled(not self.lap.stale)
        self._describe(self._par, self._before)
        self._mark(None)
        if self.trace:
            before = self._before.path if self._before else ()
            self.trace.show_speeds(speeds_of(self.lap.path), speeds_of(before))

    def _describe(self, par: Par | None, before: Par | None) -> None:
        if par is None:
            gave_up = any(problem.code == "gave-up" for problem in self._analyst.analysis.problems)
            title = "Par unknown" if gave_up else "No par yet"
            change = "The search gave up." if gave_up else "It needs a track, a start and a finish."
        elif par.turns is None:
            title, change = "Impossible", "No clean moves reach the finish."
        else:
            title, change = f"Par {par.turns}", "The fewest turns possible."
            gain = _gain(par, before)
            if gain == 0:
                change = "The last edit did not change it."
            elif gain:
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
        if self._behind and time.monotonic() - self._filled_at > _LEISURE:
            self._behind = False
            QTimer.singleShot(1, self, self._fill_in)  # in the gap after this frame
        pointer, turn = self._canvas.pointer, None
        if pointer and not self._canvas.gesture and self.lap.isVisible():
            near = (n for n, point in enumerate(self.lap.path) if pointer.is_near(point, 7))
            turn = next(near, None)
        if turn != self.lap.marked:
            self._mark(turn)

    def _go_to(self, turn: int) -> None:
        self._canvas.look_at(QPointF(*self.lap.path[turn]), max(self._canvas.zoom, 10), glide=True)


def _gain(par: Par | None, before: Par | None) -> int | None:
    """The turns that an edit added; None unless there was a par both before and after it."""
    return par.turns - before.turns if par and par.turns and before and before.turns else None


@lru_cache(maxsize=16)
def _badge(text: str, stale: bool, theme: Theme, density: float) -> QPixmap:
    font = resized(QFont(), 1.25, bold=True)
    box = QRectF(QPointF(), QFontMetricsF(font).size(0, text) + QSizeF(24, 12))
    pixmap = blank_pixmap(box.size().toSize(), density)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.line))
        painter.setBrush(faded(theme.base, 0.92))
        painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 8, 8)
        painter.setFont(font)
        painter.setPen(QColor(theme.faint if stale else theme.text))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return pixmap
