"""The dialog that compares the three modes on one layout and seed."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from model.core.progress import Progress
from model.games.park import rules
from model.games.park.level import MODES, ParkLevel
from model.games.park.state import TICKS_PER_MINUTE, ParkState
from model.games.park.stats import run_summary, target_stats, time_series
from play.app.background import BackgroundWorker
from play.games.park.crowd_layer import CrowdLayer
from play.games.park.heat_layer import HeatLayer
from play.games.park.scene import ParkScene
from play.games.park.text import MODE_NAMES, format_ticks
from play.ui.icons import blank_pixmap
from play.ui.theme import appearance
from play.ui.widgets import dialog_buttons, label

_PICTURE_SIZE = QSize(250, 165)
_ROW_TITLES = (
    *("Through by closing", "Through in all", "Empty at", "Turned away", "Most inside"),
    *("Mean wait for a target", "Mean wait at the gate", "Busiest target"),
)
_MIN_CHART_HEIGHT, _DEFAULT_CHART_HEIGHT = 120, 180  # heights in pixels
_MAX_TICKS_AFTER_CLOSING = 180 * TICKS_PER_MINUTE  # a huge crowd is not followed for longer


def run_modes(level: ParkLevel, seed: int, progress: Progress) -> list[tuple[ParkState, ParkState]]:
    """Run the level in each mode, and return each run's states at closing time and at its end."""
    runs = []
    for mode in MODES:
        run = closing = rules.start(replace(level, mode=mode, goal=0), seed)
        while not run.outcome and run.tick < closing.tick + _MAX_TICKS_AFTER_CLOSING:
            progress(run.tick)
            run = rules.advance(run, TICKS_PER_MINUTE)
            closing = closing if closing.closed else run
        runs.append((closing, run))
    return runs


def _column_texts(closing: ParkState, run: ParkState) -> list[str]:
    """Return one mode's cells, in the order of `_ROW_TITLES`."""
    totals, summary = run.totals, run_summary(run)
    busiest = max(target_stats(closing), key=lambda use: use.owned_share, default=None)
    if not totals.admitted:
        why = "It has no free node" if run.level.mode == "free" else "It admits nobody"
        return [why, "0", "–", f"{totals.turned_away:,}", "0", "–", "–", "–"]
    return [
        *(f"{closing.totals.left:,}", f"{totals.left:,}"),
        format_ticks(run.tick) if run.outcome else f"not by {format_ticks(run.tick)}",
        *(f"{count:,}" for count in (totals.turned_away, totals.most_inside)),
        *(f"{summary[name]:.0f} s" for name in ("wait_seconds", "queue_seconds")),
        f"{busiest.name[:20]}, {busiest.owned_share:.0%}" if busiest else "–",
    ]


def _render_picture(run: ParkState) -> QPixmap:
    scene, picture = ParkScene(appearance().theme), blank_pixmap(_PICTURE_SIZE, 1)
    scene.show_level(run.level)
    HeatLayer(scene).show_heat(run, waiting=False)
    CrowdLayer(scene).show_run(run)
    size = scene.extent().size().scaled(_PICTURE_SIZE.toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
    target_rect = QRectF(QRectF(picture.rect()).topLeft(), size)
    target_rect.moveCenter(QRectF(picture.rect()).center())
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scene.render(painter, target_rect, scene.extent())
    return picture


class CompareDialog(QDialog):
    """Runs the three modes in the background, and shows their results side by side."""

    def __init__(self, parent: QWidget, level: ParkLevel, seed: int) -> None:
        from play.games.park.charts import Chart

        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("The three modes compared")
        self.note = label("Running the three modes…", faint=True, wrap=True)
        self.cells: list[list[QLabel]] = [[label("…") for _ in _ROW_TITLES] for _ in MODES]
        self._pictures = [label() for _ in MODES]
        names = list(MODE_NAMES.values())
        self._charts = [
            Chart(title, names) for title in ("Inside, by the minute", "Queueing", "Out a minute")
        ]
        grid, charts = QGridLayout(), QHBoxLayout()
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(3)
        for row, title in enumerate(_ROW_TITLES, 2):
            grid.addWidget(label(title, faint=True), row, 0)
        for column, name in enumerate(names):
            self._pictures[column].setFixedSize(_PICTURE_SIZE)
            widgets = [label(name, 1.3, bold=True), self._pictures[column], *self.cells[column]]
            for row, widget in enumerate(widgets):
                grid.addWidget(widget, row, column + 1, Qt.AlignmentFlag.AlignHCenter)
        for chart in self._charts:
            chart.setMinimumHeight(_MIN_CHART_HEIGHT)
            charts.addWidget(chart, 1)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addLayout(grid)
        layout.addLayout(charts, 1)
        layout.addWidget(self.note)
        layout.addWidget(dialog_buttons(self, "Close", reject=""))
        self._worker = BackgroundWorker(self)
        self._worker.finished.connect(self._show_results)
        self._worker.failed.connect(self._show_failure)
        self.finished.connect(self._worker.cancel)
        self._worker.run(None, lambda progress: run_modes(level, seed, progress))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() + QSize(0, _DEFAULT_CHART_HEIGHT - _MIN_CHART_HEIGHT)

    def _show_failure(self, tag: None, why: str) -> None:
        self.note.setText(f"It cannot be run: {why}.")

    def _show_results(self, tag: None, runs: list[tuple[ParkState, ParkState]]) -> None:
        for (closing, end), cells, picture in zip(runs, self.cells, self._pictures, strict=True):
            picture.setPixmap(_render_picture(closing))
            for cell, text in zip(cells, _column_texts(closing, end), strict=True):
                cell.setText(text)
        series = [time_series(end) for _, end in runs]
        lines = (
            [s.inside for s in series],
            [s.queueing for s in series],
            [s.left_per_minute for s in series],
        )
        for chart, values in zip(self._charts, lines, strict=True):
            chart.show_lines([s.minutes for s in series], values)
        self.note.setText(
            "The same people arrive at the same moments in each. The pictures are of closing time, "
            f"{format_ticks(runs[0][0].tick)}, and show where people walked."
        )
