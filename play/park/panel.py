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

from model.park.level import Park
from model.park.state import MINUTE, Run
from play.park import words
from play.widgets import label

HEATS = ("No heat map", "Where they walk", "Where they wait")


def _row(actions: Sequence[QAction], show_text: bool) -> QWidget:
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


class Panel(QScrollArea):
    """Shows a run's clock, counts, speeds and tools, and the selected node or visitor."""

    def __init__(
        self,
        level: Park,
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
        self.clock, self.hours = label(size=1.9, bold=True), label(faint=True)
        self.goal, self.budget = QProgressBar(), label(bold=True)
        self.goal.setAccessibleName("Visitors through")
        self.goal.setRange(0, level.goal)
        self.goal.setFormat("%v of %m through")
        self.counts = {
            name: label(size=1.3, bold=True) for name in ("Inside", "Queueing", "Through")
        }
        self.capacity, self.advice = label(wrap=True), label(wrap=True, faint=True)
        self.trouble, self.who = label(wrap=True, bold=True), label(bold=True, wrap=True)
        self.what = label(wrap=True)
        self.mode, self.heat = QComboBox(), QComboBox()
        for mode, name in words.MODE_NAMES.items():
            self.mode.addItem(name, mode)
        self.mode.setCurrentIndex(self.mode.findData(level.mode))
        self.heat.addItems(HEATS)
        for box, name in (
            (self.mode, "Mode; a change restarts the run (M)"),
            (self.heat, "Heat map (H)"),
        ):
            box.setAccessibleName(name)
            box.setToolTip(name)
            box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.reorder = _row(reorder, show_text=True)

        top, counts, boxes = QHBoxLayout(), QGridLayout(), QHBoxLayout()
        top.addWidget(self.clock)
        top.addWidget(self.hours, 1, Qt.AlignmentFlag.AlignRight)
        counts.setVerticalSpacing(0)
        for column, (name, count) in enumerate(self.counts.items()):
            counts.addWidget(count, 0, column, Qt.AlignmentFlag.AlignLeft)
            counts.addWidget(label(name, faint=True), 1, column)
            counts.setColumnStretch(column, 1)
        # A label whose text changes often must not make the whole panel lay itself out again.
        for changing_label, sample in (
            (self.clock, "00:00:00"),
            *((c, "000,000") for c in self.counts.values()),
        ):
            metrics = changing_label.fontMetrics()
            changing_label.setFixedSize(metrics.horizontalAdvance(sample) + 2, metrics.height())
        boxes.addWidget(self.mode)
        boxes.addWidget(self.heat, 1)
        content = QWidget()
        layout = QVBoxLayout(content)
        layout.setContentsMargins(12, 8, 12, 8)
        layout.setSpacing(8)
        for part in (
            *(top, self.goal, _row(speeds, show_text=True), counts, self.capacity, self.trouble),
            *(
                boxes,
                _row(others, show_text=True),
                _row(tools, show_text=False),
                self.budget,
                self.advice,
            ),
            *(self.who, self.what, self.reorder),
        ):
            layout.addWidget(part) if isinstance(part, QWidget) else layout.addLayout(part)
        layout.addStretch()
        layout.addWidget(label(level.notes[:400], faint=True, wrap=True))
        self.setWidget(content)
        for widget in (self.goal, self.budget):
            widget.setVisible(bool(level.goal))
        self.mode.setVisible(not level.goal)

    def show_run(self, run: Run) -> None:
        """Update the clock and the counts."""
        level, totals = run.level, run.totals
        for count, value in zip(
            self.counts.values(), (totals.inside, totals.queueing, totals.left), strict=True
        ):
            count.setText(f"{value:,}")
        if level.goal:
            self.clock.setText(words.clock(level.goal_minutes * MINUTE - run.tick))
            self.hours.setText("left")
            self.goal.setValue(min(totals.left, level.goal))
        else:
            self.clock.setText(words.clock(run.tick))
            closes = f"closes at {words.clock(level.closing * MINUTE)}"
            self.hours.setText("closed" if run.closed else closes)

    def show_layout(self, run: Run) -> None:
        """Update what only an edit can change: the budget and the warnings."""
        self.budget.setText(f"{run.budget_left} of {run.level.budget} free nodes left to place")
        self.trouble.setText(words.troubles(run))
        self.trouble.setVisible(bool(self.trouble.text()))
