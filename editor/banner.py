"""A strip of news that waits to be read without stopping the work."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from play.look import faded, look
from play.widgets import label


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        self._passing = False
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 6, 8, 6)
        self._row.addWidget(self.text, 1)
        self.hide()

    def outdate(self) -> None:
        """The level has changed."""
        if self._passing:
            self.hide()

    def tell(
        self,
        text: str,
        choices: Mapping[str, Callable[[], object]] | None = None,
        passing: bool = False,
    ) -> None:
        """News that is `passing` holds only until the next edit."""
        self._passing = passing
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        self.text.setText(text)
        self.buttons = {name: QPushButton(name) for name in [*(choices or ()), "Dismiss"]}
        for name, button in self.buttons.items():
            button.clicked.connect(self.hide)
            if choices and name in choices:
                button.clicked.connect(lambda _=False, run=choices[name]: run())
            self._row.addWidget(button)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), faded(look().theme.warning, 0.22))
