"""A tool bar that stays whole in a narrow window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton


class ToolBar(QToolBar):
    """Its buttons have captions. Short of room, the last ones show only their icons."""

    def __init__(self, title: str = "") -> None:
        super().__init__(title)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def fit_captions(self) -> None:
        widgets = map(self.widgetForAction, self.actions())
        buttons = [each for each in widgets if isinstance(each, QToolButton)]
        for button in buttons:
            button.setToolButtonStyle(self.toolButtonStyle())
        while buttons and self.sizeHint().width() > self.width():
            buttons.pop().setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_captions()
