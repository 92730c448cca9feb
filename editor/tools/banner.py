"""A strip above the canvas that shows a message without interrupting the work."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from play.ui.theme import appearance, with_alpha
from play.ui.widgets import label


class Banner(QWidget):
    """One message with buttons. It is hidden until `show_message`, and any button hides it."""

    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        self._until_next_edit = False
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 6, 8, 6)
        self._row.addWidget(self.text, 1)
        self.hide()

    def hide_if_outdated(self) -> None:
        """Hide a message that held only until the next edit. Call this when the level changes."""
        if self._until_next_edit:
            self.hide()

    def show_message(
        self,
        text: str,
        choices: Mapping[str, Callable[[], object]] | None = None,
        until_next_edit: bool = False,
    ) -> None:
        """Replace the message. `choices` maps each button's text to what it runs.

        A Dismiss button is always added.
        """
        self._until_next_edit = until_next_edit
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
            painter.fillRect(self.rect(), with_alpha(appearance().theme.warning, 0.22))
