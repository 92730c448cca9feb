"""The lab's page for trying an option at several values."""

from typing import TYPE_CHECKING, Any

from msgspec import inspect
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from editor.document.document import Document
from model.core.level import Level
from model.core.options import options_of, sweep_values
from model.lab.study import SweepReport
from play.ui.theme import appearance
from play.ui.widgets import label

if TYPE_CHECKING:
    from editor.lab.bar_chart import BarChart

_HINT = "The level is played with each value, on the same seeds. The level itself is not changed."


class SweepPage(QWidget):
    """The Sweep tab. It asks for an option and its values, and charts one measure against them."""

    sweep_requested = Signal(str, object)  # an option, and its values
    example_chosen = Signal(object, str)  # an example, and what it shows

    def __init__(self, document: Document[Any]) -> None:
        super().__init__()
        self._document = document
        self._sweep: SweepReport | None = None
        self.chart: BarChart | None = None
        self.option_box, self.values_edit, self.measure_box = QComboBox(), QLineEdit(), QComboBox()
        self.sweep_button = QPushButton("Sweep")
        self.note_label = label(_HINT, faint=True, wrap=True)
        kind: type[Level] = type(document.level)
        for each in options_of(kind):
            if not isinstance(each.type, inspect.StrType):
                unit = f" ({each.extra['unit']})" if "unit" in each.extra else ""
                self.option_box.addItem(each.title + unit, each.name)
        numeric = (each.name for each in options_of(kind) if isinstance(each.type, inspect.IntType))
        self.option_box.setCurrentIndex(max(0, self.option_box.findData(next(numeric, ""))))
        self.measure_box.setMinimumWidth(100)
        self.measure_box.setEnabled(False)
        self.values_edit.setToolTip("The values to try, separated by commas")
        form = QFormLayout()
        for text, field in (
            ("Option", self.option_box),
            ("Values", self.values_edit),
            ("", self.sweep_button),
        ):
            form.addRow(text, field)
        form.addRow("Measure", self.measure_box)
        self._layout = QVBoxLayout(self)
        self._layout.addLayout(form)
        self._layout.addWidget(self.note_label)
        self._layout.addStretch()
        self.option_box.currentIndexChanged.connect(self._suggest_values)
        self.measure_box.activated.connect(self._show_chart)
        self.sweep_button.clicked.connect(self._request_sweep)
        self.values_edit.returnPressed.connect(self._request_sweep)
        self._suggest_values()

    def show_sweep(self, sweep: SweepReport) -> None:
        names = [self.measure_box.itemData(n) for n in range(self.measure_box.count())]
        if names != list(sweep.charts):
            chosen = self.measure_box.currentData()
            self.measure_box.clear()
            for name, chart in sweep.charts.items():
                self.measure_box.addItem(chart.title.rpartition(", by ")[0], name)
            self.measure_box.setCurrentIndex(max(0, self.measure_box.findData(chosen)))
        self.measure_box.setEnabled(True)
        self._sweep = sweep
        self._show_chart()

    def _suggest_values(self) -> None:
        if option := self.option_box.currentData():
            self.values_edit.setText(", ".join(sweep_values(self._document.level, option, "")))
            self.values_edit.setCursorPosition(0)

    def _request_sweep(self) -> None:
        option = self.option_box.currentData()
        self.sweep_requested.emit(
            option, sweep_values(self._document.level, option, self.values_edit.text())
        )

    def _show_chart(self) -> None:
        from editor.lab.bar_chart import BarChart

        assert self._sweep
        if self.chart is None:
            self.chart = BarChart()
            self.chart.example_chosen.connect(self.example_chosen)
            self._layout.insertWidget(1, self.chart)
        bars = self._sweep.charts[self.measure_box.currentData()]
        self.chart.show_chart(bars, appearance().theme)
        self.note_label.setText(
            "\n".join(f"{bar.label}: {bar.estimate}" for bar in bars.bars) or _HINT
        )
