"""The panel beside a running park."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QProgressBar,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from model.games.park.level import ParkLevel
from model.games.park.state import TICKS_PER_MINUTE, ParkState
from play.games.park import text
from play.keys.shortcuts import set_hint
from play.ui.widgets import label

HEAT_MAP_NAMES = ("No heat map", "Where they walk", "Where they wait")


def _button_row(actions: Sequence[QAction], show_text: bool) -> QWidget:
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(2)
    for action in actions:
        button = QToolButton()
        button.setDefaultAction(action)
        button.setIconSize(QSize(22, 22))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the park
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        style = Qt.ToolButtonStyle
        button.setToolButtonStyle(
            style.ToolButtonTextOnly if show_text else style.ToolButtonIconOnly
        )
        row.addWidget(button)
    return holder


class ParkPanel(QScrollArea):
    """Shows a run's clock, counts, speeds and tools, and the selected node or visitor."""

    def __init__(
        self,
        level: ParkLevel,
        speeds: Sequence[QAction],
        tools: Sequence[QAction],
        reorder: Sequence[QAction],
        others: Sequence[QAction],
    ) -> None:
        super().__init__(widgetResizable=True)
        self.setFixedWidth(max(316, 22 * self.fontMetrics().height()))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clock, self.clock_caption = label(size=1.9, bold=True), label(faint=True)
        self.goal_bar, self.budget = QProgressBar(), label(bold=True, wrap=True)
        self.goal_terms = label(text.describe_goal(level), wrap=True)
        self.goal_bar.setAccessibleName("Visitors through")
        self.goal_bar.setRange(0, level.goal)
        self.goal_bar.setFormat("%v of %m through")
        names = ["Inside", "Queueing", "Through"]
        names += ["Satisfied"] if text.shows_satisfaction(level) else []
        self.counts = {name: label(size=1.3, bold=True) for name in names}
        self.capacity, self.advice_label = label(wrap=True), label(wrap=True, faint=True)
        self.warning = label(bold=True, wrap=True)
        self.selection_title = label(bold=True, wrap=True)
        self.selection_details = label(wrap=True)
        self.mode_box, self.heat_box = QComboBox(), QComboBox()
        for mode, name in text.MODE_NAMES.items():
            self.mode_box.addItem(name, mode)
        self.mode_box.setCurrentIndex(self.mode_box.findData(level.mode))
        self.heat_box.addItems(HEAT_MAP_NAMES)
        for box, name in (
            (self.mode_box, "Mode; a change restarts the run ({park.mode})"),
            (self.heat_box, "Heat map ({park.heat})"),
        ):
            set_hint(box, "accessibleName", name)
            set_hint(box, "toolTip", name)
            box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.reorder_buttons = _button_row(reorder, show_text=True)

        top, counts, boxes = QHBoxLayout(), QGridLayout(), QHBoxLayout()
        top.addWidget(self.clock)
        top.addWidget(self.clock_caption, 1, Qt.AlignmentFlag.AlignRight)
        counts.setVerticalSpacing(0)
        for column, (name, count) in enumerate(self.counts.items()):
            counts.addWidget(count, 0, column, Qt.AlignmentFlag.AlignLeft)
            counts.addWidget(label(name, faint=True), 1, column)
            counts.setColumnStretch(column, 1)
        # A label whose text changes often must not make the whole panel lay itself out again.
        for changing_label, sample in (
            (self.clock, "00:00:00"),
            *((c, "00,000") for c in self.counts.values()),
        ):
            metrics = changing_label.fontMetrics()
            changing_label.setFixedSize(metrics.horizontalAdvance(sample) + 2, metrics.height())
        boxes.addWidget(self.mode_box)
        boxes.addWidget(self.heat_box, 1)
        content = QWidget()
        layout = QVBoxLayout(content)
        layout.setContentsMargins(12, 8, 12, 8)
        layout.setSpacing(8)
        for part in (
            top,
            self.goal_bar,
            self.goal_terms,
            _button_row(speeds, show_text=True),
            counts,
            self.capacity,
            self.warning,
            boxes,
            _button_row(others, show_text=True),
            _button_row(tools, show_text=False),
            self.budget,
            self.advice_label,
            self.selection_title,
            self.selection_details,
            self.reorder_buttons,
        ):
            layout.addWidget(part) if isinstance(part, QWidget) else layout.addLayout(part)
        layout.addStretch()
        # A goal's notes are its hint, so they come first.
        notes = label(level.notes[:400], faint=not level.goal, wrap=True)
        layout.insertWidget(2 if level.goal and level.notes else -1, notes)
        self.setWidget(content)
        for widget in (self.goal_bar, self.budget):
            widget.setVisible(bool(level.goal))

        self.mode_box.setVisible(not level.goal)

    def show_run(self, run: ParkState) -> None:
        """Update the clock and the counts."""
        level, totals = run.level, run.totals
        values = [f"{count:,}" for count in (totals.inside, totals.queueing, totals.left)]
        values.append(text.format_share(totals.mean_satisfaction) if totals.left else "–")
        for count, value in zip(self.counts.values(), values, strict=False):
            count.setText(value)
        if level.goal:
            self.clock.setText(text.format_ticks(run.tick))  # medals are for the time taken
            limit = text.format_ticks(level.goal_minutes * TICKS_PER_MINUTE)
            self.clock_caption.setText(f"of {limit}")
            self.goal_bar.setValue(min(totals.left, level.goal))
        else:
            self.clock.setText(text.format_ticks(run.tick))
            closes = f"closes at {text.format_ticks(level.closing * TICKS_PER_MINUTE)}"
            self.clock_caption.setText("closed" if run.closed else closes)
            self.goal_terms.setText(text.describe_mean_wait(run))

    def show_layout(self, run: ParkState) -> None:
        """Update what only an edit can change: the budget and the warnings."""
        self.budget.setText(text.describe_budget(run) if run.level.goal else "")
        self.warning.setText(text.describe_warnings(run))
        self.warning.setVisible(bool(self.warning.text()))
