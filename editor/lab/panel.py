"""The lab's panel, which stands beside a level in the editor."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF
from PySide6.QtGui import QHideEvent, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from editor.lab.bot_chooser import BotChooser
from editor.lab.controller import LabController, StudySnapshot
from editor.lab.findings_page import FindingsPage
from editor.lab.heat_layer import HeatLayer
from editor.lab.measure_table import MeasureTable
from editor.lab.sweep_page import SweepPage
from editor.tools.level_editor import LevelEditor
from editor.tools.tool import Pointer
from model.core.errors import Refused
from model.core.registry import game_of
from model.files.disk import write_atomically
from model.lab.exports import runs_to_csv
from model.lab.study import MAX_GAMES
from play.app.application import bool_setting, settings
from play.keys.shortcuts import with_keys
from play.ui.icons import icon
from play.ui.spin_boxes import IntSpinBox
from play.ui.theme import appearance
from play.ui.widgets import ask_save_path, label, show_error

_FINDINGS_TAB, _FIGURES_TAB, _SWEEP_TAB = range(3)


class LabPanel(QWidget):
    """The controls for a playtest, and the tabs with its results.

    The heat map is shown on the level only while this panel is visible.
    """

    def __init__(self, level_editor: LevelEditor[Any]) -> None:
        super().__init__()
        self._level_editor, self._game = level_editor, game_of(level_editor.document.level)
        self.controller = LabController(level_editor.document)
        self.heat_layer = HeatLayer(level_editor.scene)
        self.run_button = QPushButton()
        self.games_box = IntSpinBox(minimum=0, maximum=MAX_GAMES, singleStep=100)
        self.games_box.setSpecialValueText("Auto")
        self.games_box.setToolTip("Auto plays until it is sure. A number plays exactly that many")
        self.skill_box = QCheckBox("Also test whether skill pays")
        self.skill_box.setToolTip("Afterwards each bot plays against the weaker ones")
        self.skill_box.setChecked(bool_setting("lab/skill", False))
        self.skill_box.toggled.connect(lambda on: settings().setValue("lab/skill", on))
        self.seed_box = IntSpinBox(minimum=0, maximum=9999)
        self.bot_chooser = BotChooser()
        self.progress_bar, self.status_label = QProgressBar(textVisible=False), label(wrap=True)
        self.baseline_button = QPushButton("Keep as Baseline")
        self.export_button = QPushButton(icon("save"), "Export…")
        self.findings_page, self.measure_table = FindingsPage(), MeasureTable()
        self.sweep_page, self.tabs = SweepPage(level_editor.document), QTabWidget(documentMode=True)
        self._build_layout()

        self.run_button.clicked.connect(
            lambda: self.controller.cancel() if self.controller.is_running else self.run()
        )
        self.baseline_button.clicked.connect(
            lambda: self.controller.keep_baseline(not self._is_baseline())
        )
        self.export_button.clicked.connect(self._export)
        self.sweep_page.sweep_requested.connect(
            lambda *option_and_values: self.controller.run_sweep(
                *self._run_settings(), *option_and_values
            )
        )
        for page in (self.findings_page, self.measure_table, self.sweep_page):
            page.example_chosen.connect(self.controller.request_example)
        self.findings_page.heat_changed.connect(
            lambda: self.heat_layer.show_heat(self.findings_page.heat)
        )
        self.tabs.currentChanged.connect(self._show_status)
        self.controller.updated.connect(self._refresh)
        self.controller.level_edited.connect(self._show_status)
        appearance().changed.connect(self._refresh)
        level_editor.canvas.press_interceptors.append(self._press_pin)
        self._refresh()

    def run(self) -> None:
        """Start a playtest with the panel's settings, and leave the Sweep tab if it is showing."""
        self.controller.run(*self._run_settings(), self.skill_box.isChecked())
        if self.tabs.currentIndex() == _SWEEP_TAB:
            self.tabs.setCurrentIndex(_FINDINGS_TAB)

    def showEvent(self, event: QShowEvent) -> None:
        self.heat_layer.show()

    def hideEvent(self, event: QHideEvent) -> None:
        self.heat_layer.hide()

    def _build_layout(self) -> None:
        top, bottom, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(self.run_button, 1)
        for text, field in (("Games", self.games_box), ("Seed", self.seed_box)):
            field.setAccessibleName(text)
            top.addWidget(label(text))
            top.addWidget(field)
        self.progress_bar.setFixedHeight(6)
        self.progress_bar.setAccessibleName("Games played")
        self.baseline_button.setToolTip("Later runs are compared with this one, on the same seeds")
        self.export_button.setToolTip("A report as one HTML file, or every game as CSV")
        self.tabs.insertTab(_FINDINGS_TAB, _in_scroll_area(self.findings_page), "Findings")
        self.tabs.insertTab(_FIGURES_TAB, self.measure_table, "Figures")
        self.tabs.insertTab(_SWEEP_TAB, _in_scroll_area(self.sweep_page), "Sweep")
        bottom.addWidget(self.baseline_button)
        bottom.addWidget(self.export_button)
        layout.setContentsMargins(4, 2, 2, 4)
        layout.setSpacing(4)
        layout.addLayout(top)
        layout.addWidget(self.bot_chooser)
        layout.addWidget(self.skill_box)
        layout.addWidget(self.progress_bar)
        layout.addWidget(self.status_label)
        layout.addWidget(self.tabs, 1)
        layout.addLayout(bottom)

    def _run_settings(self) -> tuple[tuple[str, ...], int, int]:
        """Return the chosen bots, number of games and seed. 0 games is as many as it takes."""
        for field in (self.games_box, self.seed_box):
            field.interpretText()
        return self.bot_chooser.bots, self.games_box.value(), self.seed_box.value()

    def _is_baseline(self) -> bool:
        """Return whether the current results are the baseline."""
        return bool(
            self.controller.results
            and self.controller.baseline is self.controller.results.study.main_run
        )

    def _refresh(self) -> None:
        lab = self.controller
        if lab.results:
            self.findings_page.show_report(lab.results.report)
            self.measure_table.show_report(lab.results.report)
        if lab.sweep_results and lab.sweep_results.sweep:
            self.sweep_page.show_sweep(lab.sweep_results.sweep)
        self.run_button.setText("Cancel" if lab.is_running else "Run")
        self.run_button.setIcon(icon("close" if lab.is_running else "lab"))
        self.baseline_button.setText(
            "Forget the Baseline" if self._is_baseline() else "Keep as Baseline"
        )
        # The games that follow the main run need not be waited for.
        self.baseline_button.setEnabled(
            bool(lab.results and (lab.results.has_main_run or not lab.is_running))
        )
        self.export_button.setEnabled(bool(lab.results or lab.sweep_results) and not lab.is_running)
        planned = lab.latest and not lab.latest.is_open_ended and lab.latest.games_planned
        self.progress_bar.setRange(0, planned or int(not lab.is_running))
        self.progress_bar.setValue(lab.latest.games_done if lab.latest and planned else 0)
        self._show_status()

    def _show_status(self) -> None:
        self.bot_chooser.set_seat_count(self._game.default_seat_count(self.controller.level))
        lab, theme = self.controller, appearance().theme
        shown = lab.sweep_results if self.tabs.currentIndex() == _SWEEP_TAB else lab.results
        text, warning = _progress_text(shown), ""
        if lab.is_running:
            text = _running_text(lab.latest) if lab.latest else "Starting…"
        elif self._is_baseline() and shown is lab.results:
            text = with_keys(
                "This is the baseline. Edit the level, and press {editor.lab} to see what changes."
            )
        if lab.error:
            warning = f"The lab cannot go on: {lab.error}."
        elif shown and lab.is_stale(shown):
            warning = "These results are of the level as it was before your edits."
            warning += f" {text}" if lab.is_running else with_keys(" {editor.lab} runs it again.")
        self.status_label.setText(warning or text)
        self.status_label.setStyleSheet(
            f"color: {theme.warning}; font-weight: bold" if warning else ""
        )
        self.heat_layer.setOpacity(0.4 if lab.results and lab.is_stale(lab.results) else 1)

    def _press_pin(self, pointer: Pointer) -> bool:
        """Open the example of the pin under a press, and return whether a pin was hit."""
        number = (
            None
            if pointer.right_button
            else self.heat_layer.pin_at(QPointF(*pointer.position), pointer.zoom)
        )
        if number is not None:
            self.findings_page.choose_hot_spot(number)
        return number is not None

    def _export(self) -> None:
        from editor.lab.html_report import report_to_html

        results, swept = self.controller.results, self.controller.sweep_results
        kinds: dict[str, Sequence[str]] = {"Report": [".html"], "Table of games": [".csv"]}
        title = f"{self._level_editor.document.name} playtest"
        if not (path := ask_save_path(self, "Export the lab's results", kinds, title)):
            return
        if path.suffix.lower() == ".csv":
            runs = results.study.runs if results else []
            data = runs_to_csv([*runs, *(swept.study.sweep_runs if swept else ())])
        else:
            either = results or swept
            assert either
            data = report_to_html(either.report, swept.sweep if swept else None)
        try:
            write_atomically(path, data)
        except Refused as error:
            show_error(self, error)
        else:
            self._level_editor.message_posted.emit(f"Exported {path}")


def _running_text(results: StudySnapshot) -> str:
    if results.is_open_ended:
        return f"{results.games_done:,} games so far. It plays until it is sure."
    if results.has_main_run:
        main = results.report.plan.games
        others = f"{results.games_done - main:,} of {results.games_planned - main:,}"
        return f"{main:,} games are played, and {others} for comparison."
    return f"{results.games_done:,} of {results.games_planned:,} games"


def _progress_text(results: StudySnapshot | None) -> str:
    if results is None:
        return "Nothing has been played yet."
    if results.is_open_ended:
        return f"Stopped after {results.games_done:,} games, before it was sure."
    if results.games_done < results.games_planned:
        return f"Stopped after {results.games_done:,} of {results.games_planned:,} games."
    others = results.games_done - results.study.main_run.games_done
    more = f" and {others:,} for comparison" if 0 < others < results.games_done else ""
    games = results.study.main_run.games_done or results.games_done
    return f"{games:,} games{more} in {results.study.timings['seconds']:.0f} s."


def _in_scroll_area(page: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(page)
    page.setBackgroundRole(QPalette.ColorRole.Base)
    return area
