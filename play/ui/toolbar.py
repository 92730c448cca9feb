"""Tool bars that keep all their buttons in view in a small window."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton

_ICON_SIDES = (24, 22, 20, 18, 16)  # pixels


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


class ShrinkingToolBar(QToolBar):
    """A tool bar of icons, which get smaller when it is short of room."""

    def fit_icons(self) -> None:
        """Take the largest icons that fit. Call it after changing the actions."""
        for side in _ICON_SIDES:
            self.setIconSize(QSize(side, side))
            if (layout := self.layout()) is not None:
                layout.invalidate()
            wanted, room = self.sizeHint(), self.size()
            is_upright = self.orientation() == Qt.Orientation.Vertical
            if wanted.height() <= room.height() if is_upright else wanted.width() <= room.width():
                break

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        is_upright, old, new = (
            self.orientation() == Qt.Orientation.Vertical,
            event.oldSize(),
            event.size(),
        )
        if old.height() != new.height() if is_upright else old.width() != new.width():
            self.fit_icons()
