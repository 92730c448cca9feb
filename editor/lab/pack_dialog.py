"""Playtests every level of a pack, and shows a row for each as it is finished."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QProgressBar,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from editor.lab.pool_job import PoolJob
from model.core.errors import as_sentence, one_line
from model.core.level import Level
from model.core.text import pluralise
from model.files.disk import write_atomically
from model.lab.exports import pack_to_csv
from model.lab.pack_study import LevelRow, play_pack
from model.lab.study import Study, default_bots, plan_of
from play.ui.icons import icon
from play.ui.widgets import ask_save_path, label, showing_errors

_HEADINGS = ("Level", "Games", "Seats", "Findings")


class PackLabDialog(QDialog):
    """Casual bots play each level until they are sure. It begins at once."""

    def __init__(self, parent: QWidget, title: str, levels: Sequence[Level]) -> None:
        super().__init__(parent)
        self.setWindowTitle("The pack in the lab")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._title, self.rows = title, list[LevelRow]()
        self.table = table = QTableWidget(len(levels), len(_HEADINGS))
        table.setAccessibleName("What the lab found on each level")
        table.setHorizontalHeaderLabels(_HEADINGS)
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        table.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        table.setTabKeyNavigation(False)
        table.horizontalHeader().setSectionResizeMode(3, QHeaderView.ResizeMode.Stretch)
        for column, lines in enumerate((11, 4, 15)):
            table.setColumnWidth(column, lines * self.fontMetrics().height())
        for number, level in enumerate(levels):
            table.setItem(number, 0, QTableWidgetItem(one_line(level.title)))
        self.status_label = label("Casual bots play each level until they are sure.", wrap=True)
        self.progress_bar = QProgressBar(maximum=len(levels), textVisible=False)
        self.progress_bar.setAccessibleName("Levels played")
        self.export_button = QPushButton(icon("save"), "Export…", autoDefault=False)
        self.close_button = QPushButton("Cancel")
        self.export_button.setEnabled(False)
        buttons, layout = QHBoxLayout(), QVBoxLayout(self)
        buttons.addWidget(self.status_label, 1)
        for widget in (self.progress_bar, self.export_button, self.close_button):
            buttons.addWidget(widget)
        layout.addWidget(table, 1)
        layout.addLayout(buttons)
        self.resize(900, 560)
        self.job = PoolJob(self)
        self.job.produced.connect(self._add_row)
        self.job.progressed.connect(self.progress_bar.setValue)
        self.job.ended.connect(self._show_end)
        self.finished.connect(self.job.stop)
        self.export_button.clicked.connect(self._export)
        self.close_button.clicked.connect(self._cancel_or_close)
        self.job.start(partial(play_pack, levels, _study_of))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.table.resizeRowsToContents()

    def _add_row(self, row: LevelRow) -> None:
        self.rows.append(row)
        number = row.number - 1
        for column, text in enumerate((f"{row.games:,}", row.seats_text, row.findings_text), 1):
            self.table.setItem(number, column, QTableWidgetItem(text))
        if name := self.table.item(number, 0):
            name.setIcon(icon("warning", "warning") if row.has_warning else icon("fine", "good"))
        self.table.resizeRowToContents(number)
        self.export_button.setEnabled(True)

    def _cancel_or_close(self) -> None:
        if not self.job.is_running:
            self.reject()
            return
        self.job.stop()
        self._show_end("")

    def _show_end(self, why: str) -> None:
        faulty = sum(row.has_warning for row in self.rows)
        played = f"{len(self.rows)} of {pluralise(self.table.rowCount(), 'level')} played"
        text = f"{played}, and {faulty or 'none'} with a warning."
        self.status_label.setText(as_sentence(f"the lab cannot go on: {why}") if why else text)
        self.progress_bar.hide()
        self.close_button.setText("Close")

    def _export(self) -> None:
        from editor.lab.html_report import pack_report_to_html

        kinds: dict[str, Sequence[str]] = {"Report": [".html"], "Table of games": [".csv"]}
        if path := ask_save_path(
            self, "Export the lab's results", kinds, f"{self._title} playtest"
        ):
            is_table = path.suffix.lower() == ".csv"
            data = (
                pack_to_csv(self.rows) if is_table else pack_report_to_html(self._title, self.rows)
            )
            with showing_errors(self):
                write_atomically(path, data)
                self.status_label.setText(f"Exported {path}")


def _study_of(level: Level) -> Study:
    return Study(plan_of(level, default_bots(level), 0, 0))
