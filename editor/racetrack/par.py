"""The analysis panel: par, how the last edit changed it, and a chart of the best lap's speed."""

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

_LEISURE = 0.4  # the least time between two updates of the panel during a drag


class ParPanel(QWidget):
    """Shows par and the speed chart, and owns the layer that draws the best lap on the track.

    Pointing at a turn in the chart marks it on the track, and the other way round.
    """

    def __init__(self, runner: Analyst, canvas: EditCanvas) -> None:
        super().__init__()
        self._analyst, self._canvas = runner, canvas
        self.lap = LapDrawing(canvas.level_scene)
        self.trace: SpeedTrace | None = None
        # The latest committed level that was analysed, and its par. Drafts do not count.
        self._settled: tuple[Level | None, Par | None] = (None, None)
        self._before_edit: Par | None = None
        self._par: Par | None = None
        self._before: Par | None = None  # what `_par` is compared with
        self._badge = ""
        self._behind, self._filled_at = False, 0.0
        self.par = label("Par …", 1.9, bold=True)
        self.change = label("Looking for the best lap.", wrap=True)
        self.detail = label(faint=True, wrap=True)
        labels = QWidget()
        labels.setFixedWidth(15 * self.fontMetrics().height())
        column = QVBoxLayout(labels)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        for widget in (self.par, self.change, self.detail):
            column.addWidget(widget)
        column.addStretch()
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 2, 8, 2)
        self._row.addWidget(labels, 0, Qt.AlignmentFlag.AlignLeft)
        self.setMinimumHeight(6 * self.fontMetrics().height())
        runner.updated.connect(self._refresh)
        canvas.pointed.connect(self._follow_mouse)
        QTimer.singleShot(50, self, self._add_trace)  # once the level is on screen

    def paint_badge(self, painter: QPainter, zoom: float) -> None:
        """Draw par in the canvas's corner, so that you can see it during a drag."""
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
        """Take up the newest analysis, and choose the earlier par to compare it with."""
        runner, document = self._analyst, self._canvas.document
        par = runner.analysis.par
        if runner.level is None:
            return
        if runner.level == document.level and runner.level != self._settled[0]:
            self._before_edit, self._settled = self._settled[1], (runner.level, par)
        before = self._before_edit if runner.level == self._settled[0] else self._settled[1]
        still_stale = runner.stale and self.lap.stale
        self.lap.show_lap(par.path if par else (), runner.stale)
        self._par, self._before = par, before
        added_turns = _gain(par, before)
        self._badge = f"Par {par.turns}" if par and par.turns else ""
        if added_turns:
            self._badge += f"  {signed(added_turns)}"
        # During a drag you watch the track, so the panel, which is slow to draw, may lag.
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
            added_turns = _gain(par, before)
            if added_turns == 0:
                change = "The last edit did not change it."
            elif added_turns:
                comparison = "slower" if added_turns > 0 else "faster"
                change = f"{turns(abs(added_turns))} {comparison} than before the last edit."
        self.par.setText(title)
        self.change.setText(change)

    def _mark(self, turn: int | None) -> None:
        """Mark a turn, or none, on the track and in the chart, and show its speed."""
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
        """Mark the turn under the mouse, and let a lagging panel catch up now and then."""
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
    """Return the turns that an edit added; None unless there was a par both before and after it."""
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
