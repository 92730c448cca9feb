"""A tool bar that keeps all its buttons in view in a narrow window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton


class AdaptiveToolBar(QToolBar):
    """A tool bar with captions. When it is short of room, its last buttons show only icons."""

    def __init__(self, title: str = "") -> None:
        super().__init__(title)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def fit_captions(self) -> None:
        """Show as many captions as fit. Call it after changing the actions."""
        widgets = map(self.widgetForAction, self.actions())
        buttons = [each for each in widgets if isinstance(each, QToolButton)]
        for button in buttons:
            button.setToolButtonStyle(self.toolButtonStyle())
        while buttons and self.sizeHint().width() > self.width():
            buttons.pop().setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_captions()
