"""The bar that plays back a match."""

import sys
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QSlider, QToolButton, QWidget

from play.art import icon
from play.widgets import label


class ReplayBar(QWidget):
    """A play button and a slider over a match's steps. Its owner shows each step."""

    moved = Signal(int, bool)  # the step to show, and whether it follows on from the last one

    def __init__(self, step_label: Callable[[int], str], stride: Callable[[], int]) -> None:
        """`step_label` names a step. `stride` returns how many steps to advance at a time."""
        super().__init__()
        self._name, self._stride = step_label, stride
        self.button = QToolButton(autoRaise=True)
        self.button.setAccessibleName("Play or pause the replay")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Place in the replay")
        self._count = label(faint=True)
        self.caption = label(bold=True)  # what this replay is to show
        self.stop_at: int | None = None  # a step at which to pause, once
        self._shown = 0
        self._timer = QTimer(self)
        layout = QHBoxLayout(self)
        layout.addWidget(self.button)
        layout.addWidget(self.caption)
        layout.addWidget(self.slider, 1)
        layout.addWidget(self._count)
        self.button.clicked.connect(lambda: self.run(not self._timer.isActive()))
        self.slider.sliderPressed.connect(lambda: self.run(playing=False))
        self.slider.valueChanged.connect(self._show)
        self._timer.timeout.connect(self._step)

    def begin(self, first: int, last: int, step_ms: int) -> None:
        """Play from step `first` to step `last`, advancing every `step_ms`."""
        self._timer.setInterval(step_ms)
        self.slider.setRange(first, last)
        self.slider.setPageStep(max(10, last // 20))
        self.slider.setValue(first)
        self._show(first)
        self.run(playing=True)
        self.slider.setFocus()

    def show_again(self) -> None:
        """Emit `step_changed` for the current step."""
        self._show(self.slider.value())

    def run(self, playing: bool) -> None:
        """Play or pause. Playing from the end starts again at the beginning."""
        self.button.setIcon(icon("pause" if playing else "play"))
        if not playing:
            self._timer.stop()
            return
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(self.slider.minimum())
        self._timer.start()

    def _step(self) -> None:
        self.slider.setValue(self.slider.value() + self._stride())
        if self.slider.value() >= min(self.stop_at or sys.maxsize, self.slider.maximum()):
            self.stop_at = None
            self.run(playing=False)

    def _show(self, step: int) -> None:
        follows_on, self._shown = 0 < step - self._shown <= self._stride(), step
        self._count.setText(f"{self._name(step)} of {self._name(self.slider.maximum())}")
        self.moved.emit(step, follows_on)
