"""The dialog that compares the three modes on one layout and seed."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from model.game import Progress
from model.park import rules
from model.park.figures import series_of, summary_of, uses_of
from model.park.level import MODES, Park
from model.park.state import MINUTE, Run
from play.art import blank_pixmap
from play.background import Background
from play.look import look
from play.park.crowd import Crowd
from play.park.heat import HeatMap
from play.park.scene import ParkScene
from play.park.words import MODE_NAMES, clock
from play.widgets import dialog_buttons, label

_PICTURE = QSize(250, 165)
_ROWS = (
    *("Through by closing", "Through in all", "Empty at", "Turned away", "Most inside"),
    *("Mean wait for a target", "Mean wait at the gate", "Busiest target"),
)
_LEAST_CHART, _USUAL_CHART = 120, 180  # heights in pixels
_OVERTIME = 180 * MINUTE  # a huge crowd is followed this long after closing, and no longer


def run_modes(level: Park, seed: int, progress: Progress) -> list[tuple[Run, Run]]:
    """Run the level in each mode, and return each run's states at closing time and at its end."""
    runs = []
    for mode in MODES:
        run = closing = rules.start(replace(level, mode=mode, goal=0), seed)
        while not run.outcome and run.tick < closing.tick + _OVERTIME:
            progress(run.tick)
            run = rules.advance(run, MINUTE)
            closing = closing if closing.closed else run
        runs.append((closing, run))
    return runs


def _figures(closing: Run, run: Run) -> list[str]:
    """Return one mode's cells, in the order of `_ROW_TITLES`."""
    totals, summary = run.totals, summary_of(run)
    busiest = max(uses_of(closing), key=lambda use: use.held, default=None)
    if not totals.admitted:
        why = "It has no free node" if run.level.mode == "free" else "It admits nobody"
        return [why, "0", "–", f"{totals.turned_away:,}", "0", "–", "–", "–"]
    return [
        *(f"{closing.totals.left:,}", f"{totals.left:,}"),
        clock(run.tick) if run.outcome else f"not by {clock(run.tick)}",
        *(f"{count:,}" for count in (totals.turned_away, totals.most_inside)),
        *(f"{summary[name]:.0f} s" for name in ("wait_seconds", "queue_seconds")),
        f"{busiest.name[:20]}, {busiest.held:.0%}" if busiest else "–",
    ]


def _picture(run: Run) -> QPixmap:
    scene, picture = ParkScene(look().theme), blank_pixmap(_PICTURE, 1)
    scene.show_level(run.level)
    HeatMap(scene).show_heat(run, waiting=False)
    Crowd(scene).show_run(run)
    size = scene.extent().size().scaled(_PICTURE.toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
    target_rect = QRectF(QRectF(picture.rect()).topLeft(), size)
    target_rect.moveCenter(QRectF(picture.rect()).center())
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scene.render(painter, target_rect, scene.extent())
    return picture


class Comparison(QDialog):
    """Runs the three modes in the background, and shows their results side by side."""

    def __init__(self, parent: QWidget, level: Park, seed: int) -> None:
        from play.park.charts import Chart

        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("The three modes compared")
        self.note = label("Running the three modes…", faint=True, wrap=True)
        self.cells: list[list[QLabel]] = [[label("…") for _ in _ROWS] for _ in MODES]
        self._pictures = [label() for _ in MODES]
        names = list(MODE_NAMES.values())
        self._charts = [
            Chart(title, names) for title in ("Inside, by the minute", "Queueing", "Out a minute")
        ]
        table, charts = QGridLayout(), QHBoxLayout()
        table.setHorizontalSpacing(16)
        table.setVerticalSpacing(3)
        for row, title in enumerate(_ROWS, 2):
            table.addWidget(label(title, faint=True), row, 0)
        for column, name in enumerate(names):
            self._pictures[column].setFixedSize(_PICTURE)
            widgets = [label(name, 1.3, bold=True), self._pictures[column], *self.cells[column]]
            for row, widget in enumerate(widgets):
                table.addWidget(widget, row, column + 1, Qt.AlignmentFlag.AlignHCenter)
        for chart in self._charts:
            chart.setMinimumHeight(_LEAST_CHART)
            charts.addWidget(chart, 1)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addLayout(table)
        layout.addLayout(charts, 1)
        layout.addWidget(self.note)
        layout.addWidget(dialog_buttons(self, "Close", reject=""))
        self._runner = Background(self)
        self._runner.done.connect(self._show)
        self._runner.failed.connect(self._explain)
        self.finished.connect(self._runner.cancel)
        self._runner.run(None, lambda progress: run_modes(level, seed, progress))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() + QSize(0, _USUAL_CHART - _LEAST_CHART)

    def _explain(self, tag: None, why: str) -> None:
        self.note.setText(f"It cannot be run: {why}.")

    def _show(self, tag: None, runs: list[tuple[Run, Run]]) -> None:
        for (closing, end), cells, picture in zip(runs, self.cells, self._pictures, strict=True):
            picture.setPixmap(_picture(closing))
            for cell, text in zip(cells, _figures(closing, end), strict=True):
                cell.setText(text)
        series = [series_of(end) for _, end in runs]
        lines = (
            [s.inside for s in series],
            [s.queueing for s in series],
            [s.going for s in series],
        )
        for chart, values in zip(self._charts, lines, strict=True):
            chart.show_lines([s.minutes for s in series], values)
        self.note.setText(
            "The same people arrive at the same moments in each. The pictures are of closing time, "
            f"{clock(runs[0][0].tick)}, and show where people walked."
        )
