"""The lab's table of measures, with the baseline's values if there is a baseline."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QHeaderView, QTableWidget, QTableWidgetItem

from model.lab.estimates import BaselineChange
from model.lab.study import MeasureRow, Report
from play.ui.clickables import activate_on_enter
from play.ui.theme import appearance
from play.ui.widgets import scaled_font


def describe_change(change: BaselineChange) -> str:
    """Return a change from the baseline as an arrow and its size, or as "within noise"."""
    if not change.is_significant:
        return "within noise"
    return f"{'▲' if change.after.value > change.before.value else '▼'} {change.difference}"


class MeasureTable(QTableWidget):
    """The Figures tab, with a row for each measure. Activating a row chooses its example game."""

    example_chosen = Signal(object, str)  # an example, and what it shows

    def __init__(self) -> None:
        super().__init__(0, 3)
        self._rows: list[MeasureRow] = []
        self.setAccessibleName("Figures")
        self.setHorizontalHeaderLabels(["Each game", "95% interval", "Baseline"])
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.sectionResized.connect(self.resizeRowsToContents)
        self.cellActivated.connect(self._choose_row)
        activate_on_enter(self)

    def show_report(self, report: Report) -> None:
        self._rows = list(report.rows.values())
        self.setRowCount(len(self._rows))
        self.setColumnHidden(2, not any(row.change for row in self._rows))
        for number, row in enumerate(self._rows):
            was = f"{row.change.before}\n{describe_change(row.change)}" if row.change else ""
            cells = [QTableWidgetItem(text) for text in (row.measure.title, str(row.estimate), was)]
            if row.change and row.change.is_significant:
                cells[1].setFont(scaled_font(self.font(), bold=True))
            else:
                cells[2].setForeground(QColor(appearance().theme.faint))
            for column, cell in enumerate(cells):
                self.setItem(number, column, cell)
        self.resizeRowsToContents()

    def _choose_row(self, number: int) -> None:
        if example := self._rows[number].example:
            self.example_chosen.emit(example, self._rows[number].measure.title)
