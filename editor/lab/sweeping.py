"""The lab's page for trying an option at several values."""

from typing import TYPE_CHECKING, Any

from msgspec import inspect
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from editor.document import Document
from model.lab.study import Sweep
from model.level import Level
from model.options import options_of, values_in
from play.look import look
from play.widgets import label

if TYPE_CHECKING:
    from editor.lab.chart import BarChart

_HOW = "The level is played with each value, on the same seeds. The level itself is not changed."


class Sweeping(QWidget):
    """The Sweep tab. It asks for an option and its values, and charts one measure against them."""

    asked = Signal(str, object)  # an option, and its values
    chosen = Signal(object, str)  # an example, and what it shows

    def __init__(self, document: Document[Any]) -> None:
        super().__init__()
        self._document = document
        self._sweep: Sweep | None = None
        self.chart: BarChart | None = None
        self.option, self.values, self.measure = QComboBox(), QLineEdit(), QComboBox()
        self.go, self.note = QPushButton("Sweep"), label(_HOW, faint=True, wrap=True)
        kind: type[Level] = type(document.level)
        for each in options_of(kind):
            if not isinstance(each.type, inspect.StrType):
                self.option.addItem(each.title, each.name)
        numeric = (each.name for each in options_of(kind) if isinstance(each.type, inspect.IntType))
        self.option.setCurrentIndex(max(0, self.option.findData(next(numeric, ""))))
        self.measure.setMinimumWidth(100)
        self.measure.setEnabled(False)
        self.values.setToolTip("The values to try, separated by commas")
        form = QFormLayout()
        for text, field in (("Option", self.option), ("Values", self.values), ("", self.go)):
            form.addRow(text, field)
        form.addRow("Measure", self.measure)
        self._layout = QVBoxLayout(self)
        self._layout.addLayout(form)
        self._layout.addWidget(self.note)
        self._layout.addStretch()
        self.option.currentIndexChanged.connect(self._suggest)
        self.measure.activated.connect(self._draw)
        self.go.clicked.connect(self._ask)
        self.values.returnPressed.connect(self._ask)
        self._suggest()

    def show_sweep(self, sweep: Sweep) -> None:
        names = [self.measure.itemData(n) for n in range(self.measure.count())]
        if names != list(sweep.charts):
            chosen = self.measure.currentData()
            self.measure.clear()
            for name, chart in sweep.charts.items():
                self.measure.addItem(chart.title.rpartition(", by ")[0], name)
            self.measure.setCurrentIndex(max(0, self.measure.findData(chosen)))
        self.measure.setEnabled(True)
        self._sweep = sweep
        self._draw()

    def _suggest(self) -> None:
        if option := self.option.currentData():
            self.values.setText(", ".join(values_in(self._document.level, option, "")))
            self.values.setCursorPosition(0)

    def _ask(self) -> None:
        option = self.option.currentData()
        self.asked.emit(option, values_in(self._document.level, option, self.values.text()))

    def _draw(self) -> None:
        from editor.lab.chart import BarChart

        assert self._sweep
        if self.chart is None:
            self.chart = BarChart()
            self.chart.chosen.connect(self.chosen)
            self._layout.insertWidget(1, self.chart)
        bars = self._sweep.charts[self.measure.currentData()]
        self.chart.show_bars(bars, look().theme)
        self.note.setText("\n".join(f"{bar.label}: {bar.estimate}" for bar in bars.bars) or _HOW)
