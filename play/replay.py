"""The slider that goes through a match."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QSlider, QToolButton, QWidget

from play.art import icon
from play.widgets import label


class ReplayBar(QWidget):
    moved = Signal(int, bool)  # how many steps to show, and whether that is one more than before

    def __init__(self) -> None:
        super().__init__()
        self.button = QToolButton(autoRaise=True)
        self.button.setAccessibleName("Play or pause the replay")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Place in the replay")
        self._count = label(faint=True)
        self._shown = 0
        self._timer = QTimer(self)
        layout = QHBoxLayout(self)
        layout.addWidget(self.button)
        layout.addWidget(self.slider, 1)
        layout.addWidget(self._count)
        self.button.clicked.connect(lambda: self.run(not self._timer.isActive()))
        self.slider.sliderPressed.connect(lambda: self.run(False))
        self.slider.valueChanged.connect(self._show)
        self._timer.timeout.connect(self._step)

    def begin(self, first: int, last: int, step_ms: int) -> None:
        self._timer.setInterval(step_ms)
        self.slider.setRange(first, last)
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
        self.slider.setValue(self.slider.value() + 1)
        if self.slider.value() == self.slider.maximum():
            self.run(False)

    def _show(self, count: int) -> None:
        onward, self._shown = count == self._shown + 1, count
        self._count.setText(f"{count} of {self.slider.maximum()}")
        self.moved.emit(count, onward)
