"""The analysis panel: par and how it changed, the ways at forks, and a chart of the speed."""

import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from editor.document.analysis_runner import AnalysisRunner
from editor.games.racetrack.fork_layer import ForkLayer
from editor.games.racetrack.lap_layer import LapLayer, speeds_of
from editor.tools.canvas import EditCanvas
from model.core.level import Level
from model.games.racetrack.check import RacetrackAnalysis
from model.games.racetrack.solver.search import BestLap
from model.games.racetrack.solver.ways import WayLap
from play.games.racetrack.text import format_signed, format_turns
from play.ui.icons import blank_pixmap
from play.ui.theme import Theme, appearance, with_alpha
from play.ui.widgets import label, scaled_font

if TYPE_CHECKING:
    from editor.games.racetrack.speed_chart import SpeedChart

_DRAG_REFRESH_SECONDS = 0.4  # the least time between two updates of the panel during a drag


class RacetrackAnalysisPanel(QWidget):
    """Shows par and the speed chart, and owns the layers that draw the best laps on the track.

    Pointing at a turn in the chart marks it on the track, and the other way round.
    """

    def __init__(self, runner: AnalysisRunner, canvas: EditCanvas) -> None:
        super().__init__()
        self._runner, self._canvas = runner, canvas
        self.lap_layer = LapLayer(canvas.level_scene)
        self.fork_layer = ForkLayer(canvas.level_scene, self.lap_layer)
        self.chart: SpeedChart | None = None
        # The latest committed level that was analysed, and its par. Drafts do not count.
        self._committed: tuple[Level | None, BestLap | None] = (None, None)
        self._par_before_edit: BestLap | None = None
        self._par: BestLap | None = None
        self._baseline: BestLap | None = None  # what `_par` is compared with
        self._forks: Sequence[Sequence[WayLap]] = ()
        self._badge_text = ""
        self._needs_update, self._updated_at = False, 0.0
        self.par_label = label("Par …", 1.9, bold=True)
        self.change_label = label("Looking for the best lap.", wrap=True)
        self.detail_label = label(faint=True, wrap=True)
        labels = QWidget()
        labels.setFixedWidth(15 * self.fontMetrics().height())
        column = QVBoxLayout(labels)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        for widget in (self.par_label, self.change_label, self.detail_label):
            column.addWidget(widget)
        column.addStretch()
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 2, 8, 2)
        self._row.addWidget(labels, 0, Qt.AlignmentFlag.AlignLeft)
        self.ways_label = label(wrap=True)
        self.ways_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.ways_label.setFixedWidth(labels.width())
        # Many forks must not make the panel taller: the canvas has a tag for every way.
        self.ways_label.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.ways_label.hide()
        self._row.addWidget(self.ways_label)
        self.setMinimumHeight(6 * self.fontMetrics().height())
        runner.analysis_changed.connect(self._refresh)
        canvas.pointer_moved.connect(self._follow_mouse)
        QTimer.singleShot(50, self, self._add_chart)  # once the level is on screen

    def paint_badge(self, painter: QPainter, zoom: float) -> None:
        """Draw par in the canvas's corner, so that you can see it during a drag."""
        if self._badge_text:
            density = painter.device().devicePixelRatioF()
            painter.setWorldMatrixEnabled(False)
            painter.drawPixmap(
                10,
                10,
                _badge_pixmap(
                    self._badge_text, self.lap_layer.is_stale, appearance().theme, density
                ),
            )
            painter.setWorldMatrixEnabled(True)

    def _add_chart(self) -> None:
        from editor.games.racetrack.speed_chart import SpeedChart

        self.chart = SpeedChart()
        self.chart.turn_hovered.connect(self._mark_turn)
        self.chart.turn_clicked.connect(self._go_to_turn)
        self._row.insertWidget(1, self.chart, 1)
        self._refresh()

    def _refresh(self) -> None:
        """Take up the newest analysis, and choose the earlier par to compare it with."""
        runner, document = self._runner, self._canvas.document
        analysis = RacetrackAnalysis.of(runner.analysis)
        par = analysis.par
        if runner.level is None:
            return
        if runner.level == document.level and runner.level != self._committed[0]:
            self._par_before_edit, self._committed = self._committed[1], (runner.level, par)
        before = self._par_before_edit if runner.level == self._committed[0] else self._committed[1]
        still_stale = runner.is_stale and self.lap_layer.is_stale
        self.lap_layer.show_lap(par.path if par else (), runner.is_stale)
        self.fork_layer.show_forks(analysis.forks, self.lap_layer.path)
        self._par, self._baseline, self._forks = par, before, analysis.forks
        added_turns = _par_change(par, before)
        self._badge_text = f"Par {par.turns}" if par and par.turns else ""
        if added_turns:
            self._badge_text += f"  {format_signed(added_turns)}"
        # During a drag you watch the track, so the panel, which is slow to draw, may lag.
        if not (self._canvas.gesture and still_stale):
            self._update_widgets()
        else:
            self._needs_update = True

    def _update_widgets(self) -> None:
        self._needs_update, self._updated_at = False, time.monotonic()
        self.par_label.setEnabled(not self.lap_layer.is_stale)
        self._show_par(self._par, self._baseline)
        lines = [line for fork in self._forks for line in _describe_fork(fork)]
        self.ways_label.setText("\n".join(lines))
        self.ways_label.setVisible(bool(lines))
        self._mark_turn(None)
        if self.chart:
            before = self._baseline.path if self._baseline else ()
            self.chart.show_speeds(speeds_of(self.lap_layer.path), speeds_of(before))

    def _show_par(self, par: BestLap | None, before: BestLap | None) -> None:
        if par is None:
            gave_up = any(problem.code == "gave-up" for problem in self._runner.analysis.problems)
            title = "Par unknown" if gave_up else "No par yet"
            change = "The search gave up." if gave_up else "It needs a track, a start and a finish."
        elif par.turns is None:
            title, change = "Impossible", "No clean moves reach the finish."
        else:
            title, change = f"Par {par.turns}", "The fewest turns possible."
            added_turns = _par_change(par, before)
            if added_turns == 0:
                change = "The last edit did not change it."
            elif added_turns:
                comparison = "slower" if added_turns > 0 else "faster"
                change = f"{format_turns(abs(added_turns))} {comparison} than before the last edit."
        self.par_label.setText(title)
        self.change_label.setText(change)

    def _mark_turn(self, turn: int | None) -> None:
        """Mark a turn, or none, on the track and in the chart, and show its speed."""
        speeds = speeds_of(self.lap_layer.path)
        self.lap_layer.mark_turn(turn)
        if self.chart:
            self.chart.mark_turn(turn)
        if self.lap_layer.is_stale:
            self.detail_label.setText("Out of date; working…")
        elif turn is not None:
            self.detail_label.setText(f"Turn {turn}: speed {speeds[turn - 1] if turn else 0:.1f}")
        else:
            self.detail_label.setText(
                f"Speed by turn; top {speeds.max():.1f}" if len(speeds) else ""
            )

    def _follow_mouse(self) -> None:
        """Mark the turn under the mouse, and let a lagging panel catch up now and then."""
        if self._needs_update and time.monotonic() - self._updated_at > _DRAG_REFRESH_SECONDS:
            self._needs_update = False
            QTimer.singleShot(1, self, self._update_widgets)  # in the gap after this frame
        pointer, turn = self._canvas.pointer, None
        if pointer and not self._canvas.gesture and self.lap_layer.isVisible():
            near = (n for n, point in enumerate(self.lap_layer.path) if pointer.is_near(point, 7))
            turn = next(near, None)
        if turn != self.lap_layer.marked_turn:
            self._mark_turn(turn)

    def _go_to_turn(self, turn: int) -> None:
        self._canvas.look_at(
            QPointF(*self.lap_layer.path[turn]), max(self._canvas.zoom, 10), glide=True
        )


def _describe_fork(ways: Sequence[WayLap]) -> Iterator[str]:
    """Yield a sentence for each way but the first of the fastest."""
    best = next((each for each in ways if each.turns_lost == 0), None)
    for way, _, lost in (each for each in ways if each is not best):
        if lost is None:
            yield f"No clean lap goes by the {way.name}."
        else:
            yield f"{f'{format_turns(lost)} slower' if lost else 'As fast'} by the {way.name}."


def _par_change(par: BestLap | None, before: BestLap | None) -> int | None:
    """Return the turns that an edit added; None unless there was a par both before and after it."""
    return par.turns - before.turns if par and par.turns and before and before.turns else None


@lru_cache(maxsize=16)
def _badge_pixmap(text: str, stale: bool, theme: Theme, density: float) -> QPixmap:
    font = scaled_font(QFont(), 1.25, bold=True)
    box = QRectF(QPointF(), QFontMetricsF(font).size(0, text) + QSizeF(24, 12))
    pixmap = blank_pixmap(box.size().toSize(), density)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.line))
        painter.setBrush(with_alpha(theme.base, 0.92))
        painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 8, 8)
        painter.setFont(font)
        painter.setPen(QColor(theme.faint if stale else theme.text))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return pixmap
