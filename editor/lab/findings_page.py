"""The lab's first page: the findings, the choice of heat map, and the charts."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.lab.heat_layer import PIN_NAMES
from editor.lab.heat_legend import HeatLegend
from model.lab.charts import HeatMapData
from model.lab.metrics import Finding
from model.lab.study import Report
from play.keys.shortcuts import set_hint
from play.ui.clickables import HoverButton
from play.ui.icons import icon
from play.ui.theme import appearance, with_alpha
from play.ui.widgets import label

if TYPE_CHECKING:
    from editor.lab.bar_chart import BarChart
    from editor.lab.timeline_chart import TimelineChart

_TONE_ICONS = {"bad": ("warning", "warning"), "good": ("fine", "good"), "note": ("note", "faint")}
_HINT = (
    "Press {editor.lab}. Bots play this level many times, and what they find appears here and on "
    "the level. A click on a finding, a bar or a pin opens a game that shows it."
)


class FindingRow(HoverButton):
    """One finding with its icon, as a button that opens the finding's example game."""

    def __init__(self) -> None:
        super().__init__()
        self.finding: Finding | None = None
        self._icon_label, self.text_label = label(), label(wrap=True)
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 4, 2, 4)
        row.addWidget(self._icon_label, 0, Qt.AlignmentFlag.AlignTop)
        row.addWidget(self.text_label, 1)

    def show_finding(self, finding: Finding) -> None:
        self.finding = finding
        self._icon_label.setPixmap(icon(*_TONE_ICONS[finding.tone]).pixmap(18, 18))
        self.text_label.setText(finding.text)
        self.setAccessibleName(finding.text)
        self.setToolTip("Watch a game that shows it" if finding.example else "")
        shape = Qt.CursorShape.PointingHandCursor if finding.example else Qt.CursorShape.ArrowCursor
        self.setCursor(shape)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() or (self.underMouse() and self.finding and self.finding.example):
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), QColor(with_alpha(appearance().theme.accent, 0.15)))


class FindingsPage(QWidget):
    """The Findings tab. A finding, a bar or a hot spot's button chooses an example game."""

    example_chosen = Signal(object, str)  # an example, and what it shows
    heat_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._report: Report | None = None
        self.rows: list[FindingRow] = []
        self.charts: dict[str, BarChart] = {}
        self.timelines: dict[str, TimelineChart] = {}
        self.heat_legend = HeatLegend()
        self._hint, self._heat_row = label(faint=True, wrap=True), QWidget()
        set_hint(self._hint, "text", _HINT)
        self.heat_map_box, self.pin_buttons = QComboBox(), [QToolButton() for _ in PIN_NAMES]
        self.heat_map_box.setAccessibleName("The heat map on the level")
        self.heat_map_box.setMinimumWidth(100)
        self.heat_map_box.activated.connect(self._update_pin_buttons)
        row = QHBoxLayout(self._heat_row)
        row.setContentsMargins(0, 6, 0, 0)
        row.setSpacing(2)
        row.addWidget(self.heat_map_box, 1)
        for number, pin in enumerate(self.pin_buttons):
            pin.setText(PIN_NAMES[number])
            pin.setAccessibleName(f"Watch hot spot {PIN_NAMES[number]}")
            pin.clicked.connect(lambda _=False, number=number: self.choose_hot_spot(number))
            row.addWidget(pin)
        self._findings_layout = QVBoxLayout()
        self._charts_layout = QVBoxLayout()
        layout = QVBoxLayout(self)
        layout.setSpacing(0)
        layout.addWidget(self._hint)
        layout.addLayout(self._findings_layout)
        layout.addWidget(self._heat_row)
        layout.addWidget(self.heat_legend)
        layout.addLayout(self._charts_layout)
        layout.addStretch()
        self._heat_row.hide()
        self.heat_legend.hide()

    @property
    def heat(self) -> HeatMapData | None:
        """The heat map that the user has chosen to see, or None."""
        heats = self._report.heat_maps if self._report else ()
        return next(
            (each for each in heats if each.spec.name == self.heat_map_box.currentData()), None
        )

    def show_report(self, report: Report) -> None:
        from editor.lab.bar_chart import BarChart
        from editor.lab.timeline_chart import TimelineChart

        self._report = report
        self._hint.hide()
        while len(self.rows) < len(report.findings):
            self.rows.append(row := FindingRow())
            row.clicked.connect(lambda _=False, row=row: self._choose_finding(row))
            self._findings_layout.addWidget(row)
        for number, row in enumerate(self.rows):
            row.setVisible(number < len(report.findings))
        for row, finding in zip(self.rows, report.findings, strict=False):
            row.show_finding(finding)
        if report.heat_maps and not self.heat_map_box.count():
            for each in report.heat_maps:
                self.heat_map_box.addItem(each.spec.title, each.spec.name)
            self.heat_map_box.addItem("No heat map")
        self._heat_row.setVisible(bool(report.heat_maps))
        for timeline in report.timelines:
            if (name := timeline.spec.name) not in self.timelines:
                self.timelines[name] = TimelineChart()
                self._charts_layout.addWidget(self.timelines[name])
            self.timelines[name].show_timeline(timeline, appearance().theme)
        for number, bars in enumerate(report.charts):
            if bars.name not in self.charts:
                position = number and number + len(self.timelines)  # they follow the wins
                self.charts[bars.name] = BarChart()
                self.charts[bars.name].example_chosen.connect(self.example_chosen)
                self._charts_layout.insertWidget(position, self.charts[bars.name])
            self.charts[bars.name].show_chart(bars, appearance().theme)
        for name, chart in self.charts.items():
            chart.setVisible(any(bars.name == name for bars in report.charts))
        self._update_pin_buttons()

    def choose_hot_spot(self, number: int) -> None:
        """Emit `example_chosen` for the hot spot with this index, if it has an example."""
        if (heat := self.heat) and (example := heat.hot_spots[number].example):
            self.example_chosen.emit(example, f"{heat.spec.title}, hot spot {PIN_NAMES[number]}")

    def _choose_finding(self, row: FindingRow) -> None:
        if row.finding and row.finding.example:
            text = row.finding.text
            self.example_chosen.emit(
                row.finding.example, text if len(text) < 60 else f"{text[:58]}…"
            )

    def _update_pin_buttons(self) -> None:
        spots, unit = (self.heat.hot_spots, self.heat.spec.unit) if self.heat else ((), "")
        self.heat_legend.show_heat(self.heat)
        for number, pin in enumerate(self.pin_buttons):
            pin.setEnabled(number < len(spots))
            weight = f": {spots[number].weight:,.3g} {unit}" if number < len(spots) else ""
            pin.setToolTip(f"Watch hot spot {PIN_NAMES[number]}{weight}")
        self.heat_changed.emit()
