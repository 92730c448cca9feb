"""The lab's panel, which stands beside a level in the editor."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF
from PySide6.QtGui import QHideEvent, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from editor.lab.bench import Lab, Results
from editor.lab.figures import Figures
from editor.lab.heat import HeatLayer
from editor.lab.overview import Overview
from editor.lab.sweeping import Sweeping
from editor.tool import Pointer
from editor.workbench import Workbench
from model.errors import Refused
from model.files.disk import write_atomically
from model.games import game_of
from model.lab.exports import to_csv
from model.lab.study import MOST_GAMES
from play.art import icon
from play.look import look
from play.numbers import WholeBox
from play.widgets import complain, file_to_write, label

_BOTS_ACROSS = 4


class LabPanel(QWidget):
    """The controls for a playtest, and the tabs with its results.

    The heat map is shown on the level only while this panel is visible.
    """

    def __init__(self, level_editor: Workbench[Any]) -> None:
        super().__init__()
        self._bench, self._game = level_editor, game_of(level_editor.document.level)
        self.lab, self.layer = Lab(level_editor.document), HeatLayer(level_editor.scene)
        self.go = QPushButton()
        self.games = WholeBox(minimum=1, maximum=MOST_GAMES, value=self._game.gauge.usual_games)
        self.seed = WholeBox(minimum=0, maximum=9999)
        self.bots: list[QComboBox] = []
        self.progress, self.status = QProgressBar(textVisible=False), label(wrap=True)
        self.baseline = QPushButton("Keep as Baseline")
        self.export = QPushButton(icon("save"), "Export…")
        self.overview, self.figures = Overview(), Figures()
        self.sweeping, self.tabs = Sweeping(level_editor.document), QTabWidget(documentMode=True)
        self._seats = QGridLayout()
        self._lay_out()

        self.go.clicked.connect(lambda: self.lab.cancel() if self.lab.running else self.run())
        self.baseline.clicked.connect(lambda: self.lab.keep_baseline(not self._is_baseline()))
        self.export.clicked.connect(self._export)
        self.sweeping.asked.connect(
            lambda *option_and_values: self.lab.sweep(*self._wanted(), *option_and_values)
        )
        for page in (self.overview, self.figures, self.sweeping):
            page.chosen.connect(self.lab.show)
        self.overview.heat_changed.connect(lambda: self.layer.show_heat(self.overview.heat))
        self.tabs.currentChanged.connect(self._show_status)
        self.lab.updated.connect(self._refresh)
        self.lab.outdated.connect(self._show_status)
        look().changed.connect(self._refresh)
        level_editor.canvas.intercept = self._press_pin
        self._refresh()

    def run(self) -> None:
        """Start a playtest with the panel's settings, and leave the Sweep tab if it is showing."""
        self.lab.run(*self._wanted())
        if self.tabs.currentIndex() > 1:
            self.tabs.setCurrentIndex(0)

    def showEvent(self, event: QShowEvent) -> None:
        self.layer.show()

    def hideEvent(self, event: QHideEvent) -> None:
        self.layer.hide()

    def _lay_out(self) -> None:
        top, bottom, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(self.go, 1)
        for text, field in (("Games", self.games), ("Seed", self.seed)):
            field.setAccessibleName(text)
            top.addWidget(label(text))
            top.addWidget(field)
        self.progress.setFixedHeight(6)
        self.progress.setAccessibleName("Games played")
        self.baseline.setToolTip("Later runs are compared with this one, on the same seeds")
        self.export.setToolTip("A report as one HTML file, or every game as CSV")
        self.tabs.addTab(_scrolled(self.overview), "Findings")
        self.tabs.addTab(self.figures, "Figures")
        self.tabs.addTab(_scrolled(self.sweeping), "Sweep")
        bottom.addWidget(self.baseline)
        bottom.addWidget(self.export)
        layout.setContentsMargins(4, 2, 2, 4)
        layout.setSpacing(4)
        layout.addLayout(top)
        layout.addLayout(self._seats)
        layout.addWidget(self.progress)
        layout.addWidget(self.status)
        layout.addWidget(self.tabs, 1)
        layout.addLayout(bottom)

    def _wanted(self) -> tuple[tuple[str, ...], int, int]:
        """Return the chosen bots, number of games and seed."""
        for field in (self.games, self.seed):
            field.interpretText()
        bots = tuple(each.currentData() for each in self.bots if not each.isHidden())
        return bots, self.games.value(), self.seed.value()

    def _seat_bots(self) -> None:
        """Show one bot chooser for each seat that the level has now."""
        count = self._game.seats(self.lab.level)
        for seat in range(len(self.bots), count):
            self.bots.append(choice := QComboBox())
            for name in self._game.bots:
                choice.addItem(f"{seat + 1} {name}", name)
            choice.setCurrentIndex(choice.findData("casual"))
            choice.setAccessibleName(f"The bot in seat {seat + 1}")
            choice.setToolTip(choice.accessibleName())
            self._seats.addWidget(choice, *divmod(seat, _BOTS_ACROSS))
        for seat, choice in enumerate(self.bots):
            choice.setHidden(seat >= count)

    def _is_baseline(self) -> bool:
        """Return whether the current results are the baseline."""
        return bool(self.lab.results and self.lab.baseline is self.lab.results.study.main)

    def _refresh(self) -> None:
        lab = self.lab
        if lab.results:
            self.overview.show_report(lab.results.report)
            self.figures.show_report(lab.results.report)
        if lab.swept and lab.swept.sweep:
            self.sweeping.show_sweep(lab.swept.sweep)
        self.go.setText("Cancel" if lab.running else "Run")
        self.go.setIcon(icon("close" if lab.running else "lab"))
        self.baseline.setText("Forget the Baseline" if self._is_baseline() else "Keep as Baseline")
        self.baseline.setEnabled(bool(lab.results) and not lab.running)
        self.export.setEnabled(bool(lab.results or lab.swept) and not lab.running)
        self.progress.setRange(0, lab.latest.games if lab.latest else int(not lab.running))
        self.progress.setValue(lab.latest.done if lab.latest else 0)
        self._show_status()

    def _show_status(self) -> None:
        self._seat_bots()
        lab, theme = self.lab, look().theme
        shown = lab.swept if self.tabs.currentIndex() == 2 else lab.results
        text, warning = _progress_of(shown), ""
        if lab.running:
            text = (
                f"{lab.latest.done:,} of {lab.latest.games:,} games" if lab.latest else "Starting…"
            )
        elif self._is_baseline() and shown is lab.results:
            text = "This is the baseline. Edit the level, and press F6 to see what changes."
        if lab.trouble:
            warning = f"The lab cannot go on: {lab.trouble}."
        elif shown and lab.is_stale(shown):
            warning = "These results are of the level as it was before your edits."
            warning += f" {text}" if lab.running else " F6 runs it again."
        self.status.setText(warning or text)
        self.status.setStyleSheet(f"color: {theme.warning}; font-weight: bold" if warning else "")
        self.layer.setOpacity(0.4 if lab.results and lab.is_stale(lab.results) else 1)

    def _press_pin(self, pointer: Pointer) -> bool:
        """Open the example of the pin under a press, and return whether a pin was hit."""
        number = None if pointer.right else self.layer.pin_at(QPointF(*pointer.at), pointer.zoom)
        if number is not None:
            self.overview.choose_hot_spot(number)
        return number is not None

    def _export(self) -> None:
        from editor.lab.report import to_html

        results, swept = self.lab.results, self.lab.swept
        kinds: dict[str, Sequence[str]] = {"Report": [".html"], "Table of games": [".csv"]}
        title = f"{self._bench.document.name} playtest"
        if not (path := file_to_write(self, "Export the lab's results", kinds, title)):
            return
        if path.suffix.lower() == ".csv":
            runs = results.study.tallies if results else []
            data = to_csv([*runs, *(swept.study.swept if swept else ())])
        else:
            either = results or swept
            assert either
            data = to_html(either.report, swept.sweep if swept else None)
        try:
            write_atomically(path, data)
        except Refused as error:
            complain(self, error)
        else:
            self._bench.said.emit(f"Exported {path}")


def _progress_of(results: Results | None) -> str:
    if results is None:
        return "Nothing has been played yet."
    if results.done < results.games:
        return f"Stopped after {results.done:,} of {results.games:,} games."
    others = results.done - results.study.main.done
    more = f" and {others:,} for comparison" if 0 < others < results.done else ""
    games = results.study.main.done or results.done
    return f"{games:,} games{more} in {results.study.timings['seconds']:.0f} s."


def _scrolled(page: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(page)
    page.setBackgroundRole(QPalette.ColorRole.Base)
    return area
