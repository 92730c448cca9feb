"""The command palette, which finds a menu command by part of its name."""

from collections.abc import Iterator

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMenuBar,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

_NAVIGATION_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class CommandPalette(QFrame):
    """A popup that lists the enabled commands that match what is typed, and runs the chosen one."""

    def __init__(self, parent: QWidget, menus: QMenuBar) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._commands = [*_enabled_commands(menus, "")]
        self._found: list[QAction] = []
        self.query = QLineEdit(placeholderText="Type a command")
        self.query.setAccessibleName("Find a command")
        self.results = QTreeWidget(columnCount=2)
        self.results.setHeaderHidden(True)
        self.results.setRootIsDecorated(False)
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.results.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        layout = QVBoxLayout(self)
        layout.addWidget(self.query)
        layout.addWidget(self.results)
        self.query.installEventFilter(self)
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._run_selected)
        self.results.itemClicked.connect(self._run_selected)
        self._search("")
        self.resize(480, 360)
        self.move(parent.mapToGlobal(QPoint((parent.width() - self.width()) // 2, 60)))
        self.query.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Pass the navigation keys from the search field on to the list."""
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in _NAVIGATION_KEYS:
            return QCoreApplication.sendEvent(self.results, event)
        return False

    def _search(self, query: str) -> None:
        words = query.lower().split()
        found = [each for each in self._commands if all(w in each[0].lower() for w in words)]
        found.sort(key=lambda each: not each[1].iconText().lower().startswith(query.lower()))
        self._found = [action for _, action in found]
        self.results.clear()
        for name, action in found:
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            QTreeWidgetItem(self.results, [name, keys])
        if first := self.results.topLevelItem(0):
            self.results.setCurrentItem(first)

    def _run_selected(self) -> None:
        if self._found:
            action = self._found[self.results.currentIndex().row()]
            self.close()
            action.trigger()


def _enabled_commands(menu: QMenu | QMenuBar, prefix: str) -> Iterator[tuple[str, QAction]]:
    """Yield each enabled action with its path through the menus, such as "File › Open"."""
    submenus = {each.menuAction(): each for each in menu.findChildren(QMenu)}
    for action in menu.actions():
        if action in submenus:
            yield from _enabled_commands(submenus[action], f"{prefix}{action.iconText()} › ")
        elif action.isEnabled() and action.text():
            yield prefix + action.iconText(), action
