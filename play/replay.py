"""The slider that goes through a match."""

import sys
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QSlider, QToolButton, QWidget

from play.art import icon
from play.widgets import label


class ReplayBar(QWidget):
    moved = Signal(int, bool)  # how many steps to show, and whether they follow on from before

    def __init__(self, name: Callable[[int], str], stride: Callable[[], int]) -> None:
        """`name` says where a step is; `stride` how many it plays at a time."""
        super().__init__()
        self._name, self._stride = name, stride
        self.button = QToolButton(autoRaise=True)
        self.button.setAccessibleName("Play or pause the replay")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Place in the replay")
        self._count = label(faint=True)
        self.caption = label(bold=True)  # what this replay is to show
        self.stop_at: int | None = None
        self._shown = 0
        self._timer = QTimer(self)
        layout = QHBoxLayout(self)
        layout.addWidget(self.button)
        layout.addWidget(self.caption)
        layout.addWidget(self.slider, 1)
        layout.addWidget(self._count)
        self.button.clicked.connect(lambda: self.run(not self._timer.isActive()))
        self.slider.sliderPressed.connect(lambda: self.run(False))
        self.slider.valueChanged.connect(self._show)
        self._timer.timeout.connect(self._step)

    def begin(self, first: int, last: int, step_ms: int) -> None:
        self._timer.setInterval(step_ms)
        self.slider.setRange(first, last)
        self.slider.setPageStep(max(10, last // 20))
        self.slider.setValue(first)
        self._show(first)
        self.run(True)
        self.slider.setFocus()

    def show_again(self) -> None:
        self._show(self.slider.value())

    def run(self, running: bool) -> None:
        self.button.setIcon(icon("pause" if running else "play"))
        if not running:
            self._timer.stop()
            return
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(self.slider.minimum())
        self._timer.start()

    def _step(self) -> None:
        self.slider.setValue(self.slider.value() + self._stride())
        if self.slider.value() >= min(self.stop_at or sys.maxsize, self.slider.maximum()):
            self.stop_at = None
            self.run(False)

    def _show(self, count: int) -> None:
        onward, self._shown = 0 < count - self._shown <= self._stride(), count
        self._count.setText(f"{self._name(count)} of {self._name(self.slider.maximum())}")
        self.moved.emit(count, onward)
