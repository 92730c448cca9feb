"""The bar that plays back a match."""

import sys
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QSlider, QToolButton, QWidget

from play.ui.icons import icon
from play.ui.widgets import label


class ReplayBar(QWidget):
    """A play button and a slider over a match's steps. Its owner shows each step."""

    step_changed = Signal(int, bool)  # the step, and whether it follows on from the last one

    def __init__(self, step_label: Callable[[int], str], stride: Callable[[], int]) -> None:
        """`step_label` names a step. `stride` returns how many steps to advance at a time."""
        super().__init__()
        self._step_label, self._stride = step_label, stride
        self.button = QToolButton(autoRaise=True)
        self.button.setAccessibleName("Play or pause the replay")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Place in the replay")
        self._position_label = label(faint=True)
        self.caption = label(bold=True)  # what this replay is to show
        self.stop_at: int | None = None  # a step at which to pause, once
        self._shown_step = 0
        self._timer = QTimer(self)
        layout = QHBoxLayout(self)
        layout.addWidget(self.button)
        layout.addWidget(self.caption)
        layout.addWidget(self.slider, 1)
        layout.addWidget(self._position_label)
        self.button.clicked.connect(lambda: self.set_playing(not self._timer.isActive()))
        self.slider.sliderPressed.connect(lambda: self.set_playing(playing=False))
        self.slider.valueChanged.connect(self._show_step)
        self._timer.timeout.connect(self._advance)

    def begin(self, first: int, last: int, step_ms: int) -> None:
        """Play from step `first` to step `last`, advancing every `step_ms`."""
        self._timer.setInterval(step_ms)
        self.slider.setRange(first, last)
        self.slider.setPageStep(max(10, last // 20))
        self.slider.setValue(first)
        self._show_step(first)
        self.set_playing(playing=True)
        self.slider.setFocus()

    def show_again(self) -> None:
        """Emit `step_changed` for the current step."""
        self._show_step(self.slider.value())

    def set_playing(self, playing: bool) -> None:
        """Play or pause. Playing from the end starts again at the beginning."""
        self.button.setIcon(icon("pause" if playing else "play"))
        if not playing:
            self._timer.stop()
            return
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(self.slider.minimum())
        self._timer.start()

    def _advance(self) -> None:
        self.slider.setValue(self.slider.value() + self._stride())
        if self.slider.value() >= min(self.stop_at or sys.maxsize, self.slider.maximum()):
            self.stop_at = None
            self.set_playing(playing=False)

    def _show_step(self, step: int) -> None:
        follows_on, self._shown_step = 0 < step - self._shown_step <= self._stride(), step
        self._position_label.setText(
            f"{self._step_label(step)} of {self._step_label(self.slider.maximum())}"
        )
        self.step_changed.emit(step, follows_on)
