"""Buttons and lists that Enter clicks, as the mouse does."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QListWidget, QPushButton

from play.ui.theme import appearance


class HoverButton(QAbstractButton):
    """The base of a button that paints itself. Hovering repaints it, and Enter clicks it."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)


class PictureList(QListWidget):
    """A list whose items flow in rows, as pictures do. Enter clicks the current one."""

    def __init__(self, name: str) -> None:
        """`name` is for screen readers."""
        super().__init__()
        self.setAccessibleName(name)
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_enter(event) and self.currentItem():
            self.itemClicked.emit(self.currentItem())
        else:
            super().keyPressEvent(event)


class ActionButton(QPushButton):
    """A push button that triggers an action, and follows its text and whether it is offered."""

    def __init__(self, action: QAction, primary: bool = False) -> None:
        """A `primary` button has the accent colour."""
        super().__init__()
        self._action, self._is_primary = action, primary
        self.setAutoDefault(False)
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow_action)
        appearance().changed.connect(self._follow_action)
        self._follow_action()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)

    def _follow_action(self) -> None:
        action, theme = self._action, appearance().theme
        has_icon = not (self._is_primary or action.icon().isNull())
        self.setText(f" {action.text()}" if has_icon else action.text())
        self.setToolTip(action.toolTip())
        self.setEnabled(action.isEnabled())
        if self.parentWidget() or not action.isVisible():  # without a parent, it would be a window
            self.setVisible(action.isVisible())
        if has_icon:
            self.setIcon(action.icon())
        if self._is_primary:
            self.setStyleSheet(
                f"QPushButton {{ background: {theme.accent}; color: {theme.on_accent};"
                f" font-weight: bold; padding: 5px 16px; border: 2px solid {theme.accent};"
                " border-radius: 5px }"
                f"QPushButton:hover, QPushButton:focus {{ border-color: {theme.text} }}"
                f"QPushButton:disabled {{ background: {theme.line}; border-color: {theme.line} }}"
            )


def activate_on_enter(view: QAbstractItemView) -> None:
    """Let Enter activate a view's current row. Qt does so by itself, but not on macOS."""

    def activate() -> None:
        if view.currentIndex().isValid():
            view.activated.emit(view.currentIndex())

    shortcut = QShortcut(view)
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.setKeys([QKeySequence("Return"), QKeySequence("Enter")])
    shortcut.activated.connect(activate)


def _is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
